/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The steps of one input's seek. */

#include "state.h"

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
    gst_dissolve_input_set_state (input, PLAYING);
  if (!(seek->flags & GST_SEEK_FLAG_FLUSH)) {
    gst_dissolve_input_set_state (input, DISCARDING);
    self->seeks.applied = *seek;
    gst_dissolve_input_apply_seek (input);
  }
}

void
gst_dissolve_input_end_seek (GstDissolveInput *input, gboolean is_accepted)
{
  Input *self = PRIVATE (input);

  self->seeks.is_sending = FALSE;
  if (!is_accepted && self->state == DISCARDING) {
    gst_dissolve_input_set_state (input, NEEDS_SEEK);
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
  gst_dissolve_input_set_state (input, PLAYING);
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
  gst_dissolve_input_set_state (input, NEEDS_SEEK);
}

void
gst_dissolve_input_undo_seek (GstDissolveInput *input)
{
  if (is_in (input, BIT (PREROLLING) | BIT (DISCARDING)))
    gst_dissolve_input_request_seek (input, "the output did not move");
}
