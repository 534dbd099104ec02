/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "window.h"

#include <stdlib.h>

#include <gst/app/app.h>
#include <gst/video/video.h>
#include <libavutil/imgutils.h>

#include "base/report.h"

/* Without a GPU a burn falls behind, and it is what the user came to see. So no
 * frame is dropped, and the video catches up afterwards. */
#define VIDEO_BRANCH \
  "appsrc name=video format=time block=true max-bytes=0 max-buffers=4 ! " \
  "glimagesink qos=false max-lateness=-1 "
#define AUDIO_BRANCH \
  "appsrc name=audio format=time ! audioconvert ! audioresample ! autoaudiosink"

struct _Window
{
  GstElement *pipeline;
  GstAppSrc *video;
  GstVideoInfo info;
};

void
window_check_display (void)
{
  if (!g_getenv ("DISPLAY") && !g_getenv ("WAYLAND_DISPLAY"))
    fail (NULL, "there is no display to play on; name a file with -o");
}

static GstBusSyncReply
handle_message (GstBus *bus, GstMessage *message, gpointer unused)
{
  g_autoptr (GError) error = NULL;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS)
    return GST_BUS_PASS;
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_WARNING) {
    gst_message_parse_warning (message, &error, NULL);
    warn (NULL, "%s", error->message);
  } else if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR) {
    gst_message_parse_error (message, &error, NULL);
    /* That is how the sink says that its window was closed. */
    if (!strstr (error->message, "Quit requested"))
      fail (NULL, "it cannot play: %s; name a file with -o", error->message);
    keep_status ();
    quick_exit (EXIT_SUCCESS);
  }
  gst_message_unref (message);
  return GST_BUS_DROP;
}

static void
push_audio (GstAppSrc *source, guint n_bytes, gpointer mixer)
{
  g_autoptr (AVFrame) frame = mixer_read (mixer);

  if (!frame) {
    gst_app_src_end_of_stream (source);
    return;
  }

  GstBuffer *buffer = gst_buffer_new_memdup (frame->data[0],
      sizeof (gfloat) * frame->nb_samples * frame->ch_layout.nb_channels);
  GST_BUFFER_PTS (buffer) = av_rescale (frame->pts, SECOND, SAMPLE_RATE);
  GST_BUFFER_DURATION (buffer) =
      av_rescale (frame->nb_samples, SECOND, SAMPLE_RATE);
  gst_app_src_push_buffer (source, buffer);
}

static GstAppSrc *
find_source (const Window *self, const gchar *name, GstCaps *caps)
{
  g_autoptr (GstElement) source =
      gst_bin_get_by_name (GST_BIN (self->pipeline), name);

  gst_app_src_set_caps (GST_APP_SRC (source), caps);
  gst_caps_unref (caps);
  return GST_APP_SRC (source);
}

/* GStreamer and FFmpeg give these channels the same bits in a mask. */
static GstCaps *
describe_audio (const AVChannelLayout *layout)
{
  return gst_caps_new_simple ("audio/x-raw", "format", G_TYPE_STRING,
      AV_NE ("F32BE", "F32LE"), "layout", G_TYPE_STRING, "interleaved", "rate",
      G_TYPE_INT, SAMPLE_RATE, "channels", G_TYPE_INT, layout->nb_channels,
      "channel-mask", GST_TYPE_BITMASK, layout->u.mask, NULL);
}

Window *
window_open (const OutputFormat *format, Mixer *mixer)
{
  Window *self = g_new (Window, 1);
  GstVideoInfo *info = &self->info;
  g_autoptr (GError) error = NULL;

  gst_init (NULL, NULL);
  self->pipeline = gst_parse_launch (
      mixer ? VIDEO_BRANCH AUDIO_BRANCH : VIDEO_BRANCH, &error);
  if (error)
    fail (NULL, "it cannot play: %s", error->message);
  gst_bus_set_sync_handler (
      GST_ELEMENT_BUS (self->pipeline), handle_message, NULL, NULL);

  gst_video_info_set_format (
      info, GST_VIDEO_FORMAT_I420, format->video.width, format->video.height);
  gst_video_colorimetry_from_string (
      &info->colorimetry, GST_VIDEO_COLORIMETRY_BT709);
  info->par_n = format->video.pixel_aspect.num;
  info->par_d = format->video.pixel_aspect.den;
  info->fps_n = format->frame_rate.num;
  info->fps_d = format->frame_rate.den;
  self->video = find_source (self, "video", gst_video_info_to_caps (info));
  if (mixer)
    gst_app_src_set_callbacks (
        find_source (self, "audio", describe_audio (&format->layout)),
        &(GstAppSrcCallbacks){ .need_data = push_audio }, mixer, NULL);
  gst_element_set_state (self->pipeline, GST_STATE_PLAYING);
  return self;
}

void
window_write (Window *window, const AVFrame *frame)
{
  const GstVideoInfo *info = &window->info;
  const AVRational step = { info->fps_d, info->fps_n };
  guint8 *pixels = g_malloc (info->size);
  GstBuffer *buffer = gst_buffer_new_wrapped (pixels, info->size);

  for (guint i = 0; i < GST_VIDEO_INFO_N_PLANES (info); i++)
    av_image_copy_plane (pixels + info->offset[i], info->stride[i],
        frame->data[i], frame->linesize[i], GST_VIDEO_INFO_COMP_WIDTH (info, i),
        GST_VIDEO_INFO_COMP_HEIGHT (info, i));
  GST_BUFFER_PTS (buffer) = av_rescale_q (frame->pts, step, TIME_BASE);
  GST_BUFFER_DURATION (buffer) = av_rescale_q (1, step, TIME_BASE);
  gst_app_src_push_buffer (window->video, buffer);
}

void
window_finish (Window *window)
{
  gst_app_src_end_of_stream (window->video);
  gst_message_unref (gst_bus_timed_pop (
      GST_ELEMENT_BUS (window->pipeline), GST_CLOCK_TIME_NONE));
  gst_element_set_state (window->pipeline, GST_STATE_NULL);
  gst_object_unref (window->pipeline);
  g_free (window);
}
