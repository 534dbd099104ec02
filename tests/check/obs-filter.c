/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The OBS filter, in libobs. */

#include "obs-rig.h"

#include <graphics/vec4.h>

#include "suite.h"

#define WHITE 0xffffffffU
#define SLOW JSON_WIPE ", 'animate-duration': 1.5"

/* OBS's textures are premultiplied in linear light. Drawing the element's frame
 * as an image gives it that form too. */
GST_START_TEST (transparent_source_burns_as_in_the_element)
{
  const gint padding = 8 * __i__;
  g_autoptr (Frame) inner = frame_new_opaque (WIDTH, HEIGHT, 1);
  g_autoptr (Frame) padded =
      frame_new_solid (WIDTH + 2 * padding, HEIGHT + 2 * padding, 0);

  FOR_EACH_PIXEL (inner, x, y) {
    if (x % 40 < 10)
      GST_WRITE_UINT32_BE (frame_at (inner, x, y), 0);
    memcpy (
        frame_at (padded, x + padding, y + padding), frame_at (inner, x, y), 4);
  }

  g_autoptr (obs_source_t) source = create_image (inner);
  g_autoptr (obs_source_t) filter = add_filter (source, FROZEN);

  for (gint quarters = 0; quarters <= 4; quarters++) {
    update_source (
        filter, "'amount': %f, 'padding': %d", quarters / 4.0, padding);
    wait_until_prepared ();

    g_autoptr (Frame) burnt = draw_once (
        FILTER, padded, "look=paper fire-speed=0 amount=%f", quarters / 4.0);
    g_autoptr (obs_source_t) reference = create_image (burnt);
    g_autoptr (Frame) expected = capture (reference, 0),
                      frame = capture (source, 0);

    assert_near (
        frame_max_difference (frame, expected), 0, quarters % 4 ? 1 : 0);
  }
}
GST_END_TEST

static void
send_burn_out (gpointer filter)
{
  update_source (filter, "'target-amount': 1");
}

static void
send_burn_in (gpointer filter)
{
  update_source (filter, "'target-amount': 0");
}

static void
send_replay (gpointer filter)
{
  update_source (filter, "'amount': 1, 'target-amount': 0");
}

static void
assert_burns (obs_source_t *source, void (*action) (gpointer data),
    gpointer data, gdouble target)
{
  g_autoptr (GArray) amounts = record_until (source, action, data, target);

  assert_runs_from (amounts, 1 - target);
}

GST_START_TEST (target_amount_animates_and_only_the_amount_is_stored)
{
  g_autoptr (obs_source_t) source = create_solid (WHITE);
  g_autoptr (obs_source_t) filter = add_filter (source, SLOW);
  g_autoptr (obs_data_t) settings = obs_source_get_settings (filter);

  wait_until_prepared ();
  assert_burns (source, send_burn_out, filter, 1);
  fail_if (obs_data_has_user_value (settings, "target-amount"));
  assert_near (obs_data_get_double (settings, "amount"), 1, 0);

  /* The same command works again after the amount has been set. */
  update_source (filter, "'amount': 0");
  wait_frames (1);
  assert_burns (source, send_burn_out, filter, 1);
  assert_burns (source, send_burn_in, filter, 0);
  assert_burns (source, send_replay, filter, 0);
}
GST_END_TEST

GST_START_TEST (target_amount_at_creation_is_the_starting_state)
{
  g_autoptr (obs_source_t) source = create_solid (WHITE);
  G_GNUC_UNUSED g_autoptr (obs_source_t) filter = add_filter (
      source, JSON_WIPE ", 'animate-duration': 60, 'target-amount': 1");
  g_autoptr (Frame) frame = capture (source, 0);

  assert_near (frame_mean_transparency (frame), 1, 0);
}
GST_END_TEST

static void
press (gpointer key)
{
  const obs_key_combination_t combination = { .key = GPOINTER_TO_INT (key) };

  obs_hotkey_inject_event (combination, true);
  obs_hotkey_inject_event (combination, false);
}

static bool
bind_hotkey (void *count, obs_hotkey_id id, obs_hotkey_t *hotkey)
{
  const gchar *name = obs_hotkey_get_name (hotkey);

  if (g_str_has_prefix (name, "gst_dissolve.")) {
    obs_hotkey_load_bindings (id,
        &(obs_key_combination_t){
            .key = strstr (name, ".in.") ? OBS_KEY_F1 : OBS_KEY_F2 },
        1);
    ++*(gint *) count;
  }
  return true;
}

