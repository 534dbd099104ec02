/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "extent.h"

G_BEGIN_DECLS

/* Where the output is. Its frames lie on one grid whatever the seek, so that a
 * seek gives the frames of playing through. It has no pads or locks. */
typedef struct
{
  /* As asked for. Its position is the edge of the last frame made. */
  GstSegment segment;
  gint fps_n, fps_d;
  gboolean has_origin;
  GstClockTimeDiff origin; /* where the output began */
  GstClockTimeDiff grid_origin; /* where a frame begins at the present rate */
  gboolean has_moved; /* in this segment */
} GstDissolvePlayhead;

void gst_dissolve_playhead_init (
    GstDissolvePlayhead *playhead, GstClockTimeDiff origin);
/* Goes back to time 0, and keeps the frame rate. */
void gst_dissolve_playhead_restart (GstDissolvePlayhead *playhead);
void gst_dissolve_playhead_set_rate (
    GstDissolvePlayhead *playhead, gint fps_n, gint fps_d);
GstClockTimeDiff gst_dissolve_playhead_frame_duration (
    const GstDissolvePlayhead *playhead);

static inline gboolean
gst_dissolve_playhead_is_forward (const GstDissolvePlayhead *playhead)
{
  return playhead->segment.rate > 0;
}

/* Gives the next frame, and returns whether the segment has room for it. */
gboolean gst_dissolve_playhead_peek (
    const GstDissolvePlayhead *playhead, DissolveFrameInterval *interval);
void gst_dissolve_playhead_advance (
    GstDissolvePlayhead *playhead, const DissolveFrameInterval *interval);

/* Returns FALSE, and is then of no more use, if the range makes no sense. */
gboolean gst_dissolve_playhead_seek (
    GstDissolvePlayhead *playhead, GstEvent *seek, GstClockTimeDiff duration);
/* The output times at which the segment's remaining frames show the inputs. */
void gst_dissolve_playhead_get_remainder (const GstDissolvePlayhead *playhead,
    GstClockTimeDiff *from, GstClockTimeDiff *to);

G_END_DECLS
