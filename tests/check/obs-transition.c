/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The OBS transition, in libobs. */

#include "obs-rig.h"

#include <graphics/vec4.h>
#include <util/platform.h>

#include "dissolve.h"
#include "resident.h"
#include "suite.h"

#define WHITE 0xffffffffU

/* OBS converts to linear light and back. */
#define TOLERANCE 1

static void
assert_matches_element (const gchar *json, const gchar *properties)
{
  g_autoptr (Frame) a = frame_new_opaque (WIDTH, HEIGHT, 1);
  g_autoptr (Frame) b = frame_new_opaque (WIDTH, HEIGHT, 2);
  g_autoptr (obs_source_t) from = create_image (a), to = create_image (b);
  g_autoptr (obs_source_t) transition =
      create_source (TRANSITION_ID, FROZEN ", %s", json);
  g_autoptr (Player) rig = rig_new (TRANSITION, properties);

  /* There and back, as a hand on the T-bar may go. */
  const gfloat amounts[] = { 0, 0.625F, 0.25F };

  hold_at (transition, from, to, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (amounts); i++) {
    obs_transition_set_manual_time (transition, amounts[i]);
    player_set (rig, "fire-speed=0 amount=%f", amounts[i]);
    wait_frames (1);
    /* A map is loaded in the background. */
    if (strstr (json, "noise-location"))
      wait_until_prepared ();

    g_autoptr (Frame) expected = rig_draw_pair (rig, a, b);
    g_autoptr (Frame) frame = capture (transition, 0);
    const gint difference = frame_max_difference (frame, expected);

    fail_unless (difference <= TOLERANCE, "%s differs by %d at %g", json,
        difference, amounts[i]);
  }
}

GST_START_TEST (every_shipped_look_is_the_elements)
{
  for (const gchar *const *name = dissolve_shipped_names (); *name; name++) {
    g_autofree gchar *json = g_strdup_printf ("'look': '%s'", *name);
    g_autofree gchar *properties = g_strconcat ("look=", *name, NULL);

    assert_matches_element (json, properties);
  }
}
GST_END_TEST

GST_START_TEST (look_files_shaders_and_maps_are_the_elements)
{
  g_free (write_random_map ("map.pgm", 16, 9, 3));
  assert_matches_element ("'look': 'burn', 'noise-location': 'map.pgm'",
      "look=burn noise-location=map.pgm");
  write_file ("a b.look", "[look]\nlook=spirit\nburn-color=#50ff20\n", -1);
  assert_matches_element ("'look-location': 'a b.look', 'burn-size': 0.2",
      "look=spirit burn-color=0xff50ff20 burn-size=0.2");
  write_file ("up.glsl",
      "uniform float k; // = 1.0\nvec4 transition (vec2 uv) {"
      " return uv.y < k * progress ? getToColor (uv) : getFromColor (uv); }",
      -1);
  assert_matches_element (
      "'shader-location': 'up.glsl', 'shader-uniforms': 'k=0.5'",
      "shader-location=up.glsl shader-uniforms=k=0.5");
}
GST_END_TEST

/* A white card with a soft left side, and black where it is transparent. */
static obs_source_t *
create_card (void)
{
  g_autoptr (Frame) card = frame_new_solid (WIDTH, HEIGHT, 0);

  FOR_EACH_PIXEL (card, x, y)
    if (x > 8 && y > 8 && y < HEIGHT - 8)
      GST_WRITE_UINT32_BE (
          frame_at (card, x, y), 0xffffff00 | MIN (3 * x, 255));
  return create_image (card);
}

GST_START_TEST (white_over_white_has_no_dark_fringe)
{
  g_autoptr (obs_source_t) card = create_card (), empty = create_solid (0);
  g_autoptr (obs_source_t) transition =
      create_source (TRANSITION_ID, "'look': 'fade'");
  g_autoptr (Frame) white = frame_new_solid (WIDTH, HEIGHT, WHITE);
  obs_source_t *pairs[][2] = { { card, empty }, { empty, card }, { card, NULL },
    { NULL, card } };

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++) {
    hold_at (transition, pairs[i][0], pairs[i][1], 0.5F);

    g_autoptr (Frame) alone = capture (transition, 0);
    g_autoptr (Frame) over_white = capture (transition, WHITE);

    assert_near (frame_mean_transparency (alone), 0.75, 0.15);
    assert_near (frame_max_difference (over_white, white), 0, TOLERANCE);
  }
}
GST_END_TEST

