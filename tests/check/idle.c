/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The GL work for a frame in which nothing burns. */

#include "suite.h"

#define WIDTH 160
#define HEIGHT 96
#define BLUE_BACKGROUND "background-color=0xff0000ff"

/* A bar at the bottom left, aligned to tiles. */
static Frame *
frame_new_lower_third (guint8 alpha)
{
  Frame *frame = frame_new_solid (WIDTH, HEIGHT, 0);

  FOR_EACH_PIXEL (frame, x, y)
    if (x < 32 && y >= 64)
      GST_WRITE_UINT32_LE (
          frame_at (frame, x, y), (guint32) alpha << 24 | 0xff);
  return frame;
}

/* Checks the passes of the second frame, because the first one warms up the
 * burn. A GPU may use one shader pass for a fill or a copy, but runs none of
 * the fire's passes. */
static Frame *
draw_counting (Player *rig, const Frame *a, const Frame *b, gint n_passes)
{
  const GLSpy *spy = spy_on_gl ();

  frame_free (rig_draw_pair (rig, a, b));
  const GLSpy before = *spy;
  Frame *output = rig_draw_pair (rig, a, b);

  assert_near (
      spy->passes - before.passes, n_passes, gl_is_software () ? 0 : 1);
  assert_equals_int (spy->programs_made, before.programs_made);
  assert_equals_int (spy->map_uploads, before.map_uploads);
  return output;
}

GST_START_TEST (amount_one_only_clears_the_frame)
{
  g_autoptr (Frame) input = frame_new_opaque (WIDTH, HEIGHT, 1);
  g_autoptr (Frame) expected = frame_new_solid (WIDTH, HEIGHT, 0xff0000ff);
  g_autoptr (Player) rig = rig_new (FILTER, "@paper amount=1 " BLUE_BACKGROUND);
  g_autoptr (Frame) output = draw_counting (rig, input, NULL, 0);

  assert_same_frame (output, expected);
}
GST_END_TEST

GST_START_TEST (opaque_input_at_amount_zero_is_not_shaded)
{
  g_autoptr (Frame) input = frame_new_opaque (WIDTH, HEIGHT, 1);
  g_autoptr (Player) rig = rig_new (SUBJECT, "@paper " BLUE_BACKGROUND);
  g_autoptr (Frame) output = draw_counting (rig, input, input, 0);

  assert_same_frame (output, input);
}
GST_END_TEST

GST_START_TEST (one_translucent_pixel_still_shows_the_background)
{
  const gint width = 37, height = 3;
  g_autoptr (Player) rig = rig_new (FILTER, BLUE_BACKGROUND);

  for (gint x = 0; x < width; x++) {
    g_autoptr (Frame) input = frame_new_solid (width, height, 0xffff0000);

    frame_at (input, x, x % height)[ALPHA] = 0;
    g_autoptr (Frame) output = rig_draw (rig, input);
    assert_pixel (output, x, x % height, 0xff0000ffU);
  }
}
GST_END_TEST

GST_START_TEST (lower_third_is_shaded_only_where_it_is_translucent)
{
  const gboolean is_translucent = __i__;
  g_autoptr (Frame) input = frame_new_lower_third (is_translucent ? 51 : 255);
  g_autoptr (Player) rig = rig_new (FILTER, "@paper " BLUE_BACKGROUND);
  g_autoptr (Frame) output = draw_counting (rig, input, NULL, is_translucent);

  assert_pixel (
      output, 0, HEIGHT - 1, is_translucent ? 0xff3300ccU : 0xffff0000U);
  assert_pixel (output, WIDTH - 1, 0, 0xff0000ffU);
}
GST_END_TEST

GST_START_TEST (fitted_input_is_only_scaled)
{
  g_autoptr (Frame) a = frame_new_opaque (WIDTH, HEIGHT, 1);
  g_autoptr (Frame) b = frame_new_solid (48, 48, 0xff00ff00);
  g_autoptr (Player) rig =
      rig_new (TRANSITION, "@paper amount=1 " BLUE_BACKGROUND);
  g_autoptr (Frame) output = draw_counting (rig, a, b, 1);

  assert_pixel (output, WIDTH / 2, HEIGHT / 2, 0xff00ff00U);
  assert_pixel (output, 0, HEIGHT / 2, 0xff0000ffU);
}
GST_END_TEST

/* Only a software renderer culls by the input's alpha. */
GST_START_TEST (fire_far_from_an_overlay_is_not_shaded)
{
  g_autoptr (Frame) input = frame_new_lower_third (255);
  g_autoptr (Player) rig =
      rig_new (FILTER, "@paper sweep=1 sweep-angle=180 amount=0.2");
  const GLSpy *spy = spy_on_gl ();

  frame_free (rig_draw (rig, input));
  const gint before = spy->passes;
  g_autoptr (Frame) output = rig_draw (rig, input);

  assert_equals_int (spy->passes == before, gl_is_software ());
  assert_same_frame (output, input);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_test (tests, amount_one_only_clears_the_frame);
  add_test_of_both (tests, opaque_input_at_amount_zero_is_not_shaded);
  tcase_add_test (tests, one_translucent_pixel_still_shows_the_background);
  tcase_add_loop_test (
      tests, lower_third_is_shaded_only_where_it_is_translucent, 0, 2);
  tcase_add_test (tests, fitted_input_is_only_scaled);
  tcase_add_test (tests, fire_far_from_an_overlay_is_not_shaded);
}
