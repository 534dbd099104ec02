/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An input of the transition that waits for its start time. Each test runs on a
 * pair and on a reel. In both, B starts at 600 s. */

#include "numbered.h"
#include "suite.h"

#define TIMING \
  (__i__ % 2 ? "dissolve-out=1 sink_0::duration=601" \
             : "dissolve-start=600 dissolve-duration=1")

static GstPadProbeReturn
count (GstPad *pad, GstPadProbeInfo *probe, gpointer counter)
{
  if (GST_IS_BUFFER (probe->data) ||
      GST_EVENT_TYPE (probe->data) == GST_EVENT_QOS)
    g_atomic_int_inc ((gint *) counter);
  return GST_PAD_PROBE_OK;
}

GST_START_TEST (waiting_input_pushes_only_a_few_frames)
{
  g_autoptr (Player) player =
      player_new (WIPE_OF ("%s latency=%d") NUMBERED (0, "frames=6010")
                      NUMBERED (1, "frames=6000"),
          TIMING, __i__ & 2 ? 2000000000 : 0);
  gint n_frames = 0;

  player_probe (
      player, "e", "sink_1", GST_PAD_PROBE_TYPE_BUFFER, count, &n_frames);
  player_skip (player, 200);
  /* Two frames are queued, and one is blocked until there is room. */
  assert_near (g_atomic_int_get (&n_frames), 2, 1);
}
GST_END_TEST

/* Otherwise its decoder would think that it was late, and drop its first
 * frames. */
GST_START_TEST (waiting_input_gets_no_qos)
{
  g_autoptr (Player) player = player_new (
      WIPE_OF ("%s") NUMBERED (0, "frames=6010") NUMBERED (1, ""), TIMING);
  gint n_events[2] = { 0 };

  player_probe (player, "upload0", "src", GST_PAD_PROBE_TYPE_EVENT_UPSTREAM,
      count, &n_events[0]);
  player_probe (player, "upload1", "src", GST_PAD_PROBE_TYPE_EVENT_UPSTREAM,
      count, &n_events[1]);
  player_skip (player, 5);
  gst_element_send_event (GST_ELEMENT (player->sink),
      gst_event_new_qos (GST_QOS_TYPE_OVERFLOW, 1, 0, TENTHS (5)));
  assert_equals_int (n_events[0], 1);
  assert_equals_int (n_events[1], 0);
}
GST_END_TEST

static void
note_freed (gpointer n_freed)
{
  g_atomic_int_inc ((gint *) n_freed);
}

/* A hardware decoder needs all its frames back before it changes size. A's
 * frame has gone on to the sink, and B's waits for its turn. */
GST_START_TEST (drain_query_returns_every_buffer_and_loses_no_frame)
{
  const gchar *names[] = { "a", "b" };
  g_autoptr (Frame) input = frame_new_opaque (16, 16, 1);
  g_autoptr (Player) rig = player_new (
      "gldissolvetransition name=e dissolve-start=600 dissolve-duration=1 ! gldownload ! video/x-raw ! fakesink name=out "
      "appsrc name=a format=time ! glupload ! e.sink_0 appsrc name=b format=time ! glupload ! e.sink_1");
  GstElement *sink = player_get (rig, "out");
  g_autoptr (GstSample) last = NULL;
  gint n_freed = 0;

  for (gint i = 0; i < 2; i++)
    rig_push_next (rig, names[i], &input->info,
        gst_buffer_new_wrapped_full (0, input->data, input->info.size, 0,
            input->info.size, &n_freed, note_freed));
  player_await_state (rig);
  assert_equals_int (g_atomic_int_get (&n_freed), 0);

  for (gint i = 0; i < 2; i++) {
    g_autoptr (GstQuery) drain = gst_query_new_drain ();

    fail_unless (
        gst_pad_peer_query (player_get (rig, names[i])->srcpads->data, drain));
    assert_equals_int (g_atomic_int_get (&n_freed), i + 1);
  }

  /* The output ends with B's one frame. */
  player_set (rig, "dissolve-start=0.2 dissolve-duration=0.1");
  for (gint i = 0; i < 2; i++)
    gst_app_src_end_of_stream (GST_APP_SRC (player_get (rig, names[i])));
  player_run_to_end (rig);
  g_object_get (sink, "last-sample", &last, NULL);
  g_autoptr (Frame) b = frame_from_sample (last);
  assert_same_frame (b, input);
}
GST_END_TEST

static Player *
split_and_join (const gchar *settings, const gchar *queue)
{
  return player_new (
      WIPE_OF (
          "%s") "numberedsrc frames=300 ! glupload ! tee name=t t. %s ! e.sink_0 t. %s ! e.sink_1",
      settings, queue, queue);
}

GST_START_TEST (one_source_into_both_inputs_plays_side_by_side)
{
  g_autoptr (Player) player =
      split_and_join ("dissolve-start=1 dissolve-duration=1 delay-b=false",
          __i__ ? "! queue" : "");
  g_autoptr (GPtrArray) played = player_pull_all (player);

  assert_equals_int (played->len, 300);
  assert_only_input (FRAME (played, 15), 0, 15);
  player_seek (player, 1, TENTHS (12), GST_CLOCK_TIME_NONE);
  assert_replays (player, played, 12, 288);
}
GST_END_TEST

GST_START_TEST (one_source_into_both_inputs_cannot_wait_for_itself)
{
  g_autoptr (Player) player =
      split_and_join (TIMING, __i__ & 2 ? "! queue" : "");

  gst_app_sink_set_max_buffers (player->sink, 0);
  player_play (player);
  player_expect (player, GST_MESSAGE_ERROR, "Open the source twice");
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  register_numbered_source ();
  tcase_add_loop_test (tests, waiting_input_pushes_only_a_few_frames, 0, 4);
  tcase_add_loop_test (tests, waiting_input_gets_no_qos, 0, 2);
  tcase_add_test (tests, drain_query_returns_every_buffer_and_loses_no_frame);
  tcase_add_loop_test (
      tests, one_source_into_both_inputs_plays_side_by_side, 0, 2);
  tcase_add_loop_test (
      tests, one_source_into_both_inputs_cannot_wait_for_itself, 0, 4);
}
