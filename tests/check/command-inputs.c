/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The command with the codecs and containers of GStreamer's other plugin sets.
 */

#include "command.h"
#include "suite.h"

#define N_CLIPS 50

/* Half a second of black and then of white. The tone starts with the white. */
static void
write_clapper (const gchar *path, gint fps, gint rate, const gchar *video,
    const gchar *audio, const gchar *muxer)
{
  write_with (
      "%s name=mux ! filesink location=%s "
      "concat name=v ! video/x-raw,format=I420,width=64,height=64,framerate=%d/1 ! identity single-segment=true ! %s ! queue ! mux. "
      "videotestsrc pattern=black num-buffers=%d ! v. videotestsrc pattern=white num-buffers=%d ! v. "
      "concat name=a ! audio/x-raw,format=S16LE,rate=%d,channels=1 ! identity single-segment=true ! audioconvert ! %s ! queue max-size-time=0 ! mux. "
      "audiotestsrc wave=silence samplesperbuffer=%d num-buffers=1 ! a. audiotestsrc freq=1000 samplesperbuffer=%d num-buffers=1 ! a.",
      muxer, path, fps, video, fps / 2, fps / 2, rate, audio, rate / 2,
      rate / 2);
}

/* Seconds by which each tone is later than its white. */
static GArray *
measure_delays (const gchar *path)
{
  g_autoptr (GPtrArray) frames = read_frames (path);
  g_autoptr (GArray) sound = read_sound (path);
  GArray *delays = g_array_new (FALSE, FALSE, sizeof (gdouble));

  for (guint i = 1; i < frames->len; i++) {
    if (frame_at (FRAME (frames, i), 32, 32)[GREEN] < 250 ||
        frame_at (FRAME (frames, i - 1), 32, 32)[GREEN] > 5)
      continue;

    const gdouble flash = (gdouble) FRAME (frames, i)->time / GST_SECOND;
    guint at = (guint) ((flash - 0.1) * SOUND_RATE);
    while (at < sound->len && fabs (g_array_index (sound, gdouble, at)) < 0.3)
      at++;

    const gdouble delay = (gdouble) at / SOUND_RATE - flash;
    g_array_append_val (delays, delay);
  }
  return delays;
}

GST_START_TEST (sound_stays_with_the_picture_through_fifty_clips)
{
  const gchar *outputs[] = { "out.mp4", "out.mkv", "out.webm", "alpha.webm",
    "libav.mov" };
  const gchar *names[] = { "a.mp4", "b.ts", "c.webm" };
  const gchar *output = outputs[__i__];
  const gint n_clips = __i__ == 0 ? N_CLIPS : 3;
  g_autoptr (GString) inputs = g_string_new (NULL);
  /* The clips' own encoders prime, and their muxers do not say so. */
  const gdouble own_delays[] = { 1024.0 / 44100, 256.0 / 48000, 0 };

  write_clapper (names[0], 60, 44100, "x264enc", "avenc_aac", "mp4mux");
  write_clapper (names[1], 30, 48000, "x264enc", "avenc_ac3", "mpegtsmux");
  write_clapper (names[2], 20, 32000, "vp8enc", "vorbisenc", "webmmux");
  for (gint i = 0; i < n_clips; i++)
    g_string_append_printf (inputs, " %s", names[i % 3]);

  if (g_str_has_prefix (output, "libav"))
    g_setenv ("GST_PLUGIN_FEATURE_RANK", "avenc_aac:MAX", TRUE);
  run_command (0, "", "-o %s -l fade -d 0.2 %s %s", output,
      g_str_has_prefix (output, "alpha") ? "--set background-color=0" : "",
      inputs->str);
  g_autoptr (GArray) delays = measure_delays (output);

  assert_equals_int (delays->len, n_clips);
  /* A fifth of a frame, and a sixth of AAC's priming. */
  for (guint i = 0; i < delays->len; i++)
    assert_near (g_array_index (delays, gdouble, i), own_delays[i % 3], 0.0035);
}
GST_END_TEST

