/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A GES timeline in which keyframes burn one clip away from the layer below.
 *
 *     ges-keyframes OUTPUT.webm
 */

#include <ges/ges.h>
#include <gst/controller/controller.h>

#include "common.h"

static GESClip *
add_layer_with_clip (GESTimeline *timeline, GESVideoTestPattern pattern)
{
  GESClip *clip = GES_CLIP (ges_test_clip_new ());

  g_object_set (clip, "duration", 3 * GST_SECOND, "vpattern", pattern, NULL);
  ges_layer_add_clip (ges_timeline_append_layer (timeline), clip);
  return clip;
}

static void
burn_away (GESClip *clip)
{
  GESEffect *effect = ges_effect_new ("glupload ! gldissolve ! gldownload");
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();
  GstTimedValueControlSource *keyframes =
      GST_TIMED_VALUE_CONTROL_SOURCE (source);

  if (!effect ||
      !ges_container_add (GES_CONTAINER (clip), GES_TIMELINE_ELEMENT (effect)))
    fail ("Cannot add the effect: is gldissolve on GST_PLUGIN_PATH?");
  ges_timeline_element_set_child_properties (
      GES_TIMELINE_ELEMENT (effect), "sweep", 0.5, NULL);

  /* These times count from the start of the clip. */
  g_object_set (source, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  ges_track_element_set_control_source (
      GES_TRACK_ELEMENT (effect), source, "amount", "direct-absolute");
  gst_timed_value_control_source_set (keyframes, GST_SECOND / 2, 0);
  gst_timed_value_control_source_set (keyframes, 5 * GST_SECOND / 2, 1);
}

static GstEncodingProfile *
webm_profile (void)
{
  g_autoptr (GstCaps) webm = gst_caps_from_string ("video/webm");
  g_autoptr (GstCaps) vp8 = gst_caps_from_string ("video/x-vp8");
  GstEncodingContainerProfile *profile =
      gst_encoding_container_profile_new (NULL, NULL, webm, NULL);
  GstEncodingProfile *video = GST_ENCODING_PROFILE (
      gst_encoding_video_profile_new (vp8, NULL, NULL, 0));

  gst_encoding_profile_set_element_properties (video,
      gst_structure_from_string (
          "vp8enc,deadline=(gint64)1,target-bitrate=4000000", NULL));
  gst_encoding_container_profile_add_profile (profile, video);
  return GST_ENCODING_PROFILE (profile);
}

int
main (int argc, char **argv)
{
  gst_init (&argc, &argv);
  ges_init ();
  if (argc != 2)
    fail ("Usage: %s OUTPUT.webm", argv[0]);

  GESTimeline *timeline = ges_timeline_new ();
  GESTrack *track = GES_TRACK (ges_video_track_new ());
  g_autoptr (GstCaps) size =
      gst_caps_from_string ("video/x-raw,width=640,height=360");

  ges_track_update_restriction_caps (track, size);
  ges_timeline_add_track (timeline, track);
  burn_away (add_layer_with_clip (timeline, GES_VIDEO_TEST_PATTERN_SMPTE));
  add_layer_with_clip (timeline, GES_VIDEO_TEST_PATTERN_BLUE);

  GESPipeline *pipeline = ges_pipeline_new ();
  g_autoptr (GstEncodingProfile) profile = webm_profile ();
  g_autofree gchar *uri = gst_filename_to_uri (begin_output (argv[1]), NULL);

  if (!ges_pipeline_set_timeline (pipeline, timeline) ||
      !ges_pipeline_set_render_settings (pipeline, uri, profile) ||
      !ges_pipeline_set_mode (pipeline, GES_PIPELINE_MODE_RENDER))
    fail ("Cannot render to WebM: are vp8enc and webmmux installed?");
  ges_timeline_commit (timeline);
  run_pipeline (GST_ELEMENT (pipeline), ges_timeline_get_duration (timeline));
  return 0;
}
