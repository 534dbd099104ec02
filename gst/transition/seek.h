/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

/* The arithmetic of seeking in a transition. It keeps no state. */

/* Without a flush, the inputs could not be lined up again. That also rules out
 * a segment seek, whose purpose is to be followed by one that does not flush.
 */
gboolean gst_dissolve_is_supported_seek (GstEvent *event);

/* Gives the segment that a seek asks for. `duration` may be -1. */
gboolean gst_dissolve_seek_resolve (
    GstEvent *seek, gint64 duration, GstSegment *segment);

/* A seek to that segment, widened to begin on a frame of the output, so that
 * the frames are those that playing through gives. */
GstEvent *gst_dissolve_seek_for_output (
    GstEvent *seek, const GstSegment *segment, const GstVideoInfo *output);

/* That seek in the time of an input that is delayed, and whose stream time
 * begins at `first_time`. It always asks for some of the input, whose first or
 * last frame may have to stand in. */
GstEvent *gst_dissolve_seek_for_input (
    GstEvent *seek, GstClockTime delay, gint64 first_time, gint64 duration);

/* The stream time that a segment plays from, in either direction. */
GstClockTime gst_dissolve_segment_origin (const GstSegment *segment);

/* Moves running time, and cuts off what would fall before 0. */
void gst_dissolve_segment_shift (GstSegment *segment, GstClockTimeDiff shift);

G_END_DECLS
