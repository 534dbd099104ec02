/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "formats.h"

#include "dissolve.h"

/* videoconvert makes A420 from I420 half transparent, and anything from RGB10A2
 * 75% opaque. */
gboolean
gst_dissolve_formats_is_last_resort (const gchar *name)
{
  const DissolvePixelFormat *format = dissolve_pixel_format_find (name);

  return format && format->alpha_depth > 0 &&
      (format->is_yuv || !dissolve_has_full_alpha (format));
}

/* A source that has a choice takes the format of the lowest rank. */
static guint
rank_of (const DissolvePixelFormat *format)
{
  if (g_str_equal (format->name, "RGBA"))
    return 0;
  if (g_str_equal (format->name, "NV12") || g_str_equal (format->name, "I420"))
    return 1;
  return gst_dissolve_formats_is_last_resort (format->name) ? 3 : 2;
}

static gboolean
can_draw (GstGLContext *context, DissolveGlRequirement need)
{
  if (!context || need == DISSOLVE_NEEDS_NOTHING)
    return TRUE;
  /* Even where ES has such textures, gldownload cannot read their planes. */
  if (need == DISSOLVE_NEEDS_16_BITS &&
      gst_gl_context_get_gl_api (context) & GST_GL_API_GLES2)
    return FALSE;
  return gst_gl_context_check_gl_version (context, GST_GL_API_ANY, 3, 0);
}

/* GStreamer's GL memory aborts on a format that it does not know. */
static gpointer
find_uploadable (gpointer unused)
{
  g_autoptr (GstCaps) uploadable = gst_gl_upload_get_input_template_caps ();
  static guint64 rows; /* a bit for each of dissolve_pixel_formats */

  for (guint i = 0; dissolve_pixel_formats[i].name; i++) {
    g_autoptr (GstCaps) caps = gst_caps_new_simple ("video/x-raw", "format",
        G_TYPE_STRING, dissolve_pixel_formats[i].name, NULL);

    rows |= (guint64) gst_caps_can_intersect (caps, uploadable) << i;
  }
  return &rows;
}

static gboolean
is_usable (const DissolvePixelFormat *format, GstGLContext *context,
    GstDissolveFormats formats)
{
  static GOnce once = G_ONCE_INIT;
  const guint64 *uploadable = g_once (&once, find_uploadable, NULL);
  const GstDissolveFormats kind = dissolve_has_full_alpha (format)
      ? GST_DISSOLVE_FORMATS_WITH_ALPHA
      : GST_DISSOLVE_FORMATS_WITHOUT_ALPHA;

  return *uploadable >> (format - dissolve_pixel_formats) & 1 &&
      can_draw (context, format->need) && formats & kind;
}

/* A source picks from a list in its own order of preference, so each rank gets
 * a structure of its own. */
static GstCaps *
make_caps (GstGLContext *context, GstDissolveFormats formats)
{
  g_autoptr (GArray) ranked =
      g_array_new (FALSE, FALSE, sizeof (GstVideoFormat));
  GstCaps *caps = gst_caps_new_empty ();

  for (const DissolvePixelFormat *row = dissolve_pixel_formats; row->name;
       row++) {
    const GstVideoFormat format = gst_video_format_from_string (row->name);

    if (is_usable (row, context, formats))
      g_array_append_val (ranked, format);
    if ((!row[1].name || rank_of (row + 1) != rank_of (row)) &&
        ranked->len > 0) {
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
gst_dissolve_formats_get_caps (GstGLContext *context, gboolean needs_alpha)
{
  return make_caps (context,
      needs_alpha ? GST_DISSOLVE_FORMATS_WITH_ALPHA : GST_DISSOLVE_FORMATS_ALL);
}

GstCaps *
gst_dissolve_formats_get_caps_with_metas (
    GstGLContext *context, GstDissolveFormats formats)
{
  GstCaps *caps = make_caps (context, formats);
  GstCaps *with_any = gst_caps_copy (caps);

  gst_caps_set_features_simple (with_any, gst_caps_features_new_any ());
  gst_caps_append (caps, with_any);
  return caps;
}

gboolean
gst_dissolve_caps_is_gl (const GstCaps *caps)
{
  return gst_caps_features_contains (
      gst_caps_get_features (caps, 0), GST_CAPS_FEATURE_MEMORY_GL_MEMORY);
}

gboolean
gst_dissolve_formats_has_default_layout (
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
