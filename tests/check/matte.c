/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The transition's matte pad. Most tests use a numberedsrc as a track matte
 * between an input with no green and one with full green. The output's green is
 * then the matte's frame number. */

#include "numbered.h"
#include "suite.h"

#define TRACK_MATTE(settings) \
  "gldissolvetransition name=e matte-mode=track " settings TO_SINK
#define INPUT(pad, settings) \
  " numberedsrc " settings " ! glupload ! e.sink_" #pad " "
#define NO_GREEN(pad, settings) INPUT (pad, "mark=0 " settings)
#define FULL_GREEN(pad, settings) INPUT (pad, "mark=255 " settings)
#define PAIR NO_GREEN (0, "frames=30") FULL_GREEN (1, "frames=30")
#define REEL \
  NO_GREEN (0, "") FULL_GREEN (1, "") NO_GREEN (2, "") FULL_GREEN (3, "")
#define MATTE_SOURCE(settings) " numberedsrc " settings " ! glupload"
#define MATTE(settings) MATTE_SOURCE (settings) " name=matte ! e.matte "
#define TIMED "dissolve-start=1 dissolve-duration=1"

#define FULL 255

static gint
green_of (const Frame *frame)
{
  return frame_at (frame, 0, 0)[GREEN];
}

#define assert_green(frames, index, green) \
  G_STMT_START \
  { \
    fail_unless (green_of (FRAME (frames, index)) == (green), \
        "frame %d has %d green, not %d", index, \
        green_of (FRAME (frames, index)), green); \
  } \
  G_STMT_END

/* Checks a one-second burn that begins at frame `start`, with a 10 fps
 * matte. */
static void
assert_burn (GPtrArray *frames, gint start, gboolean is_to_green)
{
  for (gint i = 0; i <= 10; i++) {
    const gint weight = i < 10 ? i : FULL;

    assert_green (frames, start + i, is_to_green ? weight : FULL - weight);
  }
}

static const struct
{
  const gchar *settings;
  gint fps, n_frames;
} mattes[] = {
  { "", 10, 20 },
  { "frames=4", 10, 4 },
  { "frames=100", 10, 100 },
  { "fps-n=30 frames=60", 30, 60 },
  { "fps-n=5", 5, 20 },
  { "first=7000000000", 10, 20 },
  { "key-frames=4", 10, 20 },
  { "stated=-1", 10, 20 },
};

GST_START_TEST (matte_plays_from_the_start_of_the_burn_and_is_held)
{
  g_autoptr (Player) player = player_new (
      TRACK_MATTE (TIMED) PAIR MATTE ("%s"), mattes[__i__].settings);
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  /* The matte does not affect the output's length or frame rate. */
  assert_equals_int (frames->len, 40);
  for (gint i = 0; i < 40; i++) {
    const gint number =
        MIN ((i - 10) * mattes[__i__].fps / 10, mattes[__i__].n_frames - 1);

    assert_green (frames, i, i <= 10 ? 0 : i < 20 ? number : FULL);
  }

  const gint seek_targets[] = { 17, 3, 25, 11 };
  for (gsize i = 0; i < G_N_ELEMENTS (seek_targets); i++) {
    player_seek (player, 1, TENTHS (seek_targets[i]), GST_CLOCK_TIME_NONE);
    assert_replays (player, frames, seek_targets[i], 40 - seek_targets[i]);
  }
}
GST_END_TEST

