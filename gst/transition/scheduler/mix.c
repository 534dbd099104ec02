/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "mix.h"

#include <math.h>

#include "audio-format.h"
#include "control/control.h"

/* Microseconds for which audio may be missing, when it may never come. */
#define STALL_TIMEOUT (2 * (gint64) G_USEC_PER_SEC)

/* It leaves room for a lossy encoder's overshoot. */
#define LIMITER_CEILING 0.95
/* The gain that the limiter gives back each second. */
#define LIMITER_RELEASE 1.5

/* A range of output times. */
typedef struct
{
  GstClockTimeDiff start, end;
} Span;

/* One frame's worth of the output, while it is mixed. */
typedef struct
{
  GstDissolveMix *mix;
  GstDissolvePlan *plan;
  gint64 first, end; /* in samples */
  gfloat *samples;
  gboolean may_clip;
} Block;

/* A video frame may reach beyond the segment, but its audio does not. */
static Span
next_span (const GstDissolvePlan *plan)
{
  const GstSegment *segment = &plan->playhead.segment;
  DissolveFrameInterval interval;

  gst_dissolve_playhead_peek (&plan->playhead, &interval);
  return (Span){ MAX (interval.start, (GstClockTimeDiff) segment->start),
    (GstClockTimeDiff) MIN ((GstClockTime) interval.end, segment->stop) };
}

static gboolean
is_forward (const GstDissolvePlan *plan)
{
  return gst_dissolve_playhead_is_forward (&plan->playhead);
}

static GstDissolveTrack *
track_of (const DissolveClip *clip)
{
  const GstDissolveInput *input = clip->input;

  return input ? input->track : NULL;
}

/* What to add to an output time to get the time of the clip's audio. */
static GstClockTimeDiff
offset_of (const GstDissolvePlan *plan, const DissolveClip *clip)
{
  const GstDissolveInput *input = clip->input;
  const GstClockTimeDiff offset = input->track->upstream.is_live
      ? -plan->schedule.running_origin
      : dissolve_schedule_clip_time (&plan->schedule, clip, 0);

  /* A jump in a live source's timestamps is in its audio too. */
  return gst_dissolve_input_shares_source_with_audio (input)
      ? offset - input->queue.correction
      : offset;
}

/* The positions in the clip's track that play during the span. */
static Span
positions_of (const GstDissolvePlan *plan, const DissolveClip *clip, Span span)
{
  const GstClockTimeDiff offset = offset_of (plan, clip);

  return is_forward (plan)
      ? (Span){ span.start + offset, span.end + offset }
      : (Span){ -(span.end + offset), -(span.start + offset) };
}

static DissolveScene
scene_at (const GstDissolvePlan *plan, GstClockTimeDiff time)
{
  return dissolve_schedule_scene (
      &plan->schedule, &(DissolveFrameInterval){ time, time, time });
}

static gboolean
is_audible (const GstDissolvePlan *plan, const DissolveScene *scene,
    const DissolveClip *clip, Span span)
{
  if (!track_of (clip))
    return FALSE;
  if (!plan->schedule.is_reel)
    return (clip == scene->a || clip == scene->b) &&
        (clip->is_live || clip->start < span.end);

  const DissolveScene first = scene_at (plan, span.start);
  return clip->start < span.end && !dissolve_scene_is_past (&first, clip);
}

/* Two kinds of audio may never come: that of a branch which no stream was
 * linked to, and that of a demuxer which its own video blocks. */
static gboolean
has_stalled (const GstDissolveInput *input)
{
  GstDissolveTrack *track = input->track;

  return gst_dissolve_track_starve (track) > STALL_TIMEOUT &&
      (track->info.rate == 0 ||
          (gst_dissolve_input_shares_source_with_audio (input) &&
              input->queue.frames.length > 0));
}

static gboolean
has_audio_for (const GstDissolvePlan *plan, const DissolveClip *clip, Span span)
{
  const Span positions = positions_of (plan, clip, span);

  return !gst_dissolve_input_is_seeking (clip->input) &&
      (gst_dissolve_track_request (
           track_of (clip), positions.start, positions.end) ||
          has_stalled (clip->input));
}

gboolean
gst_dissolve_mix_is_ready (
    GstDissolveMix *mix, GstDissolvePlan *plan, const DissolveScene *scene)
{
  const Span span = next_span (plan);
  gboolean is_ready = TRUE;
  const DissolveClip *clip;

  DISSOLVE_FOR_EACH_CLIP (clip, &plan->schedule) {
    const GstDissolveTrack *track = track_of (clip);

    if (!track)
      continue;
    if (is_audible (plan, scene, clip, span))
      is_ready &= has_audio_for (plan, clip, span);
    /* The output's format depends on all the inputs. */
    else if (mix->info.rate == 0 && track->info.rate == 0)
      is_ready &= track->has_ended || has_stalled (clip->input);
  }
  return is_ready;
}

