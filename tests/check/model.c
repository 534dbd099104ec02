/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The formulas of docs/model.md, on frames small enough to work out by hand. A
 * tolerance of 1 lets the GPU round either way. */

#include "suite.h"

#define WHITE 0xffffffffU

/* Draws the field f as gray. At amount 0 with no burn, v is 0.999 * f. */
static Frame *
draw_field (gint width, gint height, gint par_n, const gchar *settings)
{
  g_autoptr (Frame) input = frame_new_solid (width, height, WHITE);

  input->info.par_n = par_n;
  return draw_once (FILTER, input, "view=field burn-style=none %s", settings);
}

static void
assert_n_grays (Frame *frame, const gdouble *expected, gint n_expected)
{
  assert_equals_int (frame->info.width * frame->info.height, n_expected);
  for (gint i = 0, width = frame->info.width; i < n_expected; i++) {
    const guint8 *pixel = frame_at (frame, i % width, i / width);

    assert_near (pixel[RED], 255 * expected[i], 1);
  }
  frame_free (frame);
}

#define GRAYS(...) ((const gdouble[]){ __VA_ARGS__ })
#define assert_grays(frame, grays) \
  assert_n_grays (frame, grays, G_N_ELEMENTS (grays))

GST_START_TEST (map_is_filtered_and_clamped_at_its_borders)
{
  write_map ("two.pgm", 2, 1, GRAYS (0, 1));
  assert_grays (
      draw_field (4, 1, 1, "noise-location=two.pgm"), GRAYS (0, 0.25, 0.75, 1));
  assert_grays (draw_field (4, 1, 1, "noise-location=two.pgm invert=true"),
      GRAYS (1, 0.75, 0.25, 0));
}
GST_END_TEST

GST_START_TEST (map_tiles_and_scrolls)
{
  write_map ("four.pgm", 2, 2, GRAYS (0, 0.2, 0.6, 1));
  assert_grays (draw_field (4, 2, 1, "noise-location=four.pgm noise-tile-x=2"),
      GRAYS (0, 0.2, 0, 0.2, 0.6, 1, 0.6, 1));
  assert_grays (draw_field (2, 4, 1, "noise-location=four.pgm noise-tile-y=2"),
      GRAYS (0, 0.2, 0.6, 1, 0, 0.2, 0.6, 1));
  assert_grays (
      draw_field (2, 2, 1, "noise-location=four.pgm noise-offset-x=0.5"),
      GRAYS (0.2, 0, 1, 0.6));
  assert_grays (
      draw_field (2, 2, 1, "noise-location=four.pgm noise-offset-y=0.5"),
      GRAYS (0.6, 1, 0, 0.2));
}
GST_END_TEST

GST_START_TEST (cover_crops_by_display_aspect)
{
  write_map ("wide.pgm", 4, 1, GRAYS (0, 0.2, 0.6, 1));
  assert_grays (draw_field (2, 1, 1, "noise-location=wide.pgm noise-fit=cover"),
      GRAYS (0.2, 0.6));
  assert_grays (draw_field (2, 1, 2, "noise-location=wide.pgm noise-fit=cover"),
      GRAYS (0.1, 0.8));
}
GST_END_TEST

GST_START_TEST (equalize_ranks_the_levels)
{
  write_map ("dull.pgm", 4, 1, GRAYS (0.41, 0.4, 0.5, 0.5));
  assert_grays (
      draw_field (4, 1, 1, "noise-location=dull.pgm noise-equalize=true"),
      GRAYS (0.375, 0.125, 0.75, 0.75));
}
GST_END_TEST

GST_START_TEST (linear_sweep_runs_between_the_extreme_corners)
{
  assert_grays (
      draw_field (2, 2, 1, "sweep=1"), GRAYS (0.25, 0.25, 0.75, 0.75));
  assert_grays (draw_field (2, 2, 1, "sweep=1 sweep-angle=0"),
      GRAYS (0.25, 0.75, 0.25, 0.75));
  assert_grays (draw_field (2, 2, 1, "sweep=1 sweep-angle=225"),
      GRAYS (0.75, 0.5, 0.5, 0.25));
  /* The pixel aspect ratio is 3, so x counts three times: (3x + y) / 4. */
  assert_grays (draw_field (2, 2, 3, "sweep=1 sweep-angle=45"),
      GRAYS (0.25, 0.625, 0.375, 0.75));
  /* The gradient is 1 - y, so f = 0.75 * (1 - y) + 0.25 * y. */
  assert_grays (draw_field (1, 2, 1, "noise-pattern=gradient sweep=0.25"),
      GRAYS (0.625, 0.375));
}
GST_END_TEST

