/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The built-in maps. */

#include "suite.h"

static const gchar *const patterns[] = { "clouds", "cells", "grain", "blocks",
  "gradient", "crystals" };
#define CRYSTALS 5
static const gint sizes[][2] = { { 320, 180 }, { 180, 320 }, { 240, 240 },
  { 640, 80 } };

GST_START_TEST (dissolved_fraction_follows_the_amount)
{
  g_autoptr (Player) rig = rig_new (FILTER, "burn-style=none");

  for (gint i = 0; i < 12; i++) {
    g_autoptr (Frame) input =
        frame_new_solid (sizes[i % 4][0], sizes[i % 4][1], 0xffffffff);

    player_set (rig, "noise-pattern=%s noise-seed=%d noise-scale=%s",
        patterns[__i__], 37 * i, i % 3 ? "1" : "2.5");
    for (gint percent = 5; percent < 100; percent += 15) {
      player_set (rig, "amount=%f", percent / 100.0);
      g_autoptr (Frame) output = rig_draw (rig, input);
      assert_near (frame_mean_transparency (output), percent / 100.0, 0.05);
    }
  }
}
GST_END_TEST

/* The mean change from one pixel to the next in a direction. */
static gdouble
roughness (const Frame *field, gint dx, gint dy)
{
  gdouble sum = 0;

  for (gint y = 0; y < field->info.height - 1; y++)
    for (gint x = 0; x < field->info.width - 1; x++)
      sum += ABS (
          frame_at (field, x, y)[RED] - frame_at (field, x + dx, y + dy)[RED]);
  return sum / field->info.width / field->info.height;
}

/* A 16:9 map stretched to portrait would give a ratio of 3. */
GST_START_TEST (features_are_as_wide_as_tall_at_any_aspect)
{
  for (gint i = 0; i < 4; i++) {
    g_autoptr (Frame) input =
        frame_new_solid (sizes[i][0], sizes[i][1], 0xffffffff);
    g_autoptr (Frame) field = draw_once (FILTER, input,
        "view=field burn-style=none noise-pattern=%s noise-scale=%s",
        patterns[__i__], __i__ == 2 ? "10" : "0.5");

    assert_near (roughness (field, 1, 0) / roughness (field, 0, 1), 1, 0.2);
  }
}
GST_END_TEST

GST_START_TEST (scale_enlarges_features)
{
  g_autoptr (Frame) input = frame_new_solid (640, 360, 0xffffffff);
  g_autoptr (Frame) fine = draw_once (FILTER, input,
      "view=field burn-style=none noise-pattern=%s", patterns[__i__]);
  g_autoptr (Frame) coarse = draw_once (FILTER, input,
      "view=field burn-style=none noise-pattern=%s noise-scale=4",
      patterns[__i__]);

  fail_unless (roughness (fine, 1, 0) > 1.5 * roughness (coarse, 1, 0));
}
GST_END_TEST

/* Across a seam, neighbors would be unrelated and differ by 85 on average. */
GST_START_TEST (scrolling_shows_no_seam)
{
  g_autoptr (Frame) input = frame_new_solid (400, 400, 0xffffffff);
  g_autoptr (Frame) field = draw_once (FILTER, input,
      "view=field burn-style=none noise-pattern=%s noise-offset-x=0.5 noise-offset-y=0.5",
      patterns[__i__]);
  gdouble across = 0, down = 0;

  for (gint i = 0; i < 400; i++) {
    across +=
        ABS (frame_at (field, 199, i)[RED] - frame_at (field, 200, i)[RED]) /
        400.0;
    down +=
        ABS (frame_at (field, i, 199)[RED] - frame_at (field, i, 200)[RED]) /
        400.0;
  }
  assert_near (across, 0, 2 * roughness (field, 1, 0));
  assert_near (down, 0, 2 * roughness (field, 0, 1));
}
GST_END_TEST

GST_START_TEST (extreme_scales_and_aspects_still_dissolve)
{
  const gint shapes[][2] = { { 2000, 1 }, { 1, 2000 }, { 40, 40 } };
  g_autoptr (Player) rig = rig_new (FILTER, "burn-style=none amount=0.5");

  for (gint i = 0; i < 6; i++) {
    g_autoptr (Frame) input =
        frame_new_solid (shapes[i % 3][0], shapes[i % 3][1], 0xffffffff);

    player_set (rig, "noise-pattern=%s noise-scale=%d", patterns[__i__],
        i < 3 ? 0 : 20);
    g_autoptr (Frame) output = rig_draw (rig, input);
    assert_near (frame_mean_transparency (output), 0.5, 0.2);
  }
}
GST_END_TEST

