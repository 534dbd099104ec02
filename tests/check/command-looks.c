/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The command with users' own looks: files, --save-look and --sheet. */

#include <glib/gstdio.h>

#include "command.h"
#include "dissolve.h"
#include "media.h"
#include "suite.h"

#define FAILED 1
#define MISUSED 2

#define SOLID \
  "uniform vec3 color; // = vec3 (0, 1, 0)\nvec4 transition (vec2 uv) { return vec4 (color, 1); }\n"
#define INPUTS " --still 1 -d 0.5 --fps 10 a.png b.png"
/* The frame in the middle of the burn. */
#define BURNING 7

static void
set_up (void)
{
  empty_scratch_folder ();
  write_still ("a.png", 64, 36, 0xffff0000);
  write_still ("b.png", 64, 36, 0xff0000ff);
  write_ramp_map ("ramp.pgm", 64, 1);
  write_file ("solid, green.glsl", SOLID, -1);
  write_file (
      "broken.glsl", "\nvec4 transition (vec2 uv) { return nowhere; }", -1);
}

static void
assert_holds (const gchar *path, const gchar *expected)
{
  g_autofree gchar *text = NULL;

  fail_unless (g_file_get_contents (path, &text, NULL, NULL));
  assert_equals_string (text, expected);
}

GST_START_TEST (saved_look_gives_the_same_video_from_another_folder)
{
  g_mkdir ("kit", 0700);
  run_command (0, "",
      "-o first.mkv --save-look kit/acid.look -l pixels --map ramp.pgm "
      "--set Burn-Color=50FF20 --set \"burn-size = '0,2'\"" INPUTS);
  assert_holds ("kit/acid.look",
      "[look]\nlook=pixels\nburn-color=#50ff20\nburn-size=0.2\nsweep=0\nnoise-location=ramp.pgm\n");

  fail_if (g_rename ("kit", "moved") || g_unlink ("ramp.pgm"));
  run_command (0, "", "-o second.mkv -l moved/acid.look" INPUTS);
  g_autoptr (GPtrArray) first = read_frames ("first.mkv"),
                        second = read_frames ("second.mkv");

  assert_same_frame (FRAME (first, BURNING), FRAME (second, BURNING));
  assert_near (share_of (FRAME (second, BURNING), 0x0000ff), 0.4, 0.1);
}
GST_END_TEST

GST_START_TEST (saving_replaces_nothing_without_leave)
{
  run_command (0, "", "--save-look gst-dissolve/looks/mine.look -l ice");
  run_command (
      FAILED, "add -y", "--save-look gst-dissolve/looks/mine.look -l ink");
  run_command (
      FAILED, "it is an input", "-y --save-look ramp.pgm --map ramp.pgm");
  run_command (
      FAILED, "no/such.look\": No such file", "--save-look no/such.look");
  run_command (MISUSED, "one look", "--save-look two.look -l ice,ink");
  run_command (MISUSED, "--matte", "--save-look matte.look --matte a.png");
  assert_holds ("gst-dissolve/looks/mine.look", "[look]\nlook=ice\n");

  run_command (0, "",
      "-y --save-look gst-dissolve/looks/mine.look -l mine --set invert=yes");
  assert_holds (
      "gst-dissolve/looks/mine.look", "[look]\nlook=ice\ninvert=true\n");
}
GST_END_TEST

