/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The settings besides a map that decide which pixels dissolve first: sweep
 * points, the content's bounding box and picture-weight. With none of them, the
 * result is a crossfade. */

#include "suite.h"

#define WIDTH 160
#define HEIGHT 90
#define WHITE 0xffffffffU
/* Draws the field f as gray. At amount 0 with no burn, v is 0.999 * f. */
#define FIELD "view=field burn-style=none "
#define POINTS "sweep=1 sweep-shape=points sweep-points="

static gdouble
field_at (const Frame *frame, gint x, gint y)
{
  return frame_at (frame, x, y)[RED] / 255.0;
}

/* Only pixels that are not fully transparent count. */
static void
assert_field_spans_0_to_1 (const Frame *frame)
{
  /* The ends may lie between pixels. */
  const gdouble tolerance = 0.04;
  gdouble least = 1, most = 0;
  gint n_visible = 0, n_at_ends = 0;

  FOR_EACH_PIXEL (frame, x, y) {
    const gdouble f = field_at (frame, x, y);

    if (frame_at (frame, x, y)[ALPHA] == 0)
      continue;
    least = MIN (least, f);
    most = MAX (most, f);
    n_visible++;
    n_at_ends += f == 0 || f == 1;
  }
  assert_near (least, 0, tolerance);
  assert_near (most, 1, tolerance);
  fail_unless (n_at_ends < n_visible / 100, "the field is cut off");
}

GST_START_TEST (points_grow_as_circles_that_merge)
{
  g_autoptr (Frame) input = frame_new_solid (WIDTH, HEIGHT, WHITE);

  /* The display width is 320, so each corner is this far from the nearer
   * point. */
  const gdouble farthest = hypot (80, 45);
  input->info.par_n = 2;
  g_autoptr (Frame) field =
      draw_once (SUBJECT, input, FIELD POINTS "0.25,0.5;0.75,0.5");

  FOR_EACH_PIXEL (field, x, y) {
    const gdouble across =
        MIN (fabs (2 * x + 1 - 80.0), fabs (2 * x + 1 - 240.0));

    assert_near (field_at (field, x, y),
        hypot (across, y + 0.5 - 45) / farthest, 1.0 / 255);
  }
}
GST_END_TEST

GST_START_TEST (point_catches_fire_after_its_delay)
{
  g_autoptr (Frame) input = frame_new_solid (WIDTH, HEIGHT, WHITE);
  g_autoptr (Frame) field =
      draw_once (FILTER, input, FIELD POINTS "0.1,0.5;0.9,0.5,0.4");

  assert_near (field_at (field, 16, 45), 0, 0.02);
  assert_near (field_at (field, 144, 45), 0.4, 0.02);
  /* It then grows as fast as the first. */
  assert_near (field_at (field, 144, 25) - field_at (field, 16, 25), 0.4, 0.01);
}
GST_END_TEST

GST_START_TEST (any_points_use_the_whole_duration)
{
  const gchar *const lists[] = {
    "0,0", "0,0;1,0;0,1;1,1", "0.3,0.3;0.3,0.3", "0.2,0.2,0.5;0.8,0.7,0.9",
    "0.2,0.2,1;0.8,0.7,1", "0.5,0.5;0,0,1",
    "0,0;.1,.9;.2,.4,.1;.3,.7;.4,.1;.5,.5,.3;.6,1;.7,.2;.8,.8;.9,.4;1,0;1,1,.2;0,.5;.5,0;.1,.2;.9,.9"
  };
  g_autoptr (Frame) input = frame_new_solid (WIDTH, HEIGHT, WHITE);
  g_autoptr (Player) rig = rig_new (FILTER, FIELD);

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++) {
    player_set (rig, POINTS "%s invert=%d", lists[i], (gint) i % 2);
    g_autoptr (Frame) field = rig_draw (rig, input);

    assert_field_spans_0_to_1 (field);
  }
}
GST_END_TEST

GST_START_TEST (with_no_points_the_sweep_center_is_used)
{
  g_autoptr (Frame) input = frame_new_solid (WIDTH, HEIGHT, WHITE);
  g_autoptr (Frame) none = draw_once (
      FILTER, input, FIELD "sweep=1 sweep-shape=points sweep-center-x=0.2");
  g_autoptr (Frame) one = draw_once (FILTER, input, FIELD POINTS "0.2,0.5");

  assert_near (frame_max_difference (none, one), 0, 1);
}
GST_END_TEST

