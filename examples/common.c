/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "common.h"

#include <errno.h>
#include <stdlib.h>

#include <glib-unix.h>
#include <glib/gstdio.h>
#include <gst/pbutils/pbutils.h>

#define H264 \
  "x264enc speed-preset=veryfast pass=qual quantizer=19 bitrate=100000"
#define AAC "avenc_aac bitrate=192000"
#define VP8 \
  "vp8enc deadline=1 threads=4 end-usage=cq cq-level=8 target-bitrate=40000000"
/* An encoder holds frames back, and the sound must wait for them. */
#define DEEP_QUEUE \
  "queue max-size-buffers=0 max-size-bytes=0 max-size-time=10000000000"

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

/* Players want 4:2:0, and H.264 has that only with even sides. */
static GstPadProbeReturn
crop_to_even (GstPad *pad, GstPadProbeInfo *probe, gpointer crop)
{
  GstCaps *caps = NULL;
  gint width = 0, height = 0;

  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_CAPS) {
    gst_event_parse_caps (probe->data, &caps);
    gst_structure_get (gst_caps_get_structure (caps, 0), "width", G_TYPE_INT,
        &width, "height", G_TYPE_INT, &height, NULL);
    g_object_set (crop, "right", width % 2, "bottom", height % 2, NULL);
  }
  return GST_PAD_PROBE_OK;
}

GstElement *
parse_pipeline (const gchar *description)
{
  g_autoptr (GError) error = NULL;
  GstElement *pipeline = gst_parse_launch (description, &error);

  if (error)
    fail ("Cannot build the pipeline: %s", error->message);

  GstElement *crop = child (pipeline, "even");
  if (crop)
    gst_pad_add_probe (crop->sinkpads->data,
        GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, crop_to_even, crop, NULL);
  return pipeline;
}

GstElement *
child (GstElement *pipeline, const gchar *name)
{
  g_autoptr (GstElement) element =
      gst_bin_get_by_name (GST_BIN (pipeline), name);

  return element;
}

Clip
inspect_clip (const gchar *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GstDiscoverer) discoverer =
      gst_discoverer_new (60 * GST_SECOND, NULL);
  gchar *uri = gst_filename_to_uri (path, &error);
  GstDiscovererInfo *info =
      uri ? gst_discoverer_discover_uri (discoverer, uri, &error) : NULL;
  GList *video = info ? gst_discoverer_info_get_video_streams (info) : NULL;

  if (!video)
    fail ("Cannot read video from \"%s\": %s", path,
        error ? error->message : "it has none");

  GList *audio = gst_discoverer_info_get_audio_streams (info);
  const Clip clip = { uri, gst_discoverer_info_get_duration (info),
    audio != NULL };
  if (gst_discoverer_video_info_is_image (video->data) || clip.duration == 0 ||
      !GST_CLOCK_TIME_IS_VALID (clip.duration))
    fail (
        "\"%s\" has no duration: it is a still picture or a raw stream", path);

  gst_discoverer_stream_info_list_free (audio);
  gst_discoverer_stream_info_list_free (video);
  gst_discoverer_info_unref (info);
  return clip;
}

gchar *
describe_output (const gchar *path, gboolean has_audio)
{
  static const struct
  {
    const gchar *extension, *muxer, *video, *audio;
  } kinds[] = {
    { ".mp4", "mp4mux", H264, AAC },
    { ".mov", "qtmux", H264, AAC },
    { ".mkv", "matroskamux", H264, AAC },
    { ".webm", "webmmux", VP8, "vorbisenc quality=0.6" },
  };
  g_autofree gchar *name = g_ascii_strdown (path, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++) {
    if (!g_str_has_suffix (name, kinds[i].extension))
      continue;

    GString *text = g_string_new (NULL);
    g_string_printf (text,
        " %s name=mux ! filesink name=file "
        "videoconvert name=video_out ! videocrop name=even ! video/x-raw,format={I420,I420_10LE} ! queue ! %s ! mux. ",
        kinds[i].muxer, kinds[i].video);
    if (has_audio)
      g_string_append_printf (text,
          "audioconvert name=audio_out ! audioresample ! %s ! " DEEP_QUEUE
          " ! mux. ",
          kinds[i].audio);
    return g_string_free (text, FALSE);
  }
  fail ("\"%s\" must end in .mp4, .mov, .mkv or .webm", path);
}

static gboolean
is_same_file (const gchar *a, const gchar *b)
{
  GStatBuf one, other;

  return b && g_stat (a, &one) == 0 && g_stat (b, &other) == 0 &&
      one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

const gchar *
begin_output (const gchar *path, const gchar *input, const gchar *other_input)
{
  if (is_same_file (path, input) || is_same_file (path, other_input))
    fail ("\"%s\" is an input: choose another name for the output", path);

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

  if (GST_CLOCK_TIME_IS_VALID (run->duration) &&
      gst_element_query_position (
          video_out ? video_out : run->pipeline, GST_FORMAT_TIME, &position))
    g_print ("\r%3.0f%%",
        MIN (100.0 * (gdouble) position / (gdouble) run->duration, 99));
  return G_SOURCE_CONTINUE;
}

/* A second Ctrl-C ends the program at once. */
static gboolean
finish_early (gpointer pipeline)
{
  GstElement *audio_out = child (pipeline, "audio_out");

  /* A mixer would fill in silence up to a sound that has yet to begin. */
  if (audio_out)
    gst_element_send_event (audio_out, gst_event_new_eos ());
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
