/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Where a clip and the transition's output end. Clips have 10 fps. */

#include "numbered.h"
#include "suite.h"

#define STILL "frames=1 fps-n=0 stated=-1"

static Player *
reel_with_long_audio (Container container)
{
  g_autofree gchar *a = write_numbered_file (container, 0, "", 60);
  g_autofree gchar *b = write_numbered_file (container, 1, "", 60);
  g_autofree gchar *c = write_numbered_file (container, 2, "", 60);

  return player_new (WIPE_OF ("dissolve-out=0.5") "%s%s%s", a, b, c);
}

GST_START_TEST (mp4_with_longer_audio_plays_on_while_it_burns)
{
  g_autoptr (Player) reel = reel_with_long_audio (CONTAINER_MP4);
  g_autoptr (GPtrArray) frames = player_pull_all (reel);

  assert_equals_int (frames->len, 50);
  assert_wipe (FRAME (frames, 17), 0, 17, 1, 2, 0.4);
  assert_wipe (FRAME (frames, 32), 1, 17, 2, 2, 0.4);
  assert_only_input (FRAME (frames, 49), 2, 19);
}
GST_END_TEST

/* Matroska states only the length of its longest stream. */
GST_START_TEST (clip_that_ends_early_burns_from_there)
{
  const gchar *truncated = "stated=6000000000";
  g_autoptr (Player) reel = __i__
      ? reel_with_long_audio (CONTAINER_MATROSKA)
      : player_new (WIPE_OF ("dissolve-out=0.5") NUMBERED (0, "%s")
                        NUMBERED (1, "%s") NUMBERED (2, "%s"),
            truncated, truncated, truncated);

  /* Nothing has shown yet that the first two are short. */
  player_seek (reel, 1, TENTHS (42), TENTHS (43));
  g_autoptr (GPtrArray) sought = player_pull_all (reel);
  assert_wipe (FRAME (sought, 0), 1, 19, 2, 2, 0.4);

  player_seek (reel, 1, 0, GST_CLOCK_TIME_NONE);
  g_autoptr (GPtrArray) frames = player_pull_all (reel);
  assert_equals_int (frames->len, 60);
  assert_only_input (FRAME (frames, 19), 0, 19);
  assert_wipe (FRAME (frames, 22), 0, 19, 1, 2, 0.4);
  assert_only_input (FRAME (frames, 59), 2, 19);
  assert_near (player_duration (reel), 6, 0);
}
GST_END_TEST

/* Its first segment looks just like that of a file with longer audio. */
GST_START_TEST (clip_with_several_edits_plays_them_all)
{
  g_autoptr (Player) reel = player_new (WIPE_OF ("dissolve-out=0.5")
          NUMBERED (0, "frames=50 edit=20") NUMBERED (1, ""));

  if (__i__) {
    player_seek (reel, 1, TENTHS (30), TENTHS (31));
    g_autoptr (GPtrArray) sought = player_pull_all (reel);
    assert_only_input (FRAME (sought, 0), 0, 30);
    player_seek (reel, 1, 0, GST_CLOCK_TIME_NONE);
  }

  g_autoptr (GPtrArray) frames = player_pull_all (reel);
  assert_equals_int (frames->len, 65);
  for (gint i = 0; i <= 45; i++)
    assert_only_input (FRAME (frames, i), 0, i);
}
GST_END_TEST

/* A fragmented MP4 states only the fragments that have been read, and MPEG-TS
 * an estimate. */
GST_START_TEST (clip_that_outlasts_its_estimated_length_plays_whole)
{
  g_autoptr (Player) reel = player_new (WIPE_OF ("dissolve-out=0.5")
          NUMBERED (0, "frames=50 stated=2000000000") NUMBERED (1, ""));

  player_seek (reel, 1, TENTHS (60), TENTHS (63));
  g_autoptr (GPtrArray) sought = player_pull_all (reel);
  assert_equals_int (sought->len, 3);
  assert_only_input (FRAME (sought, 0), 1, 15);

  player_seek (reel, 1, 0, GST_CLOCK_TIME_NONE);
  g_autoptr (GPtrArray) frames = player_pull_all (reel);

  assert_equals_int (frames->len, 65);
  assert_wipe (FRAME (frames, 49), 0, 49, 1, 4, 0.8);
}
GST_END_TEST

GST_START_TEST (short_b_is_held_until_the_burn_is_over)
{
  const gchar *cases[][2] = { { "", STILL }, { "delay-b=false", STILL },
    { "", "frames=1" } };
  g_autoptr (Player) pair =
      player_new (WIPE_OF ("dissolve-start=1 dissolve-duration=0.8 %s")
                      NUMBERED (0, "frames=30") NUMBERED (1, "%s"),
          cases[__i__][0], cases[__i__][1]);
  g_autoptr (GPtrArray) frames = player_pull_all (pair);

  assert_equals_int (frames->len, 19);
  assert_wipe (FRAME (frames, 14), 0, 14, 1, 0, 0.5);
  assert_only_input (FRAME (frames, 18), 1, 0);
  assert_near (player_duration (pair), 1.9, 0);
}
GST_END_TEST

GST_START_TEST (still_b_with_no_timing_lasts_as_long_as_a)
{
  g_autoptr (Player) pair =
      player_new (WIPE_OF ("amount=0.5") NUMBERED (0, "") NUMBERED (1, STILL));
  g_autoptr (GPtrArray) frames = player_pull_all (pair);

  assert_equals_int (frames->len, 20);
  assert_wipe (FRAME (frames, 19), 0, 19, 1, 0, 0.5);
}
GST_END_TEST

