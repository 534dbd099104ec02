/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* gldissolve as an effect in GStreamer Editing Services. The wipe runs upwards,
 * and uncovers a blue layer. */

#include <ges/ges.h>
#include <gst/controller/controller.h>

#include "suite.h"

#define MARK 200
#define BLUE_LAYER 0xff0000ff
#define SECONDS(n) ((GstClockTime) ((n) *GST_SECOND))

static GESTimeline *
timeline_new (void)
{
  GESTimeline *timeline = gst_object_ref_sink (ges_timeline_new ());
  GESTrack *track = GES_TRACK (ges_video_track_new ());
  g_autoptr (GstCaps) caps = gst_caps_from_string (
      "video/x-raw,format=RGBA,width=32,height=20,framerate=10/1");
  GESTestClip *below = ges_test_clip_new ();

  ges_track_update_restriction_caps (track, caps);
  ges_timeline_add_track (timeline, track);
  ges_timeline_append_layer (timeline);
  g_object_set (below, "duration", SECONDS (4), "vpattern",
      GES_VIDEO_TEST_PATTERN_BLUE, NULL);
  fail_unless (ges_layer_add_clip (
      ges_timeline_append_layer (timeline), GES_CLIP (below)));
  ges_timeline_element_set_child_properties (
      GES_TIMELINE_ELEMENT (below), "posy", 0, "height", CLIP_HEIGHT, NULL);
  return timeline;
}

/* Puts two seconds of a clip at second 1 of the top layer. */
static GESTrackElement *
add_burning_clip (GESTimeline *timeline, GstClockTime in_point)
{
  g_free (write_clip ("clip.mov", MARK, 50, 10, 1));
  g_autofree gchar *uri = gst_filename_to_uri ("clip.mov", NULL);
  g_autoptr (GESUriClipAsset) asset =
      ges_uri_clip_asset_request_sync (uri, NULL);
  g_autoptr (GESLayer) layer = ges_timeline_get_layer (timeline, 0);
  GESClip *clip = ges_layer_add_asset (layer, GES_ASSET (asset), SECONDS (1),
      in_point, SECONDS (2), GES_TRACK_TYPE_VIDEO);
  GESEffect *effect = ges_effect_new ("glupload ! gldissolve ! gldownload");

  fail_unless (
      ges_container_add (GES_CONTAINER (clip), GES_TIMELINE_ELEMENT (effect)));
  ges_timeline_element_set_child_properties (
      GES_TIMELINE_ELEMENT (effect), "burn-style", 0, "noise-pattern", 1, NULL);
  return GES_TRACK_ELEMENT (effect);
}

