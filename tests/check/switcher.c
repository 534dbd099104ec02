/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The take action. The inputs are not live, so every frame is predictable. Each
 * call is made between two given frames. */

#include "numbered.h"
#include "suite.h"

#define CAMERAS \
  NUMBERED (0, "") NUMBERED (1, "") NUMBERED (2, "") NUMBERED (3, "")

typedef struct
{
  gint after_frame; /* -1 ends a list */
  guint input;
  gdouble seconds;
} Call;

static GstPadProbeReturn
take_after_frame (GstPad *pad, GstPadProbeInfo *probe, gpointer calls)
{
  for (const Call *call = calls; call->after_frame >= 0; call++)
    if (GST_BUFFER_PTS (probe->data) == TENTHS (call->after_frame))
      g_signal_emit_by_name (
          GST_PAD_PARENT (pad), "take", call->input, call->seconds);
  return GST_PAD_PROBE_OK;
}

static GPtrArray *
play_calls (Player *player, Call *calls)
{
  player_probe (
      player, "e", "src", GST_PAD_PROBE_TYPE_BUFFER, take_after_frame, calls);
  return player_pull_all (player);
}

#define PLAY(player, ...) \
  play_calls (player, (Call[]){ __VA_ARGS__, { .after_frame = -1 } })

GST_START_TEST (every_take_burns_forwards)
{
  g_autoptr (Player) player = player_new (WIPE_OF ("") CAMERAS);
  g_autoptr (GPtrArray) frames =
      PLAY (player, { 1, 1, 0.4 }, { 7, 0, 0.4 }, { 13, 3, 0.4 });
  const gint order[] = { 0, 1, 0, 3 };

  assert_equals_int (frames->len, 20);
  for (gint i = 2; i < 20; i++) {
    const gint take = (i - 2) / 6;

    assert_wipe (FRAME (frames, i), order[take], i, order[take + 1], i,
        MIN ((i - 2) % 6 / 4.0, 1));
  }
  for (gint take = 1; take < 4; take++)
    assert_equals_int (player_pop_done_input (player), order[take]);
  assert_equals_int (player_pop_done_input (player), -1);
}
GST_END_TEST

GST_START_TEST (take_during_a_take_waits_and_only_the_latest_runs)
{
  g_autoptr (Player) player = player_new (WIPE_OF ("") CAMERAS);
  /* The later calls come either before or after the first take has begun. */
  const gint later = 1 + 2 * __i__;
  g_autoptr (GPtrArray) frames =
      PLAY (player, { 1, 1, 0.4 }, { later, 2, 0.4 }, { later, 3, 0.5 });

  assert_wipe (FRAME (frames, 5), 0, 5, 1, 5, 0.75);
  assert_only_input (FRAME (frames, 6), 1, 6);
  assert_wipe (FRAME (frames, 9), 1, 9, 3, 9, 0.4);
  assert_only_input (FRAME (frames, 19), 3, 19);
  assert_equals_int (player_pop_done_input (player), 1);
  assert_equals_int (player_pop_done_input (player), 3);
  assert_equals_int (player_pop_done_input (player), -1);
}
GST_END_TEST

GST_START_TEST (take_of_zero_duration_is_a_cut)
{
  g_autoptr (Player) player = player_new (WIPE_OF ("") CAMERAS);
  g_autoptr (GPtrArray) frames =
      PLAY (player, { 3, 2, 0 }, { 4, 1, -5 }, { 6, 3, NAN });

  assert_only_input (FRAME (frames, 3), 0, 3);
  assert_only_input (FRAME (frames, 4), 2, 4);
  assert_only_input (FRAME (frames, 5), 1, 5);
  assert_only_input (FRAME (frames, 19), 1, 19);
}
GST_END_TEST

GST_START_TEST (take_of_the_input_on_screen_reports_at_once)
{
  g_autoptr (Player) player = player_new (WIPE_OF ("amount=%d") CAMERAS, __i__);

  player_pause (player);
  player_take (player, __i__, 1);
  assert_equals_int (player_pop_done_input (player), __i__);

  g_autoptr (GPtrArray) frames = player_pull_all (player);
  for (guint i = 0; i < frames->len; i++)
    assert_only_input (FRAME (frames, i), __i__, i);
  assert_equals_int (player_pop_done_input (player), -1);
}
GST_END_TEST

GST_START_TEST (take_of_a_missing_pad_is_a_warning)
{
  g_autoptr (Player) player = player_new (WIPE_OF ("") CAMERAS);
  g_autoptr (GPtrArray) frames =
      PLAY (player, { 1, 1, 0.4 }, { 2, 2, 0.4 }, { 3, 9, 0.4 });

  player_expect (player, GST_MESSAGE_WARNING, "no sink_9");
  assert_only_input (FRAME (frames, 19), 2, 19);
}
GST_END_TEST

GST_START_TEST (take_starts_from_the_input_that_animate_reached)
{
  g_autoptr (Player) player = player_new (WIPE_OF ("") CAMERAS);

  player_animate (player, 1, 0.2);
  g_autoptr (GPtrArray) frames = PLAY (player, { 4, 0, 0.4 });
  assert_wipe (FRAME (frames, 6), 1, 6, 0, 6, 0.25);
  assert_equals_int (player_pop_done_input (player), 1);
  assert_equals_int (player_pop_done_input (player), 0);
}
GST_END_TEST

GST_START_TEST (take_overrides_built_in_timing)
{
  g_autoptr (Player) player = player_new (
      WIPE_OF ("dissolve-start=1 dissolve-duration=0.5 delay-b=false") CAMERAS);
  g_autoptr (GPtrArray) frames = PLAY (player, { 1, 2, 0.2 });

  assert_only_input (FRAME (frames, 12), 2, 12);
}
GST_END_TEST

GST_START_TEST (output_continues_until_every_input_ends)
{
  g_autoptr (Player) player = player_new (
      WIPE_OF ("") NUMBERED (0, "frames=30") NUMBERED (1, "frames=5"));
  g_autoptr (GPtrArray) frames = PLAY (player, { 0, 1, 0 }, { 2, 0, 0 });

  assert_equals_int (frames->len, 30);
  assert_only_input (FRAME (frames, 29), 0, 29);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  register_numbered_source ();
  tcase_add_test (tests, every_take_burns_forwards);
  tcase_add_loop_test (
      tests, take_during_a_take_waits_and_only_the_latest_runs, 0, 2);
  tcase_add_test (tests, take_of_zero_duration_is_a_cut);
  tcase_add_loop_test (
      tests, take_of_the_input_on_screen_reports_at_once, 0, 2);
  tcase_add_test (tests, take_of_a_missing_pad_is_a_warning);
  tcase_add_test (tests, take_starts_from_the_input_that_animate_reached);
  tcase_add_test (tests, take_overrides_built_in_timing);
  tcase_add_test (tests, output_continues_until_every_input_ends);
}
