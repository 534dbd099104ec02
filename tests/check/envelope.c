/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The filter's dissolve-in, dissolve-hold and dissolve-out, and
 * dissolve-origin. The frame rate is 10 fps unless a test says otherwise. */

#include "numbered.h"
#include "suite.h"

#define STARTS_AT_10_HOURS "first=36000000000000"

static Player *
filter_new (const gchar *source, const gchar *settings)
{
  return player_new ("numberedsrc %s ! glupload ! gldissolve name=e " PLAIN_WIPE
                     " %s" TO_SINK,
      source, settings);
}

/* The tolerance is for rounding to whole rows, each 0.01 of the frame. */
#define assert_amounts(player, ...) \
  G_STMT_START \
  { \
    const gdouble amounts[] = { __VA_ARGS__ }; \
    g_autoptr (GPtrArray) frames = player_pull_all (player); \
    assert_equals_int (frames->len, G_N_ELEMENTS (amounts)); \
    for (guint i = 0; i < frames->len; i++) \
      assert_near ( \
          frame_mean_transparency (FRAME (frames, i)), amounts[i], 0.007); \
  } \
  G_STMT_END

GST_START_TEST (lower_third_dissolves_in_holds_and_dissolves_out)
{
  g_autoptr (Player) player = filter_new ("frames=13 stated=-1",
      "dissolve-start=0.2 dissolve-in=0.2 dissolve-hold=0.3 dissolve-out=0.4");

  assert_amounts (player, 1, 1, 1, 0.5, 0, 0, 0, 0, 0.25, 0.5, 0.75, 1, 1);
}
GST_END_TEST

GST_START_TEST (hold_with_no_burns_ends_in_a_cut)
{
  g_autoptr (Player) player =
      filter_new ("frames=5", "dissolve-start=0.1 dissolve-hold=0.2");

  assert_amounts (player, 0, 0, 0, 1, 1);
}
GST_END_TEST

GST_START_TEST (dissolve_in_and_out_follow_the_clip_length_and_the_easing)
{
  g_autoptr (Player) player =
      filter_new ("frames=8", "dissolve-in=0.2 dissolve-out=0.4");
  g_autoptr (Player) eased = filter_new (
      "frames=6", "dissolve-in=0.2 dissolve-out=0.2 dissolve-easing=ease-in");

  assert_amounts (player, 1, 0.5, 0, 0, 0.25, 0.5, 0.75, 1);
  player_seek (player, 1, TENTHS (4), TENTHS (6));
  assert_amounts (player, 0.25, 0.5);
  assert_amounts (eased, 1, 0.75, 0, 0, 0.25, 1);
}
GST_END_TEST

GST_START_TEST (burns_that_meet_in_a_short_clip_make_no_jump)
{
  g_autoptr (Player) player =
      filter_new ("frames=6", "dissolve-in=0.4 dissolve-out=0.4");

  assert_amounts (player, 1, 0.75, 0.5, 0.5, 0.75, 1);
}
GST_END_TEST

GST_START_TEST (last_frame_is_the_first_that_is_wholly_gone)
{
  const gchar *sources[] = { "frames=50 fps-n=25",
    "frames=47 fps-n=30000 fps-d=1001",
    /* A container rounds the duration to milliseconds, up or down. */
    "frames=47 fps-n=30000 fps-d=1001 stated=1568000000",
    "frames=47 fps-n=30000 fps-d=1001 stated=1569000000",
    ("frames=50 fps-n=25 " STARTS_AT_10_HOURS) };
  g_autoptr (Player) player = filter_new (sources[__i__], "dissolve-out=1");
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  assert_near (frame_mean_transparency (FRAME (frames, 0)), 0, 0);
  assert_near (
      frame_mean_transparency (FRAME (frames, frames->len - 2)), 0.965, 0.01);
  assert_near (frame_mean_transparency (FRAME (frames, frames->len - 1)), 1, 0);
}
GST_END_TEST

GST_START_TEST (unknown_length_is_one_warning_and_no_burn)
{
  g_autoptr (Player) player =
      filter_new ("frames=5 stated=-1", "dissolve-in=0.2 dissolve-out=0.2");

  assert_amounts (player, 1, 0.5, 0, 0, 0);
  player_expect (player, GST_MESSAGE_WARNING, "set dissolve-hold");
}
GST_END_TEST

GST_START_TEST (times_may_count_from_the_first_frame)
{
  const gchar *settings = "dissolve-start=0.1 dissolve-duration=0.2";
  g_autoptr (Player) by_stream =
      filter_new ("frames=4 " STARTS_AT_10_HOURS, settings);
  g_autoptr (Player) by_frame =
      filter_new ("frames=4 " STARTS_AT_10_HOURS, settings);

  assert_amounts (by_stream, 1, 1, 1, 1);
  player_set (by_frame, "dissolve-origin=first-frame");
  assert_amounts (by_frame, 0, 0, 0.5, 1);
  player_seek (by_frame, 1, TENTHS (360002), GST_CLOCK_TIME_NONE);
  assert_amounts (by_frame, 0.5, 1);
}
GST_END_TEST

GST_START_TEST (pair_may_count_from_the_first_frames)
{
  g_autoptr (Player) pair = player_new (WIPE_OF (
      "dissolve-origin=first-frame dissolve-start=1 dissolve-duration=1")
          NUMBERED (0, STARTS_AT_10_HOURS) NUMBERED (1, "first=20000000000"));
  g_autoptr (GPtrArray) frames = player_pull_all (pair);

  assert_equals_int (frames->len, 30);
  assert_wipe (FRAME (frames, 15), 0, 15, 1, 5, 0.5);
  player_seek (pair, 1, TENTHS (12), GST_CLOCK_TIME_NONE);
  assert_replays (pair, frames, 12, 18);
}
GST_END_TEST

GST_START_TEST (envelope_overrides_the_duration_and_animate_overrides_it)
{
  const gchar *settings = "dissolve-in=0.2 dissolve-duration=1 amount=0.3";
  g_autoptr (Player) timed = filter_new ("frames=3", settings);
  g_autoptr (Player) animated = filter_new ("frames=3", settings);

  assert_amounts (timed, 1, 0.5, 0);
  player_animate (animated, 0.7, 0);
  assert_amounts (animated, 0.7, 0.7, 0.7);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  register_numbered_source ();
  tcase_add_test (tests, lower_third_dissolves_in_holds_and_dissolves_out);
  tcase_add_test (tests, hold_with_no_burns_ends_in_a_cut);
  tcase_add_test (
      tests, dissolve_in_and_out_follow_the_clip_length_and_the_easing);
  tcase_add_test (tests, burns_that_meet_in_a_short_clip_make_no_jump);
  tcase_add_loop_test (
      tests, last_frame_is_the_first_that_is_wholly_gone, 0, 5);
  tcase_add_test (tests, unknown_length_is_one_warning_and_no_burn);
  tcase_add_test (tests, times_may_count_from_the_first_frame);
  tcase_add_test (tests, pair_may_count_from_the_first_frames);
  tcase_add_test (
      tests, envelope_overrides_the_duration_and_animate_overrides_it);
}
