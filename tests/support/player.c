/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "player.h"

#include <string.h>

#include <gst/controller/controller.h>

#include "gl.h"

/* Only a broken test waits this long. */
#define TIMEOUT (60 * GST_SECOND)

static void
fail_on (GstMessage *message)
{
  g_autoptr (GError) error = NULL;

  if (!message)
    return;

  const GstStructure *fields = gst_message_get_structure (message);
  if (fields)
    gst_structure_get (fields, "gerror", G_TYPE_ERROR, &error, NULL);
  g_error ("Unexpected %s: %s %s", GST_MESSAGE_TYPE_NAME (message),
      error ? error->message : "",
      fields ? gst_structure_to_string (fields) : "");
}

static GstBusSyncReply
filter_bus_message (GstBus *bus, GstMessage *message, gpointer data)
{
  Player *player = data;

  if (GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR)
    g_atomic_int_set (&player->has_failed, TRUE);
  if (GST_MESSAGE_TYPE (message) &
          (GST_MESSAGE_ERROR | GST_MESSAGE_WARNING | GST_MESSAGE_EOS |
              GST_MESSAGE_SEGMENT_DONE) ||
      gst_message_has_name (message, "dissolve-done"))
    return GST_BUS_PASS;
  gst_message_unref (message);
  return GST_BUS_DROP;
}

Player *
player_adopt (GstElement *pipeline)
{
  Player *player = g_new0 (Player, 1);

  player->pipeline = gst_object_ref_sink (pipeline);
  player->element = player_get (player, "e");
  player->sink = (GstAppSink *) player_get (player, "sink");
  player->bus = gst_element_get_bus (player->pipeline);
  gst_bus_set_sync_handler (player->bus, filter_bus_message, player, NULL);
  share_gl_with (player->pipeline);
  return player;
}

Player *
player_new (const gchar *launch, ...)
{
  g_autoptr (GError) error = NULL;
  va_list args;

  va_start (args, launch);
  g_autofree gchar *line = g_strdup_vprintf (launch, args);
  va_end (args);

  GstElement *pipeline =
      gst_parse_launch_full (line, NULL, GST_PARSE_FLAG_FATAL_ERRORS, &error);
  g_assert_no_error (error);

  Player *player = player_adopt (pipeline);
  if (player->element && g_getenv ("DISSOLVE_TEST_BACKEND") &&
      !strstr (line, "backend="))
    player_set (player, "backend=%s", g_getenv ("DISSOLVE_TEST_BACKEND"));
  return player;
}

void
player_free (Player *player)
{
  fail_on (gst_bus_pop_filtered (
      player->bus, GST_MESSAGE_ERROR | GST_MESSAGE_WARNING));
  /* A GL filter releases its display only in the change from READY to NULL. */
  gst_element_set_state (player->pipeline, GST_STATE_READY);
  gst_element_set_state (player->pipeline, GST_STATE_NULL);
  gst_bus_set_flushing (player->bus, TRUE);
  gst_object_unref (player->bus);

  /* A helper thread may still hold the pipeline, and with it a frame. */
  while (GST_OBJECT_REFCOUNT_VALUE (player->pipeline) > 1)
    g_thread_yield ();
  gst_object_unref (player->pipeline);
  g_free (player);
}

GstElement *
player_get (Player *player, const gchar *name)
{
  g_autoptr (GstElement) element =
      gst_bin_get_by_name (GST_BIN (player->pipeline), name);

  return element;
}

void
player_add_input (Player *player, const gchar *name, const gchar *launch,
    const gchar *pad_name)
{
  g_autofree gchar *line = g_strconcat (launch, " name=last", NULL);
  GstElement *bin = gst_parse_bin_from_description (line, FALSE, NULL);
  g_autoptr (GstElement) last = gst_bin_get_by_name (GST_BIN (bin), "last");
  g_autoptr (GstPad) target = gst_element_get_static_pad (last, "src");
  GstPad *output = gst_ghost_pad_new ("src", target);
  g_autoptr (GstPad) pad =
      gst_element_request_pad_simple (player->element, pad_name);

  gst_object_set_name (GST_OBJECT (bin), name);
  gst_element_add_pad (bin, output);
  gst_bin_add (GST_BIN (player->pipeline), bin);
  g_assert_cmpint (gst_pad_link (output, pad), ==, GST_PAD_LINK_OK);
  g_assert_true (gst_element_sync_state_with_parent (bin));
}

