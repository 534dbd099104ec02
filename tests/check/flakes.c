/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The flakes of burn-style=disintegrate, and the fire's ash. */

#include "suite.h"

#define WIDTH 320
#define HEIGHT 180
#define LOGO_SIDE 20

#define FLAKES "burn-style=disintegrate particle-size=2 "
#define ASH \
  "burn-style=fire fire-flames=0 fire-embers=0 fire-smoke=0 burn-brightness=0 fire-ash=2 particle-size=2 "
/* At amount 0.65 the middle of the frame is gone, and its flakes are in
 * flight. */
#define WIPE "noise-pattern=none sweep=1 sweep-angle=0 amount=0.65 "

static const gchar *const flake_looks[] = { FLAKES, ASH };

/* A square in the middle of a fully transparent blue frame. */
static Frame *
frame_new_logo (guint32 argb)
{
  Frame *frame = frame_new_solid (WIDTH, HEIGHT, argb);

  FOR_EACH_PIXEL (frame, x, y) {
    if (ABS (x - WIDTH / 2) > LOGO_SIDE / 2 ||
        ABS (y - HEIGHT / 2) > LOGO_SIDE / 2)
      GST_WRITE_UINT32_BE (frame_at (frame, x, y), 0x0000ff00);
  }
  return frame;
}

typedef struct
{
  gdouble area; /* in opaque pixels */
  gdouble x, y; /* relative to the frame's center */
} Centroid;

static Centroid
find_centroid (const Frame *frame)
{
  Centroid centroid = { 0 };

  FOR_EACH_PIXEL (frame, x, y) {
    const gdouble alpha = frame_at (frame, x, y)[ALPHA] / 255.0;

    centroid.area += alpha;
    centroid.x += alpha * (x - WIDTH / 2.0);
    centroid.y += alpha * (y - HEIGHT / 2.0);
  }
  return (Centroid){ centroid.area, centroid.x / centroid.area,
    centroid.y / centroid.area };
}

static Centroid
find_centroid_with (Player *rig, const Frame *input, const gchar *settings)
{
  player_set (rig, "%s", settings);
  g_autoptr (Frame) output = rig_draw_at (rig, input, 0);
  return find_centroid (output);
}

GST_START_TEST (
    flakes_have_the_color_of_a_logo_and_not_of_its_transparent_surround)
{
  g_autoptr (Frame) logo = frame_new_logo (0xffc06000);
  g_autoptr (Frame) output =
      draw_once (SUBJECT, logo, FLAKES WIPE "wind-angle=0 amount=0.58");
  gint n_solid = 0;

  FOR_EACH_PIXEL (output, x, y) {
    const guint8 *pixel = frame_at (output, x, y);

    /* Lighting changes only a flake's brightness. The tolerance allows for the
     * 8 bits of the flake layer. */
    if (pixel[ALPHA] > 128) {
      assert_near ((gdouble) pixel[GREEN] / pixel[RED], 0.5, 0.06);
      n_solid++;
    }
    fail_if (pixel[ALPHA] > 0 && pixel[BLUE] > 0);
  }
  fail_unless (n_solid > 20, "%d", n_solid);
}
GST_END_TEST

GST_START_TEST (flakes_keep_their_color_over_the_video_and_over_the_hole)
{
  g_autoptr (Frame) input = frame_new_solid (WIDTH, HEIGHT, 0xff00ff00);
  g_autoptr (Player) rig =
      rig_new (FILTER, FLAKES WIPE "amount=0.52 background-color=0xff0000ff");

  FOR_EACH_PIXEL (input, x, y) {
    if (x < WIDTH / 2)
      GST_WRITE_UINT32_BE (frame_at (input, x, y), 0xff0000ff);
  }

  /* The edge is near column 185. Red lies to the left of 160, and green to the
   * right. */
  for (gint angle = 0; angle <= 180; angle += 180) {
    player_set (rig, "wind-angle=%d wind-strength=3", angle);
    g_autoptr (Frame) output = rig_draw (rig, input);
    gint n_red_on_video = 0, n_green_in_hole = 0;

    FOR_EACH_PIXEL (output, x, y) {
      n_red_on_video += x > 210 && frame_at (output, x, y)[RED] > 64;
      n_green_in_hole += x < 155 && frame_at (output, x, y)[GREEN] > 64;
    }
    fail_unless ((angle ? n_green_in_hole : n_red_on_video) > 50);
    assert_equals_int (angle ? n_red_on_video : n_green_in_hole, 0);
  }
}
GST_END_TEST

GST_START_TEST (flakes_go_with_the_wind)
{
  g_autoptr (Frame) logo = frame_new_logo (0xffffffff);
  g_autoptr (Player) rig = rig_new (FILTER, flake_looks[__i__]);

  player_set (rig, WIPE "wind-strength=1.5 amount=%s", __i__ ? "0.64" : "0.56");
  for (gint angle = 20; angle < 360; angle += 90) {
    g_autofree gchar *wind = g_strdup_printf ("wind-angle=%d", angle);
    const Centroid centroid = find_centroid_with (rig, logo, wind);
    const gdouble direction = atan2 (centroid.y, centroid.x) * 180 / G_PI;

    fail_unless (hypot (centroid.x, centroid.y) > LOGO_SIDE / 2.0);
    /* Turbulence can deflect the flakes by atan (0.8 / 1.5). */
    assert_near (remainder (direction - angle, 360), 0, 30);
  }

  const Centroid gentle =
      find_centroid_with (rig, logo, "wind-angle=0 wind-strength=1");
  const Centroid strong = find_centroid_with (rig, logo, "wind-strength=3");
  fail_unless (strong.x > 2 * gentle.x && gentle.x > 0);
}
GST_END_TEST

