/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A reel: inputs that play one after another. Unless a test says otherwise,
 * each input has 20 frames at 10 fps. */

#include "numbered.h"
#include "suite.h"

#define THREE_CLIPS NUMBERED (0, "") NUMBERED (1, "") NUMBERED (2, "")
#define STILL "frames=1 fps-n=0 stated=-1"

GST_START_TEST (each_input_overlaps_the_one_before)
{
  g_autoptr (Player) reel =
      player_new (WIPE_OF ("dissolve-out=0.5 sink_2::overlap=0") THREE_CLIPS);

  player_pause (reel);
  assert_near (player_duration (reel), 5.5, 0);
  g_autoptr (GPtrArray) frames = player_pull_all (reel);
  assert_equals_int (frames->len, 55);
  assert_only_input (FRAME (frames, 15), 0, 15);
  assert_wipe (FRAME (frames, 17), 0, 17, 1, 2, 0.4);
  assert_only_input (FRAME (frames, 20), 1, 5);
  assert_only_input (FRAME (frames, 34), 1, 19);
  assert_only_input (FRAME (frames, 35), 2, 0);
  assert_only_input (FRAME (frames, 54), 2, 19);
}
GST_END_TEST

GST_START_TEST (inputs_play_in_the_order_of_their_numbers)
{
  g_autoptr (Player) reel = player_new (WIPE_OF ("dissolve-out=1")
          NUMBERED (12, "") NUMBERED (3, "") NUMBERED (7, ""));
  g_autoptr (GPtrArray) frames = player_pull_all (reel);

  assert_equals_int (frames->len, 40);
  assert_wipe (FRAME (frames, 15), 3, 15, 7, 5, 0.5);
  assert_wipe (FRAME (frames, 25), 7, 15, 12, 5, 0.5);
}
GST_END_TEST

GST_START_TEST (inputs_with_different_start_timestamps_leave_no_gap)
{
  const gchar *late = "first=20000000000";
  g_autoptr (Player) reel = player_new (
      WIPE_OF ("dissolve-out=1") NUMBERED (0, "%s") NUMBERED (1, "%s"),
      __i__ ? late : "", __i__ ? "" : late);
  g_autoptr (GPtrArray) frames = player_pull_all (reel);

  assert_equals_int (frames->len, 30);
  assert_equals_uint64 (FRAME (frames, 0)->time, 0);
  assert_wipe (FRAME (frames, 15), 0, 15, 1, 5, 0.5);
  assert_near (player_duration (reel), 3, 0);
}
GST_END_TEST

GST_START_TEST (duration_cuts_a_long_clip_and_holds_a_short_one_or_a_still)
{
  g_autoptr (Player) reel = player_new (WIPE_OF (
      "dissolve-out=0.5 sink_0::duration=1 sink_1::duration=3 sink_2::duration=2")
          NUMBERED (0, "frames=200") NUMBERED (1, "") NUMBERED (2, STILL));
  g_autoptr (GPtrArray) frames = player_pull_all (reel);

  assert_equals_int (frames->len, 50);
  assert_wipe (FRAME (frames, 9), 0, 9, 1, 4, 0.8);
  assert_wipe (FRAME (frames, 32), 1, 19, 2, 0, 0.4);
  assert_only_input (FRAME (frames, 49), 2, 0);

  player_seek (reel, 1, TENTHS (31), GST_CLOCK_TIME_NONE);
  assert_replays (reel, frames, 31, 19);
}
GST_END_TEST

/* In one case the clip ends long before its reported duration, and in the other
 * long after. */
GST_START_TEST (reverse_play_finds_the_last_frame_of_a_held_clip)
{
  g_autoptr (Player) reel =
      player_new (WIPE_OF ("dissolve-out=0.5 sink_0::duration=9")
                      NUMBERED (0, "stated=%s") NUMBERED (1, ""),
          __i__ ? "500000000" : "8000000000");

  player_seek (reel, -1, TENTHS (60), TENTHS (62));
  g_autoptr (GPtrArray) frames = player_pull_all (reel);
  assert_equals_int (frames->len, 2);
  assert_only_input (FRAME (frames, 0), 0, 19);
}
GST_END_TEST

