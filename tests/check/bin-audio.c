/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The audio of dissolvetransition, with raw inputs. */

#include <gst/audio/audio.h>
#include <gst/controller/controller.h>

#include "recording.h"
#include "suite.h"

#define VIDEO(mark, settings) \
  " numberedsrc mark=" #mark " " settings " ! e.sink_" #mark " "
#define INPUT(mark, fields) \
  VIDEO (mark, "") WAVE (mark, fields) "! e.audio_" #mark " "
#define MONO "rate=8000,channels=1"
#define MIXED_INPUTS \
  INPUT (0, MONO) \
  INPUT (1, "rate=44100,channels=2") INPUT (2, "rate=22050,channels=1")

/* The audio sources have no end, so a clip's audio outlasts its video. */
static const ModelClip reel[] = { { 0, 0, 0, 2, 1, 0 },
  { 1, 1.5, 0.5, 2, 1, 0 }, { 2, 3, 0.5, 2, 1, 0 } };

#define assert_model(recording, clips, from, to) \
  assert_plays (recording, clips, G_N_ELEMENTS (clips), from, to, 1)

static Recording *
record (Player *player)
{
  Recording *recording = recording_new (player);

  player_run_to_end (player);
  return recording;
}

GST_START_TEST (reel_crossfades_any_rates_and_channels_at_constant_power)
{
  g_autoptr (Recording) recording =
      record (player_new (BIN_OF ("dissolve-out=0.5") MIXED_INPUTS));

  assert_model (recording, reel, 0, 5);
  assert_equals_int (recording->rate, 44100);
  assert_equals_int (recording->channels, 2);
}
GST_END_TEST

GST_START_TEST (cut_between_two_frames_loses_no_sample)
{
  /* One is before the instant that its frame shows, and one is after it. */
  const gdouble cut = __i__ ? 1.07 : 1.02;
  g_autoptr (Recording) recording = record (player_new (
      BIN_OF ("dissolve-out=1 sink_0::duration=%g sink_1::overlap=0")
          INPUT (0, MONO) INPUT (1, MONO),
      cut));

  for (guint i = 0; i < 2 * 8000; i++) {
    const Sample *sample = &g_array_index (recording->samples, Sample, i);
    const gint mark = sample->time > cut - 1e-6;

    assert_near (
        sample->value, wave_at (mark, sample->time - mark * cut), 1e-4);
  }
}
GST_END_TEST

GST_START_TEST (pair_crossfades_over_its_burn)
{
  const ModelClip pair[] = { reel[0], { 1, 1, 0.6, 2, 0.5, 0 } };
  g_autoptr (Recording) recording = record (player_new (
      BIN_OF ("dissolve-start=1 dissolve-duration=0.6 sink_1::volume=0.5")
          INPUT (0, MONO) INPUT (1, MONO)));

  assert_model (recording, pair, 0, 3);
}
GST_END_TEST

GST_START_TEST (audio_follows_keyframes_on_the_bin)
{
  const ModelClip pair[] = { reel[0], { 1, 0.5, 1, 2, 1, 0.5 } };
  g_autoptr (Recording) recording =
      recording_new (player_new (BIN_OF ("") INPUT (0, MONO) INPUT (1, MONO)));

  player_keyframe (
      recording->player, "amount", 0.0, 0.0, 0.5, 0.0, 1.5, 1.0, -1.0);
  player_run_to_end (recording->player);
  assert_model (recording, pair, 0, 2);
}
GST_END_TEST