GST_START_TEST (translucent_scene_does_not_pop_as_the_burn_begins)
{
  g_autoptr (Frame) frame =
      frame_new_random (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT, 1);
  g_autoptr (obs_source_t) a = create_image (frame), b = create_solid (WHITE);
  g_autoptr (obs_source_t) transition = create_source (TRANSITION_ID, FROZEN);
  g_autoptr (Frame) before = capture (a, 0);

  hold_at (transition, a, b, 1e-5F);
  g_autoptr (Frame) after = capture (transition, 0);

  assert_near (frame_max_difference (before, after), 0, TOLERANCE);
}
GST_END_TEST

static void
toggle_item (gpointer item)
{
  obs_sceneitem_set_visible (item, !obs_sceneitem_visible (item));
}

GST_START_TEST (source_burns_away_when_hidden_and_in_when_shown)
{
  g_autoptr (obs_scene_t) scene = obs_scene_create ("scene");
  g_autoptr (obs_source_t) card = create_solid (WHITE);
  obs_sceneitem_t *item = obs_scene_add (scene, card);

  obs_set_output_source (0, obs_scene_get_source (scene));
  for (gint shows = 0; shows < 2; shows++) {
    g_autoptr (obs_source_t) transition =
        create_source (TRANSITION_ID, JSON_WIPE);

    obs_sceneitem_set_transition (item, shows, transition);
    obs_sceneitem_set_transition_duration (item, shows, 2000);
    wait_until_prepared ();

    g_autoptr (GArray) amounts =
        record_until (obs_scene_get_source (scene), toggle_item, item, !shows);

    assert_runs_from (amounts, shows);
  }
  BETWEEN_FRAMES (obs_sceneitem_remove, item);
}
GST_END_TEST

/* Index 1 prepares on a second context, and 2 and 3 are for a source that is
 * smaller than the canvas. */
GST_START_TEST (nothing_is_left_to_prepare_when_the_transition_starts)
{
  const gboolean is_for_item = __i__ >= 2;

  if (__i__ % 2)
    restart_with_gpu ();

  g_autoptr (Frame) small = frame_new_solid (WIDTH / 2, HEIGHT / 4, WHITE);
  g_autoptr (obs_scene_t) scene = obs_scene_create ("scene");
  g_autoptr (obs_source_t) card = create_image (small),
                           b = create_solid (WHITE);
  obs_sceneitem_t *item = obs_scene_add (scene, card);
  /* It has run its programs on the second context, which outlives it. */
  obs_source_t *other = create_source (TRANSITION_ID, "'look': 'burn'");
  g_autoptr (obs_source_t) transition =
      create_source (TRANSITION_ID, "'look': 'ash'");

  obs_set_output_source (0, obs_scene_get_source (scene));
  if (is_for_item)
    obs_sceneitem_set_transition (item, false, transition);
  wait_until_prepared ();
  release_source (other);

  const guint n_prepared = count_in_log ("preparing a look");

  hold_at (transition, is_for_item ? card : obs_scene_get_source (scene),
      is_for_item ? NULL : b, 0.5F);
  g_autoptr (Frame) frame = capture (transition, 0);

  assert_near (frame_mean_transparency (frame), 0.5, 0.35);
  fail_unless (n_prepared >= 2);
  fail_unless_equals_int (count_in_log ("preparing a look"), n_prepared);
  fail_unless_equals_int (count_in_log ("no second GL context"), 0);
  BETWEEN_FRAMES (obs_sceneitem_remove, item);
}
GST_END_TEST

GST_START_TEST (studio_modes_copy_of_a_scene_prepares_nothing)
{
  g_autoptr (obs_scene_t) scene = obs_scene_create ("scene");
  g_autoptr (obs_source_t) card = create_solid (WHITE);
  G_GNUC_UNUSED g_autoptr (obs_source_t) filter =
      add_filter (obs_scene_get_source (scene), JSON_WIPE);
  g_autoptr (obs_source_t) transition =
      create_source (TRANSITION_ID, JSON_WIPE);

  obs_sceneitem_set_transition (obs_scene_add (scene, card), true, transition);
  wait_until_prepared ();
  fail_unless_equals_int (count_in_log ("preparing a look"), 2);

  G_GNUC_UNUSED g_autoptr (obs_scene_t) copy =
      obs_scene_duplicate (scene, "copy", OBS_SCENE_DUP_PRIVATE_REFS);

  wait_until_prepared ();
  fail_unless_equals_int (count_in_log ("preparing a look"), 2);
}
GST_END_TEST

