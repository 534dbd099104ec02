/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Files that are awkward to read, beyond those of the differential test. */

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <lcms2.h>

#include "command.h"
#include "media.h"
#include "suite.h"

/* 20 frames, each of another gray. */
#define COUNTING \
  "-f lavfi -i color=s=64x64:r=25:d=0.8,format=yuv420p,geq=20+10*N:128:128 "
#define TONE "-f lavfi -i sine=d=0.8 "

static void
assert_counts (const gchar *path, guint n_repeats)
{
  g_autoptr (GPtrArray) frames = read_frames (path);

  assert_equals_int (frames->len, 20 * n_repeats);
  for (guint i = 0; i < frames->len; i++)
    assert_near (frame_at (FRAME (frames, i), 32, 32)[GREEN],
        (4 + 10 * (i % 20)) * 255 / 219.0, 4);
}

static void
join_files (const gchar *path, const gchar *first, const gchar *second)
{
  g_autoptr (GByteArray) both = g_bytes_unref_to_array (read_file (first));
  g_autoptr (GByteArray) rest = g_bytes_unref_to_array (read_file (second));

  g_byte_array_append (both, rest->data, rest->len);
  write_file (path, both->data, both->len);
}

/* Overwrites bytes at that distance from the first place that has the mark. */
static void
patch_file (const gchar *path, const gchar *mark, gsize distance,
    const gchar *bytes, gsize size)
{
  g_autoptr (GByteArray) file = g_bytes_unref_to_array (read_file (path));
  gchar *found = memmem (file->data, file->len, mark, strlen (mark));

  fail_unless (found != NULL);
  memcpy (found + distance, bytes, size);
  write_file (path, file->data, file->len);
}

static const gchar *const awkward[] = {
  COUNTING "-c:v mpeg4 -q:v 2 -bf 2 -f avi",
  COUNTING "-f h264",
  COUNTING "-c:v wmv2 -q:v 2 -f asf",
  COUNTING "-c:v libx264 -live 1 -f matroska",
  COUNTING TONE "-c:v libx264 -c:a aac -f matroska",
  COUNTING TONE "-c:v libx264 -output_ts_offset 95443 -f mpegts",
  COUNTING "-g 5 -movflags frag_keyframe+empty_moov -f mp4",
  /* Its last frame says that it lasts a millisecond. */
  COUNTING "-bf 0 -bsf:v setts=duration=0.001/TB -f mp4",
  COUNTING "-pix_fmt gray -c:v png -f mov",
};

/* Three copies show whether a clip's length is off by a part of a frame. */
GST_START_TEST (every_frame_shows_once)
{
  ffmpeg ("%s in", awkward[__i__]);
  run_command (0, "", "-o out.mp4 -d 0 in in in");
  assert_counts ("out.mp4", 3);
}
GST_END_TEST

GST_START_TEST (avi_that_was_copied_from_an_mp4_keeps_every_frame)
{
  ffmpeg (COUNTING "in.mp4");
  ffmpeg ("-i in.mp4 -c copy in.avi");
  run_command (0, "", "-o out.mp4 -d 0 in.avi in.avi");
  assert_counts ("out.mp4", 2);
}
GST_END_TEST

GST_START_TEST (streamed_mp4_of_unknown_length_is_not_called_short)
{
  ffmpeg (COUNTING "-movflags frag_keyframe+empty_moov in.mp4");
  patch_file ("in.mp4", "mdhd", 20, LITERAL ("\xff\xff\xff\xff"));
  run_command (0, "", "-o out.mp4 -d 0 in.mp4");
  assert_counts ("out.mp4", 1);
}
GST_END_TEST

/* The second part starts its times again, in another size. */
GST_START_TEST (recordings_that_are_joined_play_on)
{
  const gchar *format = __i__ ? "h264" : "mpegts";

  ffmpeg (COUNTING "-c:v libx264 -f %s first", format);
  ffmpeg (COUNTING "-c:v libx264 -s 96x96 -f %s second", format);
  join_files ("both", "first", "second");
  run_command (0, "", "-o out.mp4 -d 0 both");
  assert_counts ("out.mp4", 2);
}
GST_END_TEST

/* The first part's last audio packet comes out after the video has jumped. */
GST_START_TEST (recordings_with_sound_are_joined_with_no_gap)
{
  static const gchar *const codecs[] = { "ac3", "aac", "mp2" };

  ffmpeg (
      "-f lavfi -i testsrc2=s=32x32:d=2 -f lavfi -i sine=d=2:r=48000 -c:a %s part.ts",
      codecs[__i__]);
  join_files ("two.ts", "part.ts", "part.ts");
  join_files ("three.ts", "two.ts", "part.ts");
  run_command (0, "", "-o out.mp4 -d 0 three.ts");
  g_autoptr (GPtrArray) frames = read_frames ("out.mp4");
  g_autoptr (GArray) sound = read_sound ("out.mp4");

  /* The audio's padding may add a frame at each join. */
  assert_near (frames->len, 150, 2);
  for (gint second = 1; second < 6; second += 2)
    assert_near (loudness (sound, second, 440), 0.125, 0.02);
}
GST_END_TEST