GST_START_TEST (hotkeys_work_after_a_rename_and_a_restart)
{
  obs_scene_t *scene = obs_scene_create ("scene");
  g_autoptr (obs_source_t) card = create_solid (WHITE);
  obs_source_t *filter = add_filter (obs_scene_get_source (scene), SLOW);
  gint n_hotkeys = 0;

  obs_scene_add (scene, card);
  wait_frames (1);
  obs_wait_for_destroy_queue ();
  obs_enum_hotkeys (bind_hotkey, &n_hotkeys);
  fail_unless_equals_int (n_hotkeys, 2);
  obs_source_set_name (filter, "100% 'new'");
  wait_frames (1);

  g_autoptr (obs_data_t) saved = obs_save_source (obs_scene_get_source (scene));

  release_source (filter);
  release_scene (scene);
  wait_frames (1);
  obs_wait_for_destroy_queue ();

  g_autoptr (obs_source_t) loaded = obs_load_source (saved);
  g_autoptr (obs_source_t) new_filter =
      obs_source_get_filter_by_name (loaded, "100% 'new'");

  obs_source_load2 (loaded);
  obs_data_release (obs_save_source (loaded));
  wait_until_prepared ();
  /* Otherwise libobs's own thread sees that no real key is down. */
  obs_hotkey_enable_background_press (false);
  assert_burns (loaded, press, GINT_TO_POINTER (OBS_KEY_F2), 1);
  assert_burns (loaded, press, GINT_TO_POINTER (OBS_KEY_F1), 0);

  n_hotkeys = 0;
  obs_source_filter_remove (loaded, new_filter);
  g_clear_pointer (&new_filter, release_source);
  wait_frames (1);
  obs_wait_for_destroy_queue ();
  obs_enum_hotkeys (bind_hotkey, &n_hotkeys);
  fail_unless_equals_int (n_hotkeys, 0);
}
GST_END_TEST

static void
put_on_air (gpointer source)
{
  obs_set_output_source (0, source);
}

GST_START_TEST (source_burns_in_each_time_that_it_is_shown)
{
  g_autoptr (obs_source_t) source = create_solid (WHITE);
  G_GNUC_UNUSED g_autoptr (obs_source_t) filter =
      add_filter (source, SLOW ", 'burn-in-on-show': true");

  wait_until_prepared ();
  for (gint i = 0; i < 2; i++) {
    /* A first frame that showed the whole source would end the recording. */
    assert_burns (source, put_on_air, source, 0);
    obs_set_output_source (0, NULL);
    wait_frames (1);
  }
}
GST_END_TEST

GST_START_TEST (hdr_source_keeps_its_highlights)
{
  g_autoptr (obs_source_t) source = create_hdr (3, 2, 0.5F);
  G_GNUC_UNUSED g_autoptr (obs_source_t) filter =
      add_filter (source, JSON_WIPE ", 'amount': 0.5");

  wait_frames (1);
  assert_near (capture_hdr (source, 0, HEIGHT - 1).w, 0, 0);
  assert_near (capture_hdr (source, 0, 0).x, 3, 0.01);
  assert_near (capture_hdr (source, 0, 0).z, 0.5, 0.01);
}
GST_END_TEST

GST_START_TEST (background_fills_the_holes_and_stays_when_all_is_gone)
{
  g_autoptr (obs_source_t) source = create_solid (WHITE);
  /* OBS's colors are ABGR, so this is opaque red. */
  g_autoptr (obs_source_t) filter =
      add_filter (source, JSON_WIPE ", 'background-color': 4278190335");

  for (gint halves = 1; halves <= 2; halves++) {
    update_source (filter, "'amount': %f", halves / 2.0);
    wait_frames (1);
    g_autoptr (Frame) frame = capture (source, 0);

    assert_pixel (frame, 0, HEIGHT - 1, 0xffff0000U);
    assert_pixel (frame, 0, 0, halves == 1 ? WHITE : 0xffff0000U);
  }
}
GST_END_TEST

GST_START_TEST (nothing_is_prepared_while_disabled_or_while_the_size_changes)
{
  g_autoptr (obs_source_t) source = create_solid (WHITE);
  g_autoptr (obs_source_t) filter = add_filter (source, JSON_WIPE);

  wait_until_prepared ();
  fail_unless_equals_int (count_in_log ("preparing a look"), 1);
  obs_source_set_enabled (filter, __i__);
  update_source (filter, "'padding': 1, 'look': 'burn'");
  wait_frames (1);
  fail_unless_equals_int (count_in_log ("preparing a look"), 1);
  obs_source_set_enabled (filter, true);
  while (count_in_log ("preparing a look") == 1)
    wait_frames (1);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_checked_fixture (tests, start_obs, stop_obs);
  tcase_add_loop_test (tests, transparent_source_burns_as_in_the_element, 0, 2);
  tcase_add_test (tests, target_amount_animates_and_only_the_amount_is_stored);
  tcase_add_test (tests, target_amount_at_creation_is_the_starting_state);
  tcase_add_test (tests, hotkeys_work_after_a_rename_and_a_restart);
  tcase_add_test (tests, source_burns_in_each_time_that_it_is_shown);
  tcase_add_test (tests, hdr_source_keeps_its_highlights);
  tcase_add_test (tests, background_fills_the_holes_and_stays_when_all_is_gone);
  tcase_add_loop_test (tests,
      nothing_is_prepared_while_disabled_or_while_the_size_changes, 0, 2);
}
