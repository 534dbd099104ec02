/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the command's output sounds like. */

#include "command.h"
#include "suite.h"

/* What Vorbis and then Opus may change. */
#define LEVEL_ERROR 0.04

#define PICTURE(seconds) \
  "videotestsrc num-buffers=" #seconds \
  "0 ! video/x-raw,width=32,height=32,framerate=10/1 ! vp8enc deadline=1 ! queue ! mux. "
#define TONE \
  "audiotestsrc volume=0.5 samplesperbuffer=4800 num-buffers=%d freq=%d ! audio/x-raw,rate=48000"
#define MATROSKA "matroskamux name=mux ! filesink location=%s "

GST_START_TEST (crossfade_keeps_the_power_and_a_still_is_silent)
{
  write_movie ("a.webm", "green", 32, 32, 10, 440);
  write_with (
      MATROSKA PICTURE (
          3) "audiotestsrc volume=0.5 samplesperbuffer=800 num-buffers=30 freq=1000 ! "
             "audio/x-raw,rate=8000,channels=2 ! queue ! mux.",
      "b.mkv");
  write_still ("c.png", 32, 32, 0xffff0000);
  run_command (0, "", "-o out.webm -l fade --still 2 a.webm b.mkv c.png");
  g_autoptr (GArray) sound = read_sound ("out.webm");

  assert_decodes_as ("out.webm", "audio", "rate=48000,channels=2");
  assert_near ((gdouble) sound->len / SOUND_RATE, 5, 0.02);
  for (gint tenth = 1; tenth < 48; tenth++) {
    const gdouble start = tenth / 10.0, middle = start + 0.05;
    const gdouble to_b = G_PI_2 * CLAMP (middle - 1, 0, 1);
    const gdouble to_c = G_PI_2 * CLAMP (middle - 3, 0, 1);

    assert_near (
        loudness (sound, start, 440), TONE_LEVEL * cos (to_b), LEVEL_ERROR);
    assert_near (loudness (sound, start, 1000),
        TONE_LEVEL * sin (to_b) * cos (to_c), LEVEL_ERROR);
  }
}
GST_END_TEST

GST_START_TEST (ends_fade_unless_the_sound_is_kept)
{
  const gboolean is_kept = __i__;

  write_movie ("a.webm", "green", 32, 32, 10, 440);
  run_command (
      0, "", "-o out.webm -l fade %s a.webm", is_kept ? "--keep-sound" : "");
  g_autoptr (GArray) sound = read_sound ("out.webm");
  const gdouble level = TONE_LEVEL * (is_kept ? 1 : sin (G_PI_2 / 4));

  assert_near (loudness (sound, 0.2, 440), level, LEVEL_ERROR);
  assert_near (loudness (sound, 1.7, 440), level, LEVEL_ERROR);
}
GST_END_TEST

/* The picture runs from second 5 to 6, and the sound from 5.5 to 7. */
GST_START_TEST (sound_that_starts_late_and_outlasts_the_picture_keeps_its_place)
{
  write_with (MATROSKA
      "videotestsrc timestamp-offset=5000000000 pattern=green num-buffers=10 ! video/x-raw,width=32,height=32,framerate=10/1 ! vp8enc ! queue ! mux. "
      "audiotestsrc timestamp-offset=5500000000 volume=0.5 samplesperbuffer=4800 num-buffers=15 ! audio/x-raw,rate=48000 ! queue ! mux.",
      "a.mkv");
  run_command (0, "", "-o out.webm -d 0 a.mkv");
  g_autoptr (GArray) sound = read_sound ("out.webm");
  g_autoptr (GPtrArray) frames = read_frames ("out.webm");

  assert_equals_int (frames->len, 20);
  assert_near (share_of (FRAME (frames, 19), 0x00ff00), 1, 0);
  assert_near (loudness (sound, 0.39, 440), 0, LEVEL_ERROR);
  assert_near (loudness (sound, 0.51, 440), TONE_LEVEL, LEVEL_ERROR);
  assert_near (loudness (sound, 1.85, 440), TONE_LEVEL, LEVEL_ERROR);
}
GST_END_TEST

GST_START_TEST (second_track_is_left_out_with_a_warning)
{
  write_with (MATROSKA PICTURE (1) TONE " ! queue ! mux.audio_0 " TONE
                                        " ! queue ! mux.audio_1",
      "two.mkv", 10, 440, 10, 1000);
  run_command (0, "two.mkv: it has more than one sound track",
      "-o out.webm -d 0 two.mkv");
  g_autoptr (GArray) sound = read_sound ("out.webm");

  assert_near (loudness (sound, 0.5, 440), TONE_LEVEL, LEVEL_ERROR);
  assert_near (loudness (sound, 0.5, 1000), 0, LEVEL_ERROR);
}
GST_END_TEST

GST_START_TEST (sound_that_the_demuxer_skips_is_warned_of)
{
  write_with ("qtmux name=mux ! filesink location=a.mov " PICTURE (3) TONE
      ",format=S16LE ! queue ! mux.",
      2, 440);
  run_command (0, "a.mov: its sound is left out", "-o out.webm -d 0 a.mov");
}
GST_END_TEST

/* Matroska does not say where the channels of plain samples belong. */
GST_START_TEST (surround_is_kept_unless_it_meets_stereo)
{
  write_with (MATROSKA PICTURE (1) TONE
      ",channels=1 ! audioconvert ! audio/x-raw,channels=6,channel-mask=(bitmask)0x3f ! queue ! mux.",
      "six.mkv", 10, 440);
  write_movie ("one.webm", "green", 32, 32, 10, 1000);
  run_command (0, "", "-o six.webm -d 0 six.mkv");
  assert_decodes_as ("six.webm", "audio", "channels=6");

  run_command (0, "six.mkv: its 6 channels are mixed down to 2",
      "-o two.webm -d 0 six.mkv one.webm");
  g_autoptr (GArray) sound = read_sound ("two.webm");
  fail_unless (loudness (sound, 0.5, 440) > 0.1);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_checked_fixture (tests, empty_scratch_folder, NULL);
  tcase_add_test (tests, crossfade_keeps_the_power_and_a_still_is_silent);
  tcase_add_loop_test (tests, ends_fade_unless_the_sound_is_kept, 0, 2);
  tcase_add_test (
      tests, sound_that_starts_late_and_outlasts_the_picture_keeps_its_place);
  tcase_add_test (tests, second_track_is_left_out_with_a_warning);
  tcase_add_test (tests, sound_that_the_demuxer_skips_is_warned_of);
  tcase_add_test (tests, surround_is_kept_unless_it_meets_stereo);
}
