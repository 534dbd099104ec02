/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What controls the amount. The frame rate is 10 fps. */

#include "suite.h"

/* Draws the next frame, checks that it shows the element's amount, and returns
 * that amount. */
static gdouble
next_amount (Player *rig)
{
  g_autoptr (Frame) input = frame_new_solid (2, 200, 0xffffffff);
  g_autoptr (Frame) output = rig_draw (rig, input);

  assert_near (frame_mean_transparency (output), player_amount (rig), 0.006);
  return player_amount (rig);
}

#define assert_amounts(rig, ...) \
  G_STMT_START \
  { \
    const gdouble amounts[] = { __VA_ARGS__ }; \
    for (gsize i = 0; i < G_N_ELEMENTS (amounts); i++) \
      assert_near (next_amount (rig), amounts[i], 1e-6); \
  } \
  G_STMT_END

#define END (-1.0)

GST_START_TEST (built_in_timing_follows_its_easing)
{
  const struct
  {
    const gchar *settings;
    gdouble at[5];
  } cases[] = {
    { "dissolve-easing=linear", { 0, 0.25, 0.5, 0.75, 1 } },
    { "dissolve-easing=ease-in", { 0, 0.0625, 0.25, 0.5625, 1 } },
    { "dissolve-easing=ease-out", { 0, 0.4375, 0.75, 0.9375, 1 } },
    { "dissolve-easing=ease-in-out", { 0, 0.15625, 0.5, 0.84375, 1 } },
    { "dissolve-easing=ease-in dissolve-reverse=true",
        { 1, 0.9375, 0.75, 0.4375, 0 } },
  };

  for (gsize c = 0; c < G_N_ELEMENTS (cases); c++) {
    g_autoptr (Player) rig = rig_new (SUBJECT,
        PLAIN_WIPE " amount=0.7 dissolve-start=0.1 dissolve-duration=0.4");
    const gdouble *at = cases[c].at;

    player_set (rig, "%s %s", cases[c].settings,
        SUBJECT == TRANSITION ? "delay-b=false" : "");
    assert_amounts (rig, at[0], at[0], at[1], at[2], at[3], at[4], at[4]);
  }
}
GST_END_TEST

GST_START_TEST (binding_is_followed_frame_by_frame)
{
  g_autoptr (Player) rig = rig_new (SUBJECT, PLAIN_WIPE);

  player_keyframe (rig, "amount", 0.0, 0.0, 0.2, 0.8, 0.4, 0.4, END);
  assert_amounts (rig, 0, 0.4, 0.8, 0.6, 0.4, 0.4);
}
GST_END_TEST

GST_START_TEST (other_properties_follow_bindings_too)
{
  g_autoptr (Frame) input = frame_new_opaque (32, 18, 1);
  g_autoptr (Player) rig = rig_new (SUBJECT, "amount=0.5");

  player_keyframe (rig, "sweep", 0.0, 0.0, 0.2, 1.0, END);
  for (gint i = 0; i < 3; i++) {
    g_autoptr (Frame) bound = rig_draw (rig, input);
    g_autoptr (Frame) set =
        draw_once (SUBJECT, input, "amount=0.5 sweep=%f", i / 2.0);
    assert_same_frame (bound, set);
  }
}
GST_END_TEST

GST_START_TEST (amount_priority_is_binding_then_animate_then_timing_then_value)
{
  g_autoptr (Player) rig = rig_new (FILTER, PLAIN_WIPE " amount=0.9");
  GstObject *element = GST_OBJECT (rig->element);

  assert_amounts (rig, 0.9);
  player_set (rig, "dissolve-duration=10");
  assert_amounts (rig, 0.01);
  player_animate (rig, 0.5, 0);
  assert_amounts (rig, 0.5, 0.5);
  player_keyframe (rig, "amount", 0.0, 0.3, END);
  assert_amounts (rig, 0.3);

  gst_object_set_control_binding_disabled (element, "amount", TRUE);
  assert_amounts (rig, 0.5);
  player_set (rig, "amount=0.8");
  assert_amounts (rig, 0.06);
  player_set (rig, "dissolve-duration=0");
  assert_amounts (rig, 0.8);

  gst_object_set_control_binding_disabled (element, "amount", FALSE);
  assert_amounts (rig, 0.3);
  player_set (rig, "amount=0.1");
  assert_amounts (rig, 0.3);
}
GST_END_TEST

static void
assert_amount_after_seek (
    Player *player, gdouble rate, gint tenths, gdouble amount)
{
  const GstClockTime time = tenths * GST_SECOND / 10;

  player_seek (player, rate, rate > 0 ? time : 0,
      rate > 0 ? GST_CLOCK_TIME_NONE : time + GST_SECOND / 10);
  player_play (player);
  g_autoptr (Frame) frame = player_pull (player);
  assert_near (frame->time, time, 0);
  assert_near (frame_mean_transparency (frame), amount, 0.5 / CLIP_HEIGHT);
}

GST_START_TEST (timing_and_bindings_use_stream_time)
{
  g_autoptr (Player) player = player_new (
      "videotestsrc ! video/x-raw,format=RGBA,width=4,height=%d,framerate=10/1 ! glupload ! gldissolve name=e " PLAIN_WIPE
          TO_SINK,
      CLIP_HEIGHT);

  player_set (player, "dissolve-start=1 dissolve-duration=1");
  assert_amount_after_seek (player, 1, 15, 0.5);
  assert_amount_after_seek (player, 2, 12, 0.2);
  assert_amount_after_seek (player, -1, 17, 0.7);

  player_set (player, "dissolve-duration=0");
  player_keyframe (player, "amount", 1.0, 0.2, 2.0, 0.7, END);
  assert_amount_after_seek (player, 1, 16, 0.5);
  /* Before the first keyframe, the value that was set comes back. */
  assert_amount_after_seek (player, 1, 5, 0);
}
GST_END_TEST

