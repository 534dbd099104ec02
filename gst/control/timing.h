/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "params.h"

G_BEGIN_DECLS

/* A frame's place in its stream. Times are stream times, in seconds. */
typedef struct
{
  gdouble time;
  gdouble frame_duration; /* or 0 */
  gdouble first; /* of the stream's first frame */
  gdouble end; /* of its last frame, or INFINITY */
} GstDissolveMoment;

gdouble gst_dissolve_timing_ease (gdouble progress, GstDissolveEasing easing);

/* The amount that dissolve-start and dissolve-duration give. */
gdouble gst_dissolve_timing_amount (
    const GstDissolveParams *params, const GstDissolveMoment *moment);

/* The envelope is dissolve-in, dissolve-hold and dissolve-out. */
gboolean gst_dissolve_timing_has_envelope (const GstDissolveParams *params);
gboolean gst_dissolve_timing_needs_end (const GstDissolveParams *params);
gdouble gst_dissolve_timing_envelope (
    const GstDissolveParams *params, const GstDissolveMoment *moment);

/* One call of the "animate" action. */
typedef struct
{
  gdouble from, to;
  gdouble duration, elapsed;
  gdouble value;
  gboolean has_begun;
  gboolean has_arrived;
} GstDissolveAnimation;

void gst_dissolve_animation_init (GstDissolveAnimation *animation, gdouble from,
    gdouble to, gdouble duration);

/* Whether it has yet to begin, and will then move away from 0 or 1. */
gboolean gst_dissolve_animation_is_departing (
    const GstDissolveAnimation *animation);

/* Moves on to a frame that comes `step` seconds after the one before. Returns
 * TRUE once, on the frame that reaches the target. */
gboolean gst_dissolve_animation_advance (
    GstDissolveAnimation *animation, gdouble step, GstDissolveEasing easing);

G_END_DECLS