GST_START_TEST (reel_may_have_only_stills)
{
  g_autoptr (Player) reel = player_new (
      WIPE_OF ("dissolve-out=1 sink_0::duration=2 sink_1::duration=2")
          NUMBERED (0, STILL) NUMBERED (1, STILL));
  g_autoptr (GPtrArray) frames = player_pull_all (reel);

  assert_equals_int (frames->len, 3 * FRAME (frames, 0)->info.fps_n);
  for (guint i = 0; i < frames->len; i++)
    assert_wipe (FRAME (frames, i), 0, 0, 1, 0,
        CLAMP ((gdouble) FRAME (frames, i)->time / GST_SECOND - 1, 0, 1));

  player_seek (reel, 1, 0, GST_CLOCK_TIME_NONE);
  assert_replays (reel, frames, 0, frames->len);
}
GST_END_TEST

GST_START_TEST (input_of_unknown_length_plays_out_and_then_burns)
{
  g_autoptr (Player) reel = player_new (
      WIPE_OF ("dissolve-out=1") NUMBERED (0, "stated=-1") NUMBERED (1, ""));

  player_pause (reel);
  assert_near (player_duration (reel), -1, 0);
  g_autoptr (GPtrArray) frames = player_pull_all (reel);
  assert_equals_int (frames->len, 40);
  assert_only_input (FRAME (frames, 19), 0, 19);
  assert_wipe (FRAME (frames, 25), 0, 19, 1, 5, 0.5);
  assert_near (player_duration (reel), 4, 0);
}
GST_END_TEST

GST_START_TEST (overlaps_that_do_not_fit_shrink_with_a_warning)
{
  g_autoptr (Player) reel =
      player_new (WIPE_OF ("dissolve-out=3 sink_2::overlap=1")
              NUMBERED (0, "frames=40") NUMBERED (1, "") NUMBERED (2, ""));
  g_autoptr (GPtrArray) frames = player_pull_all (reel);

  player_expect (
      reel, GST_MESSAGE_WARNING, "sink_1 is shortened from 3.00 s to 1.50 s");
  player_expect (
      reel, GST_MESSAGE_WARNING, "sink_2 is shortened from 1.00 s to 0.50 s");
  assert_equals_int (frames->len, 60);
  assert_wipe (FRAME (frames, 31), 0, 31, 1, 6, 0.4);
  assert_wipe (FRAME (frames, 42), 1, 17, 2, 2, 0.4);
}
GST_END_TEST

GST_START_TEST (each_burn_is_eased_and_reports_its_input)
{
  g_autoptr (Player) reel = player_new (
      WIPE_OF ("dissolve-out=1 dissolve-easing=ease-in") THREE_CLIPS);
  g_autoptr (GPtrArray) frames = player_pull_all (reel);

  assert_wipe (FRAME (frames, 15), 0, 15, 1, 5, 0.25);
  assert_wipe (FRAME (frames, 25), 1, 15, 2, 5, 0.25);
  assert_equals_int (player_pop_done_input (reel), 1);
  assert_equals_int (player_pop_done_input (reel), 2);
  assert_equals_int (player_pop_done_input (reel), -1);
}
GST_END_TEST

/* Returns the middle frame of a burn that starts at `start`, drawn by a
 * two-input transition of the same clips. */
static Frame *
draw_with (const gchar *look, gdouble start)
{
  g_autoptr (Player) pair =
      player_new ("gldissolvetransition name=e dissolve-duration=1" TO_SINK
                  " numberedsrc mark=%.0f first=%.0f ! glupload ! e.sink_0"
                  " numberedsrc mark=%.0f ! glupload ! e.sink_1",
          start - 1, (start - 1) * GST_SECOND, start);

  player_set (pair, "%s dissolve-start=%.0f", look, start);
  g_autoptr (GPtrArray) frames = player_pull_all (pair);
  return g_ptr_array_steal_index (frames, (guint) (10 * start + 5));
}

GST_START_TEST (pad_preset_is_the_look_of_the_burn_that_brings_it_in)
{
  const gchar *looks[] = { "@paper", "burn-size=0.4 burn-color=0xff00ffff",
    "@frost noise-location=map.pgm", "@hologram" };
  g_autoptr (Player) saver = rig_new (TRANSITION, looks[2]);

  g_free (write_random_map ("map.pgm", 2, 50, 1));
  fail_unless (gst_preset_save_preset (GST_PRESET (saver->element), "mine"));
  g_autoptr (Player) reel = player_new (
      "gldissolvetransition name=e dissolve-out=1 %s sink_1::preset=paper sink_3::preset=mine sink_4::preset=hologram" TO_SINK
          THREE_CLIPS NUMBERED (3, "") NUMBERED (4, ""),
      looks[1]);
  g_autoptr (GPtrArray) frames = player_pull_all (reel);

  for (gint i = 0; i < 4; i++) {
    g_autoptr (Frame) expected = draw_with (looks[i], i + 1);
    assert_same_frame (FRAME (frames, 10 * i + 15), expected);
  }
  fail_unless (gst_preset_delete_preset (GST_PRESET (saver->element), "mine"));
}
GST_END_TEST