GST_START_TEST (buffers_without_timestamps_count_frames)
{
  g_autoptr (Frame) input = frame_new_solid (2, 100, 0xffffffff);
  g_autoptr (Player) rig = rig_new (FILTER, PLAIN_WIPE " dissolve-duration=1");
  const GstClockTime timestamps[] = { 0, GST_CLOCK_TIME_NONE, GST_SECOND / 2,
    GST_CLOCK_TIME_NONE };
  const gdouble amounts[] = { 0, 0.1, 0.5, 0.6 };

  for (gsize i = 0; i < G_N_ELEMENTS (amounts); i++) {
    g_autoptr (Frame) output = rig_draw_at (rig, input, timestamps[i]);
    assert_near (frame_mean_transparency (output), amounts[i], 0.005);
  }
}
GST_END_TEST

GST_START_TEST (animate_reaches_its_target_and_posts_one_message)
{
  g_autoptr (Player) rig =
      rig_new (SUBJECT, PLAIN_WIPE " amount=0.2 dissolve-easing=ease-in");

  assert_amounts (rig, 0.2);
  player_animate (rig, 1, 0.4);
  assert_amounts (rig, 0.2, 0.25, 0.4, 0.65);
  assert_near (player_pop_done (rig), -1, 0);
  assert_amounts (rig, 1, 1, 1);
  assert_near (player_pop_done (rig), 1, 0);
  assert_near (player_pop_done (rig), -1, 0);
}
GST_END_TEST

GST_START_TEST (animate_reverses_without_a_jump)
{
  g_autoptr (Player) rig = rig_new (SUBJECT, PLAIN_WIPE);

  player_animate (rig, 1, 0.5);
  assert_amounts (rig, 0, 0.2, 0.4, 0.6);
  player_animate (rig, 0, 0.3);
  assert_amounts (rig, 0.6, 0.4, 0.2, 0, 0);
  assert_near (player_pop_done (rig), 0, 0);
  assert_near (player_pop_done (rig), -1, 0);
}
GST_END_TEST

GST_START_TEST (setting_the_amount_ends_an_animation_silently)
{
  g_autoptr (Player) rig = rig_new (SUBJECT, PLAIN_WIPE);

  player_animate (rig, 1, 0.2);
  assert_amounts (rig, 0, 0.5);
  player_set (rig, "amount=0.3");
  assert_amounts (rig, 0.3, 0.3);
  assert_near (player_pop_done (rig), -1, 0);
}
GST_END_TEST

GST_START_TEST (animate_survives_bad_arguments)
{
  g_autoptr (Player) rig = rig_new (SUBJECT, PLAIN_WIPE " amount=0.5");

  player_animate (rig, NAN, 0);
  player_animate (rig, 1, NAN);
  player_animate (rig, 1, INFINITY);
  assert_amounts (rig, 0.5, 0.5);
  player_animate (rig, 7, -1);
  assert_amounts (rig, 1);
  player_animate (rig, -INFINITY, 0.1);
  assert_amounts (rig, 1, 0);
}
GST_END_TEST

GST_START_TEST (seek_into_the_middle_of_a_frame_keeps_its_amount)
{
  g_autofree gchar *clip = write_clip ("clip.mov", 0, 10, 10, 1);
  g_autoptr (Player) player = player_new (
      "%s ! gldissolve name=e dissolve-duration=1 " PLAIN_WIPE TO_SINK, clip);

  player_seek (player, 1, 470 * GST_MSECOND, GST_CLOCK_TIME_NONE);
  g_autoptr (GPtrArray) frames = player_pull_all (player);
  assert_near (frame_mean_transparency (FRAME (frames, 0)), 0.4, 0.001);
  assert_near (frame_mean_transparency (FRAME (frames, 1)), 0.5, 0.001);
}
GST_END_TEST

GST_START_TEST (animate_continues_across_a_seek)
{
  g_autofree gchar *clip = write_clip ("clip.mov", 0, 50, 10, 1);
  g_autoptr (Player) player =
      player_new ("%s ! gldissolve name=e " PLAIN_WIPE TO_SINK, clip);

  player_animate (player, 1, 1);
  player_seek (player, 1, 3 * GST_SECOND, GST_CLOCK_TIME_NONE);
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  for (guint i = 0; i <= 10; i++)
    assert_near (frame_mean_transparency (FRAME (frames, i)), i / 10.0, 0.001);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  add_test_of_both (tests, built_in_timing_follows_its_easing);
  add_test_of_both (tests, binding_is_followed_frame_by_frame);
  add_test_of_both (tests, other_properties_follow_bindings_too);
  tcase_add_test (
      tests, amount_priority_is_binding_then_animate_then_timing_then_value);
  tcase_add_test (tests, timing_and_bindings_use_stream_time);
  tcase_add_test (tests, buffers_without_timestamps_count_frames);
  add_test_of_both (tests, animate_reaches_its_target_and_posts_one_message);
  add_test_of_both (tests, animate_reverses_without_a_jump);
  add_test_of_both (tests, setting_the_amount_ends_an_animation_silently);
  add_test_of_both (tests, animate_survives_bad_arguments);
  tcase_add_test (tests, seek_into_the_middle_of_a_frame_keeps_its_amount);
  tcase_add_test (tests, animate_continues_across_a_seek);
}
