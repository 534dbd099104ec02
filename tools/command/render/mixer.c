/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "render.h"

#include <math.h>

#define BLOCK_SAMPLES 4096

static gint64
to_samples (gint64 time)
{
  return av_rescale (time, SAMPLE_RATE, SECOND);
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
  const gint channels = block->ch_layout.nb_channels;
  const gboolean keeps_sound = self->project->options.keeps_sound;
  const gboolean is_first = !entry[-1].input, is_last = !entry[1].input;
  const gint64 start = to_samples (entry->start);
  const gint64 end = is_last ? to_samples (self->project->timeline.length)
                             : to_samples (entry->start + entry->length);
  const gint64 head = is_first && keeps_sound ? 0 : to_samples (entry->overlap);
  const gint64 tail =
      is_last && keeps_sound ? 0 : to_samples (entry[1].overlap);
  gfloat *out = (gfloat *) block->data[0];

  for (gint64 at = block->pts; at < block->pts + block->nb_samples; at++) {
    const gfloat *in = audio_track_read (track, at - start);
    const gfloat gain = fade (at - start, head) * fade (end - at, tail);

    for (gint c = 0; in && c < channels; c++)
      out[c] += gain * in[c];
    out += channels;
  }
}

static const DissolveClip *
open_tracks (Mixer *self)
{
  const DissolveClip *entry =
      timeline_get_entry (&self->project->timeline, self->number);

  while (entry[1].input && self->n_mixed >= to_samples (entry[1].start)) {
    const Clip *clip = (++entry)->input;

    self->number++;
    g_clear_pointer (&self->outgoing, audio_track_free);
    self->outgoing = g_steal_pointer (&self->track);
    if (clip->channels)
      self->track = audio_track_open (clip, &self->project->format.layout);
  }
  if (self->n_mixed >= to_samples (entry->start + entry->overlap))
    g_clear_pointer (&self->outgoing, audio_track_free);
  return entry;
}

static AVFrame *
new_silence (const Mixer *self, gint64 end)
{
  AVFrame *block = check_memory (av_frame_alloc ());

  block->format = AV_SAMPLE_FMT_FLT;
  block->sample_rate = SAMPLE_RATE;
  block->ch_layout = self->project->format.layout;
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
  const DissolveClip *entry = open_tracks (self);
  const gint64 next_start = entry[1].input
      ? to_samples (entry[1].start)
      : to_samples (self->project->timeline.length);
  const gint64 end =
      self->outgoing ? to_samples (entry->start + entry->overlap) : next_start;
  g_autoptr (AVFrame) block = new_silence (self, end);

  if (self->outgoing)
    add_track (self, self->outgoing, entry - 1, block);
  if (self->track)
    add_track (self, self->track, entry, block);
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
      mixer->n_mixed < to_samples (mixer->project->timeline.length))
    mix_block (mixer);

  AVFrame *frame = filter_receive (&mixer->limiter);
  if (frame) {
    frame->pts = mixer->n_read;
    mixer->n_read += frame->nb_samples;
  } else {
    g_clear_pointer (&mixer->track, audio_track_free);
    g_clear_pointer (&mixer->outgoing, audio_track_free);
  }
  return frame;
}