GST_START_TEST (each_burn_of_a_reel_restarts_the_matte)
{
  g_autoptr (Player) player =
      player_new (TRACK_MATTE ("dissolve-out=1 sink_2::overlap=%d")
                      REEL MATTE ("frames=%d"),
          __i__ == 2 ? 0 : 1, __i__ ? 100 : 10);
  g_autoptr (GPtrArray) frames = player_pull_all (player);
  const gint last_start = __i__ == 2 ? 40 : 30;

  assert_equals_int (frames->len, last_start + 20);
  assert_burn (frames, 10, TRUE);
  if (__i__ < 2)
    assert_burn (frames, 20, FALSE);
  assert_burn (frames, last_start, TRUE);

  const gint seek_targets[] = { 19, 34, 0, 45 };
  for (gsize i = 0; i < G_N_ELEMENTS (seek_targets); i++) {
    player_seek (player, 1, TENTHS (seek_targets[i]), GST_CLOCK_TIME_NONE);
    assert_replays (
        player, frames, seek_targets[i], frames->len - seek_targets[i]);
  }
  player_seek (player, 1, TENTHS (15), TENTHS (33));
  assert_replays (player, frames, 15, 18);
}
GST_END_TEST

GST_START_TEST (matte_plays_backwards)
{
  g_autoptr (Player) player = __i__
      ? player_new (TRACK_MATTE ("dissolve-out=0.6") REEL MATTE (""))
      : player_new (TRACK_MATTE (TIMED) PAIR MATTE (""));
  g_autoptr (GPtrArray) forwards = player_pull_all (player);

  player_seek (player, -1, 0, TENTHS (forwards->len));
  g_autoptr (GPtrArray) backwards = player_pull_all (player);
  assert_equals_int (backwards->len, forwards->len);
  for (guint i = 0; i < forwards->len; i++)
    assert_same_frame (
        FRAME (backwards, i), FRAME (forwards, forwards->len - 1 - i));
}
GST_END_TEST

GST_START_TEST (unseekable_matte_continues_with_a_warning)
{
  g_autoptr (Player) player = player_new (
      TRACK_MATTE ("dissolve-out=0.5") REEL MATTE ("refuses=1 frames=100"));
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  player_expect (player, GST_MESSAGE_WARNING, "cannot seek");
  assert_green (frames, 19, 4);
  assert_green (frames, 31, FULL - 5);
  assert_green (frames, 46, 9);
  fail_if (gst_element_seek_simple (
      player->pipeline, GST_FORMAT_TIME, GST_SEEK_FLAG_FLUSH, 0));
}
GST_END_TEST

GST_START_TEST (still_matte_is_the_map_of_every_burn)
{
  write_file ("ramp.raw", "\x40\xbf\0\0", 4);
  g_autoptr (Player) player = player_new (
      "gldissolvetransition name=e burn-style=none dissolve-out=1" TO_SINK REEL
      "filesrc location=ramp.raw ! rawvideoparse format=gray8 width=2 height=1 ! videoconvert ! glupload ! e.matte");
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  /* The matte's two columns have the values 0.25 and 0.75. */
  for (gint burn = 1; burn <= 3; burn++) {
    const gint incoming = burn % 2 * FULL;

    for (gint i = 0; i < 10; i++)
      for (gint x = 0; x < 2; x++)
        assert_equals_int (
            frame_at (FRAME (frames, 10 * burn + i), x, 0)[GREEN],
            i > 2.5 + 5 * x ? incoming : FULL - incoming);
  }
  player_seek (player, 1, TENTHS (24), GST_CLOCK_TIME_NONE);
  assert_replays (player, frames, 24, 26);
}
GST_END_TEST

GST_START_TEST (matte_plays_with_the_inputs_if_amount_is_set_or_bound)
{
  g_autoptr (Player) player =
      player_new (TRACK_MATTE ("amount=0.5") PAIR MATTE ("frames=25"));

  if (__i__)
    player_keyframe (player, "amount", 0.0, 0.1, 3.0, 0.9, -1.0);
  g_autoptr (GPtrArray) frames = player_pull_all (player);
  assert_equals_int (frames->len, 30);
  for (gint i = 0; i < 30; i++)
    assert_green (frames, i, MIN (i, 24));
  player_seek (player, 1, TENTHS (12), GST_CLOCK_TIME_NONE);
  assert_replays (player, frames, 12, 18);
}
GST_END_TEST

