/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "input.h"
#include "playhead.h"
#include "timeline.h"

G_BEGIN_DECLS

/* The input on the matte pad. It has no place in the schedule, as it plays
 * again with each burn and has no say in the output's form or length. The
 * timeline's lock guards it. */
typedef struct
{
  GstDissolveInput *input; /* NULL if there is no such pad */
  GstClockTimeDiff joined; /* the output's time when its pad came, or 0 */
  GstClockTimeDiff departure; /* of the last take or animation from an end */

  GstClockTimeDiff own_time; /* that it has caught up with */
  GstClockTimeDiff elapsed; /* how far it has played; NEVER after a seek */
  GstClockTimeDiff spent; /* by earlier burns, if it cannot go back */
  gboolean is_rewinding;
  GstDissolveShownFrame first_frame; /* for an output that cannot wait */
} GstDissolveMatte;

/* `input` may be NULL. The caller frees the one that it had. */
void gst_dissolve_matte_replace (
    GstDissolveMatte *matte, GstDissolveInput *input, GstClockTimeDiff now);
/* Back to where it was before it played. */
void gst_dissolve_matte_reset (GstDissolveMatte *matte);
/* The output has been sought, and the matte with it. */
void gst_dissolve_matte_restart (GstDissolveMatte *matte);

/* Where it lies for the playhead's next frame. `twin` is the input that has the
 * same source, or NULL. */
DissolveClip gst_dissolve_matte_place (const GstDissolveMatte *matte,
    const DissolveSchedule *schedule, const GstDissolvePlayhead *playhead,
    const GstDissolveOrders *orders, const GstDissolveInput *twin);

/* Call before the input catches up with a frame that is `elapsed` into the
 * matte. It is set astray if it is past that. */
void gst_dissolve_matte_cue (GstDissolveMatte *matte, GstClockTimeDiff elapsed,
    gboolean is_forward, gboolean is_output_live);
/* If upstream has refused to go back, it goes on from where it is. Returns TRUE
 * the first time that this loses a replay. */
gboolean gst_dissolve_matte_bear_refusal (GstDissolveMatte *matte);

/* All zeros if there is no matte, or it has no frame yet. */
GstDissolveShownFrame gst_dissolve_matte_show (GstDissolveMatte *matte);

G_END_DECLS
