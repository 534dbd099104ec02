/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "extent.h"

G_BEGIN_DECLS

/* Where the output is. Its frames lie on one grid whatever is sought, so that a
 * seek gives the frames of playing through. It is arithmetic alone. */
typedef struct
{
  /* As asked for. Its position is the edge of the last frame made. */
  GstSegment segment;
  gint fps_n, fps_d;
  GstClockTimeDiff origin; /* where the output began */
  GstClockTimeDiff grid_origin; /* where a frame begins at the present rate */
  gboolean has_moved; /* in this segment */
  gboolean is_past_the_end;
} GstDissolvePlayhead;

void gst_dissolve_playhead_init (
    GstDissolvePlayhead *playhead, GstClockTimeDiff origin);
void gst_dissolve_playhead_set_rate (
    GstDissolvePlayhead *playhead, gint fps_n, gint fps_d);
GstClockTimeDiff gst_dissolve_playhead_frame_duration (
    const GstDissolvePlayhead *playhead);

static inline gboolean
gst_dissolve_playhead_is_forward (const GstDissolvePlayhead *playhead)
{
  return playhead->segment.rate > 0;
}

/* The frame that spans a time. */
DissolveFrameInterval gst_dissolve_playhead_slot_at (
    const GstDissolvePlayhead *playhead, GstClockTimeDiff time);
/* Gives the next frame, and returns whether the segment has room for it. */
gboolean gst_dissolve_playhead_peek (
    const GstDissolvePlayhead *playhead, DissolveFrameInterval *slot);
void gst_dissolve_playhead_advance (
    GstDissolvePlayhead *playhead, const DissolveFrameInterval *slot);

/* Returns FALSE, and is then of no more use, if the range makes no sense. */
gboolean gst_dissolve_playhead_seek (
    GstDissolvePlayhead *playhead, GstEvent *seek, GstClockTimeDiff duration);
/* After a flush, goes on from where it is at running time 0. */
void gst_dissolve_playhead_resume (GstDissolvePlayhead *playhead);

G_END_DECLS
