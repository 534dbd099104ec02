/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "pixel-format.h"

#include "constants.h"

#define ROW(format, rank, packing, order, shift, need) \
  { \
    GST_VIDEO_FORMAT_##format, rank, PACKED_##packing, ORDER_##order, shift, \
        GST_DISSOLVE_NEEDS_##need \
  }

/* clang-format off */
const GstDissolvePixelFormat gst_dissolve_pixel_formats[] = {
  /*   format      rank packing      order shift needs */
  ROW (RGBA,       0,   RGB,         PLAIN, 0,   NOTHING),
  ROW (NV12,       1,   SEMI_PLANAR, PLAIN, 0,   GL_3),
  ROW (I420,       1,   PLANAR,      PLAIN, 0,   GL_3),
  ROW (RGBA64_LE,  2,   RGB,         PLAIN, 0,   16_BITS),
  ROW (ARGB64,     2,   RGB,         ARGB,  0,   16_BITS),
  ROW (BGRA,       2,   RGB,         BGRA,  0,   NOTHING),
  ROW (P010_10LE,  2,   SEMI_PLANAR, PLAIN, 6,   16_BITS),
  ROW (P012_LE,    2,   SEMI_PLANAR, PLAIN, 4,   16_BITS),
  ROW (P016_LE,    2,   SEMI_PLANAR, PLAIN, 0,   16_BITS),
  ROW (I420_10LE,  2,   PLANAR,      PLAIN, 0,   16_BITS),
  ROW (I422_10LE,  2,   PLANAR,      PLAIN, 0,   16_BITS),
  ROW (Y444_10LE,  2,   PLANAR,      PLAIN, 0,   16_BITS),
  ROW (Y42B,       2,   PLANAR,      PLAIN, 0,   GL_3),
  ROW (Y444,       2,   PLANAR,      PLAIN, 0,   GL_3),
  ROW (YUY2,       2,   IN_PAIRS,    PLAIN, 0,   GL_3),
  ROW (UYVY,       2,   IN_PAIRS,    UYVY,  0,   GL_3),
  ROW (Y210,       2,   IN_PAIRS,    PLAIN, 6,   16_BITS),
  ROW (A420,       3,   WITH_ALPHA,  PLAIN, 0,   GL_3),
  ROW (A420_10LE,  3,   WITH_ALPHA,  PLAIN, 0,   16_BITS),
  ROW (A422_10LE,  3,   WITH_ALPHA,  PLAIN, 0,   16_BITS),
  ROW (A444_10LE,  3,   WITH_ALPHA,  PLAIN, 0,   16_BITS),
  ROW (RGB10A2_LE, 3,   RGB,         PLAIN, 0,   GL_3),
  { .format = GST_VIDEO_FORMAT_UNKNOWN },
};
/* clang-format on */

const GstDissolvePixelFormat *
gst_dissolve_pixel_format_get (GstVideoFormat format)
{
  const GstDissolvePixelFormat *row = gst_dissolve_pixel_formats;

  while (row->format != format && row->format != GST_VIDEO_FORMAT_UNKNOWN)
    row++;
  return row;
}

gdouble
gst_dissolve_pixel_format_levels (const GstDissolvePixelFormat *format)
{
  return gst_dissolve_is_deep (gst_video_format_get_info (format->format))
      ? (gdouble) G_MAXUINT16 / (1 << format->shift)
      : G_MAXUINT8;
}

guint
gst_dissolve_n_planes (guint8 packing)
{
  return packing == PACKED_IN_PAIRS ? 1 : packing;
}

guint8
gst_dissolve_unpacked (guint8 packing)
{
  return packing == PACKED_IN_PAIRS ? PACKED_PLANAR : packing;
}

guint8
gst_dissolve_plane_holds (guint8 packing, guint plane)
{
  static const guint8 holds[][GST_VIDEO_MAX_PLANES] = {
    [PACKED_RGB] = { HOLDS_RGB },
    [PACKED_SEMI_PLANAR] = { HOLDS_Y, HOLDS_UV },
    [PACKED_PLANAR] = { HOLDS_Y, HOLDS_U, HOLDS_V },
    [PACKED_WITH_ALPHA] = { HOLDS_Y, HOLDS_U, HOLDS_V, HOLDS_ALPHA },
    [PACKED_IN_PAIRS] = { HOLDS_PAIRS },
  };

  return holds[packing][plane];
}

guint
gst_dissolve_plane_that_holds (guint8 holds)
{
  static const guint8 planes[HOLDS_RGB + 1] = {
    [HOLDS_U] = 1, [HOLDS_V] = 2, [HOLDS_ALPHA] = 3, [HOLDS_UV] = 1
  };

  return planes[holds];
}
