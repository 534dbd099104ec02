/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The frei0r plugins, called as a host calls them. */

#include <frei0r.h>
#include <glib/gstdio.h>
#include <gmodule.h>
#include <utime.h>

#include "suite.h"

#define WIDTH 96
#define HEIGHT 56

typedef struct
{
  GModule *module;
  f0r_instance_t instance;
} Plugin;

static gpointer
find_symbol (const Plugin *plugin, const gchar *name)
{
  gpointer symbol = NULL;

  g_assert_true (g_module_symbol (plugin->module, name, &symbol));
  return symbol;
}

#define CALL(plugin, function, ...) \
  ((__typeof__ (&(function))) find_symbol (plugin, #function)) (__VA_ARGS__)

static Plugin *
plugin_new (Subject subject)
{
  Plugin *plugin = g_new0 (Plugin, 1);

  plugin->module = g_module_open (subject == FILTER
          ? BUILD_FOLDER "/../tools/frei0r/gstdissolve.so"
          : BUILD_FOLDER "/../tools/frei0r/gstdissolve_transition.so",
      G_MODULE_BIND_LOCAL);
  g_assert_nonnull (plugin->module);
  g_assert_true (CALL (plugin, f0r_init, ));
  plugin->instance = CALL (plugin, f0r_construct, WIDTH, HEIGHT);
  return plugin;
}

/* MLT and ffmpeg unload the file, too. */
static void
plugin_free (Plugin *plugin)
{
  CALL (plugin, f0r_deinit, );
  CALL (plugin, f0r_destruct, plugin->instance);
  g_module_close (plugin->module);
  g_free (plugin);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Plugin, plugin_free)

/* A color is given as 0xRRGGBB. */
static void
plugin_set (const Plugin *plugin, const gchar *name, const gchar *text)
{
  gdouble number = g_ascii_strtod (text, NULL);
  const guint rgb = number > 0 ? (guint) number : 0;
  f0r_param_color_t color = { (gfloat) (rgb >> 16) / 255,
    (gfloat) (rgb >> 8 & 255) / 255, (gfloat) (rgb & 255) / 255 };
  f0r_plugin_info_t info;
  f0r_param_info_t param;

  CALL (plugin, f0r_get_plugin_info, &info);
  for (gint i = 0; i < info.num_params; i++) {
    CALL (plugin, f0r_get_param_info, &param, i);
    if (!g_str_equal (param.name, name))
      continue;
    if (param.type == F0R_PARAM_STRING)
      CALL (plugin, f0r_set_param_value, plugin->instance, &text, i);
    else
      CALL (plugin, f0r_set_param_value, plugin->instance,
          param.type == F0R_PARAM_COLOR ? (gpointer) &color : &number, i);
    return;
  }
  g_error ("There is no parameter called %s", name);
}

/* `b` is NULL for the filter. */
static Frame *
plugin_draw (const Plugin *plugin, gdouble time, const Frame *a, const Frame *b)
{
  Frame *out = frame_new_solid (WIDTH, HEIGHT, 0x12345678);

  if (b)
    CALL (plugin, f0r_update2, plugin->instance, time, (guint32 *) a->data,
        (guint32 *) b->data, NULL, (guint32 *) out->data);
  else
    CALL (plugin, f0r_update, plugin->instance, time, (guint32 *) a->data,
        (guint32 *) out->data);
  return out;
}

/* From here on, the process's messages go to a file. */
static void
capture_messages (void)
{
  g_assert_nonnull (freopen ("messages", "w", stderr));
}

static void
assert_one_message (const gchar *says)
{
  g_autofree gchar *text = NULL;

  fail_unless_equals_int (fflush (stderr), 0);
  fail_unless (g_file_get_contents ("messages", &text, NULL, NULL));

  const gchar *first = strstr (text, "gst-dissolve: ");

  fail_unless (
      first && strstr (first, says) && !strstr (first + 1, "gst-dissolve: "),
      "where \"%s\" was due it said: %s", says, text);
}

GST_START_TEST (parameters_change_the_look_as_properties_do)
{
  static const gchar *const steps[][3] = {
    { "look", "spirit", "look=spirit" },
    { "burn-color", "0x50ff20", "burn-color=0xff50ff20" },
    { "burn-brightness", "2.5", "burn-brightness=2.5" },
    { "sweep", "0", "sweep=0" },
    { "invert", "true", "invert=true" },
    { "noise-location", "a=b.pgm", "noise-location=a=b.pgm" },
    { "settings", "burn-style=glow 'burn-size= 0.3'",
        "burn-style=glow burn-size=0.3" },
    { "burn-color", "0xfffefd", "burn-color=0xff2a78ff" },
    { "burn-brightness", "-0.01", "burn-brightness=1.3" },
    { "invert", "look", "invert=false" },
    { "softness", "1.2", "softness=1" },
  };
  g_autoptr (Frame) a =
      frame_new_random (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT, 1);
  g_autoptr (Frame) b =
      SUBJECT == FILTER ? NULL : frame_new_opaque (WIDTH, HEIGHT, 2);
  g_autoptr (Player) rig = rig_new (SUBJECT, "amount=0.5");
  g_autoptr (Plugin) plugin = plugin_new (SUBJECT);

  g_free (write_random_map ("a=b.pgm", 12, 7, 1));
  plugin_set (plugin, "amount", "0.5");
  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++) {
    plugin_set (plugin, steps[i][0], steps[i][1]);
    player_set (rig, "%s", steps[i][2]);

    g_autoptr (Frame) expected = rig_draw_pair (rig, a, b);
    g_autoptr (Frame) frame =
        plugin_draw (plugin, (gdouble) expected->time / GST_SECOND, a, b);

    fail_unless (
        frame_max_difference (frame, expected) == 0, "after %s", steps[i][2]);
  }
}
GST_END_TEST

GST_START_TEST (look_file_is_read_again_when_it_is_saved)
{
  g_autoptr (Frame) a = frame_new_opaque (WIDTH, HEIGHT, 1);
  g_autoptr (Plugin) plugin = plugin_new (FILTER);

  plugin_set (plugin, "look", "own.look");
  plugin_set (plugin, "amount", "1");
  for (guint i = 1; i <= 2; i++) {
    g_autofree gchar *text =
        g_strdup_printf ("[look]\nbackground-color=#00000%u\n", i);

    write_file ("own.look", text, -1);
    g_utime ("own.look", &(struct utimbuf){ i, i });
    g_autoptr (Frame) frame = plugin_draw (plugin, 0, a, NULL);

    assert_pixel (frame, 0, 0, 0xff000000 + i);
  }
}
GST_END_TEST

static guint
count_gl_threads (void)
{
  g_autoptr (GDir) threads = g_dir_open ("/proc/self/task", 0, NULL);
  guint count = 0;

  for (const gchar *id; (id = g_dir_read_name (threads));) {
    g_autofree gchar *path = g_strdup_printf ("/proc/self/task/%s/comm", id),
                     *name = NULL;

    count += g_file_get_contents (path, &name, NULL, NULL) &&
        g_str_equal (name, "dissolve-gl\n");
  }
  return count;
}

typedef struct
{
  Plugin *plugin;
  Frame *a, *b, *expected;
} Worker;

static gpointer
count_wrong_frames (gpointer data)
{
  const Worker *worker = data;
  guint count = 0;

  for (gint i = 0; i < 20; i++) {
    g_autoptr (Frame) frame =
        plugin_draw (worker->plugin, 0, worker->a, worker->b);

    count += frame_max_difference (frame, worker->expected) > 0;
  }
  return GUINT_TO_POINTER (count);
}

/* There are more seeds than the renderer keeps fields for. */
GST_START_TEST (instances_on_many_threads_share_one_context)
{
  g_autoptr (Frame) a = frame_new_opaque (WIDTH, HEIGHT, 1);
  g_autoptr (Frame) b = frame_new_opaque (WIDTH, HEIGHT, 2);
  Worker workers[12];
  GThread *threads[G_N_ELEMENTS (workers)];
  guint n_contexts = 0;

  for (guint i = 0; i < G_N_ELEMENTS (workers); i++) {
    g_autofree gchar *seed = g_strdup_printf ("%u", i);
    Worker *worker = &workers[i];

    *worker = (Worker){ plugin_new (i % 2), a, .b = i % 2 ? b : NULL };
    plugin_set (worker->plugin, "look", i % 3 ? "burn" : "fade");
    plugin_set (worker->plugin, "noise-seed", seed);
    plugin_set (worker->plugin, "amount", "0.5");
    worker->expected = plugin_draw (worker->plugin, 0, a, worker->b);
    /* The driver's threads may inherit the name. */
    if (i == 0)
      n_contexts = count_gl_threads ();
  }
  fail_unless (n_contexts > 0);
  for (guint i = 0; i < G_N_ELEMENTS (workers); i++)
    threads[i] = g_thread_new ("worker", count_wrong_frames, &workers[i]);
  for (guint i = 0; i < G_N_ELEMENTS (workers); i++)
    fail_unless_equals_int (GPOINTER_TO_UINT (g_thread_join (threads[i])), 0);
  fail_unless_equals_int (count_gl_threads (), n_contexts);
  for (guint i = 0; i < G_N_ELEMENTS (workers); i++) {
    plugin_free (workers[i].plugin);
    frame_free (workers[i].expected);
  }
}
GST_END_TEST

GST_START_TEST (idle_frames_are_exact_and_need_no_gl)
{
  g_autoptr (Frame) a =
      frame_new_random (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT, 1);
  g_autoptr (Frame) end = SUBJECT == FILTER
      ? frame_new_solid (WIDTH, HEIGHT, 0)
      : frame_new_random (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT, 2);
  g_autoptr (Plugin) plugin = plugin_new (SUBJECT);

  plugin_set (plugin, "settings", "dissolve-start=1 dissolve-duration=2");

  g_autoptr (Frame) before =
      plugin_draw (plugin, 1, a, SUBJECT == FILTER ? NULL : end);
  g_autoptr (Frame) after =
      plugin_draw (plugin, 3, a, SUBJECT == FILTER ? NULL : end);

  assert_same_frame (before, a);
  assert_same_frame (after, end);
  fail_unless_equals_int (count_gl_threads (), 0);
}
GST_END_TEST

GST_START_TEST (without_gl_there_is_a_crossfade_and_one_message)
{
  g_autoptr (Frame) a = frame_new_solid (WIDTH, HEIGHT, 0xffff0000);
  g_autoptr (Frame) b = frame_new_solid (WIDTH, HEIGHT, 0xff0000ff);

  g_setenv ("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json", TRUE);
  capture_messages ();
  for (Subject subject = 0; subject < N_ELEMENTS; subject++) {
    g_autoptr (Plugin) plugin = plugin_new (subject);

    plugin_set (plugin, "amount", "0.2");
    for (gint i = 0; i < 2; i++) {
      g_autoptr (Frame) frame =
          plugin_draw (plugin, 0, a, subject == FILTER ? NULL : b);

      assert_pixel (frame, 5, 5, subject == FILTER ? 0xccff0000U : 0xffcc0033U);
    }
  }
  assert_one_message ("install a GPU's driver, or Mesa");
}
GST_END_TEST

GST_START_TEST (mistake_is_one_message_and_the_rest_is_drawn)
{
  static const gchar *const cases[][4] = {
    { "look", "papier", "Did you mean \"paper\"", "paper" },
    { "look-location", "/no/100%s.look", "/no/100%s.look", "paper" },
    { "noise-location", "gone.png", "gone.png", "paper" },
    { "burn-style", "fier", "burn-style takes one of", "paper" },
    { "settings", "burn-size", "NAME=VALUE", "paper" },
    { "settings", "size=1", "no setting called \"size\"", "paper" },
    { "settings", "dissolve-out=1", "needs dissolve-hold", "paper" },
    { "shader-location", "gone.glsl", "gone.glsl", "crossfade" },
    { "shader-location", "bad.glsl", "bad.glsl:1", "crossfade" },
  };
  g_autoptr (Frame) a = frame_new_opaque (WIDTH, HEIGHT, 1);
  g_autoptr (Frame) b = frame_new_opaque (WIDTH, HEIGHT, 2);
  g_autoptr (Plugin) wrong = plugin_new (TRANSITION),
                     right = plugin_new (TRANSITION);

  write_file ("bad.glsl", "vec4 transition (vec2 uv) { return nothing; }", -1);
  capture_messages ();
  plugin_set (wrong, cases[__i__][0], cases[__i__][1]);
  plugin_set (right, "look", cases[__i__][3]);
  plugin_set (wrong, "amount", "0.4");
  plugin_set (right, "amount", "0.4");
  for (gint i = 0; i < 2; i++) {
    g_autoptr (Frame) frame = plugin_draw (wrong, i, a, b);
    g_autoptr (Frame) expected = plugin_draw (right, i, a, b);

    /* The CPU's crossfade may round the other way. */
    assert_near (frame_max_difference (frame, expected), 0, 1);
  }
  assert_one_message (cases[__i__][2]);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_loop_test (
      tests, parameters_change_the_look_as_properties_do, 0, N_ELEMENTS);
  tcase_add_test (tests, look_file_is_read_again_when_it_is_saved);
  tcase_add_test (tests, instances_on_many_threads_share_one_context);
  tcase_add_loop_test (
      tests, idle_frames_are_exact_and_need_no_gl, 0, N_ELEMENTS);
  tcase_add_test (tests, without_gl_there_is_a_crossfade_and_one_message);
  tcase_add_loop_test (
      tests, mistake_is_one_message_and_the_rest_is_drawn, 0, 9);
}
