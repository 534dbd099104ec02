/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Burns in saved projects. Each test has a process of its own, so the library
 * is as good as absent until the test starts it. */

#include <glib/gstdio.h>

#include <gstdissolve-ges.h>

#include "editing.h"
#include "suite.h"

#define RELEASED SOURCE_ROOT "/tests/released/burn.xges"
#define AWKWARD_MAP "a \"map\", <l'été> 100%\\;.pgm"

static GESTimeline *
overlap_new (void)
{
  GESTimeline *timeline = timeline_new ();

  ges_timeline_set_auto_transition (timeline, TRUE);
  timeline_add_clip (timeline, 200, 0, 0, 2);
  timeline_add_clip (timeline, 100, 1, 0, 3);
  return timeline;
}

static GESTimeline *
reopen (GESTimeline *timeline)
{
  static gint count;
  /* GES remembers a project by its path. */
  g_autofree gchar *path = g_strdup_printf ("project-%d.xges", count++);

  timeline_save (timeline, path);
  return timeline_load (path);
}

static gboolean
burns_at (GESTimeline *timeline, gdouble seconds)
{
  g_autofree gchar *settings =
      gst_dissolve_ges_get_settings (transition_at (timeline, 0, seconds));

  return settings != NULL;
}

GST_START_TEST (saved_burn_renders_the_same)
{
  fail_unless (gst_dissolve_ges_init ());
  g_autoptr (GESTimeline) timeline = overlap_new ();
  GESClip *burn =
      gst_dissolve_ges_burn (transition_at (timeline, 0, 1), "paper");
  g_autoptr (GESTimeline) plain = reopen (timeline);
  g_autoptr (GPtrArray) unvaried = timeline_render (plain);

  write_ramp_map (AWKWARD_MAP, 8, 8);
  set_children (burn, "burn-color", 0xff2a78ff, "invert", TRUE, "sweep",
      0.1 + 0.2, "dissolve-easing", 3, "noise-location", AWKWARD_MAP);
  set_children (burn, "sweep-shape", SWEEP_POINTS, "sweep-points", SOME_POINTS);
  add_ramp (
      GES_CONTAINER_CHILDREN (burn)->data, "burn-size", 0, 0.05, 0.8, 0.6);
  /* This moves the keyframes. */
  if (__i__ == 1)
    edit (burn, GES_EDIT_MODE_TRIM, GES_EDGE_END, 2.5);

  g_autoptr (GPtrArray) expected = timeline_render (timeline);
  g_autoptr (GESTimeline) loaded = reopen (timeline);
  g_autoptr (GPtrArray) frames = timeline_render (loaded);
  assert_same_frames (frames, expected);
  assert_has_some_points (transition_at (loaded, 0, 1));
  fail_unless (
      frame_max_difference (FRAME (frames, 15), FRAME (unvaried, 15)) > 50);
}
GST_END_TEST

GST_START_TEST (project_keeps_its_picture_when_the_look_file_changes)
{
  fail_unless (gst_dissolve_ges_init ());
  g_autoptr (GESTimeline) timeline = overlap_new ();
  GESClip *clip = timeline_add_clip (timeline, 50, 4, 0, 1);

  write_file ("s; 1.glsl",
      "uniform vec3 c;\nvec4 transition (vec2 uv) { return vec4 (c, 1); }", -1);
  write_file (
      "a.look", "shader-location=s; 1.glsl\nshader-uniforms=c=0,1,0;", -1);
  gst_dissolve_ges_burn (transition_at (timeline, 0, 1), "a.look");
  fail_unless (ges_container_add (GES_CONTAINER (clip),
      GES_TIMELINE_ELEMENT (ges_effect_new (
          "glupload ! gldissolve look-location=a.look amount=0.5 ! gldownload"))));
  timeline_save (timeline, "with-look.xges");

  if (__i__ == 0)
    write_file ("a.look", "look=ice", -1);
  else
    fail_if (g_remove ("a.look"));
  g_autoptr (GESTimeline) loaded = timeline_load ("with-look.xges");
  g_autoptr (GPtrArray) frames = timeline_render (loaded);

  assert_color (FRAME (frames, 15), 5, 5, 0xff00ff00);
  assert_color (FRAME (frames, 45), 5, 5, 0xff00ff00);
}
GST_END_TEST

