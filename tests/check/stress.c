/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The elements under long and heavy use. Each test also checks a frame, so not
 * crashing is not enough to pass. */

#include <locale.h>

#include "looks.h"
#include "suite.h"

#define A_MARK 200
#define B_MARK 50
#define N_FRAMES 40
#define N_SETTERS 3
#define TIMED \
  PLAIN_WIPE " dissolve-start=0 dissolve-duration=4 background-color=0xff000000"

static Player *
clip_player_new (Subject subject, const gchar *settings)
{
  g_autofree gchar *a = write_clip ("a.mov", A_MARK, N_FRAMES, 10, 1);
  g_autofree gchar *b = write_clip ("b.mov", B_MARK, N_FRAMES, 10, 1);

  return player_new ("%s ! %s name=e %s" TO_SINK "%s%s", a,
      subject_name (subject), settings, subject == TRANSITION ? b : "",
      subject == TRANSITION ? " ! e.sink_1" : "");
}

/* With TIMED, frame n has lost n / N_FRAMES of its rows, from the bottom. */
static void
assert_is_frame (const Frame *frame, gint number)
{
  gint rows_left = 0;

  fail_unless (frame);
  assert_near (frame->time, number * (0.1 * GST_SECOND), GST_USECOND);
  for (gint y = 0; y < CLIP_HEIGHT; y++)
    rows_left += frame_argb (frame, 0, y) ==
        (0xff000000U | (guint) number << 16 | A_MARK << 8);
  assert_near (
      rows_left, CLIP_HEIGHT * (1 - (gdouble) number / N_FRAMES), 0.51);
}

typedef struct
{
  Player *player;
  guint32 seed;
  gint *stop;
} Setter;

static gpointer
change_settings (gpointer data)
{
  const Setter *setter = data;
  const gchar *changes[] = { "noise-location=one.pgm", "noise-location=two.pgm",
    "noise-location=", "@burn", "@highlight", "@pixels", "amount=0.7",
    "noise-equalize=true", "noise-equalize=false", "tint=0x80ff8040",
    "view=field", "dissolve-duration=2", "background-color=0x80102030" };
  g_autoptr (GRand) random = g_rand_new_with_seed (setter->seed);

  while (!g_atomic_int_get (setter->stop)) {
    player_set (setter->player, "%s",
        changes[g_rand_int_range (random, 0, G_N_ELEMENTS (changes))]);
    player_animate (setter->player, g_rand_double (random), 0.1);
    player_amount (setter->player);
    g_thread_yield ();
  }
  return NULL;
}

GST_START_TEST (settings_may_change_from_several_threads)
{
  const gchar *last =
      "@burn noise-location= view=result background-color=0 dissolve-duration=0 amount=0.5";
  g_autoptr (Frame) input = frame_new_opaque (16, 16, 1);
  g_autoptr (Player) rig = rig_new (SUBJECT, "");
  Setter setters[N_SETTERS];
  GThread *threads[N_SETTERS];
  gint stop = FALSE;

  write_ramp_map ("one.pgm", 64, 64);
  g_free (write_random_map ("two.pgm", 33, 17, 1));
  for (guint i = 0; i < N_SETTERS; i++) {
    setters[i] = (Setter){ rig, i, &stop };
    threads[i] = g_thread_new ("setter", change_settings, &setters[i]);
  }
  for (gint i = 0; i < 100; i++)
    frame_free (rig_draw (rig, input));
  g_atomic_int_set (&stop, TRUE);
  for (guint i = 0; i < N_SETTERS; i++)
    g_thread_join (threads[i]);

  player_set (rig, "%s", last);
  g_autoptr (Frame) actual = rig_draw (rig, input);
  g_autoptr (Frame) expected = draw_once (SUBJECT, input, "%s", last);
  assert_same_frame (actual, expected);
}
GST_END_TEST

GST_START_TEST (survives_hundreds_of_state_changes)
{
  Player *player = player_new (
      "videotestsrc pattern=white ! video/x-raw,format=RGBA,width=4,height=40,framerate=10/1 ! glupload ! "
      "%s name=e " PLAIN_WIPE " dissolve-start=0 dissolve-duration=1" TO_SINK
      "%s",
      subject_name (SUBJECT),
      SUBJECT == TRANSITION
          ? "videotestsrc pattern=solid-color foreground-color=0 ! video/x-raw,format=RGBA,width=4,height=40,framerate=10/1 ! glupload ! e."
          : "");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gint i = 0; i < 200; i++) {
    share_gl_with (player->pipeline);
    player_play (player);
    for (gint n = 0, n_frames = g_rand_int_range (random, 0, 4); n < n_frames;
         n++) {
      g_autoptr (Frame) frame = player_pull (player);
      assert_equals_uint64 (frame->time, n * GST_SECOND / 10);
      assert_near (frame_mean_transparency (frame), n / 10.0, 1e-6);
    }
    gst_element_set_state (player->pipeline,
        g_rand_boolean (random) ? GST_STATE_READY : GST_STATE_NULL);

    /* appsink keeps its queue through READY. */
    G_GNUC_UNUSED g_autoptr (GstSample) stale =
        gst_app_sink_try_pull_sample (player->sink, 0);
  }
  player_free (player);
}
GST_END_TEST

