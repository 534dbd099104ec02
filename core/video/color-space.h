/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "frame.h"

G_BEGIN_DECLS

/* What light a frame's RGB values stand for. */
typedef struct
{
  guint8 curve; /* one of CURVE_ in shaders/constants.h */
  guint8 primaries; /* a known code point */
} DissolveColorSpace;

/* That of a look's own colours. */
extern const DissolveColorSpace dissolve_srgb;

DissolveColorSpace dissolve_color_space_of (const DissolveFrame *frame);
gboolean dissolve_color_space_is_hdr (DissolveColorSpace space);

/* Whether values go from one to the other unchanged. */
gboolean dissolve_color_space_matches (
    DissolveColorSpace a, DissolveColorSpace b);

/* For linear light. White stays white. */
DissolveMatrix dissolve_color_space_get_gamut_matrix (
    DissolveColorSpace from, DissolveColorSpace to);

/* Converts a colour from the working space, as from_working() in
 * shaders/color.glsl does. */
void dissolve_color_space_from_working (
    DissolveColorSpace space, gdouble rgb[3]);

G_END_DECLS