GST_START_TEST (new_seed_changes_each_burn_and_holds_within_one)
{
  g_autoptr (obs_source_t) a = create_solid (WHITE),
                           b = create_solid (0xff000000);
  g_autoptr (obs_source_t) transition = create_source (TRANSITION_ID,
      "'look': 'burn', 'new-seed': %s", __i__ ? "true" : "false");
  g_autoptr (GPtrArray) frames = g_ptr_array_new_with_free_func (frame_free);

  obs_set_output_source (0, transition);
  for (gint i = 0; i < 2; i++) {
    obs_transition_set (transition, a);
    wait_until_prepared ();
    hold_at (transition, a, b, 0.5F);
    g_ptr_array_add (frames, capture (transition, 0));
    wait_frames (5);
    g_ptr_array_add (frames, capture (transition, 0));
  }
  assert_same_frame (FRAME (frames, 0), FRAME (frames, 1));
  assert_same_frame (FRAME (frames, 2), FRAME (frames, 3));
  fail_unless_equals_int (
      frame_max_difference (FRAME (frames, 1), FRAME (frames, 2)) > 0, __i__);
}
GST_END_TEST

/* Half floats have 11 bits, and a color outside BT.709 mixes its channels. */
#define assert_light(pixel, red, green, blue) \
  G_STMT_START \
  { \
    const struct vec4 light = (pixel); \
    assert_near (light.x, red, 0.01); \
    assert_near (light.y, green, 0.01); \
    assert_near (light.z, blue, 0.01); \
  } \
  G_STMT_END

GST_START_TEST (hdr_canvas_keeps_highlights_and_wide_colors)
{
  set_canvas (VIDEO_CS_2100_PQ, 60);

  g_autoptr (obs_source_t) a = create_hdr (3, 2.5F, -0.1F),
                           b = create_solid (WHITE);
  g_autoptr (obs_source_t) transition = create_source (TRANSITION_ID,
      "'look': 'burn', 'noise-pattern': 'gradient', 'burn-color': '#0000ff'");
  gdouble bluest = 0;

  hold_at (transition, a, b, 0.5F);
  assert_light (capture_hdr (transition, 5, HEIGHT - 1), 1, 1, 1);
  assert_light (capture_hdr (transition, 5, 0), 3, 2.5, -0.1);
  for (gint y = 0; y < HEIGHT / 2 - 1; y++)
    bluest = MAX (bluest, capture_hdr (transition, 5, y).z);
  fail_unless (bluest > 0.1, "the glow's blue is %g", bluest);
}
GST_END_TEST

GST_START_TEST (what_obs_draws_around_a_burn_is_unchanged)
{
  g_autoptr (Frame) noise =
      frame_new_random (GST_VIDEO_FORMAT_RGBA, WIDTH, HEIGHT / 3, 1);
  g_autoptr (obs_source_t) image = create_image (noise);
  g_autoptr (obs_source_t) transition =
      create_source (TRANSITION_ID, "'look': 'ash'");
  g_autoptr (obs_scene_t) scene = obs_scene_create ("scene");
  obs_source_t *layers[] = { image, transition, image };

  /* The same texture is drawn before the burn, into it, and after it. */
  for (gint i = 0; i < 3; i++)
    obs_sceneitem_set_pos (obs_scene_add (scene, layers[i]),
        &(struct vec2){ .x = 0.5F, .y = (gfloat) (i * HEIGHT) / 3 });
  wait_frames (1);
  g_autoptr (Frame) before = capture (obs_scene_get_source (scene), 0xff204060);

  hold_at (transition, image, NULL, 0.5F);
  g_autoptr (Frame) after = capture (obs_scene_get_source (scene), 0xff204060);

  fail_unless (frame_max_difference (before, after) > 0);
  FOR_EACH_PIXEL (after, x, y)
    if (3 * y / HEIGHT != 1)
      assert_pixel (after, x, y, frame_argb (before, x, y));
  obs_source_remove (obs_scene_get_source (scene));
}
GST_END_TEST

