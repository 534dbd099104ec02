/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "pixel-format.h"

#include "constants.h"

#define ROW(name, packing, order, depth, alpha, shift, chroma, need) \
  { \
#name, PACKED_##packing != PACKED_RGB, PACKED_##packing, ORDER_##order, \
        depth, alpha, shift, \
        { (chroma) != 444, (chroma) == 420 }, DISSOLVE_NEEDS_##need \
  }

/* clang-format off */
const DissolvePixelFormat dissolve_pixel_formats[] = {
  /*   name        packing      order  depth alpha shift chroma needs */
  ROW (RGBA,       RGB,         PLAIN, 8,    8,    0,    444,   NOTHING),
  ROW (NV12,       SEMI_PLANAR, PLAIN, 8,    0,    0,    420,   GL_3),
  ROW (I420,       PLANAR,      PLAIN, 8,    0,    0,    420,   GL_3),
  ROW (RGBA64_LE,  RGB,         PLAIN, 16,   16,   0,    444,   16_BITS),
  ROW (ARGB64,     RGB,         ARGB,  16,   16,   0,    444,   16_BITS),
  ROW (BGRA,       RGB,         BGRA,  8,    8,    0,    444,   NOTHING),
  ROW (P010_10LE,  SEMI_PLANAR, PLAIN, 10,   0,    6,    420,   16_BITS),
  ROW (P012_LE,    SEMI_PLANAR, PLAIN, 12,   0,    4,    420,   16_BITS),
  ROW (P016_LE,    SEMI_PLANAR, PLAIN, 16,   0,    0,    420,   16_BITS),
  ROW (I420_10LE,  PLANAR,      PLAIN, 10,   0,    0,    420,   16_BITS),
  ROW (I422_10LE,  PLANAR,      PLAIN, 10,   0,    0,    422,   16_BITS),
  ROW (Y444_10LE,  PLANAR,      PLAIN, 10,   0,    0,    444,   16_BITS),
  ROW (Y42B,       PLANAR,      PLAIN, 8,    0,    0,    422,   GL_3),
  ROW (Y444,       PLANAR,      PLAIN, 8,    0,    0,    444,   GL_3),
  ROW (YUY2,       IN_PAIRS,    PLAIN, 8,    0,    0,    422,   GL_3),
  ROW (UYVY,       IN_PAIRS,    UYVY,  8,    0,    0,    422,   GL_3),
  ROW (Y210,       IN_PAIRS,    PLAIN, 10,   0,    6,    422,   16_BITS),
  ROW (A420,       WITH_ALPHA,  PLAIN, 8,    8,    0,    420,   GL_3),
  ROW (A420_10LE,  WITH_ALPHA,  PLAIN, 10,   10,   0,    420,   16_BITS),
  ROW (A422_10LE,  WITH_ALPHA,  PLAIN, 10,   10,   0,    422,   16_BITS),
  ROW (A444_10LE,  WITH_ALPHA,  PLAIN, 10,   10,   0,    444,   16_BITS),
  ROW (RGB10A2_LE, RGB,         PLAIN, 10,   2,    0,    444,   GL_3),
  { 0 },
};
/* clang-format on */

const DissolvePixelFormat *
dissolve_pixel_format_find (const gchar *name)
{
  for (const DissolvePixelFormat *row = dissolve_pixel_formats; row->name;
       row++)
    if (g_str_equal (row->name, name))
      return row;
  return NULL;
}

guint
dissolve_pixel_format_n_planes (const DissolvePixelFormat *format)
{
  return format->packing == PACKED_IN_PAIRS ? 1 : format->packing;
}

gint
dissolve_pixel_format_scale (
    const DissolvePixelFormat *format, guint plane, guint axis, gint pixels)
{
  const gboolean is_chroma = plane > 0 && plane != DISSOLVE_ALPHA_PLANE;

  return -(-pixels >> (is_chroma ? format->chroma_shift[axis] : 0));
}
