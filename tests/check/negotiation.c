/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Caps negotiation: the format that is chosen, and the error when there is
 * none. */

#include "suite.h"

#define OPAQUE "background-color=0xffff0000"

static gboolean
accepts_format (Player *rig, const gchar *format)
{
  g_autofree gchar *text =
      g_strdup_printf ("video/x-raw(memory:GLMemory),format=%s", format);
  g_autoptr (GstCaps) wanted = gst_caps_from_string (text);
  g_autoptr (GstPad) pad = gst_element_get_static_pad (rig->element, "sink");

  gst_element_set_state (rig->pipeline, GST_STATE_READY);
  g_autoptr (GstCaps) caps = gst_pad_query_caps (pad, wanted);
  return !gst_caps_is_empty (caps);
}

GST_START_TEST (accepted_formats_do_not_depend_on_the_background)
{
  g_autoptr (Player) rig = rig_new (FILTER, __i__ ? OPAQUE : "");
  const gchar *formats[] = { "NV12", "I420", "Y42B", "UYVY", "RGB10A2_LE" };

  fail_unless (accepts_format (rig, "RGBA"));
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    assert_equals_int (accepts_format (rig, formats[i]), gl_is_at_least (3, 0));
  assert_equals_int (accepts_format (rig, "P010_10LE"), flavor_has_16_bits ());
  assert_equals_int (accepts_format (rig, "RGBA64_LE"),
      GST_CHECK_VERSION (1, 24, 0) && flavor_has_16_bits ());
  if (GST_CHECK_VERSION (1, 28, 0) || !GST_CHECK_VERSION (1, 23, 0))
    assert_equals_int (accepts_format (rig, "I420_10LE"),
        GST_CHECK_VERSION (1, 28, 0) && flavor_has_16_bits ());
}
GST_END_TEST

static GstPadProbeReturn
log_format (GstPad *pad, GstPadProbeInfo *probe, gpointer formats)
{
  GstCaps *caps = NULL;

  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_CAPS) {
    gst_event_parse_caps (probe->data, &caps);
    g_string_append_printf (formats, "%s ",
        gst_structure_get_string (gst_caps_get_structure (caps, 0), "format"));
  }
  return GST_PAD_PROBE_OK;
}

/* Appends the format of each caps event on one of the element's pads. */
static void
log_formats (Player *player, const gchar *pad, GString *formats)
{
  player_probe (player, "e", pad, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
      log_format, formats);
}

#define RAW(formats) "video/x-raw,format=" formats
#define IN_GL(formats) "video/x-raw(memory:GLMemory),format=" formats

static const struct
{
  const gchar *upstream, *downstream, *input, *output;
} lines[] = {
  { RAW ("I420") " ! glupload", "identity", "I420 ", "RGBA " },
  { RAW ("I420") " ! queue ! glupload ! queue", "glcolorconvert", "I420 ",
      "RGBA " },
  { RAW ("{NV12,YUY2}") " ! glupload", "identity", "NV12 ", "RGBA " },
  { RAW ("NV12") " ! glupload ! " IN_GL ("NV12"), "glvideomixer", "NV12 ",
      "RGBA " },
  { RAW ("I420") " ! glupload", IN_GL ("RGBA"), "I420 ", "RGBA " },
  { RAW ("I420") " ! glupload", IN_GL ("{I420,BGRA}"), "I420 ", "BGRA " },
  { RAW ("I420") " ! glupload", IN_GL ("A420"), "I420 ", "A420 " },
  { RAW ("I420") " ! glupload ! gldissolve " OPAQUE, "gldissolve", "I420 ",
      "RGBA " },
  /* Upstream has a choice in the rest. */
  { RAW ("{I420,BGRA}") " ! glupload", IN_GL ("A420"), "I420 ", "A420 " },
  { RAW ("I420") " ! videoconvert ! glupload ! gldissolve " OPAQUE,
      IN_GL ("RGBA"), "RGBA ", "RGBA " },
  { RAW ("{I420,BGRA}") " ! glupload", "identity", "BGRA ", "BGRA " },
  { RAW ("I420") " ! videoconvert ! glupload", "identity", "RGBA ", "RGBA " },
  { RAW ("I420") " ! videoconvert ! " RAW ("I420") ";" RAW (
        "RGBA") " ! glupload",
      "identity", "RGBA ", "RGBA " },
  { RAW ("I420") " ! glupload ! glcolorconvert", "identity", "RGBA ", "RGBA " },
};