GST_START_TEST (map_mode_compares_each_matte_frame_with_the_amount)
{
  g_autoptr (Player) player = player_new (
      "gldissolvetransition name=e burn-style=none amount=0.2" TO_SINK PAIR
          MATTE ("fps-n=100 frames=250"));
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  /* The matte's frames are 3, 13, 23 and so on, and the threshold is 51. */
  for (gint i = 0; i < 30; i++)
    assert_green (frames, i, i < 5 ? FULL : 0);
}
GST_END_TEST

typedef void (*Action) (Player *player, gint frame);

typedef struct
{
  Player *player;
  Action action;
} Script;

static GstPadProbeReturn
run_action_after_frame (GstPad *pad, GstPadProbeInfo *probe, gpointer data)
{
  const Script *script = data;

  script->action (
      script->player, (gint) (GST_BUFFER_PTS (probe->data) / TENTHS (1)));
  return GST_PAD_PROBE_OK;
}

/* Calls `action` after each frame, before the element starts the next one. */
static GPtrArray *
play_script (Player *player, Action action)
{
  static Script script;

  script = (Script){ player, action };
  player_probe (player, "e", "src", GST_PAD_PROBE_TYPE_BUFFER,
      run_action_after_frame, &script);
  return player_pull_all (player);
}

static void
take_there_and_back (Player *player, gint frame)
{
  if (frame == 3 || frame == 16)
    player_take (player, frame == 3, 1);
}

GST_START_TEST (each_take_restarts_the_matte)
{
  g_autoptr (Player) player =
      player_new (TRACK_MATTE ("") PAIR MATTE ("frames=10"));
  g_autoptr (GPtrArray) frames = play_script (player, take_there_and_back);

  assert_burn (frames, 4, TRUE);
  assert_burn (frames, 17, FALSE);
}
GST_END_TEST

static void
animate_in_two_steps (Player *player, gint frame)
{
  if (frame == 6)
    player_animate (player, 0.5, 0.3);
  if (frame == 11)
    player_animate (player, 1, 0.5);
}

GST_START_TEST (only_an_animation_from_0_or_1_restarts_the_matte)
{
  g_autoptr (Player) player = player_new (TRACK_MATTE ("") PAIR MATTE (""));
  g_autoptr (GPtrArray) frames = play_script (player, animate_in_two_steps);

  assert_burn (frames, 7, TRUE);
}
GST_END_TEST

static void
add_and_remove (Player *player, gint frame)
{
  if (frame == 4)
    player_add_input (player, "late", MATTE_SOURCE (""), "matte");
  if (frame == 14) {
    g_autoptr (GstPad) pad =
        gst_element_get_static_pad (player->element, "matte");

    /* The matte's source must stop before it is unlinked, or it posts an
     * error. */
    gst_pad_send_event (pad, gst_event_new_flush_start ());
    gst_element_set_state (player_get (player, "late"), GST_STATE_NULL);
    player_remove_input (player, "late");
  }
}

GST_START_TEST (matte_may_be_added_and_removed_while_playing)
{
  g_autoptr (Player) player =
      player_new (TRACK_MATTE (PLAIN_WIPE " amount=0.5") PAIR);
  g_autoptr (GPtrArray) frames = play_script (player, add_and_remove);

  assert_equals_int (frames->len, 30);
  for (gint i = 0; i < 30; i++) {
    if (i > 4 && i <= 14)
      assert_green (frames, i, i - 5);
    else
      assert_wipe (FRAME (frames, i), 0, i, FULL, i, 0.5);
  }
}
GST_END_TEST

