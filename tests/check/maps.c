/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Map files as the elements use them. */

#include "suite.h"

#define FIELD "view=field burn-style=none"

static gint
next_gray (Player *rig)
{
  g_autoptr (Frame) input = frame_new_solid (4, 4, 0xffffffff);
  g_autoptr (Frame) field = rig_draw (rig, input);

  return frame_at (field, 0, 0)[RED];
}

static void
write_flat_maps (void)
{
  write_map ("51.pgm", 1, 1, (const gdouble[]){ 0.2 });
  write_map ("102.pgm", 1, 1, (const gdouble[]){ 0.4 });
}

GST_START_TEST (bad_file_is_a_resource_error_at_start)
{
  g_autoptr (Player) rig = rig_new (SUBJECT, "");

  g_object_set (rig->element, "noise-location", "no such %s%n.png", NULL);
  assert_equals_int (gst_element_set_state (rig->pipeline, GST_STATE_PAUSED),
      GST_STATE_CHANGE_FAILURE);
  g_autoptr (GError) error =
      player_expect_and_get (rig, GST_MESSAGE_ERROR, "\"no such %s%n.png\"");
  g_assert_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NOT_FOUND);

  write_flat_maps ();
  player_set (rig, FIELD " noise-location=51.pgm");
  assert_equals_int (next_gray (rig), 51);
}
GST_END_TEST

GST_START_TEST (new_file_takes_effect_and_a_bad_one_keeps_the_old)
{
  write_flat_maps ();
  g_autoptr (Player) rig =
      rig_new (SUBJECT, FIELD " noise-pattern=gradient noise-location=51.pgm");

  assert_equals_int (next_gray (rig), 51);
  player_set (rig, "noise-location=102.pgm");
  assert_equals_int (next_gray (rig), 102);

  player_set (rig, "noise-location=missing.png");
  player_expect (rig, GST_MESSAGE_WARNING, "missing.png");
  assert_equals_int (next_gray (rig), 102);

  player_set (rig, "noise-equalize=true");
  assert_near (next_gray (rig), 127, 1);

  g_object_set (rig->element, "noise-location", "", NULL);
  assert_near (next_gray (rig), 255 * 0.875, 1);
}
GST_END_TEST

static void
note_thread (GstBus *bus, GstMessage *message, gpointer thread)
{
  g_atomic_pointer_set ((GThread **) thread, g_thread_self ());
}

/* No frame flows, so the warning cannot come from the streaming thread. */
GST_START_TEST (files_are_read_on_a_thread_of_their_own)
{
  g_autoptr (Player) rig = rig_new (SUBJECT, "");
  GThread *thread = NULL;

  player_play (rig);
  gst_bus_enable_sync_message_emission (rig->bus);
  g_signal_connect (
      rig->bus, "sync-message::warning", G_CALLBACK (note_thread), &thread);
  player_set (rig, "noise-location=missing.png");
  player_expect (rig, GST_MESSAGE_WARNING, "missing.png");
  fail_unless (thread && thread != g_thread_self ());
}
GST_END_TEST

GST_START_TEST (paused_preview_shows_the_new_file)
{
  g_autofree gchar *clip = write_clip ("clip.mov", 0, 3, 10, 1);
  g_autoptr (Player) player =
      player_new ("%s ! gldissolve name=e " FIELD TO_SINK, clip);

  write_ramp_map ("large.pgm", 3000, 3000);
  player_pause (player);
  player_set (player, "noise-location=large.pgm");
  player_seek (player, 1, 0, GST_CLOCK_TIME_NONE);

  g_autoptr (GPtrArray) frames = player_pull_all (player);
  FOR_EACH_PIXEL (FRAME (frames, 0), x, y)
    assert_near (frame_at (FRAME (frames, 0), x, y)[RED],
        255 * (x + 0.5) / CLIP_WIDTH, 1);
}
GST_END_TEST

GST_START_TEST (map_too_large_for_the_gpu_is_scaled_down)
{
  g_autoptr (Frame) input = frame_new_solid (50, 2, 0xffffffff);

  spy_on_gl ()->max_texture_size = 256;
  write_ramp_map ("large.pgm", 1001, 300);
  g_autoptr (Frame) field =
      draw_once (FILTER, input, FIELD " noise-location=large.pgm");
  FOR_EACH_PIXEL (field, x, y)
    assert_near (frame_at (field, x, y)[RED], 255 * (x + 0.5) / 50, 1);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  add_test_of_both (tests, bad_file_is_a_resource_error_at_start);
  add_test_of_both (tests, new_file_takes_effect_and_a_bad_one_keeps_the_old);
  add_test_of_both (tests, files_are_read_on_a_thread_of_their_own);
  tcase_add_test (tests, paused_preview_shows_the_new_file);
  tcase_add_test (tests, map_too_large_for_the_gpu_is_scaled_down);
}
