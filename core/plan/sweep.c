/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "sweep.h"

#include <math.h>

/* The relative error allowed in the fronts' speed. The search runs for each
 * frame, and with a row of points each further digit takes ten times as
 * long. */
#define TOLERANCE 5e-4

/* The least speed at which a single front covers the area by the end of the
 * sweep. Lengths are in heights of the frame. */
static gdouble
speed_to_cover (const DissolvePoints *points, DissolveSpan area)
{
  gdouble least_square = G_MAXDOUBLE;

  for (guint i = 0; i < points->length; i++) {
    const DissolvePoint *point = &points->at[i];
    const gdouble x = point->x - area.left, y = point->y - area.top;
    const gdouble across = MAX (x, area.width - x),
                  down = MAX (y, area.height - y);
    const gdouble time = 1 - point->delay;

    if (time > 0)
      least_square =
          MIN (least_square, (across * across + down * down) / (time * time));
  }
  return sqrt (least_square);
}

/* The speed at which the last point of the frame burns exactly at the end of
 * the sweep. A branch-and-bound search: it halves each area that may need a
 * higher speed than the best so far. */
static gdouble
find_speed (const DissolvePoints *points, DissolveSpan whole)
{
  g_autoptr (GArray) areas = g_array_new (FALSE, FALSE, sizeof whole);
  gdouble speed = 0;

  g_array_append_val (areas, whole);
  for (guint i = 0; i < areas->len; i++) {
    DissolveSpan area = g_array_index (areas, DissolveSpan, i);
    const DissolveSpan middle = { area.left + area.width / 2,
      area.top + area.height / 2, 0, 0 };
    const gboolean is_wide = area.width > area.height;

    speed = MAX (speed, speed_to_cover (points, middle));
    if (speed_to_cover (points, area) <= speed * (1 + TOLERANCE))
      continue;
    *(is_wide ? &area.width : &area.height) /= 2;
    g_array_append_val (areas, area);
    *(is_wide ? &area.left : &area.top) = is_wide ? middle.left : middle.top;
    g_array_append_val (areas, area);
  }
  return speed;
}

static void
set_points (DissolveFieldUniforms *field, DissolvePoints points,
    DissolveSpan span, gdouble aspect)
{
  gdouble first = 1;

  for (guint i = 0; i < points.length; i++)
    first = MIN (first, points.at[i].delay);
  for (guint i = 0; i < points.length; i++) {
    DissolvePoint *point = &points.at[i];

    /* Rescale the delays, so that the first point starts at once. */
    point->delay = first < 1 ? (point->delay - first) / (1 - first) : 0;
    DISSOLVE_STORE (field->sweep_fronts[i], span.left + point->x * span.width,
        span.top + point->y * span.height, point->delay, 0);
    point->x *= aspect * span.width;
    point->y *= span.height;
  }

  const gdouble speed = find_speed (
      &points, (DissolveSpan){ 0, 0, aspect * span.width, span.height });
  DISSOLVE_STORE (field->sweep_circle, 0, 0, aspect / speed, 1 / speed);
}

static void
set_circle (DissolveFieldUniforms *field, const DissolveLook *look,
    DissolveSpan span, gdouble aspect)
{
  const gdouble x = look->sweep_center_x, y = look->sweep_center_y;
  const gdouble farthest = hypot (
      aspect * span.width * MAX (x, 1 - x), span.height * MAX (y, 1 - y));

  DISSOLVE_STORE (field->sweep_circle, span.left + x * span.width,
      span.top + y * span.height, aspect / farthest, 1 / farthest);
}

void
dissolve_sweep_set_uniforms (
    DissolveFieldUniforms *field, const DissolveJob *job, DissolveSpan span)
{
  const DissolveLook *look = job->look;
  const gdouble aspect =
      dissolve_frame_display_aspect (&job->out, job->out.orientation);
  const gdouble sign = look->invert ? -1 : 1, base = look->invert ? 1 : 0;
  const gdouble rest = sign * (1 - look->picture_weight);
  const gdouble weight = rest * look->sweep;

  field->luma_weight = (gfloat) (sign - rest);
  field->map_weight = (gfloat) (rest - weight);
  DISSOLVE_STORE (field->sweep_plane, 0, 0, base);
  if (look->sweep == 0)
    return;

  if (look->sweep_shape == DISSOLVE_SWEEP_LINEAR) {
    const gdouble x = aspect * cos (look->sweep_angle * G_PI / 180);
    const gdouble y = sin (look->sweep_angle * G_PI / 180);
    const gdouble across = x * span.width, down = y * span.height;
    const gdouble gain = weight / (fabs (across) + fabs (down));
    const gdouble start =
        x * span.left + y * span.top + MIN (across, 0) + MIN (down, 0);

    DISSOLVE_STORE (
        field->sweep_plane, gain * x, gain * y, base - gain * start);
    return;
  }

  field->sweep_circle_weight = (gfloat) weight;
  if (dissolve_sweep_n_points (look) > 0)
    set_points (field, look->sweep_points, span, aspect);
  else
    set_circle (field, look, span, aspect);
}
