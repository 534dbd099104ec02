/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "image.h"

G_BEGIN_DECLS

typedef enum
{
  GST_DISSOLVE_PATTERN_CLOUDS,
  GST_DISSOLVE_PATTERN_GRADIENT,
  GST_DISSOLVE_PATTERN_CELLS,
  GST_DISSOLVE_PATTERN_GRAIN,
  GST_DISSOLVE_PATTERN_BLOCKS,
  GST_DISSOLVE_PATTERN_NONE,
  GST_DISSOLVE_PATTERN_CRYSTALS,
} GstDissolvePattern;

/* All that a built-in map depends on. The frame's resolution is not part of
 * it, which is what gives the same look at any size. */
typedef struct
{
  GstDissolvePattern pattern;
  guint seed;
  gdouble scale;
  gdouble aspect; /* the frame's display width over its height */
} GstDissolveRecipe;

/* The map is evenly paced over the frame and, the gradient aside, wraps round
 * with no seam. */
GstDissolveImage *gst_dissolve_pattern_new (
    const GstDissolveRecipe *recipe, GError **error);

G_END_DECLS
