/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "image-decoder.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gst/video/video.h>

#include "dissolve.h"

/* The usual limit of a texture. */
#define MAX_SIDE 16384
/* Not every loader tells where its loop ends. */
#define MAX_ANIMATION (600 * GST_SECOND)

G_DECLARE_FINAL_TYPE (GstDissolveImageDecoder, gst_dissolve_image_decoder, GST,
    DISSOLVE_IMAGE_DECODER, GstElement)

struct _GstDissolveImageDecoder
{
  GstElement parent;

  GstPad *srcpad;
  GdkPixbufLoader *loader;
  GByteArray *file;
  gint n_rows_read;
  gboolean is_png, is_too_large;
  GstClockTime duration; /* NONE for a still */
};

G_DEFINE_TYPE (
    GstDissolveImageDecoder, gst_dissolve_image_decoder, GST_TYPE_ELEMENT);

static void
check_size (GdkPixbufLoader *loader, gint width, gint height,
    GstDissolveImageDecoder *self)
{
  self->is_too_large = MAX (width, height) > MAX_SIDE;
  if (self->is_too_large)
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static void
count_rows (GdkPixbufLoader *loader, gint x, gint y, gint width, gint height,
    GstDissolveImageDecoder *self)
{
  self->n_rows_read = MAX (self->n_rows_read, y + height);
}

/* A loader makes up what is missing. */
static gboolean
is_truncated (GstDissolveImageDecoder *self, const GdkPixbuf *image)
{
  FILE *stream = fmemopen (self->file->data, self->file->len, "rb");
  const gboolean result = (stream && dissolve_is_truncated (stream)) ||
      (self->is_png && self->n_rows_read < gdk_pixbuf_get_height (image));

  if (stream)
    (void) fclose (stream);
  return result;
}

static GstFlowReturn
fail (GstDissolveImageDecoder *self, const GError *error)
{
  if (self->is_too_large)
    GST_ELEMENT_ERROR (self, STREAM, DECODE,
        ("No side of an image may be over %d pixels.", MAX_SIDE), (NULL));
  else
    GST_ELEMENT_ERROR (self, STREAM, DECODE,
        ("%s", error ? error->message : "The image is truncated or damaged."),
        (NULL));
  return GST_FLOW_ERROR;
}

static GstFlowReturn
chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GstDissolveImageDecoder *self = GST_DISSOLVE_IMAGE_DECODER (parent);
  g_autoptr (GError) error = NULL;
  GstMapInfo map;

  gst_buffer_map (buffer, &map, GST_MAP_READ);
  const gboolean is_read =
      gdk_pixbuf_loader_write (self->loader, map.data, map.size, &error);
  g_byte_array_append (self->file, map.data, map.size);
  gst_buffer_unmap (buffer, &map);
  gst_buffer_unref (buffer);
  return is_read ? GST_FLOW_OK : fail (self, error);
}

/* Many programs save an alpha channel that they do not use. */
static gboolean
has_transparency (const GdkPixbuf *image)
{
  const guint8 *pixels = gdk_pixbuf_read_pixels (image);
  const gsize stride = gdk_pixbuf_get_rowstride (image);
  const gsize width = gdk_pixbuf_get_width (image);

  for (gint y = 0;
       gdk_pixbuf_get_has_alpha (image) && y < gdk_pixbuf_get_height (image);
       y++)
    for (gsize x = 0; x < width; x++)
      if (pixels[y * stride + 4 * x + 3] != G_MAXUINT8)
        return TRUE;
  return FALSE;
}

static GstVideoInfo
begin_stream (GstDissolveImageDecoder *self, const GdkPixbuf *image)
{
  const GstVideoFormat opaque = gdk_pixbuf_get_has_alpha (image)
      ? GST_VIDEO_FORMAT_RGBx
      : GST_VIDEO_FORMAT_RGB;
  GstVideoInfo info;
  GstSegment segment;

  gst_video_info_set_format (&info,
      has_transparency (image) ? GST_VIDEO_FORMAT_RGBA : opaque,
      gdk_pixbuf_get_width (image), gdk_pixbuf_get_height (image));
  gst_segment_init (&segment, GST_FORMAT_TIME);
  segment.stop = self->duration;

  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&info);
  gst_pad_set_caps (self->srcpad, caps);
  gst_pad_push_event (self->srcpad, gst_event_new_segment (&segment));
  return info;
}

static GstFlowReturn
push_frame (GstDissolveImageDecoder *self, const GstVideoInfo *info,
    const GdkPixbuf *image, GstClockTime start, GstClockTime duration)
{
  GstBuffer *buffer = gst_buffer_new_allocate (NULL, info->size, NULL);
  const gsize stride = gdk_pixbuf_get_rowstride (image);

  for (gsize y = 0; y < (gsize) info->height; y++)
    gst_buffer_fill (buffer, y * info->stride[0],
        gdk_pixbuf_read_pixels (image) + y * stride,
        (gsize) info->width * gdk_pixbuf_get_n_channels (image));
  GST_BUFFER_PTS (buffer) = start;
  GST_BUFFER_DURATION (buffer) = duration;
  return gst_pad_push (self->srcpad, buffer);
}

/* gdk-pixbuf 2.44 deprecates its animations, and has nothing in their place. */
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

