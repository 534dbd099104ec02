/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The audio of a live dissolvetransition. The clock stands still unless a test
 * moves it, and the test sends one frame at a time. */

#include <gst/check/gsttestclock.h>

#include "recording.h"
#include "suite.h"

#define N_CAMERAS 2
#define RATE 8000
#define CHUNK 900

#define CAMERA(number) \
  " appsrc name=video" #number \
  " is-live=true format=time min-latency=0 ! e.sink_" #number \
  " appsrc name=audio" #number " is-live=true format=time min-latency=0" \
  " caps=audio/x-raw,format=F32LE,layout=interleaved,rate=8000,channels=1 ! e.audio_" #number

typedef struct
{
  Player *player;
  GstTestClock *clock;
  gint fps_n, fps_d;
  gint64 n_samples[N_CAMERAS];
} Studio;

static Studio
studio_new (gint fps_n, gint fps_d, const gchar *more)
{
  Studio studio = {
    player_new (
        "dissolvetransition name=e " PLAIN_WIPE
        " e.video ! video/x-raw,format=RGBA ! appsink name=sink sync=false async=false"
        " e.audio ! audio/x-raw,format=F32LE,layout=interleaved ! appsink name=audio sync=false async=false" CAMERA (
            0) CAMERA (1) " %s",
        more),
    GST_TEST_CLOCK (gst_test_clock_new ()), fps_n, fps_d, { 0 }
  };

  gst_pipeline_use_clock (
      GST_PIPELINE (studio.player->pipeline), GST_CLOCK (studio.clock));
  player_play (studio.player);
  return studio;
}

static void
studio_clear (Studio *studio)
{
  player_free (studio->player);
  gst_object_unref (studio->clock);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Studio, studio_clear)

static GstClockTime
time_of (const Studio *studio, gint frame)
{
  return gst_util_uint64_scale_int (
      frame * GST_SECOND, studio->fps_d, studio->fps_n);
}

static GstAppSrc *
source_of (Studio *studio, const gchar *kind, gint camera)
{
  g_autofree gchar *name = g_strdup_printf ("%s%d", kind, camera);

  return GST_APP_SRC (player_get (studio->player, name));
}

static void
send_video (Studio *studio, gint camera, gint number)
{
  g_autoptr (Frame) frame = frame_new_solid (16, NUMBERED_HEIGHT,
      0xff000000U | (guint) (number % 256) << 16 | (guint) camera << 8);
  g_autoptr (GstBuffer) buffer = frame_to_buffer (frame);

  frame->info.fps_n = studio->fps_n;
  frame->info.fps_d = studio->fps_d;
  GST_BUFFER_PTS (buffer) = time_of (studio, number);
  GST_BUFFER_DURATION (buffer) =
      time_of (studio, number + 1) - GST_BUFFER_PTS (buffer);

  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&frame->info);
  g_autoptr (GstSample) sample = gst_sample_new (buffer, caps, NULL, NULL);
  gst_app_src_push_sample (source_of (studio, "video", camera), sample);
}

/* One sound card is fast and one is slow, by a third of a second an hour. */
static void
send_audio (Studio *studio, gint camera, GstClockTime until)
{
  const gdouble period = (camera ? 1.0001 : 0.9999) / RATE;
  gint64 *sent = &studio->n_samples[camera];

  while ((gdouble) *sent * period * GST_SECOND <
      (gdouble) until + 30 * GST_MSECOND) {
    gfloat *samples = g_new (gfloat, CHUNK);
    GstBuffer *buffer =
        gst_buffer_new_wrapped (samples, CHUNK * sizeof *samples);

    GST_BUFFER_PTS (buffer) =
        (GstClockTime) ((gdouble) *sent * period * GST_SECOND);
    for (gint i = 0; i < CHUNK; i++)
      samples[i] = (gfloat) wave_at (camera, (gdouble) (*sent)++ * period);
    gst_app_src_push_buffer (source_of (studio, "audio", camera), buffer);
  }
}

static void
send_all (Studio *studio, gint frame)
{
  for (gint camera = 0; camera < N_CAMERAS; camera++) {
    send_audio (studio, camera, time_of (studio, frame + 1));
    send_video (studio, camera, frame);
  }
}

