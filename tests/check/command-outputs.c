/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The containers, codecs and tags that the command writes. */

#include "command.h"
#include "media.h"
#include "suite.h"

#define WITH_ALPHA "-c:v libvpx-vp9"

static const guint8 *
find_mark (const GByteArray *file, const gchar *mark)
{
  const guint8 *found = memmem (file->data, file->len, mark, strlen (mark));

  fail_unless (found != NULL, "there is no %s", mark);
  return found;
}

static const gchar *const formats[][2] = {
  { "out.mp4", "codec_name=h264 codec_name=aac pix_fmt=yuv420p" },
  { "OUT.MOV", "codec_name=h264 codec_name=aac pix_fmt=yuv420p" },
  { "out.mkv", "codec_name=h264 codec_name=aac pix_fmt=yuv420p" },
  { "out.webm", "codec_name=vp9 codec_name=opus pix_fmt=yuv420p" },
};

GST_START_TEST (extension_chooses_the_codecs_and_color_is_tagged)
{
  const gchar *output = formats[__i__][0];

  write_still ("a.png", 64, 40, 0xff00ff00);
  write_movie ("b.webm", "blue", 64, 40, 10, 440);
  run_command (0, "", "-o %s -d 0 --still 1 a.png b.webm", output);
  g_autoptr (GByteArray) file = g_bytes_unref_to_array (read_file (output));

  assert_probes_as (output, "stream", formats[__i__][1]);
  assert_probes_as (output, "stream:frame",
      "color_range=tv color_space=bt709 color_primaries=bt709 color_transfer=bt709");
  /* A browser can start before the end arrives, and knows the type. */
  if (__i__ < 2)
    fail_unless (find_mark (file, "moov") < find_mark (file, "mdat"));
  if (__i__ == 3)
    find_mark (file, "\x42\x82\x84webm");
}
GST_END_TEST

GST_START_TEST (transparency_is_kept_where_the_container_can)
{
  const gchar *output = (const gchar *[]){ "a.mov", "a.webm", "a.mp4" }[__i__];
  const gboolean keeps_alpha = __i__ < 2;

  write_still ("veil.png", 64, 40, 0x8000ff00);
  run_command (0, "", "-o %s -l fade --fps 10 --still 3 veil.png", output);
  g_autoptr (GPtrArray) frames =
      read_frames_with (output, __i__ == 1 ? WITH_ALPHA : "", "null");
  const guint8 *veil = frame_at (FRAME (frames, 15), 30, 20);

  assert_equals_int (frames->len, 30);
  assert_equals_int (
      frame_at (FRAME (frames, 0), 30, 20)[ALPHA], keeps_alpha ? 0 : 255);
  assert_near (veil[ALPHA], keeps_alpha ? 128 : 255, 2);
  assert_near (veil[GREEN], keeps_alpha ? 255 : 128, 4);
  assert_near (veil[RED], 0, 4);
}
GST_END_TEST

GST_START_TEST (alpha_that_is_opaque_stays_opaque)
{
  const gchar *output = __i__ ? "out.webm" : "out.mov";

  ffmpeg ("-f lavfi -i testsrc2=s=160x90:r=10:d=3 a.mp4");
  run_command (0, "", "-o %s --alpha -l paper a.mp4", output);
  g_autoptr (GPtrArray) frames =
      read_frames_with (output, __i__ ? WITH_ALPHA : "", "null");

  assert_near (frame_mean_transparency (FRAME (frames, 0)), 1, 0);
  for (guint i = 10; i < 20; i++)
    assert_near (frame_mean_transparency (FRAME (frames, i)), 0, 0);
  assert_near (frame_mean_transparency (FRAME (frames, 29)), 1, 0);
}
GST_END_TEST

/* SMPTE RDD 36, section 5.1.1. */
GST_START_TEST (prores_with_alpha_has_the_header_that_apple_needs)
{
  write_still ("veil.png", 64, 40, 0x8000ff00);
  run_command (0, "", "-o out.mov -d 0 --still 0.1 veil.png");
  g_autoptr (GByteArray) file = g_bytes_unref_to_array (read_file ("out.mov"));
  const guint8 *header = find_mark (file, "icpf") + 4;
  const gint version = header[3], chroma = header[12] >> 6, alpha = header[17];

  assert_probes_as ("out.mov", "stream", "codec_tag_string=ap4h");
  assert_equals_int (version, 1);
  assert_equals_int (chroma, 3);
  assert_equals_int (alpha, 2);
}
GST_END_TEST