GST_START_TEST (recording_whose_streams_are_renumbered_plays_on)
{
  ffmpeg ("-f lavfi -i color=red:s=32x32:d=1 -c:v libx264 first.ts");
  ffmpeg (
      "-f lavfi -i color=blue:s=32x32:d=1 -c:v libx264 -streamid 0:300 second.ts");
  join_files ("both.ts", "first.ts", "second.ts");
  run_command (0, "", "-o out.mp4 -d 0 both.ts");
  g_autoptr (GPtrArray) frames = read_frames ("out.mp4");

  assert_near (share_of (FRAME (frames, 20), 0xff0000), 1, 0);
  assert_near (share_of (FRAME (frames, 45), 0x0000ff), 1, 0);
}
GST_END_TEST

GST_START_TEST (sound_before_the_first_frame_is_left_out_with_a_warning)
{
  ffmpeg ("-itsoffset 2 " COUNTING
          "-f lavfi -i sine=d=2.8 -fps_mode passthrough in.mov");
  run_command (0, "2.0 s of sound before", "-o out.mp4 -d 0 in.mov");
  assert_counts ("out.mp4", 1);
}
GST_END_TEST

static const struct
{
  const gchar *time, *rate; /* the time of frame N, in seconds */
} variable_rates[] = {
  { "N/30+6*gte(N,30)", "30/1" },
  { "N/60+0.1*floor(N/20)", "60/1" },
  { "(N+0.2*sin(N))/24.6", "25/1" },
  { "N*1001/24000+gte(N,9)", "24000/1001" },
};

GST_START_TEST (variable_rate_is_the_usual_step_snapped_to_a_standard_one)
{
  g_autofree gchar *rate =
      g_strconcat ("r_frame_rate=", variable_rates[__i__].rate, NULL);

  ffmpeg (
      "-f lavfi -i testsrc2=s=32x32:r=30:d=2 -vf \"settb=1/120000,setpts='(%s)/TB'\" -bf 0 "
      "-fps_mode passthrough -enc_time_base 1/120000 -video_track_timescale 120000 in.mp4",
      variable_rates[__i__].time);
  run_command (0, "", "-o out.mp4 -d 0 in.mp4");
  assert_probes_as ("out.mp4", "stream", rate);
}
GST_END_TEST

GST_START_TEST (rate_that_matroska_rounds_is_restored)
{
  ffmpeg ("-f lavfi -i testsrc2=s=32x32:r=60000/1001:d=1 in.mkv");
  run_command (0, "", "-o out.mp4 -d 0 in.mkv");
  assert_probes_as ("out.mp4", "stream", "r_frame_rate=60000/1001");
}
GST_END_TEST

GST_START_TEST (slow_clip_sets_the_rate_only_if_no_other_is_faster)
{
  ffmpeg ("-f lavfi -i testsrc2=s=32x32:r=2:d=2 slow.mp4");
  ffmpeg (COUNTING "usual.mp4");
  run_command (0, "", "-o both.mp4 -d 0 slow.mp4 usual.mp4");
  run_command (0, "", "-o alone.mp4 -d 0 slow.mp4");
  assert_probes_as ("both.mp4", "stream", "r_frame_rate=25/1 nb_frames=70");
  assert_probes_as ("alone.mp4", "stream", "r_frame_rate=2/1 nb_frames=4");
}
GST_END_TEST

GST_START_TEST (fields_become_frames_at_twice_the_rate)
{
  ffmpeg (COUNTING
      "-vf interlace=%s:lowpass=0 -flags +ilme+ildct -crf 1 in.mp4",
      __i__ ? "bff" : "tff");
  run_command (0, "", "-o out.mp4 -d 0 --fps 25 in.mp4");
  assert_counts ("out.mp4", 1);
  assert_probes_as ("out.mp4", "stream", "field_order=progressive");
}
GST_END_TEST

GST_START_TEST (interlaced_video_that_stands_still_keeps_every_row)
{
  ffmpeg (
      "-f lavfi -i color=s=64x64:d=0.4,format=yuv420p,geq=128+90*sin(Y*1.4):128:128 "
      "-vf setfield=tff -flags +ilme+ildct -crf 1 in.mp4");
  run_command (0, "", "-o out.mp4 -d 0 in.mp4");
  g_autoptr (GPtrArray) in = read_frames ("in.mp4");
  g_autoptr (GPtrArray) out = read_frames ("out.mp4");

  /* With one field, it would be over 20. */
  assert_near (frame_mean_difference (FRAME (in, 5), FRAME (out, 5)), 0, 3);
}
GST_END_TEST