static gint64
to_samples (const Block *block, GstClockTimeDiff time)
{
  return gst_dissolve_time_to_samples (time, block->mix->info.rate);
}

/* The amount that the video has at a time in the next frame. */
static gdouble
predict_amount (
    const GstDissolvePlan *plan, GstClockTimeDiff time, gdouble reel_progress)
{
  DissolveFrameInterval interval;

  gst_dissolve_playhead_peek (&plan->playhead, &interval);
  const GstDissolveFrameTiming timing = {
    .segment = &plan->playhead.segment,
    .timestamp = interval.start,
    .first = plan->schedule.origin,
    .end = DISSOLVE_NEVER,
    .is_in_reel = plan->schedule.is_reel,
    .reel_progress = reel_progress,
  };
  return gst_dissolve_control_predict_amount (
      gst_dissolve_control_of (plan->element), &timing, time);
}

/* A part of the block in which A and B stay the same, and the amount moves
 * evenly. */
typedef struct
{
  Span span;
  const DissolveClip *a, *b;
  gdouble from, to;
} Crossfade;

/* It starts from the last frame's amount, so that a sudden change is no click.
 */
static void
plan_pair (GArray *crossfades, const Block *block, const DissolveScene *scene,
    Span span)
{
  GstDissolveMix *mix = block->mix;
  gconstpointer a = scene->a ? scene->a->input : NULL;
  gconstpointer b = scene->b ? scene->b->input : NULL;
  Crossfade crossfade = { span, scene->a, scene->b,
    predict_amount (block->plan, span.start, 0),
    predict_amount (block->plan, span.end, 0) };

  if (mix->has_last && is_forward (block->plan))
    crossfade.from =
        a == mix->last_a && b == mix->last_b ? mix->last_amount : 0;
  mix->last_a = a;
  mix->last_b = b;
  mix->last_amount = crossfade.to;
  g_array_append_val (crossfades, crossfade);
}

static gdouble
amount_in_reel (const GstDissolvePlan *plan, const DissolveScene *scene,
    GstClockTimeDiff time)
{
  const DissolveClip *b = scene->b;
  const gdouble progress = b && b->overlap > 0
      ? (gdouble) (time - b->start) / (gdouble) b->overlap
      : scene->progress;

  return predict_amount (plan, time, CLAMP (progress, 0, 1));
}

/* A reel's burns and cuts need not begin or end with a frame. */
static void
plan_reel (GArray *crossfades, const GstDissolvePlan *plan, Span span)
{
  for (GstClockTimeDiff start = span.start, end; start < span.end;
       start = end) {
    const DissolveScene scene = scene_at (plan, start);
    const DissolveClip *b = scene.b;
    const DissolveClip *next =
        b ? dissolve_schedule_next (&plan->schedule, b) : NULL;

    if (b && start < b->start)
      end = b->start;
    else if (b && start < b->start + b->overlap)
      end = b->start + b->overlap;
    else
      end = next ? next->start : span.end;
    end = MIN (end, span.end);

    const Crossfade crossfade = { { start, end }, scene.a, b,
      amount_in_reel (plan, &scene, start),
      amount_in_reel (plan, &scene, end) };
    g_array_append_val (crossfades, crossfade);
  }
}

/* A quarter of a sine keeps the power of two unrelated sounds constant. */
static gdouble
gain_of (const Crossfade *crossfade, const DissolveClip *clip, gdouble along)
{
  const gdouble amount =
      crossfade->from + (crossfade->to - crossfade->from) * along;
  const gdouble share = clip == crossfade->b ? amount : 1 - amount;

  if (clip != crossfade->a && clip != crossfade->b)
    return 0;
  return share <= 0 ? 0 : share >= 1 ? 1 : sin (G_PI_2 * share);
}

static gboolean
is_silent (const DissolveClip *clip, const GArray *crossfades)
{
  for (guint i = 0; i < crossfades->len; i++) {
    const Crossfade *crossfade = &g_array_index (crossfades, Crossfade, i);

    if (gain_of (crossfade, clip, 0) > 0 || gain_of (crossfade, clip, 1) > 0)
      return FALSE;
  }
  return TRUE;
}

