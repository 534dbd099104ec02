/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* look-location, shader-location and shader-uniforms on the elements. */

#include <glib/gstdio.h>

#include "dissolve.h"
#include "suite.h"

#define SOLID(name) \
  "uniform vec3 " name \
  "; // = vec3 (0, 1, 0)\nvec4 transition (vec2 uv) { return vec4 (" name \
  ", 1); }\n"
#define BROKEN "vec4 transition (vec2 uv) {\n  return nowhere;\n}\n"
#define GREEN_PIXEL 0xff00ff00
#define BLUE_PIXEL 0xff0000ff

#define CAMERA \
  "videotestsrc pattern=red ! video/x-raw,format=RGBA,width=64,height=48,framerate=50/1 ! " \
  "clocksync sync=%d ! glupload"
/* One minute of frames. */
#define MAX_FRAMES 3000

static void
write_files (void)
{
  g_mkdir ("kit", 0700);
  write_ramp_map ("kit/ramp.pgm", 64, 1);
  write_file ("kit/green.glsl", SOLID ("color"), -1);
  write_file ("kit/other.glsl", SOLID ("paint"), -1);
  write_file ("kit/broken.glsl", BROKEN, -1);
  write_file ("kit/acid.look",
      "[look]\nlook=pixels\nburn-color=#50ff20\nsweep=0\nnoise-location=ramp.pgm\n",
      -1);
  write_file ("kit/blue.look",
      "shader-location=green.glsl\nshader-uniforms=color=0,0,1\n", -1);
  write_file (
      "kit/broken.look", "look=pixels\nshader-location=broken.glsl\n", -1);
  write_file ("kit/typo.look", "\nburn-sise=0.2\n", -1);
}

GST_START_TEST (look_file_draws_as_its_properties_do)
{
  g_autoptr (Frame) input = frame_new_opaque (64, 48, 1);
  g_autoptr (Frame) by_file =
      draw_once (SUBJECT, input, "look-location=kit/acid.look amount=0.5");
  g_autoptr (Frame) by_hand = draw_once (SUBJECT, input,
      "look=pixels burn-color=0xff50ff20 sweep=0 noise-location=kit/ramp.pgm amount=0.5");

  assert_same_frame (by_file, by_hand);
  assert_near (frame_mean_transparency (by_file), 0.5, 0.05);
}
GST_END_TEST

GST_START_TEST (properties_beside_it_win)
{
  const gchar *const elements[] = { "gldissolve", "gldissolvetransition",
    "dissolve", "dissolvetransition" };
  const gchar *const lines[] = {
    "look-location=kit/acid.look burn-color=7 noise-location=mine.png",
    "noise-location=mine.png burn-color=7 look-location=kit/acid.look"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++) {
    g_autofree gchar *line = g_strjoin (" ", elements[__i__], lines[i], NULL);
    g_autoptr (GstElement) element =
        gst_object_ref_sink (gst_parse_launch (line, NULL));
    g_autofree gchar *map = NULL, *location = NULL;
    gdouble size = 0;
    guint color = 0;

    g_object_get (element, "burn-color", &color, "burn-size", &size,
        "noise-location", &map, "look-location", &location, NULL);
    assert_equals_int (color, 7);
    assert_near (size, 0.05, 0);
    assert_equals_string (map, "mine.png");
    assert_equals_string (location, "kit/acid.look");
  }
}
GST_END_TEST

GST_START_TEST (next_look_drops_the_last_ones_files)
{
  g_autoptr (Frame) input = frame_new_opaque (64, 48, 1);
  g_autoptr (Frame) burn = draw_once (SUBJECT, input, "look=burn amount=0.5");
  g_autoptr (Player) rig = rig_new (SUBJECT, "amount=0.5");

  for (guint i = 0; i < 2; i++) {
    player_set (rig, "look-location=kit/%s.look", i ? "acid" : "blue");
    g_autoptr (Frame) own = rig_draw (rig, input);
    player_set (rig, "look=burn");
    g_autoptr (Frame) after = rig_draw (rig, input);

    fail_unless (frame_max_difference (own, burn) > 100);
    assert_same_frame (after, burn);
  }
}
GST_END_TEST

