/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Where each layer of the fire appears. A horizontal burn edge crosses the
 * middle of a square frame. The frame is one unit wide, so a row is 1/SIZE of a
 * unit. */

#include "suite.h"

#define SIZE 200
#define GRAY 0xffc0c0c0U
#define LAYERS_OFF \
  "burn-style=fire fire-scorch=0 fire-flames=0 fire-embers=0 fire-smoke=0"
/* The top half is gone, so flames and smoke rise over the hole. */
#define FRONT "sweep=1 sweep-angle=90 amount=0.5"
#define STILL_ON_RAMP \
  "burn-style=fire fire-speed=0 amount=0.5 noise-location=ramp.pgm"

static Frame *
draw_front (Subject subject, const gchar *settings)
{
  g_autoptr (Frame) input = frame_new_solid (SIZE, SIZE, GRAY);

  return draw_once (subject, input, LAYERS_OFF " " FRONT " %s", settings);
}

static gint
count_changed (
    const Frame *a, const Frame *b, gint top, gint bottom, gint threshold)
{
  gint count = 0;

  FOR_EACH_PIXEL (a, x, y) {
    const guint8 *p = frame_at (a, x, y), *q = frame_at (b, x, y);
    count += y >= top && y < bottom &&
        MAX (ABS (p[ALPHA] - q[ALPHA]),
            ABS (p[GREEN] * p[ALPHA] - q[GREEN] * q[ALPHA]) / 255) > threshold;
  }
  return count;
}

static gdouble
mean (const Frame *frame, gint channel, gint top, gint bottom)
{
  gdouble sum = 0;

  FOR_EACH_PIXEL (frame, x, y)
    if (y >= top && y < bottom)
      sum += frame_at (frame, x, y)[channel];
  return sum / frame->info.width / (bottom - top);
}

GST_START_TEST (with_every_layer_off_only_the_rim_and_its_glow_remain)
{
  g_autoptr (Frame) bare = draw_front (SUBJECT, "");

  for (gint x = 0; x < SIZE; x++) {
    assert_pixel (bare, x, 75, 0U);
    assert_pixel (bare, x, 125, GRAY);
  }
  fail_unless (
      mean (bare, ALPHA, 90, 94) > 2 && mean (bare, ALPHA, 90, 94) < 80);
  fail_unless (mean (bare, RED, 101, 105) > 0xc8);
}
GST_END_TEST

GST_START_TEST (scorch_is_brown_and_ends_in_char)
{
  g_autoptr (Frame) bare = draw_front (SUBJECT, "burn-brightness=0");
  g_autoptr (Frame) scorched =
      draw_front (SUBJECT, "burn-brightness=0 fire-scorch=1");
  gint n_charred = 0;

  fail_unless (
      mean (scorched, RED, 106, 112) > mean (scorched, GREEN, 106, 112) + 10);
  fail_unless (
      mean (scorched, GREEN, 106, 112) > mean (scorched, BLUE, 106, 112) + 10);
  FOR_EACH_PIXEL (scorched, x, y)
    n_charred += frame_at (scorched, x, y)[ALPHA] == 255 &&
        frame_at (scorched, x, y)[RED] < 24;
  fail_unless (n_charred > SIZE / 2 && n_charred < 5 * SIZE,
      "%d pixels are charred", n_charred);
  fail_unless (count_changed (bare, scorched, 0, SIZE, 8) > 4 * n_charred);
  assert_equals_int (count_changed (bare, scorched, 0, 92, 0) +
          count_changed (bare, scorched, 155, SIZE, 0),
      0);
}
GST_END_TEST

GST_START_TEST (flames_rise_from_the_edge)
{
  g_autoptr (Frame) bare = draw_front (SUBJECT, "");
  g_autoptr (Frame) flames = draw_front (SUBJECT, "fire-flames=1");
  g_autoptr (Frame) tall = draw_front (SUBJECT, "fire-flames=2");

  fail_unless (count_changed (bare, flames, 80, 96, 64) > SIZE);
  assert_equals_int (count_changed (bare, flames, 0, 65, 0) +
          count_changed (bare, flames, 110, SIZE, 0),
      0);
  fail_unless (count_changed (bare, tall, 0, 80, 64) >
      count_changed (bare, flames, 0, 80, 64) + SIZE / 2);
}
GST_END_TEST

GST_START_TEST (embers_are_sparse_and_above_the_edge)
{
  g_autoptr (Frame) bare = draw_front (SUBJECT, "");
  g_autoptr (Frame) embers = draw_front (SUBJECT, "fire-embers=2");
  const gint n_lit = count_changed (bare, embers, 0, 100, 16);

  fail_unless (
      n_lit > 5 && n_lit < 100 * SIZE / 50, "%d pixels are lit", n_lit);
  assert_equals_int (count_changed (bare, embers, 110, SIZE, 0), 0);
}
GST_END_TEST

