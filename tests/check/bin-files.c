/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Files that are linked straight to dissolvetransition. */

#include "recording.h"
#include "suite.h"

#define OVERLAP 0.4
#define MAX_CLIPS 100
#define N_SEEDS 6

static const struct
{
  Container container;
  gint n_frames, rate, channels;
} files[] = {
  { CONTAINER_MP4, 12, 8000, 1 },
  { CONTAINER_MATROSKA, 15, 22050, 2 },
  { CONTAINER_MP4, 10, 0, 0 },
  { CONTAINER_MATROSKA, 11, 16000, 1 },
};

typedef struct
{
  Recording *recording;
  Player *player;
  ModelClip clips[MAX_CLIPS];
  gsize n_clips;
  gdouble length;
} Reel;

static void
write_files (void)
{
  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autofree gchar *path = g_strdup_printf ("clip%zu", i);

    write_clip_with_wave (path, files[i].container, (gint) i, files[i].n_frames,
        files[i].rate, files[i].channels);
  }
}

/* `between` is an element after each filesrc, or empty. */
static Reel
reel_new (gsize n_clips, const gchar *between)
{
  g_autoptr (GString) inputs = g_string_new (NULL);
  Reel reel = { .n_clips = n_clips, .length = OVERLAP };

  write_files ();
  for (gsize i = 0; i < n_clips; i++) {
    const gint mark = (gint) (i % G_N_ELEMENTS (files));

    reel.clips[i] =
        (ModelClip){ mark, reel.length - OVERLAP, i > 0 ? OVERLAP : 0,
          files[mark].n_frames / 10.0, files[mark].rate > 0, 0 };
    reel.length = reel.clips[i].start + reel.clips[i].length;
    g_string_append_printf (
        inputs, " filesrc location=clip%d %s ! e.", mark, between);
  }
  reel.player =
      player_new (BIN_OF ("dissolve-out=%g") "%s", OVERLAP, inputs->str);
  reel.recording = recording_new (reel.player);
  return reel;
}

static void
reel_clear (Reel *reel)
{
  recording_free (reel->recording);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reel, reel_clear)

static void
assert_reel (Reel *reel, gdouble from, gdouble to)
{
  player_run_to_end (reel->player);
  assert_plays (reel->recording, reel->clips, reel->n_clips, from, to, 1);
}

typedef struct
{
  GMutex lock;
  gint now, most;
} Count;

static void
count_decodebin (Count *count, GstElement *element, gint change)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&count->lock);

  if (g_str_equal (G_OBJECT_TYPE_NAME (element), "GstDecodeBin"))
    count->now += change;
  count->most = MAX (count->most, count->now);
}

static void
on_added (GstBin *pipeline, GstBin *bin, GstElement *element, Count *count)
{
  count_decodebin (count, element, 1);
}

static void
on_removed (GstBin *pipeline, GstBin *bin, GstElement *element, Count *count)
{
  count_decodebin (count, element, -1);
}

GST_START_TEST (hundred_files_stay_in_sync_and_run_few_decoders)
{
  static Count count;
  g_auto (Reel) reel = reel_new (MAX_CLIPS, "");

  g_signal_connect (reel.player->pipeline, "deep-element-added",
      G_CALLBACK (on_added), &count);
  g_signal_connect (reel.player->pipeline, "deep-element-removed",
      G_CALLBACK (on_removed), &count);
  player_pause (reel.player);
  assert_near (player_duration (reel.player), reel.length, 1e-3);
  player_seek (reel.player, 1, 70 * GST_SECOND, GST_CLOCK_TIME_NONE);
  assert_reel (&reel, 70, reel.length);
  player_seek (reel.player, 1, 0, GST_CLOCK_TIME_NONE);
  assert_reel (&reel, 0, reel.length);
  /* One thread opens the files in turn, and the output's thread suspends each.
   * So a few more are open if the output's thread is late. */
  fail_unless (
      count.most >= 2 && count.most <= 10, "%d ran at once", count.most);
}
GST_END_TEST

/* A queue cannot be pulled from, so those files are never closed. */
GST_START_TEST (random_seeks_keep_the_audio_with_the_video)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);
  g_auto (Reel) reel = reel_new (7, __i__ == 0 ? "! queue" : "");
  const gint end = (gint) lround (reel.length * 100);

  for (gint i = 0; i < 5; i++) {
    const gint from = g_rand_int_range (random, 0, end - 10);
    const gint length = g_rand_int_range (random, 10, end);
    const gint to = MIN (from + length, end);

    /* This one is overtaken while the next file is being opened. */
    player_seek (reel.player, 1,
        TENTHS (g_rand_int_range (random, 0, end)) / 10, GST_CLOCK_TIME_NONE);

    player_seek (reel.player, g_rand_boolean (random) ? 1 : 2,
        TENTHS (from) / 10, to < end ? TENTHS (to) / 10 : GST_CLOCK_TIME_NONE);
    assert_reel (&reel, from / 100.0, to / 100.0);
  }
}
GST_END_TEST

