/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "extent.h"

/* A muxer's own delay shifts a stream by less than this. */
#define MAX_MUXER_DELAY (1500 * GST_MSECOND)
/* Audio often outlasts the video by up to this much, and counts in a
 * duration. */
#define MAX_AUDIO_TAIL ((GstClockTimeDiff) GST_SECOND)

GstClockTimeDiff
gst_dissolve_stream_time (const GstSegment *segment, GstClockTime timestamp)
{
  GstClockTime time = 0;
  const gint sign = gst_segment_to_stream_time_full (
      segment, GST_FORMAT_TIME, timestamp, &time);

  return sign * (GstClockTimeDiff) time;
}

GstClockTimeDiff
gst_dissolve_running_time (const GstSegment *segment, GstClockTime timestamp)
{
  GstClockTime time = 0;
  const gint sign = gst_segment_to_running_time_full (
      segment, GST_FORMAT_TIME, timestamp, &time);

  return sign * (GstClockTimeDiff) time;
}

void
gst_dissolve_extent_begin (GstDissolveExtent *extent, const GstSegment *segment,
    GstClockTime timestamp)
{
  *extent = (GstDissolveExtent){
    .has_begun = TRUE,
    .is_trimmed = (segment->flags & GST_SEGMENT_FLAG_RESET) != 0,
    .segment_start = gst_dissolve_stream_time (segment, segment->start),
    .segment_stop = GST_CLOCK_TIME_IS_VALID (segment->stop)
        ? gst_dissolve_stream_time (segment, segment->stop)
        : DISSOLVE_NEVER,
    .first_frame = gst_dissolve_stream_time (segment, timestamp),
  };
}

/* The stream time from which a stated duration counts. */
static GstClockTimeDiff
start_of_duration (const GstDissolveExtent *extent, gint64 duration)
{
  if (duration <= extent->first_frame)
    return extent->first_frame;
  if (extent->segment_stop != DISSOLVE_NEVER ||
      extent->segment_start >= MAX_MUXER_DELAY)
    return 0;
  return extent->first_frame - extent->segment_start > MAX_MUXER_DELAY
      ? extent->first_frame
      : extent->segment_start;
}

GstClockTimeDiff
gst_dissolve_extent_end (const GstDissolveExtent *extent, gint64 duration)
{
  if (!extent->has_begun || extent->is_trimmed)
    return duration > 0 ? MIN (duration, DISSOLVE_NEVER) : DISSOLVE_NEVER;
  if (duration <= 0 || duration >= DISSOLVE_NEVER)
    return extent->segment_stop;

  const GstClockTimeDiff end = start_of_duration (extent, duration) + duration;
  /* A segment that stops near the stated end marks the last video frame. */
  return ABS (end - extent->segment_stop) <= MAX_AUDIO_TAIL
      ? extent->segment_stop
      : end;
}
