/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Where each zone of the ink appears. docs/model.md describes the zones. */

#include "suite.h"

#define SIZE 800
#define WHITE 0xffffffffU
#define INK "burn-style=ink burn-color=0xff203060 burn-size=0.5"
/* The band runs down from the edge, at row 200, to row 600. */
#define FRONT INK " sweep=1 sweep-angle=90 amount=0.25"
#define FEATHER_ROW 554
#define TIDE_ROW 528
#define FIRST_WASH_ROW 460
#define SECOND_WASH_ROW 350
#define POOL_ROW 220

static Frame *
draw_front (Subject subject, guint32 paper, const gchar *settings)
{
  g_autoptr (Frame) input = frame_new_solid (SIZE, SIZE, paper);

  return draw_once (subject, input, FRONT " %s", settings);
}

static gdouble
row_mean (const Frame *frame, gint channel, gint y)
{
  gdouble sum = 0;

  for (gint x = 0; x < SIZE; x++)
    sum += frame_at (frame, x, y)[channel];
  return sum / SIZE;
}

GST_START_TEST (tide_line_is_darker_than_the_washes_that_deepen_behind_it)
{
  g_autoptr (Frame) ink = draw_front (SUBJECT, WHITE, "");
  const gdouble first = row_mean (ink, RED, FIRST_WASH_ROW),
                second = row_mean (ink, RED, SECOND_WASH_ROW);

  for (gint x = 0; x < SIZE; x++) {
    assert_pixel (ink, x, 180, 0U);
    assert_pixel (ink, x, 620, WHITE);
  }
  fail_unless (row_mean (ink, RED, TIDE_ROW) < second - 40);
  fail_unless (second < first - 30 && first < 230);
  fail_unless (row_mean (ink, RED, POOL_ROW) < second - 40);
}
GST_END_TEST

/* Returns the mean difference between neighboring pixels, after subtracting the
 * band's vertical gradient. */
static gdouble
streakiness (const Frame *frame, gint y, gint dx, gint dy)
{
  const gdouble slope =
      row_mean (frame, RED, y + dy) - row_mean (frame, RED, y);
  gdouble sum = 0;

  for (gint x = 0; x < SIZE - 1; x++)
    sum += fabs (frame_at (frame, x + dx, y + dy)[RED] -
        frame_at (frame, x, y)[RED] - slope);
  return sum / SIZE;
}

GST_START_TEST (feathers_cross_the_front_and_washes_are_smooth)
{
  g_autoptr (Frame) ink = draw_front (FILTER, WHITE, "");
  const gdouble across = streakiness (ink, FEATHER_ROW, 1, 0);

  fail_unless (across > 1.3 * streakiness (ink, FEATHER_ROW, 0, 1));
  fail_unless (across > 3 * streakiness (ink, FIRST_WASH_ROW, 1, 0));
}
GST_END_TEST

GST_START_TEST (washes_paint_the_video_in_the_burn_color)
{
  g_autoptr (Frame) light = draw_front (FILTER, 0xffffc080, "");
  g_autoptr (Frame) dark = draw_front (FILTER, 0xff802000, "");
  g_autoptr (Frame) strong =
      draw_front (FILTER, 0xffffc080, "burn-brightness=3");
  const gdouble red = row_mean (light, RED, FIRST_WASH_ROW);

  fail_unless (row_mean (light, BLUE, FIRST_WASH_ROW) > red);
  fail_unless (row_mean (dark, BLUE, FIRST_WASH_ROW) >
      1.5 * row_mean (dark, RED, FIRST_WASH_ROW));
  fail_unless (row_mean (dark, RED, FIRST_WASH_ROW) < red - 80);
  fail_unless (row_mean (strong, RED, FIRST_WASH_ROW) < red - 40);
}
GST_END_TEST

/* The left half is black. The front has only just reached the right half. */
GST_START_TEST (shadows_go_first_and_bleed_over_their_outline)
{
  g_autoptr (Frame) input = frame_new_solid (SIZE, SIZE, 0xff969696);
  const gint outline = SIZE / 2;
  gint n_bled = 0;

  FOR_EACH_PIXEL (input, x, y)
    if (x < outline)
      memset (frame_at (input, x, y), 0, 3);
  g_autoptr (Frame) ink =
      draw_once (FILTER, input, INK " picture-weight=1 amount=0.1");

  for (gint y = 0; y < SIZE; y++) {
    assert_near (frame_at (ink, outline - 1, y)[ALPHA], 0, 0);
    assert_near (frame_at (ink, outline + 20, y)[RED], 0x96, 24);
    n_bled += frame_at (ink, outline, y)[RED] < 0x60;
  }
  fail_unless (n_bled > SIZE / 4, "%d rows bled", n_bled);
}
GST_END_TEST

GST_START_TEST (ink_leaves_alpha_alone)
{
  g_autoptr (Frame) input =
      frame_new_random (GST_VIDEO_FORMAT_RGBA, SIZE, SIZE, 1);
  g_autoptr (Frame) ink = draw_once (FILTER, input, FRONT);

  FOR_EACH_PIXEL (ink, x, y)
    if (y >= POOL_ROW)
      assert_near (
          frame_at (ink, x, y)[ALPHA], frame_at (input, x, y)[ALPHA], 0);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  add_test_of_both (
      tests, tide_line_is_darker_than_the_washes_that_deepen_behind_it);
  tcase_add_test (tests, feathers_cross_the_front_and_washes_are_smooth);
  tcase_add_test (tests, washes_paint_the_video_in_the_burn_color);
  tcase_add_test (tests, shadows_go_first_and_bleed_over_their_outline);
  tcase_add_test (tests, ink_leaves_alpha_alone);
}
