/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "footage.h"

#define NEVER DISSOLVE_NEVER

/* The least that is asked for at either end of an input. A decoder fails if it
 * is given no key frame, and not every demuxer goes back for one. */
#define SHORTEST_RANGE ((GstClockTimeDiff) GST_SECOND)

void
gst_dissolve_footage_init (GstDissolveFootage *footage)
{
  *footage = (GstDissolveFootage){ .duration = -1, .found_end = NEVER };
  gst_segment_init (&footage->segment, GST_FORMAT_TIME);
}

void
gst_dissolve_footage_restart (GstDissolveFootage *footage)
{
  const gint64 duration = footage->duration;

  gst_dissolve_footage_init (footage);
  footage->duration = duration;
}

void
gst_dissolve_footage_resume (GstDissolveFootage *footage)
{
  footage->is_sought = TRUE;
  footage->is_anchored = FALSE;
}

void
gst_dissolve_footage_set_pad_offset (GstDissolveFootage *footage, gint64 offset)
{
  const GstClockTimeDiff change = offset - footage->pad_offset;

  footage->pad_offset = offset;
  footage->origin -= change;
  if (change != 0 && footage->extent.has_begun)
    footage->first = MAX (footage->extent.first_frame - footage->origin, 0);
  if (footage->found_end != NEVER)
    footage->found_end += change;
}

GstClockTimeDiff
gst_dissolve_footage_place (GstDissolveFootage *footage, GstClockTime timestamp)
{
  const GstSegment *segment = &footage->segment;
  const GstClockTimeDiff running =
      gst_dissolve_running_time (segment, timestamp);
  const GstClockTimeDiff stream = gst_dissolve_stream_time (segment, timestamp);

  if (!footage->is_sought) {
    footage->origin = stream - running;
    return running;
  }

  /* Stream time says where the seek landed. From there on running time counts,
   * as the stream time may start again with each part of a playlist. */
  if (!footage->is_anchored) {
    footage->is_anchored = TRUE;
    footage->anchor_own = stream - footage->origin;
    footage->anchor_running = running;
  }
  return footage->anchor_own +
      (GstClockTimeDiff) ((gdouble) (running - footage->anchor_running) *
          segment->rate * segment->applied_rate);
}

GstClockTimeDiff
gst_dissolve_footage_running_time (
    const GstDissolveFootage *footage, GstClockTimeDiff own_time)
{
  if (!footage->is_sought)
    return own_time;
  return footage->anchor_running +
      (GstClockTimeDiff) ((gdouble) (own_time - footage->anchor_own) /
          footage->segment.rate / footage->segment.applied_rate);
}

void
gst_dissolve_footage_begin (GstDissolveFootage *footage, GstClockTime timestamp,
    GstClockTimeDiff own_time)
{
  footage->has_first = TRUE;
  footage->first = MAX (own_time, 0);
  if (!footage->is_sought && GST_CLOCK_TIME_IS_VALID (timestamp))
    gst_dissolve_extent_begin (&footage->extent, &footage->segment, timestamp);
}

GstClockTimeDiff
gst_dissolve_footage_stated_end (const GstDissolveFootage *footage)
{
  GstClockTimeDiff end =
      gst_dissolve_extent_end (&footage->extent, footage->duration);

  /* The seek that gave it an in-point may have given it an out-point. */
  if (footage->extent.is_trimmed)
    end = MIN (end, footage->extent.segment_stop);
  return end == NEVER ? NEVER
                      : CLAMP (end - footage->origin, footage->first, NEVER);
}

gboolean
gst_dissolve_footage_keeps_its_word (const GstDissolveFootage *footage)
{
  const GstClockTimeDiff stated = gst_dissolve_footage_stated_end (footage);

  return stated != NEVER &&
      !(gst_dissolve_extent_is_doubtful (&footage->extent, footage->duration) &&
          footage->found_end < stated - GST_DISSOLVE_MAX_AUDIO_TAIL);
}

void
gst_dissolve_footage_range (const GstDissolveFootage *footage,
    GstClockTimeDiff from, GstClockTimeDiff to, gboolean is_forward,
    gint64 *start, gint64 *stop)
{
  const GstClockTimeDiff stated = gst_dissolve_footage_stated_end (footage);
  const GstClockTimeDiff end = MIN (stated, footage->found_end);

  from = MIN (from, end - SHORTEST_RANGE);
  to = MAX (to, footage->first + SHORTEST_RANGE);
  /* The picture may outlast the duration that is stated for it. */
  if (to >= stated &&
      (footage->extent.is_trimmed || (to == NEVER && !is_forward)))
    to = stated;
  else if (to >= stated && is_forward)
    to = NEVER;

  *start = MAX (from > footage->first ? from + footage->origin
                                      : footage->extent.segment_start,
      0);
  *stop = to == NEVER ? -1 : MAX (to + footage->origin, *start + 1);
}
