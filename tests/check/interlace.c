/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Interlaced video. Each field of the inputs has a flat color of its own. */

#include "suite.h"

#define BLACK "background-color=0xff000000"
#define TFF GST_VIDEO_BUFFER_FLAG_TFF
#define INTERLACED GST_VIDEO_BUFFER_FLAG_INTERLACED
#define TOP_FIRST GST_VIDEO_FIELD_ORDER_TOP_FIELD_FIRST
#define BOTTOM_FIRST GST_VIDEO_FIELD_ORDER_BOTTOM_FIELD_FIRST

/* Red and yellow in BT.709. */
static const gint top[] = { 63, 102, 240, 255 },
                  bottom[] = { 219, 16, 138, 255 };

static const GstVideoFormat formats[] = { GST_VIDEO_FORMAT_RGBA,
  GST_VIDEO_FORMAT_I420, GST_VIDEO_FORMAT_UYVY };
#define FORMAT formats[__i__]

static Frame *
fields_new (
    GstVideoFormat format, gint width, gint height, GstVideoFieldOrder order)
{
  Frame *frame = frame_new_flat (format, width, height,
      format == GST_VIDEO_FORMAT_RGBA ? "sRGB" : "bt709", top);

  frame->info.interlace_mode = GST_VIDEO_INTERLACE_MODE_INTERLEAVED;
  GST_VIDEO_INFO_FIELD_ORDER (&frame->info) = order;
  FOR_EACH_SAMPLE (frame, c, x, y)
    if (y % 2)
      frame_set_code (frame, c, x, y, bottom[c]);
  return frame;
}

static void
assert_rows (const Frame *frame, const gint even[], const gint odd[])
{
  FOR_EACH_SAMPLE (frame, c, x, y)
    assert_near (frame_code (frame, c, x, y), (y % 2 ? odd : even)[c], 0);
}

GST_START_TEST (interlace_mode_and_field_order_are_kept)
{
  const struct
  {
    GstVideoInterlaceMode mode;
    GstVideoFieldOrder order;
    guint flags;
  } cases[] = {
    { GST_VIDEO_INTERLACE_MODE_INTERLEAVED, TOP_FIRST, INTERLACED | TFF },
    { GST_VIDEO_INTERLACE_MODE_INTERLEAVED, BOTTOM_FIRST, INTERLACED },
    { GST_VIDEO_INTERLACE_MODE_INTERLEAVED, 0, INTERLACED | TFF },
    { GST_VIDEO_INTERLACE_MODE_INTERLEAVED, 0, INTERLACED },
    { GST_VIDEO_INTERLACE_MODE_MIXED, 0, INTERLACED | TFF },
    { GST_VIDEO_INTERLACE_MODE_MIXED, 0, INTERLACED },
    { GST_VIDEO_INTERLACE_MODE_MIXED, 0, 0 },
  };
  g_autoptr (Player) rig = rig_new (SUBJECT, PLAIN_WIPE);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Frame) input =
        fields_new (GST_VIDEO_FORMAT_RGBA, 4, 8, cases[i].order);

    input->info.interlace_mode = cases[i].mode;
    input->flags = cases[i].flags;
    for (gint step = 0; step <= 2; step++) {
      player_set (rig, "amount=%f", step / 2.0);
      g_autoptr (Frame) output = rig_draw_pair (rig, input, input);

      assert_equals_int (output->info.interlace_mode, cases[i].mode);
      assert_equals_int (
          GST_VIDEO_INFO_FIELD_ORDER (&output->info), cases[i].order);
      assert_equals_int (output->flags, cases[i].flags);
      if (SUBJECT == TRANSITION)
        assert_same_frame (output, input);
    }
  }
}
GST_END_TEST

GST_START_TEST (scaling_never_mixes_the_fields)
{
  const gint heights[] = { 10, 24, 25, 36, 81 };
  g_autoptr (Frame) a = fields_new (FORMAT, 16, 24, TOP_FIRST);
  g_autoptr (Player) rig = rig_new (TRANSITION, BLACK " amount=1");
  g_autoptr (GstPad) pad = gst_element_get_static_pad (rig->element, "sink_1");

  for (gsize i = 0; i < G_N_ELEMENTS (heights); i++) {
    g_autoptr (Frame) b = fields_new (FORMAT, 12, heights[i], TOP_FIRST);

    gst_util_set_object_arg (
        G_OBJECT (pad), "fit", i % 2 ? "stretch" : "cover");
    g_autoptr (Frame) output = rig_draw_pair (rig, a, b);
    assert_rows (output, top, bottom);
  }
}
GST_END_TEST

GST_START_TEST (other_field_order_plays_in_its_own_order_and_stays_sharp)
{
  g_autoptr (Frame) a = fields_new (FORMAT, 8, 16, TOP_FIRST);
  g_autoptr (Frame) b = fields_new (FORMAT, 8, 16, BOTTOM_FIRST);
  g_autoptr (Player) rig = rig_new (TRANSITION, BLACK " amount=1");
  g_autoptr (Frame) flat = rig_draw_pair (rig, a, b);

  assert_equals_int (GST_VIDEO_INFO_FIELD_ORDER (&flat->info), TOP_FIRST);
  assert_rows (flat, bottom, top);

  frame_set_code (b, 0, 2, 5, 150);
  g_autoptr (Frame) marked = rig_draw_pair (rig, a, b);
  assert_near (frame_code (marked, 0, 2, 6), 150, 0);
}
GST_END_TEST