GST_START_TEST (smoke_is_thin_and_gray_and_only_over_the_hole)
{
  g_autoptr (Frame) bare = draw_front (SUBJECT, "");
  g_autoptr (Frame) smoke = draw_front (SUBJECT, "fire-smoke=1");

  fail_unless (count_changed (bare, smoke, 50, 85, 8) > 5 * SIZE);
  assert_equals_int (count_changed (bare, smoke, 0, SIZE, 128) +
          count_changed (bare, smoke, 108, SIZE, 0),
      0);
  assert_near (mean (smoke, RED, 60, 75), mean (smoke, BLUE, 60, 75), 8);
}
GST_END_TEST

GST_START_TEST (strong_wind_blows_smoke_over_the_video)
{
  g_autoptr (Frame) input = frame_new_solid (SIZE, SIZE, GRAY);
  g_autoptr (Player) rig =
      rig_new (FILTER, LAYERS_OFF " " FRONT " fire-smoke=2 wind-angle=90");
  g_autoptr (Frame) light_wind = rig_draw (rig, input);

  player_set (rig, "wind-strength=2");
  g_autoptr (Frame) strong_wind = rig_draw (rig, input);

  assert_equals_int (count_changed (input, light_wind, 125, SIZE, 0), 0);
  fail_unless (count_changed (input, strong_wind, 125, SIZE, 4) > 5 * SIZE);
}
GST_END_TEST

GST_START_TEST (burn_color_tints_the_whole_fire)
{
  const gchar *colors[] = { "0xffff3010", "0xff20ff30", "0xff2040ff" };

  for (gint c = RED; c <= BLUE; c++) {
    g_autoptr (Frame) input = frame_new_solid (SIZE, SIZE, 0xff000000);
    g_autoptr (Frame) fire = draw_once (FILTER, input,
        "burn-style=fire fire-smoke=0 " FRONT
        " background-color=0xff000000 burn-color=%s",
        colors[c]);

    fail_unless (mean (fire, c, 80, 100) > 1.5 *
            MAX (mean (fire, (c + 1) % 3, 80, 100),
                mean (fire, (c + 2) % 3, 80, 100)));
  }
}
GST_END_TEST

GST_START_TEST (transparent_areas_do_not_burn)
{
  g_autoptr (Frame) input = frame_new_solid (SIZE, SIZE, 0x00ffffff);
  g_autoptr (Player) rig = rig_new (
      SUBJECT, "burn-style=fire fire-embers=2 fire-smoke=2 noise-scale=0.5");

  for (gint tenths = 1; tenths < 10; tenths += 2) {
    player_set (rig, "amount=0.%d", tenths);
    g_autoptr (Frame) output = rig_draw (rig, input);
    assert_near (frame_mean_transparency (output), 1, 0);
  }

  FOR_EACH_PIXEL (input, x, y)
    frame_at (input, x, y)[ALPHA] =
        ABS (x - 100) < 20 && ABS (y - 100) < 15 ? 255 : 0;
  player_set (rig, FRONT);
  g_autoptr (Frame) logo = rig_draw (rig, input);

  fail_unless (mean (logo, ALPHA, 85, 95) > 2);
  FOR_EACH_PIXEL (logo, x, y)
    if (ABS (x - 100) > 45 || y < 35 || y > 125)
      assert_near (frame_at (logo, x, y)[ALPHA], 0, 0);
}
GST_END_TEST

static gdouble
change_in_10_ms (Player *rig, GstClockTime time)
{
  g_autoptr (Frame) input = frame_new_solid (SIZE, SIZE, GRAY);
  g_autoptr (Frame) before = rig_draw_at (rig, input, time);
  g_autoptr (Frame) after = rig_draw_at (rig, input, time + 10 * GST_MSECOND);

  return frame_mean_difference (before, after);
}

/* The shader's clock wraps every 1024 s. The second long time spans a wrap. */
GST_START_TEST (motion_is_as_smooth_a_day_into_the_stream)
{
  g_autoptr (Player) rig = rig_new (FILTER, "burn-style=fire amount=0.5");
  const gdouble early = change_in_10_ms (rig, GST_SECOND);

  fail_unless (early > 0.1);
  assert_near (change_in_10_ms (rig, GST_SECOND * 86400) / early, 1, 0.4);
  assert_near (
      change_in_10_ms (rig, GST_SECOND * 1024 * 85 - 5 * GST_MSECOND) / early,
      1, 0.4);

  player_set (rig, "fire-speed=2");
  assert_near (change_in_10_ms (rig, GST_SECOND / 2) / early, 2, 0.4);
  player_set (rig, "fire-speed=0");
  assert_near (change_in_10_ms (rig, GST_SECOND), 0, 0);
}
GST_END_TEST

