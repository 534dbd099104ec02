/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the command's output shows. */

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "command.h"
#include "media.h"
#include "suite.h"

#define WIPE "-l burn --set burn-style=none --set noise-pattern=gradient"

static void
write_stills (void)
{
  write_still ("red.png", 64, 40, 0xffff0000);
  write_still ("green.png", 64, 40, 0xff00ff00);
  write_still ("blue.png", 64, 40, 0xff0000ff);
}

static gboolean
is_color (const Frame *frame, gint x, gint y, guint32 rgb)
{
  g_autoptr (Frame) pixel = frame_new_solid (1, 1, frame_argb (frame, x, y));

  return share_of (pixel, rgb) == 1;
}

GST_START_TEST (reel_has_the_first_inputs_form_and_each_burn_in_its_place)
{
  write_movie ("a.webm", "lime", 64, 40, 10, 0);
  write_movie ("b.webm", "blue", 128, 80, 25, 0);
  write_still ("c.png", 32, 40, 0xffff0000);
  run_command (
      0, "", "-o out.webm " WIPE " -d 0,5 --still 1 a.webm b.webm c.png");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");

  assert_probes_as (
      "out.webm", "stream", "width=64 height=40 r_frame_rate=10/1");
  assert_equals_int (frames->len, 40);
  for (gint i = 0; i < 40; i++) {
    const gdouble to_b = CLAMP ((i - 15) / 5.0, 0, 1);
    const gdouble to_c = CLAMP ((i - 30) / 5.0, 0, 1);

    /* Chroma smears an edge over two rows or columns. */
    assert_near (share_of (FRAME (frames, i), 0x00ff00), 1 - to_b, 0.08);
    assert_near (share_of (FRAME (frames, i), 0x0000ff), to_b - to_c, 0.08);
    assert_near (share_of (FRAME (frames, i), 0xff0000), to_c / 2, 0.08);
  }
}
GST_END_TEST

/* Matroska rounds times to milliseconds, and 30 fps has no whole number. */
GST_START_TEST (no_frame_is_dropped_or_shown_twice)
{
  ffmpeg (
      "-f lavfi -i testsrc2=s=64x64:r=30000/1001 -frames 20 -c:v libvpx a.webm");
  run_command (0, "", "-o out.webm -d 0 a.webm a.webm a.webm a.webm");
  g_autoptr (GPtrArray) in = read_frames ("a.webm");
  g_autoptr (GPtrArray) out = read_frames ("out.webm");

  assert_equals_int (out->len, 80);
  for (guint i = 0; i < out->len; i++)
    assert_equals_int (find_likest (in, FRAME (out, i)), i % 20);
}
GST_END_TEST

/* A beat of 128 to the minute is 11.72 frames. */
GST_START_TEST (rounding_to_frames_does_not_add_up)
{
  g_autoptr (GString) inputs = g_string_new (NULL);

  write_stills ();
  for (gint i = 0; i < 10; i++)
    g_string_append (inputs, " red.png blue.png");
  run_command (
      0, "", "-o out.mp4 -d 0 --fps 25 --still 0.46875 %s", inputs->str);
  g_autoptr (GPtrArray) frames = read_frames ("out.mp4");

  assert_equals_int (frames->len, 234);
  for (guint i = 0; i < frames->len; i++)
    fail_unless (
        is_color (FRAME (frames, i), 9, 9,
            (gint) ((i + 0.499) / 25 / 0.46875) % 2 ? 0x0000ff : 0xff0000),
        "frame %u", i);
}
GST_END_TEST

