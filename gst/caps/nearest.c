/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "nearest.h"

/* The cost of each change. Those of depth are for a bit, and those of chroma
 * for halving or doubling it along one axis. */
enum
{
  ALPHA_LOST = 100000,
  COLOR_LOST = 10000,
  DEPTH_LOST = 200,
  CHROMA_LOST = 60,
  ALPHA_PLANE_ADDED = 45, /* few elements take it */
  MODEL_CHANGED = 20,
  FINE_DEPTH_LOST = 12, /* beyond VISIBLE_DEPTH */
  DEPTH_ADDED = 11,
  CHROMA_ADDED = 4,
  ALPHA_ADDED = 2,
  LAYOUT_CHANGED = 1,
};

#define VISIBLE_DEPTH 10

gboolean
gst_dissolve_format_has_alpha (const GstVideoFormatInfo *format)
{
  return GST_VIDEO_FORMAT_INFO_HAS_ALPHA (format) &&
      (format->depth[GST_VIDEO_COMP_A] >= 8 ||
          GST_VIDEO_FORMAT_INFO_HAS_PALETTE (format));
}

static gint
depth_cost (gint from, gint to)
{
  const gint visible = MAX (MIN (from, VISIBLE_DEPTH) - to, 0);

  return to > from
      ? (to - from) * DEPTH_ADDED
      : visible * DEPTH_LOST + (from - to - visible) * FINE_DEPTH_LOST;
}

static gint
chroma_cost (gint from_shift, gint to_shift)
{
  return to_shift > from_shift ? (to_shift - from_shift) * CHROMA_LOST
                               : (from_shift - to_shift) * CHROMA_ADDED;
}

static gint
cost_of (const GstVideoFormatInfo *from, const GstVideoFormatInfo *to,
    GstDissolveNearestFlags flags)
{
  const gboolean was_yuv = GST_VIDEO_FORMAT_INFO_IS_YUV (from);
  const gboolean is_yuv = GST_VIDEO_FORMAT_INFO_IS_YUV (to);
  const gboolean wants_420 = (flags & GST_DISSOLVE_NEAREST_PLAYABLE) &&
      is_yuv && (!was_yuv || from->depth[0] == 8);
  const gboolean has_alpha = GST_VIDEO_FORMAT_INFO_HAS_ALPHA (to);
  gint cost = (flags & GST_DISSOLVE_NEAREST_WITH_ALPHA) &&
          !gst_dissolve_format_has_alpha (to)
      ? ALPHA_LOST
      : 0;

  if (from == to)
    return cost;

  cost += LAYOUT_CHANGED +
      depth_cost ((gint) from->depth[0], (gint) to->depth[0]) +
      chroma_cost (wants_420 ? 1 : (gint) from->w_sub[1], (gint) to->w_sub[1]) +
      chroma_cost (wants_420 ? 1 : (gint) from->h_sub[1], (gint) to->h_sub[1]);
  if (GST_VIDEO_FORMAT_INFO_IS_GRAY (to) ||
      GST_VIDEO_FORMAT_INFO_HAS_PALETTE (to) ||
      GST_VIDEO_FORMAT_INFO_IS_TILED (to))
    cost += COLOR_LOST;
  if (is_yuv != was_yuv)
    cost += MODEL_CHANGED;
  if (has_alpha)
    cost += is_yuv ? ALPHA_PLANE_ADDED : ALPHA_ADDED;
  return cost;
}

const GstVideoFormatInfo *
gst_dissolve_caps_find_nearest_format (const GstCaps *caps,
    const GstVideoFormatInfo *format, GstDissolveNearestFlags flags)
{
  const GstVideoFormatInfo *best = NULL;

  for (guint i = 0; i < gst_caps_get_size (caps); i++) {
    const GValue *names =
        gst_structure_get_value (gst_caps_get_structure (caps, i), "format");
    const gboolean is_list = names && GST_VALUE_HOLDS_LIST (names);
    const guint count = is_list ? gst_value_list_get_size (names) : !!names;

    for (guint j = 0; j < count; j++) {
      const GstVideoFormatInfo *other = gst_video_format_get_info (
          gst_video_format_from_string (g_value_get_string (
              is_list ? gst_value_list_get_value (names, j) : names)));

      if (!best ||
          cost_of (format, other, flags) < cost_of (format, best, flags))
        best = other;
    }
  }
  return best;
}
