/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "track.h"

#include <math.h>

#include "debug.h"

#define GST_CAT_DEFAULT gst_dissolve_transition_debug
#define NEVER DISSOLVE_NEVER
#define MSECOND ((GstClockTimeDiff) GST_MSECOND)

/* A live source is never blocked. It loses its oldest audio instead. */
#define MAX_QUEUED (1000 * MSECOND)
#define MAX_LIVE_QUEUED (30000 * MSECOND)

/* Timestamps jitter, so buffers are joined end to end. They go back to their
 * timestamps after a drift that lasts, and at once after a jump. If there
 * is a break anyway, a small jump counts too. */
#define MAX_DRIFT (10 * MSECOND)
#define DRIFT_WAIT (500 * MSECOND)
#define MAX_JITTER (40 * MSECOND)
#define MAX_LIVE_JITTER (100 * MSECOND)

/* The resampler reads this far ahead, at most. */
#define FILTER_LENGTH (10 * MSECOND)

/* GstAudioStreamAlign takes no negative time. */
#define ALIGN_BIAS (G_GINT64_CONSTANT (1) << 60)

typedef struct
{
  GstBuffer *buffer;
  GstAudioInfo info;
  GstClockTimeDiff start, end;
  gboolean is_discont;
} Chunk;

static void
chunk_free (Chunk *chunk)
{
  gst_buffer_unref (chunk->buffer);
  g_free (chunk);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Chunk, chunk_free)

gint64
gst_dissolve_time_to_samples (GstClockTimeDiff time, gint rate)
{
  const gint64 count =
      (gint64) gst_util_uint64_scale_int_round (ABS (time), rate, GST_SECOND);

  return time < 0 ? -count : count;
}

static Chunk *
pop_chunk (GstDissolveTrack *track)
{
  Chunk *chunk = g_queue_pop_head (&track->chunks);

  track->queued -= chunk->end - chunk->start;
  g_cond_broadcast (&track->changed);
  return chunk;
}

void
gst_dissolve_track_skip (GstDissolveTrack *track, GstClockTimeDiff position)
{
  for (const Chunk *next;
       (next = g_queue_peek_head (&track->chunks)) && next->end <= position;) {
    chunk_free (pop_chunk (track));
    track->is_contiguous = FALSE;
    g_array_set_size (track->samples, 0);
  }
}

static void
flush (GstDissolveTrack *track)
{
  gst_dissolve_track_skip (track, G_MAXINT64);
  g_array_set_size (track->samples, 0);
  track->last_end = track->covered_until = track->requested_until = -NEVER;
  track->has_ended = track->is_contiguous = FALSE;
  track->starved_since = 0;
  track->volume = NAN;
}

void
gst_dissolve_track_set_active (GstDissolveTrack *track, gboolean is_active)
{
  flush (track);
  gst_dissolve_timeline_init (&track->timeline);
  gst_audio_info_init (&track->info);
  g_clear_pointer (&track->converter, gst_audio_converter_free);
  track->upstream = (GstDissolveUpstream){ .min_latency = GST_CLOCK_TIME_NONE };
  track->has_stream = track->has_origin = FALSE;
  track->is_flushing = !is_active;
  g_cond_broadcast (&track->changed);
}

static void
track_free (gpointer data)
{
  GstDissolveTrack *track = data;

  gst_dissolve_track_set_active (track, FALSE);
  gst_audio_stream_align_free (track->align);
  g_array_unref (track->samples);
  g_cond_clear (&track->changed);
  g_free (track);
}

GstDissolveTrack *
gst_dissolve_track_attach (GstPad *pad)
{
  GstDissolveTrack *track = g_new0 (GstDissolveTrack, 1);

  track->pad = pad;
  track->align = gst_audio_stream_align_new (1, MAX_DRIFT, DRIFT_WAIT);
  track->samples = g_array_new (FALSE, TRUE, sizeof (gfloat));
  g_cond_init (&track->changed);
  gst_dissolve_track_set_active (track, FALSE);
  gst_pad_set_element_private (pad, track);
  g_object_set_data_full (G_OBJECT (pad), "track", track, track_free);
  return track;
}

GstDissolveTrack *
gst_dissolve_track_of (GstPad *pad)
{
  return gst_pad_get_element_private (pad);
}

static gboolean
is_reversed (const GstDissolveTrack *track)
{
  return track->timeline.segment.rate < 0;
}

