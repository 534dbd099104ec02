/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An input of the transition that waits for its start time. Each test runs on a
 * pair and on a reel. In both, B starts at 600 s. */

#include "numbered.h"
#include "suite.h"

#define TIMING \
  (__i__ % 2 ? "dissolve-out=1 sink_0::duration=601" \
             : "dissolve-start=600 dissolve-duration=1")
#define TEST_SOURCE \
  "videotestsrc ! video/x-raw,format=RGBA,width=4,height=4,framerate=10/1 ! glupload"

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

/* On EOS a source sets its pool flushing. With a demuxer, the only sign is that
 * the stream ends early. */
GST_START_TEST (application_may_end_the_output_while_an_input_waits)
{
  g_autofree gchar *a =
      __i__ & 2 ? write_clip ("a.mov", 0, 6010, 10, 1) : g_strdup (TEST_SOURCE);
  g_autofree gchar *b =
      __i__ & 2 ? write_clip ("b.mov", 1, 600, 10, 1) : g_strdup (TEST_SOURCE);
  g_autoptr (Player) player =
      player_new (WIPE_OF ("%s") "%s ! e.sink_0 %s ! e.sink_1", TIMING, a, b);

  player_skip (player, 5);

  /* Send EOS from another thread. The call returns only when each source has
   * stopped, and that needs frames to be pulled. */
  gst_element_call_async (player->pipeline,
      (GstElementCallAsyncFunc) (void (*) (void)) gst_element_send_event,
      gst_event_new_eos (), NULL);
  gint n_frames = 0;
  for (Frame *frame; (frame = player_pull (player)); frame_free (frame))
    fail_unless (++n_frames < 5000, "the output goes on");
}
GST_END_TEST

/* With that flag, a pipeline would treat the transition as the start of a
 * stream. */
GST_START_TEST (transition_is_not_flagged_as_a_source)
{
  g_autoptr (Player) player = rig_new (TRANSITION, "");

  fail_if (GST_OBJECT_FLAG_IS_SET (player->element, GST_ELEMENT_FLAG_SOURCE));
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
  tcase_add_loop_test (
      tests, application_may_end_the_output_while_an_input_waits, 0, 4);
  tcase_add_test (tests, transition_is_not_flagged_as_a_source);
  tcase_add_loop_test (
      tests, one_source_into_both_inputs_plays_side_by_side, 0, 2);
  tcase_add_loop_test (
      tests, one_source_into_both_inputs_cannot_wait_for_itself, 0, 4);
}
