/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "frame.h"

#include <math.h>
#include <string.h>

Frame *
frame_new (GstVideoFormat format, gint width, gint height)
{
  Frame *frame = g_new0 (Frame, 1);

  gst_video_info_set_format (&frame->info, format, width, height);
  frame->info.fps_n = 10;
  frame->data = g_malloc0 (frame->info.size);
  return frame;
}

Frame *
frame_new_solid (gint width, gint height, guint32 argb)
{
  Frame *frame = frame_new (GST_VIDEO_FORMAT_RGBA, width, height);

  FOR_EACH_PIXEL (frame, x, y)
    GST_WRITE_UINT32_BE (frame_at (frame, x, y), argb << 8 | argb >> 24);
  return frame;
}

Frame *
frame_new_random (GstVideoFormat format, gint width, gint height, guint32 seed)
{
  Frame *frame = frame_new (format, width, height);
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  for (gsize i = 0; i < frame->info.size; i++)
    frame->data[i] = g_rand_int (random);
  if (GST_VIDEO_INFO_IS_YUV (&frame->info))
    FOR_EACH_SAMPLE (frame, c, x, y)
      frame_set_code (frame, c, x, y,
          frame_code (frame, c, x, y) % (1 << frame->info.finfo->depth[c]));
  return frame;
}

Frame *
frame_new_opaque (gint width, gint height, guint32 seed)
{
  Frame *frame = frame_new_random (GST_VIDEO_FORMAT_RGBA, width, height, seed);

  FOR_EACH_PIXEL (frame, x, y)
    frame_at (frame, x, y)[ALPHA] = 255;
  return frame;
}

Frame *
frame_from_sample (GstSample *sample)
{
  GstBuffer *buffer = gst_sample_get_buffer (sample);
  Frame *frame = g_new0 (Frame, 1);
  GstVideoFrame from, to;

  g_assert_true (
      gst_video_info_from_caps (&frame->info, gst_sample_get_caps (sample)));
  frame->data = g_malloc0 (frame->info.size);
  frame->flags = GST_BUFFER_FLAGS (buffer) &
      (GST_VIDEO_BUFFER_FLAG_INTERLACED | GST_VIDEO_BUFFER_FLAG_TFF);
  frame->duration = GST_BUFFER_DURATION (buffer);
  if (gst_sample_get_segment (sample)->format == GST_FORMAT_TIME)
    gst_segment_to_stream_time_full (gst_sample_get_segment (sample),
        GST_FORMAT_TIME, GST_BUFFER_PTS (buffer), &frame->time);

  g_autoptr (GstBuffer) plain = gst_buffer_new_wrapped_full (
      0, frame->data, frame->info.size, 0, frame->info.size, NULL, NULL);
  g_assert_true (
      gst_video_frame_map (&from, &frame->info, buffer, GST_MAP_READ));
  g_assert_true (gst_video_frame_map (&to, &frame->info, plain, GST_MAP_WRITE));
  gst_video_frame_copy (&to, &from);
  gst_video_frame_unmap (&to);
  gst_video_frame_unmap (&from);
  return frame;
}

GstBuffer *
frame_to_buffer (const Frame *frame)
{
  const GstVideoInfo *info = &frame->info;
  GstBuffer *buffer = gst_buffer_new_memdup (frame->data, info->size);

  GST_BUFFER_FLAG_SET (buffer, frame->flags);
  /* Without a video meta, glupload 1.22 misplaces chroma if the height is
   * odd. */
  if (GST_VIDEO_INFO_IS_YUV (info))
    gst_buffer_add_video_meta (
        buffer, 0, GST_VIDEO_INFO_FORMAT (info), info->width, info->height);
  return buffer;
}

void
frame_free (gpointer frame)
{
  g_free (((Frame *) frame)->data);
  g_free (frame);
}

guint8 *
frame_component (const Frame *frame, guint component, gint x, gint y)
{
  const GstVideoInfo *info = &frame->info;

  return frame->data + GST_VIDEO_INFO_COMP_OFFSET (info, component) +
      (gsize) y * GST_VIDEO_INFO_COMP_STRIDE (info, component) +
      (gsize) x * GST_VIDEO_INFO_COMP_PSTRIDE (info, component);
}