static void
add_clip (Block *block, const DissolveClip *clip, const GArray *crossfades)
{
  const GstAudioInfo *info = &block->mix->info;
  const GstDissolveInput *input = clip->input;
  GstDissolveTrack *track = input->track;
  const gint64 count = block->end - block->first;
  const gint64 offset = to_samples (block, offset_of (block->plan, clip));
  const gboolean forward = is_forward (block->plan);
  const Span span = next_span (block->plan);
  const gdouble volume = input->hooks.get_volume (input->hooks.data, span.end);
  const gdouble old_volume = isnan (track->volume) || !forward
      ? input->hooks.get_volume (input->hooks.data, span.start)
      : track->volume;
  g_autofree gfloat *samples = g_malloc_n (count, info->bpf);

  gst_dissolve_track_read (track, info,
      forward ? block->first + offset : -(block->end + offset), samples, count);
  track->volume = volume;

  for (guint i = 0; i < crossfades->len; i++) {
    const Crossfade *crossfade = &g_array_index (crossfades, Crossfade, i);
    const gint64 from =
        to_samples (block, crossfade->span.start) - block->first;
    const gint64 to = to_samples (block, crossfade->span.end) - block->first;

    for (gint64 at = from; at < to; at++) {
      const gfloat *in =
          samples + (forward ? at : count - 1 - at) * info->channels;
      gfloat *out = block->samples + at * info->channels;
      const gfloat gain =
          (gfloat) (gain_of (crossfade, clip,
                        (gdouble) (at - from) / (gdouble) (to - from)) *
              (old_volume +
                  (volume - old_volume) * (gdouble) at / (gdouble) count));

      for (gint channel = 0; channel < info->channels; channel++) {
        const gfloat sample = gain * in[channel];

        block->may_clip |= sample != 0 && (out[channel] != 0 || gain > 1);
        out[channel] += sample;
      }
    }
  }
}

/* Only a sum or a raised volume is limited. So one input alone passes as it is,
 * once the limiter has let go. */
static void
limit (const Block *block)
{
  GstDissolveMix *mix = block->mix;
  const gint channels = mix->info.channels;
  const gdouble release = LIMITER_RELEASE / mix->info.rate;

  for (gint64 at = 0; at < block->end - block->first &&
       (block->may_clip || mix->gain_reduction > 0);
       at++) {
    gfloat *out = block->samples + at * channels;

    mix->gain_reduction = MAX (mix->gain_reduction - release, 0);
    for (gint channel = 0; block->may_clip && channel < channels; channel++)
      if (fabsf (out[channel]) > LIMITER_CEILING)
        mix->gain_reduction = MAX (
            mix->gain_reduction, 1 - LIMITER_CEILING / fabsf (out[channel]));
    for (gint channel = 0; channel < channels; channel++)
      out[channel] *= (gfloat) (1 - mix->gain_reduction);
  }
}

static GstClockTime
to_time (const Block *block, gint64 sample)
{
  return gst_util_uint64_scale_int_round (
      sample, GST_SECOND, block->mix->info.rate);
}

GstBuffer *
gst_dissolve_mix_frame (
    GstDissolveMix *mix, GstDissolvePlan *plan, const DissolveScene *scene)
{
  const Span span = next_span (plan);
  g_autoptr (GArray) crossfades =
      g_array_new (FALSE, FALSE, sizeof (Crossfade));
  Block block = { .mix = mix, .plan = plan };
  const DissolveClip *clip;

  if (mix->info.rate == 0)
    gst_dissolve_choose_audio_format (&mix->info, plan, mix->downstream);
  block.first = to_samples (&block, span.start);
  block.end = to_samples (&block, span.end);
  if (block.end <= block.first)
    return NULL;

  const gsize size = (block.end - block.first) * mix->info.bpf;
  block.samples = g_malloc0 (size);
  if (plan->schedule.is_reel)
    plan_reel (crossfades, plan, span);
  else
    plan_pair (crossfades, &block, scene, span);
  DISSOLVE_FOR_EACH_CLIP (clip, &plan->schedule)
    if (is_audible (plan, scene, clip, span) &&
        !gst_dissolve_input_is_seeking (clip->input) &&
        !is_silent (clip, crossfades))
      add_clip (&block, clip, crossfades);
  limit (&block);

  GstBuffer *buffer = gst_buffer_new_wrapped (block.samples, size);
  GST_BUFFER_PTS (buffer) = to_time (&block, block.first);
  GST_BUFFER_DURATION (buffer) =
      to_time (&block, block.end) - GST_BUFFER_PTS (buffer);
  if (!mix->has_last || !is_forward (plan))
    GST_BUFFER_FLAG_SET (buffer, GST_BUFFER_FLAG_DISCONT);
  mix->has_last = TRUE;
  return buffer;
}

void
gst_dissolve_mix_skip_frame (GstDissolvePlan *plan)
{
  const Span span = next_span (plan);
  const DissolveClip *clip;

  DISSOLVE_FOR_EACH_CLIP (clip, &plan->schedule) {
    GstDissolveTrack *track = track_of (clip);

    if (track && track->is_closed)
      gst_dissolve_track_skip (track, G_MAXINT64);
    else if (track && !gst_dissolve_input_is_seeking (clip->input))
      gst_dissolve_track_skip (track, positions_of (plan, clip, span).end);
  }
}
