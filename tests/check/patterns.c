/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The built-in maps. */

#include "suite.h"

static const gchar *const patterns[] = { "clouds", "cells", "grain", "blocks",
  "gradient" };
static const gint sizes[][2] = { { 320, 180 }, { 180, 320 }, { 240, 240 },
  { 640, 80 } };

GST_START_TEST (share_gone_follows_the_amount)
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
      assert_near (frame_share_gone (output), percent / 100.0, 0.05);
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

/* Across a seam, neighbours would be unrelated and differ by 85 on average. */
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
    assert_near (frame_share_gone (output), 0.5, 0.2);
  }
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_loop_test (tests, share_gone_follows_the_amount, 0, 5);
  tcase_add_loop_test (tests, features_are_as_wide_as_tall_at_any_aspect, 0, 4);
  tcase_add_loop_test (tests, scale_enlarges_features, 0, 4);
  tcase_add_loop_test (tests, scrolling_shows_no_seam, 0, 2);
  tcase_add_loop_test (tests, extreme_scales_and_aspects_still_dissolve, 0, 4);
}
