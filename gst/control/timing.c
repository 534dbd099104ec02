/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "timing.h"

#include <math.h>

/* Timestamps are rounded to nanoseconds, so a frame that is meant to fall on
 * the end can fall just short of it. */
#define TIME_TOLERANCE 1e-6

/* The share of a frame by which a stated end may fall short through rounding.
 */
#define END_TOLERANCE 0.1

gdouble
gst_dissolve_timing_ease (gdouble progress, GstDissolveEasing easing)
{
  switch (easing) {
    case GST_DISSOLVE_EASING_IN:
      return progress * progress;
    case GST_DISSOLVE_EASING_OUT:
      return progress * (2 - progress);
    case GST_DISSOLVE_EASING_IN_OUT:
      return progress * progress * (3 - 2 * progress);
    default:
      return progress;
  }
}

static gdouble
progress (gdouble elapsed, gdouble duration, GstDissolveEasing easing)
{
  if (elapsed >= duration - TIME_TOLERANCE)
    return 1;
  if (elapsed <= TIME_TOLERANCE)
    return 0;
  return gst_dissolve_timing_ease (elapsed / duration, easing);
}

static gdouble
since_start (const GstDissolveParams *params, const GstDissolveMoment *moment)
{
  const gdouble origin =
      params->dissolve_origin == GST_DISSOLVE_ORIGIN_FIRST_FRAME ? moment->first
                                                                 : 0;

  return moment->time - origin - params->dissolve_start;
}

gdouble
gst_dissolve_timing_amount (
    const GstDissolveParams *params, const GstDissolveMoment *moment)
{
  const gdouble done = progress (since_start (params, moment),
      params->dissolve_duration, params->dissolve_easing);

  return params->dissolve_reverse ? 1 - done : done;
}

gboolean
gst_dissolve_timing_has_envelope (const GstDissolveParams *params)
{
  return params->dissolve_in > 0 || params->dissolve_hold > 0 ||
      params->dissolve_out > 0;
}

gboolean
gst_dissolve_timing_needs_end (const GstDissolveParams *params)
{
  return params->dissolve_out > 0 && params->dissolve_hold == 0;
}

/* Counted in whole frames, so that it is exactly 0 on the last one. */
static gdouble
until_last_frame (const GstDissolveMoment *moment)
{
  const gdouble left = moment->end - moment->time,
                frame = moment->frame_duration;

  return frame > 0 ? (floor (left / frame + END_TOLERANCE) - 1) * frame : left;
}

gdouble
gst_dissolve_timing_envelope (
    const GstDissolveParams *params, const GstDissolveMoment *moment)
{
  const GstDissolveEasing easing = params->dissolve_easing;
  const gdouble elapsed = since_start (params, moment);
  const gdouble yet_to_come = params->dissolve_in > 0
      ? 1 - progress (elapsed, params->dissolve_in, easing)
      : 0;
  gdouble gone = 0;

  if (params->dissolve_hold > 0)
    gone = progress (elapsed - params->dissolve_in - params->dissolve_hold,
        params->dissolve_out, easing);
  else if (params->dissolve_out > 0)
    gone = progress (params->dissolve_out - until_last_frame (moment),
        params->dissolve_out, easing);
  return MAX (yet_to_come, gone);
}

void
gst_dissolve_animation_init (
    GstDissolveAnimation *animation, gdouble from, gdouble to, gdouble duration)
{
  *animation = (GstDissolveAnimation){
    .from = from, .to = to, .duration = duration, .value = from
  };
}

gboolean
gst_dissolve_animation_is_departing (const GstDissolveAnimation *animation)
{
  return !animation->has_begun && animation->duration > 0 &&
      animation->to != animation->from &&
      (animation->from == 0 || animation->from == 1);
}

gboolean
gst_dissolve_animation_advance (
    GstDissolveAnimation *animation, gdouble step, GstDissolveEasing easing)
{
  if (animation->has_arrived)
    return FALSE;

  if (animation->has_begun)
    animation->elapsed += step;
  animation->has_begun = TRUE;

  const gdouble done =
      progress (animation->elapsed, animation->duration, easing);
  animation->value = animation->from * (1 - done) + animation->to * done;
  animation->has_arrived = done == 1;
  return animation->has_arrived;
}
