/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "mask.h"

#include <math.h>

#include "constants.h"

DissolveGrid
dissolve_grid (guint width, guint height, guint side)
{
  return (DissolveGrid){ width, height, side, (width + side - 1) / side,
    (height + side - 1) / side };
}

DissolveMask *
dissolve_mask_new (DissolveGrid grid, guint16 flags)
{
  DissolveMask *mask = g_new (DissolveMask, 1);
  const gsize n_cells = dissolve_grid_n_cells (&grid);

  *mask = (DissolveMask){ .grid = grid, .cells = g_new0 (guint16, n_cells) };
  for (gsize i = 0; flags && i < n_cells; i++)
    mask->cells[i] = flags;
  return mask;
}

void
dissolve_mask_free (DissolveMask *mask)
{
  g_free (mask->cells);
  g_free (mask->sums);
  g_free (mask);
}

guint16
dissolve_mask_get_flags (const DissolveMask *mask)
{
  const gsize n_cells = dissolve_grid_n_cells (&mask->grid);
  guint16 flags = 0;

  for (gsize i = 0; i < n_cells; i++)
    flags |= mask->cells[i];
  return flags;
}

gdouble
dissolve_mask_get_share (const DissolveMask *mask, guint16 flags)
{
  const gsize n_cells = dissolve_grid_n_cells (&mask->grid);
  gsize count = 0;

  for (gsize i = 0; i < n_cells; i++)
    count += (mask->cells[i] & flags) != 0;
  return (gdouble) count / (gdouble) n_cells;
}

/* A summed-area table: for each corner, the number of flagged cells above it
 * and to its left. Four entries give the count in any rectangle. */
static const guint32 *
get_sums (DissolveMask *mask)
{
  const gsize columns = mask->grid.columns, stride = columns + 1;

  if (mask->sums)
    return mask->sums;

  mask->sums = g_new0 (guint32, stride * (mask->grid.rows + 1));
  for (gsize y = 0; y < mask->grid.rows; y++) {
    const guint16 *cells = mask->cells + y * columns;
    guint32 *above = mask->sums + y * stride + 1, in_row = 0;

    for (gsize x = 0; x < columns; x++) {
      in_row += cells[x] != 0;
      above[stride + x] = above[x] + in_row;
    }
  }
  return mask->sums;
}

typedef struct
{
  guint first, end;
} Span;

/* The cells along one axis of another grid that overlap a cell, once it is
 * extended by `before` and `after`. Those two are fractions of the frame, and
 * the lengths are in cells. */
static Span
span_under (guint cell, gdouble length, gdouble other_length, gdouble before,
    gdouble after)
{
  const gdouble first = (cell / length - before) * other_length;
  const gdouble end = ((cell + 1) / length + after) * other_length;

  return (Span){ (guint) CLAMP (first, 0, other_length),
    (guint) ceil (CLAMP (end, 0, other_length)) };
}

void
dissolve_mask_mark_near (
    DissolveMask *mask, guint16 flags, DissolveMask *from, DissolveMargins box)
{
  const DissolveGrid grid = mask->grid, other = from->grid;
  const guint32 *sums = get_sums (from);
  const gsize stride = other.columns + 1;
  g_autofree Span *across = g_new (Span, grid.columns);

  /* A left margin extends from cells on the right, and an up margin from cells
   * below. */
  for (guint x = 0; x < grid.columns; x++)
    across[x] = span_under (x, (gdouble) grid.width / grid.side,
        (gdouble) other.width / other.side, box.right, box.left);

  for (guint y = 0; y < grid.rows; y++) {
    const Span down = span_under (y, (gdouble) grid.height / grid.side,
        (gdouble) other.height / other.side, box.down, box.up);
    const guint32 *top = sums + down.first * stride,
                  *bottom = sums + down.end * stride;
    guint16 *cells = mask->cells + (gsize) y * grid.columns;

    if (bottom[other.columns] == top[other.columns])
      continue;
    for (guint x = 0; x < grid.columns; x++)
      if (bottom[across[x].end] - top[across[x].end] !=
          bottom[across[x].first] - top[across[x].first])
        cells[x] |= flags;
  }
}

/* The cells that a cell overlaps after an axis of `length` pixels is
 * flipped. */
static Span
span_after_flip (guint cell, guint length, guint side, gboolean flips)
{
  const guint start = cell * side, end = MIN (start + side, length);

  return flips
      ? (Span){ (length - end) / side, (length - start - 1) / side + 1 }
      : (Span){ cell, cell + 1 };
}

DissolveMask *
dissolve_mask_to_stored (const DissolveMask *mask, guint8 orientation)
{
  const DissolveGrid grid = mask->grid;
  const gboolean is_transposed = (orientation & ORIENT_TRANSPOSE) != 0;
  DissolveMask *stored = dissolve_mask_new (
      is_transposed ? dissolve_grid (grid.height, grid.width, grid.side) : grid,
      0);

  for (gsize y = 0; y < grid.rows; y++) {
    const Span down = span_after_flip (
        y, grid.height, grid.side, orientation & ORIENT_FLIP_Y);

    for (gsize x = 0; x < grid.columns; x++) {
      const Span across = span_after_flip (
          x, grid.width, grid.side, orientation & ORIENT_FLIP_X);
      guint16 *cell = &stored->cells[is_transposed ? x * grid.rows + y
                                                   : y * grid.columns + x];

      for (gsize row = down.first; row < down.end; row++)
        for (gsize column = across.first; column < across.end; column++)
          *cell |= mask->cells[row * grid.columns + column];
    }
  }
  return stored;
}

GArray *
dissolve_mask_to_rectangles (const DissolveMask *mask, guint16 flags)
{
  const DissolveGrid grid = mask->grid;
  GArray *rectangles = g_array_new (FALSE, FALSE, sizeof (DissolveRect));
  /* One more than the index of the last rectangle to start in each column. */
  g_autofree guint *latest = g_new0 (guint, grid.columns);

  for (guint y = 0; y < grid.rows; y++) {
    const guint16 *cells = mask->cells + (gsize) y * grid.columns;

    for (guint x = 0; x < grid.columns; x++) {
      if (!(cells[x] & flags))
        continue;

      const guint first = x, left = x * grid.side, top = y * grid.side;
      while (x < grid.columns && (cells[x] & flags))
        x++;

      const DissolveRect run = { (gint) left, (gint) top,
        (gint) (MIN (x * grid.side, grid.width) - left),
        (gint) MIN (grid.side, grid.height - top) };
      DissolveRect *above = latest[first]
          ? &g_array_index (rectangles, DissolveRect, latest[first] - 1)
          : NULL;

      if (above && above->w == run.w && above->y + above->h == run.y)
        above->h += run.h;
      else
        latest[first] = g_array_append_val (rectangles, run)->len;
    }
  }
  return rectangles;
}
