/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "input.h"

#include "caps/formats.h"
#include "debug.h"

#define GST_CAT_DEFAULT gst_dissolve_transition_debug
#define NEVER DISSOLVE_NEVER

/* Containers round timestamps by up to this much. */
#define TIMESTAMP_TOLERANCE ((GstClockTimeDiff) GST_MSECOND)

/* After this many microseconds with no frame, upstream counts as blocked. */
#define STALL_TIMEOUT G_USEC_PER_SEC
#define MAX_READ_AHEAD_BYTES (1 << 30)

typedef enum
{
  STOPPED, /* the pad is not active */
  PLAYING,
  READING_AHEAD, /* playing, with a long queue */
  IN_GAP, /* playing, with gap events in place of frames */
  NEEDS_SEEK, /* its frames are from the wrong place */
  FLUSHING,
  DISCARDING, /* until the segment of a seek that does not flush */
  PREROLLING, /* until the first frame after a seek has been checked */
  CLOSED, /* no more frames are wanted */
} State;

#define BIT(state) (1U << (state))
#define FLOWING (BIT (PLAYING) | BIT (READING_AHEAD) | BIT (IN_GAP))
#define OPEN (FLOWING | BIT (PREROLLING))
#define ACTIVE (~BIT (STOPPED))

/* The states from which each one can be entered. Any other change is
 * ignored. */
static const struct
{
  const gchar *name;
  guint from;
} states[] = {
  [STOPPED] = { "stopped", ACTIVE },
  [PLAYING] = { "playing", ~BIT (DISCARDING) },
  [READING_AHEAD] = { "reading ahead", BIT (PLAYING) },
  [IN_GAP] = { "in a gap", BIT (PLAYING) },
  [NEEDS_SEEK] = { "in need of a seek",
      OPEN | BIT (DISCARDING) | BIT (CLOSED) },
  [FLUSHING] = { "flushing", ACTIVE },
  [DISCARDING] = { "discarding", OPEN | BIT (NEEDS_SEEK) | BIT (CLOSED) },
  [PREROLLING] = { "prerolling",
      BIT (FLUSHING) | BIT (DISCARDING) | BIT (CLOSED) },
  [CLOSED] = { "closed", OPEN | BIT (NEEDS_SEEK) | BIT (DISCARDING) },
};

typedef struct
{
  GstDissolveInput shared;

  State state;
  GCond changed;
  GstFlowReturn closed_flow;
  gboolean has_begun; /* it has ever had a frame */
  gboolean expects_eos, is_suspended;

  GstDissolveFrameRequest request; /* the latest */
  gint64 starved_since; /* a monotonic time, or 0 */
  GstClockTimeDiff read_ahead_span;
  gboolean is_rewinding;

  GstDissolveSeekTracker seeks;
  GstDissolveTimeline timeline_before_restart;
} Input;

#define PRIVATE(input) ((Input *) (input))

static gboolean
is_in (const GstDissolveInput *input, guint mask)
{
  return (BIT (PRIVATE (input)->state) & mask) != 0;
}

gboolean
gst_dissolve_input_shares_source_with_audio (const GstDissolveInput *input)
{
  return input->track && input->group_id != GST_GROUP_ID_INVALID &&
      input->group_id == input->track->group_id;
}

/* Video that is dropped but not ended is live or comes through a tee. A source
 * of audio alone may be neither, and would then run flat out. */
static void
update_track (GstDissolveInput *input)
{
  GstDissolveTrack *track = input->track;
  const GstFlowReturn flow = PRIVATE (input)->closed_flow;

  if (track)
    gst_dissolve_track_set_closed (track, is_in (input, BIT (CLOSED)),
        flow == GST_FLOW_OK && !track->upstream.is_live &&
                !gst_dissolve_input_shares_source_with_audio (input)
            ? GST_FLOW_EOS
            : flow);
}