void
player_remove_input (Player *player, const gchar *name)
{
  GstElement *bin = player_get (player, name);
  g_autoptr (GstPad) output = gst_element_get_static_pad (bin, "src");
  g_autoptr (GstPad) pad = gst_pad_get_peer (output);

  /* Ignore the error that the source posts if it pushes after the release. */
  gst_element_set_bus (bin, NULL);
  /* Release the pad first, to unblock a streaming thread that waits in it. */
  gst_element_release_request_pad (player->element, pad);
  gst_element_set_state (bin, GST_STATE_NULL);
  gst_bin_remove (GST_BIN (player->pipeline), bin);
}

void
player_set (Player *player, const gchar *settings, ...)
{
  GObject *element = G_OBJECT (player->element);
  va_list args;

  va_start (args, settings);
  g_autofree gchar *text = g_strdup_vprintf (settings, args);
  va_end (args);

  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  for (gchar **word = words; *word; word++) {
    if (**word == '@') {
      g_assert_true (gst_preset_load_preset (GST_PRESET (element), *word + 1));
    } else if (**word) {
      g_auto (GStrv) pair = g_strsplit (*word, "=", 2);
      const GParamSpec *pspec =
          g_object_class_find_property (G_OBJECT_GET_CLASS (element), pair[0]);
      g_auto (GValue) value = G_VALUE_INIT;

      g_assert_nonnull (pspec);
      g_assert_true (gst_value_deserialize (
          g_value_init (&value, pspec->value_type), pair[1]));
      g_object_set_property (element, pair[0], &value);
    }
  }
}

gdouble
player_amount (Player *player)
{
  gdouble amount = -1;

  g_object_get (player->element, "amount", &amount, NULL);
  return amount;
}

void
player_animate (Player *player, gdouble target, gdouble seconds)
{
  g_signal_emit_by_name (player->element, "animate", target, seconds);
}

void
player_take (Player *player, guint input, gdouble seconds)
{
  g_signal_emit_by_name (player->element, "take", input, seconds);
}

gdouble
player_duration (Player *player)
{
  gint64 duration = -1;

  g_assert_true (
      gst_element_query_duration (player->element, GST_FORMAT_TIME, &duration));
  return duration < 0 ? -1 : (gdouble) duration / GST_SECOND;
}

void
player_probe (Player *player, const gchar *element, const gchar *pad_name,
    GstPadProbeType type, GstPadProbeCallback callback, gpointer data)
{
  g_autoptr (GstPad) pad =
      gst_element_get_static_pad (player_get (player, element), pad_name);

  gst_pad_add_probe (pad, type, callback, data, NULL);
}

GstPadProbeReturn
count_probe (GstPad *pad, GstPadProbeInfo *probe, gpointer count)
{
  g_atomic_int_inc ((gint *) count);
  return GST_PAD_PROBE_OK;
}

void
player_keyframe (Player *player, const gchar *property, ...)
{
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();
  GstObject *element = GST_OBJECT (player->element);
  va_list args;

  g_object_set (source, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  va_start (args, property);
  for (gdouble time; (time = va_arg (args, gdouble)) >= 0;)
    gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (source),
        (GstClockTime) (time * GST_SECOND), va_arg (args, gdouble));
  va_end (args);
  g_assert_true (gst_object_add_control_binding (element,
      gst_direct_control_binding_new_absolute (element, property, source)));
}

void
player_play (Player *player)
{
  /* Setting the state needs the state lock. Another thread may hold that until
   * frames are pulled, as it does while it sends an EOS. */
  if (GST_STATE_TARGET (player->pipeline) == GST_STATE_PLAYING)
    return;
  if (gst_element_set_state (player->pipeline, GST_STATE_PLAYING) ==
      GST_STATE_CHANGE_FAILURE) {
    fail_on (gst_bus_pop_filtered (player->bus, GST_MESSAGE_ERROR));
    g_error ("The pipeline failed to play, and posted no error");
  }
}

void
player_await_state (Player *player)
{
  if (gst_element_get_state (player->pipeline, NULL, NULL, TIMEOUT) !=
      GST_STATE_CHANGE_SUCCESS) {
    fail_on (gst_bus_pop_filtered (player->bus, GST_MESSAGE_ERROR));
    g_error ("The pipeline did not reach its state");
  }
}

