/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Inputs that are added to a running dissolvetransition, and removed again. */

#include "recording.h"
#include "suite.h"

#define N_REMOVALS 200

/* A paused reel of two clips. */
static Recording *
start_reel (void)
{
  write_clip_with_wave ("clip0", CONTAINER_MP4, 0, 12, 8000, 1);
  write_clip_with_wave ("clip1", CONTAINER_MATROSKA, 1, 15, 22050, 2);
  Recording *recording = recording_new (player_new (BIN_OF (
      "dissolve-out=0.4") "filesrc location=clip0 ! e. filesrc location=clip1 ! e."));

  player_pause (recording->player);
  return recording;
}

static void
assert_three_clips (Recording *recording)
{
  const ModelClip clips[] = { { 0, 0, 0, 1.2, 1, 0 },
    { 1, 0.8, 0.4, 1.5, 1, 0 }, { 0, 1.9, 0.4, 1.2, 1, 0 } };

  player_run_to_end (recording->player);
  assert_plays (recording, clips, G_N_ELEMENTS (clips), 0, 3.1, 1);
}

static const struct
{
  const gchar *source;
  gboolean stops_first;
} removals[] = {
  { "filesrc location=clip0", FALSE },
  { "filesrc location=clip0", TRUE },
  { "filesrc location=clip0 ! identity", FALSE },
  { "filesrc location=clip0 ! queue", FALSE },
  { "numberedsrc", FALSE },
};

GST_START_TEST (input_is_removed_at_any_moment_of_its_start)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (__i__);
  g_autoptr (Recording) recording = start_reel ();
  Player *player = recording->player;

  for (gint i = 0; i < N_REMOVALS; i++) {
    player_add_input (player, "dropped", removals[__i__].source, "sink_%u");
    /* From 1 us to 16 ms. Most are short, as the first steps of opening are. */
    g_usleep ((gulong) exp2 (g_rand_double_range (random, 0, 14)));
    if (removals[__i__].stops_first) {
      gst_element_set_bus (player_get (player, "dropped"), NULL);
      gst_element_set_state (player_get (player, "dropped"), GST_STATE_NULL);
    }
    player_remove_input (player, "dropped");
  }
  player_add_input (player, "kept", "filesrc location=clip0", "sink_%u");
  assert_three_clips (recording);
}
GST_END_TEST

static void
play_at_once (GstBin *bin, GstElement *child, GAsyncQueue *results)
{
  if (g_str_equal (G_OBJECT_TYPE_NAME (child), "GstDissolveDecoder"))
    g_async_queue_push (results,
        (gpointer) gst_element_state_change_return_get_name (
            gst_element_set_state (
                GST_ELEMENT_PARENT (bin), GST_STATE_PLAYING)));
}

GST_START_TEST (pipeline_starts_to_play_just_as_a_decoder_is_added)
{
  g_autoptr (GAsyncQueue) results = g_async_queue_new ();
  g_autoptr (Recording) recording = start_reel ();
  Player *player = recording->player;

  g_signal_connect (
      player->element, "element-added", G_CALLBACK (play_at_once), results);
  player_add_input (player, "kept", "filesrc location=clip0", "sink_%u");
  assert_equals_string (g_async_queue_pop (results), "SUCCESS");
  assert_three_clips (recording);
}
GST_END_TEST

static void
push_late_frame (GstElement *effect, GstPad *removed, GstPad *source)
{
  gst_pad_push (
      source, gst_buffer_new_allocate (NULL, (gsize) 16 * 16 * 4, NULL));
}

/* The GL element's pad is released while the bin's pad is still linked. */
GST_START_TEST (frame_that_comes_during_a_release_is_no_error)
{
  g_autoptr (Player) player =
      player_new (BIN_OF ("dissolve-out=0.4") "numberedsrc ! e.");
  g_autoptr (GstCaps) caps = gst_caps_from_string (
      "video/x-raw,format=RGBA,width=16,height=16,framerate=10/1");
  g_autoptr (GstPad) source = gst_pad_new ("src", GST_PAD_SRC);
  g_auto (GValue) effect = G_VALUE_INIT;

  player_pause (player);
  g_autoptr (GstPad) pad =
      gst_element_request_pad_simple (player->element, "sink_%u");
  assert_equals_int (gst_pad_link (source, pad), GST_PAD_LINK_OK);
  gst_pad_set_active (source, TRUE);
  gst_check_setup_events_with_stream_id (
      source, NULL, caps, GST_FORMAT_TIME, "late");

  g_autoptr (GstIterator) effects =
      gst_bin_iterate_all_by_element_factory_name (
          GST_BIN (player->element), "gldissolvetransition");
  assert_equals_int (gst_iterator_next (effects, &effect), GST_ITERATOR_OK);
  const gulong handler = g_signal_connect (g_value_get_object (&effect),
      "pad-removed", G_CALLBACK (push_late_frame), source);
  gst_element_release_request_pad (player->element, pad);
  g_signal_handler_disconnect (g_value_get_object (&effect), handler);
  assert_equals_int (gst_pad_get_last_flow_return (source), GST_FLOW_FLUSHING);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  register_numbered_elements ();
  tcase_add_loop_test (tests, input_is_removed_at_any_moment_of_its_start, 0,
      G_N_ELEMENTS (removals));
  tcase_add_test (tests, pipeline_starts_to_play_just_as_a_decoder_is_added);
  tcase_add_test (tests, frame_that_comes_during_a_release_is_no_error);
}
