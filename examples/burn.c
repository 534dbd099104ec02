/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Burns a video away and keeps its sound. This is what demo.sh runs.
 *
 *     burn OUTPUT [INPUT]
 */

#include "common.h"

#define LONGEST_BURN 4.0 /* seconds */

#define GENERATED_CLIP \
  "videotestsrc num-buffers=150 pattern=solid-color foreground-color=0xfff2ead8 ! video/x-raw,width=1280,height=720,framerate=30/1 ! " \
  "textoverlay text=gst-dissolve font-desc=\"Serif Bold 54\" color=0xff203050 draw-outline=false draw-shadow=false valignment=center ! " \
  "glupload ! glcolorconvert ! e. " \
  "audiotestsrc num-buffers=50 samplesperbuffer=4410 wave=red-noise volume=0.1 ! audio/x-raw,rate=44100 ! audio_out."

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);
  if (argc < 2 || argc > 3)
    fail ("Usage: %s OUTPUT [INPUT]", argv[0]);

  const Clip clip =
      argv[2] ? inspect_clip (argv[2]) : (Clip){ NULL, 5 * GST_SECOND, TRUE };
  g_autofree gchar *uri = clip.uri;
  g_autofree gchar *output = describe_output (argv[1], clip.has_audio);
  g_autofree gchar *description = g_strconcat (output,
      "gldissolve name=e @preset=paper background-color=0xff000000 ! gldownload ! video_out. ",
      uri ? "uridecodebin name=in ! " DECODED_VIDEO " ! e. " : GENERATED_CLIP,
      uri && clip.has_audio ? "in. ! " DECODED_AUDIO " ! audio_out." : "",
      NULL);
  GstElement *pipeline = parse_pipeline (description);

  /* The burn ends a little before the clip does. */
  const gdouble length = (gdouble) clip.duration / GST_SECOND;
  const gdouble burn = MIN (0.75 * length, LONGEST_BURN);
  g_object_set (child (pipeline, "e"), "dissolve-start", length - 1.1 * burn,
      "dissolve-duration", burn, NULL);

  if (uri)
    g_object_set (child (pipeline, "in"), "uri", uri, NULL);
  g_object_set (child (pipeline, "file"), "location",
      begin_output (argv[1], argv[2], NULL), NULL);
  run_pipeline (pipeline, clip.duration);
  return 0;
}