static const gchar *const alpha_rules[][2] = {
  { "veil.png solid.png solid.png", "codec_name=h264" },
  { "solid.png veil.png solid.png", "codec_name=h264" },
  { "solid.png veil.png", "codec_name=h264" },
  { "solid.mov", "codec_name=h264" },
  { "veil.png solid.png veil.png", "codec_name=prores" },
  { "--alpha solid.png", "codec_name=prores" },
  { "--set background-color=0 solid.png", "codec_name=prores" },
  { "--set background-color=0xff102030 veil.png", "codec_name=h264" },
};

GST_START_TEST (alpha_is_kept_if_both_ends_show_it_or_if_asked)
{
  write_still ("veil.png", 32, 32, 0x8000ff00);
  write_still ("solid.png", 32, 32, 0xff00ff00);
  ffmpeg ("-loop 1 -i solid.png -t 0.2 -c:v qtrle -pix_fmt argb solid.mov");
  for (gsize i = 0; i < G_N_ELEMENTS (alpha_rules); i++) {
    run_command (0, "", "-yo out.mov -d 0 --still 0.1 %s", alpha_rules[i][0]);
    assert_probes_as ("out.mov", "stream", alpha_rules[i][1]);
  }
}
GST_END_TEST

static void
write_hdr (const gchar *transfer)
{
  ffmpeg (
      "-f lavfi -i color=gray:s=64x64:r=10:d=1,format=yuv420p10,setparams=range=tv:colorspace=bt2020nc:color_primaries=bt2020:color_trc=%s "
      "-colorspace bt2020nc -color_primaries bt2020 -color_trc %s "
      "-c:v libx265 -x265-params 'log-level=none:max-cll=1000,400:"
      "master-display=G(13250,34500)B(7500,3000)R(34000,16000)WP(15635,16450)L(10000000,50)' hdr.mp4",
      transfer, transfer);
}

GST_START_TEST (first_input_decides_between_hdr_and_sdr)
{
  write_hdr ("arib-std-b67");
  write_still ("white.png", 64, 64, 0xffffffff);
  run_command (0, "", "-o a.mp4 -l fade -d 0.2 --still 1 hdr.mp4 white.png");
  run_command (0, "", "-o b.mp4 -l fade -d 0.2 --still 1 white.png hdr.mp4");
  g_autoptr (GPtrArray) frames = read_frames ("a.mp4");

  assert_probes_as ("a.mp4", "stream",
      "codec_tag_string=hvc1 pix_fmt=yuv420p10le color_transfer=arib-std-b67 color_primaries=bt2020 color_space=bt2020nc");
  assert_probes_as ("b.mp4", "stream", "pix_fmt=yuv420p color_transfer=bt709");
  /* BT.2408 puts the white of graphics there. */
  assert_near (frame_at (FRAME (frames, 17), 9, 9)[GREEN], 0.75 * 255, 3);
}
GST_END_TEST

GST_START_TEST (hdr10_keeps_its_light_levels)
{
  const gchar *output = formats[__i__][0];

  write_hdr ("smpte2084");
  run_command (0, "", "-o %s -d 0 hdr.mp4", output);
  assert_probes_as (output, "stream:stream_side_data:frame_side_data",
      "color_transfer=smpte2084 max_content=1000 max_average=400");
  assert_probes_as (output, "stream_side_data:frame_side_data",
      __i__ == 3 ? "max_luminance=1000/1" : "max_luminance=10000000/10000");
}
GST_END_TEST

static gdouble
measure_error (const gchar *path, GPtrArray *lossless)
{
  g_autoptr (GPtrArray) frames = read_frames (path);
  gdouble sum = 0;

  for (guint i = 0; i < lossless->len; i++)
    sum += frame_mean_difference (FRAME (frames, i), FRAME (lossless, i));
  return sum;
}

#define FIRE "-l inferno --still 0.8 --in 0 --out 0.8 a.png"

