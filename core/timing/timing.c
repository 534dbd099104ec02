/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "timing.h"

#include <math.h>

/* Timestamps are rounded to nanoseconds, so a frame that is meant to fall on
 * the end can fall just short of it. */
#define TIME_TOLERANCE 1e-6

/* The fraction of a frame by which a stated end may fall short through
 * rounding. */
#define END_TOLERANCE 0.1

gdouble
dissolve_timing_ease (gdouble progress, DissolveEasing easing)
{
  switch (easing) {
    case DISSOLVE_EASING_IN:
      return progress * progress;
    case DISSOLVE_EASING_OUT:
      return progress * (2 - progress);
    case DISSOLVE_EASING_IN_OUT:
      return progress * progress * (3 - 2 * progress);
    default:
      return progress;
  }
}

static gdouble
progress (gdouble elapsed, gdouble duration, DissolveEasing easing)
{
  if (elapsed >= duration - TIME_TOLERANCE)
    return 1;
  if (elapsed <= TIME_TOLERANCE)
    return 0;
  return dissolve_timing_ease (elapsed / duration, easing);
}

static gdouble
since_start (const DissolveLook *look, const DissolvePosition *position)
{
  const gdouble origin = look->dissolve_origin == DISSOLVE_ORIGIN_FIRST_FRAME
      ? position->first
      : 0;

  return position->time - origin - look->dissolve_start;
}

static gdouble
single_burn_amount (const DissolveLook *look, const DissolvePosition *position)
{
  const gdouble done = progress (since_start (look, position),
      look->dissolve_duration, look->dissolve_easing);

  return look->dissolve_reverse ? 1 - done : done;
}

static gboolean
has_envelope (const DissolveLook *look)
{
  return look->dissolve_in > 0 || look->dissolve_hold > 0 ||
      look->dissolve_out > 0;
}

gboolean
dissolve_timing_needs_end (const DissolveLook *look)
{
  return look->dissolve_out > 0 && look->dissolve_hold == 0;
}

/* Counted in whole frames, so that it is exactly 0 on the last one. */
static gdouble
until_last_frame (const DissolvePosition *position)
{
  const gdouble left = position->end - position->time,
                frame = position->frame_duration;

  return frame > 0 ? (floor (left / frame + END_TOLERANCE) - 1) * frame : left;
}

static gdouble
envelope_amount (const DissolveLook *look, const DissolvePosition *position)
{
  const DissolveEasing easing = look->dissolve_easing;
  const gdouble elapsed = since_start (look, position);
  const gdouble in_amount = look->dissolve_in > 0
      ? 1 - progress (elapsed, look->dissolve_in, easing)
      : 0;
  gdouble out_amount = 0;

  if (look->dissolve_hold > 0)
    out_amount = progress (elapsed - look->dissolve_in - look->dissolve_hold,
        look->dissolve_out, easing);
  else if (look->dissolve_out > 0)
    out_amount = progress (look->dissolve_out - until_last_frame (position),
        look->dissolve_out, easing);
  return MAX (in_amount, out_amount);
}

gdouble
dissolve_timing_amount (const DissolveLook *look,
    const DissolvePosition *position, gboolean may_use_envelope)
{
  if (may_use_envelope && has_envelope (look))
    return envelope_amount (look, position);
  if (look->dissolve_duration > 0)
    return single_burn_amount (look, position);
  return look->amount;
}

void
dissolve_animation_init (
    DissolveAnimation *animation, gdouble from, gdouble to, gdouble duration)
{
  *animation = (DissolveAnimation){
    .from = from, .to = to, .duration = duration, .value = from
  };
}

gboolean
dissolve_animation_is_starting (const DissolveAnimation *animation)
{
  return !animation->has_begun && animation->duration > 0 &&
      animation->to != animation->from &&
      (animation->from == 0 || animation->from == 1);
}

gboolean
dissolve_animation_advance (
    DissolveAnimation *animation, gdouble step, DissolveEasing easing)
{
  if (animation->has_finished)
    return FALSE;

  if (animation->has_begun)
    animation->elapsed += step;
  animation->has_begun = TRUE;

  const gdouble done =
      progress (animation->elapsed, animation->duration, easing);
  animation->value = animation->from * (1 - done) + animation->to * done;
  animation->has_finished = done == 1;
  return animation->has_finished;
}
