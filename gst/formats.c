/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "formats.h"

#include "render/gl.h"
#include "render/pixel-format.h"

static gboolean
can_draw (GstGLContext *context, GstDissolveNeed need)
{
  if (!context || need == GST_DISSOLVE_NEEDS_NOTHING)
    return TRUE;
  /* Even where ES has such textures, gldownload cannot read their planes. */
  if (need == GST_DISSOLVE_NEEDS_16_BITS && gst_dissolve_gl_is_es (context))
    return FALSE;
  return gst_dissolve_gl_is_at_least (context, 3, 0);
}

/* GStreamer's GL memory aborts on a format that it does not know. */
static gpointer
find_uploadable (gpointer unused)
{
  g_autoptr (GstCaps) uploadable = gst_gl_upload_get_input_template_caps ();
  static guint64 rows; /* a bit for each */

  for (guint i = 0; gst_dissolve_pixel_formats[i].format; i++) {
    g_autoptr (GstCaps) caps =
        gst_video_make_raw_caps (&gst_dissolve_pixel_formats[i].format, 1);

    rows |= (guint64) gst_caps_can_intersect (caps, uploadable) << i;
  }
  return &rows;
}

static gboolean
is_usable (guint row, GstGLContext *context, gboolean needs_alpha)
{
  static GOnce once = G_ONCE_INIT;
  const guint64 *uploadable = g_once (&once, find_uploadable, NULL);
  const GstDissolvePixelFormat *format = &gst_dissolve_pixel_formats[row];

  return *uploadable >> row & 1 && can_draw (context, format->need) &&
      (!needs_alpha ||
          gst_dissolve_has_full_alpha (
              gst_video_format_get_info (format->format)));
}

/* A source picks from a list in its own order, so each rank is a structure. */
GstCaps *
gst_dissolve_formats_get_caps (GstGLContext *context, gboolean needs_alpha)
{
  const GstDissolvePixelFormat *formats = gst_dissolve_pixel_formats;
  g_autoptr (GArray) ranked =
      g_array_new (FALSE, FALSE, sizeof (GstVideoFormat));
  GstCaps *caps = gst_caps_new_empty ();

  for (guint i = 0; formats[i].format; i++) {
    if (is_usable (i, context, needs_alpha))
      g_array_append_val (ranked, formats[i].format);
    if (formats[i + 1].rank != formats[i].rank && ranked->len > 0) {
      gst_caps_append (caps,
          gst_video_make_raw_caps_with_features (
              (const GstVideoFormat *) ranked->data, ranked->len,
              gst_caps_features_from_string (
                  GST_CAPS_FEATURE_MEMORY_GL_MEMORY)));
      g_array_set_size (ranked, 0);
    }
  }
  gst_caps_set_simple (caps, "texture-target", G_TYPE_STRING,
      GST_GL_TEXTURE_TARGET_2D_STR, NULL);
  return caps;
}

GstCaps *
gst_dissolve_formats_get_caps_with_metas (
    GstGLContext *context, gboolean needs_alpha)
{
  GstCaps *caps = gst_dissolve_formats_get_caps (context, needs_alpha);
  GstCaps *with_any = gst_caps_copy (caps);

  gst_caps_set_features_simple (with_any, gst_caps_features_new_any ());
  gst_caps_append (caps, with_any);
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
