/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The bins have what their GL elements have, and find GL by themselves. */

#include "numbered.h"
#include "suite.h"

#define SINK " ! video/x-raw,format=RGBA ! appsink name=sink sync=false"

static const gchar *
bin_name (Subject subject)
{
  return subject_name (subject) + strlen ("gl");
}

static Player *
bin_new (Subject subject, const gchar *settings)
{
  return player_new ("numberedsrc ! %s name=e %s" SINK " %s",
      bin_name (subject), settings,
      subject == TRANSITION ? "numberedsrc mark=1 ! e." : "");
}

static void
assert_has_all_of (gpointer outer, gpointer inner)
{
  guint n_pspecs = 0, n_signals = 0;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (inner), &n_pspecs);
  g_autofree guint *signals =
      g_signal_list_ids (G_OBJECT_TYPE (inner), &n_signals);

  for (guint i = 0; i < n_signals; i++)
    fail_unless (
        g_signal_lookup (g_signal_name (signals[i]), G_OBJECT_TYPE (outer)));
  for (guint i = 0; i < n_pspecs; i++) {
    GParamSpec *pspec = g_object_class_find_property (
        G_OBJECT_GET_CLASS (outer), pspecs[i]->name);
    g_auto (GValue) value = G_VALUE_INIT;

    if (pspecs[i]->owner_type != G_OBJECT_TYPE (inner))
      continue;
    fail_unless (
        pspec && pspec->flags == pspecs[i]->flags, "%s", pspecs[i]->name);
    g_object_get_property (outer, pspec->name, &value);
    /* The default settings are those of a shipped look. */
    fail_unless (g_param_value_defaults (pspec, &value) ||
            g_str_equal (pspec->name, "look"),
        "%s", pspec->name);
  }
}

GST_START_TEST (bin_has_each_property_and_signal_of_its_element)
{
  g_autoptr (GstElement) bin =
      gst_object_ref_sink (gst_element_factory_make (bin_name (SUBJECT), NULL));
  g_autoptr (GstElement) element = gst_object_ref_sink (
      gst_element_factory_make (subject_name (SUBJECT), NULL));

  assert_has_all_of (bin, element);
  if (SUBJECT == TRANSITION) {
    g_autoptr (GstPad) outer = gst_element_request_pad_simple (bin, "sink_%u");
    g_autoptr (GstPad) inner =
        gst_element_request_pad_simple (element, "sink_%u");

    assert_has_all_of (outer, inner);
  }
}
GST_END_TEST

static gdouble
number_of (Player *player, const gchar *property)
{
  gdouble value = 0;

  g_object_get (player->element, property, &value, NULL);
  return value;
}

GST_START_TEST (property_beside_a_look_wins_and_a_look_notifies)
{
  g_autoptr (Player) player = bin_new (SUBJECT, "burn-size=0.321 look=paper");
  gint n_notified = 0;

  assert_near (number_of (player, "burn-size"), 0.321, 0);
  g_signal_connect_swapped (player->element, "notify::burn-size",
      G_CALLBACK (g_atomic_int_inc), &n_notified);
  player_set (player, "look=film");
  assert_equals_int (n_notified, 1);
}
GST_END_TEST

GST_START_TEST (preset_of_a_bin_loads_anywhere_and_leaves_the_background_open)
{
  g_autoptr (Player) saver = bin_new (SUBJECT, "burn-size=0.321");
  g_autoptr (Player) element = rig_new (SUBJECT, "");
  g_autoptr (Player) bin = bin_new (SUBJECT, "");
  guint backgrounds[2];

  fail_unless (gst_preset_save_preset (GST_PRESET (saver->element), "mine"));
  player_set (element, "@mine");
  player_set (bin, "@mine");
  assert_near (number_of (element, "burn-size"), 0.321, 0);
  assert_near (number_of (bin, "burn-size"), 0.321, 0);
  g_object_get (element->element, "background-color", &backgrounds[0], NULL);
  g_object_get (bin->element, "background-color", &backgrounds[1], NULL);
  assert_equals_int_hex (backgrounds[0], 0);
  assert_equals_int_hex (backgrounds[1], 0xff000000);
}
GST_END_TEST

GST_START_TEST (control_binding_drives_the_bin)
{
  g_autoptr (Player) player =
      bin_new (SUBJECT, PLAIN_WIPE " background-color=0xff000000");

  player_keyframe (player, "amount", 0.0, 0.0, 2.0, 1.0, -1.0);
  g_autoptr (GPtrArray) frames = player_pull_all (player);
  for (gint i = 1; i < 20; i++)
    assert_wipe (FRAME (frames, i), 0, i, SUBJECT, SUBJECT * i, i / 20.0);
}
GST_END_TEST

