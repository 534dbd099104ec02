/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "styles.h"

#include "ink_glsl.h"

const GstDissolveStyleInfo gst_dissolve_style_ink = {
  .glsl = ink_glsl,
  .uses_noise = TRUE,
  .get_extent = gst_dissolve_style_get_band_extent,
};