GST_START_TEST (segment_loop_has_no_gap)
{
  g_auto (Reel) reel = reel_new (5, "");
  const gint from = __i__ ? 7 : 0,
             to = __i__ ? 33 : (gint) lround (reel.length * 10);

  player_pause (reel.player);
  for (gint i = 0; i < 4; i++) {
    fail_unless (gst_element_seek (reel.player->pipeline, 1, GST_FORMAT_TIME,
        (i == 0 ? GST_SEEK_FLAG_FLUSH : 0) |
            (i < 3 ? GST_SEEK_FLAG_SEGMENT : 0),
        GST_SEEK_TYPE_SET, TENTHS (from), GST_SEEK_TYPE_SET,
        __i__ ? (gint64) TENTHS (to) : -1));
    player_play (reel.player);
    if (i < 3)
      player_await_segment_done (reel.player);
  }
  player_run_to_end (reel.player);
  assert_plays (
      reel.recording, reel.clips, reel.n_clips, from / 10.0, to / 10.0, 4);
}
GST_END_TEST

static GstPadProbeReturn
count_seek (GstPad *pad, GstPadProbeInfo *probe, gpointer count)
{
  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_SEEK)
    g_atomic_int_inc ((gint *) count);
  return GST_PAD_PROBE_OK;
}

GST_START_TEST (seek_reaches_a_demuxer_once)
{
  const ModelClip pair[] = { { 1, 0, 0, 1.5, 1, 0 }, { 3, 1, 0.4, 1.1, 1, 0 } };
  gint n_seeks = 0;

  write_files ();
  g_autoptr (Recording) recording = recording_new (player_new (BIN_OF (
      "dissolve-start=1 dissolve-duration=0.4") "filesrc location=clip1 ! matroskademux name=d d.video_0 ! queue name=v ! e.sink_0"
                                                " d.audio_0 ! queue name=a ! e.audio_0 filesrc location=clip3 ! e.sink_1"));

  player_probe (recording->player, "v", "src",
      GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, count_seek, &n_seeks);
  player_probe (recording->player, "a", "src",
      GST_PAD_PROBE_TYPE_EVENT_UPSTREAM, count_seek, &n_seeks);
  player_seek (recording->player, 1, TENTHS (6), GST_CLOCK_TIME_NONE);
  player_run_to_end (recording->player);
  assert_plays (recording, pair, 2, 0.6, 2.1, 1);
  assert_equals_int (n_seeks, 1);
}
GST_END_TEST

GST_START_TEST (file_that_is_still_opening_does_not_hold_a_live_output_up)
{
  g_autoptr (Player) player = player_new (
      "dissolvetransition name=e ! appsink name=sink sync=false videotestsrc is-live=true ! e. appsrc name=slow ! e.");

  gst_app_src_push_buffer (GST_APP_SRC (player_get (player, "slow")),
      gst_buffer_new_memdup ("RIFF", 4));
  player_skip (player, 3);
  gst_element_set_state (player->pipeline, GST_STATE_PAUSED);
  player_skip (player, 3);
}
GST_END_TEST

GST_START_TEST (reel_plays_again_after_a_stop)
{
  g_auto (Reel) reel = reel_new (5, "");

  /* The first time, the files are still being opened. */
  gst_element_set_state (reel.player->pipeline, GST_STATE_PAUSED);
  gst_element_set_state (reel.player->pipeline, GST_STATE_READY);
  player_pause (reel.player);
  gst_element_set_state (reel.player->pipeline, GST_STATE_READY);
  g_ptr_array_set_size (reel.recording->frames, 0);
  g_array_set_size (reel.recording->samples, 0);
  reel.recording->next_running_time = reel.recording->worst_gap = 0;
  assert_reel (&reel, 0, reel.length);
}
GST_END_TEST

GST_START_TEST (eos_ends_it_while_files_are_being_opened)
{
  g_auto (Reel) reel = reel_new (20, "");

  gst_element_set_state (reel.player->pipeline, GST_STATE_PLAYING);
  g_usleep (__i__ * G_USEC_PER_SEC / 50);
  gst_element_send_event (reel.player->pipeline, gst_event_new_eos ());
  player_run_to_end (reel.player);
}
GST_END_TEST