static void
lock_and_send_eos (GstElement *pipeline, gpointer started)
{
  GST_STATE_LOCK (pipeline);
  g_async_queue_push (started, pipeline);
  gst_element_send_event (pipeline, gst_event_new_eos ());
  GST_STATE_UNLOCK (pipeline);
}

/* Sending ends only when each source has stopped, and that needs frames to be
 * pulled. So this returns once another thread has begun it. */
static void
send_eos (Player *player)
{
  g_autoptr (GAsyncQueue) started = g_async_queue_new ();

  gst_element_call_async (player->pipeline, lock_and_send_eos,
      g_async_queue_ref (started), (GDestroyNotify) g_async_queue_unref);
  g_async_queue_pop (started);
}

#define ENDLESS "frames=1000000"
/* The converter hides the source's buffer pool. */
#define CONVERTED \
  "videotestsrc ! video/x-raw,format=I420,width=4,height=4,framerate=10/1 ! videoconvert ! video/x-raw,format=RGBA ! glupload"

static const gchar *const timings[] = {
  "dissolve-start=3600 dissolve-duration=1",
  "dissolve-out=1 sink_0::duration=3600",
};

/* A bin hands the EOS to its children in turn, so their order matters. */
GST_START_TEST (application_may_end_the_output_while_an_input_waits)
{
  const gint kind = __i__ / 6, order = __i__ / 2 % 3;
  g_autofree gchar *file = write_clip ("a.mov", 0, 600, 10, 1);
  const gchar *sources[] = { CONVERTED, file,
    "numberedsrc " STILL " ! glupload" };
  g_autofree gchar *a = g_strdup_printf (" %s ! e.sink_0 ", sources[kind]);
  g_autofree gchar *b = g_strdup_printf (" %s ! e.sink_1 ", sources[kind % 2]);
  g_autofree gchar *transition =
      g_strdup_printf (WIPE_OF ("%s"), timings[__i__ % 2]);
  const gchar *parts[] = { transition, a, b };
  g_autoptr (Player) player = player_new (
      "%s%s%s", parts[order], parts[(order + 1) % 3], parts[(order + 2) % 3]);
  gint n_frames = 0;

  player_skip (player, 5);
  send_eos (player);
  for (Frame *frame; (frame = player_pull (player)); frame_free (frame))
    fail_unless (++n_frames < 5000, "the output goes on");
}
GST_END_TEST

/* In the last two cases the frames are on their way to a bin around the
 * transition. */
GST_START_TEST (frames_on_their_way_at_an_eos_are_not_lost)
{
  g_autoptr (Player) player = player_new (
      "numberedsrc name=a " ENDLESS
      " ! queue max-size-time=0 max-size-buffers=50 ! glupload ! e.sink_0" NUMBERED (
          1, ENDLESS) "%s gldissolvetransition name=e " PLAIN_WIPE
                      " %s %s e." TO_SINK,
      __i__ < 2 ? "" : "(", timings[__i__ % 2], __i__ < 2 ? "" : ")");
  gint n_sent = 0, n_pulled = 0;

  player_probe (
      player, "a", "src", GST_PAD_PROBE_TYPE_BUFFER, count_probe, &n_sent);
  /* The queue fills only if the sink is slower than the source. The sink must
   * not stop, because an allocation query waits for the queue to empty. */
  for (; g_atomic_int_get (&n_sent) < n_pulled + 30; n_pulled++) {
    player_skip (player, 1);
    g_usleep (10 * G_TIME_SPAN_MILLISECOND);
  }
  send_eos (player);

  g_autoptr (GPtrArray) frames = player_pull_all (player);
  assert_equals_int (frames->len, n_sent - n_pulled);
  for (gint i = n_pulled; i < n_sent; i++)
    assert_only_input (FRAME (frames, i - n_pulled), 0, i);
}
GST_END_TEST

GST_START_TEST (eos_from_the_application_does_not_shorten_a_clip_for_good)
{
  g_autoptr (Player) reel = player_new (
      WIPE_OF ("dissolve-out=1") NUMBERED (0, "frames=5000") NUMBERED (1, ""));

  player_skip (reel, 5);
  send_eos (reel);
  g_autoptr (GPtrArray) frames = player_pull_all (reel);
  fail_unless (frames->len < 4000);

  player_seek (reel, 1, TENTHS (4995), GST_CLOCK_TIME_NONE);
  g_autoptr (GPtrArray) rest = player_pull_all (reel);
  assert_equals_int (rest->len, 15);
  assert_wipe (FRAME (rest, 0), 0, 4995, 1, 5, 0.5);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  register_numbered_source ();
  tcase_add_test (tests, mp4_with_longer_audio_plays_on_while_it_burns);
  tcase_add_loop_test (tests, clip_that_ends_early_burns_from_there, 0, 2);
  tcase_add_loop_test (tests, clip_with_several_edits_plays_them_all, 0, 2);
  tcase_add_test (tests, clip_that_outlasts_its_estimated_length_plays_whole);
  tcase_add_loop_test (tests, short_b_is_held_until_the_burn_is_over, 0, 3);
  tcase_add_test (tests, still_b_with_no_timing_lasts_as_long_as_a);
  tcase_add_loop_test (
      tests, application_may_end_the_output_while_an_input_waits, 0, 18);
  tcase_add_loop_test (tests, frames_on_their_way_at_an_eos_are_not_lost, 0, 4);
  tcase_add_test (
      tests, eos_from_the_application_does_not_shorten_a_clip_for_good);
}
