/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "runner.h"

#include <string.h>

#include "gl.h"

/* At 4K, this many frames do not fit in a GPU's cache. */
#define N_FRAMES 4
#define N_INPUTS 2
#define FRAME_RATE 60

struct _Runner
{
  const Case *bench_case;
  Player *player;
  Frame *frames[N_INPUTS][N_FRAMES];
  GstBuffer *buffers[N_INPUTS][N_FRAMES];
  gint n_fed, n_drawn;

  GMutex lock;
  GCond done;
  gint n_awaited;
  GstBuffer *last;
};

/* The frame is noise, which a GPU cannot compress. RGBA frames are opaque and
 * YUV frames are gray, so that the output is easy to check. */
static Frame *
make_frame (const Case *bench_case, gint width, gint height, guint32 state)
{
  Frame *frame = frame_new (
      bench_case->yuv ? bench_case->yuv : GST_VIDEO_FORMAT_RGBA, width, height);
  const gint shift = GST_VIDEO_INFO_COMP_DEPTH (&frame->info, 0) - 8;

  frame->info.fps_n = FRAME_RATE;
  if (bench_case->colorimetry)
    gst_video_colorimetry_from_string (
        &frame->info.colorimetry, bench_case->colorimetry);
  FOR_EACH_PIXEL (frame, x, y) {
    state = state * 1664525 + 1013904223;
    if (!bench_case->yuv) {
      GST_WRITE_UINT32_LE (
          frame_at (frame, x, y), (state >> 8 & 0x7f7f7f) + 0xff202020);
      continue;
    }
    frame_set_code (frame, 0, x, y, (32 + (gint) (state >> 25)) << shift);
    for (guint c = 1; c < 3; c++)
      frame_set_code (frame, c, x / 2, y / 2, 128 << shift);
  }
  return frame;
}

/* Returns red or luma, scaled to 8 bits. */
static gint
level_at (const Frame *frame, gint x, gint y)
{
  return frame_code (frame, 0, x, y) >>
      (GST_VIDEO_INFO_COMP_DEPTH (&frame->info, 0) - 8);
}

/* Returns the mean level of the frame's pixels that one output pixel covers. */
static gint
level_under (const Frame *frame, const GstVideoInfo *output, gint x, gint y)
{
  gint sum = 0;

  for (gint i = 0; i < 4; i++)
    sum += level_at (frame,
        (2 * x + i % 2) * frame->info.width / (2 * output->width),
        (2 * y + i / 2) * frame->info.height / (2 * output->height));
  return sum / 4;
}

static void
take_output (GstElement *sink, GstBuffer *buffer, GstPad *pad, Runner *runner)
{
  GstVideoFrame mapped;

  if (runner->bench_case->is_in_system_memory) {
    g_assert_true (gst_video_frame_map (
        &mapped, &runner->frames[0][0]->info, buffer, GST_MAP_READ));
    gst_video_frame_unmap (&mapped);
  }

  g_mutex_lock (&runner->lock);
  if (--runner->n_awaited == 0) {
    gst_buffer_replace (&runner->last, buffer);
    g_cond_signal (&runner->done);
  }
  g_mutex_unlock (&runner->lock);
}

/* Makes the frame transparent, except for a wide bar near the bottom. */
static void
cut_lower_third (Frame *frame)
{
  const gint width = frame->info.width, height = frame->info.height;

  FOR_EACH_PIXEL (frame, x, y)
    if (x < width / 10 || x >= width * 9 / 10 || y < height * 3 / 4 ||
        y >= height * 9 / 10)
      memset (frame_at (frame, x, y), 0, 4);
}