static void
assert_points (Player *player, const gchar *expected)
{
  g_autofree gchar *points = NULL;

  g_object_get (player->element, "sweep-points", &points, NULL);
  assert_equals_string (points, expected);
}

GST_START_TEST (points_accept_whitespace_and_any_number_format)
{
  const gchar *const spellings[] = { "0.25,0.5;1,0,0.1",
    " 0.25, 0.5 ; 1, 0, 0.1 ", ".25,.50,0;1.,0,1e-1;", "0.25,0.5;\n\t1,0,0.1\n",
    "0.25,\u00a00.5;;1,0,0.1" };
  g_autoptr (Player) rig = rig_new (SUBJECT, "");

  for (gsize i = 0; i < G_N_ELEMENTS (spellings); i++) {
    g_object_set (rig->element, "sweep-points", spellings[i], NULL);
    assert_points (rig, spellings[0]);
    g_object_set (rig->element, "sweep-points", i % 2 ? "" : NULL, NULL);
    assert_points (rig, NULL);
  }
}
GST_END_TEST

GST_START_TEST (malformed_points_are_named_and_change_nothing)
{
  const gchar *const cases[][2] = {
    { "0.1,0.1;0.7", "Point 2, \"0.7\", is not x,y" },
    { "0,5,0,5", "numbers have a decimal point" },
    { "0.1,0.2 0.3,0.4", "\"0.2 0.3\"" },
    { "960,540", "\"960\", which is not a number from 0 to 1" },
    { "50%,50%", "\"50%\"" },
    { "0.1,0.1,-1", "\"-1\"" },
    { "nan,0", "\"nan\"" },
    { "0.1,", "\"0.1,\"" },
    { "0,0;0,0;0,0;0,0;0,0;0,0;0,0;0,0;0,0;0,0;0,0;0,0;0,0;0,0;0,0;0,0;1,1",
        "Point 17, \"1,1\", is past the limit of 16" },
  };
  g_autoptr (Player) rig = rig_new (SUBJECT, "sweep-points=0.5,0.25");

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_object_set (rig->element, "sweep-points", cases[i][0], NULL);
    player_expect (rig, GST_MESSAGE_WARNING, cases[i][1]);
    assert_points (rig, "0.5,0.25");
  }
}
GST_END_TEST

/* A launch line sets properties before the element has a bus. */
GST_START_TEST (malformed_points_in_a_launch_line_warn_at_the_start)
{
  g_autoptr (Player) player = player_new (
      "videotestsrc num-buffers=1 ! glupload ! %s name=e sweep-points=left,top" TO_SINK,
      subject_name (SUBJECT));

  player_play (player);
  player_expect (player, GST_MESSAGE_WARNING, "\"left\"");
}
GST_END_TEST

static const GstVideoRectangle lower_third = { 21, 59, 75, 19 };

static Frame *
overlay_new (GstVideoRectangle box)
{
  Frame *frame = frame_new_solid (WIDTH, HEIGHT, 0);

  for (gint i = 0; i < box.w * box.h; i++)
    memset (frame_at (frame, box.x + i % box.w, box.y + i / box.w), 255, 4);
  return frame;
}

GST_START_TEST (sweep_crosses_the_content_as_if_that_were_the_frame)
{
  const gchar *const sweeps[] = { "sweep-angle=90", "sweep-angle=200",
    "sweep-shape=radial sweep-center-x=0.1", POINTS "0,0;0.8,0.6,0.2" };
  /* The boxes are drawn in consecutive frames, as when a title moves. */
  const GstVideoRectangle boxes[] = { lower_third, { 130, 0, 30, 90 } };
  g_autoptr (Player) fitted =
      rig_new (SUBJECT, FIELD "sweep=1 sweep-fit=content");

  for (gsize i = 0; i < G_N_ELEMENTS (sweeps); i++) {
    player_set (fitted, "%s", sweeps[i]);
    for (gsize j = 0; j < G_N_ELEMENTS (boxes); j++) {
      const GstVideoRectangle box = boxes[j];
      g_autoptr (Frame) overlay = overlay_new (box);
      g_autoptr (Frame) cropped = frame_new_solid (box.w, box.h, WHITE);
      g_autoptr (Frame) actual = rig_draw (fitted, overlay);
      g_autoptr (Frame) expected =
          draw_once (FILTER, cropped, FIELD "sweep=1 %s", sweeps[i]);

      FOR_EACH_PIXEL (expected, x, y)
        assert_near (frame_at (actual, box.x + x, box.y + y)[RED],
            frame_at (expected, x, y)[RED], 1);
    }
  }
}
GST_END_TEST

