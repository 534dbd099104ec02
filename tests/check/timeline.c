/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* When the transition shows which frame. The wipe runs upwards, so mid-way A is
 * in the top row and B in the bottom one. */

#include "suite.h"

#define A_MARK 200
#define B_MARK 50
#define ONE_SECOND_EACH "dissolve-start=1 dissolve-duration=1"

typedef struct
{
  gint n_frames, fps_n, fps_d;
} Clip;

static Player *
join (Clip a, Clip b, const gchar *settings, const gchar *output)
{
  g_autofree gchar *a_line =
      write_clip ("a.mov", A_MARK, a.n_frames, a.fps_n, a.fps_d);
  g_autofree gchar *b_line =
      write_clip ("b.mov", B_MARK, b.n_frames, b.fps_n, b.fps_d);

  return player_new ("%s ! gldissolvetransition name=e " PLAIN_WIPE
                     " %s ! video/x-raw(memory:GLMemory)%s" TO_SINK
                     "%s name=b ! e.sink_1",
      a_line, settings, output, b_line);
}

/* Watches B just after its decoder, in a player made by join(). */
static void
probe_b (Player *player, GstPadProbeType type, GstPadProbeCallback callback,
    gpointer data)
{
  g_autoptr (GstPad) pad =
      gst_element_get_static_pad (player_get (player, "b"), "sink");

  gst_pad_add_probe (pad, type, callback, data, NULL);
}

#define assert_shows(frame, y, mark, number) \
  assert_pixel (frame, 0, y, 0xff000000U | (guint) (number) << 16 | (mark) << 8)
#define TOP 0
#define BOTTOM (CLIP_HEIGHT - 1)

static gint64
duration_of (Player *player)
{
  gint64 duration = -1;

  fail_unless (gst_element_query_duration (
      player->pipeline, GST_FORMAT_TIME, &duration));
  return duration;
}

static gint64
position_of (GstElement *element)
{
  gint64 position = -1;

  fail_unless (
      gst_element_query_position (element, GST_FORMAT_TIME, &position));
  return position;
}

GST_START_TEST (b_is_delayed_a_is_held_and_b_ends_the_output)
{
  const gint a_frames = ((const gint[]){ 5, 15, 20, 30, 50 })[__i__];
  g_autoptr (Player) player = join (
      (Clip){ a_frames, 10, 1 }, (Clip){ 20, 10, 1 }, ONE_SECOND_EACH, "");

  player_pause (player);
  assert_near (duration_of (player), 3 * GST_SECOND, 0);

  g_autoptr (GPtrArray) frames = player_pull_all (player);
  assert_equals_int (frames->len, 30);
  assert_near (position_of (player->element), 3 * GST_SECOND, 0);
  for (gint i = 0; i < 30; i++) {
    assert_equals_uint64 (FRAME (frames, i)->time, i * GST_SECOND / 10);
    if (i < 20)
      assert_shows (FRAME (frames, i), TOP, A_MARK, MIN (i, a_frames - 1));
    if (i > 10)
      assert_shows (FRAME (frames, i), BOTTOM, B_MARK, i - 10);
  }
}
GST_END_TEST

GST_START_TEST (b_is_not_delayed_without_timing_or_with_delay_b_off)
{
  const gchar *settings[] = { ONE_SECOND_EACH " delay-b=false",
    "dissolve-start=1 amount=0.5" };
  g_autoptr (Player) player =
      join ((Clip){ 30, 10, 1 }, (Clip){ 20, 10, 1 }, settings[__i__], "");
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  assert_equals_int (frames->len, 20);
  assert_near (duration_of (player), 2 * GST_SECOND, 0);
  assert_shows (FRAME (frames, 15), BOTTOM, B_MARK, 15);
}
GST_END_TEST

