/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Sound has its own decoders. Sharing a demuxer with the picture would make
 * each wait for the other, by as much as an encoder holds back. */

#include "mixer.h"

#include <math.h>

#include <gst/app/app.h>

#include "chain.h"
#include "track.h"

#define BLOCK_SAMPLES 4096

typedef struct
{
  const Plan *plan;
  const GstAudioInfo *format;
  gint priming;

  gint64 position;
  guint first; /* the shots before it are over */
  Track **tracks; /* of each shot, while it plays */
} Mixer;

static gint64
sample_of (const Mixer *mixer, gint64 frame)
{
  return plan_scale (mixer->plan, frame, mixer->format->rate);
}

/* A quarter of a sine each way keeps the power of two unrelated sounds steady.
 */
static gfloat
fade (gint64 from_silence, gint64 span)
{
  return from_silence < span
      ? (gfloat) sin (G_PI_2 * (gdouble) from_silence / (gdouble) span)
      : 1;
}

/* Returns whether the shot is over with this block. */
static gboolean
mix_shot (Mixer *mixer, guint index, gfloat *block, gint64 block_end)
{
  const Shot *shot = &mixer->plan->shots[index];
  const gint channels = mixer->format->channels;
  const gint64 start = sample_of (mixer, shot->start);
  const gint64 end = sample_of (mixer, shot->start + shot->length);
  const gboolean fades_in = index > 0 || mixer->plan->fades_ends;
  const gboolean fades_out =
      index + 1 < mixer->plan->n_shots || mixer->plan->fades_ends;
  const gint64 head = fades_in ? sample_of (mixer, shot->head) : 0;
  const gint64 tail = fades_out ? sample_of (mixer, shot->tail) : 0;
  Track **track = &mixer->tracks[index];

  if (!*track && shot->clip->channels > 0)
    *track = track_open (shot->clip, mixer->format);
  for (gint64 at = MAX (start, mixer->position);
       *track && at < MIN (end, block_end); at++) {
    const gfloat *in = track_read (*track, at - start);
    gfloat *out = block + (at - mixer->position) * channels;
    const gfloat gain = fade (at - start, head) * fade (end - at, tail);

    for (gint c = 0; in && c < channels; c++)
      out[c] += gain * in[c];
  }

  if (end <= block_end)
    g_clear_pointer (track, track_close);
  return end <= block_end;
}

static GstClockTime
time_of (const Mixer *mixer, gint64 position)
{
  return GST_FRAMES_TO_CLOCK_TIME (
      position - mixer->priming, mixer->format->rate);
}

static void
push_block (GstAppSrc *source, guint n_bytes, gpointer data)
{
  Mixer *mixer = data;
  const Plan *plan = mixer->plan;
  /* Silence pushes out what an encoder would keep to itself. */
  const gint64 last = sample_of (mixer, plan->length) + mixer->priming;

  if (mixer->position == last) {
    gst_app_src_end_of_stream (source);
    return;
  }

  const gint64 end = MIN (mixer->position + BLOCK_SAMPLES, last);
  const gsize size = (end - mixer->position) * mixer->format->bpf;
  gfloat *block = g_malloc0 (size);

  for (guint i = mixer->first;
       i < plan->n_shots && sample_of (mixer, plan->shots[i].start) < end; i++)
    if (mix_shot (mixer, i, block, end))
      mixer->first = i + 1;

  GstBuffer *buffer = gst_buffer_new_wrapped (block, size);
  GST_BUFFER_PTS (buffer) = time_of (mixer, mixer->position);
  GST_BUFFER_DURATION (buffer) = time_of (mixer, end) - GST_BUFFER_PTS (buffer);
  mixer->position = end;
  gst_app_src_push_buffer (source, buffer);
}

static void
mixer_free (gpointer data)
{
  Mixer *mixer = data;

  for (guint i = mixer->first; i < mixer->plan->n_shots; i++)
    g_clear_pointer (&mixer->tracks[i], track_close);
  g_free (mixer->tracks);
  g_free (mixer);
}

GstElement *
mixer_add (GstElement *pipeline, const Plan *plan, const GstAudioInfo *format,
    gint priming)
{
  g_autoptr (GstCaps) caps = gst_audio_info_to_caps (format);
  GstElement *source = chain_add (
      pipeline, NULL, "appsrc", "format", GST_FORMAT_TIME, "caps", caps, NULL);
  Mixer *mixer = g_new (Mixer, 1);

  *mixer = (Mixer){ plan, format, priming, .position = priming,
    .tracks = g_new0 (Track *, plan->n_shots) };
  gst_app_src_set_callbacks (GST_APP_SRC (source),
      &(GstAppSrcCallbacks){ .need_data = push_block }, mixer, mixer_free);
  return source;
}