GST_START_TEST (lower_third_takes_the_whole_duration)
{
  g_autoptr (Frame) overlay = overlay_new (lower_third);
  g_autoptr (Frame) empty = frame_new_solid (WIDTH, HEIGHT, 0);
  g_autoptr (Player) rig =
      rig_new (FILTER, "burn-style=none sweep=1 sweep-fit=content");
  const gdouble whole = 1 - frame_mean_transparency (overlay);

  for (gint tenths = 0; tenths <= 10; tenths++) {
    g_object_set (rig->element, "amount", tenths / 10.0, NULL);
    g_autoptr (Frame) output = rig_draw (rig, overlay);
    g_autoptr (Frame) nothing = rig_draw (rig, empty);

    assert_near ((1 - frame_mean_transparency (output)) / whole,
        1 - tenths / 10.0, 1.0 / lower_third.h);
    assert_same_frame (nothing, empty);
  }
}
GST_END_TEST

/* Otherwise the part of B outside A's bounding box would appear all at once. */
GST_START_TEST (transition_sweeps_the_content_of_both_inputs)
{
  g_autoptr (Frame) a = overlay_new ((GstVideoRectangle){ 20, 10, 20, 10 });
  g_autoptr (Frame) b = overlay_new ((GstVideoRectangle){ 60, 10, 60, 10 });
  g_autoptr (Player) rig = rig_new (TRANSITION,
      "burn-style=none sweep=1 sweep-angle=0 sweep-fit=content amount=0.6");
  g_autoptr (Frame) output = rig_draw_pair (rig, a, b);

  for (gint x = 0; x < WIDTH; x++)
    assert_near (
        frame_at (output, x, 15)[ALPHA], x >= 60 && x < 80 ? 255 : 0, 0);
}
GST_END_TEST

GST_START_TEST (bars_do_not_count_as_content_even_without_alpha)
{
  g_autoptr (Player) player = player_new (
      "gldissolvetransition name=e burn-style=none sweep=1 sweep-angle=0 sweep-fit=content amount=0.25 ! "
      "video/x-raw(memory:GLMemory),format=RGBA,width=160,height=40,pixel-aspect-ratio=1/1" TO_SINK
      "videotestsrc pattern=white num-buffers=1 ! video/x-raw,format=%s,width=40,height=40 ! glupload ! e.sink_0 "
      "videotestsrc pattern=solid-color foreground-color=0 num-buffers=1 ! video/x-raw,format=RGBA,width=40,height=40 ! glupload ! e.sink_1",
      __i__ ? "I420" : "RGBA");
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  for (gint x = 0; x < 160; x++)
    assert_equals_int (frame_at (FRAME (frames, 0), x, 20)[ALPHA],
        x >= 70 && x < 100 ? 255 : 0);
}
GST_END_TEST

static gdouble
luma_at (const Frame *frame, gint x, gint y)
{
  const guint8 *pixel = frame_at (frame, x, y);

  return (0.2126 * pixel[RED] + 0.7152 * pixel[GREEN] + 0.0722 * pixel[BLUE]) /
      255;
}

GST_START_TEST (shadows_of_each_frame_go_first_or_inverted_last)
{
  g_autoptr (Player) rig =
      rig_new (SUBJECT, "burn-style=none picture-weight=1 amount=0.4");

  for (guint32 seed = 0; seed < 4; seed++) {
    const gboolean inverts = seed >= 2;
    g_autoptr (Frame) input = frame_new_opaque (WIDTH, HEIGHT, seed);

    g_object_set (rig->element, "invert", inverts, NULL);
    g_autoptr (Frame) output = rig_draw (rig, input);
    FOR_EACH_PIXEL (output, x, y) {
      const gdouble f =
          inverts ? 1 - luma_at (input, x, y) : luma_at (input, x, y);

      if (fabs (f - 0.4) > 0.002)
        assert_near (frame_at (output, x, y)[ALPHA], f > 0.4 ? 255 : 0, 0);
    }
  }
}
GST_END_TEST

