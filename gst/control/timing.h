/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "params.h"

G_BEGIN_DECLS

/* The amount that built-in timing gives at a stream time, in seconds. */
gdouble gst_dissolve_timing_amount (
    const GstDissolveParams *params, gdouble time);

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

/* Moves on to a frame that comes `step` seconds after the one before. Returns
 * TRUE once, on the frame that reaches the target. */
gboolean gst_dissolve_animation_advance (
    GstDissolveAnimation *animation, gdouble step, GstDissolveEasing easing);

G_END_DECLS
