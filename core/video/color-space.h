/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "frame.h"

G_BEGIN_DECLS

/* A color space: the transfer function and primaries of a frame's RGB
 * values. */
typedef struct
{
  guint8 curve; /* one of CURVE_ in shaders/constants.h */
  guint8 primaries; /* a known code point */
} DissolveColorSpace;

/* The color space of a look's colors. */
extern const DissolveColorSpace dissolve_srgb;

DissolveColorSpace dissolve_color_space_of (const DissolveFrame *frame);
gboolean dissolve_color_space_is_hdr (DissolveColorSpace space);

/* Whether values need no conversion between the two. */
gboolean dissolve_color_space_matches (
    DissolveColorSpace a, DissolveColorSpace b);

/* Converts linear light between two sets of primaries. White stays white. */
DissolveMatrix dissolve_color_space_get_gamut_matrix (
    DissolveColorSpace from, DissolveColorSpace to);

/* Converts a color from the working space, in which the effect is drawn, as
 * from_working() in shaders/color.glsl does. */
void dissolve_color_space_from_working (
    DissolveColorSpace space, gdouble rgb[3]);

G_END_DECLS