GST_START_TEST (unknown_preset_is_an_error_that_lists_the_known)
{
  g_autoptr (Player) reel =
      player_new (WIPE_OF ("dissolve-out=1 sink_2::preset=papre") THREE_CLIPS);

  gst_element_set_state (reel->pipeline, GST_STATE_PLAYING);
  g_autoptr (GError) error =
      player_expect_and_get (reel, GST_MESSAGE_ERROR, "papre");
  fail_unless (strstr (error->message, "paper"), "%s", error->message);
}
GST_END_TEST

GST_START_TEST (unknown_preset_does_not_stop_a_reel_that_has_begun)
{
  g_autoptr (Player) reel = player_new (WIPE_OF ("dissolve-out=1") THREE_CLIPS);

  player_pause (reel);
  gst_child_proxy_set (
      GST_CHILD_PROXY (reel->element), "sink_2::preset", "papre", NULL);
  player_expect (reel, GST_MESSAGE_WARNING, "papre");
  g_autoptr (GPtrArray) frames = player_pull_all (reel);
  assert_wipe (FRAME (frames, 25), 1, 15, 2, 5, 0.5);
}
GST_END_TEST

static void
add_clip (Player *reel, gint mark, const gchar *pad_name)
{
  g_autofree gchar *line =
      g_strdup_printf ("numberedsrc mark=%d ! glupload", mark);
  g_autofree gchar *name = g_strdup_printf ("clip%d", mark);

  player_add_input (reel, name, line, pad_name);
}

static void
remove_clip (Player *reel, gint mark)
{
  g_autofree gchar *name = g_strdup_printf ("clip%d", mark);

  player_remove_input (reel, name);
}

GST_START_TEST (clips_may_be_added_and_removed_while_playing)
{
  const gint n_clips = 12;
  g_autoptr (Player) reel = player_new (WIPE_OF ("dissolve-out=0.5"));

  add_clip (reel, 0, "sink_%u");
  add_clip (reel, 1, "sink_%u");
  player_play (reel);
  for (gint i = 0; i < 15 * n_clips + 5; i++) {
    const gint b = MIN (i / 15, n_clips - 1), number = i - 15 * b;
    g_autoptr (Frame) frame = player_pull (reel);

    assert_wipe (frame, b - 1, number + 15, b, number,
        b == 0 ? 1 : MIN (number / 5.0, 1));
    if (b > 0 && number == 5) {
      player_await_state (reel);
      assert_equals_int (player_pop_done_input (reel), b);
      remove_clip (reel, b - 1);
      if (b + 1 < n_clips)
        add_clip (reel, b + 1, "sink_%u");
    }
  }
  fail_if (player_pull (reel));
  assert_near (player_duration (reel), 1.5 * n_clips + 0.5, 0);

  fail_if (gst_element_seek_simple (
      reel->pipeline, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, 0));
  player_seek (reel, 1, TENTHS (15 * n_clips), GST_CLOCK_TIME_NONE);
  g_autoptr (GPtrArray) last = player_pull_all (reel);
  assert_equals_int (last->len, 5);
  assert_only_input (FRAME (last, 0), n_clips - 1, 15);
}
GST_END_TEST

GST_START_TEST (clip_that_has_not_begun_may_be_removed)
{
  g_autoptr (Player) reel = player_new (WIPE_OF ("dissolve-out=1"));

  for (gint i = 0; i < 3; i++)
    add_clip (reel, i, "sink_%u");
  player_skip (reel, 2);
  remove_clip (reel, 1);

  g_autoptr (GPtrArray) frames = player_pull_all (reel);
  assert_equals_int (frames->len, 28);
  assert_wipe (FRAME (frames, 13), 0, 15, 2, 5, 0.5);
}
GST_END_TEST

GST_START_TEST (clip_that_comes_late_plays_from_its_beginning)
{
  g_autoptr (Player) reel = player_new (WIPE_OF ("dissolve-out=1.5"));

  add_clip (reel, 0, "sink_%u");
  player_skip (reel, 8);
  add_clip (reel, 1, "sink_%u");

  /* The output is a frame or two ahead of what has been pulled. */
  g_autoptr (GPtrArray) frames = player_pull_all (reel);
  const gint start = (gint) frames->len - 20;
  fail_unless (start >= 0 && start <= 3, "it starts at frame %d", start);
  assert_wipe (FRAME (frames, start + 3), 0, start + 11, 1, 3, 0.2);
}
GST_END_TEST

