/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The built-in maps that noise-pattern selects. */

#pragma once

#include "image/gray-image.h"
#include "look/look.h"

G_BEGIN_DECLS

/* Everything that a built-in map depends on. The frame's resolution is left
 * out, so that the look is the same at any size. */
typedef struct
{
  DissolvePattern kind;
  guint seed;
  gdouble scale;
  gdouble aspect; /* the frame's display width over its height */
} DissolvePatternParams;

/* The map has a flat histogram, so the burn advances at an even rate. Every
 * pattern but the gradient tiles with no seam. */
DissolveGrayImage *dissolve_pattern_new (
    const DissolvePatternParams *params, GError **error);

G_END_DECLS
