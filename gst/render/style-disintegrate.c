/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "styles.h"

#include "disintegrate_glsl.h"

const GstDissolveStyleInfo gst_dissolve_style_disintegrate = {
  .glsl = disintegrate_glsl
};
