/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "state.h"

#define MAX_READ_AHEAD_BYTES (1 << 30)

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

void
gst_dissolve_input_set_state (GstDissolveInput *input, State state)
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

void
gst_dissolve_input_restart (GstDissolveInput *input)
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
  gst_dissolve_input_restart (input);
  *input = (GstDissolveInput){ input->pad, input->hooks, input->track,
    .timeline = input->timeline,
    .upstream = { .is_seekable = TRUE, .min_latency = GST_CLOCK_TIME_NONE } };
  PRIVATE (input)->has_begun = FALSE;
  gst_dissolve_input_set_state (input, is_active ? PLAYING : STOPPED);
}

gboolean
gst_dissolve_input_has_read_too_much (const GstDissolveInput *input)
{
  return input->queue.frames.length * input->stream.video.size >
      MAX_READ_AHEAD_BYTES;
}

GstClockTimeDiff
gst_dissolve_input_get_seek_stop (const GstDissolveInput *input)
{
  return gst_dissolve_seek_tracker_get_stop (
      &PRIVATE (input)->seeks, &input->timeline);
}

void
gst_dissolve_input_set_end (GstDissolveInput *input, GstClockTimeDiff end)
{
  GST_INFO_OBJECT (
      input->pad, "ends at %" GST_STIME_FORMAT, GST_STIME_ARGS (end));
  input->timeline.end = end;
}

void
gst_dissolve_input_apply_seek (GstDissolveInput *input)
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

void
gst_dissolve_input_request_seek (GstDissolveInput *input, const gchar *reason)
{
  GST_DEBUG_OBJECT (input->pad, "needs a seek: %s", reason);
  gst_dissolve_input_set_state (input, NEEDS_SEEK);
}

void
gst_dissolve_input_close (GstDissolveInput *input, GstFlowReturn flow)
{
  PRIVATE (input)->closed_flow = flow;
  gst_dissolve_input_set_state (input, CLOSED);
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