GST_START_TEST (extreme_shapes_fit_in_every_way)
{
  static const gchar *const fits[] = { "cover", "stretch", "contain" };

  write_still ("wide.png", 9001, 17, 0xffffffff);
  write_still ("tall.png", 19, 9001, 0xffffffff);
  write_file ("tall.svg",
      LITERAL (
          "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 16000' preserveAspectRatio='none'>"
          "<rect width='1' height='16000' fill='white'/></svg>"));
  run_command (0, "",
      "-o out.mp4 -d 0 --fps 1 --still 1 --size 64x64 --fit %s wide.png tall.png tall.svg",
      fits[__i__]);
  g_autoptr (GPtrArray) frames = read_frames ("out.mp4");

  assert_equals_int (frames->len, 3);
  /* The thinnest picture between bars has four rows or columns. */
  for (guint i = 0; i < frames->len; i++)
    assert_near (
        share_of (FRAME (frames, i), 0xffffff), __i__ < 2 ? 1 : 4 / 64.0, 0.01);
}
GST_END_TEST

GST_START_TEST (one_input_burns_in_and_out)
{
  write_stills ();
  run_command (0, "", "-o out.webm " WIPE " --fps 10 --out 2 green.png");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");

  assert_equals_int (frames->len, 40);
  for (gint i = 0; i < 40; i++)
    assert_near (share_of (FRAME (frames, i), 0x00ff00),
        MIN (MIN (i / 10.0, (39 - i) / 20.0), 1), 0.08);
  assert_near (share_of (FRAME (frames, 0), 0x000000), 1, 0);
  assert_near (share_of (FRAME (frames, 39), 0x000000), 1, 0);
}
GST_END_TEST

GST_START_TEST (burns_that_fill_a_clip_meet_at_a_whole_frame)
{
  write_stills ();
  run_command (
      0, "", "-o out.webm " WIPE " --fps 10 --still 1 -d 0.5 green.png");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");

  assert_near (share_of (FRAME (frames, 5), 0x00ff00), 1, 0);
  assert_near (share_of (FRAME (frames, 9), 0x000000), 1, 0);
}
GST_END_TEST

GST_START_TEST (size_rate_and_fit_may_be_chosen)
{
  write_stills ();
  run_command (0, "",
      "-o out.webm -d 0 --still 0.2 --size 32x64 --fps 29.97 --fit cover red.png");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");

  assert_probes_as (
      "out.webm", "stream", "width=32 height=64 r_frame_rate=30000/1001");
  assert_near (share_of (FRAME (frames, 0), 0xff0000), 1, 0);
}
GST_END_TEST

GST_START_TEST (unequal_clips_are_joined_at_the_highest_rate)
{
  write_movie ("a.webm", "lime", 160, 90, 10, 440);
  write_movie ("b.webm", "blue", 64, 48, 20, 1000);
  run_command (0, "", "-o out.webm --fps highest a.webm b.webm");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");
  g_autoptr (GArray) sound = read_sound ("out.webm");

  assert_near (frames->len, 60, 1);
  assert_near (share_of (FRAME (frames, 19), 0x00ff00), 1, 0);
  fail_unless (share_of (FRAME (frames, 30), 0x00ff00) > 0.05 &&
      share_of (FRAME (frames, 30), 0x0000ff) > 0.05);
  /* 4:3 in 16:9, less the columns that the codec blurs. */
  assert_near (share_of (FRAME (frames, 50), 0x0000ff), 0.75, 0.04);

  assert_near (loudness (sound, 0.5, 440), 0.5, 0.05);
  assert_near (loudness (sound, 0.5, 1000), 0, 0.02);
  assert_near (loudness (sound, 1.45, 440), 0.5 * G_SQRT2 / 2, 0.05);
  assert_near (loudness (sound, 1.45, 1000), 0.5 * G_SQRT2 / 2, 0.05);
  assert_near (loudness (sound, 2.8, 440), 0, 0.02);
  assert_near (loudness (sound, 2.8, 1000), 0.5, 0.05);
}
GST_END_TEST

GST_START_TEST (burns_that_do_not_fit_shrink_with_a_warning)
{
  write_stills ();
  run_command (0, "green.png: it lasts 1 s",
      "-o out.webm " WIPE " --fps 10 --still 1 red.png green.png blue.png");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");

  assert_equals_int (frames->len, 20);
  assert_near (share_of (FRAME (frames, 10), 0x00ff00), 1, 0);
}
GST_END_TEST

