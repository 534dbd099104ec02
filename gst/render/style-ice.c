/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "styles.h"

#include "ice_glsl.h"

static void
relief_size (const GstDissolveFieldUniforms *field, guint size[2])
{
  size[0] = (guint) field->frame_size[0];
  size[1] = (guint) field->frame_size[1];
}

/* Refraction leaves alpha alone, so what is transparent needs no drawing. */
static GstDissolveStyleExtent
get_extent (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms)
{
  return (GstDissolveStyleExtent){ .band = params->burn_size };
}

const GstDissolveStyleInfo gst_dissolve_style_ice = {
  .glsl = ice_glsl,
  .uses_noise = TRUE,
  .passes = { { "ice_relief", relief_size } },
  .get_extent = get_extent,
};
