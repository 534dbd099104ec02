/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Converts an input's timestamps to "input time". That is the running time that
 * a frame has when the input plays undisturbed, pad offsets included. It stays
 * the same when the transition seeks. This file has no pads or locks. */

#pragma once

#include "extent.h"

G_BEGIN_DECLS

typedef struct
{
  GstSegment segment;
  GstDissolveExtent extent;
  gint64 duration; /* as upstream states it, or -1 */
  gboolean is_estimate; /* the segment does not bear that duration out */
  gboolean ignores_stop, ignores_duration;

  GstClockTimeDiff origin; /* the stream time at input time 0 */
  gint64 pad_offset; /* that the origin includes */
  gboolean is_seeked;
  /* The first timestamp after a seek, or DISSOLVE_NEVER until it comes. */
  GstClockTimeDiff anchor, anchor_running_time;

  /* In input time. */
  gboolean has_first;
  GstClockTimeDiff first; /* the start of the first frame */
  GstClockTimeDiff lasts_until; /* at least */
  GstClockTimeDiff end; /* of the last frame; DISSOLVE_NEVER until its EOS */
} GstDissolveTimeline;

void gst_dissolve_timeline_init (GstDissolveTimeline *timeline);
/* The transition has moved the input. */
void gst_dissolve_timeline_seek (GstDissolveTimeline *timeline);
void gst_dissolve_timeline_set_segment (GstDissolveTimeline *timeline,
    const GstSegment *segment, gint64 pad_offset);

GstClockTimeDiff gst_dissolve_timeline_to_input_time (
    GstDissolveTimeline *timeline, GstClockTime timestamp);
GstClockTimeDiff gst_dissolve_timeline_to_running_time (
    const GstDissolveTimeline *timeline, GstClockTimeDiff time);

void gst_dissolve_timeline_set_first (GstDissolveTimeline *timeline,
    GstClockTime timestamp, GstClockTimeDiff time);
/* Records that a frame starts at this time. */
void gst_dissolve_timeline_add_frame (
    GstDissolveTimeline *timeline, GstClockTimeDiff time);

/* Where upstream's duration puts the end. */
GstClockTimeDiff gst_dissolve_timeline_stated_end (
    const GstDissolveTimeline *timeline);
/* The same, unless the first segment stops sooner. An MP4's does if its audio
 * is longer, but also if its edit list has several entries. */
GstClockTimeDiff gst_dissolve_timeline_expected_end (
    const GstDissolveTimeline *timeline);
/* Whether the expected end is such a stop or an estimate, and no EOS has
 * confirmed it. */
gboolean gst_dissolve_timeline_is_end_doubtful (
    const GstDissolveTimeline *timeline);
/* Stops expecting a doubtful end. */
void gst_dissolve_timeline_distrust_end (GstDissolveTimeline *timeline);

/* The stream times to seek to, for the frames from `from` to `to`. The range
 * always has a part of the input, because its first or last frame may be held.
 * `stop` is -1 to play to the end. */
void gst_dissolve_timeline_get_seek_range (const GstDissolveTimeline *timeline,
    GstClockTimeDiff from, GstClockTimeDiff to, gboolean is_forward,
    gint64 *start, gint64 *stop);

G_END_DECLS