GST_START_TEST (flakes_fade_and_are_all_gone_at_the_end)
{
  g_autoptr (Frame) input = frame_new_solid (WIDTH, HEIGHT, 0xffffffff);
  g_autoptr (Player) rig = rig_new (FILTER, flake_looks[__i__]);

  /* This wind blows the last flakes back into the frame. */
  player_set (rig, WIPE "wind-angle=180 burn-size=0.3");
  const Centroid late = find_centroid_with (rig, input, "amount=0.95");
  const Centroid last = find_centroid_with (rig, input, "amount=0.99");

  fail_unless (late.area > 100 && last.area < late.area / 4);
  assert_near (find_centroid_with (rig, input, "amount=0.9999").area, 0, 0);
  assert_near (find_centroid_with (rig, input, "amount=1").area, 0, 0);
}
GST_END_TEST

/* Dozens of flakes appear and vanish during these steps. No flake moves by more
 * than a fifth of a pixel in one step. */
GST_START_TEST (no_flake_pops_in_or_out)
{
  g_autoptr (Frame) input = frame_new_solid (WIDTH, HEIGHT, 0xffffffff);
  g_autoptr (Player) rig = rig_new (FILTER, flake_looks[__i__]);

  player_set (rig,
      WIPE
      "particle-size=4 softness=0.1 wind-strength=0.5 background-color=0xff000000");
  g_autoptr (Frame) before = rig_draw_at (rig, input, 0);
  for (gint step = 1; step <= 25; step++) {
    g_object_set (rig->element, "amount", 0.65 + step * 1e-4, NULL);
    Frame *after = rig_draw_at (rig, input, 0);

    assert_near (frame_max_difference (before, after), 0, 70);
    frame_free (before);
    before = after;
  }
}
GST_END_TEST

/* Cells are a little over four pixels wide here. A visible grid would make the
 * density of the columns vary with that period. */
GST_START_TEST (flakes_show_no_grid)
{
  const gdouble period = HEIGHT * 0.006 * 4;
  g_autoptr (Frame) input = frame_new_solid (WIDTH, HEIGHT, 0xffffffff);
  g_autoptr (Frame) output = NULL;
  gdouble in_phase = 0, out_of_phase = 0, total = 0;

  /* With a flat map all flakes detach together, so they have not moved yet. */
  write_map ("flat.pgm", 1, 1, (const gdouble[]){ 0.5 });
  output = draw_once (FILTER, input,
      FLAKES "particle-size=4 noise-location=flat.pgm amount=0.49");
  FOR_EACH_PIXEL (output, x, y) {
    const gdouble alpha = frame_at (output, x, y)[ALPHA];

    in_phase += alpha * cos (2 * G_PI * x / period);
    out_of_phase += alpha * sin (2 * G_PI * x / period);
    total += alpha;
  }
  assert_near (total / (255.0 * WIDTH * HEIGHT), 0.5, 0.35);
  assert_near (hypot (in_phase, out_of_phase) / total, 0, 0.02);
}
GST_END_TEST

GST_START_TEST (more_ash_is_more_flakes_and_they_are_charred)
{
  g_autoptr (Frame) logo = frame_new_logo (0xffff0000);
  g_autoptr (Player) rig = rig_new (FILTER, ASH WIPE "particle-size=1");
  g_autoptr (Frame) output = rig_draw (rig, logo);
  const Centroid much = find_centroid (output);

  FOR_EACH_PIXEL (output, x, y) {
    const guint8 *pixel = frame_at (output, x, y);

    if (pixel[ALPHA] > 128)
      assert_near (pixel[RED], pixel[BLUE], 24);
  }
  fail_unless (much.area > 10);
  assert_near (
      find_centroid_with (rig, logo, "fire-ash=1").area / much.area, 0.5, 0.25);
  assert_near (find_centroid_with (rig, logo, "fire-ash=0").area, 0, 0);
}
GST_END_TEST

GST_START_TEST (flakes_flutter_with_time_unless_frozen)
{
  g_autoptr (Frame) logo = frame_new_logo (0xffffffff);
  g_autoptr (Player) rig = rig_new (FILTER, FLAKES WIPE "amount=0.56");
  g_autoptr (Frame) first = rig_draw_at (rig, logo, 0);
  g_autoptr (Frame) later = rig_draw_at (rig, logo, GST_SECOND);

  player_set (rig, "fire-speed=0");
  g_autoptr (Frame) frozen = rig_draw_at (rig, logo, 2 * GST_SECOND);
  fail_unless (frame_max_difference (first, later) > 100);
  assert_same_frame (frozen, first);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  const gint n_looks = G_N_ELEMENTS (flake_looks);

  add_test_of_both (tests,
      flakes_have_the_color_of_a_logo_and_not_of_its_transparent_surround);
  tcase_add_test (
      tests, flakes_keep_their_color_over_the_video_and_over_the_hole);
  tcase_add_loop_test (tests, flakes_go_with_the_wind, 0, n_looks);
  tcase_add_loop_test (
      tests, flakes_fade_and_are_all_gone_at_the_end, 0, n_looks);
  tcase_add_loop_test (tests, no_flake_pops_in_or_out, 0, n_looks);
  tcase_add_test (tests, flakes_show_no_grid);
  tcase_add_test (tests, more_ash_is_more_flakes_and_they_are_charred);
  tcase_add_test (tests, flakes_flutter_with_time_unless_frozen);
}
