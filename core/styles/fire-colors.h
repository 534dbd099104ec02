/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "look/look.h"

G_BEGIN_DECLS

/* The uniforms that follow from the fire's color settings. The shaders explain
 * each one. */
typedef struct
{
  gfloat absorption[4], smoke[4], spill[4], cool_hue[4], hot_hue[4];
} DissolveFireColors;

DissolveFireColors dissolve_fire_colors_of (const DissolveLook *look);

G_END_DECLS