GST_START_TEST (bad_shader_is_a_warning_and_a_crossfade)
{
  const gchar *const paths[] = { "moved.glsl", "broken.glsl" };

  fail_unless (gst_dissolve_ges_init ());
  g_autoptr (GESTimeline) faded = overlap_new (), timeline = overlap_new ();

  write_file (
      "broken.glsl", "vec4 transition (vec2 uv) { return nowhere; }", -1);
  gst_dissolve_ges_burn (transition_at (faded, 0, 1), "crossfade");
  set_children (
      gst_dissolve_ges_burn (transition_at (timeline, 0, 1), "pixels"),
      "shader-location", paths[__i__]);

  g_autoptr (GPtrArray) expected = timeline_render (faded);
  g_autoptr (Player) player = timeline_open (timeline);
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  player_expect (player, GST_MESSAGE_WARNING, paths[__i__]);
  assert_same_frames (frames, expected);
}
GST_END_TEST

/* Red burns into green from second 1 to 2, as a wipe that keyframes turn from
 * downwards to upwards. */
static void
assert_is_released_burn (GESTimeline *timeline)
{
  g_autoptr (GPtrArray) frames = timeline_render (timeline);

  assert_equals_int (frames->len, 30);
  for (gint i = 10; i < 20; i++)
    for (gint y = 0; y < CLIP_HEIGHT; y++) {
      const gint row = i < 15 ? y : CLIP_HEIGHT - 1 - y;

      assert_color (FRAME (frames, i), 5, y,
          row < 2 * (i - 10) ? 0xff00ff00 : 0xffff0000);
    }
}

GST_START_TEST (project_of_the_first_library_renders)
{
  fail_unless (gst_dissolve_ges_init ());
  g_autoptr (GESTimeline) timeline = timeline_load (RELEASED);

  assert_is_released_burn (timeline);
}
GST_END_TEST

GST_START_TEST (without_the_library_it_is_a_crossfade_that_keeps_its_burn)
{
  fail_unless (ges_init ());
  g_autoptr (GESTimeline) timeline = timeline_load (RELEASED);
  g_autoptr (GPtrArray) frames = timeline_render (timeline);

  assert_equals_int (frames->len, 30);
  assert_color (FRAME (frames, 5), 5, 5, 0xffff0000);
  assert_color (FRAME (frames, 25), 5, 5, 0xff00ff00);
  /* The crossfade of GES 1.22.0 dips, so the two are not halves. */
  FOR_EACH_PIXEL (FRAME (frames, 15), x, y)
    for (gint c = RED; c <= GREEN; c++)
      assert_near (frame_at (FRAME (frames, 15), x, y)[c], 96, 40);

  timeline_save (timeline, "saved-again.xges");
  fail_unless (gst_dissolve_ges_init ());
  g_autoptr (GESTimeline) loaded = timeline_load ("saved-again.xges");
  assert_is_released_burn (loaded);
}
GST_END_TEST

GST_START_TEST (project_from_before_the_library_started_is_adopted)
{
  fail_unless (ges_init ());
  g_autoptr (GESTimeline) timeline = timeline_load (RELEASED);

  fail_unless (gst_dissolve_ges_init ());
  gst_dissolve_ges_adopt (timeline);
  assert_is_released_burn (timeline);
}
GST_END_TEST

GST_START_TEST (wipe_chosen_without_the_library_stays)
{
  fail_unless (ges_init ());
  g_autoptr (GESTimeline) timeline = timeline_load (RELEASED);

  g_object_set (transition_at (timeline, 0, 1), "vtype",
      GES_VIDEO_STANDARD_TRANSITION_TYPE_BAR_WIPE_LR, NULL);
  g_autoptr (GPtrArray) expected = timeline_render (timeline);
  fail_unless (gst_dissolve_ges_init ());
  g_autoptr (GESTimeline) loaded = reopen (timeline);
  g_autoptr (GPtrArray) frames = timeline_render (loaded);
  assert_same_frames (frames, expected);
}
GST_END_TEST