GST_START_TEST (matte_with_no_b_burns_to_the_background)
{
  static const gchar *const inputs[] = { "frames=25", "frames=20", "frames=12",
    "frames=1 fps-n=0" };
  static const guint lengths[] = { 25, 20, 21, 51 };
  g_autoptr (Player) player =
      player_new (TRACK_MATTE (TIMED " background-color=0xff00ff00")
                      NO_GREEN (0, "%s") MATTE (""),
          inputs[__i__]);
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  /* An input that is too short is held until it has dissolved. A still plays at
   * 25 fps. */
  assert_equals_int (frames->len, lengths[__i__]);
  assert_green (frames, __i__ == 3 ? 38 : 15, 5);
  assert_green (frames, frames->len - 1, __i__ == 1 ? 9 : FULL);
}
GST_END_TEST

GST_START_TEST (matte_from_the_source_of_an_input_stays_in_sync_with_it)
{
  g_autoptr (Player) player = player_new (TRACK_MATTE (TIMED)
          FULL_GREEN (1, "") "numberedsrc frames=30 ! glupload ! tee name=t "
                             "t. ! queue ! e.sink_0 t. ! queue ! e.matte");
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  assert_green (frames, 15, 15);
  player_seek (player, 1, TENTHS (13), GST_CLOCK_TIME_NONE);
  assert_replays (player, frames, 13, 17);
}
GST_END_TEST

GST_START_TEST (link_that_names_no_pad_never_gets_the_matte_pad)
{
  g_autoptr (Player) player = player_new (TRACK_MATTE ("") MATTE_SOURCE (
      "") " ! e." MATTE_SOURCE ("") " ! e." MATTE_SOURCE ("") " ! e.");
  g_autoptr (GstPad) third =
      gst_element_get_static_pad (player->element, "sink_2");
  g_autoptr (GstPad) matte =
      gst_element_get_static_pad (player->element, "matte");

  fail_unless (third);
  fail_if (matte);
}
GST_END_TEST

GST_START_TEST (empty_matte_is_an_error)
{
  g_autoptr (Player) player =
      player_new (TRACK_MATTE (TIMED) PAIR MATTE ("frames=0"));

  player_play (player);
  player_expect (
      player, GST_MESSAGE_ERROR, "matte ended before its first frame");
}
GST_END_TEST

#define LIVE(color) \
  " videotestsrc is-live=true pattern=" color \
  " ! video/x-raw,format=RGBA,width=16,height=16,framerate=50/1 ! glupload "

#define LIVE_PAIR LIVE ("black") "! e.sink_0" LIVE ("green") "! e.sink_1"

/* Waits for the expected frame, so a slow machine only takes longer. */
static void
await_green (Player *player, gint green)
{
  for (gint i = 0; i < 1500; i++) {
    g_autoptr (Frame) frame = player_pull (player);

    if (green_of (frame) == green && frame_at (frame, 0, 0)[ALPHA] == FULL)
      return;
  }
  ck_abort_msg ("%d green never came", green);
}

/* A live output does not wait for the matte's seek. So it may show an earlier
 * matte frame than is due, but never a later one. */
GST_START_TEST (live_burn_never_shows_a_matte_frame_left_from_the_last_burn)
{
  g_autoptr (Player) player = player_new (TRACK_MATTE (
      "burn-style=none amount=0.5") LIVE_PAIR MATTE ("fps-n=50 frames=15"));

  player_play (player);
  await_green (player, 14);
  for (gint burn = 0; burn < 2; burn++) {
    player_set (player, "amount=0");
    await_green (player, 0);
    player_animate (player, 1, 1000);
    for (gint i = 0, green = 0; green < 14; i++) {
      g_autoptr (Frame) frame = player_pull (player);

      green = green_of (frame);
      fail_unless (green <= i && i < 1500, "frame %d shows %d", i, green);
    }
  }
}
GST_END_TEST

GST_START_TEST (live_matte_is_used_as_it_arrives)
{
  g_autoptr (Player) player =
      player_new (TRACK_MATTE ("burn-style=none amount=0.5") LIVE_PAIR LIVE (
          "solid-color foreground-color=0xff4d0000") "! e.matte");

  player_play (player);
  await_green (player, 0x4d);
}
GST_END_TEST

