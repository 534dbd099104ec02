/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "timing.h"

/* Timestamps are rounded to nanoseconds, so a frame that is meant to fall on
 * the end can fall just short of it. */
#define TIME_TOLERANCE 1e-6

static gdouble
progress (gdouble elapsed, gdouble duration, GstDissolveEasing easing)
{
  if (elapsed >= duration - TIME_TOLERANCE)
    return 1;
  if (elapsed <= TIME_TOLERANCE)
    return 0;

  const gdouble t = elapsed / duration;
  switch (easing) {
    case GST_DISSOLVE_EASING_IN:
      return t * t;
    case GST_DISSOLVE_EASING_OUT:
      return t * (2 - t);
    case GST_DISSOLVE_EASING_IN_OUT:
      return t * t * (3 - 2 * t);
    default:
      return t;
  }
}

gdouble
gst_dissolve_timing_amount (const GstDissolveParams *params, gdouble time)
{
  const gdouble done = progress (time - params->dissolve_start,
      params->dissolve_duration, params->dissolve_easing);

  return params->dissolve_reverse ? 1 - done : done;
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