/* Its decoder returns no frame for a packet that changes nothing. */
GST_START_TEST (animation_that_stands_still_is_not_called_damaged)
{
  ffmpeg ("-f lavfi -i color=s=32x32:r=10:d=2 -c:v qtrle in.mov");
  run_command (0, "", "-o out.mp4 -d 0 in.mov");
  assert_probes_as ("out.mp4", "stream", "nb_frames=20");
}
GST_END_TEST

/* Fills the part between two fractions of the file's size with zeros. */
static void
damage_file (const gchar *path, gdouble from, gdouble to)
{
  g_autoptr (GByteArray) file = g_bytes_unref_to_array (read_file (path));
  const gsize start = (gsize) (from * file->len);

  memset (file->data + start, 0, (gsize) (to * file->len) - start);
  write_file (path, file->data, file->len);
}

GST_START_TEST (damage_is_a_warning_unless_it_runs_to_the_end)
{
  ffmpeg (
      "-f lavfi -i color=s=64x64:d=2,noise=alls=99:allf=t -g 5 -movflags faststart a.mp4");
  damage_file ("a.mp4", 0.25, 0.75);
  run_command (0, "a.mp4: it is damaged", "-o out.mp4 -d 0 a.mp4");
  assert_probes_as ("out.mp4", "stream", "nb_frames=50");

  damage_file ("a.mp4", 0.5, 1);
  run_command (1, "a.mp4: it is damaged: the last", "-yo out.mp4 -d 0 a.mp4");
}
GST_END_TEST

/* The demuxer skips it, so the decoder sees only a pause. */
GST_START_TEST (damage_to_the_container_is_a_warning)
{
  static const gchar *const formats[] = { "matroska", "flv", "asf" };

  ffmpeg ("-f lavfi -i color=s=64x64:d=4,noise=alls=99:allf=t -g 5 -f %s in",
      formats[__i__]);
  damage_file ("in", 0.25, 0.75);
  run_command (0, "in: it is damaged", "-o out.mp4 -d 0 in");
}
GST_END_TEST

/* Red for 0.2 s, green for 0.5 s and blue for 0.3 s, in a loop. */
GST_START_TEST (animated_image_plays_once_at_its_own_pace)
{
  static const gchar *const formats[] = { "-f gif", "-plays 0 -f apng",
    "-c:v libwebp -lossless 1 -loop 0 -f webp" };

  ffmpeg (
      "-f lavfi -i \"color=s=16x16:r=10:d=1,format=gbrp,geq=r='255*lt(N,2)':g='255*between(N,2,6)':b='255*gt(N,6)',"
      "select='eq(n,0)+eq(n,2)+gt(n,6)'\" -fps_mode vfr %s in",
      formats[__i__]);
  run_command (0, "", "-o out.mp4 -d 0 in in");
  g_autoptr (GPtrArray) frames = read_frames ("out.mp4");

  assert_equals_int (frames->len, 60);
  /* The GIF is dithered. */
  for (gint i = 0; i < 60; i++)
    assert_near (share_of (FRAME (frames, i),
                     0xff0000 >> 8 * ((i % 30 >= 6) + (i % 30 >= 21))),
        1, 0.05);
}
GST_END_TEST

#define TURN_RIGHT \
  "MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"

static const struct
{
  const gchar *format;
  gsize at;
  const gchar *exif;
  gsize size;
} photos[] = {
  { "mjpeg", 2,
      LITERAL ("\xff\xe1\0\x22"
               "Exif\0\0" TURN_RIGHT) },
  { "apng", 33,
      LITERAL ("\0\0\0\x1a"
               "eXIf" TURN_RIGHT "\xd6\x67\x4b\x69") },
};

/* Stored 64x32, with a red left half. */
GST_START_TEST (photo_comes_out_upright)
{
  ffmpeg ("-f lavfi -i color=red:s=32x32,pad=64:color=blue -frames 1 -f %s in",
      photos[__i__].format);
  g_autoptr (GBytes) bytes = read_file ("in");
  g_autoptr (GString) file = g_string_new_len (
      g_bytes_get_data (bytes, NULL), (gssize) g_bytes_get_size (bytes));

  g_string_insert_len (file, (gssize) photos[__i__].at, photos[__i__].exif,
      (gssize) photos[__i__].size);
  write_file ("in", file->str, (gssize) file->len);
  run_command (0, "", "-o out.mp4 -d 0 --still 0.1 in");
  g_autoptr (GPtrArray) frames = read_frames ("out.mp4");

  assert_probes_as ("out.mp4", "stream", "width=32 height=64");
  fail_unless (frame_at (FRAME (frames, 0), 28, 4)[RED] > 200);
  fail_unless (frame_at (FRAME (frames, 0), 4, 60)[BLUE] > 200);
}
GST_END_TEST

