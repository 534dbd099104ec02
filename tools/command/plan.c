/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "plan.h"

#include <math.h>

#include "report.h"

gint64
plan_scale (const Plan *plan, gint64 frames, gint64 per_second)
{
  return (gint64) gst_util_uint64_scale (
      frames, per_second * plan->fps_d, plan->fps_n);
}

gdouble
plan_seconds (const Plan *plan, gint64 frames)
{
  return (gdouble) plan_scale (plan, frames, GST_SECOND) / GST_SECOND;
}

gint64
plan_frame_at (const Plan *plan, GstClockTime time)
{
  return (gint64) gst_util_uint64_scale_round (
      time, plan->fps_n, GST_SECOND * plan->fps_d);
}

static gint64
count_frames (const Plan *plan, gdouble seconds)
{
  return plan_frame_at (plan, llround (seconds * GST_SECOND));
}

static Shot
make_shot (const Plan *plan, const Options *options, const Clip *clips, guint i)
{
  const Clip *clip = &clips[i];
  const gboolean is_still = !GST_CLOCK_TIME_IS_VALID (clip->length);
  const gboolean is_last = i + 1 == plan->n_shots;
  Shot shot = {
    .clip = clip,
    .length = MAX (1,
        is_still ? count_frames (plan, options->still)
                 : plan_frame_at (plan, clip->length)),
    .head = count_frames (plan, i == 0 ? options->burn_in : options->overlap),
    .tail = count_frames (plan, is_last ? options->burn_out : options->overlap),
  };

  if (!is_still && clip->length > LONGEST_CLIP * GST_SECOND)
    fail (clip->path, "it is longer than 24 hours");

  /* The last frame is the first that is wholly gone, so it is not burning. */
  const gint64 room = shot.length - (is_last && shot.tail > 0);
  const gint64 burning = shot.head + shot.tail;
  if (burning > room) {
    shot.head = shot.head * room / burning;
    shot.tail = shot.tail > 0 ? room - shot.head : 0;
  }
  /* One frame may be no more than rounding. */
  if (burning > shot.length + 1)
    warn (clip->path, "it lasts %.3g s, so its burns are shortened",
        plan_seconds (plan, shot.length));
  return shot;
}

Plan
plan_make (const Options *options, const Clip *clips, gint fps_n, gint fps_d)
{
  Plan plan = { g_new (Shot, options->n_inputs), options->n_inputs, 0, fps_n,
    fps_d, !options->keeps_sound };

  for (guint i = 0; i < plan.n_shots; i++) {
    Shot *shot = &plan.shots[i];

    *shot = make_shot (&plan, options, clips, i);
    if (i > 0) {
      shot->head = shot[-1].tail = MIN (shot->head, shot[-1].tail);
      shot->start = plan.length - shot->head;
    }
    plan.length = shot->start + shot->length;
  }
  return plan;
}