GST_START_TEST (in_reverse_a_is_the_incoming_video)
{
  g_autoptr (Player) player = join ((Clip){ 20, 10, 1 }, (Clip){ 13, 10, 1 },
      ONE_SECOND_EACH " dissolve-reverse=true", "");
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  assert_equals_int (frames->len, 30);
  assert_shows (FRAME (frames, 5), TOP, B_MARK, 5);
  assert_shows (FRAME (frames, 15), TOP, A_MARK, 5);
  assert_shows (FRAME (frames, 15), BOTTOM, B_MARK, 12);
}
GST_END_TEST

GST_START_TEST (start_may_be_moved_until_b_begins)
{
  g_autoptr (Player) player =
      join ((Clip){ 30, 10, 1 }, (Clip){ 10, 10, 1 }, ONE_SECOND_EACH, "");

  player_pause (player);
  player_set (player, "dissolve-start=2");
  g_autoptr (GPtrArray) frames = player_pull_all (player);
  assert_equals_int (frames->len, 30);
  assert_shows (FRAME (frames, 25), BOTTOM, B_MARK, 5);
}
GST_END_TEST

static const struct
{
  Clip a, b;
  const gchar *output;
} mixed_rates[] = {
  { { 38, 25, 1 }, { 60, 30000, 1001 }, "" },
  { { 90, 30000, 1001 }, { 50, 25, 1 }, "" },
  { { 90, 60, 1 }, { 60, 30000, 1001 }, ",framerate=25/1" },
};

static Player *
join_mixed_rates (gint i)
{
  return join (mixed_rates[i].a, mixed_rates[i].b, ONE_SECOND_EACH,
      mixed_rates[i].output);
}

GST_START_TEST (unequal_frame_rates_stay_in_step)
{
  const Clip a = mixed_rates[__i__].a, b = mixed_rates[__i__].b;
  g_autoptr (Player) player = join_mixed_rates (__i__);
  g_autoptr (GPtrArray) frames = player_pull_all (player);
  const Frame *last = FRAME (frames, frames->len - 1);

  assert_near (
      last->time + last->duration, duration_of (player), last->duration);
  for (guint i = 0; i < frames->len; i++) {
    const Frame *frame = FRAME (frames, i);
    const gdouble seconds = (gdouble) frame->time / GST_SECOND;

    /* The input frame shown is the one that covers a time early in the output
     * frame. */
    if (seconds < 1.9)
      assert_near (frame_at (frame, 0, TOP)[RED],
          MIN (seconds * a.fps_n / a.fps_d, a.n_frames - 1), 0.999);
    if (seconds > 1.1)
      assert_near (frame_at (frame, 0, BOTTOM)[RED],
          (seconds - 1) * b.fps_n / b.fps_d, 0.999);
  }
}
GST_END_TEST

/* Each frame must equal the one that normal playback gave for its time. */
static void
assert_frames_of (GPtrArray *played, GPtrArray *frames, gint from, gint step)
{
  for (gint i = 0; i < (gint) frames->len; i++) {
    const gint index = from + i * step;

    fail_unless (index >= 0 && index < (gint) played->len);
    assert_near (FRAME (frames, i)->time, FRAME (played, index)->time, 2);
    assert_same_frame (FRAME (frames, i), FRAME (played, index));
  }
}

GST_START_TEST (seeks_give_the_same_frames_as_playback)
{
  g_autoptr (Player) player = join_mixed_rates (__i__);
  g_autoptr (GPtrArray) played = player_pull_all (player);
  const gint n_frames = (gint) played->len;

  for (gint from = n_frames - 1; from >= 0; from -= 7) {
    /* Every second seek goes to the middle of a frame, and every third has rate
     * 2. */
    const GstClockTime time =
        FRAME (played, from)->time + (from % 2 ? 20 * GST_MSECOND : 0);

    player_seek (player, from % 3 ? 1 : 2, time, GST_CLOCK_TIME_NONE);
    assert_near (position_of (player->pipeline), time, 2);
    g_autoptr (GPtrArray) frames = player_pull_all (player);
    assert_equals_int (frames->len, n_frames - from);
    assert_frames_of (played, frames, from, 1);
  }
}
GST_END_TEST

