/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Changes to a look that takes time to prepare. A live stream continues with
 * the old look, and a non-live stream waits for the new one. */

#include "suite.h"

#define STILL "amount=0.5 fire-speed=0"
/* clocksync makes the source live, so that all sources start at time 0. Real
 * live sources start when their threads do, and a frame that lacks an input
 * needs other shader programs. */
#define CAMERA(argb) \
  "videotestsrc pattern=solid-color foreground-color=" #argb " ! " \
  "video/x-raw,format=RGBA,width=64,height=48,framerate=50/1 ! " \
  "clocksync sync=%d ! glupload"
#define BLACK_CAMERA CAMERA (0xff000000)
/* One minute of frames. */
#define MAX_FRAMES 3000
/* This latency is so long that every frame has all its inputs. */
#define LONG_LATENCY "latency=60000000000"

static const gchar *const changes[] = { "burn-style=fire", "softness=0.2",
  "noise-location=ramp.pgm", "noise-scale=3", "noise-seed=7" };

#define N_CASES ((gint) (N_ELEMENTS * G_N_ELEMENTS (changes)))
#define CASE_SUBJECT ((Subject) (__i__ % N_ELEMENTS))
#define CASE_CHANGE changes[__i__ / N_ELEMENTS]

static Frame *
draw_still (const gchar *change)
{
  g_autoptr (Frame) black = frame_new_solid (64, 48, 0xff000000);

  return draw_once (FILTER, black, STILL " %s", change);
}

static void
play_until (Player *player, const Frame *wanted, const Frame *meanwhile)
{
  for (gint i = 0; i < MAX_FRAMES; i++) {
    g_autoptr (Frame) frame = player_pull (player);

    if (frame_max_difference (frame, wanted) == 0)
      return;
    if (meanwhile)
      assert_same_frame (frame, meanwhile);
  }
  ck_abort_msg ("the look never came");
}

typedef struct
{
  Player *player;
  const gchar *change;
  GAsyncQueue *last_before; /* gets the last old frame's time in ms, plus 1 */
} PendingChange;

static GstPadProbeReturn
change_after_frame (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  const PendingChange *pending = data;

  player_set (pending->player, "%s", pending->change);
  g_async_queue_push (pending->last_before,
      GUINT_TO_POINTER (GST_BUFFER_PTS (probe->data) / GST_MSECOND + 1));
  return GST_PAD_PROBE_REMOVE;
}

/* Makes the change between two frames, and returns the second frame. */
static Frame *
pull_first_after (Player *player, const gchar *change)
{
  g_autoptr (GAsyncQueue) queue = g_async_queue_new ();
  PendingChange pending = { player, change, queue };
  guint last = 0;

  player_probe (player, "e", "src", GST_PAD_PROBE_TYPE_BUFFER,
      change_after_frame, &pending);
  for (;;) {
    g_autoptr (Frame) frame = player_pull (player);

    if (!last)
      last = GPOINTER_TO_UINT (g_async_queue_try_pop (queue));
    if (last && frame->time / GST_MSECOND >= last)
      return g_steal_pointer (&frame);
  }
}

static Player *
start_playing (gboolean is_live, Subject subject, const Frame *look)
{
  Player *player = player_new (
      BLACK_CAMERA " ! %s name=e %s " STILL TO_SINK CAMERA (0) " ! %s", is_live,
      subject_name (subject), subject == TRANSITION ? LONG_LATENCY : "",
      is_live, subject == TRANSITION ? "e.sink_1" : "fakesink sync=true");

  write_ramp_map ("ramp.pgm", 64, 1);
  player_play (player);
  play_until (player, look, NULL);
  player_await_state (player);
  return player;
}

GST_START_TEST (live_stream_keeps_the_old_look_until_the_new_is_ready)
{
  g_autoptr (Frame) old = draw_still ("");
  g_autoptr (Player) player = start_playing (TRUE, CASE_SUBJECT, old);
  g_autoptr (Frame) new = draw_still (CASE_CHANGE);
  g_autoptr (Frame) first = pull_first_after (player, CASE_CHANGE);

  fail_unless (frame_max_difference (new, old) > 0);
  assert_same_frame (first, old);
  play_until (player, new, old);
}
GST_END_TEST

GST_START_TEST (non_live_stream_waits_for_the_new_look)
{
  g_autoptr (Frame) old = draw_still ("");
  g_autoptr (Player) player = start_playing (FALSE, CASE_SUBJECT, old);
  g_autoptr (Frame) new = draw_still (CASE_CHANGE);
  g_autoptr (Frame) first = pull_first_after (player, CASE_CHANGE);

  assert_same_frame (first, new);
}
GST_END_TEST

