/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The released properties and signals that the transition shares with
 * GStreamer's mixers. */

#include "suite.h"

#define RED_ARGB 0xffff0000U
#define BLUE_ARGB 0xff0000ffU
#define GREEN_ARGB 0xff00ff00U
#define HALF_WAY PLAIN_WIPE " amount=0.5 background-color=0xff00ff00"
#define SOURCE(settings) \
  "videotestsrc " settings \
  " ! video/x-raw,format=RGBA,width=8,height=8,framerate=10/1 ! glupload"

/* Describes the object's type, signal or property in the format of api.txt. */
static gchar *
describe (GObject *object, gchar **words)
{
  if (g_str_equal (words[1], "type"))
    return g_strjoin (" ", words[0], "type", G_OBJECT_TYPE_NAME (object), NULL);
  if (g_str_equal (words[1], "signal"))
    return g_strjoin (" ", words[0], "signal",
        g_signal_name (g_signal_lookup (words[2], G_OBJECT_TYPE (object))),
        NULL);

  g_auto (GValue) value = G_VALUE_INIT;
  g_object_get_property (object, words[2], &value);
  g_autofree gchar *text = gst_value_serialize (&value);
  return g_strjoin (" ", words[0], "property", words[2],
      G_VALUE_TYPE_NAME (&value), text, NULL);
}

/* GstAggregator's own, which the manual never showed. The changelog names them.
 */
static const gchar *const removed[] = { "src: type GstAggregatorPad",
  "element: property emit-signals gboolean false",
  "element: signal samples-selected", NULL };

GST_START_TEST (released_names_and_values_still_hold)
{
  g_autoptr (Player) rig = rig_new (TRANSITION, "");
  g_autofree gchar *released = NULL;
  guint n_checked = 0;

  fail_unless (g_file_get_contents (
      SOURCE_ROOT "/tests/released/api.txt", &released, NULL, NULL));
  g_auto (GStrv) lines = g_strsplit (g_strchomp (released), "\n", -1);

  for (gchar **line = lines; *line; line++) {
    /* api.c checks the elements' own names. */
    if (g_str_has_prefix (*line, "both:") ||
        g_str_has_prefix (*line, "gldissolve:") ||
        g_str_has_prefix (*line, "gldissolvetransition:") ||
        g_strv_contains (removed, *line))
      continue;

    g_auto (GStrv) words = g_strsplit (*line, " ", -1);
    g_autofree gchar *name = g_strndup (words[0], strlen (words[0]) - 1);
    g_autoptr (GstPad) pad = gst_element_get_static_pad (rig->element, name);
    g_autofree gchar *present =
        describe (pad ? G_OBJECT (pad) : G_OBJECT (rig->element), words);

    assert_equals_string (present, *line);
    n_checked++;
  }
  fail_unless (n_checked >= 12);
}
GST_END_TEST

static void
set_on_pad (
    Player *player, const gchar *name, const gchar *property, const gchar *text)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (player->element, name);

  gst_util_set_object_arg (G_OBJECT (pad), property, text);
}

static Player *
short_a_long_b (void)
{
  return player_new ("%s ! gldissolvetransition name=e " HALF_WAY TO_SINK
                     "%s ! e.sink_1",
      SOURCE ("pattern=red num-buffers=2"),
      SOURCE ("pattern=blue num-buffers=5"));
}

GST_START_TEST (input_is_held_after_eos_only_with_repeat_after_eos)
{
  const gboolean repeats = __i__;
  g_autoptr (Player) player = short_a_long_b ();

  set_on_pad (player, "sink_0", "repeat-after-eos", repeats ? "true" : "false");
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  assert_equals_int (frames->len, 5);
  for (gint i = 0; i < 5; i++) {
    /* A mixer may show an input for one frame past its end. */
    if (i != 2)
      assert_pixel (
          FRAME (frames, i), 0, 0, repeats || i < 2 ? RED_ARGB : GREEN_ARGB);
    assert_pixel (FRAME (frames, i), 0, 7, BLUE_ARGB);
  }
}
GST_END_TEST

