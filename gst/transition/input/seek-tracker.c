/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "seek-tracker.h"

#define NEVER DISSOLVE_NEVER

#define FIRST_BACKOFF (500 * (GstClockTimeDiff) GST_MSECOND)
#define BACKOFF_FACTOR 4

gboolean
gst_dissolve_seek_tracker_has_seen (
    const GstDissolveSeekTracker *tracker, guint32 seqnum)
{
  return seqnum != GST_SEQNUM_INVALID &&
      (seqnum == tracker->applied.seqnum || seqnum == tracker->segment_seqnum);
}

GstEvent *
gst_dissolve_seek_tracker_make_event (GstDissolveSeekTracker *tracker,
    const GstDissolveTimeline *timeline, GstDissolveInputSeek *seek)
{
  const gboolean is_retry = seek->seqnum == GST_SEQNUM_INVALID;

  if (!is_retry || seek->is_check != tracker->applied.is_check)
    tracker->backoff = 0;
  gst_dissolve_timeline_get_seek_range (timeline, seek->from, seek->to,
      seek->rate > 0, &seek->start, &seek->stop);
  seek->start = tracker->backoff == NEVER
      ? 0
      : MAX (seek->start - tracker->backoff,
            CLAMP (timeline->extent.segment_start, 0, seek->start));

  GstEvent *event =
      gst_event_new_seek (seek->rate, GST_FORMAT_TIME, seek->flags,
          GST_SEEK_TYPE_SET, seek->start, GST_SEEK_TYPE_SET, seek->stop);
  /* Upstream ignores a seek whose number it has seen. So the copy that comes
   * through an audio branch cannot undo this one, unless it came first. Only a
   * flush would show at once which of them it was. */
  if (is_retry || gst_dissolve_seek_tracker_has_seen (tracker, seek->seqnum))
    seek->seqnum = gst_event_get_seqnum (event);
  else if (!(seek->flags & GST_SEEK_FLAG_FLUSH))
    seek->start = seek->stop = -1;
  gst_event_set_seqnum (event, seek->seqnum);
  return event;
}

void
gst_dissolve_seek_tracker_adopt (
    GstDissolveSeekTracker *tracker, GstSeekFlags flags, guint32 seqnum)
{
  tracker->applied = (GstDissolveInputSeek){ 1, flags, seqnum, -NEVER, NEVER,
    .start = -1, .stop = -1 };
}

gboolean
gst_dissolve_seek_tracker_match_flush (
    GstDissolveSeekTracker *tracker, guint32 seqnum, guint32 output_seqnum)
{
  if (tracker->is_sending ||
      (seqnum == tracker->sent.seqnum &&
          (seqnum != output_seqnum || seqnum != tracker->applied.seqnum))) {
    tracker->sent.seqnum = seqnum;
    tracker->applied = tracker->sent;
  } else if (seqnum == output_seqnum) {
    gst_dissolve_seek_tracker_adopt (
        tracker, tracker->sent.flags | GST_SEEK_FLAG_FLUSH, seqnum);
  } else {
    return FALSE;
  }
  return TRUE;
}

gboolean
gst_dissolve_seek_tracker_back_off (
    GstDissolveSeekTracker *tracker, const GstDissolveTimeline *timeline)
{
  const gint64 start = tracker->applied.start;

  if (start > 0)
    tracker->backoff = start <= timeline->extent.segment_start
        ? NEVER
        : MAX (tracker->backoff * BACKOFF_FACTOR, FIRST_BACKOFF);
  return start != 0;
}

GstClockTimeDiff
gst_dissolve_seek_tracker_get_stop (
    const GstDissolveSeekTracker *tracker, const GstDissolveTimeline *timeline)
{
  const GstSegment *segment = &timeline->segment;
  const GstClockTimeDiff stop =
      tracker->applied.start < 0 && GST_CLOCK_TIME_IS_VALID (segment->stop)
      ? gst_dissolve_stream_time (segment, segment->stop)
      : tracker->applied.stop;

  return stop >= 0 &&
          stop - timeline->origin < gst_dissolve_timeline_stated_end (timeline)
      ? stop - timeline->origin
      : NEVER;
}