/* Each pad gets its caps once, as a muxer may refuse a change. */
GST_START_TEST (filter_converts_only_if_upstream_cannot_give_alpha)
{
  for (gsize i = 0; i < G_N_ELEMENTS (lines); i++) {
    g_autoptr (GString) input = g_string_new (NULL);
    g_autoptr (GString) output = g_string_new (NULL);
    g_autoptr (Player) player = player_new (
        "videotestsrc num-buffers=2 ! %s ! gldissolve name=e amount=0.5 " PLAIN_WIPE
        " ! %s" TO_SINK,
        lines[i].upstream, lines[i].downstream);

    player_set (player, "backend=fragment");
    log_formats (player, "sink", input);
    log_formats (player, "src", output);
    g_autoptr (GPtrArray) frames = player_pull_all (player);

    assert_equals_int (frames->len, 2);
    fail_unless (g_str_equal (input->str, lines[i].input) &&
            g_str_equal (output->str, lines[i].output),
        "%s ! e ! %s: from %sto %s", lines[i].upstream, lines[i].downstream,
        input->str, output->str);
  }
}
GST_END_TEST

static Player *
filter_rig_new (const gchar *downstream, const gchar *settings)
{
  return player_new (
      "appsrc name=a format=time ! glupload ! gldissolve name=e %s ! %s" TO_SINK,
      settings, downstream);
}

static Frame *
gray_nv12 (gint side)
{
  return frame_new_flat (GST_VIDEO_FORMAT_NV12, side, side, "bt709",
      (const gint[]){ 126, 128, 128 });
}

GST_START_TEST (filter_output_follows_the_background_from_the_next_frame)
{
  g_autoptr (Frame) input = gray_nv12 (8);
  g_autoptr (Player) rig = rig_new (FILTER, PLAIN_WIPE " amount=0.5");

  for (gint i = __i__; i < 6; i++) {
    player_set (rig, i % 2 ? OPAQUE : "background-color=0x80ff0000");
    g_autoptr (Frame) output = rig_draw (rig, input);

    assert_equals_string (
        GST_VIDEO_INFO_NAME (&output->info), i % 2 ? "NV12" : "RGBA");
    if (i % 2) {
      assert_equals_int (frame_code (output, 0, 0, 0), 126);
      assert_equals_int (frame_code (output, 0, 0, 7), 63);
    } else {
      assert_pixel (output, 0, 0, 0xff808080);
      assert_pixel (output, 0, 7, 0x80ff0000);
    }
  }
}
GST_END_TEST

GST_START_TEST (filter_goes_on_converting_if_downstream_takes_nothing_else)
{
  g_autoptr (Player) rig = filter_rig_new (IN_GL ("RGBA"), "amount=1");

  for (gint i = 0; i < 4; i++) {
    g_autoptr (Frame) input = gray_nv12 (i < 3 ? 8 : 16);
    g_autoptr (Frame) output = rig_draw (rig, input);

    assert_equals_int (frame_argb (output, 0, 0) >> 24, i ? 255 : 0);
    player_set (rig, OPAQUE);
  }
}
GST_END_TEST

GST_START_TEST (filter_warns_and_plays_on_until_downstream_takes_alpha)
{
  g_autoptr (Player) rig =
      filter_rig_new ("capsfilter name=formats caps=\"" IN_GL ("NV12") "\"",
          OPAQUE " amount=1");

  for (gint i = 0; i < 4; i++) {
    g_autoptr (Frame) input = gray_nv12 (i < 3 ? 8 : 16);
    g_autoptr (Frame) output = rig_draw (rig, input);

    assert_equals_int (frame_code (output, 0, 0, 0), 63);
    if (i == 1)
      player_expect (rig, GST_MESSAGE_WARNING, "NV12 cannot hold its alpha");
    player_set (rig, "background-color=0x80ff0000");
  }

  gst_util_set_object_arg (
      G_OBJECT (player_get (rig, "formats")), "caps", IN_GL ("{NV12,RGBA}"));
  g_autoptr (Frame) input = gray_nv12 (16);
  g_autoptr (Frame) output = rig_draw (rig, input);
  assert_pixel (output, 0, 0, 0x80ff0000);
}
GST_END_TEST

