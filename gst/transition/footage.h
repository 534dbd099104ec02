/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "extent.h"

G_BEGIN_DECLS

/* What is known of one input's time. Its "own time" is the running time that a
 * frame has when the input plays undisturbed, pad offsets included, and stays
 * the same when the transition seeks. It is arithmetic alone. */
typedef struct
{
  GstSegment segment;
  GstDissolveExtent extent;
  gint64 duration; /* as upstream states it, or -1 */

  GstClockTimeDiff origin; /* the stream time at own time 0 */
  gint64 pad_offset; /* that the origin allows for */
  gboolean is_sought;
  gboolean is_anchored; /* by a frame since the seek */
  GstClockTimeDiff anchor_own, anchor_running;

  /* Own times. */
  gboolean has_first;
  GstClockTimeDiff first; /* of the first frame */
  GstClockTimeDiff found_end; /* of the last frame, once it has been met */
} GstDissolveFootage;

void gst_dissolve_footage_init (GstDissolveFootage *footage);
/* Somebody else has flushed the input, so it begins anew with what comes. */
void gst_dissolve_footage_restart (GstDissolveFootage *footage);
/* The transition has sought it. */
void gst_dissolve_footage_resume (GstDissolveFootage *footage);
void gst_dissolve_footage_set_pad_offset (
    GstDissolveFootage *footage, gint64 offset);

/* The own time of a timestamp in the present segment. */
GstClockTimeDiff gst_dissolve_footage_place (
    GstDissolveFootage *footage, GstClockTime timestamp);
GstClockTimeDiff gst_dissolve_footage_running_time (
    const GstDissolveFootage *footage, GstClockTimeDiff own_time);
void gst_dissolve_footage_begin (GstDissolveFootage *footage,
    GstClockTime timestamp, GstClockTimeDiff own_time);

/* The own time at which upstream says that it ends. */
GstClockTimeDiff gst_dissolve_footage_stated_end (
    const GstDissolveFootage *footage);
/* FALSE if its end cannot be told until it comes. */
gboolean gst_dissolve_footage_keeps_its_word (
    const GstDissolveFootage *footage);

/* What to ask of upstream, in stream time, to get the frames that span the own
 * times from `from` to `to`. It always asks for some of the input, whose first
 * or last frame may have to stand in. `stop` is -1 to play to the end. */
void gst_dissolve_footage_range (const GstDissolveFootage *footage,
    GstClockTimeDiff from, GstClockTimeDiff to, gboolean is_forward,
    gint64 *start, gint64 *stop);

G_END_DECLS