GST_START_TEST (next_look_brings_back_what_a_look_file_replaced)
{
  g_autoptr (GstElement) bin = gst_object_ref_sink (gst_parse_launch (
      "dissolve noise-location=mine.png sweep-fit=content", NULL));
  g_autofree gchar *map = NULL;
  guint background = 0, fit = 0, easing = 0;

  write_file ("kit/more.look",
      "noise-location=ramp.pgm\nbackground-color=0\nsweep-fit=frame\ndissolve-easing=ease-in",
      -1);
  g_object_set (bin, "look-location", "kit/more.look", NULL);
  g_object_get (bin, "background-color", &background, NULL);
  assert_equals_int_hex (background, 0);

  gst_util_set_object_arg (G_OBJECT (bin), "dissolve-easing", "ease-out");
  g_object_set (bin, "look-location", "kit/acid.look", NULL);
  g_object_set (bin, "look-location", "ice", NULL);
  g_object_get (bin, "noise-location", &map, "background-color", &background,
      "sweep-fit", &fit, "dissolve-easing", &easing, NULL);
  assert_equals_string (map, "mine.png");
  assert_equals_int_hex (background, 0xff000000);
  assert_equals_int (fit, DISSOLVE_SWEEP_FIT_CONTENT);
  assert_equals_int (easing, DISSOLVE_EASING_OUT);
}
GST_END_TEST

static const gchar *const mistakes[][2] = {
  { "look-location=kit/typo.look", "kit/typo.look:2: \"burn-sise\"" },
  { "look-location=kit/gone.look", "kit/gone.look\": No such file" },
  { "shader-location=kit/gone.glsl", "kit/gone.glsl\": No such file" },
  { "shader-uniforms=colour=1", "no uniform \"colour\"" },
  { "shader-location=kit/broken.glsl", "kit/broken.glsl:2: " },
  { "look-location=kit/broken.look", "kit/broken.glsl:2: " },
};

#define N_MISTAKES ((gint) G_N_ELEMENTS (mistakes))
#define MISTAKE mistakes[__i__ % N_MISTAKES]
#define CASE_SUBJECT ((Subject) (__i__ / N_MISTAKES % N_ELEMENTS))
#define CASE_IS_LIVE (__i__ >= N_MISTAKES * N_ELEMENTS)

static Player *
player_with_shader (Subject subject, gboolean is_live)
{
  /* With this latency, every frame has its input. */
  return player_new (CAMERA
      " ! %s name=e shader-location=kit/green.glsl %s" TO_SINK CAMERA " ! %s",
      is_live, subject_name (subject),
      subject == TRANSITION ? "latency=60000000000" : "", is_live,
      subject == TRANSITION ? "e.sink_1" : "fakesink sync=true");
}

/* The amount is 0, so that the shader is not needed yet. */
GST_START_TEST (mistake_at_the_start_is_an_error)
{
  g_autoptr (Player) player = player_with_shader (CASE_SUBJECT, CASE_IS_LIVE);

  player_set (player, "%s", MISTAKE[0]);
  gst_element_set_state (player->pipeline, GST_STATE_PLAYING);
  player_expect (player, GST_MESSAGE_ERROR, MISTAKE[1]);
}
GST_END_TEST

static guint32
pull_color (Player *player)
{
  g_autoptr (Frame) frame = player_pull (player);

  return frame_argb (frame, 32, 24);
}

static void
note_warning (GstBus *bus, GstMessage *message, gint *n_warnings)
{
  g_atomic_int_inc (n_warnings);
}

