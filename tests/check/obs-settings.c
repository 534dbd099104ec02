/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The OBS plugin's panel, and the settings that OBS stores. */

#include "obs-rig.h"

#include "dissolve.h"
#include "suite.h"

static gboolean
is_visible (obs_properties_t *panel, const gchar *name)
{
  return obs_property_visible (obs_properties_get (panel, name));
}

/* As OBS's window does. */
static void
choose (obs_properties_t *panel, obs_data_t *settings, const gchar *key,
    const gchar *value)
{
  obs_data_set_string (settings, key, value);
  obs_property_modified (obs_properties_get (panel, key), settings);
}

GST_START_TEST (panel_has_the_look_first_and_only_that_styles_settings)
{
  g_autoptr (obs_source_t) source =
      create_source (__i__ ? FILTER_ID : TRANSITION_ID, " ");
  g_autoptr (obs_data_t) settings = obs_source_get_settings (source);
  g_autoptr (obs_properties_t) panel = obs_source_properties (source);
  obs_property_t *looks = obs_properties_first (panel);

  fail_unless_equals_string (obs_property_name (looks), "look");
  fail_unless (obs_property_list_item_count (looks) >=
      g_strv_length ((GStrv) dissolve_shipped_names ()));
  fail_unless (is_visible (panel, "Fire") && is_visible (panel, "fire-flames"));
  fail_unless_equals_int (
      obs_property_get_type (obs_properties_get (panel, "burn-color")),
      OBS_PROPERTY_COLOR);
  fail_unless_equals_int (
      obs_property_get_type (obs_properties_get (panel, "noise-location")),
      OBS_PROPERTY_PATH);
  fail_unless_equals_int (
      obs_properties_get (panel, "background-color") != NULL, __i__);

  choose (panel, settings, "look", "snap");
  fail_if (is_visible (panel, "Fire") || is_visible (panel, "burn-color"));
  fail_unless (is_visible (panel, "Wind and flakes") &&
      is_visible (panel, "particle-size"));
  assert_near (obs_data_get_double (settings, "wind-angle"), 335, 0);
  choose (panel, settings, "burn-style", "fire");
  fail_unless (is_visible (panel, "Fire"));
}
GST_END_TEST

GST_START_TEST (opening_the_panel_keeps_changes_and_picking_a_look_drops_them)
{
  g_autoptr (obs_source_t) source = create_source (TRANSITION_ID,
      "'look': 'spirit', 'burn-size': 0.3, 'tint': '#50ff20', 'dissolve-easing': 'ease-in'");
  g_autoptr (obs_data_t) settings = obs_source_get_settings (source);
  g_autoptr (obs_properties_t) panel = obs_source_properties (source);

  assert_near (obs_data_get_double (settings, "burn-size"), 0.3, 0);
  fail_unless_equals_uint64 (
      obs_data_get_int (settings, "burn-color"), 0xffff782a);

  fail_unless_equals_uint64 (obs_data_get_int (settings, "tint"), 0xff20ff50);

  write_file ("own.look", "[look]\nburn-size=0.4\n", -1);
  choose (panel, settings, "look-location", "own.look");
  assert_near (obs_data_get_double (settings, "burn-size"), 0.4, 0);
  choose (panel, settings, "look", "film");
  assert_near (obs_data_get_double (settings, "burn-size"), 0.16, 0);
  fail_unless_equals_string (
      obs_data_get_string (settings, "dissolve-easing"), "ease-in");
}
GST_END_TEST

static Frame *
burn_halfway (obs_source_t *transition)
{
  g_autoptr (obs_source_t) a = create_solid (0xffffffff),
                           b = create_solid (0xff000000);

  hold_at (transition, a, b, 0.5F);
  return capture (transition, 0);
}

