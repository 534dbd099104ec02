/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Grids of cells with flags, which record the parts of a frame to draw. */

#pragma once

#include "base/geometry.h"

G_BEGIN_DECLS

/* An image, cut into square cells from its top left. The last row and column
 * may be smaller. */
typedef struct
{
  guint width, height;
  guint side;
  guint columns, rows;
} DissolveGrid;

DissolveGrid dissolve_grid (guint width, guint height, guint side);

static inline gsize
dissolve_grid_n_cells (const DissolveGrid *grid)
{
  return (gsize) grid->columns * grid->rows;
}

static inline gboolean
dissolve_grid_equals (const DissolveGrid *a, const DissolveGrid *b)
{
  return a->width == b->width && a->height == b->height && a->side == b->side;
}

/* Sixteen flags for each cell of a grid. Every grid spans the whole frame,
 * whatever its size. */
typedef struct
{
  DissolveGrid grid;
  guint16 *cells;
  guint32 *sums; /* private */
} DissolveMask;

DissolveMask *dissolve_mask_new (DissolveGrid grid, guint16 flags);
void dissolve_mask_free (DissolveMask *mask);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DissolveMask, dissolve_mask_free)

/* The union of all cells' flags. */
guint16 dissolve_mask_get_flags (const DissolveMask *mask);

/* The fraction of the cells that have any of `flags`. */
gdouble dissolve_mask_get_share (const DissolveMask *mask, guint16 flags);

/* Sets `flags` in every cell that is within the margins `box` of a flagged cell
 * of `from`. The margins are fractions of the frame, and one of an opposite
 * pair may be negative. `from` caches a table, so it must not change after this
 * call. */
void dissolve_mask_mark_near (
    DissolveMask *mask, guint16 flags, DissolveMask *from, DissolveMargins box);

/* Converts a mask of the upright frame to the stored orientation. A cell gets
 * the flags of all the cells that it overlaps. */
DissolveMask *dissolve_mask_to_stored (
    const DissolveMask *mask, guint8 orientation);

/* DissolveRects that cover the cells with any of `flags`, and do not
 * overlap. */
GArray *dissolve_mask_to_rectangles (const DissolveMask *mask, guint16 flags);

G_END_DECLS
