/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "styles.h"

#include "ice_glsl.h"

const GstDissolveStyleInfo gst_dissolve_style_ice = { .glsl = ice_glsl };
