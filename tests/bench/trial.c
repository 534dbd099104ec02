/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "trial.h"

#include <string.h>

#include "gl.h"

/* More than a GPU's cache holds at 4K. */
#define N_FRAMES 4
#define FRAME_RATE 60

struct _Trial
{
  const Case *which;
  Player *player;
  Frame *frames[N_FRAMES];
  GstBuffer *buffers[N_FRAMES];
  gint n_fed;

  GMutex lock;
  GCond done;
  gint n_awaited;
  GstBuffer *last;
};

typedef GstGLFilter EmptyFilter;
typedef GstGLFilterClass EmptyFilterClass;
GType empty_filter_get_type (void);
G_DEFINE_TYPE (EmptyFilter, empty_filter, GST_TYPE_GL_FILTER);

static gboolean
draw_nothing (GstGLFilter *filter, GstGLMemory *input, GstGLMemory *output)
{
  return TRUE;
}

static void
empty_filter_class_init (EmptyFilterClass *klass)
{
  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (klass), "Empty",
      "Filter", "Draws nothing", "The gst-dissolve authors");
  gst_gl_filter_add_rgba_pad_templates (klass);
  klass->filter_texture = draw_nothing;
}

static void
empty_filter_init (EmptyFilter *filter)
{
}

void
register_empty_filter (void)
{
  gst_element_register (
      NULL, "emptyfilter", GST_RANK_NONE, empty_filter_get_type ());
}

/* Noise, which a GPU cannot compress; opaque, or grey, so it can be checked. */
static Frame *
make_frame (GstVideoFormat format, gint width, gint height, guint32 state)
{
  Frame *frame = frame_new (format, width, height);

  frame->info.fps_n = FRAME_RATE;
  memset (frame->data, GST_VIDEO_INFO_IS_YUV (&frame->info) ? 128 : 255,
      frame->info.size);
  FOR_EACH_PIXEL (frame, x, y) {
    state = state * 1664525 + 1013904223;
    if (format == GST_VIDEO_FORMAT_RGBA)
      GST_WRITE_UINT32_LE (
          frame_at (frame, x, y), (state >> 8 & 0x7f7f7f) + 0xff202020);
    else
      frame->data[(gsize) y * width + x] = 32 + (state >> 25);
  }
  return frame;
}

static void
take_output (GstElement *sink, GstBuffer *buffer, GstPad *pad, Trial *trial)
{
  GstVideoFrame mapped;

  if (trial->which->is_in_system_memory) {
    g_assert_true (gst_video_frame_map (
        &mapped, &trial->frames[0]->info, buffer, GST_MAP_READ));
    gst_video_frame_unmap (&mapped);
  }

  g_mutex_lock (&trial->lock);
  if (--trial->n_awaited == 0) {
    gst_buffer_replace (&trial->last, buffer);
    g_cond_signal (&trial->done);
  }
  g_mutex_unlock (&trial->lock);
}

Trial *
trial_new (const Case *which, gint width, gint height)
{
  Trial *trial = g_new0 (Trial, 1);

  trial->which = which;
  for (gint i = 0; i < N_FRAMES; i++) {
    trial->frames[i] = make_frame (which->format, width, height, i);
    trial->buffers[i] = which->is_in_system_memory
        ? frame_to_buffer (trial->frames[i])
        : upload_frame (trial->frames[i]);
  }

  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&trial->frames[0]->info);
  if (!which->is_in_system_memory) {
    gst_caps_set_features (caps, 0,
        gst_caps_features_from_string (GST_CAPS_FEATURE_MEMORY_GL_MEMORY));
    gst_caps_set_simple (caps, "texture-target", G_TYPE_STRING, "2D", NULL);
  }

  trial->player = player_new (
      "appsrc name=a format=time ! %s ! fakesink name=out signal-handoffs=true enable-last-sample=false async=false %s",
      which->launch,
      which->n_inputs == 2 ? "appsrc name=b format=time ! e." : "");
  for (gint i = 0; i < which->n_inputs; i++)
    g_object_set (player_get (trial->player, i ? "b" : "a"), "caps", caps,
        "max-bytes", (guint64) 0, NULL);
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
  for (gint i = 0; i < N_FRAMES; i++) {
    frame_free (trial->frames[i]);
    gst_buffer_unref (trial->buffers[i]);
  }
  g_free (trial);
}

Player *
trial_player (Trial *trial)
{
  return trial->player;
}

static gint
frame_index (gint number, gint input)
{
  return (number + 2 * input) % N_FRAMES;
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
      GstBuffer *buffer = gst_buffer_copy (
          trial->buffers[frame_index (trial->n_fed, (gint) input)]);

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
    if (!g_cond_wait_until (
            &trial->done, &trial->lock, start + 10 * G_TIME_SPAN_MINUTE))
      g_error ("%s stalled", trial->which->name);
  g_mutex_unlock (&trial->lock);

  gl_finish ();
  return (gdouble) (g_get_monotonic_time () - start) / G_TIME_SPAN_MILLISECOND;
}

Frame *
trial_check (Trial *trial)
{
  const Case *which = trial->which;
  const Frame *a = trial->frames[frame_index (trial->n_fed - 1, 0)],
              *b = trial->frames[frame_index (trial->n_fed - 1, 1)];
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&a->info);
  g_autoptr (GstSample) sample = gst_sample_new (trial->last, caps, NULL, NULL);
  Frame *output = frame_from_sample (sample);
  const gdouble share = 1.0 / a->info.width / a->info.height;
  gdouble whole = 0, gone = 0, mixed = 0;

  FOR_EACH_PIXEL (output, x, y) {
    const gint alpha = which->format == GST_VIDEO_FORMAT_RGBA
        ? frame_at (output, x, y)[ALPHA]
        : 255;
    const gint seen = *frame_component (output, 0, x, y) * alpha / 255;
    const gint from_a = *frame_component (a, 0, x, y),
               from_b = *frame_component (b, 0, x, y);
    const gint black = GST_VIDEO_INFO_IS_YUV (&a->info) ? 16 : 0;

    whole += share * (ABS (seen - from_a) <= 1);
    gone += share * (ABS (seen - (which->n_inputs == 2 ? from_b : black)) <= 1);
    mixed += share * (ABS (2 * seen - from_a - from_b) <= 2);
  }

  /* The burn takes a tenth of the picture, and fire more on both sides. */
  const gboolean is_right[] = {
    [SHOWS_NOTHING] = TRUE,
    [SHOWS_INPUT] = whole > 0.9999,
    [SHOWS_HALF_GONE] =
        whole > 0.1 && gone > 0.05 && (MAX (whole, gone) < 0.65),
    [SHOWS_CROSSFADE] = mixed > 0.9999,
  };
  if (!is_right[which->expectation])
    g_error ("%s drew the wrong picture: %.3f whole, %.3f gone, %.3f mixed",
        which->name, whole, gone, mixed);
  return output;
}