GST_START_TEST (shader_is_a_look)
{
  run_command (0, "", "-o green.mkv -l 'solid, green.glsl'" INPUTS);
  run_command (0, "",
      "-o white.mkv -l 'solid, green.glsl' --set shader-uniforms=color=#ffffff" INPUTS);
  g_autoptr (GPtrArray) green = read_frames ("green.mkv"),
                        white = read_frames ("white.mkv");

  assert_near (share_of (FRAME (green, BURNING), 0x00ff00), 1, 0);
  assert_near (share_of (FRAME (white, BURNING), 0xffffff), 1, 0);

  /* No burn uses the second look, so this is found before any is drawn. */
  run_command (
      FAILED, "broken.glsl:2: ", "-o bad.mkv -l burn,broken.glsl" INPUTS);
  run_command (FAILED, "no uniform \"hue\"",
      "-o bad.mkv -l 'solid, green.glsl' --set shader-uniforms=hue=1" INPUTS);
  fail_if (g_file_test ("bad.mkv", G_FILE_TEST_EXISTS));
}
GST_END_TEST

static guint
count_pixels (const Frame *frame, guint32 argb)
{
  guint n = 0;

  FOR_EACH_PIXEL (frame, x, y)
    n += frame_argb (frame, x, y) == argb;
  return n;
}

GST_START_TEST (sheet_has_four_frames_and_a_label_for_each_look)
{
  fail_if (g_rename ("solid, green.glsl", "green.glsl"));
  write_file ("wipe.look", "burn-style=none\nnoise-location=ramp.pgm\n", -1);
  run_command (0, "", "--sheet s.png -l green.glsl,wipe.look a.png b.png");
  g_autoptr (GPtrArray) frames = read_frames ("s.png");
  const Frame *sheet = FRAME (frames, 0);
  const gdouble area = 320 * 180;

  assert_near (count_pixels (sheet, 0xff00ff00) / area, 4, 0);
  assert_near (
      count_pixels (sheet, 0xff0000ff) / area, 0.2 + 0.4 + 0.6 + 0.8, 0.02);
  fail_unless (count_pixels (sheet, 0xffffffff) > 20);

  run_command (FAILED, "add -y", "--sheet s.png a.png");
  run_command (FAILED, "it is an input", "-y --sheet a.png a.png b.png");
  run_command (MISUSED, ".png", "--sheet s.jpg a.png");
  run_command (
      FAILED, "broken.glsl:2: ", "--sheet bad.png -l broken.glsl a.png");
  fail_if (g_file_test ("bad.png", G_FILE_TEST_EXISTS));
}
GST_END_TEST

GST_START_TEST (bad_files_are_reported_and_hide_no_other_look)
{
  g_mkdir_with_parents ("gst-dissolve/looks", 0700);
  g_mkdir_with_parents ("gstreamer-1.0/presets", 0700);
  fail_if (g_rename ("broken.glsl", "gst-dissolve/looks/broken.glsl") ||
      g_rename ("solid, green.glsl", "gst-dissolve/looks/green.glsl"));
  /* These stand in for the shipped looks, which are slow to compile. */
  for (const gchar *const *name = dissolve_shipped_names (); *name; name++) {
    g_autofree gchar *path =
        g_strdup_printf ("gst-dissolve/looks/%s.look", *name);

    write_file (path, "look=crossfade", -1);
  }
  write_file (
      "gst-dissolve/looks/no-map.look", "noise-location=green.glsl", -1);
  run_command (0, "broken.glsl:2: ", "--sheet s.png --size 32x18 a.png");
  g_autoptr (GPtrArray) frames = read_frames ("s.png");

  assert_equals_int (
      count_pixels (FRAME (frames, 0), 0xff00ff00), 4L * 32 * 18);

  write_file (
      "gstreamer-1.0/presets/GstGLDissolve.prs", "[mine]\nstray words\n", -1);
  run_command (0, "GstGLDissolve.prs\" cannot be read", "--list-looks");
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_checked_fixture (tests, set_up, NULL);
  tcase_add_test (tests, saved_look_gives_the_same_video_from_another_folder);
  tcase_add_test (tests, saving_replaces_nothing_without_leave);
  tcase_add_test (tests, shader_is_a_look);
  tcase_add_test (tests, sheet_has_four_frames_and_a_label_for_each_look);
  tcase_add_test (tests, bad_files_are_reported_and_hide_no_other_look);
}