GST_START_TEST (transparency_is_kept_where_the_container_can)
{
  const gchar *outputs[] = { "out.mov", "out.webm", "out.mp4" };
  const gboolean keeps_alpha = __i__ < 2;

  write_still ("veil.png", 64, 40, 0x8000ff00);
  run_command (
      0, "", "-o %s -l fade --fps 10 --still 14 veil.png", outputs[__i__]);
  g_autoptr (GPtrArray) frames = read_frames (outputs[__i__]);
  const guint8 *veil = frame_at (FRAME (frames, 125), 30, 20);

  /* GStreamer's decoder of VP9 with alpha may drop the last frame. */
  assert_near (frames->len, 140, __i__ == 1);
  assert_equals_int (
      frame_at (FRAME (frames, 0), 30, 20)[ALPHA], keeps_alpha ? 0 : 255);
  assert_near (veil[ALPHA], keeps_alpha ? 128 : 255, 2);
  assert_near (veil[GREEN], keeps_alpha ? 255 : 128, 4);
  assert_near (veil[RED], 0, 4);
}
GST_END_TEST

GST_START_TEST (webm_with_alpha_has_a_length_and_can_be_sought)
{
  write_still ("veil.png", 64, 40, 0x8000ff00);
  run_command (0, "", "-o out.webm -l fade --fps 10 --still 14 veil.png");
  g_autoptr (Player) player = player_new (
      "filesrc location=out.webm ! matroskademux name=e ! appsink name=sink sync=false");

  player_pause (player);
  assert_near (player_duration (player), 14, 0.001);
  fail_unless (gst_element_seek_simple (player->pipeline, GST_FORMAT_TIME,
      GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_KEY_UNIT | GST_SEEK_FLAG_SNAP_BEFORE,
      13 * GST_SECOND));
  player_play (player);
  g_autoptr (GstSample) sample = player_pull_sample (player);
  GstBuffer *key = gst_sample_get_buffer (sample);
  assert_equals_uint64 (GST_BUFFER_PTS (key), 12 * GST_SECOND);
  fail_unless (gst_buffer_get_video_codec_alpha_meta (key));
}
GST_END_TEST

GST_START_TEST (opaque_picture_gives_an_ordinary_mov)
{
  write_still ("green.png", 64, 40, 0xff00ff00);
  run_command (0, "", "-o OUT.MOV -d 0 --still 0.2 green.png");
  assert_decodes_as ("OUT.MOV", "video", "format=I420,colorimetry=bt709");
}
GST_END_TEST

GST_START_TEST (first_input_decides_between_hdr_and_sdr)
{
  write_with (
      "videotestsrc num-buffers=10 ! video/x-raw,format=I420_10LE,colorimetry=bt2100-hlg,width=64,height=64,framerate=10/1 ! "
      "x264enc ! mp4mux ! filesink location=hlg.mp4");
  write_still ("white.png", 64, 64, 0xffffffff);
  run_command (0, "", "-o hdr.mp4 -l fade -d 0.2 --still 1 hlg.mp4 white.png");
  run_command (0, "", "-o sdr.mp4 -l fade -d 0.2 --still 1 white.png hlg.mp4");
  g_autoptr (GPtrArray) frames = read_frames ("hdr.mp4");

  assert_decodes_as (
      "hdr.mp4", "video", "format=I420_10LE,colorimetry=bt2100-hlg");
  assert_decodes_as ("sdr.mp4", "video", "format=I420,colorimetry=bt709");
  assert_near (frame_at (FRAME (frames, 17), 9, 9)[GREEN], 0.75 * 255, 3);
}
GST_END_TEST

#define H264_OF(pattern, side) \
  "videotestsrc num-buffers=5 pattern=" pattern \
  " ! video/x-raw,format=I420,width=" side ",height=" side \
  ",framerate=10/1 ! x264enc"

/* Two recordings, end to end in one file. */
static void
write_both (const gchar *path, const gchar *first, const gchar *second)
{
  const gchar *launches[] = { first, second };

  for (gsize i = 0; i < G_N_ELEMENTS (launches); i++)
    write_with ("%s ! filesink append=true location=%s", launches[i], path);
}

GST_START_TEST (streams_that_state_no_length_play_whole)
{
  write_with (
      H264_OF ("red", "64") " ! mpegtsmux ! filesink location=short.ts");
  write_both ("growing.h264",
      H264_OF ("green", "32") " ! video/x-h264,stream-format=byte-stream",
      H264_OF ("blue", "96") " ! video/x-h264,stream-format=byte-stream");
  run_command (0, "", "-o out.mp4 -d 0 short.ts growing.h264");
  g_autoptr (GPtrArray) frames = read_frames ("out.mp4");

  assert_equals_int (frames->len, 15);
  for (guint i = 0; i < frames->len; i++)
    assert_near (share_of (FRAME (frames, i), 0xff0000 >> i / 5 * 8), 1, 0);
}
GST_END_TEST