static const char *
tone_get_name (void *unused)
{
  return "Tone";
}

static void *
tone_create (obs_data_t *settings, obs_source_t *source)
{
  return source;
}

static void
tone_destroy (void *unused)
{
}

/* A constant level, which the source's name gives. */
static bool
tone_render (void *source, uint64_t *timestamp,
    struct obs_source_audio_mix *audio, uint32_t mixers, size_t channels,
    size_t rate)
{
  for (gint i = 0; i < AUDIO_OUTPUT_FRAMES; i++)
    audio->output[0].data[0][i] =
        (gfloat) g_ascii_strtod (obs_source_get_name (source), NULL);
  *timestamp = os_gettime_ns ();
  return true;
}

static gint level_in_percent;

static void
note_level (void *transition, size_t mix, struct audio_data *unused)
{
  struct obs_source_audio_mix audio;

  obs_source_get_audio_mix (transition, &audio);
  g_atomic_int_set (&level_in_percent,
      lroundf (100 * audio.output[0].data[0][AUDIO_OUTPUT_FRAMES - 1]));
}

GST_START_TEST (audio_crossfades_with_the_t_bar)
{
  static const struct obs_source_info tone = { "tone", OBS_SOURCE_TYPE_INPUT,
    OBS_SOURCE_COMPOSITE, tone_get_name, tone_create, tone_destroy,
    .audio_render = tone_render };

  obs_register_source (&tone);
  g_autoptr (obs_source_t) a = obs_source_create_private ("tone", "0.8", NULL);
  g_autoptr (obs_source_t) b = obs_source_create_private ("tone", "0.4", NULL);
  g_autoptr (obs_source_t) transition = create_source (TRANSITION_ID, FROZEN);

  hold_at (transition, a, b, 0.25F);
  obs_set_output_source (0, transition);
  obs_add_raw_audio_callback (0, NULL, note_level, transition);
  for (gint i = 0; i < 1000 && g_atomic_int_get (&level_in_percent) != 70; i++)
    wait_frames (1);
  obs_remove_raw_audio_callback (0, note_level, transition);
  fail_unless (g_atomic_int_get (&level_in_percent) == 70);
}
GST_END_TEST

GST_START_TEST (a_thousand_transitions_leave_memory_flat)
{
  g_autoptr (obs_source_t) a = create_solid (WHITE),
                           b = create_solid (0xff000000);
  gdouble settled = 0;

  set_canvas (VIDEO_CS_709, 500);
  for (gint i = 0; i < 1000; i++) {
    g_autoptr (obs_source_t) transition =
        create_source (TRANSITION_ID, JSON_WIPE);

    hold_at (transition, a, b, 0.5F);
    g_autoptr (Frame) frame = capture (transition, 0);

    assert_pixel (frame, 0, HEIGHT - 1, 0xff000000U);
    assert_pixel (frame, 0, 0, WHITE);
    obs_wait_for_destroy_queue ();
    if (i == 200)
      settled = resident_memory ();
  }
  /* A transition's textures alone would be 170 MiB. */
  assert_near (resident_memory (), settled, 8);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_checked_fixture (tests, start_obs, stop_obs);
  tcase_add_test (tests, every_shipped_look_is_the_elements);
  tcase_add_test (tests, look_files_shaders_and_maps_are_the_elements);
  tcase_add_test (tests, white_over_white_has_no_dark_fringe);
  tcase_add_test (tests, translucent_scene_does_not_pop_as_the_burn_begins);
  tcase_add_test (tests, source_burns_away_when_hidden_and_in_when_shown);
  tcase_add_loop_test (
      tests, nothing_is_left_to_prepare_when_the_transition_starts, 0, 4);
  tcase_add_test (tests, studio_modes_copy_of_a_scene_prepares_nothing);
  tcase_add_loop_test (
      tests, new_seed_changes_each_burn_and_holds_within_one, 0, 2);
  tcase_add_test (tests, hdr_canvas_keeps_highlights_and_wide_colors);
  tcase_add_test (tests, what_obs_draws_around_a_burn_is_unchanged);
  tcase_add_test (tests, audio_crossfades_with_the_t_bar);
  tcase_add_test (tests, a_thousand_transitions_leave_memory_flat);
}
