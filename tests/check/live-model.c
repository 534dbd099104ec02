/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Switches among random live inputs, which stall, jump, end or never start, and
 * compares each frame with a simple model. A test clock makes every frame
 * predictable. */

#include <gst/check/gsttestclock.h>

#include "numbered.h"
#include "suite.h"

#define N_SEEDS 12
#define N_INPUTS 4
#define N_FRAMES 50
#define HOUR (3600 * (GstClockTimeDiff) GST_SECOND)

#define ONE_IN(n) (g_rand_int_range (random, 0, n) == 0)
#define CAMERA(number) \
  " appsrc name=in" #number \
  " is-live=true format=time min-latency=0 ! glupload ! e.sink_" #number

typedef struct
{
  GstAppSrc *source;
  GstClockTimeDiff jump; /* the error in its timestamps */
  gint start; /* the first frame that it sends */
  gboolean is_stalled, has_ended;
  gint latest; /* the frame that it should show, or -1 */
  gint n_sent, n_consumed; /* the second is atomic */
} Camera;

static void
count_consumed (GstPad *pad, GstBuffer *buffer, Camera *camera)
{
  g_atomic_int_inc (&camera->n_consumed);
}

static void
camera_init (Camera *camera, Player *player, gint number, gint start)
{
  g_autofree gchar *source = g_strdup_printf ("in%d", number);
  g_autofree gchar *name = g_strdup_printf ("sink_%d", number);
  g_autoptr (GstPad) pad = gst_element_get_static_pad (player->element, name);

  *camera = (Camera){ GST_APP_SRC (player_get (player, source)), .start = start,
    .latest = -1 };
  g_object_set (pad, "emit-signals", TRUE, NULL);
  g_signal_connect (
      pad, "buffer-consumed", G_CALLBACK (count_consumed), camera);
}

/* Returns once the transition has the frame. So it hangs if a queue fills up.
 */
static void
send_frame (Camera *camera, gint mark, gint number, GstClockTimeDiff error)
{
  g_autoptr (Frame) frame = frame_new_solid (2, NUMBERED_HEIGHT,
      0xff000000U | (guint) number << 16 | (guint) mark << 8);
  g_autoptr (GstBuffer) buffer = frame_to_buffer (frame);

  frame->info.fps_n = 10;
  frame->info.fps_d = 1;
  GST_BUFFER_PTS (buffer) = TENTHS (number) + error;
  GST_BUFFER_DURATION (buffer) = TENTHS (1);

  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&frame->info);
  g_autoptr (GstSample) sample = gst_sample_new (buffer, caps, NULL, NULL);
  gst_app_src_push_sample (camera->source, sample);
  camera->n_sent++;
  while (g_atomic_int_get (&camera->n_consumed) < camera->n_sent)
    g_usleep (100);
}

/* Input 0 never ends, and its first frame is right. */
static void
run_camera (GRand *random, Camera *camera, gint mark, gint number)
{
  if (mark > 0 && !camera->has_ended && ONE_IN (60)) {
    camera->has_ended = TRUE;
    gst_app_src_end_of_stream (camera->source);
  }
  if (number > camera->start && ONE_IN (8))
    camera->is_stalled = !camera->is_stalled;
  if (number < camera->start || camera->is_stalled || camera->has_ended)
    return;

  /* With nothing to compare it with, a first frame that is wrong is lost. */
  if (camera->n_sent == 0 && mark > 0 && ONE_IN (3)) {
    send_frame (camera, mark, number, HOUR);
    return;
  }
  if (camera->latest >= 0 && ONE_IN (10))
    camera->jump = camera->jump ? 0
        : number > 30           ? -3 * (GstClockTimeDiff) GST_SECOND
                                : HOUR;
  send_frame (camera, mark, number,
      camera->jump + (camera->latest >= 0 && ONE_IN (10) ? 2 * HOUR : 0));
  camera->latest = number;
}

static Frame *
pull_at (Player *player, GstTestClock *clock, GstClockTime time)
{
  gst_test_clock_set_time (clock, time);
  for (;;) {
    g_autoptr (GstSample) sample =
        gst_app_sink_try_pull_sample (player->sink, GST_MSECOND);

    if (sample)
      return frame_from_sample (sample);
    fail_if (gst_app_sink_is_eos (player->sink), "the output has ended");

    GstClockID deadline = gst_test_clock_process_next_clock_id (clock);
    g_clear_pointer (&deadline, gst_clock_id_unref);
  }
}

GST_START_TEST (random_switcher_matches_the_reference)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);
  g_autoptr (GstClock) clock = gst_test_clock_new ();
  Camera cameras[N_INPUTS];
  g_autoptr (Player) player =
      player_new (WIPE_OF ("") CAMERA (0) CAMERA (1) CAMERA (2) CAMERA (3));
  gint on_air = 0;

  for (gint i = 0; i < N_INPUTS; i++)
    camera_init (&cameras[i], player, i,
        i == 0 || ONE_IN (2) ? 0 : g_rand_int_range (random, 1, 2 * N_FRAMES));
  gst_pipeline_use_clock (GST_PIPELINE (player->pipeline), clock);
  g_object_set (player->sink, "async", FALSE, NULL);
  player_play (player);
  player_await_state (player);

  for (gint number = 0; number < N_FRAMES; number++) {
    gst_test_clock_set_time (
        GST_TEST_CLOCK (clock), TENTHS (number) + GST_MSECOND);
    if (number > 0 && ONE_IN (4))
      player_take (player, on_air = g_rand_int_range (random, 0, N_INPUTS), 0);
    /* Input 0 comes last, because the output always waits for it. */
    for (gint i = N_INPUTS - 1; i >= 0; i--)
      run_camera (random, &cameras[i], i, number);

    g_autoptr (Frame) frame =
        pull_at (player, GST_TEST_CLOCK (clock), TENTHS (number + 1));
    assert_equals_uint64 (frame->time, TENTHS (number));
    if (cameras[on_air].latest < 0)
      assert_pixel (frame, 0, 0, 0U);
    else
      assert_only_input (frame, on_air, cameras[on_air].latest);
  }
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  const gchar *n_seeds = g_getenv ("DISSOLVE_TEST_SEEDS");

  tcase_add_loop_test (tests, random_switcher_matches_the_reference, 0,
      n_seeds ? (gint) g_ascii_strtoll (n_seeds, NULL, 10) : N_SEEDS);
}