static Frame *
draw_crystals (const gchar *settings)
{
  g_autoptr (Frame) input = frame_new_solid (720, 720, 0xffffffff);

  return draw_once (FILTER, input,
      "view=field burn-style=none noise-pattern=crystals noise-scale=2 %s",
      settings);
}

GST_START_TEST (crystals_follow_the_seed)
{
  g_autoptr (Frame) first = draw_crystals ("noise-seed=1");
  g_autoptr (Frame) other = draw_crystals ("noise-seed=2");
  g_autoptr (Frame) again = draw_crystals ("noise-seed=1");

  assert_same_frame (first, again);
  fail_unless (frame_mean_difference (first, other) > 10);
}
GST_END_TEST

static gint
count_valleys (const Frame *field)
{
  gint count = 0;

  for (gint y = 0; y < field->info.height; y++)
    for (gint x = 1; x < field->info.width - 1; x++)
      count +=
          frame_at (field, x, y)[RED] < MIN (frame_at (field, x - 1, y)[RED],
                                            frame_at (field, x + 1, y)[RED]);
  return count;
}

GST_START_TEST (scale_spreads_the_needles_of_crystals)
{
  g_autoptr (Frame) fine = draw_crystals ("");
  g_autoptr (Frame) coarse = draw_crystals ("noise-scale=6");

  fail_unless (count_valleys (fine) > 2 * count_valleys (coarse));
}
GST_END_TEST

GST_START_TEST (crystals_grow_in_from_the_borders)
{
  g_autoptr (Frame) field = draw_crystals ("");
  const gint side = field->info.width;
  gdouble rings[3] = { 0 }, counts[3] = { 0 };

  FOR_EACH_PIXEL (field, x, y) {
    const gint inset = MIN (MIN (x, side - 1 - x), MIN (y, side - 1 - y));

    rings[inset * 6 / side] += frame_at (field, x, y)[RED];
    counts[inset * 6 / side]++;
  }
  fail_unless (rings[0] / counts[0] + 40 < rings[1] / counts[1]);
  fail_unless (rings[1] / counts[1] < rings[2] / counts[2]);
}
GST_END_TEST

/* Returns the direction, in degrees, in which the field f is lowest on both
 * sides of the pixel. Returns -1 if the pixel is not on a needle. On a needle,
 * f is no lower even in that direction. */
static gint
needle_at (const Frame *field, gint x, gint y, gint radius)
{
  gint lowest = G_MAXINT, direction = 0;

  for (gint degrees = 0; degrees < 180; degrees += 10) {
    const gint dx = (gint) lround (radius * cos (degrees * G_PI / 180));
    const gint dy = (gint) lround (radius * sin (degrees * G_PI / 180));
    const gint sum = frame_at (field, x + dx, y + dy)[RED] +
        frame_at (field, x - dx, y - dy)[RED];

    direction = sum < lowest ? degrees : direction;
    lowest = MIN (lowest, sum);
  }
  return 2 * frame_at (field, x, y)[RED] <= lowest + 2 ? direction : -1;
}

GST_START_TEST (crystals_branch_at_60_degrees)
{
  g_autoptr (Frame) field = draw_crystals ("noise-scale=4");
  const gint radius = 4, apart = 8, side = field->info.width - 2 * apart;
  gint counts[10] = { 0 }; /* by tens of degrees */

  for (gint y = radius; y < side; y += 2) {
    for (gint x = radius; x < side; x++) {
      const gint one = needle_at (field, x, y, radius);
      const gint other = one < 0 ? -1 : needle_at (field, x + apart, y, radius);

      if (other >= 0)
        counts[lround (fabs (remainder (one - other, 180)) / 10)]++;
    }
  }
  fail_unless (counts[6] > 1.5 * MAX (counts[3], counts[8]), "%d, %d and %d",
      counts[3], counts[6], counts[8]);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_loop_test (tests, dissolved_fraction_follows_the_amount, 0, 5);
  tcase_add_loop_test (tests, features_are_as_wide_as_tall_at_any_aspect, 0, 4);
  tcase_add_loop_test (tests, scale_enlarges_features, 0, 4);
  tcase_add_loop_test (tests, scrolling_shows_no_seam, 0, 2);
  tcase_add_loop_test (tests, extreme_scales_and_aspects_still_dissolve, 0, 4);

  tcase_add_loop_test (tests, scrolling_shows_no_seam, CRYSTALS, CRYSTALS + 1);
  tcase_add_loop_test (
      tests, extreme_scales_and_aspects_still_dissolve, CRYSTALS, CRYSTALS + 1);
  tcase_add_test (tests, crystals_follow_the_seed);
  tcase_add_test (tests, scale_spreads_the_needles_of_crystals);
  tcase_add_test (tests, crystals_grow_in_from_the_borders);
  tcase_add_test (tests, crystals_branch_at_60_degrees);
}
