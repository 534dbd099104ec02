/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the ice style does to the video before any hole opens. */

#include "suite.h"

#define SIZE 360
#define DARK 0xff202020U
/* Frost covers the pixels where the field f is below 0.6, and nothing is
 * gone. */
#define FROZEN \
  "burn-style=ice noise-pattern=crystals noise-scale=4 burn-size=1 " \
  "burn-lead-in=1 burn-color=0xffffffff amount=0.3"

static gint
green_at (const Frame *frame, gint x, gint y)
{
  return frame_at (frame, x, y)[GREEN];
}

/* The result is positive in a valley of the field. */
static gint
laplacian (const Frame *field, gint x, gint y)
{
  return green_at (field, x - 1, y) + green_at (field, x + 1, y) +
      green_at (field, x, y - 1) + green_at (field, x, y + 1) -
      4 * green_at (field, x, y);
}

GST_START_TEST (needles_are_whiter_than_the_glass_between_them)
{
  g_autoptr (Frame) input = frame_new_solid (SIZE, SIZE, DARK);
  g_autoptr (Player) rig = rig_new (SUBJECT, FROZEN);
  g_autoptr (Frame) ice = rig_draw (rig, input);
  player_set (rig, "view=field burn-style=none amount=0");
  g_autoptr (Frame) field = rig_draw (rig, input);
  gdouble sums[2] = { 0 }, counts[2] = { 0 };

  for (gint y = 1; y < SIZE - 1; y++) {
    for (gint x = 1; x < SIZE - 1; x++) {
      const gdouble f = green_at (field, x, y) / 255.0;
      const gboolean is_needle = laplacian (field, x, y) > 4;

      if (f > 0.61)
        assert_pixel (ice, x, y, DARK);
      sums[is_needle] += f < 0.4 ? green_at (ice, x, y) : 0;
      counts[is_needle] += f < 0.4;
    }
  }
  fail_unless (sums[FALSE] / counts[FALSE] > 0x30);
  fail_unless (sums[TRUE] / counts[TRUE] > sums[FALSE] / counts[FALSE] + 40);
}
GST_END_TEST

GST_START_TEST (ice_takes_the_burn_color)
{
  g_autoptr (Frame) input = frame_new_solid (SIZE, SIZE, DARK);
  g_autoptr (Frame) ice =
      draw_once (FILTER, input, FROZEN " burn-color=0xff2020ff");
  gint n_blue = 0;

  FOR_EACH_PIXEL (ice, x, y) {
    fail_unless (frame_at (ice, x, y)[BLUE] >= frame_at (ice, x, y)[RED]);
    n_blue += frame_at (ice, x, y)[BLUE] > frame_at (ice, x, y)[RED] + 40;
  }
  fail_unless (n_blue > SIZE * SIZE / 4);
}
GST_END_TEST

/* With burn-brightness=0 the ice is clear, so only refraction can brighten the
 * black half. */
GST_START_TEST (video_is_refracted_by_a_few_pixels)
{
  g_autoptr (Frame) input = frame_new_solid (SIZE, SIZE, 0xff000000);
  gint n_lit = 0;

  FOR_EACH_PIXEL (input, x, y)
    frame_at (input, x, y)[GREEN] = x < SIZE / 2 ? 255 : 0;
  g_autoptr (Frame) ice =
      draw_once (FILTER, input, FROZEN " burn-brightness=0");

  FOR_EACH_PIXEL (ice, x, y) {
    if (x > SIZE / 2 + SIZE / 60)
      assert_pixel (ice, x, y, 0xff000000);
    n_lit += x >= SIZE / 2 && green_at (ice, x, y) > 64;
  }
  fail_unless (n_lit > SIZE / 10, "%d pixels are lit", n_lit);
}
GST_END_TEST

GST_START_TEST (logo_keeps_its_outline_and_takes_no_hidden_color)
{
  g_autoptr (Frame) input = frame_new_solid (SIZE, SIZE, 0x00ff0000);

  FOR_EACH_PIXEL (input, x, y)
    if (x % 20 < 10)
      memset (frame_at (input, x, y), 255, 4);
  g_autoptr (Frame) ice = draw_once (FILTER, input, FROZEN);

  fail_unless (frame_mean_difference (ice, input) > 1);
  FOR_EACH_PIXEL (ice, x, y) {
    const guint8 *pixel = frame_at (ice, x, y);

    assert_near (pixel[ALPHA], frame_at (input, x, y)[ALPHA], 0);
    if (pixel[ALPHA] > 0)
      assert_near (pixel[RED], pixel[GREEN], 1);
  }
}
GST_END_TEST

/* Ice only ever thickens, so whatever gets darker was a glint. */
GST_START_TEST (glints_are_sparse_and_brief)
{
  g_autoptr (Frame) input = frame_new_solid (SIZE, SIZE, 0xff000000);
  g_autoptr (Player) rig = rig_new (FILTER, FROZEN);
  g_autoptr (Frame) before = rig_draw (rig, input);
  player_set (rig, "amount=0.4");
  g_autoptr (Frame) after = rig_draw (rig, input);
  gint n_dimmed = 0;

  FOR_EACH_PIXEL (input, x, y)
    n_dimmed += green_at (after, x, y) < green_at (before, x, y) - 16;
  fail_unless (n_dimmed > 10 && n_dimmed < SIZE * SIZE / 100,
      "%d pixels dimmed", n_dimmed);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  add_test_of_both (tests, needles_are_whiter_than_the_glass_between_them);
  tcase_add_test (tests, ice_takes_the_burn_color);
  tcase_add_test (tests, video_is_refracted_by_a_few_pixels);
  tcase_add_test (tests, logo_keeps_its_outline_and_takes_no_hidden_color);
  tcase_add_test (tests, glints_are_sparse_and_brief);
}