GST_START_TEST (seek_may_stop_before_b_begins_or_start_past_the_end)
{
  g_autoptr (Player) player = join_mixed_rates (0);
  g_autoptr (GPtrArray) played = player_pull_all (player);

  player_seek (player, 1, FRAME (played, 4)->time, FRAME (played, 12)->time);
  g_autoptr (GPtrArray) early = player_pull_all (player);
  assert_equals_int (early->len, 8);
  assert_frames_of (played, early, 4, 1);

  player_seek (player, 1, 10 * GST_SECOND, GST_CLOCK_TIME_NONE);
  g_autoptr (GPtrArray) late = player_pull_all (player);
  assert_equals_int (late->len, 0);
}
GST_END_TEST

GST_START_TEST (unsupported_seek_is_refused_and_changes_nothing)
{
  const GstSeekFlags flags[] = { GST_SEEK_FLAG_NONE, GST_SEEK_FLAG_ACCURATE };
  g_autoptr (Player) player = join_mixed_rates (0);
  g_autoptr (GPtrArray) played = player_pull_all (player);

  player_seek (player, 1, 0, GST_CLOCK_TIME_NONE);
  fail_if (gst_element_seek_simple (
      player->pipeline, GST_FORMAT_TIME, flags[__i__], GST_SECOND));
  g_autoptr (GPtrArray) frames = player_pull_all (player);
  assert_equals_int (frames->len, played->len);
  assert_frames_of (played, frames, 0, 1);
}
GST_END_TEST

/* The player must output 30 frames at 10 fps. */
static void
assert_seeks_match_playing (Player *player)
{
  g_autoptr (GPtrArray) played = player_pull_all (player);

  assert_equals_int (played->len, 30);
  for (gint from = 0; from < 30; from += 7) {
    player_seek (player, 1, FRAME (played, from)->time, GST_CLOCK_TIME_NONE);
    g_autoptr (GPtrArray) frames = player_pull_all (player);
    assert_equals_int (frames->len, 30 - from);
    assert_frames_of (played, frames, from, 1);
  }
}

GST_START_TEST (still_is_held_across_a_seek)
{
  g_autofree gchar *b_line = write_clip ("b.mov", B_MARK, 20, 10, 1);

  /* Like a decoded still, this source accepts a seek and sends nothing more. */
  g_autoptr (Player) player = player_new (
      "videotestsrc num-buffers=1 ! video/x-raw,format=RGBA,width=32,height=20,framerate=0/1"
      " ! glupload ! gldissolvetransition name=e " PLAIN_WIPE
      " " ONE_SECOND_EACH
      " ! video/x-raw(memory:GLMemory),framerate=10/1" TO_SINK "%s ! e.sink_1",
      b_line);
  assert_seeks_match_playing (player);
}
GST_END_TEST

/* Simulates an FLV or MPEG demuxer, whose stream time starts after 0. */
static GstPadProbeReturn
start_at_half_a_second (GstPad *pad, GstPadProbeInfo *probe, gpointer unused)
{
  const gint64 first_time = GST_SECOND / 2;
  GstEvent *event = probe->data;
  GstSegment segment;
  GstSeekFlags flags;
  gint64 start;

  if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT) {
    gst_event_copy_segment (event, &segment);
    segment.time += first_time;
    probe->data = gst_event_new_segment (&segment);
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_SEEK) {
    gst_event_parse_seek (event, NULL, NULL, &flags, NULL, &start, NULL, NULL);
    probe->data = gst_event_new_seek (1, GST_FORMAT_TIME, flags,
        GST_SEEK_TYPE_SET, MAX (start - first_time, 0), GST_SEEK_TYPE_SET, -1);
  } else {
    return GST_PAD_PROBE_OK;
  }
  gst_event_set_seqnum (probe->data, gst_event_get_seqnum (event));
  gst_event_unref (event);
  return GST_PAD_PROBE_OK;
}

