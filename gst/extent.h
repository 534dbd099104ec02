/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

#include "dissolve.h"

G_BEGIN_DECLS

/* Sound often outlasts the picture by this much, and counts in a duration. */
#define GST_DISSOLVE_LONGEST_SOUND_TAIL ((GstClockTimeDiff) GST_SECOND)

/* Where a stream begins and ends, in stream time. A duration query gives the
 * time of the end for some containers and the length for others, and counts the
 * sound too, so how the stream began is needed to read it. */
typedef struct
{
  gboolean has_begun;
  gboolean is_trimmed; /* it began with a seek */
  GstClockTimeDiff segment_start, segment_stop;
  GstClockTimeDiff first_frame;
  GstClockTime first_timestamp;
} GstDissolveExtent;

/* Call with the first frame, on an extent that is all zeros. */
void gst_dissolve_extent_begin (GstDissolveExtent *extent,
    const GstSegment *segment, GstClockTime timestamp);

/* `duration` is upstream's answer, or -1. */
GstClockTimeDiff gst_dissolve_extent_end (
    const GstDissolveExtent *extent, gint64 duration);

/* Whether that answer may include the time before the first timestamp. */
gboolean gst_dissolve_extent_is_doubtful (
    const GstDissolveExtent *extent, gint64 duration);

/* Some elements announce the same stream again after a seek. */
gboolean gst_dissolve_starts_another_stream (
    guint *id_hash, GstEvent *stream_start);

/* These also hold for a timestamp outside the segment. */
GstClockTimeDiff gst_dissolve_stream_time (
    const GstSegment *segment, GstClockTime timestamp);
GstClockTimeDiff gst_dissolve_running_time (
    const GstSegment *segment, GstClockTime timestamp);

G_END_DECLS