GST_START_TEST (later_mistake_is_one_warning_and_the_old_look_stays)
{
  gint n_warnings = 0;
  g_autoptr (Player) player = player_with_shader (CASE_SUBJECT, CASE_IS_LIVE);
  guint32 color = GREEN_PIXEL;

  gst_bus_enable_sync_message_emission (player->bus);
  g_signal_connect (player->bus, "sync-message::warning",
      G_CALLBACK (note_warning), &n_warnings);
  player_set (player, "amount=0.5");
  player_play (player);
  assert_equals_int_hex (pull_color (player), GREEN_PIXEL);

  player_set (player, "%s", MISTAKE[0]);
  for (gint i = 0, after = 0; after < 10; i++) {
    fail_unless (i < MAX_FRAMES);
    assert_equals_int_hex (pull_color (player), GREEN_PIXEL);
    after += g_atomic_int_get (&n_warnings) > 0;
  }
  player_expect (player, GST_MESSAGE_WARNING, MISTAKE[1]);

  /* Alone, each of these two would not suit the other's old value. */
  g_object_set (player->element, "shader-uniforms", "paint=0,0,1",
      "shader-location", "kit/other.glsl", NULL);
  for (gint i = 0; color == GREEN_PIXEL && i < MAX_FRAMES; i++)
    color = pull_color (player);
  assert_equals_int_hex (color, BLUE_PIXEL);
  assert_equals_int (g_atomic_int_get (&n_warnings), 1);
}
GST_END_TEST

#define CLIP \
  "videotestsrc pattern=red num-buffers=10 ! video/x-raw,format=RGBA,width=16,height=16,framerate=10/1 ! glupload"

static Player *
reel_with_presets (const gchar *second, const gchar *third)
{
  return player_new (
      "gldissolvetransition name=e dissolve-out=0.4 sink_1::preset=%s sink_2::preset=%s" TO_SINK
          CLIP " ! e.sink_0 " CLIP " ! e.sink_1 " CLIP " ! e.sink_2",
      second, third);
}

GST_START_TEST (pad_takes_a_path)
{
  g_autoptr (Player) player =
      reel_with_presets ("kit/green.glsl", "kit/blue.look");
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  assert_pixel (FRAME (frames, 8), 8, 8, GREEN_PIXEL);
  assert_pixel (FRAME (frames, 14), 8, 8, BLUE_PIXEL);
}
GST_END_TEST

/* A file must not come out with a look that nobody chose. */
GST_START_TEST (pad_whose_shader_does_not_compile_stops_a_reel)
{
  g_autoptr (Player) player =
      reel_with_presets ("kit/green.glsl", "kit/broken.glsl");

  gst_app_sink_set_max_buffers (player->sink, 0);
  gst_element_set_state (player->pipeline, GST_STATE_PLAYING);
  player_expect (player, GST_MESSAGE_ERROR, "kit/broken.glsl:2: ");
}
GST_END_TEST

GST_START_TEST (editing_a_shader_again_and_again_leaks_no_programs)
{
  g_autoptr (Frame) input = frame_new_opaque (8, 8, 1);
  const GLSpy *spy = spy_on_gl ();
  g_autoptr (Player) rig = rig_new (FILTER, "amount=0.5");
  gint n_objects = 0;

  for (guint i = 0; i < 50; i++) {
    g_autofree gchar *code = g_strdup_printf (
        "vec4 transition (vec2 uv) { return vec4 (0, 0, %u, 255) / 255.0; }",
        i);

    write_file ("edited.glsl", code, -1);
    player_set (rig, "shader-location=edited.glsl");
    g_autoptr (Frame) frame = rig_draw (rig, input);

    assert_pixel (frame, 0, 0, 0xff000000 | i);
    n_objects = i == 35 ? spy->live_objects : n_objects;
  }
  /* The pools may have grown by a frame or two. */
  assert_near (spy->live_objects, n_objects, 4);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_checked_fixture (tests, write_files, NULL);
  add_test_of_both (tests, look_file_draws_as_its_properties_do);
  tcase_add_loop_test (tests, properties_beside_it_win, 0, 4);
  add_test_of_both (tests, next_look_drops_the_last_ones_files);
  tcase_add_test (tests, next_look_brings_back_what_a_look_file_replaced);
  tcase_add_loop_test (
      tests, mistake_at_the_start_is_an_error, 0, 2 * N_ELEMENTS * N_MISTAKES);
  tcase_add_loop_test (tests,
      later_mistake_is_one_warning_and_the_old_look_stays, 0,
      2 * N_ELEMENTS * N_MISTAKES);
  tcase_add_test (tests, pad_takes_a_path);
  tcase_add_test (tests, pad_whose_shader_does_not_compile_stops_a_reel);
  tcase_add_test (tests, editing_a_shader_again_and_again_leaks_no_programs);
}