GST_START_TEST (mistake_is_one_line_in_the_log_and_the_rest_is_drawn)
{
  static const struct
  {
    const gchar *settings, *says, *draws;
  } cases[] = {
    { "'noise-location': '100%s.png'", "100%s.png", "paper" },
    { "'look-location': 'gone.look', 'look': 'burn'", "gone.look", "burn" },
    { "'look': 'papier'", "no look called \"papier\"", "paper" },
    { "'burn-size': 7", "burn-size takes a number from 0 to 1", "paper" },
    { "'shader-location': 'gone.glsl'", "gone.glsl", "crossfade" },
    { "'shader-location': 'bad.glsl'", "bad.glsl:1", "crossfade" },
  };

  write_file ("bad.glsl", "vec4 transition (vec2 uv) { return nothing; }", -1);

  g_autoptr (obs_source_t) wrong =
      create_source (TRANSITION_ID, FROZEN ", %s", cases[__i__].settings);
  g_autoptr (obs_source_t) right = create_source (
      TRANSITION_ID, FROZEN ", 'look': '%s'", cases[__i__].draws);
  g_autoptr (Frame) frame = burn_halfway (wrong),
                    expected = burn_halfway (right);

  while (count_in_log (cases[__i__].says) == 0)
    wait_frames (1);
  wait_frames (5);
  fail_unless_equals_int (count_in_log (cases[__i__].says), 1);
  assert_same_frame (frame, expected);
}
GST_END_TEST

static obs_data_t *
find_named (obs_data_t *parent, const gchar *array_key, const gchar *name)
{
  obs_data_array_t *array = obs_data_get_array (parent, array_key);
  obs_data_t *found = NULL;

  for (gsize i = 0; !found && i < obs_data_array_count (array); i++) {
    found = obs_data_array_item (array, i);
    if (!g_str_equal (obs_data_get_string (found, "name"), name))
      g_clear_pointer (&found, obs_data_release);
  }
  obs_data_array_release (array);
  fail_unless (found != NULL, "there is no %s", name);
  return found;
}

/* OBS 29.0 saved it. */
GST_START_TEST (released_scene_collection_draws_what_it_did)
{
  g_autoptr (obs_data_t) collection = obs_data_create_from_json_file (
      SOURCE_ROOT "/tests/released/obs-scenes.json");
  g_autoptr (obs_data_t) overlay =
      find_named (collection, "sources", "Lower third");
  g_autoptr (obs_data_t) saved_filter = find_named (overlay, "filters", "Burn");
  g_autoptr (obs_data_t) saved_transition =
      find_named (collection, "transitions", "Burn");
  g_autoptr (obs_source_t) transition =
      obs_load_private_source (saved_transition);
  g_autoptr (obs_source_t) filter = obs_load_private_source (saved_filter);
  g_autoptr (Frame) white = frame_new_solid (WIDTH, HEIGHT, 0xffffffff);
  g_autoptr (Frame) black = frame_new_solid (WIDTH, HEIGHT, 0xff000000);
  g_autoptr (Frame) padded = frame_new_solid (WIDTH + 16, HEIGHT + 16, 0);
  g_autoptr (obs_source_t) source = create_image (white);
  g_autoptr (Player) rig = rig_new (TRANSITION,
      "look=paper burn-size=0.12 noise-seed=3 invert=true fire-speed=0 amount=0.5");
  g_autoptr (Frame) cut = burn_halfway (transition);
  g_autoptr (Frame) expected_cut = rig_draw_pair (rig, white, black);

  assert_near (frame_max_difference (cut, expected_cut), 0, 1);

  FOR_EACH_PIXEL (white, x, y)
    memset (frame_at (padded, x + 8, y + 8), 255, 4);
  obs_source_filter_add (source, filter);

  g_autoptr (Frame) burnt = draw_once (FILTER, padded,
      "look=inferno burn-color=0xff50ff20 tint=0xffc0c0ff sweep-angle=0"
      " sweep-fit=content fire-speed=0 amount=0.5");
  g_autoptr (obs_source_t) reference = create_image (burnt);
  g_autoptr (Frame) frame = capture (source, 0),
                    expected = capture (reference, 0);

  assert_near (frame_max_difference (frame, expected), 0, 1);
  fail_unless_equals_int (count_in_log ("[obs-dissolve:"), 0);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_checked_fixture (tests, start_obs, stop_obs);
  tcase_add_loop_test (
      tests, panel_has_the_look_first_and_only_that_styles_settings, 0, 2);
  tcase_add_test (
      tests, opening_the_panel_keeps_changes_and_picking_a_look_drops_them);
  tcase_add_loop_test (
      tests, mistake_is_one_line_in_the_log_and_the_rest_is_drawn, 0, 6);
  tcase_add_test (tests, released_scene_collection_draws_what_it_did);
}
