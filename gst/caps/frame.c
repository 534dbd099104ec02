/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "frame.h"

#include <math.h>

#include <gst/gl/gl.h>

/* A matrix that is this close to the identity moves no pixel. */
#define NO_WARP 1e-6

static DissolveChromaLocation
chroma_location_of (GstVideoChromaSite site)
{
  const gboolean is_left = (site & GST_VIDEO_CHROMA_SITE_H_COSITED) != 0;

  if (site & GST_VIDEO_CHROMA_SITE_V_COSITED)
    return is_left ? DISSOLVE_CHROMA_TOP_LEFT : DISSOLVE_CHROMA_TOP;
  return is_left ? DISSOLVE_CHROMA_LEFT : DISSOLVE_CHROMA_CENTER;
}

/* H.273 has no code points for Adobe RGB. */
static DissolveColor
color_of (const GstVideoInfo *info)
{
  const GstVideoColorimetry *color = &info->colorimetry;

  return (DissolveColor){
    .primaries = color->primaries == GST_VIDEO_COLOR_PRIMARIES_ADOBERGB
        ? DISSOLVE_PRIMARIES_ADOBE_RGB
        : gst_video_color_primaries_to_iso (color->primaries),
    .transfer = color->transfer == GST_VIDEO_TRANSFER_ADOBERGB
        ? DISSOLVE_TRANSFER_GAMMA22
        : gst_video_transfer_function_to_iso (color->transfer),
    .matrix = gst_video_color_matrix_to_iso (color->matrix),
    .is_full_range = color->range != GST_VIDEO_COLOR_RANGE_16_235,
    .chroma_location = chroma_location_of (info->chroma_site),
  };
}

DissolveFrame
gst_dissolve_describe_video (const GstVideoInfo *info)
{
  return (DissolveFrame){
    .format = info->finfo
        ? dissolve_pixel_format_find (GST_VIDEO_INFO_NAME (info))
        : NULL,
    .width = info->width,
    .height = info->height,
    .pixel_aspect = info->par_n > 0 ? (gdouble) info->par_n / info->par_d : 1,
    .color = color_of (info),
    .frame_rate = info->fps_n > 0 ? (gdouble) info->fps_n / info->fps_d : 0,
  };
}

static DissolveFieldOrder
field_order_of (const GstBuffer *buffer, const GstVideoInfo *info)
{
  const guint flags = buffer ? GST_BUFFER_FLAGS (buffer) : 0;
  const GstVideoFieldOrder order = GST_VIDEO_INFO_FIELD_ORDER (info);

  if (!GST_VIDEO_INFO_IS_INTERLACED (info) ||
      (info->interlace_mode == GST_VIDEO_INTERLACE_MODE_MIXED &&
          !(flags & GST_VIDEO_BUFFER_FLAG_INTERLACED)))
    return DISSOLVE_FIELD_ORDER_PROGRESSIVE;
  return order == GST_VIDEO_FIELD_ORDER_TOP_FIELD_FIRST ||
          (order == GST_VIDEO_FIELD_ORDER_UNKNOWN &&
              flags & GST_VIDEO_BUFFER_FLAG_TFF)
      ? DISSOLVE_FIELD_ORDER_TOP_FIRST
      : DISSOLVE_FIELD_ORDER_BOTTOM_FIRST;
}

/* The meta's matrix is column-major, with y up and the frame at a z of 0.5. */
static void
read_warp (DissolveFrame *frame, const gfloat m[16])
{
  const DissolveMatrix flip = dissolve_matrix_scale (1, -1, 0, 1);
  const DissolveMatrix warp = { {
      { m[0], m[4], m[8] / 2 + m[12] },
      { m[1], m[5], m[9] / 2 + m[13] },
      { m[3], m[7], m[11] / 2 + m[15] },
  } };

  frame->unwarp = dissolve_matrix_concat (
      dissolve_matrix_concat (flip, dissolve_matrix_invert (warp)), flip);
  for (gint i = 0; i < 9; i++)
    if (fabs (frame->unwarp.rows[i / 3][i % 3] - (i % 4 == 0)) > NO_WARP)
      frame->is_warped = TRUE;
}

GstDissolveFrame
gst_dissolve_frame_of (GstBuffer *buffer, const GstVideoInfo *info)
{
  GstDissolveFrame frame = { gst_dissolve_describe_video (info), buffer, info };

  frame.desc.field_order = field_order_of (buffer, info);
  if (!buffer || gst_buffer_n_memory (buffer) == 0)
    return frame;

  const GstVideoAffineTransformationMeta *meta =
      gst_buffer_get_video_affine_transformation_meta (buffer);
  GstMemory *first = gst_buffer_peek_memory (buffer, 0);

  if (meta)
    read_warp (&frame.desc, meta->matrix);
  /* The core must know of padding before it maps the frame. */
  if (gst_is_gl_memory (first)) {
    frame.desc.planes[0].width = ((GstGLMemory *) first)->tex_width;
    frame.desc.planes[0].height =
        gst_gl_memory_get_texture_height ((GstGLMemory *) first);
  }
  return frame;
}