#define A_COLOR 0xff204060
#define B_COLOR 0xffe0c0a0

/* Draws one 16x16 frame from A to B through the matte. */
static Frame *
draw_through (const Frame *matte, const gchar *settings)
{
  g_autoptr (Player) rig = rig_new (TRANSITION, settings);
  g_autoptr (Frame) a = frame_new_solid (16, 16, A_COLOR);
  g_autoptr (Frame) b = frame_new_solid (16, 16, B_COLOR);

  player_add_input (
      rig, "feed", "appsrc name=matte format=time ! glupload", "matte");
  rig_push_next (rig, "matte", &matte->info, frame_to_buffer (matte));
  gst_app_src_end_of_stream (GST_APP_SRC (player_get (rig, "matte")));
  return rig_draw_pair (rig, a, b);
}

static const struct
{
  const gchar *colorimetry;
  GstVideoFormat format;
  gint black, white, chroma;
} color_reprs[] = {
  { "bt709", GST_VIDEO_FORMAT_I420, 16, 235, 128 },
  { "bt601", GST_VIDEO_FORMAT_NV12, 16, 235, 128 },
  { "1:3:5:1", GST_VIDEO_FORMAT_I420, 0, 255, 128 },
  { "bt709", GST_VIDEO_FORMAT_P010_10LE, 64, 940, 512 },
};

/* The matte is smaller than the frame and has another aspect ratio. Its left
 * half is black. */
GST_START_TEST (yuv_matte_reaches_black_and_white_and_is_stretched)
{
  static const gchar *const settings[] = { "matte-mode=track amount=0.5",
    "burn-style=none amount=0.004", "burn-style=none amount=0.996" };
  const gint chroma = color_reprs[__i__].chroma;
  g_autoptr (Frame) matte = frame_new_flat (color_reprs[__i__].format, 8, 2,
      color_reprs[__i__].colorimetry,
      (gint[]){ color_reprs[__i__].black, chroma, chroma });

  FOR_EACH_PIXEL (matte, x, y)
    if (x >= 4)
      frame_set_code (matte, 0, x, y, color_reprs[__i__].white);

  for (gsize i = 0; i < G_N_ELEMENTS (settings); i++) {
    g_autoptr (Frame) frame = draw_through (matte, settings[i]);

    for (gint y = 0; y < 16; y++) {
      assert_pixel (frame, 1, y, i == 0 ? A_COLOR : B_COLOR);
      assert_pixel (frame, 14, y, i == 0 ? B_COLOR : A_COLOR);
    }
  }
}
GST_END_TEST

GST_START_TEST (ends_are_exact_with_any_matte)
{
  g_autoptr (Frame) matte = frame_new_random (GST_VIDEO_FORMAT_RGBA, 9, 7, 1);
  g_autofree gchar *settings = g_strdup_printf (
      "matte-mode=%s amount=%d", __i__ / 2 ? "track" : "map", __i__ % 2);
  g_autoptr (Frame) frame = draw_through (matte, settings);

  FOR_EACH_PIXEL (frame, x, y)
    assert_pixel (frame, x, y, __i__ % 2 ? B_COLOR : A_COLOR);
}
GST_END_TEST

GST_START_TEST (noise_channel_selects_the_matte_channel)
{
  static const struct
  {
    const gchar *settings;
    gdouble weight;
  } cases[] = {
    { "", 0.2 },
    { "noise-channel=luma", 0.2126 * 0.2 + 0.7152 * 0.6 + 0.0722 },
    { "noise-channel=luma noise-equalize=true", 1 },
    { "noise-channel=alpha", 0.8 },
    { "invert=true", 0.8 },
  };
  g_autoptr (Frame) matte = frame_new_solid (4, 4, 0xcc3399ff);
  g_autofree gchar *settings =
      g_strconcat ("matte-mode=track amount=0.1 ", cases[__i__].settings, NULL);
  g_autoptr (Frame) frame = draw_through (matte, settings);

  /* A's red is 0x20, and B's 0xe0. The output is rounded to a code. */
  assert_near (
      frame_at (frame, 8, 8)[RED], 0x20 + 0xc0 * cases[__i__].weight, 1);
}
GST_END_TEST

