/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A map is the grayscale image that sets the order in which pixels burn. It
 * comes from a file or a built-in pattern. */

#pragma once

#include "fractal.h"
#include "image/image.h"

G_BEGIN_DECLS

/* Everything that a map depends on. With it a map can be made on any thread,
 * and only when it differs from the last. */
typedef struct
{
  DissolveImage *file; /* a reference, or NULL for the pattern */
  DissolveChannel channel; /* which of the file's channels to read */
  gboolean equalize; /* whether to equalize the file's histogram */
  guint width, height; /* the size to render an SVG at; otherwise 0 */
  DissolvePatternParams pattern;
} DissolveMapSpec;

/* Copies `from`. `spec` must be all zeros or a valid spec. */
void dissolve_map_spec_set (DissolveMapSpec *spec, const DissolveMapSpec *from);
void dissolve_map_spec_clear (DissolveMapSpec *spec);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DissolveMapSpec, dissolve_map_spec_clear)

/* Sizes an SVG to one pixel per pixel of the frame. The frame's size is the
 * upright one, and its aspect ratio is spec->pattern.aspect. If `covers` is
 * set, the SVG keeps its shape and extends beyond the frame. */
void dissolve_map_spec_fit (DissolveMapSpec *spec, guint frame_width,
    guint frame_height, gboolean covers);

/* Whether both give the same DissolveMap. */
gboolean dissolve_map_spec_equals (
    const DissolveMapSpec *a, const DissolveMapSpec *b);

typedef struct
{
  DissolveGrayImage *layers[2]; /* the second is NULL, except in a fractal */
} DissolveMap;

/* Takes tens of milliseconds. A map larger than `max_side` is scaled down.
 * `map` must be all zeros. */
gboolean dissolve_map_init (DissolveMap *map, const DissolveMapSpec *spec,
    guint max_side, GError **error);
void dissolve_map_clear (DissolveMap *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DissolveMap, dissolve_map_clear)

G_END_DECLS