static void
make_input (Runner *runner, gint input, gint width, gint height)
{
  const Case *bench_case = runner->bench_case;

  for (gint i = 0; i < N_FRAMES; i++) {
    Frame *frame = runner->frames[input][i] =
        make_frame (bench_case, width, height, input * N_FRAMES + i);

    if (bench_case->expectation == SHOWS_LOWER_THIRD)
      cut_lower_third (frame);
    runner->buffers[input][i] = bench_case->is_in_system_memory
        ? frame_to_buffer (frame)
        : upload_frame (frame);
  }

  g_autoptr (GstCaps) caps =
      gst_video_info_to_caps (&runner->frames[input][0]->info);
  if (!bench_case->is_in_system_memory) {
    gst_caps_set_features (caps, 0,
        gst_caps_features_from_string (GST_CAPS_FEATURE_MEMORY_GL_MEMORY));
    gst_caps_set_simple (caps, "texture-target", G_TYPE_STRING, "2D", NULL);
  }
  g_object_set (player_get (runner->player, input ? "b" : "a"), "caps", caps,
      "max-bytes", (guint64) 0, "is-live", bench_case->is_live, NULL);
}

/* The amounts are evenly spaced and exclude 0 and 1, so every frame burns. */
static GstPadProbeReturn
set_next_amount (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Runner *runner = data;
  const gint step =
      (runner->n_drawn++ + FRAMES_IN_DISSOLVE / 2) % FRAMES_IN_DISSOLVE;

  g_object_set (runner->player->element, "amount",
      (step + 0.5) / FRAMES_IN_DISSOLVE, NULL);
  return GST_PAD_PROBE_OK;
}

static GstPadProbeReturn
set_next_scale (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Runner *runner = data;
  const gdouble phase =
      (gdouble) (runner->n_drawn++ % FRAMES_IN_ZOOM) / FRAMES_IN_ZOOM;

  g_object_set (
      runner->player->element, "noise-scale", 2 - ABS (2 * phase - 1), NULL);
  return GST_PAD_PROBE_OK;
}

gint
case_period (const Case *bench_case)
{
  if (bench_case->zooms)
    return FRAMES_IN_ZOOM;
  return bench_case->dissolves ? FRAMES_IN_DISSOLVE : N_FRAMES;
}

Runner *
runner_new (const Case *bench_case, gint width, gint height)
{
  const gdouble b_scale = bench_case->b_scale > 0 ? bench_case->b_scale : 1;
  Runner *runner = g_new0 (Runner, 1);

  runner->bench_case = bench_case;
  runner->player = player_new (
      "appsrc name=a format=time ! %s ! fakesink name=out signal-handoffs=true enable-last-sample=false async=false %s",
      bench_case->launch,
      bench_case->has_b ? "appsrc name=b format=time ! e." : "");
  make_input (runner, 0, width, height);
  if (bench_case->has_b)
    make_input (runner, 1, (gint) (width * b_scale), (gint) (height * b_scale));

  if (bench_case->dissolves) {
    set_next_amount (NULL, NULL, runner);
    player_probe (runner->player, "e", "src", GST_PAD_PROBE_TYPE_BUFFER,
        set_next_amount, runner);
  }
  if (bench_case->zooms)
    player_probe (runner->player, "e", "src", GST_PAD_PROBE_TYPE_BUFFER,
        set_next_scale, runner);
  g_signal_connect (player_get (runner->player, "out"), "handoff",
      G_CALLBACK (take_output), runner);
  if (bench_case->animated)
    player_keyframe (
        runner->player, bench_case->animated, 0.0, 0.1, 600.0, 0.9, -1.0);
  return runner;
}

void
runner_free (Runner *runner)
{
  player_free (runner->player);
  gst_clear_buffer (&runner->last);
  for (gint input = 0; input <= runner->bench_case->has_b; input++) {
    for (gint i = 0; i < N_FRAMES; i++) {
      frame_free (runner->frames[input][i]);
      gst_buffer_unref (runner->buffers[input][i]);
    }
  }
  g_free (runner);
}

Player *
runner_player (Runner *runner)
{
  return runner->player;
}

