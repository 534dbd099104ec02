/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How the wind moves the fire. A small disc burns in the middle of a square
 * frame that is one unit wide. Everything around the disc is a hole. */

#include "suite.h"

#define SIZE 160
#define DISC \
  "burn-style=fire fire-scorch=0 fire-flames=0 fire-embers=0 fire-smoke=0 " \
  "sweep=1 sweep-shape=radial invert=true amount=0.85"

/* Wind also rotates a layer's noise, so the drift is averaged over several
 * times. */
#define N_TIMES 3

static const gchar *const layers[] = { "fire-flames", "fire-embers",
  "fire-smoke" };

typedef struct
{
  gdouble along, across;
} Drift;

static Frame *
draw_at (Player *rig, GstClockTime time)
{
  g_autoptr (Frame) input = frame_new_solid (SIZE, SIZE, 0xffc0c0c0);

  return rig_draw_at (rig, input, time);
}

/* Returns the centroid of the alpha that a layer adds, in units from the disc's
 * center. */
static Drift
find_drift (Player *rig, const gchar *layer, gint angle, gdouble strength)
{
  const gdouble direction_x = cos (angle * G_PI / 180),
                direction_y = sin (angle * G_PI / 180);
  gdouble sum = 0, sum_x = 0, sum_y = 0;

  g_object_set (rig->element, "wind-angle", (gdouble) angle, "wind-strength",
      strength, NULL);
  for (gint second = 0; second < N_TIMES; second++) {
    player_set (rig, "%s=0", layer);
    g_autoptr (Frame) bare = draw_at (rig, second * GST_SECOND);
    player_set (rig, "%s=1", layer);
    g_autoptr (Frame) blown = draw_at (rig, second * GST_SECOND);

    FOR_EACH_PIXEL (blown, x, y) {
      const gint added =
          frame_at (blown, x, y)[ALPHA] - frame_at (bare, x, y)[ALPHA];

      sum += added;
      sum_x += added * ((x + 0.5) / SIZE - 0.5);
      sum_y += added * ((y + 0.5) / SIZE - 0.5);
    }
  }
  player_set (rig, "%s=0", layer);
  fail_unless (sum > 255, "%s drew nothing", layer);
  return (Drift){ (sum_x * direction_x + sum_y * direction_y) / sum,
    (sum_y * direction_x - sum_x * direction_y) / sum };
}

GST_START_TEST (each_layer_lies_downwind_and_further_in_a_stronger_wind)
{
  const gint angles[][2] = { { 0, 135 }, { 90, 340 }, { 200, 315 } };
  g_autoptr (Player) rig = rig_new (FILTER, DISC);

  for (gsize i = 0; i < G_N_ELEMENTS (layers); i++) {
    for (gsize j = 0; j < G_N_ELEMENTS (angles[i]); j++) {
      const Drift calm = find_drift (rig, layers[i], angles[i][j], 0),
                  strong = find_drift (rig, layers[i], angles[i][j], 3);

      fail_unless (calm.along > 0 && strong.along > calm.along + 0.04 &&
              fabs (strong.across) < strong.along / 3,
          "%s at %d degrees: from %.3f to %.3f, and %.3f aside", layers[i],
          angles[i][j], calm.along, strong.along, strong.across);
    }
  }
}
GST_END_TEST

/* Returns how much the frame changes when the property crosses `value` by
 * `step`. */
static gdouble
change_across (Player *rig, const gchar *property, gdouble value, gdouble step)
{
  /* A change of speed is multiplied by the time, so a late frame reveals it. */
  const GstClockTime time = 500 * GST_SECOND;

  g_object_set (rig->element, property, value - step / 2, NULL);
  g_autoptr (Frame) before = draw_at (rig, time);
  g_object_set (rig->element, property, value + step / 2, NULL);
  g_autoptr (Frame) after = draw_at (rig, time);

  return frame_mean_difference (before, after);
}

/* Without a jump, a step 100 times smaller changes the frame far less. At these
 * angles the flames' steps change their axis or begin to slant. */
GST_START_TEST (wind_angle_and_strength_change_the_frame_smoothly)
{
  g_autoptr (Player) rig = rig_new (FILTER, "burn-style=fire amount=0.5");

  for (gint angle = 180; angle <= 270; angle += 45)
    assert_near (change_across (rig, "wind-angle", angle, 0.05) /
            change_across (rig, "wind-angle", angle, 5),
        0, 0.1);
  for (gint strength = 1; strength <= 2; strength++)
    assert_near (change_across (rig, "wind-strength", strength, 0.005) /
            change_across (rig, "wind-strength", strength, 0.5),
        0, 0.1);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_test (
      tests, each_layer_lies_downwind_and_further_in_a_stronger_wind);
  tcase_add_test (tests, wind_angle_and_strength_change_the_frame_smoothly);
}
