/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the output's thread does: it moves an input on to the frame that is due,
 * and finds out if that takes a seek. */

#include "state.h"

/* Containers round timestamps by up to this much. */
#define TIMESTAMP_TOLERANCE ((GstClockTimeDiff) GST_MSECOND)

/* After this many microseconds with no frame, upstream counts as blocked. */
#define STALL_TIMEOUT G_USEC_PER_SEC

/* Call this each time that a frame is missing. */
static gboolean
has_stalled (GstDissolveInput *input)
{
  Input *self = PRIVATE (input);
  const gint64 now = g_get_monotonic_time ();

  if (self->starved_since == 0)
    self->starved_since = now;
  return now - self->starved_since > STALL_TIMEOUT;
}

/* A demuxer's gap event overtakes the frames that are still in the decoder, and
 * only the next frame pushes those out. So a gap counts only when that frame
 * cannot come, as when a muxer holds up the audio until it gets more video. */
static gboolean
is_blocked_in_gap (GstDissolveInput *input)
{
  return input->queue.gap_end > 0 &&
      (is_in (input, BIT (IN_GAP)) || has_stalled (input));
}

gboolean
gst_dissolve_input_is_prerolled (GstDissolveInput *input)
{
  return PRIVATE (input)->has_begun || input->queue.end_event ||
      is_blocked_in_gap (input);
}

/* Demuxers overshoot, and a decoder leaves out a frame that ends before the
 * seek even if no other takes its place. So a seek's earliest frame, which may
 * be NULL, is checked. Returns FALSE after asking for an earlier seek. */
static gboolean
check_earliest (GstDissolveInput *input, const GstDissolveInputFrame *frame,
    GstClockTimeDiff time)
{
  Input *self = PRIVATE (input);
  const GstDissolveTimeline *timeline = &input->timeline;

  if (self->expects_eos ||
      (frame &&
          frame->start <= MAX (time, timeline->first + TIMESTAMP_TOLERANCE)) ||
      !gst_dissolve_seek_tracker_back_off (&self->seeks, timeline))
    return TRUE;

  gst_dissolve_input_request_seek (
      input, frame ? "the frame is too late" : "no frame came");
  return FALSE;
}

static void
check_preroll (GstDissolveInput *input, const GstDissolveFrameRequest *request)
{
  const GstDissolveInputFrame *frame = g_queue_peek_head (&input->queue.frames);

  if ((frame || input->queue.end_event || is_blocked_in_gap (input)) &&
      check_earliest (
          input, frame, request->is_forward ? request->time : NEVER)) {
    PRIVATE (input)->is_rewinding = FALSE;
    gst_dissolve_input_set_state (input, PLAYING);
  }
}

/* Upstream has sent its last frame, which is now the current one. */
static void
check_end (GstDissolveInput *input, const GstDissolveFrameRequest *request)
{
  const Input *self = PRIVATE (input);
  GstDissolveTimeline *timeline = &input->timeline;

  if (self->expects_eos)
    return;
  if (!request->is_forward)
    check_earliest (input, &input->queue.current, request->time);
  else if (gst_dissolve_input_get_seek_stop (input) == NEVER &&
      timeline->end == NEVER)
    gst_dissolve_input_set_end (
        input, MAX (input->queue.last_end, timeline->lasts_until));
}

static gboolean
advance_live (GstDissolveInput *input, const GstDissolveFrameRequest *request)
{
  if (is_in (input, BIT (NEEDS_SEEK) | BIT (PREROLLING) | BIT (CLOSED)))
    gst_dissolve_input_set_state (input, PLAYING);
  return gst_dissolve_queue_advance_live (
      &input->queue, request->running_start, request->running_end);
}

/* The output's own stop may be a little before the last frame's instant. */
static gboolean
stops_too_soon (GstDissolveInput *input, const GstDissolveFrameRequest *request)
{
  const GstClockTimeDiff margin = PRIVATE (input)->seeks.applied.start < 0
      ? request->running_end - request->running_start
      : 0;

  return MIN (request->until - margin, input->timeline.end) >
      gst_dissolve_input_get_seek_stop (input);
}

