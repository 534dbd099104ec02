/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Seeks in the transition, with upstream elements that have realistic faults.
 * Each test runs on a pair and on a reel, which here give the same frames. A
 * and B have 40 frames each at 10 fps, and B starts at 3 s. */

#include "numbered.h"
#include "suite.h"

#define N_FRAMES 70
#define TIMING \
  (__i__ % 2 ? "dissolve-out=1" : "dissolve-start=3 dissolve-duration=1")

static Player *
transition_new (const gchar *timing, const gchar *a, const gchar *b)
{
  return player_new (WIPE_OF ("%s") NUMBERED (0, "frames=40 %s")
                         NUMBERED (1, "frames=40 %s"),
      timing, a, b);
}

static void
assert_frame (const Frame *frame, gint index)
{
  assert_wipe (
      frame, 0, index, 1, index - 30, CLAMP ((index - 30) / 10.0, 0, 1));
  assert_equals_uint64 (frame->time, TENTHS (index));
}

static void
assert_plays_from (Player *player, gint from)
{
  player_play (player);
  for (gint i = from; i < N_FRAMES; i++) {
    g_autoptr (Frame) frame = player_pull (player);
    assert_frame (frame, i);
  }
  fail_if (player_pull (player));
}

static void
assert_seeks_are_accurate (Player *player)
{
  const gint targets[] = { 33, 7, 62, 0, 39, 45 };

  for (gsize i = 0; i < G_N_ELEMENTS (targets); i++) {
    player_seek (player, 1, TENTHS (targets[i]), GST_CLOCK_TIME_NONE);
    assert_plays_from (player, targets[i]);
  }
}

/* As in MPEG-TS, where the decoder has to wait for the next key frame. */
GST_START_TEST (seek_is_retried_if_the_demuxer_overshoots)
{
  g_autoptr (Player) player =
      transition_new (TIMING, "key-frames=12", "key-frames=12");

  assert_seeks_are_accurate (player);
}
GST_END_TEST

static GstPadProbeReturn
note_seek_flags (GstPad *pad, GstPadProbeInfo *probe, gpointer flags)
{
  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_SEEK)
    gst_event_parse_seek (
        probe->data, NULL, NULL, flags, NULL, NULL, NULL, NULL);
  return GST_PAD_PROBE_OK;
}

/* Otherwise each input would snap to a different key frame. */
GST_START_TEST (key_unit_seek_reaches_the_inputs_as_an_accurate_one)
{
  g_autoptr (Player) player = transition_new (TIMING, "", "");
  GstSeekFlags flags[2] = { 0 };

  player_probe (player, "source0", "src", GST_PAD_PROBE_TYPE_EVENT_UPSTREAM,
      note_seek_flags, &flags[0]);
  player_probe (player, "source1", "src", GST_PAD_PROBE_TYPE_EVENT_UPSTREAM,
      note_seek_flags, &flags[1]);
  player_pause (player);
  fail_unless (gst_element_seek_simple (player->pipeline, GST_FORMAT_TIME,
      GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_KEY_UNIT | GST_SEEK_FLAG_SNAP_AFTER,
      TENTHS (35)));
  assert_plays_from (player, 35);
  for (gint i = 0; i < 2; i++)
    assert_equals_int (flags[i], GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_ACCURATE);
}
GST_END_TEST

/* The pipeline's seek reaches each demuxer twice, through the video and through
 * the audio. The order of the sinks decides which comes first. */
GST_START_TEST (audio_may_play_from_the_same_demuxers)
{
  const Container container = __i__ & 2 ? CONTAINER_MATROSKA : CONTAINER_MP4;
  const gboolean is_audio_first = __i__ & 4;
  const gchar *audio =
      " d0.audio_0 ! queue ! fakesink d1.audio_0 ! queue ! fakesink ";
  g_autofree gchar *a = write_numbered_file (container, 0, "frames=40", 40);
  g_autofree gchar *b = write_numbered_file (container, 1, "frames=40", 40);
  g_autoptr (Player) player = player_new ("%s" WIPE_OF ("%s") "%s%s%s",
      is_audio_first ? audio : "", TIMING, a, b, is_audio_first ? "" : audio);

  assert_seeks_are_accurate (player);
}
GST_END_TEST

