/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "playhead.h"

#include "caps/preferred.h"

/* How far into an output frame its inputs are sampled. It is clear of the
 * frame's start, which containers round, and of any simple fraction, on which
 * the frames of another rate would begin. */
#define SAMPLING_PHASE 0.3183

/* Keeps the last frame that is needed clear of a seek's stop. */
#define STOP_MARGIN ((GstClockTimeDiff) GST_MSECOND)

/* Forgives a time that was rounded on its way here. */
#define TIME_TOLERANCE ((GstClockTimeDiff) GST_USECOND)

void
gst_dissolve_playhead_init (
    GstDissolvePlayhead *playhead, GstClockTimeDiff origin)
{
  *playhead = (GstDissolvePlayhead){
    .fps_n = GST_DISSOLVE_FALLBACK_FRAME_RATE,
    .fps_d = 1,
    .origin = origin,
    .grid_origin = origin,
  };
  gst_segment_init (&playhead->segment, GST_FORMAT_TIME);
  playhead->segment.position = origin;
}

void
gst_dissolve_playhead_restart (GstDissolvePlayhead *playhead)
{
  const GstDissolvePlayhead old = *playhead;

  gst_dissolve_playhead_init (playhead, 0);
  gst_dissolve_playhead_set_rate (playhead, old.fps_n, old.fps_d);
  playhead->has_origin = old.has_origin;
}

void
gst_dissolve_playhead_set_rate (
    GstDissolvePlayhead *playhead, gint fps_n, gint fps_d)
{
  if (fps_n <= 0 ||
      gst_util_fraction_compare (
          fps_n, fps_d, playhead->fps_n, playhead->fps_d) == 0)
    return;

  playhead->fps_n = fps_n;
  playhead->fps_d = fps_d;
  if (playhead->has_moved)
    playhead->grid_origin = (GstClockTimeDiff) playhead->segment.position;
}

static GstClockTimeDiff
start_of_frame (const GstDissolvePlayhead *playhead, gint64 frame)
{
  const GstClockTimeDiff distance = (GstClockTimeDiff) gst_util_uint64_scale (
      ABS (frame), GST_SECOND * playhead->fps_d, playhead->fps_n);

  return playhead->grid_origin + (frame < 0 ? -distance : distance);
}

GstClockTimeDiff
gst_dissolve_playhead_frame_duration (const GstDissolvePlayhead *playhead)
{
  return start_of_frame (playhead, 1) - playhead->grid_origin;
}

static DissolveFrameInterval
interval_at (const GstDissolvePlayhead *playhead, GstClockTimeDiff time)
{
  const GstClockTimeDiff distance = time - playhead->grid_origin;
  const gint64 whole = (gint64) gst_util_uint64_scale (
      ABS (distance), playhead->fps_n, GST_SECOND * playhead->fps_d);
  const gint64 frame = distance < 0 ? -whole - 1 : whole;
  DissolveFrameInterval interval = {
    .start = MAX (start_of_frame (playhead, frame), 0),
    .end = start_of_frame (playhead, frame + 1),
  };

  interval.instant = interval.start +
      (GstClockTimeDiff) ((gdouble) (interval.end - interval.start) *
          SAMPLING_PHASE);
  return interval;
}

gboolean
gst_dissolve_playhead_peek (
    const GstDissolvePlayhead *playhead, DissolveFrameInterval *interval)
{
  const GstSegment *segment = &playhead->segment;
  const gboolean is_forward = gst_dissolve_playhead_is_forward (playhead);
  const GstClockTimeDiff time = (GstClockTimeDiff) segment->position +
      (is_forward ? TIME_TOLERANCE : -TIME_TOLERANCE);

  *interval = interval_at (playhead, time);
  return is_forward ? (GstClockTime) time < segment->stop
                    : time > (GstClockTimeDiff) segment->start;
}

void
gst_dissolve_playhead_advance (
    GstDissolvePlayhead *playhead, const DissolveFrameInterval *interval)
{
  GstSegment *segment = &playhead->segment;
  const GstClockTime edge = gst_dissolve_playhead_is_forward (playhead)
      ? interval->end
      : interval->start;

  segment->position = CLAMP (edge, segment->start, segment->stop);
  playhead->has_moved = TRUE;
}

gboolean
gst_dissolve_playhead_seek (
    GstDissolvePlayhead *playhead, GstEvent *seek, GstClockTimeDiff duration)
{
  GstSegment *segment = &playhead->segment;
  GstSeekFlags flags;
  GstSeekType start_type, stop_type;
  gint64 start, stop;
  gdouble rate;

  gst_event_parse_seek (
      seek, &rate, NULL, &flags, &start_type, &start, &stop_type, &stop);
  /* The duration would limit the range, and a clip may outlast it. */
  const gboolean needs_duration = rate < 0 || start_type == GST_SEEK_TYPE_END ||
      stop_type == GST_SEEK_TYPE_END;
  segment->duration = needs_duration && duration < DISSOLVE_NEVER
      ? (GstClockTime) duration
      : GST_CLOCK_TIME_NONE;
  if (!gst_segment_do_seek (segment, rate, GST_FORMAT_TIME, flags, start_type,
          start, stop_type, stop, NULL))
    return FALSE;
  if (rate < 0 && !GST_CLOCK_TIME_IS_VALID (segment->stop))
    segment->stop = segment->position = segment->duration;

  playhead->has_origin = TRUE;
  playhead->has_moved = FALSE;
  /* A reel may grow. */
  segment->duration = GST_CLOCK_TIME_NONE;
  return segment->position < DISSOLVE_NEVER;
}

void
gst_dissolve_playhead_get_remainder (const GstDissolvePlayhead *playhead,
    GstClockTimeDiff *from, GstClockTimeDiff *to)
{
  const GstSegment *segment = &playhead->segment;
  const gboolean is_forward = gst_dissolve_playhead_is_forward (playhead);
  const GstClockTime stop = is_forward ? segment->stop : segment->position;

  *from = (GstClockTimeDiff) (is_forward ? segment->position : segment->start);
  *from = MIN (*from, interval_at (playhead, *from + TIME_TOLERANCE).instant);
  *to = stop < DISSOLVE_NEVER ? (GstClockTimeDiff) stop : DISSOLVE_NEVER;
  if (*to != DISSOLVE_NEVER)
    *to = MAX (*to,
        interval_at (playhead, *to - TIME_TOLERANCE).instant + STOP_MARGIN);
}
