/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "files.h"

#include <math.h>

#include <glib/gstdio.h>

#include "player.h"

static gchar *scratch;

void
enter_scratch_folder (void)
{
  scratch = g_dir_make_tmp ("gst-dissolve-XXXXXX", NULL);
  g_assert_true (scratch && g_chdir (scratch) == 0);
  /* Saved presets go here, and the user's own stay out of the tests. */
  g_setenv ("XDG_DATA_HOME", scratch, TRUE);
}

void
empty_scratch_folder (void)
{
  const gchar *command[] = { "find", scratch, "-mindepth", "1", "-delete",
    NULL };

  g_assert_true (g_spawn_sync (NULL, (gchar **) command, NULL,
      G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
}

void
remove_scratch_folder (void)
{
  empty_scratch_folder ();
  g_assert_true (g_chdir ("/") == 0 && g_rmdir (scratch) == 0);
  g_clear_pointer (&scratch, g_free);
}

void
write_file (const gchar *name, gconstpointer bytes, gssize size)
{
  g_assert_true (g_file_set_contents (name, bytes, size, NULL));
}

void
write_map (const gchar *name, gint width, gint height, const gdouble *values)
{
  g_autoptr (GString) file = g_string_new (NULL);

  g_string_printf (file, "P5 %d %d 65535\n", width, height);
  for (gint i = 0; i < width * height; i++) {
    const guint16 sample = GUINT16_TO_BE ((guint16) lround (values[i] * 65535));
    g_string_append_len (file, (const gchar *) &sample, 2);
  }
  write_file (name, file->str, (gssize) file->len);
}

void
write_ramp_map (const gchar *name, gint width, gint height)
{
  g_autofree gdouble *values = g_new0 (gdouble, (gsize) width * height);

  for (gint i = 0; i < width * height; i++)
    values[i] = (i % width + 0.5) / width;
  write_map (name, width, height, values);
}

gdouble *
write_random_map (const gchar *name, gint width, gint height, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  gdouble *values = g_new0 (gdouble, (gsize) width * height);

  for (gint i = 0; i < width * height; i++) {
    const gdouble value = g_rand_double_range (random, -0.05, 1.05);
    values[i] = CLAMP (value, 0, 1);
  }
  write_map (name, width, height, values);
  return values;
}

gchar *
write_clip (
    const gchar *name, guint8 mark, gint n_frames, gint fps_n, gint fps_d)
{
  /* With its buffer, filesink 1.22.0 spoils a file of many small frames. */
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
