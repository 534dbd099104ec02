/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "looks.h"
#include "suite.h"

#define AMOUNT_AND_TIMING \
  "amount=0.5 dissolve-start=7 dissolve-easing=ease-in dissolve-reverse=true"

static void
assert_property (Player *player, const gchar *name, const gchar *expected)
{
  g_auto (GValue) value = G_VALUE_INIT;
  g_auto (GValue) wanted = G_VALUE_INIT;

  g_object_get_property (G_OBJECT (player->element), name, &value);
  g_value_init (&wanted, G_VALUE_TYPE (&value));
  if (G_VALUE_HOLDS_STRING (&value))
    g_value_set_string (&wanted, expected);
  else
    fail_unless (gst_value_deserialize (&wanted, expected));
  fail_unless (gst_value_compare (&value, &wanted) == GST_VALUE_EQUAL,
      "%s is not %s", name, expected);
}

GST_START_TEST (each_preset_sets_a_complete_and_distinct_look)
{
  g_autoptr (Frame) input = frame_new_opaque (64, 36, 1);
  g_autoptr (Player) fresh = rig_new (SUBJECT, AMOUNT_AND_TIMING);
  g_autoptr (Player) used = rig_new (SUBJECT, AMOUNT_AND_TIMING);
  g_auto (GStrv) names =
      gst_preset_get_preset_names (GST_PRESET (used->element));
  g_autoptr (GPtrArray) looks = g_ptr_array_new_with_free_func (frame_free);

  fail_unless (g_strv_length (names) >= 10);
  for (guint i = 0; names[i]; i++) {
    g_autofree gchar *comment = NULL;

    set_random_look (used, i);
    player_set (used,
        "noise-equalize=false tint=0x80ff00ff burn-lead-in=0.9 fire-speed=3 @%s",
        names[i]);
    player_set (fresh, "@%s", names[i]);
    g_autoptr (Frame) after_another = rig_draw (used, input);
    g_ptr_array_add (looks, rig_draw (fresh, input));

    assert_same_frame (after_another, FRAME (looks, i));
    for (guint earlier = 0; earlier < i; earlier++)
      fail_unless (
          frame_mean_difference (after_another, FRAME (looks, earlier)) > 1);
    fail_unless (gst_preset_get_meta (
        GST_PRESET (used->element), names[i], "comment", &comment));
  }
}
GST_END_TEST

GST_START_TEST (presets_leave_timing_amount_map_and_background_alone)
{
  g_autoptr (Player) rig = rig_new (SUBJECT,
      AMOUNT_AND_TIMING " noise-location=mine.png background-color=7 @paper");

  assert_property (rig, "burn-style", "fire");
  assert_property (rig, "amount", "0.5");
  assert_property (rig, "dissolve-start", "7");
  assert_property (rig, "dissolve-easing", "ease-in");
  assert_property (rig, "dissolve-reverse", "true");
  assert_property (rig, "noise-location", "mine.png");
  assert_property (rig, "background-color", "7");
  fail_if (gst_preset_load_preset (GST_PRESET (rig->element), "no such look"));
}
GST_END_TEST

GST_START_TEST (launch_line_takes_a_preset)
{
  g_autoptr (Player) player =
      player_new ("fakesink %s name=e @preset=frost", subject_name (SUBJECT));

  assert_property (player, "burn-style", "highlight");
}
GST_END_TEST

GST_START_TEST (saved_preset_holds_the_look_and_map_and_overrides_a_shipped_one)
{
  g_autoptr (Player) saver = rig_new (SUBJECT, "@spirit sweep=0.25 amount=1");
  g_autoptr (Player) loader = rig_new (SUBJECT, AMOUNT_AND_TIMING);
  const gchar *path = "a \"map\" with spaces, %s and ü.png";

  g_object_set (saver->element, "noise-location", path, NULL);
  fail_unless (gst_preset_save_preset (GST_PRESET (saver->element), "paper"));
  player_set (loader, "@paper");
  assert_property (loader, "sweep", "0.25");
  assert_property (loader, "sweep-shape", "radial");
  assert_property (loader, "noise-location", path);
  assert_property (loader, "amount", "0.5");

  fail_unless (gst_preset_delete_preset (GST_PRESET (saver->element), "paper"));
  player_set (loader, "@paper");
  assert_property (loader, "sweep-shape", "linear");
}
GST_END_TEST