GST_START_TEST (radial_sweep_is_round_on_screen)
{
  g_autoptr (Frame) field = draw_field (8, 12, 2,
      "sweep=1 sweep-shape=radial sweep-center-x=0.25 sweep-center-y=1");

  /* The display size is 16x12, and the sweep's center is at (4, 12). */
  FOR_EACH_PIXEL (field, x, y)
    assert_near (frame_at (field, x, y)[RED],
        255 * hypot (2 * x + 1 - 4, y + 0.5 - 12) / hypot (12, 12), 1);
}
GST_END_TEST

GST_START_TEST (softness_ramps_alpha)
{
  g_autoptr (Frame) input = frame_new_solid (4, 1, WHITE);
  write_map ("steps.pgm", 4, 1, GRAYS (0.2, 0.45, 0.55, 0.8));
  g_autoptr (Frame) output = draw_once (SUBJECT, input,
      "noise-location=steps.pgm burn-style=none amount=0.5 softness=0.2");

  /* cover = (f - 0.4) / 0.2 */
  for (gint x = 0; x < 4; x++)
    assert_near (
        frame_at (output, x, 0)[ALPHA], 255 * GRAYS (0, 0.25, 0.75, 1)[x], 1.5);
}
GST_END_TEST

GST_START_TEST (lead_in_slides_the_band_in)
{
  g_autoptr (Frame) input = frame_new_solid (3, 1, WHITE);
  write_map ("dark.pgm", 3, 1, GRAYS (0, 0.1, 0.5));

  /* lead = 0.4 * (1 - 0.05 / 0.2) = 0.3, so v = f + 0.25. */
  const gchar *settings =
      "noise-location=dark.pgm amount=0.05 burn-size=0.4 burn-lead-in=0.2";
  assert_grays (draw_once (SUBJECT, input, "%s view=field", settings),
      GRAYS (0.25, 0.35, 0.75));
  assert_grays (draw_once (SUBJECT, input, "%s view=burn", settings),
      GRAYS (0.3164, 0.043, 0));
}
GST_END_TEST

GST_START_TEST (tint_multiplies_alpha_too)
{
  g_autoptr (Frame) input = frame_new_solid (2, 2, 0xccff6432);
  g_autoptr (Frame) output = draw_once (SUBJECT, input, "tint=0x5533ff00");

  assert_pixel (output, 1, 1, 0x44336400U);
}
GST_END_TEST

GST_START_TEST (background_lies_behind_holes_and_transparency)
{
  g_autoptr (Frame) input = frame_new_solid (1, 2, 0x33ff0000);
  g_autoptr (Player) rig =
      rig_new (FILTER, PLAIN_WIPE " background-color=0xff0000ff");
  g_autoptr (Frame) at_rest = rig_draw (rig, input);
  player_set (rig, "amount=0.5 background-color=0x330000ff");
  g_autoptr (Frame) faint = rig_draw (rig, input);

  assert_pixel (at_rest, 0, 1, 0xff3300ccU);
  /* alpha = 0.2 + 0.2 * 0.8, of which red has 5/9 and blue 4/9. */
  assert_pixel (faint, 0, 0, 0x5c8e0071U);
  assert_pixel (faint, 0, 1, 0x330000ffU);
}
GST_END_TEST

static gboolean
has_visible_pixel_within (const Frame *frame, gint x, gint y, gint radius)
{
  for (gint j = MAX (y - radius, 0);
       j <= MIN (y + radius, frame->info.height - 1); j++)
    for (gint i = MAX (x - radius, 0);
         i <= MIN (x + radius, frame->info.width - 1); i++)
      if (frame_at (frame, i, j)[ALPHA] > 0)
        return TRUE;
  return FALSE;
}