GST_START_TEST (transparent_background_while_playing_moves_to_rgba)
{
  g_autoptr (Player) player = player_new (
      "videotestsrc ! video/x-raw,format=NV12,width=16,height=16 ! glupload ! glcolorconvert ! %s name=e amount=0.5 " OPAQUE
          TO_SINK "%s",
      subject_name (SUBJECT),
      SUBJECT == TRANSITION
          ? "videotestsrc ! video/x-raw,format=NV12,width=16,height=16 ! glupload ! e."
          : "");
  GstVideoFormat formats[8];

  player_play (player);
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++) {
    g_autoptr (Frame) frame = player_pull (player);

    formats[i] = GST_VIDEO_INFO_FORMAT (&frame->info);
    player_set (player, "background-color=0");
  }
  assert_equals_int (formats[0], GST_VIDEO_FORMAT_NV12);
  assert_equals_int (formats[7], GST_VIDEO_FORMAT_RGBA);

  if (SUBJECT == TRANSITION) {
    player_expect (player, GST_MESSAGE_WARNING, "NV12 cannot hold its alpha");
  } else {
    /* The converter takes over, so that idle frames can pass undrawn. */
    g_autoptr (GstCaps) input =
        gst_pad_get_current_caps (player->element->sinkpads->data);

    assert_equals_string (
        gst_structure_get_string (gst_caps_get_structure (input, 0), "format"),
        "RGBA");
  }
}
GST_END_TEST

GST_START_TEST (downstream_without_alpha_is_the_first_error)
{
  g_autoptr (Player) player = player_new (
      "videotestsrc ! %s ! glupload ! gldissolve name=e ! gldownload ! " RAW (
          "{I420,NV12}") " ! appsink name=sink",
      __i__ ? RAW ("I420") : "videoconvert");

  gst_element_set_state (player->pipeline, GST_STATE_PLAYING);
  player_expect (player, GST_MESSAGE_ERROR,
      "no format with alpha for the holes. Set an opaque background-color");
}
GST_END_TEST

GST_START_TEST (unconstrained_source_gives_opaque_video)
{
  g_autoptr (Player) player = player_new (
      "videotestsrc ! glupload ! %s name=e amount=0.5 " OPAQUE
      " ! gldownload ! videoconvert ! video/x-raw,format=RGBA ! appsink name=sink sync=false max-buffers=1 %s",
      subject_name (SUBJECT),
      SUBJECT == TRANSITION ? "videotestsrc ! glupload ! e." : "");

  player_play (player);
  g_autoptr (Frame) output = player_pull (player);
  assert_near (frame_mean_transparency (output), 0, 0);
}
GST_END_TEST

/* GStreamer would corrupt alpha when it converts to A420 or from RGB10A2. */
GST_START_TEST (converter_upstream_leaves_the_video_opaque)
{
  const gchar *sources[] = { "I420", "Y42B", "Y444", "NV12", "I420_10LE",
    "Y444_10LE", "GBR_10LE" };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (sources); i++) {
    g_autofree gchar *source = g_strdup_printf (
        "videotestsrc num-buffers=1 ! video/x-raw,format=%s,width=16,height=16 ! videoconvert ! glupload ! e. ",
        sources[i / 2]);
    g_autoptr (Player) player = player_new (
        "%s name=e %s ! gldownload ! videoconvert ! video/x-raw,format=RGBA ! appsink name=sink sync=false max-buffers=1 %s%s",
        subject_name (SUBJECT), i % 2 ? OPAQUE : "", source,
        SUBJECT == TRANSITION ? source : "");

    /* Play to the end. GStreamer 1.22 aborts if a pipeline stops while a source
     * of a format that GL lacks is asking for a pool. */
    g_autoptr (GPtrArray) frames = player_pull_all (player);

    fail_unless (
        frame_mean_transparency (FRAME (frames, 0)) == 0, "%s", source);
  }
}
GST_END_TEST

