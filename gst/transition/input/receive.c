/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What upstream's thread does: it queues frames and handles events. */

#include "caps/formats.h"
#include "state.h"

static gboolean
is_full (const GstDissolveInput *input, GstClockTime latency)
{
  const GstDissolveQueue *queue = &input->queue;

  if (input->upstream.is_live)
    return gst_dissolve_queue_spans (queue, latency);
  if (is_in (input, BIT (READING_AHEAD)))
    return queue->frames.length > 0 &&
        (gst_dissolve_input_has_read_too_much (input) ||
            queue->last_start > PRIVATE (input)->request.time +
                    PRIVATE (input)->read_ahead_span);
  return queue->frames.length > 0;
}

/* A frame with no timestamp follows the one before it. */
static GstDissolveInputFrame
frame_of (GstDissolveInput *input, GstBuffer *buffer)
{
  GstDissolveTimeline *timeline = &input->timeline;
  const GstClockTime timestamp = GST_BUFFER_PTS (buffer);
  const GstClockTime duration = GST_BUFFER_DURATION_IS_VALID (buffer)
      ? GST_BUFFER_DURATION (buffer)
      : gst_dissolve_formats_frame_duration (&input->stream.video);
  GstClockTimeDiff one = input->queue.last_end;
  GstClockTimeDiff other = one + (GstClockTimeDiff) duration;

  if (GST_CLOCK_TIME_IS_VALID (timestamp)) {
    one = gst_dissolve_timeline_to_input_time (timeline, timestamp);
    other =
        gst_dissolve_timeline_to_input_time (timeline, timestamp + duration);
  }
  /* A live input keeps to the running time, which restarts at a seek. */
  if (GST_CLOCK_TIME_IS_VALID (timestamp) && input->upstream.is_live) {
    one = gst_dissolve_running_time (&timeline->segment, timestamp);
    other =
        gst_dissolve_running_time (&timeline->segment, timestamp + duration);
  }
  return (GstDissolveInputFrame){ buffer, input->stream, MIN (one, other),
    .end = MAX (one, other) };
}

GstFlowReturn
gst_dissolve_input_push (GstDissolveInput *input, GstBuffer *buffer,
    GMutex *lock, GstClockTime latency, GstClockTime now)
{
  Input *self = PRIVATE (input);
  GstDissolveTimeline *timeline = &input->timeline;
  g_autoptr (GstBuffer) owned = buffer;

  while (is_in (input, OPEN | BIT (NEEDS_SEEK)) && is_full (input, latency))
    g_cond_wait (&self->changed, lock);
  if (gst_dissolve_input_is_flushing (input))
    return GST_FLOW_FLUSHING;
  if (self->state == DISCARDING)
    return GST_FLOW_OK;
  /* A closed input still takes its first frame, which may be its only one. */
  if (self->state == CLOSED && self->has_begun) {
    input->queue.n_pushed++;
    return self->closed_flow;
  }

  GstDissolveInputFrame frame = frame_of (input, buffer);
  if (!GST_BUFFER_PTS_IS_VALID (buffer) && frame.start == frame.end &&
      input->queue.n_pushed > 0)
    return GST_DISSOLVE_FLOW_UNTIMED;

  if (!timeline->has_first &&
      (!timeline->is_seeked ||
          (self->seeks.applied.start == 0 && timeline->segment.rate > 0))) {
    GST_INFO_OBJECT (input->pad, "the first frame is at %" GST_STIME_FORMAT,
        GST_STIME_ARGS (frame.start));
    gst_dissolve_timeline_set_first (
        timeline, GST_BUFFER_PTS (buffer), frame.start);
  }
  frame.buffer = g_steal_pointer (&owned);
  if (input->upstream.is_live)
    gst_dissolve_queue_push_live (&input->queue, &frame, now);
  else
    gst_dissolve_queue_push (&input->queue, &frame);
  gst_dissolve_timeline_add_frame (timeline, frame.start);

  self->has_begun = TRUE;
  self->starved_since = 0;
  if (self->state == IN_GAP ||
      (self->state == READING_AHEAD &&
          !gst_dissolve_timeline_is_end_doubtful (timeline)))
    gst_dissolve_input_set_state (input, PLAYING);
  if (self->state == CLOSED)
    gst_dissolve_queue_advance (&input->queue, -NEVER, TRUE);
  return GST_FLOW_OK;
}

static void
handle_end (GstDissolveInput *input, GstEventType type)
{
  const Input *self = PRIVATE (input);
  GstDissolveQueue *queue = &input->queue;

  if (self->state == DISCARDING && type == GST_EVENT_SEGMENT_DONE)
    return;
  if (self->state == DISCARDING)
    gst_dissolve_input_set_state (input, NEEDS_SEEK);

  queue->end_event = type;
  input->was_still |= gst_dissolve_input_is_still (input);
  if (gst_dissolve_input_is_still (input) ||
      (is_in (input, OPEN) && !self->expects_eos && queue->n_pushed > 0 &&
          input->timeline.segment.rate > 0 &&
          gst_dissolve_input_get_seek_stop (input) == NEVER))
    gst_dissolve_input_set_end (input, queue->last_end);
}