static void
save_look (Subject subject, const gchar *name, const gchar *settings)
{
  g_autoptr (Player) rig = rig_new (subject, "");

  player_set (rig, "%s", settings);
  fail_unless (gst_preset_save_preset (GST_PRESET (rig->element), name));
}

/* "across" goes from the left, by its map; "upward" from the bottom. */
GST_START_TEST (saved_looks_take_turns_and_are_varied)
{
  write_stills ();
  write_ramp_map ("ramp.pgm", 64, 40);
  save_look (FILTER, "across",
      "noise-location=ramp.pgm burn-style=fire background-color=0xffffffff");
  save_look (TRANSITION, "upward", "noise-pattern=gradient");
  run_command (0, "upward", "--list-looks");
  run_command (0, "",
      "-o out.webm -l across,upward --set burn-style=none --fps 10 --still 3 --in 1 --out 1 "
      "red.png green.png blue.png");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");
  const struct
  {
    gint frame;
    guint32 top_left, bottom_right;
  } burns[] = {
    { 5, 0xffffff, 0xff0000 },
    { 25, 0xff0000, 0x00ff00 },
    { 45, 0x0000ff, 0x00ff00 },
    { 64, 0x0000ff, 0xffffff },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (burns); i++) {
    const Frame *frame = FRAME (frames, burns[i].frame);
    const gboolean is_across = i % 2 == 0;

    fail_unless (is_color (frame, 26, 14, burns[i].top_left) &&
            is_color (frame, 38, 26, burns[i].bottom_right) &&
            is_color (frame, 38, 14,
                is_across ? burns[i].bottom_right : burns[i].top_left),
        "burn %zu is wrong", i);
  }
}
GST_END_TEST

GST_START_TEST (points_of_a_look_are_where_it_burns)
{
  const gchar *const looks[] = {
    "-l pair",
    "-l burn --set sweep=1 --set 'sweep-points=0,0.5;1,0.5'",
  };

  write_stills ();
  save_look (
      FILTER, "pair", "sweep=1 sweep-shape=points sweep-points=0,0.5;1,0.5");
  run_command (0, "",
      "-o out.webm %s --set burn-style=none --fps 10 --still 1 red.png blue.png",
      looks[__i__]);
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");

  fail_unless (is_color (FRAME (frames, 5), 2, 20, 0x0000ff));
  fail_unless (is_color (FRAME (frames, 5), 32, 20, 0xff0000));
  fail_unless (is_color (FRAME (frames, 5), 61, 20, 0x0000ff));
}
GST_END_TEST

GST_START_TEST (map_and_color_apply_to_a_shipped_look)
{
  write_stills ();
  write_ramp_map ("a map.pgm", 64, 40);
  run_command (0, "",
      "-o out.webm -l burn --map 'a map.pgm' --set 'burn-color=#00ff00' --set burn-size=0.4 "
      "--fps 10 --still 1 red.png blue.png");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");

  fail_unless (is_color (FRAME (frames, 5), 4, 20, 0x0000ff));
  fail_unless (frame_at (FRAME (frames, 5), 36, 20)[GREEN] > 128);
  fail_unless (is_color (FRAME (frames, 5), 62, 20, 0xff0000));
}
GST_END_TEST

/* The look has a sweep of its own. */
GST_START_TEST (map_sets_the_order_unless_a_sweep_is_set)
{
  write_stills ();
  write_ramp_map ("ramp.pgm", 64, 40);
  for (gint sweep = 0; sweep < 2; sweep++) {
    run_command (0, "",
        "-yo out.mp4 -l wildfire --map ramp.pgm --set burn-style=none %s --fps 10 --still 1 red.png blue.png",
        sweep ? "--set sweep=1 --set sweep-shape=linear --set sweep-angle=180"
              : "");
    g_autoptr (GPtrArray) frames = read_frames ("out.mp4");

    for (gint y = 2; y < 40; y += 12)
      fail_unless (is_color (FRAME (frames, 5), sweep ? 38 : 26, y, 0x0000ff) &&
          is_color (FRAME (frames, 5), sweep ? 26 : 38, y, 0xff0000));
  }
}
GST_END_TEST