GST_START_TEST (input_that_starts_past_time_0_keeps_its_place_in_a_seek)
{
  g_autoptr (Player) player =
      join ((Clip){ 30, 10, 1 }, (Clip){ 20, 10, 1 }, ONE_SECOND_EACH, "");

  probe_b (player, GST_PAD_PROBE_TYPE_EVENT_BOTH, start_at_half_a_second, NULL);
  assert_seeks_match_playing (player);
}
GST_END_TEST

GST_START_TEST (application_may_end_the_output_before_b_begins)
{
  g_autoptr (Player) player = join ((Clip){ 30, 10, 1 }, (Clip){ 20, 10, 1 },
      "dissolve-start=60 dissolve-duration=1", "");

  player_play (player);
  frame_free (player_pull (player));
  gst_element_send_event (player->pipeline, gst_event_new_eos ());
  g_autoptr (GPtrArray) frames = player_pull_all (player);
  fail_unless (frames->len < 30, "%u more frames came", frames->len);

  /* After a seek, A is held again. */
  player_seek (player, 1, 59 * GST_SECOND, GST_CLOCK_TIME_NONE);
  g_autoptr (GPtrArray) resumed = player_pull_all (player);
  assert_equals_int (resumed->len, 30);
}
GST_END_TEST

GST_START_TEST (plays_backwards)
{
  g_autoptr (Player) player = join_mixed_rates (__i__);
  g_autoptr (GPtrArray) played = player_pull_all (player);

  for (gint last = (gint) played->len - 2; last > 0; last -= 25) {
    player_seek (player, last % 2 ? -1 : -2, 0, FRAME (played, last + 1)->time);
    g_autoptr (GPtrArray) frames = player_pull_all (player);
    assert_equals_int (frames->len, last + 1);
    assert_frames_of (played, frames, last, -1);
  }
}
GST_END_TEST

static GstPadProbeReturn
note_qos_time (GstPad *pad, GstPadProbeInfo *probe, gpointer time)
{
  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_QOS)
    gst_event_parse_qos (probe->data, NULL, NULL, NULL, time);
  return GST_PAD_PROBE_OK;
}

/* Otherwise B's decoder would think it was a second late, and drop frames. */
GST_START_TEST (qos_is_converted_to_the_running_time_of_b)
{
  g_autoptr (Player) player =
      join ((Clip){ 30, 10, 1 }, (Clip){ 20, 10, 1 }, ONE_SECOND_EACH, "");
  GstClockTime time = GST_CLOCK_TIME_NONE;

  probe_b (player, GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, note_qos_time, &time);
  player_play (player);
  for (gint i = 0; i < 16; i++)
    frame_free (player_pull (player));
  gst_element_send_event (GST_ELEMENT (player->sink),
      gst_event_new_qos (GST_QOS_TYPE_OVERFLOW, 1, 0, 1500 * GST_MSECOND));
  assert_near (time, 500 * GST_MSECOND, 0);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_loop_test (
      tests, b_is_delayed_a_is_held_and_b_ends_the_output, 0, 5);
  tcase_add_loop_test (
      tests, b_is_not_delayed_without_timing_or_with_delay_b_off, 0, 2);
  tcase_add_test (tests, in_reverse_a_is_the_incoming_video);
  tcase_add_test (tests, start_may_be_moved_until_b_begins);
  tcase_add_loop_test (tests, unequal_frame_rates_stay_in_step, 0, 3);
  tcase_add_loop_test (tests, seeks_give_the_same_frames_as_playback, 0, 3);
  tcase_add_test (tests, seek_may_stop_before_b_begins_or_start_past_the_end);
  tcase_add_loop_test (
      tests, unsupported_seek_is_refused_and_changes_nothing, 0, 2);
  tcase_add_test (tests, still_is_held_across_a_seek);
  tcase_add_test (
      tests, input_that_starts_past_time_0_keeps_its_place_in_a_seek);
  tcase_add_test (tests, application_may_end_the_output_before_b_begins);
  tcase_add_loop_test (tests, plays_backwards, 0, 3);
  tcase_add_test (tests, qos_is_converted_to_the_running_time_of_b);
}