GST_START_TEST (saved_preset_without_a_map_clears_the_map)
{
  g_autoptr (Player) rig = rig_new (SUBJECT, "");
  g_autofree gchar *location = NULL;

  fail_unless (gst_preset_save_preset (GST_PRESET (rig->element), "plain"));
  player_set (rig, "noise-location=mine.png @plain");
  g_object_get (rig->element, "noise-location", &location, NULL);
  fail_if (location && *location, "the map is %s", location);
  fail_unless (gst_preset_delete_preset (GST_PRESET (rig->element), "plain"));
}
GST_END_TEST

GST_START_TEST (saved_preset_restores_or_clears_the_sweep_points)
{
  g_autoptr (Player) rig = rig_new (SUBJECT, "sweep-points=0.1,0.2;1,0.35,0.5");
  GstPreset *presets = GST_PRESET (rig->element);
  g_autofree gchar *points = NULL;

  fail_unless (gst_preset_save_preset (presets, "fires"));
  player_set (rig, "sweep-points=0,0 @fires");
  assert_property (rig, "sweep-points", "0.1,0.2;1,0.35,0.5");

  g_object_set (rig->element, "sweep-points", NULL, NULL);
  fail_unless (gst_preset_save_preset (presets, "fires"));
  player_set (rig, "sweep-points=0,0 @fires");
  g_object_get (rig->element, "sweep-points", &points, NULL);
  assert_equals_string (points, NULL);
  fail_unless (gst_preset_delete_preset (presets, "fires"));
}
GST_END_TEST

GST_START_TEST (look_property_names_the_loaded_preset)
{
  g_autoptr (Player) by_look = rig_new (SUBJECT, "");
  g_autoptr (Player) by_preset = rig_new (SUBJECT, "");
  g_auto (GStrv) names =
      gst_preset_get_preset_names (GST_PRESET (by_look->element));

  assert_property (by_look, "look", "custom");
  for (guint i = 0; names[i]; i++) {
    set_random_look (by_look, i);
    player_set (by_look, "look=%s", names[i]);
    player_set (by_preset, "@%s", names[i]);
    assert_property (by_look, "look", names[i]);
    assert_property (by_preset, "look", names[i]);
  }
}
GST_END_TEST

GST_START_TEST (properties_set_with_a_look_override_it_until_the_next_look)
{
  /* Glow is the default style. Setting it must still override paper's fire. */
  const gchar *lines[] = { "look=paper burn-color=7 burn-style=glow",
    "burn-color=7 burn-style=glow look=paper",
    "burn-color=7 look=paper burn-style=glow" };

  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++) {
    g_autoptr (Player) player =
        player_new ("fakesink %s name=e %s", subject_name (SUBJECT), lines[i]);

    assert_property (player, "burn-color", "7");
    assert_property (player, "burn-style", "glow");
    assert_property (player, "sweep-angle", "305");
    assert_property (player, "look", "custom");

    player_set (player, "look=custom");
    assert_property (player, "burn-color", "7");
    player_set (player, "softness=1 look=inferno");
    assert_property (player, "burn-color", "0xffff6619");
    assert_property (player, "softness", "0");
    assert_property (player, "look", "inferno");

    g_object_set (player->element, "burn-color", 9, "look", 5, NULL);
    assert_property (player, "burn-color", "9");
    assert_property (player, "sweep-angle", "305");
  }
}
GST_END_TEST

static void
count (gint *counter)
{
  (*counter)++;
}

