/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "clip.h"

#include "player.h"

gchar *
write_clip (
    const gchar *name, guint8 mark, gint n_frames, gint fps_n, gint fps_d)
{
  /* When it buffers, filesink 1.22.0 corrupts a file of many small frames. */
  g_autofree gchar *line = g_strdup_printf (
      "appsrc name=source format=time ! pngenc ! qtmux ! filesink buffer-mode=unbuffered location=%s",
      name);
  g_autoptr (GstElement) pipeline =
      gst_object_ref_sink (gst_parse_launch (line, NULL));
  g_autoptr (GstElement) source =
      gst_bin_get_by_name (GST_BIN (pipeline), "source");
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);
  g_autoptr (GstCaps) caps =
      gst_caps_new_simple ("video/x-raw", "format", G_TYPE_STRING, "RGBA",
          "width", G_TYPE_INT, CLIP_WIDTH, "height", G_TYPE_INT, CLIP_HEIGHT,
          "framerate", GST_TYPE_FRACTION, fps_n, fps_d, NULL);

  gst_app_src_set_caps (GST_APP_SRC (source), caps);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  for (gint i = 0; i < n_frames; i++) {
    g_autoptr (Frame) frame = frame_new_solid (CLIP_WIDTH, CLIP_HEIGHT,
        0xff000000U | (guint) i << 16 | (guint) mark << 8);
    GstBuffer *buffer = frame_to_buffer (frame);

    GST_BUFFER_PTS (buffer) =
        gst_util_uint64_scale (i, fps_d * GST_SECOND, fps_n);
    GST_BUFFER_DURATION (buffer) =
        gst_util_uint64_scale (1, fps_d * GST_SECOND, fps_n);
    gst_app_src_push_buffer (GST_APP_SRC (source), buffer);
  }
  gst_app_src_end_of_stream (GST_APP_SRC (source));

  g_autoptr (GstMessage) end = gst_bus_timed_pop_filtered (
      bus, GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
  g_assert_cmpint (GST_MESSAGE_TYPE (end), ==, GST_MESSAGE_EOS);
  gst_element_set_state (pipeline, GST_STATE_NULL);
  return g_strdup_printf (
      "filesrc location=%s ! qtdemux ! pngdec ! glupload", name);
}