GST_START_TEST (survives_hundreds_of_seeks)
{
  g_autoptr (Player) player = clip_player_new (SUBJECT, TIMED);
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  player_pause (player);
  for (gint i = 0; i < 300; i++) {
    const gint number = g_rand_int_range (random, 0, N_FRAMES);

    /* As in scrubbing, most seeks are replaced by the next before their first
     * frame. */
    fail_unless (gst_element_seek_simple (player->pipeline, GST_FORMAT_TIME,
        GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_ACCURATE,
        (gint64) number * GST_SECOND / 10));
    if (i % 3 == 2) {
      player_play (player);
      g_autoptr (Frame) frame = player_pull (player);
      assert_is_frame (frame, number);
    }
  }
}
GST_END_TEST

GST_START_TEST (any_rate_gives_the_right_frames)
{
  const gdouble rates[] = { -1, 2, 0.5, -2 };
  g_autoptr (Player) player = clip_player_new (SUBJECT, TIMED);

  for (gsize i = 0; i < G_N_ELEMENTS (rates); i++) {
    player_seek (player, rates[i], GST_SECOND, 3 * GST_SECOND);
    g_autoptr (GPtrArray) frames = player_pull_all (player);

    assert_equals_int (frames->len, 20);
    for (gint n = 0; n < 20; n++)
      assert_is_frame (FRAME (frames, n), rates[i] > 0 ? 10 + n : 29 - n);
  }
}
GST_END_TEST

GST_START_TEST (survives_hundreds_of_flushes)
{
  g_autoptr (Frame) input = frame_new_opaque (16, 16, 1);
  g_autoptr (Frame) expected = draw_once (SUBJECT, input, "amount=0.5");
  g_autoptr (Player) rig = rig_new (SUBJECT, "amount=0.5");
  const gchar *sources[] = { "a", "b" };

  /* A flush that overtakes the sink's last preroll can leave it paused. */
  g_object_set (rig->sink, "async", FALSE, NULL);
  for (gint i = 0; i < 200; i++) {
    g_autoptr (Frame) frame = rig_draw (rig, input);

    assert_same_frame (frame, expected);
    for (gint n = 0; n <= (SUBJECT == TRANSITION); n++)
      gst_element_send_event (
          player_get (rig, sources[n]), gst_event_new_flush_start ());
    for (gint n = 0; n <= (SUBJECT == TRANSITION); n++)
      gst_element_send_event (
          player_get (rig, sources[n]), gst_event_new_flush_stop (FALSE));
  }
}
GST_END_TEST

GST_START_TEST (gl_context_may_be_replaced)
{
  const gchar *look = "amount=0.5 burn-style=fire fire-speed=0";
  g_autoptr (Frame) input = frame_new_opaque (16, 16, 1);
  /* The display must outlive the pipeline, because terminating one EGL display
   * terminates them all. */
  g_autoptr (GstGLDisplay) display = gst_gl_display_new ();
  g_autoptr (Player) rig = rig_new (SUBJECT, look);
  g_autoptr (Frame) before = rig_draw (rig, input);

  gst_element_set_state (rig->pipeline, GST_STATE_READY);
  rig_rewind (rig);
  set_gl_display (rig->pipeline, display);

  const GLSpy *old_context = spy_on_gl ();
  g_autoptr (Frame) after = rig_draw (rig, input);
  assert_same_frame (after, before);
  assert_equals_int (old_context->passes, 0);
}
GST_END_TEST

/* In the other context, the texture's name would refer to another texture, or
 * to none. */
GST_START_TEST (frame_from_a_foreign_gl_context_is_an_error)
{
  g_autoptr (Frame) input = frame_new_opaque (16, 16, 1);
  g_autoptr (GstGLDisplay) display = gst_gl_display_new ();
  g_autoptr (Player) rig = rig_new (SUBJECT, "amount=0.5");

  frame_free (rig_draw (rig, input));
  set_gl_display (rig->element, display);
  rig_push_next (rig, "a", &input->info, frame_to_buffer (input));
  if (SUBJECT == TRANSITION)
    rig_push_next (rig, "b", &input->info, frame_to_buffer (input));
  player_expect (rig, GST_MESSAGE_ERROR, "GL context");
}
GST_END_TEST

