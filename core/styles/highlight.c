/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "style.h"

#include "highlight_glsl.h"

const DissolveStyleInfo dissolve_style_highlight = {
  .glsl = highlight_glsl,
  .get_extent = dissolve_style_get_band_extent,
};