/* The worst order: the audio branch's copy of the seek reaches the inputs
 * first. They play on from there, with few or no frames left, before the
 * transition gets the seek. */
GST_START_TEST (seek_may_reach_the_inputs_long_before_the_output)
{
  const gint target = ((const gint[]){ 62, 33, 39, 7 })[__i__ / 2];
  g_autoptr (Player) player = transition_new (TIMING, "", "");
  GstEvent *seek = gst_event_new_seek (1, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH,
      GST_SEEK_TYPE_SET, TENTHS (target), GST_SEEK_TYPE_SET, -1);

  player_pause (player);
  fail_unless (gst_element_send_event (
      player_get (player, "upload0"), gst_event_ref (seek)));
  fail_unless (gst_element_send_event (
      player_get (player, "upload1"), gst_event_ref (seek)));
  player_await_state (player);
  fail_unless (gst_element_send_event (player->pipeline, seek));
  assert_plays_from (player, target);
}
GST_END_TEST

GST_START_TEST (chunks_with_stop_times_add_up_to_the_whole)
{
  const GstClockTime chunk = 170 * GST_MSECOND;
  g_autoptr (Player) player =
      player_new (WIPE_OF ("%s") NUMBERED (0, "frames=100 fps-n=25")
                      NUMBERED (1, "frames=90 fps-n=30000 fps-d=1001"),
          TIMING);
  g_autoptr (GPtrArray) played = player_pull_all (player);
  const GstClockTime frame = FRAME (played, 1)->time;

  for (GstClockTime start = 0; start + chunk < 6 * GST_SECOND; start += chunk) {
    const guint from = start / frame, last = (start + chunk) / frame;

    player_seek (player, 1, start, start + chunk);
    assert_replays (player, played, from, last - from + 1);
  }
}
GST_END_TEST

GST_START_TEST (pad_offset_holds_in_a_seek_and_in_the_duration)
{
  const gint offset = ((const gint[]){ 10, -5 })[__i__ % 2];
  g_autoptr (Player) player =
      transition_new ("dissolve-start=3 dissolve-duration=1", "", "");
  g_autoptr (GstPad) pad = __i__ < 2
      ? gst_element_get_static_pad (player->element, "sink_1")
      : gst_element_get_static_pad (player_get (player, "upload1"), "src");

  gst_pad_set_offset (pad, offset * (gint64) TENTHS (1));
  player_pause (player);
  assert_near (player_duration (player), (N_FRAMES + offset) / 10.0, 0);
  g_autoptr (GPtrArray) played = player_pull_all (player);
  assert_only_input (FRAME (played, 50), 1, 20 - offset);

  for (guint from = 5; from < played->len; from += 15) {
    player_seek (player, 1, TENTHS (from), GST_CLOCK_TIME_NONE);
    assert_replays (player, played, from, played->len - from);
  }

  /* After a seek, only an offset on the transition's own pad may change. */
  if (__i__ < 2) {
    gst_pad_set_offset (pad, 0);
    assert_seeks_are_accurate (player);
  }
}
GST_END_TEST

/* The seek is sent to the element next to the transition, or further
 * upstream. */
GST_START_TEST (seek_sent_to_one_input_is_its_in_point)
{
  g_autoptr (Player) player = player_new (
      WIPE_OF ("%s") NUMBERED (0, "frames=40") NUMBERED (1, "frames=60"),
      TIMING);

  player_pause (player);
  fail_unless (gst_element_seek_simple (
      player_get (player, __i__ & 2 ? "source1" : "upload1"), GST_FORMAT_TIME,
      GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_ACCURATE, TENTHS (20)));

  g_autoptr (GPtrArray) played = player_pull_all (player);
  assert_equals_int (played->len, N_FRAMES);
  assert_wipe (FRAME (played, 35), 0, 35, 1, 25, 0.5);
  assert_near (player_duration (player), 7, 0);

  player_seek (player, 1, TENTHS (22), GST_CLOCK_TIME_NONE);
  assert_replays (player, played, 22, N_FRAMES - 22);
}
GST_END_TEST

