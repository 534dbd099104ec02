/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Remembers the seeks of one input: which one made its current segment, and how
 * far back the next try must go. This file has no pads or locks. */

#pragma once

#include "timeline.h"

G_BEGIN_DECLS

typedef struct
{
  gdouble rate;
  GstSeekFlags flags;
  guint32 seqnum; /* the output's, or GST_SEQNUM_INVALID for a retry */
  GstClockTimeDiff from, to; /* the input times that are needed */
  gboolean is_check; /* of the input's length */
  /* Stream times. The start is -1 if the output's seek may have reached the
   * demuxer through an audio branch, with the output's times. */
  gint64 start, stop;
} GstDissolveInputSeek;

typedef struct
{
  GstDissolveInputSeek sent, applied;
  gboolean is_sending;
  guint32 segment_seqnum;
  GstClockTimeDiff backoff;
} GstDissolveSeekTracker;

#define GST_DISSOLVE_SEEK_TRACKER_INIT \
  ((GstDissolveSeekTracker){ .applied.stop = -1 })

/* Whether the output's seek has moved the input already. */
gboolean gst_dissolve_seek_tracker_has_seen (
    const GstDissolveSeekTracker *tracker, guint32 seqnum);
/* Fills in the seek's range and number. */
GstEvent *gst_dissolve_seek_tracker_make_event (GstDissolveSeekTracker *tracker,
    const GstDissolveTimeline *timeline, GstDissolveInputSeek *seek);

/* Returns FALSE if the flush is not from one of the transition's seeks.
 * `output_seqnum` is the number of the output's last seek. */
gboolean gst_dissolve_seek_tracker_match_flush (
    GstDissolveSeekTracker *tracker, guint32 seqnum, guint32 output_seqnum);
/* The output's seek has moved the input through an audio branch. */
void gst_dissolve_seek_tracker_adopt (
    GstDissolveSeekTracker *tracker, GstSeekFlags flags, guint32 seqnum);

/* Makes the next seek start earlier. Returns FALSE if none can. */
gboolean gst_dissolve_seek_tracker_back_off (
    GstDissolveSeekTracker *tracker, const GstDissolveTimeline *timeline);
/* The input time at which the seek's stop cuts the input, or DISSOLVE_NEVER. */
GstClockTimeDiff gst_dissolve_seek_tracker_get_stop (
    const GstDissolveSeekTracker *tracker, const GstDissolveTimeline *timeline);

G_END_DECLS
