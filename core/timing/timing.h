/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Built-in timing: computes the amount from a frame's time. */

#pragma once

#include "look/look.h"

G_BEGIN_DECLS

/* A frame's position in its stream. Times are stream times, in seconds. */
typedef struct
{
  gdouble time;
  gdouble frame_duration; /* or 0 */
  gdouble first; /* the time of the stream's first frame */
  gdouble end; /* the end of its last frame, or INFINITY */
} DissolvePosition;

gdouble dissolve_timing_ease (gdouble progress, DissolveEasing easing);

/* The envelope is dissolve-in, dissolve-hold and dissolve-out. */
gboolean dissolve_timing_needs_end (const DissolveLook *look);

/* The amount that the envelope gives, if the look has one and may use it.
 * Otherwise that of dissolve-duration or, failing that, the look's own. */
gdouble dissolve_timing_amount (const DissolveLook *look,
    const DissolvePosition *position, gboolean may_use_envelope);

/* One call of the "animate" action. */
typedef struct
{
  gdouble from, to;
  gdouble duration, elapsed;
  gdouble value;
  gboolean has_begun;
  gboolean has_finished;
} DissolveAnimation;

void dissolve_animation_init (
    DissolveAnimation *animation, gdouble from, gdouble to, gdouble duration);

/* Whether the animation has not begun, and will move away from 0 or 1. */
gboolean dissolve_animation_is_starting (const DissolveAnimation *animation);

/* Moves on to a frame that comes `step` seconds after the one before. Returns
 * TRUE once, on the frame that reaches the target. */
gboolean dissolve_animation_advance (
    DissolveAnimation *animation, gdouble step, DissolveEasing easing);

G_END_DECLS
