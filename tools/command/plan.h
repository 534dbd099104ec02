/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* When each clip plays and burns. It counts in frames of the output, so that
 * picture and sound are placed by the same numbers and nothing adds up to
 * drift.
 */

#pragma once

#include "clip.h"
#include "options.h"

typedef struct
{
  const Clip *clip;
  gint64 start, length;
  gint64 head, tail; /* how long it burns in, and out */
} Shot;

typedef struct
{
  Shot *shots;
  guint n_shots;
  gint64 length;
  gint fps_n, fps_d;
  gboolean fades_ends; /* of the sound, with the first and last burns */
} Plan;

/* Burns that do not fit a clip shrink in proportion, with a warning. */
Plan plan_make (
    const Options *options, const Clip *clips, gint fps_n, gint fps_d);

/* A frame's time, in units of which a second has so many. */
gint64 plan_scale (const Plan *plan, gint64 frames, gint64 per_second);
gdouble plan_seconds (const Plan *plan, gint64 frames);
/* The nearest frame. */
gint64 plan_frame_at (const Plan *plan, GstClockTime time);
