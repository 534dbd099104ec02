/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "style.h"

#include "ice_glsl.h"

const DissolveStyleInfo dissolve_style_ice = {
  .glsl = ice_glsl,
  .is_costly = TRUE,
  .uses_noise = TRUE,
  .passes = { { "ice_relief", .get_size = dissolve_style_get_frame_size } },
  /* Refraction does not change alpha, so it adds nothing to the extent. */
  .get_extent = dissolve_style_get_band_extent,
};
