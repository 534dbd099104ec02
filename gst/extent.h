/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds where a stream begins and ends, from its segment and a duration
 * query. */

#pragma once

#include <gst/gst.h>

#include "dissolve.h"

G_BEGIN_DECLS

/* Times are stream times. A duration query gives the end time for some
 * containers and the length for others, and it includes the audio. So reading
 * its answer depends on how the stream began. */
typedef struct
{
  gboolean has_begun;
  gboolean is_trimmed; /* it began with a seek */
  GstClockTimeDiff segment_start, segment_stop;
  GstClockTimeDiff first_frame;
} GstDissolveExtent;

/* Call with the first frame, on an extent that is all zeros. */
void gst_dissolve_extent_begin (GstDissolveExtent *extent,
    const GstSegment *segment, GstClockTime timestamp);

/* The stream time of the end. `duration` is upstream's answer to a duration
 * query, or -1. */
GstClockTimeDiff gst_dissolve_extent_end (
    const GstDissolveExtent *extent, gint64 duration);

/* These also work for a timestamp outside the segment, and may be negative. */
GstClockTimeDiff gst_dissolve_stream_time (
    const GstSegment *segment, GstClockTime timestamp);
GstClockTimeDiff gst_dissolve_running_time (
    const GstSegment *segment, GstClockTime timestamp);

G_END_DECLS