GST_START_TEST (action_posts_its_message_from_the_bin)
{
  g_autoptr (Player) player = bin_new (SUBJECT, "");

  player_animate (player, 1, 0.5);
  g_ptr_array_unref (player_pull_all (player));

  g_autoptr (GstMessage) done =
      gst_bus_pop_filtered (player->bus, GST_MESSAGE_ELEMENT);
  fail_unless (done && done->src == GST_OBJECT (player->element));
  assert_near (player_pop_done (player), -1, 0);
}
GST_END_TEST

GST_START_TEST (pad_that_stays_unlinked_is_an_error)
{
  g_autoptr (Player) player =
      player_new ("numberedsrc ! dissolvetransition name=e" SINK);
  G_GNUC_UNUSED g_autoptr (GstPad) pad =
      gst_element_request_pad_simple (player->element, "sink_1");

  gst_element_set_state (player->pipeline, GST_STATE_PAUSED);
  player_expect (player, GST_MESSAGE_ERROR, "nothing is linked to sink_1");
}
GST_END_TEST

static GstGLDisplay *
display_of (GstElement *pipeline)
{
  g_autoptr (GstElement) bin = gst_bin_get_by_name (GST_BIN (pipeline), "e");
  g_autoptr (GstContext) context =
      gst_element_get_context (bin, GST_GL_DISPLAY_CONTEXT_TYPE);
  g_autoptr (GstGLDisplay) display = NULL;

  fail_unless (context && gst_context_get_gl_display (context, &display));
  return display;
}

static void
forget_the_window_system (void)
{
  g_unsetenv ("GST_GL_WINDOW");
  g_unsetenv ("DISPLAY");
  g_unsetenv ("WAYLAND_DISPLAY");
  g_unsetenv ("XDG_RUNTIME_DIR");
}

/* The second has GL elements of its own, which start before the bin does. */
GST_START_TEST (pipelines_with_no_display_share_a_headless_one)
{
  GstElement *pipelines[2];

  forget_the_window_system ();
  for (gint i = 0; i < 2; i++) {
    g_autofree gchar *line = g_strdup_printf (
        "numberedsrc ! %s name=e dissolve-out=1 target-amount=0.5 ! %s fakesink",
        bin_name (SUBJECT),
        i ? "glcolorconvert ! gldownload ! video/x-raw !" : "");

    pipelines[i] = gst_object_ref_sink (gst_parse_launch (line, NULL));
    gst_element_set_state (pipelines[i], GST_STATE_PAUSED);
    assert_equals_int (
        gst_element_get_state (pipelines[i], NULL, NULL, GST_CLOCK_TIME_NONE),
        GST_STATE_CHANGE_SUCCESS);
  }
  fail_unless (display_of (pipelines[0]) == display_of (pipelines[1]));

  /* Stopping the first does not break the second. */
  for (gint i = 0; i < 2; i++) {
    g_autoptr (GstBus) bus = gst_element_get_bus (pipelines[i]);

    gst_element_set_state (pipelines[i], GST_STATE_PLAYING);
    g_autoptr (GstMessage) end = gst_bus_timed_pop_filtered (
        bus, GST_CLOCK_TIME_NONE, GST_MESSAGE_EOS | GST_MESSAGE_ERROR);
    assert_equals_int (GST_MESSAGE_TYPE (end), GST_MESSAGE_EOS);
    gst_element_set_state (pipelines[i], GST_STATE_NULL);
    gst_object_unref (pipelines[i]);
  }
}
GST_END_TEST

GST_START_TEST (application_chooses_the_display)
{
  g_autoptr (Player) player = bin_new (SUBJECT, "");

  forget_the_window_system ();
  player_pause (player);
  fail_unless (display_of (player->pipeline) == shared_gl_context ()->display);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  register_numbered_source ();
  add_test_of_both (tests, bin_has_each_property_and_signal_of_its_element);
  add_test_of_both (tests, property_beside_a_look_wins_and_a_look_notifies);
  add_test_of_both (
      tests, preset_of_a_bin_loads_anywhere_and_leaves_the_background_open);
  add_test_of_both (tests, control_binding_drives_the_bin);
  add_test_of_both (tests, action_posts_its_message_from_the_bin);
  tcase_add_test (tests, pad_that_stays_unlinked_is_an_error);
  add_test_of_both (tests, pipelines_with_no_display_share_a_headless_one);
  add_test_of_both (tests, application_chooses_the_display);
}