void
gst_dissolve_input_set_track (GstDissolveInput *input, GstDissolveTrack *track)
{
  GstDissolveTrack *old = input->track;

  if (old) {
    old->input = NULL;
    gst_dissolve_track_set_closed (
        old, TRUE, old->upstream.is_live ? GST_FLOW_OK : GST_FLOW_EOS);
  }
  input->track = track;
  if (track)
    track->input = input;
  update_track (input);
}

static void
set_state (GstDissolveInput *input, State state)
{
  Input *self = PRIVATE (input);

  if (state == self->state || !is_in (input, states[state].from))
    return;
  GST_DEBUG_OBJECT (input->pad, "was %s, is %s", states[self->state].name,
      states[state].name);
  self->state = state;
  self->starved_since = 0;
  update_track (input);
  g_cond_broadcast (&self->changed);
}

static void
input_free (gpointer data)
{
  Input *self = data;

  gst_dissolve_queue_clear (&self->shared.queue);
  g_cond_clear (&self->changed);
  g_free (self);
}

/* The input begins anew with whatever comes next. */
static void
restart (GstDissolveInput *input)
{
  Input *self = PRIVATE (input);

  gst_dissolve_queue_clear (&input->queue);
  gst_dissolve_timeline_init (&input->timeline);
  input->replay_offset = 0;
  self->request = (GstDissolveFrameRequest){ -NEVER, .is_forward = TRUE };
  self->seeks = GST_DISSOLVE_SEEK_TRACKER_INIT;
  self->is_rewinding = self->expects_eos = self->is_suspended = FALSE;
  input->was_still = FALSE;
}

GstDissolveInput *
gst_dissolve_input_attach (GstGLDissolvePad *pad)
{
  Input *self = g_new0 (Input, 1);

  g_cond_init (&self->changed);
  self->shared.pad = pad;
  gst_dissolve_input_set_active (&self->shared, FALSE);
  gst_pad_set_element_private (GST_PAD (pad), self);
  g_object_set_data_full (G_OBJECT (pad), "input", self, input_free);
  return &self->shared;
}

GstDissolveInput *
gst_dissolve_input_of (gpointer pad)
{
  return gst_pad_get_element_private (pad);
}

void
gst_dissolve_input_set_active (GstDissolveInput *input, gboolean is_active)
{
  restart (input);
  *input = (GstDissolveInput){ input->pad, input->hooks, input->track,
    .timeline = input->timeline,
    .upstream = { .is_seekable = TRUE, .min_latency = GST_CLOCK_TIME_NONE } };
  PRIVATE (input)->has_begun = FALSE;
  set_state (input, is_active ? PLAYING : STOPPED);
}

static gboolean
has_read_too_much (const GstDissolveInput *input)
{
  return input->queue.frames.length * input->stream.video.size >
      MAX_READ_AHEAD_BYTES;
}

