/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "style.h"

#include "ink_glsl.h"

const DissolveStyleInfo dissolve_style_ink = {
  .glsl = ink_glsl,
  .uses_noise = TRUE,
  .passes = { { "ink_paper", dissolve_style_get_frame_size,
      .is_constant = TRUE } },
  .get_extent = dissolve_style_get_band_extent,
};