static void
add_keyframes (GESTrackElement *effect)
{
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();

  g_object_set (source, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  fail_unless (ges_track_element_set_control_source (
      effect, source, "amount", "direct-absolute"));
  gst_timed_value_control_source_set (
      GST_TIMED_VALUE_CONTROL_SOURCE (source), SECONDS (0.5), 0);
  gst_timed_value_control_source_set (
      GST_TIMED_VALUE_CONTROL_SOURCE (source), SECONDS (1.5), 1);
}

static GPtrArray *
render (GESTimeline *timeline)
{
  GESPipeline *pipeline = ges_pipeline_new ();
  GstElement *sink = gst_parse_launch (
      "appsink name=sink sync=false caps=video/x-raw,format=RGBA", NULL);

  ges_pipeline_preview_set_video_sink (pipeline, sink);
  fail_unless (ges_pipeline_set_timeline (pipeline, timeline));
  ges_timeline_commit (timeline);

  g_autoptr (Player) player = player_adopt (GST_ELEMENT (pipeline));
  player->sink = GST_APP_SINK (sink);
  player_pause (player);
  return player_pull_all (player);
}

/* The wipe takes the middle second of the clip. */
static void
assert_wipes (GPtrArray *frames, gint first_number)
{
  assert_equals_int (frames->len, 40);
  for (gint i = 0; i < 40; i++) {
    const guint32 clip =
        0xff000000U | (guint) (first_number + i - 10) << 16 | MARK << 8;
    const gint rows_left = i < 10 ? 0 : CLAMP (2 * (25 - i), 0, CLIP_HEIGHT);

    for (gint y = 0; y < CLIP_HEIGHT; y++)
      assert_pixel (FRAME (frames, i), 5, y, y < rows_left ? clip : BLUE_LAYER);
  }
}

GST_START_TEST (effect_is_timed_from_the_start_of_its_clip)
{
  const gboolean by_keyframes = __i__ % 2;
  const gint in_point = __i__ / 2 * 2;
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESTrackElement *effect = add_burning_clip (timeline, SECONDS (in_point));

  if (by_keyframes)
    add_keyframes (effect);
  else
    ges_timeline_element_set_child_properties (GES_TIMELINE_ELEMENT (effect),
        "dissolve-start", 0.5, "dissolve-duration", 1.0, NULL);

  g_autoptr (GPtrArray) frames = render (timeline);
  assert_wipes (frames, 10 * in_point);
}
GST_END_TEST

GST_START_TEST (effect_may_burn_out_with_the_end_of_its_clip)
{
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESTrackElement *effect = add_burning_clip (timeline, SECONDS (2.0 * __i__));

  ges_timeline_element_set_child_properties (
      GES_TIMELINE_ELEMENT (effect), "dissolve-out", 1.0, NULL);
  g_autoptr (GPtrArray) frames = render (timeline);
  for (gint i = 10; i < 30; i++)
    for (gint y = 0; y < CLIP_HEIGHT; y++)
      assert_equals_int (frame_argb (FRAME (frames, i), 5, y) == BLUE_LAYER,
          y >= 2 * (29 - i));
}
GST_END_TEST

GST_START_TEST (holes_survive_only_in_the_effect_at_index_0)
{
  const guint dissolve_index = __i__;
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESTrackElement *effect = add_burning_clip (timeline, 0);
  GESEffect *drops_alpha =
      ges_effect_new ("identity ! video/x-raw,format=Y444 ! identity");

  add_keyframes (effect);
  fail_unless (
      ges_clip_add_top_effect (GES_CLIP (GES_TIMELINE_ELEMENT_PARENT (effect)),
          GES_BASE_EFFECT (drops_alpha), 1 - dissolve_index, NULL));

  g_autoptr (GPtrArray) frames = render (timeline);
  assert_pixel (
      FRAME (frames, 28), 5, 5, dissolve_index == 0 ? BLUE_LAYER : 0xff000000);
}
GST_END_TEST

static GESTimeline *
load (const gchar *path)
{
  g_autofree gchar *uri = gst_filename_to_uri (path, NULL);
  g_autoptr (GESProject) project = ges_project_new (uri);
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);

  g_signal_connect_swapped (
      project, "loaded", G_CALLBACK (g_main_loop_quit), loop);
  GESTimeline *timeline =
      GES_TIMELINE (ges_asset_extract (GES_ASSET (project), NULL));
  fail_unless (timeline);
  g_main_loop_run (loop);
  return gst_object_ref_sink (timeline);
}

GST_START_TEST (saved_project_renders_the_same)
{
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESTrackElement *effect = add_burning_clip (timeline, SECONDS (1));
  g_autofree gchar *uri = gst_filename_to_uri ("project.xges", NULL);

  write_ramp_map ("a \"map\", <mine>.pgm", 8, 8);
  add_keyframes (effect);
  ges_timeline_element_set_child_properties (GES_TIMELINE_ELEMENT (effect),
      "burn-style", 3, "burn-color", 0xff2a78ff, "sweep", 0.3, "invert", TRUE,
      "noise-location", "a \"map\", <mine>.pgm", NULL);
  fail_unless (ges_timeline_save_to_uri (timeline, uri, NULL, TRUE, NULL));

  g_autoptr (GPtrArray) before = render (timeline);
  g_autoptr (GESTimeline) loaded = load ("project.xges");
  g_autoptr (GPtrArray) after = render (loaded);

  assert_equals_int (after->len, 40);
  for (guint i = 0; i < 40; i++)
    assert_same_frame (FRAME (after, i), FRAME (before, i));
  assert_pixel (FRAME (after, 12), 0, 0, 0xff000000U | 12 << 16 | MARK << 8);
  assert_pixel (FRAME (after, 28), 0, 0, BLUE_LAYER);
}
GST_END_TEST