static gboolean
is_full (const GstDissolveInput *input, GstClockTime latency)
{
  const GstDissolveQueue *queue = &input->queue;

  if (input->upstream.is_live)
    return gst_dissolve_queue_spans (queue, latency);
  if (is_in (input, BIT (READING_AHEAD)))
    return queue->frames.length > 0 &&
        (has_read_too_much (input) ||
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
    set_state (input, PLAYING);
  if (self->state == CLOSED)
    gst_dissolve_queue_advance (&input->queue, -NEVER, TRUE);
  return GST_FLOW_OK;
}

static GstClockTimeDiff
get_seek_stop (const GstDissolveInput *input)
{
  return gst_dissolve_seek_tracker_get_stop (
      &PRIVATE (input)->seeks, &input->timeline);
}

static void
set_end (GstDissolveInput *input, GstClockTimeDiff end)
{
  GST_INFO_OBJECT (
      input->pad, "ends at %" GST_STIME_FORMAT, GST_STIME_ARGS (end));
  input->timeline.end = end;
}

static void
handle_end (GstDissolveInput *input, GstEventType type)
{
  const Input *self = PRIVATE (input);
  GstDissolveQueue *queue = &input->queue;

  if (self->state == DISCARDING && type == GST_EVENT_SEGMENT_DONE)
    return;
  if (self->state == DISCARDING)
    set_state (input, NEEDS_SEEK);

  queue->end_event = type;
  input->was_still |= gst_dissolve_input_is_still (input);
  if (gst_dissolve_input_is_still (input) ||
      (is_in (input, OPEN) && !self->expects_eos && queue->n_pushed > 0 &&
          input->timeline.segment.rate > 0 && get_seek_stop (input) == NEVER))
    set_end (input, queue->last_end);
}

/* Forgets the old segment, for the seek that the tracker has as applied. */
static void
apply_seek (GstDissolveInput *input)
{
  Input *self = PRIVATE (input);
  const GstDissolveInputSeek *seek = &self->seeks.applied;

  self->request.is_forward = seek->rate > 0;
  self->request.time = seek->rate > 0 ? seek->from : seek->to;
  self->expects_eos = FALSE;
  gst_dissolve_queue_flush (&input->queue);
  if (!input->was_still || !input->hooks.suspend)
    gst_dissolve_timeline_seek (&input->timeline);
  self->is_suspended = FALSE;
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
    apply_seek (input);
  }
  if (is_next_iteration || self->state == DISCARDING)
    set_state (input, PREROLLING);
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
    set_state (input, NEEDS_SEEK);
}