void
player_run_to_end (Player *player)
{
  player_play (player);
  /* A bin can post EOS twice, if its sinks end just as it reaches PLAYING. */
  do {
    g_autoptr (GstMessage) end = gst_bus_timed_pop_filtered (player->bus,
        TIMEOUT, GST_MESSAGE_EOS | GST_MESSAGE_ERROR | GST_MESSAGE_WARNING);

    g_assert_nonnull (end);
    if (GST_MESSAGE_TYPE (end) != GST_MESSAGE_EOS)
      fail_on (end);
    player->last_eos = gst_message_get_seqnum (end);
  } while (player->last_eos == player->eos_before_seek);
}

void
player_pause (Player *player)
{
  gst_element_set_state (player->pipeline, GST_STATE_PAUSED);
  player_await_state (player);
}

void
player_seek (
    Player *player, gdouble rate, GstClockTime start, GstClockTime stop)
{
  player_pause (player);
  player->eos_before_seek = player->last_eos;
  g_assert_true (gst_element_seek (player->pipeline, rate, GST_FORMAT_TIME,
      GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_ACCURATE, GST_SEEK_TYPE_SET,
      (gint64) start, GST_SEEK_TYPE_SET, (gint64) stop));
  player_await_state (player);
}

GstSample *
player_pull_sample (Player *player)
{
  GstSample *sample = gst_app_sink_try_pull_sample (player->sink, TIMEOUT);

  /* Pop only if there is an error, because a filtered pop discards the other
   * messages. */
  if (!sample && g_atomic_int_get (&player->has_failed))
    fail_on (
        gst_bus_timed_pop_filtered (player->bus, TIMEOUT, GST_MESSAGE_ERROR));
  g_assert_true (sample || gst_app_sink_is_eos (player->sink));
  return sample;
}

Frame *
player_pull (Player *player)
{
  g_autoptr (GstSample) sample = player_pull_sample (player);

  return sample ? frame_from_sample (sample) : NULL;
}

void
player_skip (Player *player, gint n_frames)
{
  player_play (player);
  while (n_frames-- > 0) {
    g_autoptr (GstSample) sample = player_pull_sample (player);
    g_assert_nonnull (sample);
  }
  player_await_state (player);
}

GPtrArray *
player_pull_all (Player *player)
{
  GPtrArray *frames = g_ptr_array_new_with_free_func (frame_free);

  player_play (player);
  for (Frame *frame; (frame = player_pull (player));)
    g_ptr_array_add (frames, frame);
  return frames;
}

GError *
player_expect_and_get (Player *player, GstMessageType type, const gchar *text)
{
  g_autoptr (GstMessage) message = gst_bus_timed_pop_filtered (
      player->bus, TIMEOUT, type | GST_MESSAGE_ERROR);
  GError *error = NULL;

  g_assert_nonnull (message);
  gst_structure_get (gst_message_get_structure (message), "gerror",
      G_TYPE_ERROR, &error, NULL);
  if (GST_MESSAGE_TYPE (message) != type || !strstr (error->message, text))
    fail_on (message);

  if (type == GST_MESSAGE_ERROR) {
    gst_element_set_state (player->pipeline, GST_STATE_NULL);
    gst_bus_set_flushing (player->bus, TRUE);
  }
  return error;
}

void
player_expect (Player *player, GstMessageType type, const gchar *text)
{
  g_error_free (player_expect_and_get (player, type, text));
}

static void
pop_done_field (Player *player, const gchar *field, GType type, gpointer value)
{
  g_autoptr (GstMessage) message = gst_bus_pop_filtered (player->bus,
      GST_MESSAGE_ELEMENT | GST_MESSAGE_ERROR | GST_MESSAGE_WARNING);

  if (message &&
      !gst_structure_get (
          gst_message_get_structure (message), field, type, value, NULL))
    fail_on (message);
}

gdouble
player_pop_done (Player *player)
{
  gdouble amount = -1;

  pop_done_field (player, "amount", G_TYPE_DOUBLE, &amount);
  return amount;
}

gint
player_pop_done_input (Player *player)
{
  guint input = G_MAXUINT;

  pop_done_field (player, "input", G_TYPE_UINT, &input);
  return (gint) input;
}

void
player_await_segment_done (Player *player)
{
  g_autoptr (GstMessage) message =
      gst_bus_timed_pop_filtered (player->bus, TIMEOUT,
          GST_MESSAGE_SEGMENT_DONE | GST_MESSAGE_EOS | GST_MESSAGE_ERROR |
              GST_MESSAGE_WARNING);

  g_assert_nonnull (message);
  if (GST_MESSAGE_TYPE (message) != GST_MESSAGE_SEGMENT_DONE)
    fail_on (message);
}
