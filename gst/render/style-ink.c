/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "styles.h"

#include "ink_glsl.h"

static GstDissolveStyleExtent
get_extent (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  return (GstDissolveStyleExtent){ .band = params->burn_size };
}

const GstDissolveStyleInfo gst_dissolve_style_ink = {
  .glsl = ink_glsl,
  .uses_noise = TRUE,
  .get_extent = get_extent,
};
