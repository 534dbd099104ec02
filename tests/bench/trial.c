/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "trial.h"

#include <string.h>

#include "gl.h"

/* More than a GPU's cache holds at 4K. */
#define N_FRAMES 4
#define N_INPUTS 2
#define FRAME_RATE 60

struct _Trial
{
  const Case *which;
  Player *player;
  Frame *frames[N_INPUTS][N_FRAMES];
  GstBuffer *buffers[N_INPUTS][N_FRAMES];
  gint n_fed, n_drawn;

  GMutex lock;
  GCond done;
  gint n_awaited;
  GstBuffer *last;
};

/* Noise, which a GPU cannot compress; opaque, or grey, so it can be checked. */
static Frame *
make_frame (const Case *which, gint width, gint height, guint32 state)
{
  Frame *frame = frame_new (
      which->yuv ? which->yuv : GST_VIDEO_FORMAT_RGBA, width, height);
  const gint shift = GST_VIDEO_INFO_COMP_DEPTH (&frame->info, 0) - 8;

  frame->info.fps_n = FRAME_RATE;
  if (which->colorimetry)
    gst_video_colorimetry_from_string (
        &frame->info.colorimetry, which->colorimetry);
  FOR_EACH_PIXEL (frame, x, y) {
    state = state * 1664525 + 1013904223;
    if (!which->yuv) {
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

/* Red or luma, in 8 bits. */
static gint
level_at (const Frame *frame, gint x, gint y)
{
  return frame_code (frame, 0, x, y) >>
      (GST_VIDEO_INFO_COMP_DEPTH (&frame->info, 0) - 8);
}

/* The mean of the frame's pixels under one of the output's. */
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
take_output (GstElement *sink, GstBuffer *buffer, GstPad *pad, Trial *trial)
{
  GstVideoFrame mapped;

  if (trial->which->is_in_system_memory) {
    g_assert_true (gst_video_frame_map (
        &mapped, &trial->frames[0][0]->info, buffer, GST_MAP_READ));
    gst_video_frame_unmap (&mapped);
  }

  g_mutex_lock (&trial->lock);
  if (--trial->n_awaited == 0) {
    gst_buffer_replace (&trial->last, buffer);
    g_cond_signal (&trial->done);
  }
  g_mutex_unlock (&trial->lock);
}

/* A bar across most of the frame's bottom, on nothing. */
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
make_input (Trial *trial, gint input, gint width, gint height)
{
  const Case *which = trial->which;

  for (gint i = 0; i < N_FRAMES; i++) {
    Frame *frame = trial->frames[input][i] =
        make_frame (which, width, height, input * N_FRAMES + i);

    if (which->expectation == SHOWS_LOWER_THIRD)
      cut_lower_third (frame);
    trial->buffers[input][i] = which->is_in_system_memory
        ? frame_to_buffer (frame)
        : upload_frame (frame);
  }

  g_autoptr (GstCaps) caps =
      gst_video_info_to_caps (&trial->frames[input][0]->info);
  if (!which->is_in_system_memory) {
    gst_caps_set_features (caps, 0,
        gst_caps_features_from_string (GST_CAPS_FEATURE_MEMORY_GL_MEMORY));
    gst_caps_set_simple (caps, "texture-target", G_TYPE_STRING, "2D", NULL);
  }
  g_object_set (player_get (trial->player, input ? "b" : "a"), "caps", caps,
      "max-bytes", (guint64) 0, "is-live", which->is_live, NULL);
}

/* The amounts lie evenly between the ends, so no frame is idle. */
static GstPadProbeReturn
set_next_amount (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  Trial *trial = data;
  const gint step =
      (trial->n_drawn++ + FRAMES_IN_DISSOLVE / 2) % FRAMES_IN_DISSOLVE;

  g_object_set (trial->player->element, "amount",
      (step + 0.5) / FRAMES_IN_DISSOLVE, NULL);
  return GST_PAD_PROBE_OK;
}

Trial *
trial_new (const Case *which, gint width, gint height)
{
  const gdouble b_scale = which->b_scale > 0 ? which->b_scale : 1;
  Trial *trial = g_new0 (Trial, 1);

  trial->which = which;
  trial->player = player_new (
      "appsrc name=a format=time ! %s ! fakesink name=out signal-handoffs=true enable-last-sample=false async=false %s",
      which->launch, which->has_b ? "appsrc name=b format=time ! e." : "");
  make_input (trial, 0, width, height);
  if (which->has_b)
    make_input (trial, 1, (gint) (width * b_scale), (gint) (height * b_scale));

  if (which->dissolves) {
    set_next_amount (NULL, NULL, trial);
    player_probe (trial->player, "e", "src", GST_PAD_PROBE_TYPE_BUFFER,
        set_next_amount, trial);
  }
  g_signal_connect (player_get (trial->player, "out"), "handoff",
      G_CALLBACK (take_output), trial);
  if (which->animated)
    player_keyframe (
        trial->player, which->animated, 0.0, 0.1, 600.0, 0.9, -1.0);
  return trial;
}

void
trial_free (Trial *trial)
{
  player_free (trial->player);
  gst_clear_buffer (&trial->last);
  for (gint input = 0; input <= trial->which->has_b; input++) {
    for (gint i = 0; i < N_FRAMES; i++) {
      frame_free (trial->frames[input][i]);
      gst_buffer_unref (trial->buffers[input][i]);
    }
  }
  g_free (trial);
}

Player *
trial_player (Trial *trial)
{
  return trial->player;
}

gdouble
trial_run (Trial *trial, gint n_frames)
{
  GstAppSrc *sources[] = { (GstAppSrc *) player_get (trial->player, "a"),
    (GstAppSrc *) player_get (trial->player, "b") };

  gst_clear_buffer (&trial->last);
  trial->n_awaited = n_frames;
  gl_finish ();
  const gint64 start = g_get_monotonic_time ();

  if (trial->n_fed == 0)
    player_play (trial->player);
  for (gint i = 0; i < n_frames; i++, trial->n_fed++) {
    for (gsize input = 0; input < G_N_ELEMENTS (sources) && sources[input];
         input++) {
      GstBuffer *buffer =
          gst_buffer_copy (trial->buffers[input][trial->n_fed % N_FRAMES]);

      GST_BUFFER_PTS (buffer) =
          gst_util_uint64_scale (trial->n_fed, GST_SECOND, FRAME_RATE);
      GST_BUFFER_DURATION (buffer) =
          gst_util_uint64_scale (trial->n_fed + 1, GST_SECOND, FRAME_RATE) -
          GST_BUFFER_PTS (buffer);
      gst_app_src_push_buffer (sources[input], buffer);
    }
  }

  g_mutex_lock (&trial->lock);
  while (trial->n_awaited > 0)
    if (!g_cond_wait_until (&trial->done, &trial->lock,
            g_get_monotonic_time () + G_TIME_SPAN_SECOND) &&
        (g_atomic_int_get (&trial->player->has_failed) ||
            g_get_monotonic_time () > start + 10 * G_TIME_SPAN_MINUTE))
      g_error (
          "%s stalled or failed: GST_DEBUG=2 says why", trial->which->name);
  g_mutex_unlock (&trial->lock);

  gl_finish ();
  return (gdouble) (g_get_monotonic_time () - start) / G_TIME_SPAN_MILLISECOND;
}

Frame *
trial_check (Trial *trial)
{
  const Case *which = trial->which;
  const gint last = (trial->n_fed - 1) % N_FRAMES;
  const Frame *a = trial->frames[0][last],
              *b = trial->frames[which->has_b][last];
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&a->info);
  g_autoptr (GstSample) sample = gst_sample_new (trial->last, caps, NULL, NULL);
  Frame *output = frame_from_sample (sample);
  const gdouble share = 1.0 / a->info.width / a->info.height;
  gdouble whole = 0, gone = 0, mixed = 0, from_b_by = 0;

  FOR_EACH_PIXEL (output, x, y) {
    const gint alpha = !which->yuv ? frame_at (output, x, y)[ALPHA] : 255;
    const gint seen = level_at (output, x, y) * alpha / 255;
    const gint from_a = level_at (a, x, y),
               from_b = level_under (b, &a->info, x, y);
    const gint black = GST_VIDEO_INFO_IS_YUV (&a->info) ? 16 : 0;

    whole += share * (ABS (seen - from_a) <= 1);
    gone += share * (ABS (seen - (which->has_b ? from_b : black)) <= 1);
    mixed += share * (ABS (2 * seen - from_a - from_b) <= 2);
    from_b_by += share * ABS (seen - from_b);
  }

  /* The burn takes a tenth of the picture, and fire more on both sides. */
  const gboolean is_right[] = {
    [SHOWS_ANYTHING] = TRUE,
    [SHOWS_BLACK] = gone > 0.9999,
    [SHOWS_INPUT] = whole > 0.9999,
    [SHOWS_HALF_GONE] =
        whole > 0.1 && gone > 0.05 && (MAX (whole, gone) < 0.65),
    [SHOWS_PART_GONE] =
        gone > 0.02 && gone<0.9, [SHOWS_CROSSFADE] = mixed> 0.9999,
    /* The bar is 12% of the frame, and what is round it counts as both. */
    [SHOWS_LOWER_THIRD] = whole > 0.8 && whole < 0.99 && gone < 0.99,
    /* Unrelated noise would be over 30 away. */
    [SHOWS_B_FITTED] = from_b_by < 20,
  };
  if (!is_right[which->expectation])
    g_error ("%s drew the wrong picture: %.3f whole, %.3f gone, %.3f mixed",
        which->name, whole, gone, mixed);
  return output;
}