GST_START_TEST (volume_follows_its_keyframes)
{
  g_autoptr (Recording) recording =
      recording_new (player_new (BIN_OF ("dissolve-out=1") INPUT (0, MONO)));
  g_autoptr (GstPad) pad =
      gst_element_get_static_pad (recording->player->element, "sink_0");
  g_autoptr (GstControlSource) ramp = gst_interpolation_control_source_new ();

  g_object_set (ramp, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  for (gint i = 0; i < 2; i++)
    gst_timed_value_control_source_set (
        GST_TIMED_VALUE_CONTROL_SOURCE (ramp), i * TENTHS (20), i);
  gst_object_add_control_binding (GST_OBJECT (pad),
      gst_direct_control_binding_new_absolute (
          GST_OBJECT (pad), "volume", ramp));
  player_run_to_end (recording->player);

  assert_equals_int (recording->samples->len, 2 * 8000);
  for (guint i = 0; i < recording->samples->len; i++) {
    const Sample *sample = &g_array_index (recording->samples, Sample, i);

    assert_near (
        sample->value, sample->time / 2 * wave_at (0, sample->time), 1e-4);
  }
}
GST_END_TEST

GST_START_TEST (sum_of_two_loud_inputs_does_not_clip)
{
#define LOUD(mark) \
  VIDEO (mark, "") \
  "audiotestsrc freq=500 volume=1 ! audio/x-raw,format=F32LE," MONO \
  " ! e.audio_" #mark
  g_autoptr (Recording) recording =
      record (player_new (BIN_OF ("dissolve-out=1") LOUD (0) LOUD (1)));
  gdouble peaks[30] = { 0 };

  for (guint i = 0; i < recording->samples->len; i++)
    peaks[i / 800] = fmax (peaks[i / 800],
        fabsf (g_array_index (recording->samples, Sample, i).value));
  for (gint i = 0; i < 30; i++)
    assert_near (peaks[i], 0.95, 0.0501);
  /* One input alone passes as it is. */
  assert_near (peaks[9], 1, 1e-6);
  assert_near (peaks[29], 1, 1e-6);
}
GST_END_TEST

GST_START_TEST (input_with_no_audio_is_silence)
{
  const ModelClip clips[] = { reel[0], { 1, 1.5, 0.5, 2, 0, 0 }, reel[2] };
  /* Or its branch is one that no stream is ever linked to. */
  g_autoptr (Recording) recording =
      record (player_new (BIN_OF ("dissolve-out=0.5") INPUT (0, MONO)
                              VIDEO (1, "") INPUT (2, MONO) "%s",
          __i__ ? "queue ! e.audio_1" : ""));

  assert_model (recording, clips, 0, 5);
}
GST_END_TEST

static const struct
{
  gdouble rate;
  gint from, to; /* in hundredths of a second */
} seeks[] = { { 1, 170, 500 }, { 1, 25, 333 }, { 1, 420, 500 }, { 2, 100, 400 },
  { 1, 0, 500 } };

GST_START_TEST (seek_moves_each_input_and_its_audio)
{
  g_autoptr (Recording) recording =
      recording_new (player_new (BIN_OF ("dissolve-out=0.5") MIXED_INPUTS));

  for (gsize i = 0; i < G_N_ELEMENTS (seeks); i++) {
    player_seek (recording->player, seeks[i].rate, TENTHS (seeks[i].from) / 10,
        seeks[i].to < 500 ? TENTHS (seeks[i].to) / 10 : GST_CLOCK_TIME_NONE);
    player_run_to_end (recording->player);
    assert_model (recording, reel, seeks[i].from / 100.0, seeks[i].to / 100.0);
  }
}
GST_END_TEST

/* The video's stream time starts at 5 s, as in MPEG-TS. Or it is a still. */
GST_START_TEST (audio_is_seeked_whatever_its_video_is)
{
  g_autoptr (Recording) recording = recording_new (
      player_new (BIN_OF ("dissolve-out=0.5 sink_0::duration=2")
                      VIDEO (0, "name=source %s") WAVE (0, MONO) "! e.audio_0",
          __i__ ? "frames=1 fps-n=0" : "first=5000000000 stated=7000000000"));

  if (__i__ == 0) {
    g_autoptr (GstPad) pad = gst_element_get_static_pad (
        player_get (recording->player, "source"), "src");

    gst_pad_set_offset (pad, -5 * GST_SECOND);
  }
  for (gint from = 12; from >= 0; from -= 6) {
    player_seek (recording->player, 1, TENTHS (from), GST_CLOCK_TIME_NONE);
    player_run_to_end (recording->player);
    assert_equals_int (recording->samples->len, (20 - from) * 800);
    for (guint i = 0; i < recording->samples->len; i++) {
      const Sample *sample = &g_array_index (recording->samples, Sample, i);

      assert_near (sample->value, wave_at (0, sample->time), 1e-4);
    }
  }
}
GST_END_TEST

GST_START_TEST (audio_plays_backwards_with_the_video)
{
  g_autoptr (Recording) recording =
      recording_new (player_new (BIN_OF ("dissolve-out=0.5") MIXED_INPUTS));

  player_seek (recording->player, -1, TENTHS (10), TENTHS (40));
  player_run_to_end (recording->player);
  assert_model (recording, reel, 1, 4);
}
GST_END_TEST

GST_START_TEST (either_output_may_stay_unlinked)
{
  gint n_buffers = 0;
  g_autoptr (Player) player = player_new (
      "dissolvetransition name=e dissolve-out=0.5 e.%s ! fakesink name=out" MIXED_INPUTS,
      __i__ ? "audio" : "video");

  player_probe (player, "out", "sink", GST_PAD_PROBE_TYPE_BUFFER, count_probe,
      &n_buffers);
  player_run_to_end (player);
  assert_equals_int (n_buffers, 50);
}
GST_END_TEST

/* As an MP3 encoder does, downstream lists mono first. */
GST_START_TEST (surround_is_mixed_to_the_most_channels_that_downstream_takes)
{
  g_autoptr (Player) player = player_new (
      "dissolvetransition name=e dissolve-out=1 e.audio ! audio/x-raw,channels=1,rate=48000;audio/x-raw,channels=2,rate=48000 ! appsink name=sink" INPUT (
          0, "rate=8000,channels=6,channel-mask=(bitmask)0xc0f"));
  GstAudioInfo info;

  player_play (player);
  g_autoptr (GstSample) sample = player_pull_sample (player);
  fail_unless (gst_audio_info_from_caps (&info, gst_sample_get_caps (sample)));
  assert_equals_int (info.channels, 2);
}
GST_END_TEST

GST_START_TEST (audio_with_no_video_is_an_error)
{
  g_autoptr (Player) player = player_new (
      BIN_OF ("dissolve-out=1") VIDEO (0, "") WAVE (1, MONO) "! e.audio_1");

  gst_element_set_state (player->pipeline, GST_STATE_PAUSED);
  player_expect (player, GST_MESSAGE_ERROR, "audio_1 has no video");
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  register_numbered_elements ();
  tcase_add_test (
      tests, reel_crossfades_any_rates_and_channels_at_constant_power);
  tcase_add_loop_test (tests, cut_between_two_frames_loses_no_sample, 0, 2);
  tcase_add_test (tests, pair_crossfades_over_its_burn);
  tcase_add_test (tests, audio_follows_keyframes_on_the_bin);
  tcase_add_test (tests, volume_follows_its_keyframes);
  tcase_add_test (tests, sum_of_two_loud_inputs_does_not_clip);
  tcase_add_loop_test (tests, input_with_no_audio_is_silence, 0, 2);
  tcase_add_test (tests, seek_moves_each_input_and_its_audio);
  tcase_add_loop_test (tests, audio_is_seeked_whatever_its_video_is, 0, 2);
  tcase_add_test (tests, audio_plays_backwards_with_the_video);
  tcase_add_loop_test (tests, either_output_may_stay_unlinked, 0, 2);
  tcase_add_test (
      tests, surround_is_mixed_to_the_most_channels_that_downstream_takes);
  tcase_add_test (tests, audio_with_no_video_is_an_error);
}