GST_START_TEST (project_keeps_the_rule_for_all_and_its_exceptions)
{
  fail_unless (gst_dissolve_ges_init ());
  g_autoptr (GESTimeline) timeline = overlap_new ();
  gint look = 0;

  gst_dissolve_ges_burn_all (timeline, "film");
  gst_dissolve_ges_unburn (transition_at (timeline, 0, 1));
  g_autoptr (GESTimeline) loaded = reopen (timeline);
  timeline_add_clip (loaded, 50, 3, 0, 2);

  fail_if (burns_at (loaded, 1));
  fail_unless (burns_at (loaded, 3));
  get_children (transition_at (loaded, 0, 3), "look", &look);
  assert_equals_int (look, LOOK_FILM);
}
GST_END_TEST

GST_START_TEST (damaged_burn_is_a_warning_and_is_not_thrown_away)
{
  fail_unless (ges_init ());
  g_autoptr (GESTimeline) timeline = overlap_new ();

  ges_meta_container_set_string (
      GES_META_CONTAINER (transition_at (timeline, 0, 1)),
      GST_DISSOLVE_GES_META, "({'sweep': ");
  fail_unless (gst_dissolve_ges_init ());
  g_test_expect_message (
      "GstDissolve", G_LOG_LEVEL_WARNING, "*0:00:01*malformed*");
  g_autoptr (GESTimeline) loaded = reopen (timeline);
  g_test_assert_expected_messages ();

  fail_if (burns_at (loaded, 1));
  assert_equals_string (ges_meta_container_get_string (
                            GES_META_CONTAINER (transition_at (loaded, 0, 1)),
                            GST_DISSOLVE_GES_META),
      "({'sweep': ");
}
GST_END_TEST

/* Each value is in a spelling that gst_value_deserialize() reads too. */
GST_START_TEST (stored_text_holds_what_differs_and_a_bad_value_is_dropped)
{
  fail_unless (gst_dissolve_ges_init ());
  g_autoptr (GESTimeline) timeline = overlap_new ();
  GESTransitionClip *overlap = transition_at (timeline, 0, 1);

  g_test_expect_message ("GstDissolve", G_LOG_LEVEL_WARNING, "*sweep*\"2\"*");
  gst_dissolve_ges_set_settings (overlap,
      "({'sweep': '2', 'burn-color': '4280973567', 'burn-size': '0.20000000000000001', "
      "'amount': '1', 'from-a-later-release': '1', 'sweep-points': '0%2C1'}, {})");
  g_test_assert_expected_messages ();
  set_children (overlap, "invert", TRUE, "dissolve-easing", 1);

  g_autofree gchar *text = gst_dissolve_ges_get_settings (overlap);
  assert_equals_string (text,
      "({'dissolve-easing': 'ease-in', 'burn-color': '0xff2a78ff', 'burn-size': '0.2', "
      "'sweep-points': '0%2C1', 'invert': 'true'}, {})");
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_checked_fixture (tests, NULL, ges_deinit);
  tcase_add_loop_test (tests, saved_burn_renders_the_same, 0, 2);
  tcase_add_loop_test (
      tests, project_keeps_its_picture_when_the_look_file_changes, 0, 2);
  tcase_add_loop_test (tests, bad_shader_is_a_warning_and_a_crossfade, 0, 2);
  tcase_add_test (tests, project_of_the_first_library_renders);
  tcase_add_test (
      tests, without_the_library_it_is_a_crossfade_that_keeps_its_burn);
  tcase_add_test (tests, project_from_before_the_library_started_is_adopted);
  tcase_add_test (tests, wipe_chosen_without_the_library_stays);
  tcase_add_test (tests, project_keeps_the_rule_for_all_and_its_exceptions);
  tcase_add_test (tests, damaged_burn_is_a_warning_and_is_not_thrown_away);
  tcase_add_test (
      tests, stored_text_holds_what_differs_and_a_bad_value_is_dropped);
}