static void
write_still (gint mark)
{
  g_autoptr (Player) writer = player_new (
      "numberedsrc mark=%d frames=1 ! videoconvert ! videoscale method=0 add-borders=false ! video/x-raw,format=RGB,width=16,height=100,pixel-aspect-ratio=1/1 ! pngenc ! filesink buffer-mode=unbuffered location=still%d",
      mark, mark);

  player_run_to_end (writer);
}

GST_START_TEST (still_lasts_four_seconds_unless_it_has_a_duration)
{
  const ModelClip clips[] = { { 5, 0, 0, 0.1, 0, 0 },
    { 0, 3.6, 0.4, 1.2, 1, 0 }, { 6, 4.4, 0.4, 0.1, 0, 0 },
    { 5, 5, 0.4, 0.1, 0, 0 } };

  write_files ();
  write_still (5);
  write_still (6);
  g_autoptr (Recording) recording = recording_new (player_new (BIN_OF (
      "dissolve-out=0.4 sink_2::duration=1") "filesrc location=still5 ! e. filesrc location=clip0 ! e. filesrc location=still6 ! e. filesrc location=still5 ! e."));

  player_run_to_end (recording->player);
  assert_plays (recording, clips, 4, 0, 9, 1);
  for (gint from = 48; from >= 0; from -= 24) {
    player_seek (recording->player, 1, TENTHS (from), GST_CLOCK_TIME_NONE);
    player_run_to_end (recording->player);
    assert_plays (recording, clips, 4, from / 10.0, 9, 1);
  }
}
GST_END_TEST

static const struct
{
  const gchar *source, *cause;
} bad_files[] = {
  { "fakesrc num-buffers=0", "" },
  { "fakesrc num-buffers=9 sizetype=fixed filltype=zero", "type" },
  { "audiotestsrc num-buffers=9 ! wavenc", "It has no video" },
  { "numberedsrc ! capssetter join=false replace=true caps=video/x-dirac,width=2,height=100,framerate=10/1 ! matroskamux",
      "No decoder for video/x-dirac" },
};

GST_START_TEST (error_names_the_pad_the_file_and_the_cause)
{
  g_autoptr (Player) writer =
      player_new ("%s ! filesink buffer-mode=unbuffered location=bad%%s",
          bad_files[__i__].source);

  player_run_to_end (writer);
  write_files ();
  g_autoptr (Player) player = player_new (BIN_OF (
      "dissolve-out=0.4") "filesrc location=clip0 ! e. filesrc location=clip1 ! e. filesrc location=clip2 ! e. filesrc location=bad%%s ! e.");
  gst_element_set_state (player->pipeline, GST_STATE_PAUSED);

  g_autoptr (GError) error = player_expect_and_get (
      player, GST_MESSAGE_ERROR, "\"bad%s\" on sink_3 cannot be decoded: ");
  fail_unless (
      strstr (error->message, bad_files[__i__].cause), "%s", error->message);
}
GST_END_TEST

GST_START_TEST (file_serves_as_a_matte_for_each_burn)
{
  g_autoptr (Player) writer = player_new (
      "videotestsrc pattern=white num-buffers=4 ! video/x-raw,format=RGB,width=16,height=100,framerate=10/1 ! matroskamux ! filesink buffer-mode=unbuffered location=matte");

  player_run_to_end (writer);
  write_files ();
  g_autoptr (Recording) recording = recording_new (player_new (BIN_OF (
      "dissolve-out=0.4 matte-mode=track") "filesrc location=clip0 ! e. filesrc location=clip1 ! e. filesrc location=clip2 ! e. filesrc location=matte ! e.matte"));

  player_run_to_end (recording->player);
  assert_only_input (FRAME (recording->frames, 9), 1, 1);
  assert_only_input (FRAME (recording->frames, 20), 2, 1);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  register_numbered_elements ();
  tcase_add_test (tests, hundred_files_stay_in_sync_and_run_few_decoders);
  tcase_add_loop_test (
      tests, random_seeks_keep_the_audio_with_the_video, 0, N_SEEDS);
  tcase_add_loop_test (tests, segment_loop_has_no_gap, 0, 2);
  tcase_add_test (tests, seek_reaches_a_demuxer_once);
  tcase_add_test (
      tests, file_that_is_still_opening_does_not_hold_a_live_output_up);
  tcase_add_test (tests, reel_plays_again_after_a_stop);
  tcase_add_loop_test (tests, eos_ends_it_while_files_are_being_opened, 0, 4);
  tcase_add_test (tests, still_lasts_four_seconds_unless_it_has_a_duration);
  tcase_add_loop_test (tests, error_names_the_pad_the_file_and_the_cause, 0,
      G_N_ELEMENTS (bad_files));
  tcase_add_test (tests, file_serves_as_a_matte_for_each_burn);
}
