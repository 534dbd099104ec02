/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Runs each example as a user would, and decodes what it writes. */

#include "command.h"
#include "media.h"
#include "suite.h"

#define AWKWARD_NAME "-it's a ! clip %s=é.webm"
#define QUOTED_NAME "\"" AWKWARD_NAME "\""

static void
run_example (
    const gchar *path, const gchar *arguments, gint status, const gchar *says)
{
  finish_program (start_program (path, arguments), status, says);
}

GST_START_TEST (failure_names_its_cause_and_loses_no_file)
{
  write_movie ("out.webm", "lime", 32, 32, 10, 440);
  run_example ("examples/live-logo", "no.png out.webm", 1, "logo");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");
  assert_equals_int (frames->len, 20);
}
GST_END_TEST

GST_START_TEST (control_source_burns_away_and_back)
{
  run_example ("examples/control-source", "out.webm", 0, "Wrote");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");

  /* The color bars have some black of their own. */
  fail_unless (share_of (FRAME (frames, 0), 0x000000) < 0.2);
  assert_near (share_of (FRAME (frames, 30), 0x000000), 0.55, 0.1);
  assert_near (share_of (FRAME (frames, 60), 0x000000), 1, 0.01);
  fail_unless (share_of (FRAME (frames, 119), 0x000000) < 0.2);
}
GST_END_TEST

static void
press_space_and_await (GSubprocess *example, const gchar *answer)
{
  g_autoptr (GString) said = g_string_new (NULL);
  gchar c = 0;

  g_output_stream_write (
      g_subprocess_get_stdin_pipe (example), " ", 1, NULL, NULL);
  while (!g_str_has_suffix (said->str, answer)) {
    fail_unless (g_input_stream_read (g_subprocess_get_stdout_pipe (example),
                     &c, 1, NULL, NULL) == 1,
        "it said: %s", said->str);
    g_string_append_c (said, c);
  }
}

GST_START_TEST (key_shows_and_hides_the_logo)
{
  g_autoptr (Player) writer = player_new (
      "videotestsrc pattern=green num-buffers=1 ! video/x-raw,width=96,height=48 ! pngenc ! filesink location=logo.png");
  gdouble most = 0;

  player_run_to_end (writer);
  GSubprocess *example =
      start_program ("examples/live-logo", "logo.png out.webm");
  press_space_and_await (example, "Shown");
  press_space_and_await (example, "Hidden");
  finish_program (example, 0, "Wrote");

  g_autoptr (GPtrArray) frames = read_frames ("out.webm");
  /* A live mixer draws black until its inputs arrive. */
  while (
      frames->len > 1 && frame_at (FRAME (frames, 0), 2, 2)[BLUE] < CODEC_ERROR)
    g_ptr_array_remove_index (frames, 0);
  for (guint i = 0; i < frames->len; i++) {
    most = MAX (most, share_of (FRAME (frames, i), 0x00ff00));
    /* Only the logo's own pixels burn. Its transparent border shows the
     * source. */
    assert_near (frame_at (FRAME (frames, i), 2, 2)[BLUE], 0x60, CODEC_ERROR);
  }
  assert_near (most * 640 * 360 / (96 * 48), 1, 0.15);
  assert_near (share_of (FRAME (frames, frames->len - 1), 0x00ff00), 0, 0);
}
GST_END_TEST

#ifdef HAVE_GES
GST_START_TEST (ges_keyframes_reveal_the_layer_below)
{
  run_example ("examples/ges-keyframes", "out.webm", 0, "Wrote");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");

  assert_equals_int (frames->len, 90);
  fail_unless (share_of (FRAME (frames, 10), 0x0000ff) < 0.2);
  assert_near (share_of (FRAME (frames, 45), 0x0000ff), 0.55, 0.2);
  assert_near (share_of (FRAME (frames, 85), 0x0000ff), 1, 0.01);
}
GST_END_TEST
#endif

#ifdef HAVE_TYPELIB
GST_START_TEST (ges_reel_burns_three_clips_in_python)
{
  const guint32 colors[] = { 0xff0000, 0x0000ff, 0xffffff };

  write_movie (AWKWARD_NAME, "red", 160, 90, 10, 440);
  write_still ("b.png", 160, 90, 0xff0000ff);
  write_movie ("c.webm", "white", 160, 90, 10, 1000);
  run_example ("examples/ges-reel.py", QUOTED_NAME " b.png c.webm reel.webm", 0,
      "Wrote");
  g_autoptr (GPtrArray) frames = read_frames ("reel.webm");

  assert_near (frames->len, 150, 1);
  for (gint i = 0; i < 3; i++)
    assert_near (share_of (FRAME (frames, 15 + 60 * i), colors[i]), 1, 0.01);
  for (gint i = 0; i < 2; i++)
    for (gint side = 0; side < 2; side++)
      fail_unless (
          share_of (FRAME (frames, 45 + 60 * i), colors[i + side]) > 0.05);
}
GST_END_TEST
#endif

void
add_tests (TCase *tests)
{
  tcase_add_test (tests, failure_names_its_cause_and_loses_no_file);
  tcase_add_test (tests, control_source_burns_away_and_back);
  tcase_add_test (tests, key_shows_and_hides_the_logo);
#ifdef HAVE_GES
  tcase_add_test (tests, ges_keyframes_reveal_the_layer_below);
#endif
#ifdef HAVE_TYPELIB
  tcase_add_test (tests, ges_reel_burns_three_clips_in_python);
#endif
}
