/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "mixer.h"

#include <math.h>

#include "audio-track.h"
#include "base/report.h"

#define BLOCK_SAMPLES 4096

struct _Mixer
{
  const Timeline *timeline;
  const AVChannelLayout *layout;
  gboolean fades_ends;

  const DissolveClip *entry; /* the latest that has begun */
  AudioTrack *track, *outgoing; /* NULL for silence */
  Filter limiter;
  gint64 n_mixed, n_read, n_samples;
};

static gint64
to_samples (gint64 time)
{
  return av_rescale (time, SAMPLE_RATE, SECOND);
}

Mixer *
mixer_new (const Timeline *timeline, const AVChannelLayout *layout,
    gboolean fades_ends)
{
  Mixer *self = g_new (Mixer, 1);

  *self =
      (Mixer){ timeline, layout, fades_ends, timeline_get_entry (timeline, 0),
        .n_samples =
            to_samples (timeline_get_time (timeline, timeline->n_frames)) };
  return self;
}

void
mixer_free (Mixer *mixer)
{
  g_clear_pointer (&mixer->track, audio_track_free);
  g_clear_pointer (&mixer->outgoing, audio_track_free);
  filter_clear (&mixer->limiter);
  g_free (mixer);
}

/* A quarter of a sine each way keeps the power of two unrelated sounds
 * steady. */
static gfloat
fade (gint64 from_silence, gint64 span)
{
  return from_silence < span
      ? (gfloat) sin (G_PI_2 * (gdouble) from_silence / (gdouble) span)
      : 1;
}

static void
add_track (const Mixer *self, AudioTrack *track, const DissolveClip *entry,
    AVFrame *block)
{
  const gint channels = self->layout->nb_channels;
  const gboolean is_first = !entry[-1].input, is_last = !entry[1].input;
  const gint64 start = to_samples (entry->start);
  const gint64 end =
      is_last ? self->n_samples : to_samples (entry->start + entry->length);
  const gint64 head =
      is_first && !self->fades_ends ? 0 : to_samples (entry->overlap);
  const gint64 tail =
      is_last && !self->fades_ends ? 0 : to_samples (entry[1].overlap);
  gfloat *out = (gfloat *) block->data[0];

  for (gint64 at = block->pts; at < block->pts + block->nb_samples; at++) {
    const gfloat *in = audio_track_read (track, at - start);
    const gfloat gain = fade (at - start, head) * fade (end - at, tail);

    for (gint c = 0; in && c < channels; c++)
      out[c] += gain * in[c];
    out += channels;
  }
}

static gint64
get_next_start (const Mixer *self)
{
  return self->entry[1].input ? to_samples (self->entry[1].start)
                              : self->n_samples;
}

static void
begin_next_clip (Mixer *self)
{
  const Clip *clip = (++self->entry)->input;

  g_clear_pointer (&self->outgoing, audio_track_free);
  self->outgoing = self->track;
  self->track = clip->channels ? audio_track_open (clip, self->layout) : NULL;
}

static AVFrame *
new_silence (const Mixer *self, gint64 end)
{
  AVFrame *block = check_memory (av_frame_alloc ());

  block->format = AV_SAMPLE_FMT_FLT;
  block->sample_rate = SAMPLE_RATE;
  block->ch_layout = *self->layout;
  block->pts = self->n_mixed;
  block->nb_samples = (gint) MIN (end - self->n_mixed, BLOCK_SAMPLES);
  check_av (av_frame_get_buffer (block, 0), NULL);
  memset (block->data[0], 0, block->linesize[0]);
  return block;
}

/* A block lies wholly inside a crossfade or outside. Only the sum of two clips
 * can be too loud, so only that goes through the limiter. */
static void
mix_block (Mixer *self)
{
  while (self->n_mixed >= get_next_start (self))
    begin_next_clip (self);

  const gint64 burn_end =
      to_samples (self->entry->start + self->entry->overlap);
  if (self->n_mixed >= burn_end)
    g_clear_pointer (&self->outgoing, audio_track_free);

  const gint64 end = self->outgoing ? burn_end : get_next_start (self);
  g_autoptr (AVFrame) block = new_silence (self, end);

  if (self->outgoing)
    add_track (self, self->outgoing, self->entry - 1, block);
  if (self->track)
    add_track (self, self->track, self->entry, block);
  filter_send (&self->limiter, block,
      self->outgoing && self->track ? LIMITER ",aformat=flt" : "anull");
  self->n_mixed += block->nb_samples;
  if (self->n_mixed == end)
    filter_flush (&self->limiter);
}

AVFrame *
mixer_read (Mixer *mixer)
{
  while (g_queue_is_empty (&mixer->limiter.ready) &&
      mixer->n_mixed < mixer->n_samples)
    mix_block (mixer);

  AVFrame *frame = filter_receive (&mixer->limiter);
  if (frame) {
    frame->pts = mixer->n_read;
    mixer->n_read += frame->nb_samples;
  }
  return frame;
}