GST_START_TEST (look_and_its_properties_notify_when_they_change)
{
  g_autoptr (Player) rig = rig_new (SUBJECT, "");
  gint looks = 0, sweeps = 0;

  g_signal_connect_swapped (
      rig->element, "notify::look", G_CALLBACK (count), &looks);
  g_signal_connect_swapped (
      rig->element, "notify::sweep", G_CALLBACK (count), &sweeps);
  player_set (rig, "look=paper");
  fail_unless (looks == 1 && sweeps == 1);
  player_set (rig, "amount=0.5 background-color=7");
  assert_equals_int (looks, 1);
  player_set (rig, "burn-size=0.3 burn-size=0.4");
  assert_equals_int (looks, 2);
}
GST_END_TEST

static Subject
other_than (Subject subject)
{
  return subject == FILTER ? TRANSITION : FILTER;
}

static gboolean
is_listed (Player *player, const gchar *name)
{
  g_auto (GStrv) names =
      gst_preset_get_preset_names (GST_PRESET (player->element));

  return g_strv_contains ((const gchar *const *) names, name);
}

static void
assert_comment (Player *player, const gchar *name, const gchar *expected)
{
  g_autofree gchar *comment = NULL;

  gst_preset_get_meta (GST_PRESET (player->element), name, "comment", &comment);
  assert_equals_string (comment, expected);
}

GST_START_TEST (preset_saved_by_one_element_loads_in_the_other)
{
  g_autoptr (Player) saver =
      rig_new (SUBJECT, "@spirit sweep=0.25 noise-location=mine.png");
  g_autoptr (Player) loader = rig_new (other_than (SUBJECT), "");
  GstPreset *other = GST_PRESET (loader->element);

  fail_unless (gst_preset_save_preset (GST_PRESET (saver->element), "draft"));
  fail_unless (gst_preset_set_meta (other, "draft", "comment", "Blue"));
  fail_unless (gst_preset_rename_preset (other, "draft", "blue"));
  fail_unless (gst_preset_rename_preset (other, "blue", "blue"));
  fail_unless (is_listed (loader, "blue") && !is_listed (saver, "draft"));
  assert_comment (saver, "blue", "Blue");
  player_set (loader, "@blue");
  assert_property (loader, "sweep", "0.25");
  assert_property (loader, "burn-color", "0xff2a78ff");
  assert_property (loader, "noise-location", "mine.png");

  /* If both elements have saved a preset of one name, each loads its own. */
  player_set (loader, "sweep=0.5");
  fail_unless (gst_preset_save_preset (other, "blue"));
  player_set (saver, "sweep=1 @blue");
  player_set (loader, "sweep=1 @blue");
  assert_property (saver, "sweep", "0.25");
  assert_property (loader, "sweep", "0.5");

  fail_unless (gst_preset_delete_preset (other, "blue"));
  fail_unless (gst_preset_delete_preset (other, "blue"));
  fail_if (is_listed (saver, "blue"));
}
GST_END_TEST

GST_START_TEST (setting_a_comment_keeps_a_shipped_preset_and_the_file_valid)
{
  g_autoptr (Player) rig = rig_new (SUBJECT, "noise-location=mine.png");
  g_autoptr (Player) other = rig_new (other_than (SUBJECT), "");
  GstPreset *presets = GST_PRESET (rig->element);
  g_autoptr (GKeyFile) file = g_key_file_new ();
  g_autofree gchar *path = g_strdup_printf (
      "gstreamer-1.0/presets/%s.prs", G_OBJECT_TYPE_NAME (presets));

  fail_unless (gst_preset_set_meta (presets, "film", "comment", "My\nbest"));
  fail_unless (g_key_file_load_from_file (file, path, G_KEY_FILE_NONE, NULL));
  assert_comment (rig, "film", "My best");
  assert_comment (other, "film", "My best");
  fail_if (gst_preset_rename_preset (presets, "film", "empty"));
  player_set (rig, "@film");
  assert_property (rig, "look", "film");
  assert_property (rig, "noise-location", "mine.png");

  fail_unless (gst_preset_delete_preset (presets, "film"));
  assert_comment (rig, "film",
      "A frame stuck in the projector, blistering from the middle");
}
GST_END_TEST

#define N_THREADS 4

