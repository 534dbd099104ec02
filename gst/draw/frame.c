/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "frame.h"

#include <math.h>

#include "upload-meta.h"

/* A matrix that is this close to the identity moves no pixel. */
#define NO_WARP 1e-6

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
  const GstDissolveUploadMeta *upload = gst_dissolve_upload_meta_get (buffer);
  GstBuffer *stored = upload ? upload->frame : buffer;

  if (upload)
    info = &upload->format->drawable;

  GstDissolveFrame frame = { gst_dissolve_describe_video (info), buffer, info };

  frame.desc.field_order = field_order_of (stored, info);
  frame.desc.orientation = upload ? upload->format->orientation : 0;
  if (!stored || gst_buffer_n_memory (stored) == 0)
    return frame;

  const GstVideoAffineTransformationMeta *meta =
      gst_buffer_get_video_affine_transformation_meta (stored);
  GstMemory *first = gst_buffer_peek_memory (stored, 0);

  if (meta)
    read_warp (&frame.desc, meta->matrix);
  /* The core must know of padding before it maps the frame. */
  if (gst_is_gl_memory (first) && (!upload || upload->format->is_gl)) {
    frame.desc.planes[0].width = ((GstGLMemory *) first)->tex_width;
    frame.desc.planes[0].height =
        gst_gl_memory_get_texture_height ((GstGLMemory *) first);
  }
  return frame;
}
