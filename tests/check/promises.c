/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The four promises (exact ends, no pop, pure frames, and the same look at any
 * size), over seeded random settings. */

#include "looks.h"
#include "suite.h"

#define N_LOOKS 16
#define WIDTH 64
#define HEIGHT 36

static Frame *
draw_at_amount (Player *rig, const Frame *a, const Frame *b, gdouble amount)
{
  g_object_set (rig->element, "amount", amount, NULL);
  return rig_draw_pair (rig, a, b);
}

static void
check_exact_ends (Subject subject, const gchar *settings)
{
  g_autoptr (Frame) a =
      frame_new_random (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT, 1);
  g_autoptr (Frame) b = subject == TRANSITION
      ? frame_new_random (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT, 2)
      : frame_new_solid (WIDTH, HEIGHT, 0);
  g_autoptr (Player) rig = rig_new (subject, settings);

  for (guint32 seed = 0; seed < N_LOOKS; seed++) {
    set_random_look (rig, seed);
    /* Amounts 0 and 1 may skip the shader, so also draw just inside them. */
    const gdouble epsilon = 1e-12;
    g_autoptr (Frame) start = draw_at_amount (rig, a, b, 0);
    g_autoptr (Frame) drawn_start = draw_at_amount (rig, a, b, epsilon);
    g_autoptr (Frame) drawn_end = draw_at_amount (rig, a, b, 1 - epsilon);
    g_autoptr (Frame) end = draw_at_amount (rig, a, b, 1);

    assert_same_frame (start, a);
    assert_same_frame (drawn_start, a);
    assert_same_frame (drawn_end, b);
    assert_same_frame (end, b);
  }
}

GST_START_TEST (ends_are_exact_with_built_in_patterns)
{
  check_exact_ends (SUBJECT, "");
}
GST_END_TEST

GST_START_TEST (ends_are_exact_with_pure_black_and_white)
{
  write_map ("stark.pgm", 4, 2, (const gdouble[]){ 0, 0, 1, 1, 0, 0, 1, 1 });
  check_exact_ends (SUBJECT, "noise-location=stark.pgm burn-lead-in=0");
}
GST_END_TEST

GST_START_TEST (amount_one_leaves_only_the_background)
{
  g_autoptr (Frame) input = frame_new_opaque (WIDTH, HEIGHT, 1);
  g_autoptr (Frame) background = frame_new_solid (WIDTH, HEIGHT, 0x80123456);
  g_autoptr (Player) rig =
      rig_new (FILTER, "amount=1 background-color=0x80123456");

  for (guint32 seed = 0; seed < DISSOLVE_N_STYLES; seed++) {
    set_random_look (rig, seed);
    g_autoptr (Frame) output = rig_draw (rig, input);
    assert_same_frame (output, background);
  }
}
GST_END_TEST

/* An even dissolve changes by 255 / 1000 in a step of 0.001. A sweep blended
 * with a map runs up to four times as fast, and a burn changes each pixel
 * twice. A pop is tens of times that. */
GST_START_TEST (small_step_of_amount_makes_a_small_change)
{
  const gdouble amounts[] = { 0, 0.001, 0.02, 0.0995, 0.5, 0.8995, 0.998,
    0.999 };
  g_autoptr (Frame) a = frame_new_opaque (WIDTH, HEIGHT, 1);
  g_autoptr (Frame) b = frame_new_opaque (WIDTH, HEIGHT, 2);
  g_autoptr (Player) rig = rig_new (SUBJECT, "fire-speed=0");

  for (guint32 seed = 0; seed < N_LOOKS; seed++) {
    set_random_look (rig, seed);
    player_set (rig, "noise-pattern=clouds");
    for (gsize i = 0; i < G_N_ELEMENTS (amounts); i++) {
      g_autoptr (Frame) before = draw_at_amount (rig, a, b, amounts[i]);
      g_autoptr (Frame) after =
          draw_at_amount (rig, a, b, MIN (amounts[i] + 0.001, 1));

      assert_near (
          frame_mean_difference (before, after), 0, i == 0 ? 0.1 : 2.5);
    }
  }
}
GST_END_TEST

GST_START_TEST (frames_do_not_depend_on_earlier_settings)
{
  g_autoptr (Frame) input = frame_new_opaque (WIDTH, HEIGHT, 1);
  g_autoptr (Player) rig = rig_new (SUBJECT, "amount=0.4 fire-speed=0");
  g_autoptr (GPtrArray) first = g_ptr_array_new_with_free_func (frame_free);

  for (guint32 seed = 0; seed < N_LOOKS; seed++) {
    set_random_look (rig, seed);
    g_ptr_array_add (first, rig_draw (rig, input));
  }
  for (guint32 step = 0; step < N_LOOKS; step++) {
    const guint32 seed = step * 7 % N_LOOKS;

    set_random_look (rig, seed);
    g_autoptr (Frame) again = rig_draw (rig, input);
    assert_same_frame (again, FRAME (first, seed));
  }
}
GST_END_TEST