/* Saves and reloads the element's own seed through a preset, repeatedly. */
static gpointer
save_and_load_presets (gpointer data)
{
  GstPreset *element = data;
  g_autofree gchar *draft =
      g_strconcat ("draft-", GST_OBJECT_NAME (data), NULL);
  const gchar *name = GST_OBJECT_NAME (data);
  guint own = 0, loaded = 0;

  g_object_get (element, "noise-seed", &own, NULL);
  for (gint i = 0; i < 25; i++) {
    fail_unless (gst_preset_save_preset (element, draft));
    fail_unless (gst_preset_set_meta (element, draft, "comment", name));
    fail_unless (gst_preset_rename_preset (element, draft, name));
    g_object_set (element, "noise-seed", 0, NULL);
    fail_unless (gst_preset_load_preset (element, name));
    g_object_get (element, "noise-seed", &loaded, NULL);
    assert_equals_int (loaded, own);
    fail_unless (gst_preset_delete_preset (element, name));
  }
  return NULL;
}

GST_START_TEST (elements_on_several_threads_share_the_saved_presets)
{
  GstElement *elements[N_THREADS];
  GThread *threads[N_THREADS];

  for (guint i = 0; i < N_THREADS; i++)
    elements[i] = gst_element_factory_make_full (
        subject_name (SUBJECT), "noise-seed", i + 1, NULL);
  for (guint i = 0; i < N_THREADS; i++)
    threads[i] = g_thread_new ("presets", save_and_load_presets, elements[i]);
  for (guint i = 0; i < N_THREADS; i++) {
    g_thread_join (threads[i]);
    gst_object_unref (elements[i]);
  }
}
GST_END_TEST

GST_START_TEST (preset_saved_by_the_first_release_loads)
{
  g_autofree gchar *stored = NULL;

  fail_unless (g_file_get_contents (
      SOURCE_ROOT "/tests/released/GstGLDissolve.prs", &stored, NULL, NULL));
  g_mkdir_with_parents ("gstreamer-1.0/presets", 0700);
  write_file ("gstreamer-1.0/presets/GstGLDissolve.prs", stored, -1);
  g_autoptr (Player) rig = rig_new (SUBJECT,
      "wind-angle=0 wind-strength=3 picture-weight=1 sweep-points=0,0 sweep-fit=content @mine");
  g_autofree gchar *points = NULL;

  assert_property (rig, "burn-style", "fire");
  assert_property (rig, "burn-color", "0xff2a78ff");
  assert_property (rig, "sweep", "0.25");
  assert_property (rig, "noise-location", "my maps/cloud.png");
  assert_property (rig, "noise-equalize", "true");

  /* Properties that the first release lacked must return to their defaults. */
  assert_property (rig, "wind-angle", "270");
  assert_property (rig, "wind-strength", "1");
  assert_property (rig, "picture-weight", "0");
  assert_property (rig, "sweep-fit", "frame");
  g_object_get (rig->element, "sweep-points", &points, NULL);
  assert_equals_string (points, NULL);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  add_test_of_both (tests, each_preset_sets_a_complete_and_distinct_look);
  add_test_of_both (
      tests, presets_leave_timing_amount_map_and_background_alone);
  add_test_of_both (tests, launch_line_takes_a_preset);
  add_test_of_both (
      tests, saved_preset_holds_the_look_and_map_and_overrides_a_shipped_one);
  add_test_of_both (tests, saved_preset_without_a_map_clears_the_map);
  add_test_of_both (tests, saved_preset_restores_or_clears_the_sweep_points);
  add_test_of_both (tests, elements_on_several_threads_share_the_saved_presets);
  add_test_of_both (tests, look_property_names_the_loaded_preset);
  add_test_of_both (
      tests, properties_set_with_a_look_override_it_until_the_next_look);
  add_test_of_both (tests, look_and_its_properties_notify_when_they_change);
  add_test_of_both (tests, preset_saved_by_one_element_loads_in_the_other);
  add_test_of_both (
      tests, setting_a_comment_keeps_a_shipped_preset_and_the_file_valid);
  add_test_of_both (tests, preset_saved_by_the_first_release_loads);
}