/* The sample in the middle of the next frame's audio. */
static Sample
pull_audio (Studio *studio, gint frame)
{
  g_autoptr (GstSample) sample = gst_app_sink_pull_sample (
      GST_APP_SINK (player_get (studio->player, "audio")));
  GstBuffer *buffer = gst_sample_get_buffer (sample);
  const gsize middle = gst_buffer_get_size (buffer) / (4 * sizeof (gfloat));
  Sample result = {
    (gdouble) GST_BUFFER_PTS (buffer) / GST_SECOND + (gdouble) middle / 48000, 0
  };

  assert_near (
      GST_CLOCK_DIFF (GST_BUFFER_PTS (buffer), time_of (studio, frame)), 0,
      GST_SECOND / 48000);
  gst_buffer_extract (
      buffer, middle * 2 * sizeof (gfloat), &result.value, sizeof (gfloat));
  return result;
}

/* The low frame rate keeps it quick. The tolerance is for 60 frames a second.
 */
GST_START_TEST (audio_follows_an_hour_of_takes)
{
  g_auto (Studio) studio = studio_new (1000, 1001, "");
  const gdouble burn = 2 * 1.001;
  gint a = 1, b = 0, n_wrong = 0;
  gdouble start = -burn;

  player_set (studio.player, "animate-duration=2.002");
  for (gint i = 0; i < 3600; i++) {
    const gdouble now = (gdouble) time_of (&studio, i) / GST_SECOND;

    if (i % 20 == 5) {
      a = b;
      b = !b;
      start = now;
      player_set (studio.player, "active-input=%d", b);
    }
    send_all (&studio, i);

    g_autoptr (Frame) frame = player_pull (studio.player);
    const Sample sample = pull_audio (&studio, i);
    const gdouble angle = G_PI_2 * MIN ((sample.time - start) / burn, 1);

    assert_wipe (frame, a, i, b, i, MIN ((now - start) / burn, 1));
    n_wrong +=
        fabs (sample.value - cos (angle) * wave_at (a, sample.time) -
            sin (angle) * wave_at (b, sample.time)) > wave_change (1 / 60.0);
  }
  /* A sample can fall into one of the holes that make up for the drift. */
  fail_unless (n_wrong <= 2, "%d samples are wrong", n_wrong);
}
GST_END_TEST

GST_START_TEST (stalled_audio_is_silence_at_the_deadline)
{
  g_auto (Studio) studio = studio_new (10, 1, "");

  for (gint i = 0; i < 5; i++) {
    const gboolean is_stalled = i == 2 || i == 3;

    send_audio (&studio, 1, TENTHS (i + 1));
    if (i == 4)
      studio.n_samples[0] = 4 * RATE / 10;
    if (!is_stalled)
      send_audio (&studio, 0, TENTHS (i + 1));
    for (gint camera = 0; camera < N_CAMERAS; camera++)
      send_video (&studio, camera, i);

    /* A wake-up can cancel the wait just as the clock is moved on. */
    g_autoptr (GstSample) frame = NULL;
    while (!(
        frame = gst_app_sink_try_pull_sample (studio.player->sink, TENTHS (1))))
      if (is_stalled)
        gst_test_clock_crank (studio.clock);
    assert_near (pull_audio (&studio, i).value,
        is_stalled ? 0 : wave_at (0, i / 10.0 + 0.05), wave_change (0.001));
  }
}
GST_END_TEST

GST_START_TEST (each_take_plays_a_file_or_a_still_and_its_audio_from_the_start)
{
  write_clip_with_wave ("clip", CONTAINER_MATROSKA, 2, 30, 22050, 1);
  g_auto (Studio) studio = studio_new (10, 1,
      __i__
          ? "numberedsrc mark=2 frames=1 fps-n=0 ! videoscale method=0 add-borders=false ! video/x-raw,width=16,height=100,pixel-aspect-ratio=1/1 ! e.sink_2" WAVE (
                2, "rate=8000") "! e.audio_2"
          : "filesrc location=clip ! e.sink_2");

  for (gint i = 0; i < 40; i++) {
    const gint shown = (i - 5) % 20;

    if (i % 10 == 5)
      player_take (studio.player, shown == 0 ? 2 : 0, 0);
    send_all (&studio, i);

    g_autoptr (Frame) frame = player_pull (studio.player);
    const Sample sample = pull_audio (&studio, i);

    if (shown < 1 || shown >= 10)
      continue;
    assert_only_input (frame, 2, __i__ ? 0 : shown);
    assert_near (
        sample.value, wave_at (2, shown / 10.0 + 0.05), wave_change (0.001));
  }
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  register_numbered_elements ();
  tcase_add_test (tests, audio_follows_an_hour_of_takes);
  tcase_add_test (tests, stalled_audio_is_silence_at_the_deadline);
  tcase_add_loop_test (tests,
      each_take_plays_a_file_or_a_still_and_its_audio_from_the_start, 0, 2);
}
