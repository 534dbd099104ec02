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

/* The bits that are set in an opaque frame, in any eight bytes of whole texels
 * of the plane that holds alpha. */
typedef struct
{
  guint plane;
  gsize texel_size;
  union {
    guint8 bytes[8];
    guint16 words[4];
    guint64 all;
  } bits;
} OpaqueBits;

static OpaqueBits
opaque_bits_of (const DissolvePixelFormat *format)
{
  const gsize sample_size = dissolve_is_high_depth (format) ? 2 : 1;
  const gsize n_channels = format->is_yuv ? 1 : 4;
  const gsize first = format->order == ORDER_ARGB ? 0 : n_channels - 1;
  OpaqueBits opaque = { .plane = format->is_yuv ? DISSOLVE_ALPHA_PLANE : 0,
    .texel_size = n_channels * sample_size };

  for (gsize i = first; i < sizeof opaque.bits / sample_size; i += n_channels) {
    if (sample_size == 1)
      opaque.bits.bytes[i] = G_MAXUINT8;
    else
      opaque.bits.words[i] = (1 << format->alpha_depth) - 1;
  }
  return opaque;
}

static inline guint64
chunk_at (const guint8 *row, gsize i)
{
  guint64 chunk = 0;

  memcpy (&chunk, row + i * sizeof chunk, sizeof chunk);
  return chunk;
}

static gboolean
row_has_bits (const guint8 *row, gsize size, guint64 bits)
{
  const gsize n_chunks = size / sizeof bits;
  const gsize batched = n_chunks / BATCH * BATCH;
  guint64 lanes[BATCH / 4], all = bits;

  memset (lanes, 0xff, sizeof lanes);
  for (gsize x = 0; x < batched; x += BATCH)
    for (gsize i = 0; i < BATCH / 4; i++)
      lanes[i] &= chunk_at (row, x + i) & chunk_at (row, x + i + BATCH / 4) &
          chunk_at (row, x + i + BATCH / 2) &
          chunk_at (row, x + i + 3 * BATCH / 4);
  /* A last, partial chunk leaves the rest of `all` as it is. */
  memcpy (&all, row + n_chunks * sizeof bits, size % sizeof bits);
  for (gsize i = 0; i < BATCH / 4; i++)
    all &= lanes[i];
  for (gsize x = batched; x < n_chunks; x++)
    all &= chunk_at (row, x);
  return (all & bits) == bits;
}

gboolean
dissolve_alpha_is_opaque (const DissolveFrame *frame)
{
  gboolean is_opaque = TRUE;
  DissolvePlane planes[DISSOLVE_MAX_PLANES];

  if (!dissolve_has_full_alpha (frame->format) ||
      !dissolve_frame_map (frame, DISSOLVE_ACCESS_READ_MEMORY, planes))
    return FALSE;

  const OpaqueBits opaque = opaque_bits_of (frame->format);

  for (gint y = 0; y < frame->height && is_opaque; y++)
    is_opaque = row_has_bits (row_of (&planes[opaque.plane], y),
        frame->width * opaque.texel_size, opaque.bits.all);
  dissolve_frame_unmap (frame, DISSOLVE_ACCESS_READ_MEMORY);
  return is_opaque;
}