GST_START_TEST (recording_whose_tracks_are_replaced_plays_on)
{
  write_both ("two.ts",
      H264_OF ("red", "64") " ! mux.sink_65 mpegtsmux name=mux",
      H264_OF ("blue", "32") " ! mux.sink_66 mpegtsmux name=mux");
  run_command (0, "", "-o out.mp4 -d 0 two.ts");
  g_autoptr (GPtrArray) frames = read_frames ("out.mp4");

  assert_near (share_of (FRAME (frames, 0), 0xff0000), 1, 0);
  assert_near (share_of (FRAME (frames, frames->len - 1), 0x0000ff), 1, 0);
}
GST_END_TEST

/* Each frame has the bars in another place. */
#define BARS(settings, fields) \
  "videotestsrc horizontal-speed=3 num-buffers=20 " settings \
  " ! video/x-raw,format=I420,width=64,height=64,framerate=25/1" fields " ! "

GST_START_TEST (awkward_timestamps_leave_every_frame_in_its_place)
{
  const gchar *b_frames =
      BARS ("", "") "avenc_mpeg4 max-bframes=2 bitrate=2000000 ! avimux";
  const gchar *fields = BARS (
      "", ",interlace-mode=interleaved") "x264enc interlaced=true ! mpegtsmux";
  const gchar *empty_edit =
      "audiotestsrc num-buffers=90 ! audioconvert ! avenc_aac ! queue ! mux. " BARS (
          "timestamp-offset=2000000000", "") "jpegenc ! qtmux name=mux";
  const gchar *writer =
      (const gchar *[]){ b_frames, fields, empty_edit }[__i__];

  write_with ("%s ! filesink location=in", writer);
  write_with (BARS ("", "") "matroskamux ! filesink location=plain.mkv");
  run_command (0, writer == empty_edit ? "2.0 s of sound before" : "",
      "-o out.mp4 -d 0 in");
  g_autoptr (GPtrArray) plain = read_frames ("plain.mkv");
  g_autoptr (GPtrArray) out = read_frames ("out.mp4");

  assert_equals_int (out->len, 20);
  for (guint i = 0; i < out->len; i++) {
    assert_equals_int (find_likest (plain, FRAME (out, i)), i);
    /* Two codecs, on sharp edges and a patch of noise. */
    assert_near (
        frame_mean_difference (FRAME (plain, i), FRAME (out, i)), 0, 10);
  }
}
GST_END_TEST

GST_START_TEST (picture_that_freezes_from_damage_is_warned_of)
{
  g_autofree gchar *bytes = NULL;
  gsize size = 0;

  write_with (
      "videotestsrc pattern=snow num-buffers=50 ! video/x-raw,format=I420,width=64,height=64,framerate=25/1 ! "
      "x264enc pass=quant ! mp4mux ! filesink location=a.mp4");
  fail_unless (g_file_get_contents ("a.mp4", &bytes, &size, NULL));
  memset (bytes + size / 4, 0, size / 2);
  write_file ("a.mp4", bytes, (gssize) size);
  run_command (0, "a.mp4: it is damaged", "-o out.mp4 -d 0 a.mp4");
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_checked_fixture (tests, empty_scratch_folder, NULL);
  tcase_add_loop_test (
      tests, sound_stays_with_the_picture_through_fifty_clips, 0, 5);
  tcase_add_loop_test (
      tests, transparency_is_kept_where_the_container_can, 0, 3);
  tcase_add_test (tests, webm_with_alpha_has_a_length_and_can_be_sought);
  tcase_add_test (tests, opaque_picture_gives_an_ordinary_mov);
  tcase_add_test (tests, first_input_decides_between_hdr_and_sdr);
  tcase_add_loop_test (
      tests, awkward_timestamps_leave_every_frame_in_its_place, 0, 3);
  tcase_add_test (tests, picture_that_freezes_from_damage_is_warned_of);
  tcase_add_test (tests, recording_whose_tracks_are_replaced_plays_on);
  tcase_add_test (tests, streams_that_state_no_length_play_whole);
}