GST_START_TEST (output_may_start_at_the_first_frame_or_a_set_time)
{
  const gboolean is_set = __i__;
  g_autoptr (Player) player = player_new (
      "gldissolvetransition name=e %s" TO_SINK "%s ! e.sink_0 %s ! e.sink_1",
      is_set ? "start-time-selection=set start-time=2250000000"
             : "start-time-selection=first",
      SOURCE ("timestamp-offset=2050000000 num-buffers=5"),
      SOURCE ("timestamp-offset=2050000000 num-buffers=5"));
  g_autoptr (GPtrArray) frames = player_pull_all (player);

  assert_equals_int (frames->len, is_set ? 3 : 5);
  for (guint i = 0; i < frames->len; i++)
    assert_equals_uint64 (FRAME (frames, i)->time,
        ((is_set ? 2250 : 2050) + 100 * i) * GST_MSECOND);
}
GST_END_TEST

static void
count_consumed (GstPad *pad, GstBuffer *buffer, gint *count)
{
  g_atomic_int_inc (count);
}

GST_START_TEST (buffer_consumed_is_emitted_for_each_frame)
{
  g_autoptr (Player) player = short_a_long_b ();
  g_autoptr (GstPad) b = gst_element_get_static_pad (player->element, "sink_1");
  gint n_consumed = 0;

  g_object_set (b, "emit-signals", TRUE, NULL);
  g_signal_connect (
      b, "buffer-consumed", G_CALLBACK (count_consumed), &n_consumed);
  g_ptr_array_unref (player_pull_all (player));
  assert_equals_int (n_consumed, 5);
}
GST_END_TEST

/* Neither source is live, and each sends one frame. */
GST_START_TEST (forced_live_output_continues_and_drops_a_stale_frame)
{
  g_autoptr (Frame) a = frame_new_solid (2, 2, RED_ARGB);
  g_autoptr (Frame) b = frame_new_solid (2, 2, BLUE_ARGB);
  g_autoptr (Player) rig = player_new (
      "gldissolvetransition name=e force-live=true min-upstream-latency=30000000 " HALF_WAY
          TO_SINK "appsrc name=a format=time ! glupload ! e.sink_0 "
      "appsrc name=b format=time ! glupload ! e.sink_1");
  g_autoptr (GstQuery) query = gst_query_new_latency ();
  GstClockTime latency = 0;

  set_on_pad (rig, "sink_1", "max-last-buffer-repeat", "200000000");
  rig_push_next (rig, "a", &a->info, frame_to_buffer (a));
  rig_push_next (rig, "b", &b->info, frame_to_buffer (b));

  for (gint n_stale = 0; n_stale < 3;) {
    g_autoptr (Frame) frame = player_pull (rig);

    if (frame->time > 400 * GST_MSECOND) {
      assert_pixel (frame, 0, 1, GREEN_ARGB);
      n_stale += frame_argb (frame, 0, 0) == RED_ARGB;
    }
    fail_unless (frame->time < 60 * GST_SECOND, "A was not held");
  }
  fail_unless (gst_element_query (rig->element, query));
  gst_query_parse_latency (query, NULL, &latency, NULL);
  assert_equals_uint64 (latency, (30 + 100) * GST_MSECOND);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_test (tests, released_names_and_values_still_hold);
  tcase_add_loop_test (
      tests, input_is_held_after_eos_only_with_repeat_after_eos, 0, 2);
  tcase_add_loop_test (
      tests, output_may_start_at_the_first_frame_or_a_set_time, 0, 2);
  tcase_add_test (tests, buffer_consumed_is_emitted_for_each_frame);
  tcase_add_test (tests, forced_live_output_continues_and_drops_a_stale_frame);
}