static void
handle_flush_start (
    GstDissolveInput *input, guint32 seqnum, guint32 seek_seqnum)
{
  Input *self = PRIVATE (input);
  const gint64 duration = input->timeline.duration;

  set_state (input, FLUSHING);
  input->n_flushes++;
  if (gst_dissolve_seek_tracker_match_flush (
          &self->seeks, seqnum, seek_seqnum)) {
    apply_seek (input);
    return;
  }

  GST_DEBUG_OBJECT (input->pad, "flushed from upstream, so it begins anew");
  if (seqnum != input->restart_seqnum)
    self->timeline_before_restart = input->timeline;
  input->restart_seqnum = seqnum;
  restart (input);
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
        set_state (input, input->timeline.is_seeked ? PREROLLING : PLAYING);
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

static void
request_seek (GstDissolveInput *input, const gchar *reason)
{
  GST_DEBUG_OBJECT (input->pad, "needs a seek: %s", reason);
  set_state (input, NEEDS_SEEK);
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

  request_seek (input, frame ? "the frame is too late" : "no frame came");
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
    set_state (input, PLAYING);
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
  else if (get_seek_stop (input) == NEVER && timeline->end == NEVER)
    set_end (input, MAX (input->queue.last_end, timeline->lasts_until));
}

static gboolean
advance_live (GstDissolveInput *input, const GstDissolveFrameRequest *request)
{
  if (is_in (input, BIT (NEEDS_SEEK) | BIT (PREROLLING) | BIT (CLOSED)))
    set_state (input, PLAYING);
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
      get_seek_stop (input);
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
    request_seek (input, "the frame has gone by");
  }
  if (request->is_forward && stops_too_soon (input, request))
    request_seek (input, "it would stop too soon");
  if (self->seeks.applied.is_check && !request->is_check)
    request_seek (input, "its check is over");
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
  set_state (input, IN_GAP);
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
    request_seek (input, "no segment came");
  if (is_in (input, BIT (STOPPED) | BIT (FLUSHING) | BIT (DISCARDING)))
    return FALSE;
  self->request = *request;
  if (gst_dissolve_input_is_still (input)) {
    if (input->track && request->may_replay && request->time < before.time &&
        before.time > first)
      request_seek (input, "its audio has gone by");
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
  set_state (input, READING_AHEAD);
  g_cond_broadcast (&PRIVATE (input)->changed);
}

gboolean
gst_dissolve_input_give_up_reading (GstDissolveInput *input, gboolean is_late)
{
  if (!is_late && !input->queue.end_event && !has_read_too_much (input) &&
      !has_stalled (input))
    return FALSE;

  GST_INFO_OBJECT (input->pad, "cannot read ahead to its end");
  gst_dissolve_timeline_distrust_end (&input->timeline);
  if (is_in (input, BIT (READING_AHEAD)))
    set_state (input, PLAYING);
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

void
gst_dissolve_input_close (GstDissolveInput *input, GstFlowReturn flow)
{
  PRIVATE (input)->closed_flow = flow;
  set_state (input, CLOSED);
  if (!is_in (input, BIT (CLOSED)))
    return;
  if (!input->queue.current.buffer)
    gst_dissolve_queue_advance (&input->queue, -NEVER, TRUE);
  gst_dissolve_queue_drop (&input->queue);
}

void
gst_dissolve_input_suspend (GstDissolveInput *input)
{
  Input *self = PRIVATE (input);
  GstDissolveQueue *queue = &input->queue;

  if (self->is_suspended || !self->has_begun)
    return;
  /* Only what follows the first frame tells a still from variable-rate video.
   */
  if (input->stream.video.fps_n == 0 && queue->n_pushed < 2 &&
      !queue->end_event && is_in (input, FLOWING)) {
    gst_dissolve_queue_advance (queue, -NEVER, TRUE);
    g_cond_broadcast (&self->changed);
    return;
  }

  gst_dissolve_input_close (input, GST_FLOW_EOS);
  if (self->state != CLOSED)
    return;
  GST_DEBUG_OBJECT (input->pad, "suspended");
  self->is_suspended = TRUE;
  gst_dissolve_queue_clear (queue);
  input->hooks.suspend (input->hooks.data);
}

void
gst_dissolve_input_expect_eos (GstDissolveInput *input)
{
  PRIVATE (input)->expects_eos = TRUE;
}

gboolean
gst_dissolve_input_is_playing (const GstDissolveInput *input)
{
  return is_in (input, FLOWING) && input->queue.n_popped > 0 &&
      PRIVATE (input)->request.time >=
      input->timeline.first + input->replay_offset;
}

gboolean
gst_dissolve_input_is_seeking (const GstDissolveInput *input)
{
  return !is_in (input, FLOWING | BIT (CLOSED)) ||
      PRIVATE (input)->seeks.is_sending;
}

gboolean
gst_dissolve_input_is_flushing (const GstDissolveInput *input)
{
  return is_in (input, BIT (STOPPED) | BIT (FLUSHING));
}

gboolean
gst_dissolve_input_has_run_out (const GstDissolveInput *input)
{
  const GstDissolveQueue *queue = &input->queue;

  return is_in (input, BIT (CLOSED)) ||
      (queue->end_event && queue->frames.length == 0 &&
          queue->current.end <= PRIVATE (input)->request.time);
}

gboolean
gst_dissolve_input_is_empty (const GstDissolveInput *input)
{
  return input->queue.end_event && !PRIVATE (input)->has_begun &&
      !input->timeline.is_seeked && input->queue.gap_end == 0;
}

gboolean
gst_dissolve_input_is_still (const GstDissolveInput *input)
{
  return input->stream.video.fps_n == 0 && input->queue.n_pushed == 1 &&
      input->queue.end_event && !input->timeline.is_seeked;
}

gboolean
gst_dissolve_input_needs_seek (const GstDissolveInput *input)
{
  return is_in (input, BIT (NEEDS_SEEK));
}

GstEvent *
gst_dissolve_input_prepare_seek (
    GstDissolveInput *input, GstDissolveInputSeek *seek)
{
  Input *self = PRIVATE (input);
  const GstDissolveQueue *queue = &input->queue;
  const gboolean is_retry = seek->seqnum == GST_SEQNUM_INVALID;

  /* tsdemux refuses a segment seek, and is then left flushing for good. So an
   * input that may be MPEG-TS gets one only if it has taken one already. */
  if ((input->timeline.is_estimate || !input->timeline.extent.has_begun) &&
      !(self->seeks.applied.flags & GST_SEEK_FLAG_SEGMENT) &&
      !gst_dissolve_seek_tracker_has_seen (&self->seeks, seek->seqnum))
    seek->flags &= ~GST_SEEK_FLAG_SEGMENT;
  /* The mix joins a loop's audio, so these need no segment of their own. */
  if (input->track || input->hooks.suspend)
    seek->flags = (seek->flags & ~GST_SEEK_FLAG_SEGMENT) | GST_SEEK_FLAG_FLUSH;
  /* Only a flush gets past an EOS. */
  if (is_retry || queue->end_event == GST_EVENT_EOS ||
      !(self->seeks.applied.flags & GST_SEEK_FLAG_SEGMENT))
    seek->flags |= GST_SEEK_FLAG_FLUSH;
  if (!(seek->flags & GST_SEEK_FLAG_FLUSH) && self->state == PREROLLING &&
      gst_dissolve_seek_tracker_has_seen (&self->seeks, seek->seqnum))
    return NULL;
  return gst_dissolve_seek_tracker_make_event (
      &self->seeks, &input->timeline, seek);
}

void
gst_dissolve_input_begin_seek (
    GstDissolveInput *input, const GstDissolveInputSeek *seek)
{
  Input *self = PRIVATE (input);

  self->seeks.sent = *seek;
  self->seeks.is_sending = TRUE;
  /* Only its audio is seeked, so no flush will open it. */
  if (gst_dissolve_input_is_still (input))
    set_state (input, PLAYING);
  if (!(seek->flags & GST_SEEK_FLAG_FLUSH)) {
    set_state (input, DISCARDING);
    self->seeks.applied = *seek;
    apply_seek (input);
  }
}

void
gst_dissolve_input_end_seek (GstDissolveInput *input, gboolean is_accepted)
{
  Input *self = PRIVATE (input);

  self->seeks.is_sending = FALSE;
  if (!is_accepted && self->state == DISCARDING) {
    set_state (input, NEEDS_SEEK);
    return;
  }
  if (self->state != NEEDS_SEEK ||
      self->seeks.applied.seqnum == self->seeks.sent.seqnum)
    return;

  /* Upstream will not move, so the input goes on from where it is. */
  if (self->is_rewinding && !is_accepted)
    input->replay_offset =
        MAX (input->queue.current.start - input->timeline.first, 0);
  self->is_rewinding = FALSE;
  self->seeks.applied.is_check = FALSE;
  self->seeks.applied.start = 0;
  self->seeks.applied.stop = -1;
  set_state (input, PLAYING);
}

gboolean
gst_dissolve_input_has_sent (const GstDissolveInput *input, guint32 seqnum)
{
  const GstDissolveSeekTracker *seeks = &PRIVATE (input)->seeks;

  return seeks->is_sending || seqnum == seeks->sent.seqnum;
}

void
gst_dissolve_input_claim_flush (GstDissolveInput *input, guint32 seqnum)
{
  Input *self = PRIVATE (input);
  const GstSegment segment = input->timeline.segment;

  if (input->restart_seqnum != seqnum)
    return;
  input->restart_seqnum = GST_SEQNUM_INVALID;
  input->timeline = self->timeline_before_restart;
  input->timeline.segment = segment;
  gst_dissolve_timeline_seek (&input->timeline);
  gst_dissolve_seek_tracker_adopt (&self->seeks, GST_SEEK_FLAG_FLUSH, seqnum);
  set_state (input, NEEDS_SEEK);
}

void
gst_dissolve_input_undo_seek (GstDissolveInput *input)
{
  if (is_in (input, BIT (PREROLLING) | BIT (DISCARDING)))
    request_seek (input, "the output did not move");
}