/* Catches a property that is left out of the key of a cache. */
GST_START_TEST (each_change_shows_on_the_next_frame)
{
  const gchar *changes[] = { "noise-seed=3", "noise-scale=2",
    "noise-pattern=cells", "noise-tile-x=2", "noise-tile-y=2",
    "noise-offset-x=0.3", "noise-offset-y=0.3", "invert=true", "sweep=0.5",
    "sweep-angle=10", "sweep-shape=radial", "sweep-center-x=0.1",
    "sweep-center-y=0.1", "background-color=0", "burn-style=fire",
    "noise-pattern=gradient", "noise-seed=4",
    "sweep-shape=points sweep-points=0.9,0.9", "sweep-points=0.9,0.1",
    "picture-weight=0.2", "picture-weight=0", "fire-ash=2",
    "burn-style=disintegrate", "particle-size=3", "wind-angle=0" };
  g_autoptr (Frame) input = frame_new_opaque (WIDTH, HEIGHT, 1);
  g_autoptr (GString) settings =
      g_string_new ("amount=0.5 fire-speed=0 background-color=0xff102030");
  g_autoptr (Player) rig = rig_new (FILTER, settings->str);
  g_autoptr (Frame) before = rig_draw (rig, input);

  for (gsize i = 0; i < G_N_ELEMENTS (changes); i++) {
    player_set (rig, "%s", changes[i]);
    g_string_append_printf (settings, " %s", changes[i]);
    g_autoptr (Frame) fresh = draw_once (FILTER, input, "%s", settings->str);

    fail_unless (frame_max_difference (before, fresh) > 0, "%s has no effect",
        changes[i]);
    frame_free (before);
    before = rig_draw (rig, input);
    assert_same_frame (before, fresh);
  }
}
GST_END_TEST

GST_START_TEST (seeking_gives_the_same_frames_as_playback)
{
  g_autofree gchar *a = write_clip ("a.mov", 200, 12, 10, 1);
  g_autofree gchar *b = write_clip ("b.mov", 50, 10, 10, 1);
  g_autoptr (Player) player = player_new (
      "%s ! %s name=e dissolve-start=0.2 dissolve-duration=0.9" TO_SINK "%s %s",
      a, subject_name (SUBJECT), SUBJECT == TRANSITION ? b : "",
      SUBJECT == TRANSITION ? "! e.sink_1" : "");

  for (guint32 seed = 0; seed < DISSOLVE_N_STYLES; seed++) {
    set_random_look (player, seed);
    player_seek (player, 1, 0, GST_CLOCK_TIME_NONE);
    g_autoptr (GPtrArray) played = player_pull_all (player);

    for (guint start = 8; start > 0; start -= 4) {
      player_seek (
          player, 1, start * GST_SECOND / 10, (start + 3) * GST_SECOND / 10);
      g_autoptr (GPtrArray) chunk = player_pull_all (player);

      fail_unless (chunk->len >= 3);
      for (guint i = 0; i < 3; i++)
        assert_same_frame (FRAME (chunk, i), FRAME (played, start + i));
    }
  }
}
GST_END_TEST

static Frame *
draw_and_shrink (Player *rig, gint across, gint down)
{
  g_autoptr (Frame) input =
      frame_new_solid (WIDTH * across, HEIGHT * down, 0xffc0c0c0);
  Frame *small = frame_new_solid (WIDTH, HEIGHT, 0);

  input->info.par_n = down;
  input->info.par_d = across;
  g_autoptr (Frame) large = rig_draw (rig, input);

  FOR_EACH_PIXEL (small, x, y) {
    for (gint c = RED; c <= ALPHA; c++) {
      gint sum = 0;
      for (gint i = 0; i < across * down; i++)
        sum +=
            frame_at (large, x * across + i % across, y * down + i / across)[c];
      frame_at (small, x, y)[c] = sum / (across * down);
    }
  }
  return small;
}

/* Two unrelated frames differ by 30 or more. Aliasing stays under 3. */
GST_START_TEST (look_is_the_same_at_any_size_and_pixel_aspect)
{
  g_autoptr (Player) rig =
      rig_new (FILTER, "amount=0.5 fire-speed=0 background-color=0xff000000");

  for (guint32 seed = 0; seed < 2 * DISSOLVE_N_STYLES; seed++) {
    set_random_look (rig, seed);
    player_set (rig, "noise-pattern=%s", seed % 3 == 0 ? "cells" : "clouds");
    g_autoptr (Frame) small = draw_and_shrink (rig, 5, 5);
    g_autoptr (Frame) large = draw_and_shrink (rig, 10, 10);
    g_autoptr (Frame) anamorphic = draw_and_shrink (rig, 5, 10);

    assert_near (frame_mean_difference (small, large), 0, 3);
    assert_near (frame_mean_difference (anamorphic, large), 0, 3);
  }
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  add_test_of_both (tests, ends_are_exact_with_built_in_patterns);
  add_test_of_both (tests, ends_are_exact_with_pure_black_and_white);
  tcase_add_test (tests, amount_one_leaves_only_the_background);
  add_test_of_both (tests, small_step_of_amount_makes_a_small_change);
  add_test_of_both (tests, frames_do_not_depend_on_earlier_settings);
  tcase_add_test (tests, each_change_shows_on_the_next_frame);
  add_test_of_both (tests, seeking_gives_the_same_frames_as_playback);
  tcase_add_test (tests, look_is_the_same_at_any_size_and_pixel_aspect);
}
