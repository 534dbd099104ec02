/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Selects the input frames for the next output frame, and decides when the
 * output ends. The caller holds the stream's lock, and has updated the plan. */

#pragma once

#include "switcher.h"

G_BEGIN_DECLS

typedef enum
{
  GST_DISSOLVE_SELECT_READY,
  GST_DISSOLVE_SELECT_WAIT, /* for an input */
  GST_DISSOLVE_SELECT_AGAIN, /* the plan is out of date */
  GST_DISSOLVE_SELECT_END,
  GST_DISSOLVE_SELECT_ERROR, /* its message is in the plan */
} GstDissolveSelectResult;

/* All that is needed to draw one output frame without the lock. */
typedef struct
{
  GstSegment segment;
  GstClockTime timestamp, duration;
  GstClockTimeDiff origin;
  gboolean is_live, is_in_reel;
  gdouble reel_progress;

  GstDissolveInputFrame a, b, matte;
  guint a_number, b_number;
  GstDissolvePadPreset *preset; /* of the incoming input, or NULL */

  /* In a live output each input in turn, with no buffer, so that its look is
   * ready for a take. */
  GstDissolveInputFrame prefetch;
  GstDissolvePadPreset *prefetch_preset;
} GstDissolveFrameJob;

void gst_dissolve_frame_job_clear (GstDissolveFrameJob *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (
    GstDissolveFrameJob, gst_dissolve_frame_job_clear)

/* Whether the output has the inputs' first frames, which decide its caps. It
 * suspends the inputs that are not needed yet, as theirs come. */
gboolean gst_dissolve_select_is_prerolled (GstDissolvePlan *plan);

/* For the application's EOS. It frees the threads of the inputs that wait. */
void gst_dissolve_select_handle_eos (GstDissolvePlan *plan);

/* Advances each input to the playhead's next frame. With `is_late`, a live
 * output's deadline has passed, and it waits for none of them. */
GstDissolveSelectResult gst_dissolve_select_inputs (
    GstDissolvePlan *plan, GstDissolveSwitcher *switcher, gboolean is_late);

/* After READY: the clips in that frame. Its progress is 0 outside a reel. */
DissolveScene gst_dissolve_select_get_scene (
    const GstDissolvePlan *plan, const GstDissolveSwitcher *switcher);
/* After READY: describes that frame, and moves the playhead past it. */
void gst_dissolve_select_frame (GstDissolvePlan *plan,
    GstDissolveSwitcher *switcher, GstDissolveFrameJob *job);

G_END_DECLS
