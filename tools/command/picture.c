/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "picture.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gst/app/app.h>

#include "chain.h"
#include "options.h"
#include "report.h"

/* gdk-pixbuf has nothing in place of its animations. */
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

typedef struct
{
  const gchar *path;
  gint drawing_width; /* to render an SVG at, or 0 for its own */
  GdkPixbufAnimationIter *animation;
  GstClockTime time;
  gboolean has_ended;
} Reader;

static void
reader_free (gpointer data)
{
  Reader *reader = data;

  g_clear_object (&reader->animation);
  g_free (reader);
}

static gboolean
is_gif (GdkPixbufFormat *format)
{
  g_autofree gchar *name = gdk_pixbuf_format_get_name (format);

  return g_str_equal (name, "gif");
}

static GdkPixbuf *
read_still (const Reader *reader, GdkPixbufFormat *format)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkPixbuf) stored =
      reader->drawing_width && gdk_pixbuf_format_is_scalable (format)
      ? gdk_pixbuf_new_from_file_at_scale (
            reader->path, reader->drawing_width, -1, TRUE, &error)
      : gdk_pixbuf_new_from_file (reader->path, &error);

  if (!stored)
    fail (reader->path, "%s", error->message);
  return gdk_pixbuf_apply_embedded_orientation (stored);
}

static void
open_gif (Reader *reader)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GdkPixbufAnimation) gif =
      gdk_pixbuf_animation_new_from_file (reader->path, &error);

  if (!gif)
    fail (reader->path, "%s", error ? error->message : "it has no frame");
  if (!gdk_pixbuf_animation_is_static_image (gif))
    reader->animation = gdk_pixbuf_animation_get_iter (gif, &(GTimeVal){ 0 });
}

/* A GIF plays once, however often it asks to loop. */
static GdkPixbuf *
read_gif_frame (Reader *reader)
{
  GdkPixbufAnimationIter *animation = reader->animation;
  GTimeVal now;

  GST_TIME_TO_TIMEVAL (reader->time, now);
  gdk_pixbuf_animation_iter_advance (animation, &now);

  const gint delay = gdk_pixbuf_animation_iter_get_delay_time (animation);
  GdkPixbuf *frame = gdk_pixbuf_animation_iter_get_pixbuf (animation);
  if (!frame)
    fail (reader->path, "one of its frames cannot be read");
  reader->time += MAX (delay, 0) * GST_MSECOND;
  reader->has_ended = delay <= 0 ||
      gdk_pixbuf_animation_iter_on_currently_loading_frame (animation);
  return g_object_ref (frame);
}

/* The next frame, in RGBA. A still leaves the time at 0. */
static GdkPixbuf *
read_frame (Reader *reader)
{
  GdkPixbufFormat *format = reader->animation
      ? NULL
      : gdk_pixbuf_get_file_info (reader->path, NULL, NULL);

  if (!reader->animation && !format)
    fail (reader->path, "it can no longer be read");
  if (format && is_gif (format))
    open_gif (reader);

  reader->has_ended = !reader->animation;
  g_autoptr (GdkPixbuf) frame =
      reader->animation ? read_gif_frame (reader) : read_still (reader, format);
  GdkPixbuf *rgba = frame ? gdk_pixbuf_add_alpha (frame, FALSE, 0, 0, 0) : NULL;
  if (!rgba)
    fail (reader->path, "there is not enough memory for it");
  return rgba;
}

G_GNUC_END_IGNORE_DEPRECATIONS

static gboolean
has_transparency (const GdkPixbuf *frame)
{
  const guint8 *bytes = gdk_pixbuf_read_pixels (frame);
  const gsize size = gdk_pixbuf_get_byte_length (frame);

  for (gsize alpha = 3; alpha < size; alpha += 4)
    if (bytes[alpha] != G_MAXUINT8)
      return TRUE;
  return FALSE;
}

static GstVideoInfo
describe (const GdkPixbuf *frame)
{
  GstVideoInfo video;

  gst_video_info_set_format (&video, GST_VIDEO_FORMAT_RGBA,
      gdk_pixbuf_get_width (frame), gdk_pixbuf_get_height (frame));
  return video;
}

gboolean
picture_inspect (Clip *clip)
{
  gint width = 0, height = 0;

  if (!gdk_pixbuf_get_file_info (clip->path, &width, &height))
    return FALSE;
  if (MAX (width, height) > LONGEST_SIDE)
    fail (clip->path, "it is %dx%d, and no side may be over %d", width, height,
        LONGEST_SIDE);

  Reader reader = { .path = clip->path };
  while (!reader.has_ended) {
    g_autoptr (GdkPixbuf) frame = read_frame (&reader);

    clip->video = describe (frame);
    clip->has_alpha = clip->has_alpha || has_transparency (frame);
  }
  clip->length = reader.animation ? reader.time : GST_CLOCK_TIME_NONE;
  g_clear_object (&reader.animation);
  return TRUE;
}

static void
push_frame (GstAppSrc *source, guint n_bytes, gpointer data)
{
  Reader *reader = data;

  if (reader->has_ended) {
    gst_app_src_end_of_stream (source);
    return;
  }

  const GstClockTime start = reader->time;
  GdkPixbuf *frame = read_frame (reader);
  const GstVideoInfo video = describe (frame);
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&video);
  GstBuffer *buffer =
      gst_buffer_new_wrapped_full (0, gdk_pixbuf_get_pixels (frame), video.size,
          0, video.size, frame, g_object_unref);

  GST_BUFFER_PTS (buffer) = start;
  if (reader->time > start)
    GST_BUFFER_DURATION (buffer) = reader->time - start;
  if (start == 0)
    gst_app_src_set_caps (source, caps);
  gst_app_src_push_buffer (source, buffer);
}

GstElement *
picture_add_source (GstElement *bin, const Clip *clip, gint width, gint height)
{
  GstElement *source =
      chain_add (bin, NULL, "appsrc", "format", GST_FORMAT_TIME, NULL);
  const gint64 fitted_width =
      MIN (width, (gint64) height * clip->video.width / clip->video.height);
  Reader *reader = g_new0 (Reader, 1);

  reader->path = clip->path;
  if (fitted_width > clip->video.width)
    reader->drawing_width = (gint) fitted_width;
  gst_app_src_set_callbacks (GST_APP_SRC (source),
      &(GstAppSrcCallbacks){ .need_data = push_frame }, reader, reader_free);
  return source;
}