gboolean
gst_dissolve_input_is_next_iteration (
    const GstDissolveInput *input, GstEvent *event)
{
  const GstDissolveSeekTracker *seeks = &PRIVATE (input)->seeks;

  return GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT &&
      is_in (input, BIT (CLOSED)) &&
      (seeks->applied.flags & GST_SEEK_FLAG_SEGMENT) &&
      !gst_dissolve_seek_tracker_has_seen (seeks, gst_event_get_seqnum (event));
}

static void
handle_segment (GstDissolveInput *input, GstEvent *event)
{
  Input *self = PRIVATE (input);
  const guint32 seqnum = gst_event_get_seqnum (event);
  const GstSegment *segment = NULL;
  const gboolean is_next_iteration =
      gst_dissolve_input_is_next_iteration (input, event);

  if (is_next_iteration) {
    gst_dissolve_seek_tracker_adopt (
        &self->seeks, GST_SEEK_FLAG_SEGMENT, seqnum);
    gst_dissolve_input_apply_seek (input);
  }
  if (is_next_iteration || self->state == DISCARDING)
    gst_dissolve_input_set_state (input, PREROLLING);
  if (input->timeline.is_seeked &&
      !(self->seeks.applied.flags & GST_SEEK_FLAG_FLUSH))
    gst_dissolve_timeline_seek (&input->timeline);

  gst_event_parse_segment (event, &segment);
  gst_dissolve_timeline_set_segment (
      &input->timeline, segment, gst_pad_get_offset (GST_PAD (input->pad)));
  self->seeks.segment_seqnum = seqnum;
  input->upstream.is_current = FALSE;
  input->queue.end_event = 0;
  input->queue.last_arrival = 0;
  input->queue.correction = 0;

  /* Going backwards, the first frame cannot show that the range is right. */
  if (segment->rate < 0 && self->seeks.applied.start < 0)
    gst_dissolve_input_set_state (input, NEEDS_SEEK);
}

static void
handle_flush_start (
    GstDissolveInput *input, guint32 seqnum, guint32 seek_seqnum)
{
  Input *self = PRIVATE (input);
  const gint64 duration = input->timeline.duration;

  gst_dissolve_input_set_state (input, FLUSHING);
  input->n_flushes++;
  if (gst_dissolve_seek_tracker_match_flush (
          &self->seeks, seqnum, seek_seqnum)) {
    gst_dissolve_input_apply_seek (input);
    return;
  }

  GST_DEBUG_OBJECT (input->pad, "flushed from upstream, so it begins anew");
  if (seqnum != input->restart_seqnum)
    self->timeline_before_restart = input->timeline;
  input->restart_seqnum = seqnum;
  gst_dissolve_input_restart (input);
  input->timeline.duration = duration;
}

static void
handle_gap (GstDissolveInput *input, GstEvent *event)
{
  GstClockTime timestamp, duration;

  gst_event_parse_gap (event, &timestamp, &duration);
  if (GST_CLOCK_TIME_IS_VALID (duration))
    timestamp += duration;
  if (input->queue.gap_end == 0)
    PRIVATE (input)->starved_since = 0;
  input->queue.gap_end = MAX (
      gst_dissolve_timeline_to_input_time (&input->timeline, timestamp), 1);
}

void
gst_dissolve_input_handle_event (
    GstDissolveInput *input, GstEvent *event, guint32 seek_seqnum)
{
  gst_dissolve_stream_info_update (&input->stream, event);
  switch (GST_EVENT_TYPE (event)) {
    case GST_EVENT_FLUSH_START:
      handle_flush_start (input, gst_event_get_seqnum (event), seek_seqnum);
      break;
    case GST_EVENT_FLUSH_STOP:
      if (is_in (input, BIT (FLUSHING)))
        gst_dissolve_input_set_state (
            input, input->timeline.is_seeked ? PREROLLING : PLAYING);
      break;
    case GST_EVENT_STREAM_START:
      input->stream_seqnum = gst_event_get_seqnum (event);
      gst_event_parse_group_id (event, &input->group_id);
      if (input->queue.end_event)
        input->timeline.end = NEVER;
      input->queue.end_event = 0;
      break;
    case GST_EVENT_SEGMENT:
      handle_segment (input, event);
      break;
    case GST_EVENT_GAP:
      if (is_in (input, OPEN))
        handle_gap (input, event);
      break;
    case GST_EVENT_EOS:
    case GST_EVENT_SEGMENT_DONE:
      if (!gst_dissolve_input_is_flushing (input))
        handle_end (input, GST_EVENT_TYPE (event));
      break;
    default:
      break;
  }
}