/* The same wipe by keyframes, of a red test clip. */
GST_START_TEST (project_of_the_first_release_renders)
{
  g_autoptr (GESTimeline) timeline =
      load (SOURCE_ROOT "/tests/released/wipe.xges");
  g_autoptr (GPtrArray) frames = render (timeline);

  assert_equals_int (frames->len, 40);
  for (gint i = 10; i < 30; i++)
    for (gint y = 0; y < CLIP_HEIGHT; y++)
      /* A test clip is scaled after its effects, which blurs the cut. */
      if (ABS (y - 2 * (25 - i)) > 2)
        assert_pixel (FRAME (frames, i), 5, y,
            y < 2 * (25 - i) ? 0xffff0000 : BLUE_LAYER);
}
GST_END_TEST

#define PAPER 5
#define FILM 7

static GESTimelineElement *
effect_of (GESTimeline *timeline)
{
  g_autoptr (GESLayer) layer = ges_timeline_get_layer (timeline, 0);
  g_autolist (GESClip) clips = ges_layer_get_clips (layer);
  g_autolist (GESTrackElement) effects = ges_clip_get_top_effects (clips->data);

  return effects->data;
}

/* GES sets properties by the alphabet: some before the look, and some after. */
GST_START_TEST (look_survives_saving_with_or_without_changes)
{
  const gboolean is_varied = __i__;
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESTimelineElement *effect =
      GES_TIMELINE_ELEMENT (add_burning_clip (timeline, 0));
  g_autofree gchar *uri = gst_filename_to_uri ("project.xges", NULL);
  gint look = -1, style = -1;
  gdouble sweep = -1, angle = -1;

  ges_timeline_element_set_child_properties (effect, "look", PAPER, NULL);
  if (is_varied)
    ges_timeline_element_set_child_properties (
        effect, "burn-style", 1, "sweep", 0.0, NULL);
  fail_unless (ges_timeline_save_to_uri (timeline, uri, NULL, TRUE, NULL));

  g_autoptr (GESTimeline) loaded = load ("project.xges");
  ges_timeline_element_get_child_properties (effect_of (loaded), "look", &look,
      "burn-style", &style, "sweep", &sweep, "sweep-angle", &angle, NULL);
  assert_equals_int (look, is_varied ? 0 : PAPER);
  assert_equals_int (style, is_varied ? 1 : 3);
  assert_near (sweep, is_varied ? 0 : 0.72, 0);
  assert_near (angle, 305, 0);
}
GST_END_TEST

GST_START_TEST (look_replaces_all_of_one_in_a_project_of_the_first_release)
{
  g_autoptr (GESTimeline) timeline =
      load (SOURCE_ROOT "/tests/released/wipe.xges");
  GESTimelineElement *effect = effect_of (timeline);
  gint look = -1, style = -1, pattern = -1;

  ges_timeline_element_set_child_properties (effect, "look", FILM, NULL);
  ges_timeline_element_get_child_properties (effect, "look", &look,
      "burn-style", &style, "noise-pattern", &pattern, NULL);
  assert_equals_int (look, FILM);
  assert_equals_int (style, 3);
  assert_equals_int (pattern, 2);
}
GST_END_TEST

static void
start_ges (void)
{
  fail_unless (ges_init ());
}

void
add_tests (TCase *tests)
{
  tcase_add_checked_fixture (tests, start_ges, ges_deinit);
  tcase_add_loop_test (tests, effect_is_timed_from_the_start_of_its_clip, 0, 4);
  tcase_add_loop_test (
      tests, holes_survive_only_in_the_effect_at_index_0, 0, 2);
  tcase_add_loop_test (
      tests, effect_may_burn_out_with_the_end_of_its_clip, 0, 2);
  tcase_add_test (tests, saved_project_renders_the_same);
  tcase_add_test (tests, project_of_the_first_release_renders);
  tcase_add_loop_test (
      tests, look_survives_saving_with_or_without_changes, 0, 2);
  tcase_add_test (
      tests, look_replaces_all_of_one_in_a_project_of_the_first_release);
}