GST_START_TEST (rim_is_always_antialiased)
{
  g_autoptr (Frame) cut =
      draw_front (FILTER, "burn-brightness=0 antialias=false");
  gint n_partial = 0;

  FOR_EACH_PIXEL (cut, x, y)
    n_partial +=
        frame_at (cut, x, y)[ALPHA] > 0 && frame_at (cut, x, y)[ALPHA] < 255;
  fail_unless (n_partial > SIZE * 3 / 4 && n_partial < 3 * SIZE);
}
GST_END_TEST

/* With a map file, the seed affects only the fire. */
GST_START_TEST (new_seed_redraws_the_fire_on_the_same_map)
{
  g_autoptr (Frame) input = frame_new_solid (SIZE, SIZE, GRAY);

  write_ramp_map ("ramp.pgm", SIZE, 1);
  g_autoptr (Player) rig = rig_new (SUBJECT, STILL_ON_RAMP " noise-seed=1");
  g_autoptr (Frame) before = rig_draw (rig, input);
  player_set (rig, "noise-seed=2");
  g_autoptr (Frame) after = rig_draw (rig, input);
  g_autoptr (Frame) fresh =
      draw_once (SUBJECT, input, STILL_ON_RAMP " noise-seed=2");

  assert_same_frame (after, fresh);
  fail_unless (frame_max_difference (after, before) > 100);
}
GST_END_TEST

/* Scorching does not change alpha, so stripes in alpha show which pixels
 * moved. */
static gint
count_moved (Player *rig, GstClockTime time, gint top, gint bottom)
{
  g_autoptr (Frame) input = frame_new_solid (3 * SIZE, 3 * SIZE, GRAY);
  gint count = 0;

  FOR_EACH_PIXEL (input, x, y)
    frame_at (input, x, y)[ALPHA] = x % 2 ? 255 : 55;
  g_autoptr (Frame) output = rig_draw_at (rig, input, time);
  FOR_EACH_PIXEL (input, x, y)
    count += y >= 3 * top && y < 3 * bottom &&
        ABS (frame_at (output, x, y)[ALPHA] - frame_at (input, x, y)[ALPHA]) >
            20;
  return count;
}

GST_START_TEST (video_shimmers_in_the_scorched_band)
{
  g_autoptr (Player) rig =
      rig_new (FILTER, LAYERS_OFF " " FRONT " burn-brightness=0 fire-scorch=2");
  const gint n_pixels = 3 * SIZE * 3 * 6;
  const gint n_moved = count_moved (rig, 0, 108, 114);

  fail_unless (n_moved > n_pixels / 4, "%d of %d moved", n_moved, n_pixels);
  fail_unless (count_moved (rig, GST_SECOND, 108, 114) != n_moved);
  assert_equals_int (count_moved (rig, 0, 155, SIZE), 0);

  player_set (rig, "fire-scorch=0");
  assert_equals_int (count_moved (rig, 0, 108, SIZE), 0);
}
GST_END_TEST

GST_START_TEST (scorch_and_smoke_take_their_colors)
{
  g_autoptr (Frame) usual = draw_front (FILTER, "fire-scorch=1 fire-smoke=2");
  g_autoptr (Frame) tinted = draw_front (FILTER,
      "fire-scorch=1 fire-smoke=2 fire-scorch-color=0x004000 fire-smoke-color=0x0000ff");

  fail_unless (
      mean (usual, RED, 106, 112) > mean (usual, GREEN, 106, 112) + 10);
  fail_unless (
      mean (tinted, GREEN, 106, 112) > mean (tinted, RED, 106, 112) + 10);
  assert_near (mean (usual, BLUE, 70, 80), mean (usual, RED, 70, 80), 10);
  fail_unless (mean (tinted, BLUE, 70, 80) > mean (tinted, RED, 70, 80) + 100);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_test (tests, scorch_and_smoke_take_their_colors);
  add_test_of_both (
      tests, with_every_layer_off_only_the_rim_and_its_glow_remain);
  add_test_of_both (tests, scorch_is_brown_and_ends_in_char);
  add_test_of_both (tests, flames_rise_from_the_edge);
  add_test_of_both (tests, embers_are_sparse_and_above_the_edge);
  add_test_of_both (tests, smoke_is_thin_and_gray_and_only_over_the_hole);
  tcase_add_test (tests, strong_wind_blows_smoke_over_the_video);
  tcase_add_test (tests, burn_color_tints_the_whole_fire);
  add_test_of_both (tests, transparent_areas_do_not_burn);
  tcase_add_test (tests, motion_is_as_smooth_a_day_into_the_stream);
  tcase_add_test (tests, rim_is_always_antialiased);
  add_test_of_both (tests, new_seed_redraws_the_fire_on_the_same_map);
  tcase_add_test (tests, video_shimmers_in_the_scorched_band);
}
