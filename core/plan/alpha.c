/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "alpha.h"

#include <string.h>

#include "constants.h"

#define ALPHA_BITS GUINT32_FROM_LE (0xff000000)

/* Pixels per batch. A fixed number lets the compiler vectorize. */
#define BATCH 16

static gboolean
map_rgba (const DissolveFrame *frame, DissolvePlane *planes)
{
  return frame->format->packing == PACKED_RGB && frame->format->depth == 8 &&
      dissolve_frame_map (frame, DISSOLVE_ACCESS_READ_MEMORY, planes);
}

static inline guint32
pixel_at (const guint8 *row, gsize x)
{
  guint32 pixel = 0;

  memcpy (&pixel, row + x * sizeof pixel, sizeof pixel);
  return pixel;
}

/* Accumulates each column's bitwise OR in `any`, and its AND in `all`. */
static void
fold_row (guint32 *restrict any, guint32 *restrict all,
    const guint8 *restrict row, gsize width)
{
  const gsize batched = width / BATCH * BATCH;

  for (gsize x = 0; x < batched; x += BATCH) {
    for (gsize i = 0; i < BATCH; i++) {
      any[x + i] |= pixel_at (row, x + i);
      all[x + i] &= pixel_at (row, x + i);
    }
  }
  for (gsize x = batched; x < width; x++) {
    any[x] |= pixel_at (row, x);
    all[x] &= pixel_at (row, x);
  }
}

static const guint8 *
row_of (const DissolvePlane *plane, gsize y)
{
  return (const guint8 *) plane->data + y * plane->stride;
}

static guint8
flags_for (guint32 any, guint32 all)
{
  return (any & ~ALPHA_BITS ? DISSOLVE_HAS_COLOR : 0) |
      (any & ALPHA_BITS ? DISSOLVE_HAS_VISIBLE : 0) |
      (~all & ALPHA_BITS ? DISSOLVE_HAS_TRANSLUCENT : 0);
}

DissolveMask *
dissolve_alpha_scan (const DissolveFrame *frame, guint tile_side)
{
  const gsize width = frame->width, height = frame->height;
  DissolvePlane planes[DISSOLVE_MAX_PLANES];

  if (!map_rgba (frame, planes))
    return NULL;

  DissolveMask *mask =
      dissolve_mask_new (dissolve_grid (width, height, tile_side), 0);
  g_autofree guint32 *any = g_new (guint32, width);
  g_autofree guint32 *all = g_new (guint32, width);
  guint16 *cell = mask->cells;

  for (gsize top = 0; top < height; top += tile_side) {
    memset (any, 0, width * sizeof *any);
    memset (all, 0xff, width * sizeof *all);
    for (gsize y = top; y < MIN (top + tile_side, height); y++)
      fold_row (any, all, row_of (planes, y), width);

    for (gsize left = 0; left < width; left += tile_side) {
      for (gsize x = left + 1; x < MIN (left + tile_side, width); x++) {
        any[left] |= any[x];
        all[left] &= all[x];
      }
      *cell++ = flags_for (any[left], all[left]);
    }
  }
  dissolve_frame_unmap (frame, DISSOLVE_ACCESS_READ_MEMORY);
  return mask;
}

static gboolean
row_is_opaque (const guint8 *row, gsize width)
{
  const gsize batched = width / BATCH * BATCH;
  guint32 lanes[BATCH / 2], all = ALPHA_BITS;

  memset (lanes, 0xff, sizeof lanes);
  for (gsize x = 0; x < batched; x += BATCH)
    for (gsize i = 0; i < BATCH / 2; i++)
      lanes[i] &= pixel_at (row, x + i) & pixel_at (row, x + i + BATCH / 2);
  for (gsize i = 0; i < BATCH / 2; i++)
    all &= lanes[i];
  for (gsize x = batched; x < width; x++)
    all &= pixel_at (row, x);
  return all == ALPHA_BITS;
}

gboolean
dissolve_alpha_is_opaque (const DissolveFrame *frame)
{
  gboolean is_opaque = TRUE;
  DissolvePlane planes[DISSOLVE_MAX_PLANES];

  if (!map_rgba (frame, planes))
    return FALSE;

  for (gint y = 0; y < frame->height && is_opaque; y++)
    is_opaque = row_is_opaque (row_of (planes, y), frame->width);
  dissolve_frame_unmap (frame, DISSOLVE_ACCESS_READ_MEMORY);
  return is_opaque;
}