static const struct
{
  const gchar *source, *caps, *settings, *advice;
} channel_cases[] = {
  { "foreground-color=0xff0000ff", "RGBA", "", "noise-channel=luma" },
  { "foreground-color=0xff0000ff", "RGBA", "noise-channel=luma", NULL },
  { "background-color=0x00ffffff", "RGBA", "", "noise-channel=alpha" },
  { "", "I420", "", NULL },
  { "", "I420", "noise-channel=alpha", "noise-channel=red" },
  { "foreground-color=0xff00ff00", "NV12,interlace-mode=interleaved", "",
      "noise-channel=luma" },
};

/* The Player fails the test on any further warning. */
GST_START_TEST (flat_channel_gets_one_warning)
{
  g_autoptr (Player) player = player_new (TRACK_MATTE ("dissolve-out=1 %s") REEL
      "videotestsrc pattern=bar %s num-buffers=10 ! video/x-raw,width=280,height=160,framerate=10/1,format=%s ! glupload ! e.matte",
      channel_cases[__i__].settings, channel_cases[__i__].source,
      channel_cases[__i__].caps);
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  assert_equals_int (frames->len, 50);
  if (channel_cases[__i__].advice)
    player_expect (player, GST_MESSAGE_WARNING, channel_cases[__i__].advice);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  register_numbered_source ();
  tcase_add_loop_test (tests,
      matte_plays_from_the_start_of_the_burn_and_is_held, 0,
      G_N_ELEMENTS (mattes));
  tcase_add_loop_test (tests, each_burn_of_a_reel_restarts_the_matte, 0, 3);
  tcase_add_loop_test (tests, matte_plays_backwards, 0, 2);
  tcase_add_test (tests, unseekable_matte_continues_with_a_warning);
  tcase_add_test (tests, still_matte_is_the_map_of_every_burn);
  tcase_add_loop_test (
      tests, matte_plays_with_the_inputs_if_amount_is_set_or_bound, 0, 2);
  tcase_add_test (tests, map_mode_compares_each_matte_frame_with_the_amount);
  tcase_add_test (tests, each_take_restarts_the_matte);
  tcase_add_test (tests, only_an_animation_from_0_or_1_restarts_the_matte);
  tcase_add_test (tests, matte_may_be_added_and_removed_while_playing);
  tcase_add_loop_test (tests, matte_with_no_b_burns_to_the_background, 0, 4);
  tcase_add_test (
      tests, matte_from_the_source_of_an_input_stays_in_sync_with_it);
  tcase_add_test (tests, link_that_names_no_pad_never_gets_the_matte_pad);
  tcase_add_test (tests, empty_matte_is_an_error);
  tcase_add_test (
      tests, live_burn_never_shows_a_matte_frame_left_from_the_last_burn);
  tcase_add_test (tests, live_matte_is_used_as_it_arrives);
  tcase_add_loop_test (tests,
      yuv_matte_reaches_black_and_white_and_is_stretched, 0,
      flavor_has_planes () ? G_N_ELEMENTS (color_reprs) - !flavor_has_16_bits ()
                           : 0);
  tcase_add_loop_test (tests, ends_are_exact_with_any_matte, 0, 4);
  tcase_add_loop_test (tests, noise_channel_selects_the_matte_channel, 0, 5);
  tcase_add_loop_test (tests, flat_channel_gets_one_warning, 0,
      flavor_has_planes () ? G_N_ELEMENTS (channel_cases) : 3);
}