#define LIVE_RED \
  "videotestsrc pattern=red is-live=true ! video/x-raw,format=RGBA,width=16,height=16,framerate=100/1 ! glupload"

static void
await_transparency (Player *player, gdouble transparency)
{
  for (gint i = 0; i < 3000; i++) {
    g_autoptr (Frame) frame = player_pull (player);
    if (frame_mean_transparency (frame) == transparency)
      return;
  }
  ck_abort_msg ("the mean transparency never came to %g", transparency);
}

GST_START_TEST (pad_may_be_requested_and_released_while_playing)
{
  const gchar *name = __i__ ? "sink_1" : "sink_0";
  g_autoptr (Player) player = player_new (LIVE_RED
      " ! e.%s gldissolvetransition name=e amount=0.5 " PLAIN_WIPE TO_SINK,
      __i__ ? "sink_0" : "sink_1");

  for (gint i = 0; i < 30; i++) {
    GstElement *source = gst_parse_bin_from_description (LIVE_RED, TRUE, NULL);

    gst_bin_add (GST_BIN (player->pipeline), source);
    fail_unless (gst_element_link_pads (source, "src", player->element, name));
    if (i == 0)
      player_play (player);
    else
      gst_element_sync_state_with_parent (source);
    await_transparency (player, 0);
    /* A bin that is relinked during a state change may report a false loop. */
    player_await_state (player);

    /* The source keeps pushing while its pad is released, and may post an
     * error. */
    g_autoptr (GstPad) feed = gst_element_get_static_pad (source, "src");
    g_autoptr (GstPad) pad = gst_pad_get_peer (feed);
    g_autoptr (GstBus) muted_bus = gst_bus_new ();
    gst_bus_set_flushing (muted_bus, TRUE);
    gst_element_set_bus (source, muted_bus);
    gst_element_release_request_pad (player->element, pad);
    gst_element_set_state (source, GST_STATE_NULL);
    gst_bin_remove (GST_BIN (player->pipeline), source);
    await_transparency (player, 0.5);
  }
}
GST_END_TEST

GST_START_TEST (tiny_and_odd_frames_have_exact_ends)
{
  const gint sizes[][2] = { { 1, 1 }, { 1, 37 }, { 333, 1 }, { 3, 5 } };

  for (guint i = 0; i < G_N_ELEMENTS (sizes) * DISSOLVE_N_STYLES; i++) {
    const gint *size = sizes[i / DISSOLVE_N_STYLES];
    g_autoptr (Frame) input = frame_new_opaque (size[0], size[1], i);
    g_autoptr (Player) fresh =
        rig_new (SUBJECT, "noise-pattern=blocks amount=0.000001");

    player_set (fresh, "burn-style=%u", i % DISSOLVE_N_STYLES);
    g_autoptr (Frame) whole = rig_draw (fresh, input);
    player_set (fresh, "amount=1");
    g_autoptr (Frame) gone = rig_draw (fresh, input);

    assert_near (frame_mean_transparency (whole), 0, 0);
    assert_near (frame_mean_transparency (gone), 1, 0);
  }
}
GST_END_TEST

GST_START_TEST (decimal_comma_changes_nothing)
{
  g_autoptr (Frame) input = frame_new_opaque (32, 32, 1);
  g_autoptr (Frame) expected = draw_once (SUBJECT, input, "@paper amount=0.5");

  g_setenv ("LOCPATH", BUILD_FOLDER, TRUE);
  fail_unless (setlocale (LC_NUMERIC, "de_DE.UTF-8"));
  assert_equals_string (localeconv ()->decimal_point, ",");

  g_autoptr (Frame) actual = draw_once (SUBJECT, input, "@paper amount=0.5");
  assert_same_frame (actual, expected);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  add_test_of_both (tests, settings_may_change_from_several_threads);
  add_test_of_both (tests, survives_hundreds_of_state_changes);
  add_test_of_both (tests, survives_hundreds_of_seeks);
  add_test_of_both (tests, any_rate_gives_the_right_frames);
  add_test_of_both (tests, survives_hundreds_of_flushes);
  add_test_of_both (tests, gl_context_may_be_replaced);
  add_test_of_both (tests, frame_from_a_foreign_gl_context_is_an_error);
  tcase_add_loop_test (
      tests, pad_may_be_requested_and_released_while_playing, 0, 2);
  add_test_of_both (tests, tiny_and_odd_frames_have_exact_ends);
  add_test_of_both (tests, decimal_comma_changes_nothing);
}
