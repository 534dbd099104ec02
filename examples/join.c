/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Joins two videos: the end of A burns away into B while the sound crossfades.
 *
 *     join A B OUTPUT [SECONDS [PRESET]]
 */

#include <math.h>

#include <gst/controller/controller.h>

#include "common.h"

#define MIXED_AUDIO "audio/x-raw,format=F32LE,rate=48000,channels=2"
#define AUDIO_OF(clip) \
  " " clip ". ! " DECODED_AUDIO " ! " MIXED_AUDIO " ! volume name=" clip \
  "_volume ! mixer. "
#define FADE_STEPS 16

/* A quarter of a sine each way keeps the power of two unrelated sounds steady.
 */
static void
fade (GstElement *volume, gdouble start, gdouble seconds, gboolean in)
{
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();
  GstTimedValueControlSource *keyframes =
      GST_TIMED_VALUE_CONTROL_SOURCE (source);

  g_object_set (source, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  gst_timed_value_control_source_set (keyframes, 0, in ? 0 : 1);
  for (gint i = 0; i <= FADE_STEPS; i++) {
    const gdouble t = (gdouble) i / FADE_STEPS;

    gst_timed_value_control_source_set (keyframes,
        (GstClockTime) ((start + t * seconds) * GST_SECOND),
        sin (G_PI_2 * (in ? t : 1 - t)));
  }
  gst_object_add_control_binding (GST_OBJECT (volume),
      gst_direct_control_binding_new_absolute (
          GST_OBJECT (volume), "volume", source));
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);
  if (argc < 4 || argc > 6)
    fail ("Usage: %s A B OUTPUT [SECONDS [PRESET]]", argv[0]);

  const Clip a = inspect_clip (argv[1]), b = inspect_clip (argv[2]);
  g_autofree gchar *a_uri = a.uri, *b_uri = b.uri;
  const gdouble longest = (gdouble) MIN (a.duration, b.duration) / GST_SECOND;
  gchar *rest = NULL;
  const gdouble seconds =
      argc > 4 ? g_ascii_strtod (argv[4], &rest) : MIN (2, longest);
  if ((rest && *rest) || !(seconds > 0 && seconds <= longest))
    fail (
        "SECONDS must be a number like 1.5, above 0 and at most the shorter clip's %.2f",
        longest);
  const gdouble start = (gdouble) a.duration / GST_SECOND - seconds;

  const gboolean has_audio = a.has_audio || b.has_audio;
  g_autofree gchar *output = describe_output (argv[3], has_audio);
  g_autofree gchar *description = g_strconcat (output,
      "gldissolvetransition name=t background-color=0xff000000 ! gldownload ! video_out. "
      "uridecodebin name=a ! " DECODED_VIDEO " ! t.sink_0 "
      "uridecodebin name=b ! " DECODED_VIDEO " ! t.sink_1 ",
      has_audio ? "audiomixer name=mixer ! audio_out." : "",
      a.has_audio ? AUDIO_OF ("a") : "", b.has_audio ? AUDIO_OF ("b") : "",
      NULL);
  GstElement *pipeline = parse_pipeline (description);
  GstElement *transition = child (pipeline, "t");

  const gchar *preset = argc > 5 ? argv[5] : "paper";
  if (!gst_preset_load_preset (GST_PRESET (transition), preset))
    fail ("There is no preset named \"%s\"", preset);
  g_object_set (
      transition, "dissolve-start", start, "dissolve-duration", seconds, NULL);

  /* The transition delays B's picture by itself. Its sound needs an offset. */
  if (a.has_audio)
    fade (child (pipeline, "a_volume"), start, seconds, FALSE);
  if (b.has_audio) {
    GstElement *volume = child (pipeline, "b_volume");
    g_autoptr (GstPad) pad = gst_element_get_static_pad (volume, "src");

    fade (volume, 0, seconds, TRUE);
    gst_pad_set_offset (pad, (gint64) (start * GST_SECOND));
  }

  g_object_set (child (pipeline, "a"), "uri", a_uri, NULL);
  g_object_set (child (pipeline, "b"), "uri", b_uri, NULL);
  g_object_set (child (pipeline, "file"), "location",
      begin_output (argv[3], argv[1], argv[2]), NULL);
  run_pipeline (pipeline, (GstClockTime) (start * GST_SECOND) + b.duration);
  return 0;
}
