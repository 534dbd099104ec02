/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "rotate.h"

/* The rows of a strip this wide stay in the cache while a column is read. */
#define STRIP 64

gboolean
gst_dissolve_can_rotate (const GstVideoInfo *info)
{
  return !GST_VIDEO_INFO_IS_INTERLACED (info) &&
      info->finfo->w_sub[1] == info->finfo->h_sub[1];
}

typedef struct
{
  guint8 *to;
  const guint8 *from; /* the pixel that goes to the top left */
  gssize stride;
  gssize step_x, step_y; /* in `from`, for each pixel and row of `to` */
  gint width, height;
} Plane;

/* It is inlined for each size, so that memcpy () becomes one move. */
static inline void
copy_pixels (Plane plane, gssize size)
{
  for (gint left = 0; left < plane.width; left += STRIP) {
    const gint width = MIN (STRIP, plane.width - left);

    for (gint y = 0; y < plane.height; y++) {
      const guint8 *from = plane.from + y * plane.step_y + left * plane.step_x;
      guint8 *to = plane.to + y * plane.stride + left * size;

#pragma GCC unroll 8
      for (gint x = 0; x < width; x++)
        memcpy (to + x * size, from + x * plane.step_x, size);
    }
  }
}

void
gst_dissolve_rotate (GstVideoFrame *to, const GstVideoFrame *from,
    DissolveOrientation orientation)
{
  const gboolean is_transposed = (orientation & DISSOLVE_ORIENT_TRANSPOSE) != 0;

  for (guint i = 0; i < GST_VIDEO_FRAME_N_PLANES (to); i++) {
    gint components[GST_VIDEO_MAX_COMPONENTS];

    gst_video_format_info_component (to->info.finfo, i, components);

    const gssize size = GST_VIDEO_FRAME_COMP_PSTRIDE (to, components[0]);
    const gssize stride = GST_VIDEO_FRAME_PLANE_STRIDE (from, i);
    Plane plane = { to->data[i], from->data[i],
      GST_VIDEO_FRAME_PLANE_STRIDE (to, i), is_transposed ? stride : size,
      is_transposed ? size : stride,
      GST_VIDEO_FRAME_COMP_WIDTH (to, components[0]),
      GST_VIDEO_FRAME_COMP_HEIGHT (to, components[0]) };

    if (orientation & DISSOLVE_ORIENT_FLIP_X) {
      plane.from += (plane.width - 1) * plane.step_x;
      plane.step_x = -plane.step_x;
    }
    if (orientation & DISSOLVE_ORIENT_FLIP_Y) {
      plane.from += (plane.height - 1) * plane.step_y;
      plane.step_y = -plane.step_y;
    }

    if (size == 1)
      copy_pixels (plane, 1);
    else if (size == 2)
      copy_pixels (plane, 2);
    else if (size == 4)
      copy_pixels (plane, 4);
    else
      copy_pixels (plane, size);
  }
}