/* The position at which a stretch of the stream begins to play. */
static GstClockTimeDiff
position_of (
    GstDissolveTrack *track, GstClockTime timestamp, GstClockTime duration)
{
  GstDissolveTimeline *timeline = &track->timeline;

  if (track->upstream.is_live)
    return gst_dissolve_running_time (&timeline->segment, timestamp);
  return is_reversed (track)
      ? -gst_dissolve_timeline_to_input_time (timeline, timestamp + duration)
      : gst_dissolve_timeline_to_input_time (timeline, timestamp);
}

static GstBuffer *
reverse (GstBuffer *buffer, const GstAudioInfo *info)
{
  const gsize size = info->layout == GST_AUDIO_LAYOUT_INTERLEAVED
      ? info->bpf
      : GST_AUDIO_INFO_BPS (info);
  GstBuffer *reversed = gst_buffer_copy_deep (buffer);
  GstAudioBuffer from, to;

  if (gst_audio_buffer_map (&from, info, buffer, GST_MAP_READ)) {
    if (gst_audio_buffer_map (&to, info, reversed, GST_MAP_WRITE)) {
      for (gint plane = 0; plane < from.n_planes; plane++)
        for (gsize i = 0; i < from.n_samples; i++)
          memcpy ((guint8 *) to.planes[plane] + i * size,
              (guint8 *) from.planes[plane] + (from.n_samples - 1 - i) * size,
              size);
      gst_audio_buffer_unmap (&to);
    }
    gst_audio_buffer_unmap (&from);
  }
  return reversed;
}

static void
enqueue (GstDissolveTrack *track, GstBuffer *buffer)
{
  const GstAudioMeta *meta = gst_buffer_get_audio_meta (buffer);
  const gsize n_samples =
      meta ? meta->samples : gst_buffer_get_size (buffer) / track->info.bpf;
  const GstClockTime duration =
      gst_util_uint64_scale_int (n_samples, GST_SECOND, track->info.rate);
  const GstClockTimeDiff position = GST_BUFFER_PTS_IS_VALID (buffer)
      ? position_of (track, GST_BUFFER_PTS (buffer), duration)
      : track->last_end != -NEVER
      ? track->last_end
      : position_of (track, track->timeline.segment.start, 0);
  const gboolean has_jumped = ABS (position - track->last_end) >
      (track->has_run_dry || GST_BUFFER_IS_DISCONT (buffer) ? MAX_DRIFT
              : track->upstream.is_live                     ? MAX_LIVE_JITTER
                                                            : MAX_JITTER);
  Chunk *chunk = g_new0 (Chunk, 1);
  GstClockTime start = 0;

  if (gst_audio_stream_align_get_rate (track->align) != track->info.rate)
    gst_audio_stream_align_set_rate (track->align, track->info.rate);
  chunk->is_discont = gst_audio_stream_align_process (track->align, has_jumped,
      position + ALIGN_BIAS, n_samples, &start, NULL, NULL);
  chunk->buffer = is_reversed (track) ? reverse (buffer, &track->info)
                                      : gst_buffer_ref (buffer);
  chunk->info = track->info;
  chunk->start = (GstClockTimeDiff) start - ALIGN_BIAS;
  chunk->end = chunk->start + (GstClockTimeDiff) duration;
  if (chunk->is_discont)
    GST_DEBUG_OBJECT (track->pad, "the audio goes on at %" GST_STIME_FORMAT,
        GST_STIME_ARGS (chunk->start));

  g_queue_push_tail (&track->chunks, chunk);
  track->queued += chunk->end - chunk->start;
  track->last_end = track->covered_until = chunk->end;
  track->has_run_dry = FALSE;
  track->starved_since = 0;
}

GstFlowReturn
gst_dissolve_track_push (
    GstDissolveTrack *track, GstBuffer *buffer, GMutex *lock)
{
  g_autoptr (GstBuffer) owned = buffer;

  while (!track->is_flushing && !track->is_closed && !track->upstream.is_live &&
      track->queued >= MAX_QUEUED &&
      track->covered_until >= track->requested_until)
    g_cond_wait (&track->changed, lock);
  if (track->is_flushing)
    return GST_FLOW_FLUSHING;
  if (track->is_closed)
    return track->closed_flow;
  if (track->info.rate == 0)
    return GST_FLOW_NOT_NEGOTIATED;

  enqueue (track, owned);
  while (track->upstream.is_live && track->queued > MAX_LIVE_QUEUED)
    gst_dissolve_track_skip (
        track, ((Chunk *) g_queue_peek_head (&track->chunks))->end);
  return GST_FLOW_OK;
}