GST_START_TEST (least_preferred_format_is_kept_if_the_source_has_it)
{
  const gchar *format = __i__ ? "A420" : "RGB10A2_LE";
  g_autoptr (Player) player = player_new (
      "videotestsrc ! video/x-raw,format=%s ! videoconvert ! glupload ! gldissolve name=e " OPAQUE
          TO_SINK,
      format);

  player_set (player, "backend=fragment");
  player_play (player);
  g_autoptr (Frame) output = player_pull (player);
  assert_equals_string (GST_VIDEO_INFO_NAME (&output->info), format);
}
GST_END_TEST

GST_START_TEST (refused_format_error_names_the_cause_and_the_fix)
{
  const struct
  {
    const gchar *element, *format, *text;
  } cases[] = {
    { "gldissolve", "GRAY8", "does not know that format. Put videoconvert" },
    { "gldissolvetransition dissolve-out=1", "GRAY8",
        "GRAY8 video on sink_0 cannot be drawn" },
    { "gldissolve", "P010_10LE",
        "this version of GL has no textures for it. Put videoconvert" },
  };
  g_autoptr (Player) player = player_new (
      "videotestsrc ! video/x-raw,format=%s ! glupload ! %s name=e" TO_SINK,
      cases[__i__].format, cases[__i__].element);
  g_autoptr (GError) error = NULL;

  /* The source's own error comes first. */
  gst_element_set_state (player->pipeline, GST_STATE_PLAYING);
  while (!error) {
    g_autoptr (GstMessage) message = gst_bus_timed_pop_filtered (
        player->bus, GST_CLOCK_TIME_NONE, GST_MESSAGE_ERROR);

    if (message->src == GST_OBJECT (player->element))
      gst_message_parse_error (message, &error, NULL);
  }
  fail_unless (
      strstr (error->message, cases[__i__].text), "%s", error->message);
  gst_element_set_state (player->pipeline, GST_STATE_NULL);
  gst_bus_set_flushing (player->bus, TRUE);
}
GST_END_TEST

/* Many players refuse 4:4:4, which an encoder may list first. */
GST_START_TEST (transition_gives_an_encoder_4_2_0)
{
  g_autoptr (Frame) input = frame_new_opaque (8, 8, 1);
  g_autoptr (Player) rig = rig_new_for ("format={Y444,Y42B,I420}", OPAQUE);
  g_autoptr (Frame) output = rig_draw_pair (rig, input, input);

  assert_equals_int (
      GST_VIDEO_INFO_FORMAT (&output->info), GST_VIDEO_FORMAT_I420);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_loop_test (
      tests, accepted_formats_do_not_depend_on_the_background, 0, 2);
  add_test_of_both (tests, unconstrained_source_gives_opaque_video);
  add_test_of_both (tests, converter_upstream_leaves_the_video_opaque);
  tcase_add_loop_test (tests, refused_format_error_names_the_cause_and_the_fix,
      0, flavor_has_16_bits () ? 2 : 3);
  if (!flavor_has_planes ())
    return;

  tcase_add_test (tests, filter_converts_only_if_upstream_cannot_give_alpha);
  tcase_add_loop_test (
      tests, filter_output_follows_the_background_from_the_next_frame, 0, 2);
  tcase_add_test (
      tests, filter_goes_on_converting_if_downstream_takes_nothing_else);
  tcase_add_test (
      tests, filter_warns_and_plays_on_until_downstream_takes_alpha);
  add_test_of_both (tests, transparent_background_while_playing_moves_to_rgba);
  tcase_add_loop_test (
      tests, downstream_without_alpha_is_the_first_error, 0, 2);
  tcase_add_loop_test (
      tests, least_preferred_format_is_kept_if_the_source_has_it, 0, 2);
  tcase_add_test (tests, transition_gives_an_encoder_4_2_0);
}
