/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "ranges.h"

#include "constants.h"
#include "parallel.h"

typedef struct
{
  const guint32 *field;
  gint width, height, side;
  guint16 (*ranges)[2];
} Scan;

/* The first two bytes, less 32768, because SSE2 compares only signed numbers.
 */
static inline gint16
level_of (guint32 texel)
{
  const guint32 bytes = GUINT32_FROM_LE (texel);

  return (
      gint16) ((gint) ((bytes & 0xff) << 8 | (bytes >> 8 & 0xff)) + G_MININT16);
}

static void
scan_row_of_tiles (guint index, gpointer data)
{
  const Scan scan = *(const Scan *) data;
  const gint top = (gint) index * scan.side;
  guint16 (*range)[2] =
      scan.ranges + (gsize) index * ((scan.width + scan.side - 1) / scan.side);
  g_autofree gint16 *lows = g_new0 (gint16, scan.width);
  g_autofree gint16 *highs = g_new0 (gint16, scan.width);

  for (gint x = 0; x < scan.width; x++) {
    lows[x] = G_MAXINT16;
    highs[x] = G_MININT16;
  }
  for (gint y = MAX (top - EDGE_MARGIN, 0);
       y < MIN (top + scan.side + EDGE_MARGIN, scan.height); y++) {
    const guint32 *row = scan.field + (gsize) y * scan.width;

    for (gint x = 0; x < scan.width; x++) {
      const gint16 level = level_of (row[x]);

      lows[x] = (gint16) MIN (lows[x], level);
      highs[x] = (gint16) MAX (highs[x], level);
    }
  }

  for (gint left = 0; left < scan.width; left += scan.side, range++) {
    gint low = G_MAXINT16, high = G_MININT16;

    for (gint x = MAX (left - EDGE_MARGIN, 0);
         x < MIN (left + scan.side + EDGE_MARGIN, scan.width); x++) {
      low = MIN (low, lows[x]);
      high = MAX (high, highs[x]);
    }
    (*range)[0] = (guint16) (low - G_MININT16);
    (*range)[1] = (guint16) (high - G_MININT16);
  }
}

void
dissolve_find_ranges (const guint32 *field, guint width, guint height,
    guint tile_side, guint16 (*ranges)[2])
{
  dissolve_parallel_for ((height + tile_side - 1) / tile_side,
      scan_row_of_tiles,
      &(Scan){ field, (gint) width, (gint) height, (gint) tile_side, ranges });
}
