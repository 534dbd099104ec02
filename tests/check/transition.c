/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The transition's output frames, caps and pads. */

#include "suite.h"

#define RED_ARGB 0xffff0000U
#define BLUE_ARGB 0xff0000ffU

static Frame *
draw_pair (const Frame *a, const Frame *b, const gchar *settings)
{
  g_autoptr (Player) rig = rig_new (TRANSITION, settings);

  return rig_draw_pair (rig, a, b);
}

GST_START_TEST (b_never_shows_through_the_transparent_parts_of_a)
{
  g_autoptr (Frame) a = frame_new_solid (1, 2, 0x40ff0000);
  g_autoptr (Frame) b = frame_new_solid (1, 2, BLUE_ARGB);
  g_autoptr (Frame) output =
      draw_pair (a, b, PLAIN_WIPE " amount=0.5 background-color=0xfe00ff00");

  assert_pixel (output, 0, 0, 0x40ff0000U);
  assert_pixel (output, 0, 1, BLUE_ARGB);
}
GST_END_TEST

GST_START_TEST (opaque_background_fills_a_transparent_input_at_either_end)
{
  g_autoptr (Frame) clear = frame_new_solid (4, 4, 0);
  g_autoptr (Frame) output = draw_pair (clear, clear,
      __i__ ? "amount=1 background-color=0xff00ff00"
            : "amount=0 background-color=0xff00ff00");

  assert_pixel (output, 2, 2, 0xff00ff00U);
}
GST_END_TEST

GST_START_TEST (equal_inputs_give_the_same_frame_at_any_amount)
{
  g_autoptr (Frame) input = frame_new_random (GST_VIDEO_FORMAT_RGBA, 48, 32, 1);
  g_autoptr (Player) rig =
      rig_new (TRANSITION, "burn-style=none antialias=true");

  for (gint i = 0; i <= 10; i++) {
    player_set (rig, "amount=%f softness=%f", i / 10.0, i % 2 * 0.5);
    g_autoptr (Frame) output = rig_draw_pair (rig, input, input);
    assert_same_frame (output, input);
  }
}
GST_END_TEST

GST_START_TEST (transparent_black_leaves_no_dark_fringe)
{
  g_autoptr (Frame) logo = frame_new_solid (4, 4, 0);
  g_autoptr (Frame) white = frame_new_solid (32, 32, 0xffffffff);

  GST_WRITE_UINT32_BE (frame_at (logo, 1, 2), 0xffffffff);
  g_autoptr (Frame) output =
      draw_pair (white, logo, "burn-style=none softness=0.3 amount=0.7");

  fail_unless (frame_mean_transparency (output) > 0.5 &&
      frame_mean_transparency (output) < 0.9);
  FOR_EACH_PIXEL (output, x, y)
    if (frame_at (output, x, y)[ALPHA] > 0)
      assert_near (frame_at (output, x, y)[GREEN], 255, 1);
}
GST_END_TEST

GST_START_TEST (inputs_are_fitted_between_bars)
{
  g_autoptr (Frame) a = frame_new_solid (16, 8, RED_ARGB);
  g_autoptr (Frame) square = frame_new_solid (20, 40, BLUE_ARGB);
  g_autoptr (Frame) wide = frame_new_solid (40, 10, BLUE_ARGB);

  square->info.par_n = 2;
  g_autoptr (Frame) pillarboxed =
      draw_pair (a, square, "amount=1 background-color=0xff00ff00");
  g_autoptr (Frame) letterboxed = draw_pair (a, wide, "amount=1");

  fail_unless (pillarboxed->info.width == 16 && pillarboxed->info.height == 8);
  FOR_EACH_PIXEL (pillarboxed, x, y) {
    assert_pixel (
        pillarboxed, x, y, x >= 4 && x < 12 ? BLUE_ARGB : 0xff00ff00U);
    assert_pixel (letterboxed, x, y, y >= 2 && y < 6 ? BLUE_ARGB : 0U);
  }
}
GST_END_TEST

GST_START_TEST (input_may_cover_the_frame_or_be_stretched)
{
  g_autoptr (Frame) a = frame_new_solid (8, 8, RED_ARGB);
  g_autoptr (Frame) wide = frame_new_opaque (16, 8, 1);
  g_autoptr (Frame) tall = frame_new_opaque (8, 16, 2);
  g_autoptr (Frame) anamorphic = frame_new_opaque (8, 8, 3);
  g_autoptr (Player) rig = rig_new (TRANSITION, "amount=1");
  g_autoptr (GstPad) pad = gst_element_get_static_pad (rig->element, "sink_1");

  gst_util_set_object_arg (G_OBJECT (pad), "fit", "cover");
  g_autoptr (Frame) sides_cropped = rig_draw_pair (rig, a, wide);
  g_autoptr (Frame) ends_cropped = rig_draw_pair (rig, a, tall);
  anamorphic->info.par_n = 2;
  gst_util_set_object_arg (G_OBJECT (pad), "fit", "stretch");
  g_autoptr (Frame) squeezed = rig_draw_pair (rig, a, anamorphic);

  FOR_EACH_PIXEL (a, x, y) {
    assert_pixel (sides_cropped, x, y, frame_argb (wide, x + 4, y));
    assert_pixel (ends_cropped, x, y, frame_argb (tall, x, y + 4));
    assert_pixel (squeezed, x, y, frame_argb (anamorphic, x, y));
  }
}
GST_END_TEST