gdouble
runner_run (Runner *runner, gint n_frames)
{
  GstAppSrc *sources[] = { (GstAppSrc *) player_get (runner->player, "a"),
    (GstAppSrc *) player_get (runner->player, "b") };

  gst_clear_buffer (&runner->last);
  runner->n_awaited = n_frames;
  gl_finish ();
  const gint64 start = g_get_monotonic_time ();

  if (runner->n_fed == 0)
    player_play (runner->player);
  for (gint i = 0; i < n_frames; i++, runner->n_fed++) {
    for (gsize input = 0; input < G_N_ELEMENTS (sources) && sources[input];
         input++) {
      GstBuffer *buffer =
          gst_buffer_copy (runner->buffers[input][runner->n_fed % N_FRAMES]);

      GST_BUFFER_PTS (buffer) =
          gst_util_uint64_scale (runner->n_fed, GST_SECOND, FRAME_RATE);
      GST_BUFFER_DURATION (buffer) =
          gst_util_uint64_scale (runner->n_fed + 1, GST_SECOND, FRAME_RATE) -
          GST_BUFFER_PTS (buffer);
      gst_app_src_push_buffer (sources[input], buffer);
    }
  }

  g_mutex_lock (&runner->lock);
  while (runner->n_awaited > 0)
    if (!g_cond_wait_until (&runner->done, &runner->lock,
            g_get_monotonic_time () + G_TIME_SPAN_SECOND) &&
        (g_atomic_int_get (&runner->player->has_failed) ||
            g_get_monotonic_time () > start + 10 * G_TIME_SPAN_MINUTE))
      g_error ("%s stalled or failed: GST_DEBUG=2 says why",
          runner->bench_case->name);
  g_mutex_unlock (&runner->lock);

  gl_finish ();
  return (gdouble) (g_get_monotonic_time () - start) / G_TIME_SPAN_MILLISECOND;
}

Frame *
runner_check (Runner *runner)
{
  const Case *bench_case = runner->bench_case;
  const gint last = (runner->n_fed - 1) % N_FRAMES;
  const Frame *a = runner->frames[0][last],
              *b = runner->frames[bench_case->has_b][last];
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&a->info);
  g_autoptr (GstSample) sample =
      gst_sample_new (runner->last, caps, NULL, NULL);
  Frame *output = frame_from_sample (sample);
  const gdouble pixel_weight = 1.0 / a->info.width / a->info.height;
  gdouble unchanged = 0, gone = 0, mixed = 0, distance_from_b = 0;

  FOR_EACH_PIXEL (output, x, y) {
    const gint alpha = !bench_case->yuv ? frame_at (output, x, y)[ALPHA] : 255;
    const gint seen = level_at (output, x, y) * alpha / 255;
    const gint from_a = level_at (a, x, y),
               from_b = level_under (b, &a->info, x, y);
    const gint black = GST_VIDEO_INFO_IS_YUV (&a->info) ? 16 : 0;

    unchanged += pixel_weight * (ABS (seen - from_a) <= 1);
    gone +=
        pixel_weight * (ABS (seen - (bench_case->has_b ? from_b : black)) <= 1);
    mixed += pixel_weight * (ABS (2 * seen - from_a - from_b) <= 2);
    distance_from_b += pixel_weight * ABS (seen - from_b);
  }

  /* The burn covers a tenth of the frame. Fire covers more, on both sides of
   * the edge. */
  const gboolean is_right[] = {
    [SHOWS_ANYTHING] = TRUE,
    [SHOWS_BLACK] = gone > 0.9999,
    [SHOWS_INPUT] = unchanged > 0.9999,
    [SHOWS_HALF_GONE] =
        unchanged > 0.1 && gone > 0.05 && (MAX (unchanged, gone) < 0.65),
    [SHOWS_PART_GONE] =
        gone > 0.02 && gone<0.9, [SHOWS_CROSSFADE] = mixed> 0.9999,
    /* The bar is 12% of the frame. The transparent area around it counts as
     * both unchanged and gone. */
    [SHOWS_LOWER_THIRD] = unchanged > 0.8 && unchanged < 0.99 && gone < 0.99,
    /* Unrelated noise would differ by more than 30. */
    [SHOWS_B_FITTED] = distance_from_b < 20,
  };
  if (!is_right[bench_case->expectation])
    g_error ("%s drew the wrong frame: %.3f whole, %.3f gone, %.3f mixed",
        bench_case->name, unchanged, gone, mixed);
  return output;
}