GST_START_TEST (seek_that_one_input_refuses_changes_nothing)
{
  const gboolean a_refuses = __i__ & 2;
  g_autoptr (Player) player = transition_new (
      TIMING, a_refuses ? "refuses=1" : "", a_refuses ? "" : "refuses=1");

  gint n_decoded = 0;

  player_probe (player, "e", "sink_0", GST_PAD_PROBE_TYPE_BUFFER, count_probe,
      &n_decoded);
  player_play (player);
  for (gint i = 0; i < N_FRAMES; i++) {
    g_autoptr (Frame) frame = player_pull (player);

    assert_frame (frame, i);
    if (i == 5 || i == 31)
      fail_if (gst_element_seek (player->pipeline, i == 5 ? -1 : 1,
          GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, GST_SEEK_TYPE_SET, TENTHS (2),
          GST_SEEK_TYPE_SET, TENTHS (37)));
  }
  fail_if (player_pull (player));
  /* A must seek straight back to where it was, and not decode from frame 2. */
  fail_unless (n_decoded < 40 + 29, "%d frames were decoded", n_decoded);
}
GST_END_TEST

static void
seek_segment (GstElement *target, GstSeekFlags flags, gint from, gint to)
{
  fail_unless (gst_element_seek (target, 1, GST_FORMAT_TIME, flags,
      GST_SEEK_TYPE_SET, TENTHS (from), GST_SEEK_TYPE_SET,
      to == N_FRAMES ? -1 : (gint64) TENTHS (to)));
}

static GstClockTime
running_time_of (GstSample *sample)
{
  return gst_segment_to_running_time (gst_sample_get_segment (sample),
      GST_FORMAT_TIME, GST_BUFFER_PTS (gst_sample_get_buffer (sample)));
}

/* A seek may go to the pipeline or to the transition. */
static void
assert_loops (Player *player, gint from, gint to)
{
  gint n_frames = 0;

  player_pause (player);
  for (gint loop = 0; loop < 4; loop++) {
    seek_segment (loop == 2 ? player->element : player->pipeline,
        (loop == 0 ? GST_SEEK_FLAG_FLUSH : 0) |
            (loop < 3 ? GST_SEEK_FLAG_SEGMENT : 0),
        from, to);
    player_play (player);
    for (gint i = from; i < to; i++) {
      g_autoptr (GstSample) sample = player_pull_sample (player);
      fail_unless (sample);
      g_autoptr (Frame) frame = frame_from_sample (sample);

      assert_frame (frame, i);
      assert_equals_uint64 (running_time_of (sample), TENTHS (n_frames++));
    }
    if (loop < 3)
      player_await_segment_done (player);
  }
  fail_if (player_pull (player));
}

GST_START_TEST (segment_seeks_loop_without_a_gap)
{
  g_autoptr (Player) player = transition_new (TIMING, "", "");

  assert_loops (player, __i__ & 2 ? 25 : 0, __i__ & 2 ? 45 : N_FRAMES);
}
GST_END_TEST

GST_START_TEST (reel_of_one_input_loops_without_a_gap)
{
  g_autoptr (Player) reel =
      player_new (WIPE_OF ("dissolve-out=1") NUMBERED (0, "frames=40"));

  assert_loops (reel, 0, 20);
}
GST_END_TEST

static GstPadProbeReturn
count_flush (GstPad *pad, GstPadProbeInfo *probe, gpointer n_flushes)
{
  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_FLUSH_STOP &&
      GST_STATE_TARGET (GST_PAD_PARENT (pad)) == GST_STATE_PLAYING)
    g_atomic_int_inc ((gint *) n_flushes);
  return GST_PAD_PROBE_OK;
}