static void
handle_caps (GstDissolveTrack *track, GstEvent *event)
{
  GstAudioInfo *info = &track->info;
  GstCaps *caps = NULL;

  gst_event_parse_caps (event, &caps);
  if (!gst_audio_info_from_caps (info, caps))
    gst_audio_info_init (info);

  /* Channels cannot be mixed into another layout without positions. */
  const guint64 mask = GST_AUDIO_INFO_IS_UNPOSITIONED (info)
      ? gst_audio_channel_get_fallback_mask (info->channels)
      : 0;
  if (mask &&
      gst_audio_channel_positions_from_mask (
          info->channels, mask, info->position))
    info->flags &= ~GST_AUDIO_FLAG_UNPOSITIONED;
}

static void
handle_segment (GstDissolveTrack *track, GstEvent *event)
{
  const GstSegment *segment = NULL;

  gst_event_parse_segment (event, &segment);
  gst_dissolve_timeline_set_segment (
      &track->timeline, segment, gst_pad_get_offset (track->pad));
  /* This records the origin, in case a seek comes before any buffer. */
  if (!track->timeline.is_seeked)
    gst_dissolve_timeline_to_input_time (&track->timeline, segment->start);
  track->has_origin = TRUE;
  track->has_ended = track->upstream.is_current = FALSE;
}

static void
handle_gap (GstDissolveTrack *track, GstEvent *event)
{
  GstClockTime timestamp, duration;

  gst_event_parse_gap (event, &timestamp, &duration);
  if (!GST_CLOCK_TIME_IS_VALID (duration))
    duration = 0;
  track->covered_until = MAX (track->covered_until,
      position_of (track, timestamp, duration) + (GstClockTimeDiff) duration);
}

static void
handle_flush_start (GstDissolveTrack *track, const GstDissolveTimeline *seeked)
{
  flush (track);
  track->is_flushing = TRUE;
  track->n_flushes++;
  g_cond_broadcast (&track->changed);

  if (!seeked) {
    gst_dissolve_timeline_init (&track->timeline);
    return;
  }
  if (!track->has_origin)
    track->timeline.origin = seeked->origin;
  gst_dissolve_timeline_seek (&track->timeline);
}

void
gst_dissolve_track_handle_event (
    GstDissolveTrack *track, GstEvent *event, const GstDissolveTimeline *seeked)
{
  switch (GST_EVENT_TYPE (event)) {
    case GST_EVENT_STREAM_START:
      gst_event_parse_group_id (event, &track->group_id);
      track->has_stream = TRUE;
      track->has_ended = FALSE;
      track->starved_since = 0;
      break;
    case GST_EVENT_CAPS:
      handle_caps (track, event);
      break;
    case GST_EVENT_SEGMENT:
      handle_segment (track, event);
      break;
    case GST_EVENT_GAP:
      handle_gap (track, event);
      break;
    case GST_EVENT_FLUSH_START:
      handle_flush_start (track, seeked);
      break;
    case GST_EVENT_FLUSH_STOP:
      track->is_flushing = !gst_pad_is_active (track->pad);
      break;
    case GST_EVENT_EOS:
    case GST_EVENT_SEGMENT_DONE:
      track->has_ended = !track->is_flushing;
      break;
    default:
      break;
  }
}

void
gst_dissolve_track_set_closed (
    GstDissolveTrack *track, gboolean is_closed, GstFlowReturn flow)
{
  track->is_closed = is_closed;
  track->closed_flow = flow;
  g_cond_broadcast (&track->changed);
}

gboolean
gst_dissolve_track_request (
    GstDissolveTrack *track, GstClockTimeDiff from, GstClockTimeDiff to)
{
  track->requested_until = to + FILTER_LENGTH;
  if (track->has_ended || track->is_closed ||
      track->covered_until >= track->requested_until)
    return TRUE;

  gst_dissolve_track_skip (track, from - FILTER_LENGTH);
  g_cond_broadcast (&track->changed);
  return FALSE;
}

