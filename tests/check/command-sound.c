/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the command's output sounds like. */

#include "command.h"
#include "media.h"
#include "suite.h"

/* What two lossy codecs may change. */
#define LEVEL_ERROR 0.04

#define LOSSLESS "-o out.mkv --encoder pcm_f32le "
#define PICTURE(seconds) "-f lavfi -i color=lime:s=32x32:r=10:d=" #seconds " "
#define TONE(hertz) "0.5*sin(2*PI*" #hertz "*t)"
#define SOUND "-f lavfi -i aevalsrc="

static const gchar *const outputs[] = { "out.mp4", "out.mov", "out.mkv",
  "out.webm" };

GST_START_TEST (crossfade_keeps_the_power_and_a_still_is_silent)
{
  write_movie ("a.webm", "lime", 32, 32, 10, 440);
  ffmpeg (PICTURE (3) SOUND TONE (1000) ":s=8000:c=stereo:d=3 -c:a flac b.mkv");
  write_still ("c.png", 32, 32, 0xffff0000);
  run_command (0, "", "-o out.webm -l fade --still 2 a.webm b.mkv c.png");
  g_autoptr (GArray) sound = read_sound ("out.webm");

  assert_probes_as ("out.webm", "stream", "sample_rate=48000 channels=2");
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

GST_START_TEST (loud_crossfade_does_not_clip_and_the_rest_is_untouched)
{
  ffmpeg (PICTURE (2) SOUND "sin(2*PI*440*t):s=48000:d=2 -c:a pcm_f32le a.mov");
  run_command (0, "", LOSSLESS "-l fade a.mov a.mov");
  g_autoptr (GArray) in = read_sound ("a.mov"), out = read_sound ("out.mkv");

  assert_equals_int (out->len, 3 * SOUND_RATE);
  for (gint i = 0; i < SOUND_RATE; i++) {
    assert_near (sample_at (out, i), sample_at (in, i), 0);
    /* The two are in phase, so their sum would reach 1.41. */
    assert_near (sample_at (out, SOUND_RATE + i), sample_at (in, i), 0.06);
    assert_near (sample_at (out, SOUND_RATE + i), 0, 1);
    assert_near (
        sample_at (out, 2 * SOUND_RATE + i), sample_at (in, SOUND_RATE + i), 0);
  }
}
GST_END_TEST

GST_START_TEST (ends_fade_unless_the_sound_is_kept)
{
  const gboolean is_kept = __i__;

  write_movie ("a.webm", "lime", 32, 32, 10, 440);
  run_command (
      0, "", "-o out.webm -l fade %s a.webm", is_kept ? "--keep-sound" : "");
  g_autoptr (GArray) sound = read_sound ("out.webm");

  assert_near (loudness (sound, 0.2, 440),
      TONE_LEVEL * (is_kept ? 1 : sin (G_PI_2 / 4)), LEVEL_ERROR);
  assert_near (loudness (sound, 1.7, 440),
      TONE_LEVEL * (is_kept ? 1 : sin (G_PI_2 / 4)), LEVEL_ERROR);
}
GST_END_TEST

GST_START_TEST (no_sound_is_lost_to_priming_or_at_the_end)
{
  ffmpeg (PICTURE (1) SOUND TONE (200) ":s=48000:d=1 -c:a pcm_s16le a.mov");
  run_command (0, "", "-o %s -d 0 a.mov", outputs[__i__]);
  g_autoptr (GArray) sound = read_sound (outputs[__i__]);

  /* Each 10 ms of the input have one peak of each sign. */
  for (gint start = 0; start < SOUND_RATE; start += SOUND_RATE / 100) {
    gdouble peak = 0;

    for (gint i = start; i < start + SOUND_RATE / 100; i++)
      peak = MAX (peak, sample_at (sound, i));
    assert_near (peak, TONE_LEVEL, 0.1);
  }
}
GST_END_TEST

/* Half a second of black and then of white. The tone starts with the white. */
static void
write_clapper (const gchar *output, gint fps, gint rate)
{
  ffmpeg (
      "-f lavfi -i \"color=s=32x32:r=%d:d=1,negate=enable='gte(t,0.5)'\" "
      "-f lavfi -i \"aevalsrc='gte(t,0.5)*0.8*sin(2*PI*1000*t)':s=%d:d=1\" %s",
      fps, rate, output);
}

GST_START_TEST (sound_stays_with_the_picture_through_fifty_clips)
{
  static const gchar *const names[] = { "a.mp4", "b.mov", "c.mkv" };
  const gint n_clips = __i__ == 0 ? 50 : 3;
  g_autoptr (GString) inputs = g_string_new (NULL);
  gint n_flashes = 0;

  write_clapper (names[0], 60, 44100);
  write_clapper ("-c:a pcm_s16le b.mov", 30, 48000);
  write_clapper ("-c:a flac c.mkv", 20, 32000);
  for (gint i = 0; i < n_clips; i++)
    g_string_append_printf (inputs, " %s", names[i % 3]);
  run_command (0, "", "-o %s -l fade -d 0.2 %s", outputs[__i__], inputs->str);
  g_autoptr (GPtrArray) frames = read_frames (outputs[__i__]);
  g_autoptr (GArray) sound = read_sound (outputs[__i__]);

  for (guint i = 1; i < frames->len; i++) {
    if (frame_at (FRAME (frames, i), 16, 16)[GREEN] < 250 ||
        frame_at (FRAME (frames, i - 1), 16, 16)[GREEN] > 5)
      continue;

    const gdouble flash = (gdouble) FRAME (frames, i)->time / GST_SECOND;
    gint64 at = llround ((flash - 0.1) * SOUND_RATE);
    while (at < sound->len && fabs (sample_at (sound, at)) < 0.3)
      at++;
    /* Matroska rounds times to milliseconds. */
    assert_near ((gdouble) at / SOUND_RATE, flash, 0.002);
    n_flashes++;
  }
  assert_equals_int (n_flashes, n_clips);
}
GST_END_TEST

/* The picture runs from second 5 to 6, and the sound from 5.5 to 7. */
GST_START_TEST (sound_that_starts_late_and_outlasts_the_picture_keeps_its_place)
{
  ffmpeg (PICTURE (1) "-itsoffset 0.5 " SOUND TONE (
      440) ":d=1.5 -c:a flac -output_ts_offset 5 a.mkv");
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

GST_START_TEST (sound_that_is_much_shorter_than_the_picture_is_kept)
{
  ffmpeg (PICTURE (3) SOUND TONE (440) ":d=0.2 a.mov");
  run_command (0, "", "-o out.mp4 -d 0 a.mov");
  g_autoptr (GArray) sound = read_sound ("out.mp4");

  assert_near (loudness (sound, 0.05, 440), TONE_LEVEL, LEVEL_ERROR);
  assert_near (loudness (sound, 2.85, 440), 0, LEVEL_ERROR);
}
GST_END_TEST

GST_START_TEST (default_track_is_used_with_a_warning)
{
  const gchar *input = __i__ ? "two.mp4" : "two.mkv";

  ffmpeg (PICTURE (1) SOUND TONE (440) " " SOUND TONE (
              1000) " -t 1 -map 0 -map 1 -map 2 "
                    "-disposition:a:0 0 -disposition:a:1 default %s",
      input);
  run_command (0, "more than one sound track", "-o out.mp4 -d 0 %s", input);
  g_autoptr (GArray) sound = read_sound ("out.mp4");

  assert_near (loudness (sound, 0.5, 440), 0, LEVEL_ERROR);
  assert_near (loudness (sound, 0.5, 1000), TONE_LEVEL, LEVEL_ERROR);
}
GST_END_TEST

/* The left has 400 Hz, the center 700, the LFE 100 and the left surround 1000.
 * Matroska does not say where the channels of plain samples belong. */
GST_START_TEST (surround_is_mixed_down_at_full_level_and_without_lfe)
{
  ffmpeg (PICTURE (1) SOUND
      "0.3*sin(800*PI*t)|0|0.3*sin(1400*PI*t)|0.9*sin(200*PI*t)|0.3*sin(2000*PI*t)|0:d=1 -c:a pcm_s16le six.mkv");
  write_movie ("one.webm", "lime", 32, 32, 10, 1000);
  run_command (0, "six.mkv: its 6 channels are mixed down to 2",
      LOSSLESS "-d 0 six.mkv one.webm");
  g_autoptr (GArray) left = read_sound ("out.mkv");

  /* These are the gains of ITU-R BS.775. */
  assert_near (loudness (left, 0.5, 400), 0.3, 0.01);
  assert_near (loudness (left, 0.5, 700), 0.3 / G_SQRT2, 0.01);
  assert_near (loudness (left, 0.5, 1000), 0.3 / G_SQRT2, 0.01);
  assert_near (loudness (left, 0.5, 100), 0, 0.01);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_checked_fixture (tests, empty_scratch_folder, NULL);
  tcase_add_test (tests, crossfade_keeps_the_power_and_a_still_is_silent);
  tcase_add_test (
      tests, loud_crossfade_does_not_clip_and_the_rest_is_untouched);
  tcase_add_loop_test (tests, ends_fade_unless_the_sound_is_kept, 0, 2);
  tcase_add_loop_test (tests, no_sound_is_lost_to_priming_or_at_the_end, 0,
      G_N_ELEMENTS (outputs));
  tcase_add_loop_test (tests, sound_stays_with_the_picture_through_fifty_clips,
      0, G_N_ELEMENTS (outputs));
  tcase_add_test (
      tests, sound_that_starts_late_and_outlasts_the_picture_keeps_its_place);
  tcase_add_test (tests, sound_that_is_much_shorter_than_the_picture_is_kept);
  tcase_add_loop_test (tests, default_track_is_used_with_a_warning, 0, 2);
  tcase_add_test (tests, surround_is_mixed_down_at_full_level_and_without_lfe);
}