GST_START_TEST (loop_does_not_interrupt_the_audio)
{
  const Container container = __i__ & 2 ? CONTAINER_MATROSKA : CONTAINER_MP4;
  const gboolean is_audio_first = __i__ & 4;
  const gchar *audio = " fakesink name=audio d0.audio_0 ! queue ! audio. ";
  g_autofree gchar *a = write_numbered_file (container, 0, "frames=40", 40);
  g_autofree gchar *b = write_numbered_file (container, 1, "frames=40", 40);
  g_autoptr (Player) player = player_new ("%s" WIPE_OF ("%s") "%s%s%s",
      is_audio_first ? audio : "", TIMING, a, b, is_audio_first ? "" : audio);
  gint n_flushes = 0;

  player_probe (player, "audio", "sink", GST_PAD_PROBE_TYPE_EVENT_FLUSH,
      count_flush, &n_flushes);
  assert_loops (player, 15, 35);
  assert_equals_int (n_flushes, 0);
}
GST_END_TEST

/* The loop lies past the end of A's file, and B's times are not the output's.
 */
GST_START_TEST (loop_in_a_later_clip_goes_on_with_audio)
{
  const gchar *audio =
      " d0.audio_0 ! queue ! fakesink async=false d1.audio_0 ! queue ! fakesink async=false ";
  g_autofree gchar *a = write_numbered_file (CONTAINER_MP4, 0, "frames=40", 40);
  g_autofree gchar *b = write_numbered_file (CONTAINER_MP4, 1, "frames=40", 40);
  g_autoptr (Player) player = player_new ("%s" WIPE_OF ("%s") "%s%s%s",
      __i__ & 2 ? audio : "", TIMING, a, b, __i__ & 2 ? "" : audio);

  assert_loops (player, 50, 60);
}
GST_END_TEST

GST_START_TEST (input_that_refuses_segment_seeks_loops)
{
  g_autoptr (Player) player = transition_new (TIMING, "segments=0", "");

  assert_loops (player, 25, 45);
}
GST_END_TEST

GST_START_TEST (input_that_cannot_play_backwards_is_an_error)
{
  g_autoptr (Player) reel =
      transition_new ("dissolve-out=1", "segments=0", "segments=0");

  player_pause (reel);
  gst_element_seek (reel->pipeline, -1, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH,
      GST_SEEK_TYPE_SET, 0, GST_SEEK_TYPE_SET, TENTHS (60));
  player_expect (reel, GST_MESSAGE_ERROR, "cannot play backwards");
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  register_numbered_source ();
  tcase_add_loop_test (tests, seek_is_retried_if_the_demuxer_overshoots, 0, 2);
  tcase_add_loop_test (
      tests, key_unit_seek_reaches_the_inputs_as_an_accurate_one, 0, 2);
  tcase_add_loop_test (tests, audio_may_play_from_the_same_demuxers, 0, 8);
  tcase_add_loop_test (
      tests, seek_may_reach_the_inputs_long_before_the_output, 0, 8);
  tcase_add_loop_test (tests, chunks_with_stop_times_add_up_to_the_whole, 0, 2);
  tcase_add_loop_test (
      tests, pad_offset_holds_in_a_seek_and_in_the_duration, 0, 4);
  tcase_add_loop_test (tests, seek_sent_to_one_input_is_its_in_point, 0, 4);
  tcase_add_loop_test (
      tests, seek_that_one_input_refuses_changes_nothing, 0, 4);
  tcase_add_loop_test (tests, segment_seeks_loop_without_a_gap, 0, 4);
  tcase_add_test (tests, reel_of_one_input_loops_without_a_gap);
  tcase_add_loop_test (tests, loop_in_a_later_clip_goes_on_with_audio, 0, 4);
  tcase_add_loop_test (tests, input_that_refuses_segment_seeks_loops, 0, 2);
  tcase_add_test (tests, input_that_cannot_play_backwards_is_an_error);
  tcase_add_loop_test (tests, loop_does_not_interrupt_the_audio, 0, 8);
}