GST_START_TEST (fire_is_as_sharp_in_webm_and_quality_changes_it)
{
  ffmpeg ("-f lavfi -i testsrc2=s=320x180 -frames 1 a.png");
  run_command (0, "", "-o lossless.mkv --encoder ffv1 " FIRE);
  g_autoptr (GPtrArray) lossless = read_frames ("lossless.mkv");
  gdouble errors[2][2];

  assert_probes_as ("lossless.mkv", "stream", "codec_name=ffv1");
  for (gint i = 0; i < 4; i++) {
    const gchar *output = i / 2 ? "out.webm" : "out.mp4";

    run_command (0, "", "-yo %s %s " FIRE, output, i % 2 ? "--quality 20" : "");
    errors[i / 2][i % 2] = measure_error (output, lossless);
  }
  fail_unless (errors[1][0] < 1.25 * errors[0][0]);
  fail_unless (errors[0][1] > 2 * errors[0][0]);
  fail_unless (errors[1][1] > 2 * errors[1][0]);
}
GST_END_TEST

static const gchar *const choices[][3] = {
  { "out.mov", "--encoder prores_ks --encoder alac",
      "codec_name=prores codec_name=alac bits_per_raw_sample=24" },
  { "out.mp4", "--encoder mjpeg --encoder flac",
      "codec_name=mjpeg codec_name=flac" },
  { "out.mkv", "--encoder utvideo", "codec_name=utvideo" },
  { "out.webm", "--encoder libvpx --alpha", "codec_name=vp8" },
};

GST_START_TEST (encoders_may_be_chosen)
{
  const gchar *path = choices[__i__][0];

  write_movie ("a.webm", "blue", 64, 40, 10, 440);
  run_command (0, "", "-o %s -d 0 %s a.webm", path, choices[__i__][1]);
  g_autoptr (GPtrArray) frames = read_frames (path);

  assert_probes_as (path, "stream", choices[__i__][2]);
  assert_near (share_of (FRAME (frames, 10), 0x0000ff), 1, 0);
}
GST_END_TEST

/* It is scaled as RGB, between two conversions with BT.601's matrix. */
GST_START_TEST (transparent_video_keeps_its_colors_when_it_is_scaled)
{
  ffmpeg (
      "-f lavfi -i color=0x1ec81e:s=64x64:d=0.2 -pix_fmt yuva420p -c:v ffv1 a.mkv");
  run_command (0, "", "-o out.mov -d 0 --alpha --size 128x128 a.mkv");
  g_autoptr (GPtrArray) frames = read_frames ("out.mov");

  assert_near (frame_at (FRAME (frames, 0), 64, 64)[GREEN], 200, 4);
}
GST_END_TEST

/* With no driver, libglvnd has no display to give. */
GST_START_TEST (only_a_burn_needs_gl)
{
  write_movie ("a.webm", "blue", 64, 40, 10, 440);
  write_still ("b.png", 50, 50, 0x80ff0000);
  g_setenv ("__EGL_VENDOR_LIBRARY_FILENAMES", "none", TRUE);
  run_command (0, "", "-o cuts.mp4 -d 0 --still 1 a.webm b.png");
  run_command (1, "EGL", "-o burns.mp4 a.webm b.png");
  assert_probes_as ("cuts.mp4", "stream", "nb_frames=30");
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_checked_fixture (tests, empty_scratch_folder, NULL);
  tcase_add_loop_test (tests, extension_chooses_the_codecs_and_color_is_tagged,
      0, G_N_ELEMENTS (formats));
  tcase_add_loop_test (
      tests, transparency_is_kept_where_the_container_can, 0, 3);
  tcase_add_loop_test (tests, alpha_that_is_opaque_stays_opaque, 0, 2);
  tcase_add_test (tests, prores_with_alpha_has_the_header_that_apple_needs);
  tcase_add_test (tests, alpha_is_kept_if_both_ends_show_it_or_if_asked);
  tcase_add_test (tests, first_input_decides_between_hdr_and_sdr);
  tcase_add_loop_test (
      tests, hdr10_keeps_its_light_levels, 0, G_N_ELEMENTS (formats));
  tcase_add_test (tests, fire_is_as_sharp_in_webm_and_quality_changes_it);
  tcase_add_loop_test (
      tests, encoders_may_be_chosen, 0, G_N_ELEMENTS (choices));
  tcase_add_test (tests, transparent_video_keeps_its_colors_when_it_is_scaled);
  tcase_add_test (tests, only_a_burn_needs_gl);
}
