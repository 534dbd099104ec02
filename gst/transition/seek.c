/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "seek.h"

/* A container's duration is its longest stream's, and sound often outlasts the
 * picture, so the last frame is looked for this far before the end. */
#define LAST_FRAME_MARGIN ((gint64) GST_SECOND)
#define FIRST_FRAME_MARGIN ((gint64) GST_MSECOND * 100)

#define INEXACT_FLAGS (GST_SEEK_FLAG_KEY_UNIT | GST_SEEK_FLAG_SNAP_NEAREST)

gboolean
gst_dissolve_is_supported_seek (GstEvent *event)
{
  GstFormat format = GST_FORMAT_UNDEFINED;
  GstSeekFlags flags = GST_SEEK_FLAG_NONE;

  if (GST_EVENT_TYPE (event) == GST_EVENT_SEEK)
    gst_event_parse_seek (event, NULL, &format, &flags, NULL, NULL, NULL, NULL);
  return format == GST_FORMAT_TIME && (flags & GST_SEEK_FLAG_FLUSH) &&
      !(flags & GST_SEEK_FLAG_SEGMENT);
}

gboolean
gst_dissolve_seek_resolve (GstEvent *seek, gint64 duration, GstSegment *segment)
{
  GstSeekFlags flags;
  GstSeekType start_type, stop_type;
  gint64 start, stop;
  gdouble rate;

  gst_event_parse_seek (
      seek, &rate, NULL, &flags, &start_type, &start, &stop_type, &stop);
  segment->duration = duration;
  if (!gst_segment_do_seek (segment, rate, GST_FORMAT_TIME, flags, start_type,
          start, stop_type, stop, NULL))
    return FALSE;

  if (rate < 0 && !GST_CLOCK_TIME_IS_VALID (segment->stop))
    segment->stop = duration;
  return rate > 0 || GST_CLOCK_TIME_IS_VALID (segment->stop);
}

static GstEvent *
seek_with_range (GstEvent *seek, gint64 start, gint64 stop)
{
  GstSeekFlags flags;
  gdouble rate;

  /* Two inputs have no key frame in common to snap to. */
  gst_event_parse_seek (seek, &rate, NULL, &flags, NULL, NULL, NULL, NULL);
  GstEvent *result = gst_event_new_seek (rate, GST_FORMAT_TIME,
      (flags & ~INEXACT_FLAGS) | GST_SEEK_FLAG_ACCURATE, GST_SEEK_TYPE_SET,
      start, GST_SEEK_TYPE_SET, stop);
  gst_event_set_seqnum (result, gst_event_get_seqnum (seek));
  return result;
}

static GstClockTime
frame_time (guint64 frame, const GstVideoInfo *info)
{
  return gst_util_uint64_scale (frame, GST_SECOND * info->fps_d, info->fps_n);
}

static guint64
frame_at (GstClockTime time, const GstVideoInfo *info)
{
  return gst_util_uint64_scale (time, info->fps_n, GST_SECOND * info->fps_d);
}

GstEvent *
gst_dissolve_seek_for_output (
    GstEvent *seek, const GstSegment *segment, const GstVideoInfo *output)
{
  GstClockTime start = segment->start, stop = segment->stop;

  if (output->fps_n == 0 || start == segment->duration)
    return seek_with_range (seek, (gint64) start, (gint64) stop);

  /* The microsecond forgives a time that was rounded on its way here. */
  if (segment->rate > 0)
    start = frame_time (frame_at (start + GST_USECOND, output), output);
  else if (stop > GST_USECOND)
    stop = frame_time (frame_at (stop - GST_USECOND, output) + 1, output);
  return seek_with_range (seek, (gint64) MIN (start, stop), (gint64) stop);
}

GstEvent *
gst_dissolve_seek_for_input (
    GstEvent *seek, GstClockTime delay, gint64 first_time, gint64 duration)
{
  gint64 start, stop;

  gst_event_parse_seek (seek, NULL, NULL, NULL, NULL, &start, NULL, &stop);
  start -= (gint64) delay;
  if (stop != -1)
    stop = MAX (stop - (gint64) delay, FIRST_FRAME_MARGIN);

  if (duration > 0) {
    start = MIN (start, duration - LAST_FRAME_MARGIN);
    stop = MIN (stop, duration);
  }
  /* Even a demuxer that seeks roughly finds the first frame from 0. */
  return seek_with_range (seek, start > 0 ? first_time + start : 0,
      stop == -1 ? -1 : first_time + stop);
}

GstClockTime
gst_dissolve_segment_origin (const GstSegment *segment)
{
  return gst_segment_to_stream_time (segment, GST_FORMAT_TIME,
      segment->rate > 0 ? segment->start : segment->stop);
}

void
gst_dissolve_segment_shift (GstSegment *segment, GstClockTimeDiff shift)
{
  const GstClockTimeDiff base = (GstClockTimeDiff) segment->base + shift;
  const GstClockTime wanted_cut =
      base < 0 ? (GstClockTime) ((gdouble) -base * ABS (segment->rate)) : 0;
  const GstClockTime cut = MIN (wanted_cut, segment->stop - segment->start);

  segment->base = MAX (base, 0);
  if (segment->rate > 0) {
    segment->start += cut;
    segment->time += cut;
  } else {
    segment->stop -= cut;
  }
}
