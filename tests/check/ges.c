/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* gldissolve as an effect in GStreamer Editing Services. The wipe runs upwards,
 * and uncovers a blue layer. */

#include "editing.h"
#include "suite.h"

#define MARK 200

/* Puts two seconds of a clip at second 1 of the top layer. */
static GESTimelineElement *
add_burning_clip (GESTimeline *timeline, gdouble in_point)
{
  return add_wipe_effect (timeline_add_clip (timeline, MARK, 1, in_point, 2));
}

static void
add_keyframes (GESTimelineElement *effect)
{
  add_ramp (effect, "amount", 0.5, 0, 1.5, 1);
}

/* The wipe takes the middle second of the clip. */
static void
assert_wipes (GPtrArray *frames, gint first_number)
{
  assert_equals_int (frames->len, 40);
  for (gint i = 0; i < 40; i++) {
    const guint32 clip = clip_color (MARK, first_number + i - 10);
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
  GESTimelineElement *effect = add_burning_clip (timeline, in_point);

  if (by_keyframes)
    add_keyframes (effect);
  else
    set_children (effect, "dissolve-start", 0.5, "dissolve-duration", 1.0);

  g_autoptr (GPtrArray) frames = timeline_render (timeline);
  assert_wipes (frames, 10 * in_point);
}
GST_END_TEST

GST_START_TEST (project_replays_no_target_amount)
{
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESTimelineElement *effect = add_burning_clip (timeline, 0);

  set_children (effect, "dissolve-start", 0.5, "dissolve-duration", 1.0,
      "target-amount", 1.0);
  timeline_save (timeline, "commands.xges");
  g_autoptr (GESTimeline) loaded = timeline_load ("commands.xges");
  g_autoptr (GPtrArray) frames = timeline_render (loaded);
  assert_wipes (frames, 0);
}
GST_END_TEST

GST_START_TEST (bin_serves_as_an_effect)
{
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESEffect *effect = ges_effect_new ("dissolve background-color=0");

  fail_unless (ges_container_add (
      GES_CONTAINER (timeline_add_clip (timeline, MARK, 1, 0, 2)),
      GES_TIMELINE_ELEMENT (effect)));
  make_plain_wipe (effect);
  add_ramp (effect, "amount", 0.5, 0, 1.5, 1);

  g_autoptr (GPtrArray) frames = timeline_render (timeline);
  assert_wipes (frames, 0);
}
GST_END_TEST

GST_START_TEST (effect_may_burn_out_with_the_end_of_its_clip)
{
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESTimelineElement *effect = add_burning_clip (timeline, 2.0 * __i__);

  set_children (effect, "dissolve-out", 1.0);
  g_autoptr (GPtrArray) frames = timeline_render (timeline);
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
  GESTimelineElement *effect = add_burning_clip (timeline, 0);
  GESEffect *drops_alpha =
      ges_effect_new ("identity ! video/x-raw,format=Y444 ! identity");

  add_keyframes (effect);
  fail_unless (
      ges_clip_add_top_effect (GES_CLIP (GES_TIMELINE_ELEMENT_PARENT (effect)),
          GES_BASE_EFFECT (drops_alpha), 1 - dissolve_index, NULL));

  g_autoptr (GPtrArray) frames = timeline_render (timeline);
  assert_pixel (
      FRAME (frames, 28), 5, 5, dissolve_index == 0 ? BLUE_LAYER : 0xff000000);
}
GST_END_TEST

GST_START_TEST (saved_project_renders_the_same)
{
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESTimelineElement *effect = add_burning_clip (timeline, 1);

  write_ramp_map ("a \"map\", <mine>.pgm", 8, 8);
  add_keyframes (effect);
  set_children (effect, "burn-style", 3, "burn-color", 0xff2a78ff, "sweep", 0.3,
      "invert", TRUE, "noise-location", "a \"map\", <mine>.pgm");
  timeline_save (timeline, "project.xges");

  g_autoptr (GPtrArray) before = timeline_render (timeline);
  g_autoptr (GESTimeline) loaded = timeline_load ("project.xges");
  g_autoptr (GPtrArray) after = timeline_render (loaded);

  assert_equals_int (after->len, 40);
  assert_same_frames (after, before);
  assert_pixel (FRAME (after, 12), 0, 0, clip_color (MARK, 12));
  assert_pixel (FRAME (after, 28), 0, 0, BLUE_LAYER);
}
GST_END_TEST

/* The same wipe by keyframes, of a red test clip. */
GST_START_TEST (project_of_the_first_release_renders)
{
  g_autoptr (GESTimeline) timeline =
      timeline_load (SOURCE_ROOT "/tests/released/wipe.xges");
  g_autoptr (GPtrArray) frames = timeline_render (timeline);

  assert_equals_int (frames->len, 40);
  for (gint i = 10; i < 30; i++)
    for (gint y = 0; y < CLIP_HEIGHT; y++)
      /* A test clip is scaled after its effects, which blurs the cut. */
      if (ABS (y - 2 * (25 - i)) > 2)
        assert_color (FRAME (frames, i), 5, y,
            y < 2 * (25 - i) ? 0xffff0000 : BLUE_LAYER);
}
GST_END_TEST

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
  GESTimelineElement *effect = add_burning_clip (timeline, 0);
  gint look = -1, style = -1;
  gdouble sweep = -1, angle = -1;

  set_children (effect, "look", LOOK_PAPER);
  if (is_varied)
    set_children (
        effect, "burn-style", 1, "sweep", 0.0, "sweep-points", SOME_POINTS);
  timeline_save (timeline, "project.xges");

  g_autoptr (GESTimeline) loaded = timeline_load ("project.xges");
  get_children (effect_of (loaded), "look", &look, "burn-style", &style,
      "sweep", &sweep, "sweep-angle", &angle);
  if (is_varied)
    assert_has_some_points (effect_of (loaded));
  assert_equals_int (look, is_varied ? 0 : LOOK_PAPER);
  assert_equals_int (style, is_varied ? 1 : 3);
  assert_near (sweep, is_varied ? 0 : 0.72, 0);
  assert_near (angle, 305, 0);
}
GST_END_TEST

