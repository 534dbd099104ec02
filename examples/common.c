/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "common.h"

#include <errno.h>
#include <stdlib.h>

#include <glib-unix.h>
#include <glib/gstdio.h>

#define H264 \
  "x264enc speed-preset=veryfast pass=qual quantizer=19 bitrate=100000"
#define VP8 \
  "vp8enc deadline=1 threads=4 end-usage=cq cq-level=8 target-bitrate=40000000"

static gchar *output_path, *partial_path;

void
fail (const gchar *format, ...)
{
  va_list args;

  va_start (args, format);
  g_printerr ("%s\n", g_strdup_vprintf (format, args));
  va_end (args);

  if (partial_path)
    g_unlink (partial_path);
  exit (EXIT_FAILURE);
}

GstElement *
parse_pipeline (const gchar *description)
{
  g_autoptr (GError) error = NULL;
  GstElement *pipeline = gst_parse_launch (description, &error);

  if (error)
    fail ("Cannot build the pipeline: %s", error->message);
  return pipeline;
}

GstElement *
child (GstElement *pipeline, const gchar *name)
{
  g_autoptr (GstElement) element =
      gst_bin_get_by_name (GST_BIN (pipeline), name);

  return element;
}

gchar *
describe_output (const gchar *path)
{
  static const struct
  {
    const gchar *extension, *muxer, *video;
  } kinds[] = {
    { ".mp4", "mp4mux", H264 },
    { ".mov", "qtmux", H264 },
    { ".mkv", "matroskamux", H264 },
    { ".webm", "webmmux", VP8 },
  };
  g_autofree gchar *name = g_ascii_strdown (path, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (g_str_has_suffix (name, kinds[i].extension))
      return g_strdup_printf (
          "videoconvert name=video_out ! video/x-raw,format=I420 ! queue ! %s ! %s ! filesink name=file ",
          kinds[i].video, kinds[i].muxer);
  fail ("\"%s\" must end in .mp4, .mov, .mkv or .webm", path);
}

const gchar *
begin_output (const gchar *path)
{
  gchar *partial = g_strconcat (path, ".XXXXXX", NULL);
  const gint file = g_mkstemp_full (partial, 0, 0666);
  if (file < 0)
    fail ("Cannot write \"%s\": %s", path, g_strerror (errno));

  g_close (file, NULL);
  output_path = g_strdup (path);
  return partial_path = partial;
}

typedef struct
{
  GstElement *pipeline;
  GstClockTime duration;
  GMainLoop *loop;
} Run;

static void
on_message (GstBus *bus, GstMessage *message, Run *run)
{
  GError *error = NULL;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR) {
    gst_message_parse_error (message, &error, NULL);
    fail ("\n%s: %s", GST_MESSAGE_SRC_NAME (message), error->message);
  }
  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_EOS)
    g_main_loop_quit (run->loop);
}

static gboolean
show_progress (gpointer data)
{
  const Run *run = data;
  GstElement *video_out = child (run->pipeline, "video_out");
  gint64 position = 0;

  if (gst_element_query_position (
          video_out ? video_out : run->pipeline, GST_FORMAT_TIME, &position))
    g_print ("\r%3.0f%%",
        MIN (100.0 * (gdouble) position / (gdouble) run->duration, 99));
  return G_SOURCE_CONTINUE;
}

/* A second Ctrl-C ends the program at once. */
static gboolean
finish_early (gpointer pipeline)
{
  gst_element_send_event (pipeline, gst_event_new_eos ());
  return G_SOURCE_REMOVE;
}

void
run_pipeline (GstElement *pipeline, GstClockTime duration)
{
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);
  Run run = { pipeline, duration, loop };

  gst_bus_add_signal_watch (bus);
  g_signal_connect (bus, "message", G_CALLBACK (on_message), &run);
  g_unix_signal_add (SIGINT, finish_early, pipeline);
  g_timeout_add (200, show_progress, &run);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  g_main_loop_run (loop);

  gst_element_set_state (pipeline, GST_STATE_NULL);
  gst_bus_remove_signal_watch (bus);
  gst_object_unref (pipeline);

  if (partial_path && g_rename (partial_path, output_path) != 0)
    fail ("\nCannot write \"%s\": %s", output_path, g_strerror (errno));
  if (partial_path)
    g_print ("\rWrote %s\n", output_path);
}
