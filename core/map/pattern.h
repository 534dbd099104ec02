/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "image/gray-image.h"
#include "look/look.h"

G_BEGIN_DECLS

/* All that a built-in map depends on. The frame's resolution is not part of
 * it, which is what gives the same look at any size. */
typedef struct
{
  DissolvePattern kind;
  guint seed;
  gdouble scale;
  gdouble aspect; /* the frame's display width over its height */
} DissolvePatternParams;

/* The map is evenly paced over the frame and, the gradient aside, wraps round
 * with no seam. */
DissolveGrayImage *dissolve_pattern_new (
    const DissolvePatternParams *params, GError **error);

G_END_DECLS
