/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Lays the inputs out on the output's timeline, from the element's properties
 * and from what is known of each input. The caller holds the stream's lock. */

#pragma once

#include "playhead.h"
#include "transition/input/input.h"

G_BEGIN_DECLS

typedef struct
{
  GstElement *element;
  DissolveSchedule schedule; /* its clips' inputs are GstDissolveInput */
  GstDissolvePlayhead playhead;
  guint64 n_frames; /* that have been output or dropped */
  GstClockTimeDiff announced_duration;
  GQueue messages; /* to post when the lock is released */

  /* The matte plays again with each burn, so it is not in the schedule. */
  DissolveClip matte;
  GstClockTimeDiff matte_added; /* the output's time when its pad came */
  GstClockTimeDiff animation_start; /* from amount 0 or 1, or DISSOLVE_NEVER */

  gboolean delay_b;
  gboolean is_live;
  gboolean has_switched; /* by a take, outside a reel */
  gboolean has_eos; /* from the application */
} GstDissolvePlan;

/* Visits each clip that has an input, and then the matte. */
#define GST_DISSOLVE_FOR_EACH_INPUT(input_, clip, plan) \
  for (guint clip##_index = 0; clip##_index <= (plan)->schedule.clips->len; \
       clip##_index++) \
    if (((input_) = ((clip) = gst_dissolve_plan_clip_at (plan, clip##_index)) \
                        ->input))

static inline DissolveClip *
gst_dissolve_plan_clip_at (GstDissolvePlan *plan, guint index)
{
  const GArray *clips = plan->schedule.clips;

  return index < clips->len ? &g_array_index (clips, DissolveClip, index)
                            : &plan->matte;
}

/* Goes back to before the first frame, and keeps the inputs. */
void gst_dissolve_plan_reset (GstDissolvePlan *plan);
/* Call this after any change, before reading the schedule or the matte. */
void gst_dissolve_plan_update (GstDissolvePlan *plan);

/* `number` is -1 for the matte. */
void gst_dissolve_plan_add_input (
    GstDissolvePlan *plan, gint64 number, GstDissolveInput *input);
void gst_dissolve_plan_remove_input (
    GstDissolvePlan *plan, GstDissolveInput *input);
guint gst_dissolve_plan_find_free_number (const GstDissolvePlan *plan);

/* The name of a pad that must be linked before the output can begin, or NULL.
 */
const gchar *gst_dissolve_plan_find_missing_pad (GstDissolvePlan *plan);
/* Another input with the same source, as after a tee, or NULL. */
GstDissolveInput *gst_dissolve_plan_find_tee_sibling (
    GstDissolvePlan *plan, const GstDissolveInput *input);
/* The number of the input that a pair's timing reveals. */
guint gst_dissolve_plan_get_incoming (const GstDissolvePlan *plan);

/* Whether a reel has no more use for the clip's frames. */
gboolean gst_dissolve_plan_is_past (
    GstDissolvePlan *plan, const DissolveClip *clip);
/* Whether the clip's decoder can stop, because a reel neither shows the clip
 * nor comes to it next. */
gboolean gst_dissolve_plan_may_suspend (
    GstDissolvePlan *plan, const DissolveClip *clip);
/* Whether the reel still depends on where the clip's video really ends. */
gboolean gst_dissolve_plan_needs_end (
    GstDissolvePlan *plan, const DissolveClip *clip);
/* The time up to which the schedule must be certain: the segment's stop, or
 * else the next frame. An input that is seeked with a stop cannot show its end.
 */
GstClockTimeDiff gst_dissolve_plan_get_lookahead_end (
    const GstDissolvePlan *plan);
/* The schedule assumes that the clip lasts until this input time, but no frame
 * has confirmed it yet. Returns DISSOLVE_NEVER if there is nothing to confirm.
 */
GstClockTimeDiff gst_dissolve_plan_get_unchecked_time (
    GstDissolvePlan *plan, const DissolveClip *clip);
/* Whether the clip must be decoded at its unchecked time, because playback will
 * not get there first. If so, `time` is set to the unchecked time. */
gboolean gst_dissolve_plan_must_check (
    GstDissolvePlan *plan, const DissolveClip *clip, GstClockTimeDiff *time);

void gst_dissolve_plan_report (GstDissolvePlan *plan, GstMessageType type,
    GQuark domain, gint code, const gchar *format, ...) G_GNUC_PRINTF (5, 6);

G_END_DECLS