GST_START_TEST (look_replaces_all_of_one_in_a_project_of_the_first_release)
{
  g_autoptr (GESTimeline) timeline =
      timeline_load (SOURCE_ROOT "/tests/released/wipe.xges");
  GESTimelineElement *effect = effect_of (timeline);
  gint look = -1, style = -1, pattern = -1;

  set_children (effect, "look", LOOK_FILM);
  get_children (
      effect, "look", &look, "burn-style", &style, "noise-pattern", &pattern);
  assert_equals_int (look, LOOK_FILM);
  assert_equals_int (style, 3);
  assert_equals_int (pattern, 2);
}
GST_END_TEST

/* Half a second in and half a second out, on the frames from first to last. */
static void
assert_tops_and_tails (GPtrArray *frames, gint first, gint last)
{
  for (gint i = first; i <= last; i++) {
    const gint rows_left = 4 * MIN (i - first, last - i);

    for (gint y = 0; y < CLIP_HEIGHT; y++)
      fail_unless ((frame_argb (FRAME (frames, i), 5, y) == BLUE_LAYER) ==
              (y >= rows_left),
          "frame %d, row %d", i, y);
  }
}

/* The edit is made while the clip is on screen, as in an editor. */
GST_START_TEST (burns_in_and_out_follow_the_clip)
{
  static const struct
  {
    GESEditMode mode;
    GESEdge edge;
    gdouble to;
    gint first, last;
  } edits[] = {
    { GES_EDIT_MODE_NORMAL, GES_EDGE_NONE, 0.5, 5, 24 },
    { GES_EDIT_MODE_TRIM, GES_EDGE_START, 1.5, 15, 29 },
    { GES_EDIT_MODE_TRIM, GES_EDGE_START, 0.5, 5, 29 },
    { GES_EDIT_MODE_TRIM, GES_EDGE_END, 2.5, 10, 24 },
    { GES_EDIT_MODE_TRIM, GES_EDGE_END, 3.5, 10, 34 },
  };
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESTimelineElement *effect = add_burning_clip (timeline, 1);

  set_children (effect, "dissolve-in", 0.5, "dissolve-out", 0.5);
  g_autoptr (Player) player = timeline_open (timeline);
  timeline_seek (player, SECONDS (2));
  edit (effect->parent, edits[__i__].mode, edits[__i__].edge, edits[__i__].to);
  timeline_commit (player, timeline);
  timeline_seek (player, 0);

  g_autoptr (GPtrArray) frames = player_pull_all (player);
  assert_tops_and_tails (frames, edits[__i__].first, edits[__i__].last);
}
GST_END_TEST