GST_START_TEST (clip_before_the_one_on_screen_is_skipped_with_a_warning)
{
  g_autoptr (Player) reel =
      player_new (WIPE_OF ("dissolve-out=1") NUMBERED (5, ""));

  player_skip (reel, 2);
  add_clip (reel, 2, "sink_2");
  player_expect (reel, GST_MESSAGE_WARNING, "sink_2 is skipped");

  g_autoptr (GPtrArray) frames = player_pull_all (reel);
  assert_equals_int (frames->len, 18);
  assert_only_input (FRAME (frames, 17), 5, 19);
}
GST_END_TEST

GST_START_TEST (unlinked_pad_is_named_in_a_warning)
{
  g_autoptr (Player) reel =
      player_new (WIPE_OF ("dissolve-out=1") NUMBERED (0, ""));
  g_autoptr (GstPad) pad =
      gst_element_request_pad_simple (reel->element, "sink_%u");

  player_play (reel);
  player_expect (reel, GST_MESSAGE_WARNING, "nothing is linked to sink_1");
  gst_element_release_request_pad (reel->element, pad);
  g_autoptr (GPtrArray) frames = player_pull_all (reel);
  assert_equals_int (frames->len, 20);
}
GST_END_TEST

GST_START_TEST (take_only_skips_ahead)
{
  g_autoptr (Player) reel = player_new (WIPE_OF ("dissolve-out=1") THREE_CLIPS);

  player_take (reel, 2, 0.5);
  player_skip (reel, 7);
  player_take (reel, 0, 0.5);
  g_autoptr (GPtrArray) frames = player_pull_all (reel);

  player_expect (reel, GST_MESSAGE_WARNING, "can only skip ahead");
  assert_equals_int (frames->len, 13);
  assert_only_input (FRAME (frames, 0), 2, 7);
}
GST_END_TEST

static GstPadProbeReturn
refuse_late_frames (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  if (GST_BUFFER_PTS (probe->data) < GST_SECOND)
    return GST_PAD_PROBE_DROP;
  gst_buffer_unref (probe->data);
  GST_PAD_PROBE_INFO_FLOW_RETURN (probe) = GST_FLOW_NOT_NEGOTIATED;
  return GST_PAD_PROBE_HANDLED;
}

GST_START_TEST (refused_output_is_an_error_though_every_input_has_ended)
{
  g_autoptr (Player) player = player_new (
      "videotestsrc num-buffers=1 ! video/x-raw,width=4,height=4 ! glupload ! "
      "gldissolvetransition name=e dissolve-out=1 sink_0::duration=2" TO_SINK);

  player_probe (
      player, "e", "src", GST_PAD_PROBE_TYPE_BUFFER, refuse_late_frames, NULL);
  player_play (player);
  player_expect (player, GST_MESSAGE_ERROR, "does not take");
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_test (
      tests, refused_output_is_an_error_though_every_input_has_ended);
  register_numbered_source ();
  tcase_add_test (tests, each_input_overlaps_the_one_before);
  tcase_add_test (tests, inputs_play_in_the_order_of_their_numbers);
  tcase_add_loop_test (
      tests, inputs_with_different_start_timestamps_leave_no_gap, 0, 2);
  tcase_add_test (
      tests, duration_cuts_a_long_clip_and_holds_a_short_one_or_a_still);
  tcase_add_loop_test (
      tests, reverse_play_finds_the_last_frame_of_a_held_clip, 0, 2);
  tcase_add_test (tests, reel_may_have_only_stills);
  tcase_add_test (tests, input_of_unknown_length_plays_out_and_then_burns);
  tcase_add_test (tests, overlaps_that_do_not_fit_shrink_with_a_warning);
  tcase_add_test (tests, each_burn_is_eased_and_reports_its_input);
  tcase_add_test (tests, pad_preset_is_the_look_of_the_burn_that_brings_it_in);
  tcase_add_test (tests, unknown_preset_is_an_error_that_lists_the_known);
  tcase_add_test (tests, unknown_preset_does_not_stop_a_reel_that_has_begun);
  tcase_add_test (tests, clips_may_be_added_and_removed_while_playing);
  tcase_add_test (tests, clip_that_has_not_begun_may_be_removed);
  tcase_add_test (tests, clip_that_comes_late_plays_from_its_beginning);
  tcase_add_test (
      tests, clip_before_the_one_on_screen_is_skipped_with_a_warning);
  tcase_add_test (tests, unlinked_pad_is_named_in_a_warning);
  tcase_add_test (tests, take_only_skips_ahead);
}
