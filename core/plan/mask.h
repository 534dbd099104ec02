/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "base/geometry.h"

G_BEGIN_DECLS

/* An image, cut into square cells from its top left. The last may be cut short.
 */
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

/* Sixteen flags for each cell of a grid. Grids of any size count as lying over
 * the same picture. */
typedef struct
{
  DissolveGrid grid;
  guint16 *cells;
  guint32 *sums; /* private */
} DissolveMask;

DissolveMask *dissolve_mask_new (DissolveGrid grid, guint16 flags);
void dissolve_mask_free (DissolveMask *mask);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DissolveMask, dissolve_mask_free)

/* Those that any cell has. */
guint16 dissolve_mask_get_flags (const DissolveMask *mask);

/* The share of the cells that have any of `flags`. */
gdouble dissolve_mask_get_share (const DissolveMask *mask, guint16 flags);

/* Sets `flags` in every cell that a cell of `from` with any flag can get at.
 * `box` is in shares of the picture. `from` must not change from here on. */
void dissolve_mask_mark_near (
    DissolveMask *mask, guint16 flags, DissolveMask *from, DissolveMargins box);

/* The mask of the picture before that turn. A cell gets the flags of all that
 * it overlaps. */
DissolveMask *dissolve_mask_to_stored (
    const DissolveMask *mask, guint8 orientation);

/* DissolveRects that cover, once, the cells with any of `flags`. */
GArray *dissolve_mask_to_rectangles (const DissolveMask *mask, guint16 flags);

G_END_DECLS