/* In base 64. It has sRGB's primaries with red and blue swapped, and a gamma of
 * 1. */
static gchar *
make_profile (void)
{
  cmsToneCurve *curve = cmsBuildGamma (NULL, 1);
  cmsHPROFILE profile = cmsCreateRGBProfile (&(cmsCIExyY){ 0.3127, 0.329, 1 },
      &(cmsCIExyYTRIPLE){
          { 0.15, 0.06, 1 }, { 0.3, 0.6, 1 }, { 0.64, 0.33, 1 } },
      (cmsToneCurve *[]){ curve, curve, curve });
  cmsUInt32Number size = 0;

  fail_unless (cmsSaveProfileToMem (profile, NULL, &size));
  g_autofree guint8 *bytes = g_malloc (size);
  fail_unless (cmsSaveProfileToMem (profile, bytes, &size));
  cmsCloseProfile (profile);
  cmsFreeToneCurve (curve);
  return g_base64_encode (bytes, size);
}

GST_START_TEST (color_profile_is_applied)
{
  g_autofree gchar *profile = make_profile ();
  g_autoptr (GdkPixbuf) image =
      gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 16, 16);

  gdk_pixbuf_fill (image, 0xff3708ff);
  fail_unless (gdk_pixbuf_save (
      image, "a.jpg", "jpeg", NULL, "icc-profile", profile, NULL));
  fail_unless (gdk_pixbuf_save (
      image, "a.tif", "tiff", NULL, "icc-profile", profile, NULL));
  ffmpeg ("-i a.jpg a.png");
  ffmpeg ("-loop 1 -r 1 -i a.jpg -frames 2 a.apng");
  run_command (
      0, "", "-o out.mp4 -d 0 --fps 1 --still 1 a.jpg a.tif a.png a.apng");
  g_autoptr (GPtrArray) frames = read_frames ("out.mp4");

  assert_equals_int (frames->len, 5);
  for (guint i = 0; i < frames->len; i++)
    assert_near (share_of (FRAME (frames, i), 0x3280ff), 1, 0);
}
GST_END_TEST

GST_START_TEST (svg_is_drawn_at_the_size_of_the_output)
{
  write_file ("a.svg",
      LITERAL ("<svg xmlns='http://www.w3.org/2000/svg' width='4' height='2'>"
               "<rect x='1' width='1' height='2' fill='#00ff00'/></svg>"));
  run_command (0, "", "-o out.mp4 -d 0 --still 0.1 --size 256x256 a.svg");
  g_autoptr (GPtrArray) frames = read_frames ("out.mp4");

  /* If its 8 pixels were enlarged, few would be fully green. */
  assert_near (share_of (FRAME (frames, 0), 0x00ff00), 0.125, 0.01);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_checked_fixture (tests, empty_scratch_folder, NULL);
  tcase_add_loop_test (
      tests, every_frame_shows_once, 0, G_N_ELEMENTS (awkward));
  tcase_add_test (tests, avi_that_was_copied_from_an_mp4_keeps_every_frame);
  tcase_add_test (tests, streamed_mp4_of_unknown_length_is_not_called_short);
  tcase_add_loop_test (tests, recordings_that_are_joined_play_on, 0, 2);
  tcase_add_loop_test (
      tests, recordings_with_sound_are_joined_with_no_gap, 0, 3);
  tcase_add_test (tests, recording_whose_streams_are_renumbered_plays_on);
  tcase_add_test (
      tests, sound_before_the_first_frame_is_left_out_with_a_warning);
  tcase_add_loop_test (tests,
      variable_rate_is_the_usual_step_snapped_to_a_standard_one, 0,
      G_N_ELEMENTS (variable_rates));
  tcase_add_test (tests, rate_that_matroska_rounds_is_restored);
  tcase_add_test (tests, slow_clip_sets_the_rate_only_if_no_other_is_faster);
  tcase_add_loop_test (tests, fields_become_frames_at_twice_the_rate, 0, 2);
  tcase_add_test (tests, interlaced_video_that_stands_still_keeps_every_row);
  tcase_add_test (tests, animation_that_stands_still_is_not_called_damaged);
  tcase_add_test (tests, damage_is_a_warning_unless_it_runs_to_the_end);
  tcase_add_loop_test (tests, damage_to_the_container_is_a_warning, 0, 3);
  tcase_add_loop_test (tests, animated_image_plays_once_at_its_own_pace, 0, 3);
  tcase_add_loop_test (
      tests, photo_comes_out_upright, 0, G_N_ELEMENTS (photos));
  tcase_add_test (tests, color_profile_is_applied);
  tcase_add_test (tests, svg_is_drawn_at_the_size_of_the_output);
}