GST_START_TEST (holes_keep_color_only_next_to_visible_pixels)
{
  const gchar *looks[] = { "noise-pattern=clouds",
    "noise-pattern=blocks noise-scale=4",
    "noise-pattern=cells antialias=true" };
  g_autoptr (Frame) input = frame_new_solid (160, 90, WHITE);
  g_autoptr (Player) rig = rig_new (SUBJECT, "burn-style=none amount=0.6");

  for (gsize i = 0; i < G_N_ELEMENTS (looks); i++) {
    player_set (rig, "%s", looks[i]);
    g_autoptr (Frame) output = rig_draw (rig, input);

    assert_near (frame_mean_transparency (output), 0.6, 0.05);
    FOR_EACH_PIXEL (output, x, y) {
      if (has_visible_pixel_within (output, x, y, 1))
        assert_near (frame_at (output, x, y)[GREEN], 255, 0);
      else if (!has_visible_pixel_within (output, x, y, 2))
        assert_pixel (output, x, y, 0U);
    }
  }
}
GST_END_TEST

GST_START_TEST (antialias_gives_each_pixel_its_covered_area)
{
  g_autoptr (Frame) input = frame_new_solid (10, 3, WHITE);
  g_autoptr (Player) rig =
      rig_new (SUBJECT, "burn-style=none sweep=1 sweep-angle=0 antialias=true");

  for (gint tenths = 1; tenths < 10; tenths += 2) {
    player_set (rig, "amount=%f", 0.999 * (0.4 + tenths / 100.0));
    g_autoptr (Frame) output = rig_draw (rig, input);

    assert_near (frame_at (output, 3, 1)[ALPHA], 0, 0);
    assert_near (frame_at (output, 4, 1)[ALPHA], 25.5 * (10 - tenths), 1);
    assert_near (frame_at (output, 5, 1)[ALPHA], 255, 0);
  }
}
GST_END_TEST

GST_START_TEST (antialias_does_not_show_a_step_before_the_edge_reaches_it)
{
  g_autoptr (Frame) input = frame_new_solid (4, 1, WHITE);
  write_map ("step.pgm", 4, 1, GRAYS (0.3, 0.3, 1, 1));
  g_autoptr (Frame) output = draw_once (SUBJECT, input,
      "noise-location=step.pgm burn-style=none antialias=true amount=0.29");

  assert_same_frame (output, input);
}
GST_END_TEST

/* With 8 bits, the edge would stand still for 14 of every 15 frames. */
GST_START_TEST (one_minute_wipe_moves_on_every_frame)
{
  g_autoptr (Frame) input = frame_new_solid (3840, 2, WHITE);
  write_ramp_map ("ramp.pgm", 1001, 1);
  g_autoptr (Player) rig =
      rig_new (FILTER, "noise-location=ramp.pgm burn-style=none");
  gdouble before = 0;

  for (gint frame = 1800; frame < 1840; frame++) {
    player_set (rig, "amount=%.9f", frame / 3600.0);
    g_autoptr (Frame) output = rig_draw (rig, input);

    fail_unless (frame_mean_transparency (output) > before);
    before = frame_mean_transparency (output);
  }
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_test (tests, map_is_filtered_and_clamped_at_its_borders);
  tcase_add_test (tests, map_tiles_and_scrolls);
  tcase_add_test (tests, cover_crops_by_display_aspect);
  tcase_add_test (tests, equalize_ranks_the_levels);
  tcase_add_test (tests, linear_sweep_runs_between_the_extreme_corners);
  tcase_add_test (tests, radial_sweep_is_round_on_screen);
  add_test_of_both (tests, softness_ramps_alpha);
  add_test_of_both (tests, lead_in_slides_the_band_in);
  add_test_of_both (tests, tint_multiplies_alpha_too);
  tcase_add_test (tests, background_lies_behind_holes_and_transparency);
  add_test_of_both (tests, holes_keep_color_only_next_to_visible_pixels);
  add_test_of_both (tests, antialias_gives_each_pixel_its_covered_area);
  add_test_of_both (
      tests, antialias_does_not_show_a_step_before_the_edge_reaches_it);
  tcase_add_test (tests, one_minute_wipe_moves_on_every_frame);
}
