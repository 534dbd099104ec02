/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The transition between live sources. These tests wait for what they expect,
 * so a slow machine only takes longer. */

#include "numbered.h"
#include "suite.h"

#define A_COLOR 0xffff0000
#define B_COLOR 0xff0000ff
#define NEW_COLOR 0xff00ff00
#define LIVE(name, color) \
  "videotestsrc name=" name \
  " is-live=true pattern=solid-color foreground-color=" G_STRINGIFY ( \
      color) " ! video/x-raw,format=RGBA,width=16,height=16,framerate=50/1 ! valve name=" name \
             "-valve ! glupload"

static Player *
live_player_new (const gchar *settings)
{
  return player_new (
      LIVE ("a", A_COLOR) " ! gldissolvetransition name=e " PLAIN_WIPE
                          " %s" TO_SINK LIVE ("b", B_COLOR) " ! e.sink_1",
      settings);
}

/* The wipe runs upwards: mid-way, A is at the top and B at the bottom. */
static void
await_colors (Player *player, guint32 top, guint32 bottom)
{
  for (gint i = 0; i < 1500; i++) {
    g_autoptr (Frame) frame = player_pull (player);

    fail_unless (frame, "the output ended");
    if (frame_argb (frame, 0, 0) == top && frame_argb (frame, 0, 15) == bottom)
      return;
  }
  ck_abort_msg ("%08x over %08x never came", top, bottom);
}

static gdouble
await_done (Player *player)
{
  gdouble amount = -1;

  while ((amount = player_pop_done (player)) < 0)
    frame_free (player_pull (player));
  return amount;
}

static GstPadProbeReturn
set_new_color (GstPad *pad, GstPadProbeInfo *probe, gpointer source)
{
  g_object_set (source, "foreground-color", NEW_COLOR, NULL);
  return GST_PAD_PROBE_REMOVE;
}

/* Changes the color between two frames. Otherwise videotestsrc 1.22 may free
 * the frame that it is painting. */
static void
switch_to_new_color (Player *player, const gchar *name)
{
  GstElement *source = player_get (player, name);
  g_autoptr (GstPad) pad = gst_element_get_static_pad (source, "src");

  gst_pad_add_probe (
      pad, GST_PAD_PROBE_TYPE_BUFFER, set_new_color, source, NULL);
}

GST_START_TEST (switches_back_and_forth)
{
  g_autoptr (Player) player = live_player_new ("");

  player_play (player);
  for (gint i = 0; i < 2; i++) {
    await_colors (player, A_COLOR, A_COLOR);
    player_animate (player, 1, 0.2);
    await_colors (player, A_COLOR, B_COLOR);
    assert_near (await_done (player), 1, 0);
    await_colors (player, B_COLOR, B_COLOR);
    player_animate (player, 0, 0.2);
    assert_near (await_done (player), 0, 0);
  }
}
GST_END_TEST

GST_START_TEST (takes_cycle_through_three_sources)
{
  const guint32 colors[] = { A_COLOR, B_COLOR, NEW_COLOR };
  g_autoptr (Player) player = live_player_new ("");

  player_play (player);
  await_colors (player, A_COLOR, A_COLOR);
  player_await_state (player);
  player_add_input (player, "third", LIVE ("c", NEW_COLOR), "sink_%u");
  for (guint i = 0; i < 4; i++) {
    const guint32 outgoing = colors[i % 3], incoming = colors[(i + 1) % 3];

    player_take (player, (i + 1) % 3, 0.2);
    await_colors (player, outgoing, incoming);
    await_colors (player, incoming, incoming);
    assert_equals_int (player_pop_done_input (player), (i + 1) % 3);
  }

  player_remove_input (player, "third");
  switch_to_new_color (player, "b");
  await_colors (player, NEW_COLOR, NEW_COLOR);
}
GST_END_TEST

GST_START_TEST (latency_is_upstream_plus_one_frame_plus_the_property)
{
  g_autoptr (Player) player = live_player_new ("latency=100000000");
  g_autoptr (GstQuery) query = gst_query_new_latency ();
  GstClockTime latency = 0;
  gboolean is_live = FALSE;

  player_play (player);
  await_colors (player, A_COLOR, A_COLOR);
  fail_unless (gst_element_query (player->element, query));
  gst_query_parse_latency (query, &is_live, &latency, NULL);
  fail_unless (is_live);
  assert_near (latency, (20 + 20 + 100) * GST_MSECOND, 0);
}
GST_END_TEST

