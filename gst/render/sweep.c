/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "sweep.h"

#include <math.h>

/* The speed of the fronts is found to within this share. That is done for each
 * frame, and a row of points takes ten times as long for each further digit. */
#define TOLERANCE 5e-4

/* The least speed at which one front alone covers the area by r = 1. Lengths
 * are in heights of the frame. */
static gdouble
speed_to_cover (const GstDissolvePoints *points, GstDissolveSpan area)
{
  gdouble least_square = G_MAXDOUBLE;

  for (guint i = 0; i < points->length; i++) {
    const GstDissolvePoint *point = &points->at[i];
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

/* The speed at which the last place burns just at r = 1. Halves each area that
 * may hold a later place than the latest so far. */
static gdouble
find_speed (const GstDissolvePoints *points, GstDissolveSpan whole)
{
  g_autoptr (GArray) areas = g_array_new (FALSE, FALSE, sizeof whole);
  gdouble speed = 0;

  g_array_append_val (areas, whole);
  for (guint i = 0; i < areas->len; i++) {
    GstDissolveSpan area = g_array_index (areas, GstDissolveSpan, i);
    const GstDissolveSpan middle = { area.left + area.width / 2,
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
set_points (GstDissolveFieldUniforms *field, GstDissolvePoints points,
    GstDissolveSpan span, gdouble aspect)
{
  gdouble first = 1;

  for (guint i = 0; i < points.length; i++)
    first = MIN (first, points.at[i].delay);
  for (guint i = 0; i < points.length; i++) {
    GstDissolvePoint *point = &points.at[i];

    /* Something burns from the start. */
    point->delay = first < 1 ? (point->delay - first) / (1 - first) : 0;
    GST_DISSOLVE_STORE (field->sweep_fronts[i],
        span.left + point->x * span.width, span.top + point->y * span.height,
        point->delay, 0);
    point->x *= aspect * span.width;
    point->y *= span.height;
  }

  const gdouble speed = find_speed (
      &points, (GstDissolveSpan){ 0, 0, aspect * span.width, span.height });
  GST_DISSOLVE_STORE (field->sweep_circle, 0, 0, aspect / speed, 1 / speed);
}

static void
set_circle (GstDissolveFieldUniforms *field, const GstDissolveParams *params,
    GstDissolveSpan span, gdouble aspect)
{
  const gdouble x = params->sweep_center_x, y = params->sweep_center_y;
  const gdouble farthest = hypot (
      aspect * span.width * MAX (x, 1 - x), span.height * MAX (y, 1 - y));

  GST_DISSOLVE_STORE (field->sweep_circle, span.left + x * span.width,
      span.top + y * span.height, aspect / farthest, 1 / farthest);
}

void
gst_dissolve_sweep_set_uniforms (GstDissolveFieldUniforms *field,
    const GstDissolveRequest *request, GstDissolveSpan span)
{
  const GstDissolveParams *params = request->params;
  const gdouble aspect =
      gst_dissolve_display_aspect (request->out.info, request->out.turn);
  const gdouble sign = params->invert ? -1 : 1, base = params->invert ? 1 : 0;
  const gdouble rest = sign * (1 - params->picture_weight);
  const gdouble weight = rest * params->sweep;

  field->luma_weight = (gfloat) (sign - rest);
  field->map_weight = (gfloat) (rest - weight);
  GST_DISSOLVE_STORE (field->sweep_plane, 0, 0, base);
  if (params->sweep == 0)
    return;

  if (params->sweep_shape == GST_DISSOLVE_SWEEP_LINEAR) {
    const gdouble x = aspect * cos (params->sweep_angle * G_PI / 180);
    const gdouble y = sin (params->sweep_angle * G_PI / 180);
    const gdouble across = x * span.width, down = y * span.height;
    const gdouble gain = weight / (fabs (across) + fabs (down));
    const gdouble start =
        x * span.left + y * span.top + MIN (across, 0) + MIN (down, 0);

    GST_DISSOLVE_STORE (
        field->sweep_plane, gain * x, gain * y, base - gain * start);
    return;
  }

  field->sweep_circle_weight = (gfloat) weight;
  if (gst_dissolve_sweep_n_points (params) > 0)
    set_points (field, params->sweep_points, span, aspect);
  else
    set_circle (field, params, span, aspect);
}