GST_START_TEST (setting_with_no_effect_gets_a_warning)
{
  write_stills ();
  run_command (0, "fire-smoke has no effect",
      "-o a.mp4 -d 0 --still 0.1 -l burn --set fire-smoke=1 red.png");
  run_command (0,
      "sweep-angle has no effect on the chosen look, as its sweep is 0",
      "-o b.mp4 -d 0 --still 0.1 -l burn --set sweep-angle=9 red.png");
  run_command (0, "",
      "-o c.mp4 -d 0 --still 0.1 -l burn,paper --set fire-smoke=1 red.png");
}
GST_END_TEST

GST_START_TEST (look_that_repeats_gets_a_new_seed_unless_one_is_set)
{
  write_stills ();
  for (gint is_set = 0; is_set < 2; is_set++) {
    run_command (0, "",
        "-yo out.mkv --encoder ffv1 -l burn %s --fps 2 --still 2 red.png blue.png red.png blue.png",
        is_set ? "--set noise-seed=3" : "");
    g_autoptr (GPtrArray) frames = read_frames ("out.mkv");

    assert_equals_int (
        frame_mean_difference (FRAME (frames, 3), FRAME (frames, 7)) > 10,
        !is_set);
  }
}
GST_END_TEST

GST_START_TEST (values_may_be_spelt_as_in_a_launch_line)
{
  write_stills ();
  run_command (0, "",
      "-o out.webm -l burn --set burn_style=0 --set noise-pattern=Gradient --set invert=YES "
      "--set noise-seed=+0x10 --set softness=0e0 --set background-color=-16711936 "
      "--fps 10 --still 2 --in 1 --out 0 red.png");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");

  fail_unless (is_color (FRAME (frames, 5), 32, 4, 0x00ff00));
  fail_unless (is_color (FRAME (frames, 5), 32, 36, 0xff0000));
}
GST_END_TEST

/* A second at 10 fps, with sound. In frame n, n tenths of the rows are `after`.
 */
static void
write_wipe (const gchar *path, guint32 before, guint32 after)
{
  for (gint n = 0; n < 10; n++) {
    g_autoptr (GdkPixbuf) frame =
        gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, 16, 40);
    g_autofree gchar *name = g_strdup_printf ("wipe%d.png", n);

    gdk_pixbuf_fill (frame, before << 8 | before >> 24);
    if (n > 0) {
      g_autoptr (GdkPixbuf) top =
          gdk_pixbuf_new_subpixbuf (frame, 0, 0, 16, 4 * n);

      gdk_pixbuf_fill (top, after << 8 | after >> 24);
    }
    fail_unless (gdk_pixbuf_save (frame, name, "png", NULL, NULL));
  }
  ffmpeg ("-r 10 -i wipe%%d.png -f lavfi -i sine=d=2 -c:v png %s", path);
}

static const guint32 wipes[][2] = {
  { 0xff000000, 0xffffffff },
  { 0xffffffff, 0xff000000 },
  { 0x00ffffff, 0xffffffff },
  { 0xff000000, 0xff0000ff },
  { 0xff00ff00, 0xff000000 },
};

/* Its direction and channel are found, and the burn takes its length. */
GST_START_TEST (matte_that_begins_blank_is_tracked_in_every_burn)
{
  write_stills ();
  write_wipe ("wipe.mov", wipes[__i__][0], wipes[__i__][1]);
  run_command (0, "",
      "-o out.webm --fps 10 --still 2 --matte wipe.mov red.png green.png blue.png");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");

  assert_equals_int (frames->len, 40);
  for (gint i = 0; i < 40; i++) {
    assert_near (share_of (FRAME (frames, i), 0xff0000),
        1 - CLAMP ((i - 10) / 10.0, 0, 1), 0.06);
    assert_near (share_of (FRAME (frames, i), 0x0000ff),
        CLAMP ((i - 20) / 10.0, 0, 1), 0.06);
  }
}
GST_END_TEST