GST_START_TEST (stalled_input_is_held_and_comes_back)
{
  const gboolean a_stalls = __i__ == 0;
  g_autoptr (Player) player = live_player_new ("amount=0.5");
  GstElement *valve = player_get (player, a_stalls ? "a-valve" : "b-valve");

  player_play (player);
  await_colors (player, A_COLOR, B_COLOR);

  g_object_set (valve, "drop", TRUE, NULL);
  switch_to_new_color (player, "a");
  switch_to_new_color (player, "b");
  for (gint i = 0; i < 25; i++)
    await_colors (
        player, a_stalls ? A_COLOR : NEW_COLOR, a_stalls ? NEW_COLOR : B_COLOR);

  g_object_set (valve, "drop", FALSE, NULL);
  await_colors (player, NEW_COLOR, NEW_COLOR);
}
GST_END_TEST

GST_START_TEST (input_that_has_not_begun_shows_the_background)
{
  g_autoptr (Player) player =
      live_player_new ("amount=0.5 background-color=0xff102030");
  g_autoptr (GstPad) b =
      gst_element_get_static_pad (player_get (player, "b"), "src");

  g_object_set (player_get (player, "a-valve"), "drop", TRUE, NULL);
  g_object_set (player_get (player, "b-valve"), "drop", TRUE, NULL);
  player_play (player);

  /* videotestsrc has no answer to a latency query until it has caps. */
  while (!gst_pad_has_current_caps (b))
    g_thread_yield ();
  g_object_set (player_get (player, "a-valve"), "drop", FALSE, NULL);
  await_colors (player, A_COLOR, 0xff102030);
  g_object_set (player_get (player, "b-valve"), "drop", FALSE, NULL);
  await_colors (player, A_COLOR, B_COLOR);
}
GST_END_TEST

GST_START_TEST (output_continues_when_one_input_ends)
{
  g_autoptr (Player) player = live_player_new ("amount=0.5");
  g_autoptr (GstPad) b = gst_element_get_static_pad (player->element, "sink_1");

  g_object_set (player_get (player, "b"), "num-buffers", 5, NULL);
  player_play (player);
  do
    await_colors (player, A_COLOR, B_COLOR);
  while (!GST_PAD_IS_EOS (b));

  switch_to_new_color (player, "a");
  for (gint i = 0; i < 10; i++)
    await_colors (player, NEW_COLOR, B_COLOR);
}
GST_END_TEST

GST_START_TEST (live_b_is_never_delayed)
{
  g_autoptr (Player) player =
      live_player_new ("dissolve-start=3600 dissolve-duration=1");

  player_animate (player, 1, 0);
  player_play (player);
  await_colors (player, B_COLOR, B_COLOR);
  switch_to_new_color (player, "b");
  await_colors (player, NEW_COLOR, NEW_COLOR);
}
GST_END_TEST

/* The flush that rewinds the file reaches the sink of its audio too. */
GST_START_TEST (rewinding_a_file_keeps_the_running_time)
{
  g_autofree gchar *file =
      write_numbered_file (CONTAINER_MP4, 1, "frames=40", 40);
  g_autoptr (Player) player = player_new (
      LIVE ("a", A_COLOR) " ! gldissolvetransition name=e" TO_SINK
                          "%s d1.audio_0 ! queue ! fakesink async=%d",
      file, __i__);
  gint n_flushes = 0;

  player_probe (player, "e", "sink_1", GST_PAD_PROBE_TYPE_EVENT_FLUSH,
      count_probe, &n_flushes);
  player_play (player);
  for (gint i = 0; i < 75; i++)
    await_colors (player, A_COLOR, A_COLOR);

  const GstClockTime base_time = gst_element_get_base_time (player->pipeline);
  player_take (player, 1, 0);
  while (g_atomic_int_get (&n_flushes) < 2)
    frame_free (player_pull (player));
  player_take (player, 0, 0);
  for (gint i = 0; i < 10; i++)
    await_colors (player, A_COLOR, A_COLOR);
  /* A reset would move it by all of the 75 frames. */
  assert_near (
      gst_element_get_base_time (player->pipeline), base_time, GST_SECOND);
}
GST_END_TEST

GST_START_TEST (file_on_air_plays_on_when_the_last_camera_is_released)
{
  g_autoptr (Player) player = player_new (
      "gldissolvetransition name=e sink_1::fit=stretch" TO_SINK
      "numberedsrc mark=7 frames=250 fps-n=50 ! glupload ! e.sink_1");
  gint number = -1;

  player_add_input (player, "camera", LIVE ("a", A_COLOR), "sink_0");
  player_play (player);
  for (gint i = 0; i < 50; i++)
    await_colors (player, A_COLOR, A_COLOR);
  player_take (player, 1, 0);
  while (number < 5) {
    g_autoptr (Frame) frame = player_pull (player);

    number =
        frame_at (frame, 8, 8)[GREEN] == 7 ? frame_at (frame, 8, 8)[RED] : -1;
  }

  player_await_state (player);
  player_remove_input (player, "camera");
  g_autoptr (GPtrArray) frames = player_pull_all (player);
  fail_unless ((gint) frames->len >= 249 - number - 25);
}
GST_END_TEST

#define SILENT_GUEST "appsrc name=guest is-live=true format=time min-latency=0"