GST_START_TEST (amount_applies_at_once_while_a_look_is_prepared)
{
  g_autoptr (Frame) old = draw_still ("");
  g_autoptr (Frame) expected = draw_still ("amount=0.7");
  g_autoptr (Player) player = start_playing (TRUE, SUBJECT, old);
  g_autoptr (Frame) first =
      pull_first_after (player, "burn-style=fire amount=0.7");

  assert_same_frame (first, expected);
}
GST_END_TEST

/* Each look is out of date by the time that it is ready. */
GST_START_TEST (constantly_changing_scale_still_updates_the_output)
{
  g_autoptr (Frame) shown = draw_still ("");
  g_autoptr (Player) player = start_playing (TRUE, SUBJECT, shown);
  gint n_looks = 0;

  player_keyframe (player, "noise-scale", 0.0, 0.1, 100.0, 0.9, -1.0);
  for (gint i = 0; i < MAX_FRAMES && n_looks < 3; i++) {
    Frame *frame = player_pull (player);

    n_looks += frame_max_difference (frame, shown) > 0;
    frame_free (shown);
    shown = frame;
  }
  assert_equals_int (n_looks, 3);
}
GST_END_TEST

GST_START_TEST (stream_may_stop_while_a_look_is_prepared)
{
  const GLSpy *spy = spy_on_gl ();
  g_autoptr (Frame) old = draw_still ("");
  Player *player = start_playing (TRUE, SUBJECT, old);

  frame_free (pull_first_after (player, "burn-style=fire noise-scale=2"));
  const gint n_live = spy->live_objects;
  player_free (player);
  fail_unless (n_live > 0);
  assert_equals_int (spy->live_objects, 0);
}
GST_END_TEST

static gint n_prepared, n_kept_old, n_dropped; /* atomic */

static void
note_progress (GstDebugCategory *category, GstDebugLevel level,
    const gchar *file, const gchar *function, gint line, GObject *object,
    GstDebugMessage *message, gpointer unused)
{
  const gchar *text = gst_debug_message_get (message);

  g_atomic_int_add (&n_prepared, g_str_equal (text, "a look is ready"));
  g_atomic_int_add (&n_kept_old, g_str_equal (text, "keeping the old look"));
  g_atomic_int_add (
      &n_dropped, g_str_equal (text, "a look is no longer prefetched"));
}

static void
play_until_count (Player *player, const gint *count, gint wanted)
{
  for (gint i = 0; g_atomic_int_get (count) < wanted; i++) {
    fail_unless (i < MAX_FRAMES);
    player_skip (player, 1);
  }
}

static void
take_and_wait (Player *player, gint input)
{
  player_take (player, input, 0.2);
  for (gint i = 0; player_pop_done_input (player) != input; i++) {
    fail_unless (i < MAX_FRAMES);
    player_skip (player, 1);
  }
}

GST_START_TEST (looks_of_pad_presets_are_prefetched_for_takes)
{
  const GLSpy *spy = spy_on_gl ();
  Player *player = player_new (
      "gldissolvetransition name=e sink_1::preset=pixels sink_2::preset=paper " LONG_LATENCY
          TO_SINK BLACK_CAMERA " ! e.sink_0 " BLACK_CAMERA
      " ! e.sink_1 " BLACK_CAMERA " ! e.sink_2",
      TRUE, TRUE, TRUE);

  gst_debug_remove_log_function (gst_debug_log_default);
  gst_debug_add_log_function (note_progress, NULL, NULL);
  gst_debug_set_threshold_for_name ("gldissolverender", GST_LEVEL_LOG);
  player_play (player);
  /* The first frame has one of the three looks. */
  play_until_count (player, &n_prepared, 2);

  const gint n_uploads = spy->map_uploads;
  for (gint take = 1; take <= 4; take++)
    take_and_wait (player, take % 3);
  assert_equals_int (g_atomic_int_get (&n_kept_old), 0);
  assert_equals_int (spy->map_uploads, n_uploads);

  assert_equals_int (g_atomic_int_get (&n_dropped), 0);
  gst_child_proxy_set (
      GST_CHILD_PROXY (player->element), "sink_2::preset", NULL, NULL);
  play_until_count (player, &n_dropped, 1);
  player_free (player);
  assert_equals_int (spy->live_objects, 0);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_loop_test (
      tests, live_stream_keeps_the_old_look_until_the_new_is_ready, 0, N_CASES);
  tcase_add_loop_test (
      tests, non_live_stream_waits_for_the_new_look, 0, N_CASES);
  add_test_of_both (tests, amount_applies_at_once_while_a_look_is_prepared);
  add_test_of_both (tests, constantly_changing_scale_still_updates_the_output);
  add_test_of_both (tests, stream_may_stop_while_a_look_is_prepared);
  tcase_add_test (tests, looks_of_pad_presets_are_prefetched_for_takes);
}