GST_START_TEST (enlarged_input_is_filtered_without_a_shift)
{
  g_autoptr (Frame) a = frame_new_solid (4, 2, RED_ARGB);
  g_autoptr (Frame) b = frame_new_solid (2, 1, 0xff000000);

  frame_at (b, 1, 0)[GREEN] = 200;
  g_autoptr (Frame) output = draw_pair (a, b, "amount=1");
  FOR_EACH_PIXEL (output, x, y)
    assert_near (frame_at (output, x, y)[GREEN],
        ((const gint[]){ 0, 50, 150, 200 })[x], 1);
}
GST_END_TEST

GST_START_TEST (output_has_the_size_of_a_unless_downstream_asks)
{
  const struct
  {
    const gchar *asked;
    gint width, height, par_n, fps_n;
  } cases[] = {
    { "", 40, 30, 2, 30 },
    { ",pixel-aspect-ratio=1/1", 80, 30, 1, 30 },
    { ",width=160", 160, 60, 1, 30 },
    { ",height=15,framerate=5/1", 40, 15, 1, 5 },
    { ",width=64,height=64", 64, 64, 1, 30 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Player) player = player_new (
        "videotestsrc ! video/x-raw,format=RGBA,width=40,height=30,pixel-aspect-ratio=2/1,framerate=25/1 ! glupload ! "
        "gldissolvetransition name=e ! video/x-raw(memory:GLMemory)%s" TO_SINK
        "videotestsrc ! video/x-raw,format=RGBA,width=100,height=100,framerate=30/1,interlace-mode=interleaved ! glupload ! e.sink_1",
        cases[i].asked);

    player_play (player);
    g_autoptr (Frame) frame = player_pull (player);
    assert_equals_int (frame->info.width, cases[i].width);
    assert_equals_int (frame->info.height, cases[i].height);
    assert_equals_int (frame->info.par_n, cases[i].par_n);
    assert_equals_int (frame->info.fps_n, cases[i].fps_n);
  }
}
GST_END_TEST

GST_START_TEST (inputs_may_change_size_while_playing)
{
  g_autoptr (Player) rig = rig_new (TRANSITION, PLAIN_WIPE " amount=0.5");
  const gint a_sides[] = { 8, 8, 16, 16, 16, 4 },
             b_sides[] = { 8, 32, 32, 2, 2, 2 };

  for (gint i = 0; i < 6; i++) {
    g_autoptr (Frame) a =
        frame_new_solid (a_sides[i], a_sides[i], RED_ARGB + i);
    g_autoptr (Frame) b =
        frame_new_solid (b_sides[i], b_sides[i], BLUE_ARGB - i);

    rig_push_next (rig, "a", &a->info, frame_to_buffer (a));
    rig_push_next (rig, "b", &b->info, frame_to_buffer (b));
  }
  gst_app_src_end_of_stream (GST_APP_SRC (player_get (rig, "a")));
  gst_app_src_end_of_stream (GST_APP_SRC (player_get (rig, "b")));

  g_autoptr (GPtrArray) frames = player_pull_all (rig);
  assert_equals_int (frames->len, 6);
  for (gint i = 0; i < 6; i++) {
    assert_equals_int (FRAME (frames, i)->info.width, a_sides[i]);
    FOR_EACH_PIXEL (FRAME (frames, i), x, y)
      assert_pixel (FRAME (frames, i), x, y,
          y < a_sides[i] / 2 ? RED_ARGB + i : BLUE_ARGB - i);
  }
}
GST_END_TEST

GST_START_TEST (new_pad_gets_the_lowest_free_number)
{
  g_autoptr (GstElement) element = gst_object_ref_sink (
      gst_element_factory_make ("gldissolvetransition", NULL));
  g_autoptr (GstPad) b = gst_element_request_pad_simple (element, "sink_1");
  g_autoptr (GstPad) a = gst_element_request_pad_simple (element, "sink_%u");
  g_autoptr (GstPad) c = gst_element_request_pad_simple (element, "sink_%u");

  assert_equals_string (GST_PAD_NAME (a), "sink_0");
  assert_equals_string (GST_PAD_NAME (c), "sink_2");

  gst_element_release_request_pad (element, b);
  g_autoptr (GstPad) again =
      gst_element_request_pad_simple (element, "sink_%u");
  assert_equals_string (GST_PAD_NAME (again), "sink_1");
}
GST_END_TEST