GST_START_TEST (progressive_output_shows_the_first_field_alone)
{
  g_autoptr (Frame) a = fields_new (FORMAT, 8, 16, 0);
  g_autoptr (Frame) top_first = fields_new (FORMAT, 8, 16, TOP_FIRST);
  g_autoptr (Frame) bottom_first = fields_new (FORMAT, 24, 48, BOTTOM_FIRST);
  g_autoptr (Player) rig = rig_new (TRANSITION, BLACK " amount=1");

  a->info.interlace_mode = GST_VIDEO_INTERLACE_MODE_PROGRESSIVE;
  g_autoptr (Frame) one = rig_draw_pair (rig, a, top_first);
  g_autoptr (Frame) other = rig_draw_pair (rig, a, bottom_first);

  fail_if (GST_VIDEO_INFO_IS_INTERLACED (&one->info) || one->flags);
  assert_rows (one, top, top);
  assert_rows (other, bottom, bottom);
}
GST_END_TEST

GST_START_TEST (
    faster_progressive_input_gives_whole_frames_at_the_interlaced_rate)
{
  g_autoptr (Frame) a = fields_new (GST_VIDEO_FORMAT_RGBA, 8, 16, TOP_FIRST);
  g_autoptr (Frame) b = frame_new_opaque (8, 16, 1);
  g_autoptr (Player) rig = rig_new (TRANSITION, "amount=1");

  b->info.fps_n *= 2;
  rig_push_next (rig, "b", &b->info, frame_to_buffer (b));
  g_autoptr (Frame) output = rig_draw_pair (rig, a, b);

  assert_equals_int (output->info.fps_n, a->info.fps_n);
  assert_equals_int (output->flags, INTERLACED | TFF);
  assert_same_frame (output, b);
}
GST_END_TEST

/* Repeating both fields would make the held frame judder. */
GST_START_TEST (held_frame_shows_its_last_field_alone)
{
  g_autoptr (Frame) input =
      fields_new (GST_VIDEO_FORMAT_RGBA, 8, 16, TOP_FIRST);
  g_autoptr (Player) rig = rig_new (TRANSITION, "");
  g_autoptr (Frame) playing = rig_draw_pair (rig, input, input);

  gst_app_src_end_of_stream (GST_APP_SRC (player_get (rig, "a")));
  rig_push_next (rig, "b", &input->info, frame_to_buffer (input));
  g_autoptr (Frame) held = player_pull (rig);

  assert_rows (playing, top, bottom);
  assert_rows (held, bottom, bottom);
}
GST_END_TEST

GST_START_TEST (chroma_stays_in_its_field_when_the_format_changes)
{
  g_autoptr (Frame) planar =
      fields_new (GST_VIDEO_FORMAT_I420, 8, 16, TOP_FIRST);
  g_autoptr (Player) to_rgb = rig_new (TRANSITION, "");
  g_autoptr (Frame) rgb = rig_draw_pair (to_rgb, planar, planar);
  g_autoptr (Player) to_planar =
      rig_new_for ("format=I420,colorimetry=bt709", BLACK);
  g_autoptr (Frame) back = rig_draw_pair (to_planar, rgb, rgb);

  FOR_EACH_PIXEL (rgb, x, y)
    assert_near (frame_at (rgb, x, y)[GREEN], y % 2 ? 255 : 0, 1);
  assert_near (frame_max_difference (back, planar), 0, 1);
}
GST_END_TEST

GST_START_TEST (shimmer_never_mixes_the_fields)
{
  g_autoptr (Frame) input =
      fields_new (GST_VIDEO_FORMAT_RGBA, 128, 128, TOP_FIRST);
  g_autoptr (Frame) plain =
      frame_new_flat (GST_VIDEO_FORMAT_RGBA, 128, 128, "sRGB", top);
  g_autoptr (Player) rig =
      rig_new (FILTER, "burn-style=fire fire-scorch=2 fire-speed=0 amount=0.4");
  g_autoptr (Frame) output = rig_draw (rig, input);
  g_autoptr (Frame) expected = rig_draw (rig, plain);

  FOR_EACH_SAMPLE (output, c, x, y)
    if (y % 2 == 0)
      assert_near (
          frame_code (output, c, x, y), frame_code (expected, c, x, y), 1);
}
GST_END_TEST

GST_START_TEST (interlace_mode_fields_is_refused)
{
  g_autoptr (Frame) input =
      fields_new (GST_VIDEO_FORMAT_RGBA, 8, 16, TOP_FIRST);
  g_autoptr (Player) rig = rig_new (SUBJECT, "");

  input->info.interlace_mode = GST_VIDEO_INTERLACE_MODE_FIELDS;
  rig_push_next (rig, "a", &input->info, frame_to_buffer (input));
  if (SUBJECT == TRANSITION)
    rig_push_next (rig, "b", &input->info, frame_to_buffer (input));
  player_expect (rig, GST_MESSAGE_ERROR, "put deinterlace before");
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  const gint n_formats = flavor_has_planes () ? G_N_ELEMENTS (formats) : 1;

  add_test_of_both (tests, interlace_mode_and_field_order_are_kept);
  tcase_add_loop_test (tests, scaling_never_mixes_the_fields, 0, n_formats);
  tcase_add_loop_test (tests,
      other_field_order_plays_in_its_own_order_and_stays_sharp, 0, n_formats);
  tcase_add_loop_test (
      tests, progressive_output_shows_the_first_field_alone, 0, n_formats);
  tcase_add_test (tests,
      faster_progressive_input_gives_whole_frames_at_the_interlaced_rate);
  tcase_add_test (tests, held_frame_shows_its_last_field_alone);
  if (flavor_has_planes ())
    tcase_add_test (tests, chroma_stays_in_its_field_when_the_format_changes);
  tcase_add_test (tests, shimmer_never_mixes_the_fields);
  add_test_of_both (tests, interlace_mode_fields_is_refused);
}