GST_START_TEST (picture_weight_is_applied_after_the_sweep)
{
  g_autoptr (Frame) input = frame_new_opaque (WIDTH, HEIGHT, 1);
  g_autoptr (Player) rig = rig_new (FILTER, FIELD "sweep=0.5");
  g_autoptr (Frame) plain = rig_draw (rig, input);

  player_set (rig, "picture-weight=0.25");
  g_autoptr (Frame) mixed = rig_draw (rig, input);
  /* Both frames are rounded. */
  FOR_EACH_PIXEL (mixed, x, y)
    assert_near (field_at (mixed, x, y),
        0.75 * field_at (plain, x, y) + 0.25 * luma_at (input, x, y),
        1.5 / 255);

  player_set (rig, "picture-weight=0");
  g_autoptr (Frame) again = rig_draw (rig, input);
  assert_same_frame (again, plain);
}
GST_END_TEST

GST_START_TEST (
    sweep_or_picture_weight_gives_the_whole_field_if_there_is_no_map)
{
  const gchar *const parts[] = { "sweep", "picture-weight" };
  g_autoptr (Frame) input = frame_new_opaque (WIDTH, HEIGHT, 1);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++) {
    g_autoptr (Frame) alone =
        draw_once (FILTER, input, FIELD "noise-pattern=none %s=0.2", parts[i]);
    g_autoptr (Frame) full = draw_once (FILTER, input, FIELD "%s=1", parts[i]);

    assert_same_frame (alone, full);
  }
}
GST_END_TEST

GST_START_TEST (no_map_and_no_sweep_give_a_crossfade)
{
  const gchar *const looks[] = { "", "burn-style=fire invert=true",
    "burn-style=highlight softness=0.3 antialias=true" };
  g_autoptr (Frame) a = frame_new_opaque (WIDTH, HEIGHT, 1);
  g_autoptr (Frame) b = SUBJECT == TRANSITION
      ? frame_new_opaque (WIDTH, HEIGHT, 2)
      : frame_new_solid (WIDTH, HEIGHT, 0xff204080);
  g_autoptr (Player) rig =
      rig_new (SUBJECT, "noise-pattern=none background-color=0xff204080");

  for (gsize i = 0; i < G_N_ELEMENTS (looks); i++) {
    player_set (rig, "%s", looks[i]);
    for (gint fifths = 0; fifths <= 5; fifths++) {
      const gdouble amount = fifths / 5.0;

      g_object_set (rig->element, "amount", amount, NULL);
      g_autoptr (Frame) output = rig_draw_pair (rig, a, b);
      FOR_EACH_SAMPLE (output, c, x, y)
        assert_near (frame_code (output, c, x, y),
            (1 - amount) * frame_code (a, c, x, y) +
                amount * frame_code (b, c, x, y),
            fifths % 5 ? 1 : 0);
    }
  }
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  add_test_of_both (tests, points_grow_as_circles_that_merge);
  tcase_add_test (tests, point_catches_fire_after_its_delay);
  tcase_add_test (tests, any_points_use_the_whole_duration);
  tcase_add_test (tests, with_no_points_the_sweep_center_is_used);
  add_test_of_both (tests, points_accept_whitespace_and_any_number_format);
  add_test_of_both (tests, malformed_points_are_named_and_change_nothing);
  add_test_of_both (tests, malformed_points_in_a_launch_line_warn_at_the_start);
  add_test_of_both (tests, sweep_crosses_the_content_as_if_that_were_the_frame);
  tcase_add_test (tests, lower_third_takes_the_whole_duration);
  tcase_add_test (tests, transition_sweeps_the_content_of_both_inputs);
  tcase_add_loop_test (tests, bars_do_not_count_as_content_even_without_alpha,
      0, flavor_has_planes () ? 2 : 1);
  add_test_of_both (tests, shadows_of_each_frame_go_first_or_inverted_last);
  tcase_add_test (tests, picture_weight_is_applied_after_the_sweep);
  tcase_add_test (
      tests, sweep_or_picture_weight_gives_the_whole_field_if_there_is_no_map);
  add_test_of_both (tests, no_map_and_no_sweep_give_a_crossfade);
}