/* GStreamer's format table lacks the shift and the sample offsets of Y210. */
static guint8 *
find_sample (const Frame *frame, guint component, gint x, gint y, guint *shift)
{
  const GstVideoFormatInfo *format = frame->info.finfo;
  guint8 *sample = frame_component (frame, component, x, y);

  *shift = format->shift[component];
  if (format->format == GST_VIDEO_FORMAT_Y210) {
    *shift = 6;
    return sample - format->poffset[component] +
        (component == 2 ? 6 : 2 * (gsize) component);
  }
  /* The table gives the offset of P010's V in samples, not in bytes. */
  if (format->n_planes == 2 && format->depth[0] > 8 && component == 2)
    return sample - format->poffset[component] + 2;
  return sample;
}

gint
frame_code (const Frame *frame, guint component, gint x, gint y)
{
  guint shift = 0;
  const guint8 *sample = find_sample (frame, component, x, y, &shift);

  return frame->info.finfo->depth[0] > 8 ? GST_READ_UINT16_LE (sample) >> shift
                                         : *sample;
}

void
frame_set_code (Frame *frame, guint component, gint x, gint y, gint code)
{
  guint shift = 0;
  guint8 *sample = find_sample (frame, component, x, y, &shift);

  if (frame->info.finfo->depth[0] > 8)
    GST_WRITE_UINT16_LE (sample, code << shift);
  else
    *sample = code;
}

Frame *
frame_new_flat (GstVideoFormat format, gint width, gint height,
    const gchar *colorimetry, const gint codes[])
{
  Frame *frame = frame_new (format, width, height);

  g_assert_true (gst_video_colorimetry_from_string (
      &frame->info.colorimetry, colorimetry));
  FOR_EACH_SAMPLE (frame, c, x, y)
    frame_set_code (frame, c, x, y, codes[c]);
  return frame;
}

gint
frame_max_difference (const Frame *a, const Frame *b)
{
  const GstVideoInfo *info = &a->info;
  gint worst = 0;

  g_assert_true (info->finfo == b->info.finfo && info->width == b->info.width &&
      info->height == b->info.height);
  if (GST_VIDEO_INFO_IS_YUV (info) && info->finfo->depth[0] > 8) {
    FOR_EACH_SAMPLE (a, c, x, y)
      worst =
          MAX (worst, ABS (frame_code (a, c, x, y) - frame_code (b, c, x, y)));
    return worst;
  }
  for (guint plane = 0; plane < GST_VIDEO_INFO_N_PLANES (info); plane++) {
    const gint row_size = GST_VIDEO_INFO_COMP_WIDTH (info, plane) *
        GST_VIDEO_INFO_COMP_PSTRIDE (info, plane);

    for (gint y = 0; y < GST_VIDEO_INFO_COMP_HEIGHT (info, plane); y++) {
      const gsize row = info->offset[plane] + (gsize) y * info->stride[plane];
      for (gint i = 0; i < row_size; i++)
        worst = MAX (worst, ABS (a->data[row + i] - b->data[row + i]));
    }
  }
  return worst;
}

guint8 *
frame_at (const Frame *frame, gint x, gint y)
{
  return frame->data + (gsize) y * frame->info.stride[0] + (gsize) x * 4;
}

guint32
frame_argb (const Frame *frame, gint x, gint y)
{
  const guint32 rgba = GST_READ_UINT32_BE (frame_at (frame, x, y));

  return rgba >> 8 | rgba << 24;
}

gdouble
frame_mean_difference (const Frame *a, const Frame *b)
{
  gdouble sum = 0;

  FOR_EACH_PIXEL (a, x, y) {
    const guint8 *p = frame_at (a, x, y), *q = frame_at (b, x, y);

    sum += ABS (p[ALPHA] - q[ALPHA]);
    for (gint c = RED; c <= BLUE; c++)
      sum += ABS (p[c] * p[ALPHA] - q[c] * q[ALPHA]) / 255.0;
  }
  return sum / (gdouble) a->info.size;
}

gdouble
frame_mean_transparency (const Frame *frame)
{
  gdouble gone = 0;

  FOR_EACH_PIXEL (frame, x, y)
    gone += 1 - frame_at (frame, x, y)[ALPHA] / 255.0;
  return gone / frame->info.width / frame->info.height;
}