/* In the last case the guest is not linked yet, so no latency query is
 * answered. */
GST_START_TEST (guest_who_never_connects_does_not_stop_the_output)
{
  const gchar *settings[] = { "", "dissolve-start=3600 dissolve-duration=1",
    "dissolve-out=1", "" };
  g_autoptr (Player) player = player_new (
      LIVE ("a", A_COLOR) " ! gldissolvetransition name=e %s" TO_SINK
                          "%s ! glupload ! e.sink_1",
      settings[__i__], __i__ < 3 ? SILENT_GUEST : "identity");

  player_play (player);
  await_colors (player, A_COLOR, A_COLOR);
  if (__i__ < 3) {
    g_autoptr (GstPad) b =
        gst_element_get_static_pad (player->element, "sink_1");

    gst_app_src_end_of_stream (GST_APP_SRC (player_get (player, "guest")));
    while (!GST_PAD_IS_EOS (b))
      await_colors (player, A_COLOR, A_COLOR);
  }
  switch_to_new_color (player, "a");
  await_colors (player, NEW_COLOR, NEW_COLOR);
}
GST_END_TEST

static GstPadProbeReturn
stamp_an_hour_ahead (GstPad *pad, GstPadProbeInfo *probe, gpointer n_frames)
{
  GST_BUFFER_PTS (probe->data) = 3600 * GST_SECOND;
  g_atomic_int_inc ((gint *) n_frames);
  return GST_PAD_PROBE_OK;
}

GST_START_TEST (frames_that_are_never_due_do_not_fill_the_memory)
{
  g_autoptr (Player) player = live_player_new ("");
  gint n_frames = 0;

  player_probe (player, "b", "src", GST_PAD_PROBE_TYPE_BUFFER,
      stamp_an_hour_ahead, &n_frames);
  player_play (player);
  while (g_atomic_int_get (&n_frames) == 0)
    await_colors (player, A_COLOR, A_COLOR);
  for (gint i = 0; i < 50; i++)
    await_colors (player, A_COLOR, A_COLOR);
  fail_unless (g_atomic_int_get (&n_frames) < 20);
}
GST_END_TEST

/* A slow machine may show a frame late, but never early. Returns the number of
 * the first frame. */
static gint
play_clip_to (Player *player, guint input, gint last)
{
  gint first = -1;

  player_take (player, input, 0);
  for (gint n_shown = 0, number = 0; number < last;) {
    g_autoptr (Frame) frame = player_pull (player);

    if (frame_at (frame, 8, 8)[GREEN] != 7)
      continue;
    number = frame_at (frame, 8, 8)[RED];
    first = n_shown == 0 ? number : first;
    fail_unless (number <= first + n_shown++ && n_shown < 1500);
  }
  player_take (player, 0, 0);
  await_colors (player, A_COLOR, A_COLOR);
  return first;
}

/* The clip is B, or a later input. In the last two cases it cannot seek. */
GST_START_TEST (take_plays_a_file_from_its_start)
{
  const guint input = 1 + __i__ % 2;
  const gboolean can_seek = __i__ < 2;
  g_autoptr (Player) player = player_new (
      LIVE ("a",
          A_COLOR) " ! gldissolvetransition name=e sink_%u::fit=stretch" TO_SINK
                   "numberedsrc mark=7 frames=250 fps-n=50 seekable=%d ! glupload ! e.sink_%u %s",
      input, can_seek, input,
      input == 2 ? LIVE ("b", B_COLOR) " ! e.sink_1" : "");

  player_play (player);
  for (gint i = 0; i < 20; i++)
    await_colors (player, A_COLOR, A_COLOR);
  assert_equals_int (play_clip_to (player, input, 10), 0);

  const gint again = play_clip_to (player, input, 15);
  fail_unless (can_seek ? again == 0 : again >= 10, "it starts at %d", again);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  register_numbered_source ();
  tcase_add_loop_test (
      tests, guest_who_never_connects_does_not_stop_the_output, 0, 4);
  tcase_add_loop_test (tests, rewinding_a_file_keeps_the_running_time, 0, 2);
  tcase_add_test (tests, file_on_air_plays_on_when_the_last_camera_is_released);
  tcase_add_test (tests, frames_that_are_never_due_do_not_fill_the_memory);
  tcase_add_loop_test (tests, take_plays_a_file_from_its_start, 0, 4);
  tcase_add_test (tests, switches_back_and_forth);
  tcase_add_test (tests, takes_cycle_through_three_sources);
  tcase_add_test (tests, latency_is_upstream_plus_one_frame_plus_the_property);
  tcase_add_loop_test (tests, stalled_input_is_held_and_comes_back, 0, 2);
  tcase_add_test (tests, input_that_has_not_begun_shows_the_background);
  tcase_add_test (tests, output_continues_when_one_input_ends);
  tcase_add_test (tests, live_b_is_never_delayed);
}