/* Goes through one loop, and returns its length. It pushes the frames if it is
 * given their format. */
static GstClockTime
play_animation (GstDissolveImageDecoder *self, GdkPixbufAnimation *animation,
    const GstVideoInfo *info)
{
  GTimeVal clock = { 0 };
  g_autoptr (GdkPixbufAnimationIter) iter =
      gdk_pixbuf_animation_get_iter (animation, &clock);
  GstClockTime time = 0;

  for (gboolean is_last = FALSE; !is_last;) {
    const gint delay = gdk_pixbuf_animation_iter_get_delay_time (iter);
    const GstClockTime duration = MAX (delay, 1) * GST_MSECOND;

    is_last = delay < 0 ||
        gdk_pixbuf_animation_iter_on_currently_loading_frame (iter) ||
        time > MAX_ANIMATION;
    if (info &&
        push_frame (self, info, gdk_pixbuf_animation_iter_get_pixbuf (iter),
            time, duration) != GST_FLOW_OK)
      break;
    time += duration;
    GST_TIME_TO_TIMEVAL (time, clock);
    gdk_pixbuf_animation_iter_advance (iter, &clock);
  }
  return time;
}

static gboolean
finish (GstDissolveImageDecoder *self)
{
  g_autoptr (GError) error = NULL;
  GdkPixbuf *first = gdk_pixbuf_loader_close (self->loader, &error)
      ? gdk_pixbuf_loader_get_pixbuf (self->loader)
      : NULL;
  g_autoptr (GdkPixbuf) upright = first && !is_truncated (self, first)
      ? gdk_pixbuf_apply_embedded_orientation (first)
      : NULL;

  if (!upright) {
    fail (self, error);
    return FALSE;
  }

  GdkPixbufAnimation *animation =
      gdk_pixbuf_loader_get_animation (self->loader);
  const gboolean is_still = gdk_pixbuf_animation_is_static_image (animation);

  self->duration =
      is_still ? GST_CLOCK_TIME_NONE : play_animation (self, animation, NULL);
  const GstVideoInfo info = begin_stream (self, is_still ? upright : first);
  if (is_still)
    push_frame (self, &info, upright, 0, GST_CLOCK_TIME_NONE);
  else
    play_animation (self, animation, &info);
  g_clear_object (&self->loader);
  return TRUE;
}

G_GNUC_END_IGNORE_DEPRECATIONS

static gboolean
sink_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstDissolveImageDecoder *self = GST_DISSOLVE_IMAGE_DECODER (parent);
  const GstEventType type = GST_EVENT_TYPE (event);

  if (type == GST_EVENT_STREAM_START ||
      (type == GST_EVENT_EOS && self->loader && finish (self)))
    return gst_pad_push_event (self->srcpad, event);
  gst_event_unref (event);
  return TRUE;
}

static gboolean
src_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  gst_event_unref (event);
  return FALSE;
}

static gboolean
src_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  if (GST_QUERY_TYPE (query) != GST_QUERY_DURATION)
    return gst_pad_query_default (pad, parent, query);
  gst_query_set_duration (query, GST_FORMAT_TIME,
      (gint64) GST_DISSOLVE_IMAGE_DECODER (parent)->duration);
  return TRUE;
}

static void
gst_dissolve_image_decoder_finalize (GObject *object)
{
  GstDissolveImageDecoder *self = GST_DISSOLVE_IMAGE_DECODER (object);

  if (self->loader)
    gdk_pixbuf_loader_close (self->loader, NULL);
  g_clear_object (&self->loader);
  g_byte_array_unref (self->file);
  G_OBJECT_CLASS (gst_dissolve_image_decoder_parent_class)->finalize (object);
}

static void
gst_dissolve_image_decoder_class_init (GstDissolveImageDecoderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gst_dissolve_image_decoder_finalize;
}

static void
gst_dissolve_image_decoder_init (GstDissolveImageDecoder *self)
{
  GstPad *sinkpad = gst_pad_new ("sink", GST_PAD_SINK);

  self->duration = GST_CLOCK_TIME_NONE;
  self->file = g_byte_array_new ();
  self->srcpad = gst_pad_new ("src", GST_PAD_SRC);
  gst_pad_set_chain_function (sinkpad, chain);
  gst_pad_set_event_function (sinkpad, sink_event);
  gst_pad_set_event_function (self->srcpad, src_event);
  gst_pad_set_query_function (self->srcpad, src_query);
  gst_element_add_pad (GST_ELEMENT (self), sinkpad);
  gst_element_add_pad (GST_ELEMENT (self), self->srcpad);
}

GstElement *
gst_dissolve_image_decoder_new (const gchar *media_type)
{
  GdkPixbufLoader *loader =
      gdk_pixbuf_loader_new_with_mime_type (media_type, NULL);

  if (!loader)
    return NULL;

  GstDissolveImageDecoder *self =
      g_object_new (gst_dissolve_image_decoder_get_type (), NULL);
  self->loader = loader;
  self->is_png = g_str_equal (media_type, "image/png");
  g_signal_connect (loader, "area-updated", G_CALLBACK (count_rows), self);
  g_signal_connect (loader, "size-prepared", G_CALLBACK (check_size), self);
  return GST_ELEMENT (self);
}