static gboolean
advance_to (GstDissolveInput *input, const GstDissolveFrameRequest *request,
    const GstDissolveFrameRequest *before)
{
  Input *self = PRIVATE (input);
  const gboolean has_turned_back = request->is_forward
      ? request->time < before->time &&
          (input->queue.current.start > request->time ||
              input->queue.n_popped == 0)
      : request->time > before->time;

  if (self->state == CLOSED || request->is_forward != before->is_forward ||
      has_turned_back) {
    self->is_rewinding |= request->may_replay && has_turned_back;
    gst_dissolve_input_request_seek (input, "the frame has gone by");
  }
  if (request->is_forward && stops_too_soon (input, request))
    gst_dissolve_input_request_seek (input, "it would stop too soon");
  if (self->seeks.applied.is_check && !request->is_check)
    gst_dissolve_input_request_seek (input, "its check is over");
  if (request->may_replay && request->is_output_live &&
      !input->timeline.is_seeked)
    gst_dissolve_queue_keep_first (&input->queue);
  if (self->state == PREROLLING)
    check_preroll (input, request);
  if (!is_in (input, FLOWING))
    return FALSE;

  if (gst_dissolve_queue_advance (
          &input->queue, request->time, request->is_forward))
    return TRUE;
  if (!is_blocked_in_gap (input) || input->queue.end_event)
    return FALSE;
  gst_dissolve_input_set_state (input, IN_GAP);
  /* In PAUSED the audio branch stops the demuxer, and its gaps with it. */
  return input->queue.gap_end > request->time || request->running_start <= 0;
}

gboolean
gst_dissolve_input_advance (
    GstDissolveInput *input, const GstDissolveFrameRequest *request)
{
  Input *self = PRIVATE (input);
  const GstClockTimeDiff first = input->timeline.first + input->replay_offset;
  const guint64 n_popped = input->queue.n_popped;
  GstDissolveFrameRequest before = self->request, clamped = *request;

  if (self->state == DISCARDING && has_stalled (input))
    gst_dissolve_input_request_seek (input, "no segment came");
  if (is_in (input, BIT (STOPPED) | BIT (FLUSHING) | BIT (DISCARDING)))
    return FALSE;
  self->request = *request;
  if (gst_dissolve_input_is_still (input)) {
    if (input->track && request->may_replay && request->time < before.time &&
        before.time > first)
      gst_dissolve_input_request_seek (input, "its audio has gone by");
    gst_dissolve_queue_advance (&input->queue, -NEVER, TRUE);
    return TRUE;
  }
  if (self->state == CLOSED && self->expects_eos)
    return TRUE;

  /* Until its turn comes, the first frame stands in. */
  clamped.time = MAX (clamped.time, first);
  before.time = MAX (before.time, first);
  gboolean is_ready = input->upstream.is_live
      ? advance_live (input, request)
      : advance_to (input, &clamped, &before);

  if (!is_ready && input->queue.end_event && is_in (input, FLOWING)) {
    check_end (input, &clamped);
    is_ready = self->state != NEEDS_SEEK;
  }
  if (is_ready && request->is_forward && !input->upstream.is_live)
    input->timeline.lasts_until =
        MAX (input->timeline.lasts_until, clamped.time + 1);
  if (input->queue.n_popped != n_popped)
    g_cond_broadcast (&self->changed);
  if (!input->upstream.is_live)
    input->running_offset = request->running_instant -
        gst_dissolve_timeline_to_running_time (&input->timeline, request->time);
  return is_ready;
}

void
gst_dissolve_input_read_ahead (GstDissolveInput *input, GstClockTimeDiff span)
{
  PRIVATE (input)->read_ahead_span = span;
  gst_dissolve_input_set_state (input, READING_AHEAD);
  g_cond_broadcast (&PRIVATE (input)->changed);
}

gboolean
gst_dissolve_input_give_up_reading (GstDissolveInput *input, gboolean is_late)
{
  if (!is_late && !input->queue.end_event &&
      !gst_dissolve_input_has_read_too_much (input) && !has_stalled (input))
    return FALSE;

  GST_INFO_OBJECT (input->pad, "cannot read ahead to its end");
  gst_dissolve_timeline_distrust_end (&input->timeline);
  if (is_in (input, BIT (READING_AHEAD)))
    gst_dissolve_input_set_state (input, PLAYING);
  return TRUE;
}

GstDissolveInputFrame
gst_dissolve_input_get_frame (GstDissolveInput *input)
{
  const Input *self = PRIVATE (input);
  const GstDissolvePadSettings settings =
      gst_gl_dissolve_pad_get_settings (input->pad);
  /* A live output does not wait for the seek back to the beginning. */
  GstDissolveInputFrame *current = self->is_rewinding &&
          input->upstream.is_seekable && input->queue.first.buffer
      ? &input->queue.first
      : &input->queue.current;
  GstDissolveInputFrame frame = *current;
  const GstClockTimeDiff age = self->request.time - frame.end;
  const gboolean may_repeat = input->queue.end_event
      ? settings.repeats_after_eos
      : (GstClockTime) age <= settings.longest_repeat;

  if (!frame.buffer || (age >= 0 && !may_repeat))
    return (GstDissolveInputFrame){ 0 };
  if (age >= 0)
    GST_LOG_OBJECT (input->pad,
        "holding a frame that ended %" GST_STIME_FORMAT " ago",
        GST_STIME_ARGS (age));

  current->is_repeat = input->was_shown = TRUE;
  frame.fit = settings.fit;
  frame.is_held = age >= 0 && !input->upstream.is_live;
  gst_buffer_ref (frame.buffer);
  return frame;
}
