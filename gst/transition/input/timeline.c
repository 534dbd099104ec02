/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "timeline.h"

#define NEVER DISSOLVE_NEVER

/* The least that a seek asks for at either end of an input. A decoder fails if
 * it gets no key frame, and not every demuxer goes back for one. */
#define MIN_SEEK_RANGE ((GstClockTimeDiff) GST_SECOND)

void
gst_dissolve_timeline_init (GstDissolveTimeline *timeline)
{
  *timeline = (GstDissolveTimeline){ .duration = -1, .end = NEVER };
  gst_segment_init (&timeline->segment, GST_FORMAT_TIME);
}

void
gst_dissolve_timeline_seek (GstDissolveTimeline *timeline)
{
  timeline->is_seeked = TRUE;
  timeline->anchor = NEVER;
}

void
gst_dissolve_timeline_set_segment (
    GstDissolveTimeline *timeline, const GstSegment *segment, gint64 pad_offset)
{
  const GstClockTimeDiff change = pad_offset - timeline->pad_offset;

  timeline->segment = *segment;
  timeline->pad_offset = pad_offset;
  timeline->origin -= change;
  timeline->lasts_until += change;
  if (change != 0 && timeline->extent.has_begun)
    timeline->first = MAX (timeline->extent.first_frame - timeline->origin, 0);
  if (timeline->end != NEVER)
    timeline->end += change;
}

GstClockTimeDiff
gst_dissolve_timeline_to_input_time (
    GstDissolveTimeline *timeline, GstClockTime timestamp)
{
  const GstSegment *segment = &timeline->segment;
  const GstClockTimeDiff running =
      gst_dissolve_running_time (segment, timestamp);
  const GstClockTimeDiff stream = gst_dissolve_stream_time (segment, timestamp);

  if (!timeline->is_seeked) {
    timeline->origin = stream - running;
    return running;
  }

  /* Stream time says where the seek went. From there on running time counts,
   * because stream time may start again with each part of a playlist. */
  if (timeline->anchor == NEVER) {
    timeline->anchor = stream - timeline->origin;
    timeline->anchor_running_time = running;
  }
  return timeline->anchor +
      (GstClockTimeDiff) ((gdouble) (running - timeline->anchor_running_time) *
          segment->rate * segment->applied_rate);
}

GstClockTimeDiff
gst_dissolve_timeline_to_running_time (
    const GstDissolveTimeline *timeline, GstClockTimeDiff time)
{
  if (!timeline->is_seeked || timeline->anchor == NEVER)
    return time;
  return timeline->anchor_running_time +
      (GstClockTimeDiff) ((gdouble) (time - timeline->anchor) /
          timeline->segment.rate / timeline->segment.applied_rate);
}

void
gst_dissolve_timeline_set_first (GstDissolveTimeline *timeline,
    GstClockTime timestamp, GstClockTimeDiff time)
{
  timeline->has_first = TRUE;
  timeline->first = MAX (time, 0);
  if (timeline->is_seeked || !GST_CLOCK_TIME_IS_VALID (timestamp))
    return;
  gst_dissolve_extent_begin (&timeline->extent, &timeline->segment, timestamp);
  timeline->is_estimate = !GST_CLOCK_TIME_IS_VALID (timeline->segment.stop) &&
      !GST_CLOCK_TIME_IS_VALID (timeline->segment.duration);
}

static GstClockTimeDiff
from_stream_time (const GstDissolveTimeline *timeline, GstClockTimeDiff time)
{
  return time == NEVER
      ? NEVER
      : CLAMP (time - timeline->origin, timeline->first, NEVER);
}

static GstClockTimeDiff
first_segment_stop (const GstDissolveTimeline *timeline)
{
  return timeline->extent.has_begun
      ? from_stream_time (timeline, timeline->extent.segment_stop)
      : NEVER;
}

void
gst_dissolve_timeline_add_frame (
    GstDissolveTimeline *timeline, GstClockTimeDiff time)
{
  timeline->lasts_until = MAX (timeline->lasts_until, time);
  timeline->ignores_stop |= time >= first_segment_stop (timeline);
  if (time > timeline->end)
    timeline->end = NEVER;
}

GstClockTimeDiff
gst_dissolve_timeline_stated_end (const GstDissolveTimeline *timeline)
{
  const GstClockTimeDiff end = from_stream_time (timeline,
      gst_dissolve_extent_end (&timeline->extent, timeline->duration));

  /* The seek that gave it an in-point may have given it an out-point. */
  return timeline->extent.is_trimmed ? MIN (end, first_segment_stop (timeline))
                                     : end;
}

GstClockTimeDiff
gst_dissolve_timeline_expected_end (const GstDissolveTimeline *timeline)
{
  const GstClockTimeDiff end = gst_dissolve_timeline_stated_end (timeline);

  if (timeline->ignores_duration)
    return NEVER;
  return timeline->ignores_stop ? end
                                : MIN (end, first_segment_stop (timeline));
}

gboolean
gst_dissolve_timeline_is_end_doubtful (const GstDissolveTimeline *timeline)
{
  const GstClockTimeDiff end = gst_dissolve_timeline_expected_end (timeline);

  return timeline->end == NEVER && end != NEVER &&
      (timeline->is_estimate ||
          end < gst_dissolve_timeline_stated_end (timeline));
}

void
gst_dissolve_timeline_distrust_end (GstDissolveTimeline *timeline)
{
  timeline->ignores_stop = TRUE;
  timeline->ignores_duration = timeline->is_estimate;
}

void
gst_dissolve_timeline_get_seek_range (const GstDissolveTimeline *timeline,
    GstClockTimeDiff from, GstClockTimeDiff to, gboolean is_forward,
    gint64 *start, gint64 *stop)
{
  const GstClockTimeDiff stated = gst_dissolve_timeline_stated_end (timeline);
  const GstClockTimeDiff end =
      MIN (gst_dissolve_timeline_expected_end (timeline), timeline->end);

  from = MIN (from, end - MIN_SEEK_RANGE);
  to = MAX (to, timeline->first + MIN_SEEK_RANGE);
  /* The video may outlast the duration that is stated for it. */
  if (to >= stated &&
      (timeline->extent.is_trimmed || (to == NEVER && !is_forward)))
    to = stated;
  else if (to >= stated && is_forward)
    to = NEVER;

  *start = MAX (from > timeline->first ? from + timeline->origin
                                       : timeline->extent.segment_start,
      0);
  *stop = to == NEVER ? -1 : MAX (to + timeline->origin, *start + 1);
}