GST_START_TEST (burn_out_ends_with_a_clip_that_is_sped_up)
{
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESTimelineElement *effect = add_burning_clip (timeline, 0);

  set_children (effect, "dissolve-out", 1.0);
  double_speed (GES_CLIP (effect->parent));

  g_autoptr (GPtrArray) frames = timeline_render (timeline);
  fail_if (frame_argb (FRAME (frames, 23), 5, CLIP_HEIGHT - 1) == BLUE_LAYER);
  fail_if (frame_argb (FRAME (frames, 27), 5, 2) == BLUE_LAYER);
  assert_pixel (FRAME (frames, 29), 5, 0, BLUE_LAYER);
}
GST_END_TEST

GST_START_TEST (each_piece_of_a_split_clip_burns_at_its_own_ends)
{
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESClip *clip = timeline_add_clip (timeline, MARK, 0, 1, 4);

  set_children (
      add_wipe_effect (clip), "dissolve-in", 0.5, "dissolve-out", 0.5);
  fail_unless (ges_clip_split (clip, SECONDS (1.5)));

  g_autoptr (GPtrArray) frames = timeline_render (timeline);
  assert_tops_and_tails (frames, 0, 14);
  assert_tops_and_tails (frames, 15, 39);
}
GST_END_TEST

GST_START_TEST (bad_map_is_a_warning_and_the_built_in_pattern)
{
  const gchar *path = __i__ % 2 ? "text.png" : "moved.png";
  const gboolean is_set_on_screen = __i__ / 2;
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESTimelineElement *effect = add_burning_clip (timeline, 0);
  g_autofree gchar *kept = NULL;

  write_file ("text.png", "This is no picture.\n", -1);
  write_ramp_map ("good.pgm", 8, 8);
  set_children (effect, "amount", 0.5, "noise-location",
      is_set_on_screen ? "good.pgm" : path);
  g_autoptr (Player) player = timeline_open (timeline);
  timeline_seek (player, SECONDS (2));
  if (is_set_on_screen)
    set_children (effect, "noise-location", path);
  player_expect (player, GST_MESSAGE_WARNING, path);
  timeline_seek (player, SECONDS (2));

  g_autoptr (GPtrArray) frames = player_pull_all (player);
  for (gint y = 0; y < CLIP_HEIGHT; y++)
    assert_pixel (
        FRAME (frames, 0), 5, y, y < 10 ? clip_color (MARK, 10) : BLUE_LAYER);
  get_children (effect, "noise-location", &kept);
  assert_equals_string (kept, path);
}
GST_END_TEST

GST_START_TEST (saving_in_mid_burn_leaves_no_amount_behind)
{
  const gchar *timing = (const gchar *[]){ "dissolve-duration", "dissolve-in",
    "dissolve-out" }[__i__];
  g_autoptr (GESTimeline) timeline = timeline_new ();

  set_children (add_burning_clip (timeline, 0), timing, 2.0);
  g_autoptr (Player) player = timeline_open (timeline);
  timeline_seek (player, SECONDS (2));
  timeline_save (timeline, "project.xges");
  g_clear_pointer (&player, player_free);

  g_autoptr (GESTimeline) loaded = timeline_load ("project.xges");
  set_children (effect_of (loaded), timing, 0.0);
  g_autoptr (GPtrArray) frames = timeline_render (loaded);
  for (gint i = 10; i < 30; i++)
    assert_pixel (
        FRAME (frames, i), 5, CLIP_HEIGHT - 1, clip_color (MARK, i - 10));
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
  tcase_add_test (tests, bin_serves_as_an_effect);
  tcase_add_test (tests, project_replays_no_target_amount);
  tcase_add_test (tests, project_of_the_first_release_renders);
  tcase_add_loop_test (
      tests, look_survives_saving_with_or_without_changes, 0, 2);
  tcase_add_test (
      tests, look_replaces_all_of_one_in_a_project_of_the_first_release);
  tcase_add_loop_test (tests, burns_in_and_out_follow_the_clip, 0, 5);
  tcase_add_test (tests, burn_out_ends_with_a_clip_that_is_sped_up);
  tcase_add_test (tests, each_piece_of_a_split_clip_burns_at_its_own_ends);
  tcase_add_loop_test (
      tests, bad_map_is_a_warning_and_the_built_in_pattern, 0, 4);
  tcase_add_loop_test (tests, saving_in_mid_burn_leaves_no_amount_behind, 0, 3);
}
