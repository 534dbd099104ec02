/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

/* An image, cut into square cells from its top left. The last may be cut short.
 */
typedef struct
{
  guint width, height;
  guint side;
  guint columns, rows;
} GstDissolveGrid;

GstDissolveGrid gst_dissolve_grid (guint width, guint height, guint side);

static inline gsize
gst_dissolve_grid_n_cells (const GstDissolveGrid *grid)
{
  return (gsize) grid->columns * grid->rows;
}

/* Sixteen flags for each cell of a grid. Grids of any size count as lying over
 * the same picture. */
typedef struct
{
  GstDissolveGrid grid;
  guint16 *cells;
  guint32 *sums; /* private */
} GstDissolveMask;

GstDissolveMask *gst_dissolve_mask_new (GstDissolveGrid grid, guint16 flags);
void gst_dissolve_mask_free (GstDissolveMask *mask);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GstDissolveMask, gst_dissolve_mask_free)

/* Those that any cell has. */
guint16 gst_dissolve_mask_get_flags (const GstDissolveMask *mask);

/* The share of the cells that have any of `flags`. */
gdouble gst_dissolve_mask_get_share (
    const GstDissolveMask *mask, guint16 flags);

/* How far something goes from where it starts. */
typedef struct
{
  gdouble left, right, up, down;
} GstDissolveBox;

/* Sets `flags` in every cell that a cell of `from` with any flag can get at.
 * `box` is in shares of the picture. `from` must not change from here on. */
void gst_dissolve_mask_mark_near (GstDissolveMask *mask, guint16 flags,
    GstDissolveMask *from, GstDissolveBox box);

/* The mask of the picture before that turn. A cell gets the flags of all that
 * it overlaps. */
GstDissolveMask *gst_dissolve_mask_unturn (
    const GstDissolveMask *mask, guint8 turn);

/* GstVideoRectangles that cover, once, the cells with any of `flags`. */
GArray *gst_dissolve_mask_to_rectangles (
    const GstDissolveMask *mask, guint16 flags);

G_END_DECLS
