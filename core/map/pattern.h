/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The built-in maps that noise-pattern selects. */

#pragma once

#include "base/hash.h"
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

/* A blank image of the pattern's size. */
DissolveGrayImage *dissolve_pattern_image_new (
    const DissolvePatternParams *params, guint max_side, GError **error);

/* For a pattern that is not a fractal. The map has a flat histogram, so the
 * burn advances at an even rate. Every pattern but the gradient tiles with no
 * seam. */
DissolveGrayImage *dissolve_pattern_new (
    const DissolvePatternParams *params, guint max_side, GError **error);

/* Helpers for the patterns. A frequency counts features along the side of a
 * square with the frame's area, so a feature is as large in portrait as in
 * landscape. */

/* Takes the frequency at a scale of 1. */
gdouble dissolve_pattern_scale_frequency (
    const DissolvePatternParams *params, gdouble frequency);
/* The whole number of features across the frame (axis 0) or down it. */
guint dissolve_pattern_count (
    const DissolvePatternParams *params, guint axis, gdouble frequency);

static inline gfloat
dissolve_pattern_random (
    const DissolvePatternParams *params, guint layer, gint x, gint y)
{
  return (gfloat) (dissolve_hash (params->seed, layer, x, y) >> 8) / (1 << 24);
}

G_END_DECLS
