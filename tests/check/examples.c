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
static void
type_and_await (GSubprocess *example, const gchar *line, const gchar *answer)
{
  g_autoptr (GString) said = g_string_new (NULL);
  gchar c = 0;

  g_output_stream_printf (
      g_subprocess_get_stdin_pipe (example), NULL, NULL, NULL, "%s\n", line);
  while (!g_str_has_suffix (said->str, answer)) {
    fail_unless (g_input_stream_read (g_subprocess_get_stdout_pipe (example),
                     &c, 1, NULL, NULL) == 1,
        "it said: %s", said->str);
    g_string_append_c (said, c);
  }
}

/* A busy machine drops frames and audio, so this asks only that each shows. */
GST_START_TEST (switcher_takes_a_clip_with_its_audio_under_a_title)
{
  gdouble most_white = 0, loudest = 0;

  write_movie (AWKWARD_NAME, "blue", 160, 90, 10, 1000);
  GSubprocess *example =
      start_program ("examples/switcher.py", QUOTED_NAME " show.webm");
  type_and_await (example, "3", "On air: 3\n");
  type_and_await (example, "<b> & MMMM", "Shown\n");
  type_and_await (example, "Another text", "Shown\n");
  type_and_await (example, "", "Hidden\n");
  finish_program (example, 0, "");

  g_autoptr (GPtrArray) frames = read_frames ("show.webm");
  g_autoptr (GArray) sound =
      read_sound_with ("show.webm", "pan=mono|c0=c0,apad=pad_dur=60");
  for (guint i = 0; i < frames->len; i++) {
    if (share_of (FRAME (frames, i), 0x0000ff) > 0.9)
      most_white = fmax (most_white, share_of (FRAME (frames, i), 0xffffff));
    loudest = fmax (loudest, loudness (sound, i / 30.0, 1000));
  }
  fail_unless (most_white > 0.002);
  fail_unless (loudest > TONE_LEVEL / 4);
}
GST_END_TEST

GST_START_TEST (switcher_overwrites_no_file)
{
  write_movie ("clip.webm", "lime", 32, 32, 10, 440);
  run_example ("examples/switcher.py", "clip.webm clip.webm", 1, "exists");
  g_autoptr (GPtrArray) frames = read_frames ("clip.webm");
  assert_equals_int (frames->len, 20);
}
GST_END_TEST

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
  tcase_add_test (tests, control_source_burns_away_and_back);
#ifdef HAVE_GES
  tcase_add_test (tests, ges_keyframes_reveal_the_layer_below);
#endif
#ifdef HAVE_TYPELIB
  tcase_add_test (tests, switcher_takes_a_clip_with_its_audio_under_a_title);
  tcase_add_test (tests, switcher_overwrites_no_file);
  tcase_add_test (tests, ges_reel_burns_three_clips_in_python);
#endif
}
