/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* target-amount, active-input and animate-duration. */

#include "numbered.h"
#include "suite.h"

#define CAMERAS NUMBERED (0, "") NUMBERED (1, "") NUMBERED (2, "")
#define PAIR NUMBERED (0, "") NUMBERED (1, "")

static GstPadProbeReturn
set_after_second_frame (GstPad *pad, GstPadProbeInfo *probe, gpointer setting)
{
  if (GST_BUFFER_PTS (probe->data) == TENTHS (1))
    gst_util_set_object_arg (G_OBJECT (GST_PAD_PARENT (pad)), setting, "1");
  return GST_PAD_PROBE_OK;
}

static guint
active_input (gpointer element)
{
  guint input = 0;

  g_object_get (element, "active-input", &input, NULL);
  return input;
}

static gdouble
target_amount (Player *player)
{
  gdouble target = 0;

  g_object_get (player->element, "target-amount", &target, NULL);
  return target;
}

GST_START_TEST (target_amount_animates_over_the_duration)
{
  g_autoptr (Player) rig = rig_new (SUBJECT, "animate-duration=0.4");
  g_autoptr (Frame) input = frame_new_opaque (16, 16, 1);
  gdouble amounts[3];

  frame_free (rig_draw (rig, input));
  player_set (rig, "target-amount=0.8");
  assert_near (target_amount (rig), 0.8, 0);
  for (gint i = 0; i < 3; i++) {
    frame_free (rig_draw (rig, input));
    amounts[i] = player_amount (rig);
  }

  assert_near (amounts[0], 0, 0);
  assert_near (amounts[2], 2 * amounts[1], 1e-6);
  assert_near (amounts[1], 0.2, 1e-6);
  assert_near (target_amount (rig), 0.8, 0);
  player_set (rig, "amount=0.3");
  assert_near (target_amount (rig), 0.3, 0);
}
GST_END_TEST

GST_START_TEST (target_amount_sets_the_starting_state)
{
  g_autoptr (Player) rig = rig_new (SUBJECT, PLAIN_WIPE " target-amount=0.5");
  g_autoptr (Frame) input = frame_new_opaque (16, 16, 1);
  g_autoptr (Frame) first = rig_draw (rig, input);
  g_autoptr (Frame) expected =
      draw_once (SUBJECT, input, PLAIN_WIPE " amount=0.5");

  assert_same_frame (first, expected);
  assert_near (player_pop_done (rig), -1, 0);
}
GST_END_TEST

static void
record_active_input (GObject *element, GParamSpec *pspec, gpointer seen)
{
  g_string_append_printf (seen, "%u", active_input (element));
}

GST_START_TEST (active_input_takes_and_notifies_halfway)
{
  g_autoptr (Player) player =
      player_new (WIPE_OF ("animate-duration=0.4") CAMERAS);
  g_autoptr (GString) seen = g_string_new (NULL);

  g_signal_connect (player->element, "notify::active-input",
      G_CALLBACK (record_active_input), seen);
  player_probe (player, "e", "src", GST_PAD_PROBE_TYPE_BUFFER,
      set_after_second_frame, (gpointer) "active-input");
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  for (gint i = 2; i < 8; i++)
    assert_wipe (FRAME (frames, i), 0, i, 1, i, MIN ((i - 2) / 4.0, 1));
  /* GObject notifies of the write, while input 0 still shows. */
  assert_equals_string (seen->str, "01");
  assert_equals_int (player_pop_done_input (player), 1);
}
GST_END_TEST

GST_START_TEST (active_input_chooses_the_first_input)
{
  g_autoptr (Player) player =
      player_new (WIPE_OF ("active-input=%d") CAMERAS, __i__);

  assert_equals_int (active_input (player->element), __i__);
  g_autoptr (GPtrArray) frames = player_pull_all (player);
  for (gint i = 0; i < 20; i++)
    assert_only_input (FRAME (frames, i), __i__, i);
  assert_equals_int (active_input (player->element), __i__);
  assert_equals_int (player_pop_done_input (player), -1);
}
GST_END_TEST

GST_START_TEST (active_input_outlasts_a_stop)
{
  g_autoptr (Player) player = player_new (WIPE_OF ("active-input=2") CAMERAS);

  player_skip (player, 3);
  gst_element_set_state (player->pipeline, GST_STATE_READY);
  assert_equals_int (active_input (player->element), 2);
  g_autoptr (GPtrArray) frames = player_pull_all (player);
  assert_only_input (FRAME (frames, frames->len - 20), 2, 0);
}
GST_END_TEST

GST_START_TEST (active_input_follows_a_reel)
{
  g_autoptr (Player) player = player_new (WIPE_OF ("dissolve-out=0.4") CAMERAS);
  g_autoptr (GString) seen = g_string_new (NULL);

  g_signal_connect (player->element, "notify::active-input",
      G_CALLBACK (record_active_input), seen);
  g_ptr_array_unref (player_pull_all (player));
  assert_equals_string (seen->str, "12");
}
GST_END_TEST

GST_START_TEST (preset_holds_no_command)
{
  g_autoptr (Player) saver = player_new (
      WIPE_OF ("target-amount=1 active-input=1 animate-duration=3") PAIR);
  g_autoptr (Player) loader = player_new (WIPE_OF ("") PAIR);
  gdouble seconds = 0;

  fail_unless (gst_preset_save_preset (GST_PRESET (saver->element), "mine"));
  fail_unless (gst_preset_load_preset (GST_PRESET (loader->element), "mine"));
  g_object_get (loader->element, "animate-duration", &seconds, NULL);
  assert_near (seconds, 1, 0);
  assert_near (target_amount (loader), 0, 0);
  assert_equals_int (active_input (loader->element), 0);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  register_numbered_source ();
  add_test_of_both (tests, target_amount_animates_over_the_duration);
  add_test_of_both (tests, target_amount_sets_the_starting_state);
  tcase_add_test (tests, active_input_takes_and_notifies_halfway);
  tcase_add_loop_test (tests, active_input_chooses_the_first_input, 0, 3);
  tcase_add_test (tests, active_input_outlasts_a_stop);
  tcase_add_test (tests, active_input_follows_a_reel);
  tcase_add_test (tests, preset_holds_no_command);
}
