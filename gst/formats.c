/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "formats.h"

#include "render/gl.h"
#include "render/request.h"

static const GstVideoFormat formats[] = {
  GST_VIDEO_FORMAT_RGBA,
#if GST_CHECK_VERSION(1, 24, 0)
  GST_VIDEO_FORMAT_RGBA64_LE,
#endif
  GST_VIDEO_FORMAT_RGB10A2_LE,
  GST_VIDEO_FORMAT_NV12,
  GST_VIDEO_FORMAT_I420,
};

static gboolean
can_draw (GstGLContext *context, GstVideoFormat format)
{
  if (!context || format == GST_VIDEO_FORMAT_RGBA)
    return TRUE;
  if (format == GST_VIDEO_FORMAT_RGBA64_LE && gst_dissolve_gl_is_es (context))
    return FALSE;
  return gst_dissolve_gl_is_at_least (context, 3, 0);
}

GstCaps *
gst_dissolve_formats_get_caps (GstGLContext *context, gboolean needs_alpha)
{
  GstVideoFormat usable[G_N_ELEMENTS (formats)];
  guint n_usable = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (can_draw (context, formats[i]) &&
        (!needs_alpha ||
            gst_dissolve_has_full_alpha (
                gst_video_format_get_info (formats[i]))))
      usable[n_usable++] = formats[i];

  GstCaps *caps = gst_video_make_raw_caps_with_features (usable, n_usable,
      gst_caps_features_from_string (GST_CAPS_FEATURE_MEMORY_GL_MEMORY));
  gst_caps_set_simple (caps, "texture-target", G_TYPE_STRING,
      GST_GL_TEXTURE_TARGET_2D_STR, NULL);
  return caps;
}

GstCaps *
gst_dissolve_formats_get_caps_with_metas (
    GstGLContext *context, gboolean needs_alpha)
{
  GstCaps *caps = gst_dissolve_formats_get_caps (context, needs_alpha);

  gst_caps_append_structure_full (caps,
      gst_structure_copy (gst_caps_get_structure (caps, 0)),
      gst_caps_features_new_any ());
  return caps;
}

gboolean
gst_dissolve_formats_is_plainly_laid_out (
    GstBuffer *buffer, const GstVideoInfo *info)
{
  const GstVideoMeta *meta = gst_buffer_get_video_meta (buffer);

  for (guint plane = 0; meta && plane < meta->n_planes; plane++)
    if (meta->stride[plane] != info->stride[plane] ||
        meta->offset[plane] != info->offset[plane])
      return FALSE;
  return gst_buffer_get_size (buffer) == info->size;
}

GstClockTime
gst_dissolve_formats_frame_duration (const GstVideoInfo *info)
{
  return info->fps_n > 0
      ? gst_util_uint64_scale_int (GST_SECOND, info->fps_d, info->fps_n)
      : 0;
}