GST_START_TEST (tracked_matte_is_fitted_to_the_burns_at_the_ends)
{
  write_stills ();
  write_wipe ("wipe.mov", 0xff000000, 0xffffffff);
  run_command (0, "",
      "-o out.webm --fps 10 --in 2 --out 0.5 --matte wipe.mov green.png");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");

  assert_equals_int (frames->len, 40);
  for (gint i = 0; i < 40; i++)
    assert_near (share_of (FRAME (frames, i), 0x00ff00),
        MIN (MIN (floor (i / 2.0) / 10, (39 - i) / 5.0), 1), 0.06);
  /* The matte's white comes from the top, and so does what is coming. */
  fail_unless (is_color (FRAME (frames, 10), 32, 4, 0x00ff00));
  fail_unless (is_color (FRAME (frames, 37), 32, 4, 0x000000));
}
GST_END_TEST

GST_START_TEST (matte_is_a_map_if_it_is_a_still_or_if_asked)
{
  write_stills ();
  write_wipe ("wipe.mov", 0xff000000, 0xffffffff);
  run_command (0, "",
      "-o out.webm -l burn --set burn-style=none --fps 10 --still 1.5 --matte %s red.png green.png",
      __i__ ? "wipe.mov --matte-mode map" : "wipe3.png");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");

  /* Its black has gone at once, and its white stays to the end. */
  for (gint i = 1; i < 10; i++)
    assert_near (share_of (FRAME (frames, 5 + i), 0xff0000),
        (__i__ ? i : 3) / 10.0, 0.06);
  assert_near (share_of (FRAME (frames, 15), 0x00ff00), 1, 0);
}
GST_END_TEST

GST_START_TEST (flat_matte_gets_a_warning)
{
  write_stills ();
  write_wipe ("wipe.mov", 0x00ffffff, 0xffffffff);
  run_command (0, "red.png: it is the same all over",
      "-o a.webm --still 0.2 -d 0 --matte red.png green.png");
  run_command (0, "Set noise-channel=alpha",
      "-o b.webm --fps 10 --still 2 --matte wipe.mov --set noise-channel=red green.png");
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_checked_fixture (tests, empty_scratch_folder, NULL);
  tcase_add_test (
      tests, reel_has_the_first_inputs_form_and_each_burn_in_its_place);
  tcase_add_test (tests, no_frame_is_dropped_or_shown_twice);
  tcase_add_test (tests, one_input_burns_in_and_out);
  tcase_add_test (tests, burns_that_fill_a_clip_meet_at_a_whole_frame);
  tcase_add_test (tests, size_rate_and_fit_may_be_chosen);
  tcase_add_test (tests, unequal_clips_are_joined_at_the_highest_rate);
  tcase_add_test (tests, burns_that_do_not_fit_shrink_with_a_warning);
  tcase_add_test (tests, saved_looks_take_turns_and_are_varied);
  tcase_add_loop_test (tests, points_of_a_look_are_where_it_burns, 0, 2);
  tcase_add_test (tests, map_and_color_apply_to_a_shipped_look);
  tcase_add_test (tests, values_may_be_spelt_as_in_a_launch_line);
  tcase_add_loop_test (tests, matte_that_begins_blank_is_tracked_in_every_burn,
      0, G_N_ELEMENTS (wipes));
  tcase_add_test (tests, tracked_matte_is_fitted_to_the_burns_at_the_ends);
  tcase_add_loop_test (
      tests, matte_is_a_map_if_it_is_a_still_or_if_asked, 0, 2);
  tcase_add_test (tests, flat_matte_gets_a_warning);
  tcase_add_test (tests, rounding_to_frames_does_not_add_up);
  tcase_add_test (tests, map_sets_the_order_unless_a_sweep_is_set);
  tcase_add_test (tests, setting_with_no_effect_gets_a_warning);
  tcase_add_test (tests, look_that_repeats_gets_a_new_seed_unless_one_is_set);
  tcase_add_loop_test (tests, extreme_shapes_fit_in_every_way, 0, 3);
}