#define SOURCE \
  "videotestsrc pattern=blue ! video/x-raw,format=RGBA,width=8,height=8 ! glupload"

GST_START_TEST (missing_input_is_an_error)
{
  const gchar *cases[][2] = {
    { "", "nothing is linked to sink_0" },
    { SOURCE " ! e.sink_0", "nothing is linked to sink_1" },
    { SOURCE " ! e.sink_0 videotestsrc num-buffers=0 ! glupload ! e.sink_1",
        "sink_1 ended before its first frame" },
  };
  g_autoptr (Player) player =
      player_new ("gldissolvetransition name=e" TO_SINK "%s", cases[__i__][0]);

  player_play (player);
  player_expect (player, GST_MESSAGE_ERROR, cases[__i__][1]);
}
GST_END_TEST

GST_START_TEST (frames_without_timestamps_are_counted_at_their_rate)
{
  g_autoptr (Player) rig = rig_new (TRANSITION, PLAIN_WIPE " amount=0.5");

  for (guint i = 0; i < 4; i++) {
    g_autoptr (Frame) a = frame_new_solid (2, 2, RED_ARGB + i);
    g_autoptr (Frame) b = frame_new_solid (2, 2, BLUE_ARGB - i / 2);

    b->info.fps_d *= 2;
    rig_push_buffer (rig, "a", &a->info, frame_to_buffer (a));
    if (i % 2 == 0)
      rig_push_buffer (rig, "b", &b->info, frame_to_buffer (b));

    g_autoptr (Frame) output = player_pull (rig);
    assert_near (output->time, i * output->duration, 2);
    assert_pixel (output, 0, 0, RED_ARGB + i);
    assert_pixel (output, 0, 1, BLUE_ARGB - i / 2);
  }
}
GST_END_TEST

GST_START_TEST (frames_with_neither_timestamps_nor_a_rate_are_an_error)
{
  g_autoptr (Frame) input = frame_new_solid (4, 4, RED_ARGB);
  g_autoptr (Player) rig = rig_new (TRANSITION, "");

  rig_push_next (rig, "a", &input->info, frame_to_buffer (input));
  input->info.fps_n = 0;
  for (gint i = 0; i < 2; i++)
    rig_push_buffer (rig, "b", &input->info, frame_to_buffer (input));
  player_expect (
      rig, GST_MESSAGE_ERROR, "sink_1 has a frame with no timestamp");
}
GST_END_TEST

GST_START_TEST (second_input_may_be_linked_after_the_start)
{
  g_autofree gchar *a = write_clip ("a.mov", 200, 5, 10, 1);
  g_autoptr (Player) player =
      player_new ("%s ! gldissolvetransition name=e amount=1" TO_SINK, a);
  GstElement *late = gst_parse_bin_from_description (SOURCE, TRUE, NULL);

  player_play (player);
  gst_bin_add (GST_BIN (player->pipeline), late);
  fail_unless (gst_element_link (late, player->element));
  gst_element_sync_state_with_parent (late);

  g_autoptr (Frame) frame = player_pull (player);
  assert_near (frame->time, 0, 0);
  assert_pixel (frame, CLIP_WIDTH / 2, 0, BLUE_ARGB);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_test (tests, b_never_shows_through_the_transparent_parts_of_a);
  tcase_add_loop_test (
      tests, opaque_background_fills_a_transparent_input_at_either_end, 0, 2);
  tcase_add_test (tests, equal_inputs_give_the_same_frame_at_any_amount);
  tcase_add_test (tests, transparent_black_leaves_no_dark_fringe);
  tcase_add_test (tests, inputs_are_fitted_between_bars);
  tcase_add_test (tests, input_may_cover_the_frame_or_be_stretched);
  tcase_add_test (tests, enlarged_input_is_filtered_without_a_shift);
  tcase_add_test (tests, output_has_the_size_of_a_unless_downstream_asks);
  tcase_add_test (tests, inputs_may_change_size_while_playing);
  tcase_add_test (tests, new_pad_gets_the_lowest_free_number);
  tcase_add_loop_test (tests, missing_input_is_an_error, 0, 3);
  tcase_add_test (tests, frames_without_timestamps_are_counted_at_their_rate);
  tcase_add_test (
      tests, frames_with_neither_timestamps_nor_a_rate_are_an_error);
  tcase_add_test (tests, second_input_may_be_linked_after_the_start);
}