GstEvent *
gst_dissolve_track_make_seek (const GstDissolveTrack *track,
    GstEvent *video_seek, GstClockTimeDiff from, GstClockTimeDiff to)
{
  const gint64 start = MAX (from + track->timeline.origin, 0);
  GstSeekFlags flags = GST_SEEK_FLAG_NONE;
  gdouble rate = 1;

  gst_event_parse_seek (
      video_seek, &rate, NULL, &flags, NULL, NULL, NULL, NULL);
  GstEvent *event = gst_event_new_seek (rate, GST_FORMAT_TIME, flags,
      GST_SEEK_TYPE_SET, start, GST_SEEK_TYPE_SET,
      rate > 0 || to == NEVER ? -1 : MAX (to + track->timeline.origin, start));

  gst_event_set_seqnum (event, gst_event_get_seqnum (video_seek));
  return event;
}

gint64
gst_dissolve_track_starve (GstDissolveTrack *track)
{
  const gint64 now = g_get_monotonic_time ();

  if (track->starved_since == 0)
    track->starved_since = now;
  return now - track->starved_since;
}

static gint64
end_sample (const GstDissolveTrack *track, const GstAudioInfo *info)
{
  return track->first_sample + track->samples->len / info->channels;
}

/* Makes the next samples that are converted land at the chunk's time. */
static void
resync (GstDissolveTrack *track, const GstAudioInfo *info, Chunk *chunk)
{
  const gint64 start = gst_dissolve_time_to_samples (chunk->start, info->rate);

  if (track->samples->len == 0 || start < track->first_sample)
    track->first_sample = start;
  g_array_set_size (
      track->samples, (start - track->first_sample) * info->channels);

  g_clear_pointer (&track->converter, gst_audio_converter_free);
  track->converted_from = chunk->info;
  track->converter = gst_audio_converter_new (GST_AUDIO_CONVERTER_FLAG_NONE,
      &track->converted_from, (GstAudioInfo *) info, NULL);
  track->is_contiguous = track->converter != NULL;
}

static void
convert (GstDissolveTrack *track, const GstAudioInfo *info, Chunk *chunk)
{
  GstAudioBuffer in;

  if (chunk->is_discont || !track->is_contiguous ||
      !gst_audio_info_is_equal (&chunk->info, &track->converted_from))
    resync (track, info, chunk);
  if (!track->converter ||
      !gst_audio_buffer_map (&in, &chunk->info, chunk->buffer, GST_MAP_READ))
    return;

  const guint length = track->samples->len;
  const gsize n_out =
      gst_audio_converter_get_out_frames (track->converter, in.n_samples);

  g_array_set_size (track->samples, length + n_out * info->channels);
  gpointer out = &g_array_index (track->samples, gfloat, length);
  gst_audio_converter_samples (track->converter, GST_AUDIO_CONVERTER_FLAG_NONE,
      in.planes, in.n_samples, &out, n_out);
  gst_audio_buffer_unmap (&in);
}

static void
drop_samples (GstDissolveTrack *track, const GstAudioInfo *info, gint64 until)
{
  const gint64 count =
      MIN (until, end_sample (track, info)) - track->first_sample;

  if (count <= 0)
    return;
  g_array_remove_range (track->samples, 0, count * info->channels);
  track->first_sample += count;
}

void
gst_dissolve_track_read (GstDissolveTrack *track, const GstAudioInfo *info,
    gint64 first, gfloat *samples, gsize n_samples)
{
  const gint64 end = first + (gint64) n_samples;
  const gint64 margin =
      gst_dissolve_time_to_samples (FILTER_LENGTH, info->rate);

  for (const Chunk *next; (next = g_queue_peek_head (&track->chunks)) &&
       gst_dissolve_time_to_samples (next->start, info->rate) < end + margin;) {
    g_autoptr (Chunk) chunk = pop_chunk (track);

    drop_samples (track, info, first);
    if (gst_dissolve_time_to_samples (chunk->end, info->rate) > first - margin)
      convert (track, info, chunk);
    else
      track->is_contiguous = FALSE;
  }

  drop_samples (track, info, first);
  const gint64 count =
      MIN (end, end_sample (track, info)) - track->first_sample;

  track->has_run_dry = end_sample (track, info) < end;
  memset (samples, 0, n_samples * info->bpf);
  if (count > 0)
    memcpy (samples + (track->first_sample - first) * info->channels,
        track->samples->data, count * info->bpf);
  drop_samples (track, info, end);
}
