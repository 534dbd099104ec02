/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Inputs that are shrunk, padded or warped. */

#include "suite.h"

#define BLACK "background-color=0xff000000"

static const GstVideoFormat formats[] = { GST_VIDEO_FORMAT_RGBA,
  GST_VIDEO_FORMAT_NV12, GST_VIDEO_FORMAT_YUY2, GST_VIDEO_FORMAT_P010_10LE };
#define FORMAT formats[__i__]

static Frame *
shrink (const Frame *input, gint width, gint height)
{
  g_autofree gchar *caps =
      g_strdup_printf ("width=%d,height=%d", width, height);
  g_autoptr (Player) rig = rig_new_for (caps, BLACK);

  return rig_draw_pair (rig, input, input);
}

/* Each component has horizontal or vertical stripes, one sample wide. */
GST_START_TEST (shrunk_stripes_stay_near_their_mean)
{
  const gint sides[] = { 32, 48, 50, 400 };

  for (gsize i = 0; i < G_N_ELEMENTS (sides); i++) {
    g_autoptr (Frame) input = frame_new (FORMAT, sides[i], sides[i]);
    const gint max_code =
        (1 << GST_VIDEO_INFO_COMP_DEPTH (&input->info, 0)) - 1;

    FOR_EACH_SAMPLE (input, c, x, y)
      frame_set_code (input, c, x, y,
          c == ALPHA || ((c + i) % 2 ? x : y) % 2 ? max_code : 0);
    g_autoptr (Frame) output = shrink (input, 16, 16);

    /* Skip the border, where the last stripe has more weight. */
    FOR_EACH_SAMPLE (output, c, x, y)
      if (c != ALPHA && MIN (x, y) >= 2 && MAX (x, y) < 6)
        assert_near (
            frame_code (output, c, x, y), max_code / 2.0, 0.01 * max_code);
  }
}
GST_END_TEST

/* A cubic filter reproduces a linear ramp exactly, so any shift would show. */
GST_START_TEST (shrunk_frame_is_not_shifted)
{
  g_autoptr (Frame) input = frame_new (FORMAT, 60, 60);

  input->info.chroma_site = GST_VIDEO_CHROMA_SITE_MPEG2;
  FOR_EACH_SAMPLE (input, c, x, y)
    frame_set_code (input, c, x, y, c == ALPHA ? 255 : 4 * (c == 1 ? y : x));
  g_autoptr (Frame) output = shrink (input, 20, 20);

  FOR_EACH_SAMPLE (output, c, x, y) {
    /* Chroma is co-sited horizontally. Every other sample is centered. */
    const gdouble offset =
        c == 2 && GST_VIDEO_INFO_IS_YUV (&input->info) ? 0.5 : 1;

    if (c != ALPHA && MIN (x, y) >= 2 && MAX (x, y) < 8)
      assert_near (
          frame_code (output, c, x, y), 4 * (3 * (c == 1 ? y : x) + offset), 0);
  }
}
GST_END_TEST

GST_START_TEST (shrunk_overlay_has_no_dark_fringe)
{
  const GstVideoFormat format =
      __i__ ? GST_VIDEO_FORMAT_A420 : GST_VIDEO_FORMAT_BGRA;
  g_autoptr (Frame) logo = frame_new (format, 48, 48);
  gint n_translucent = 0;

  FOR_EACH_PIXEL (logo, x, y) {
    if (hypot (x - 24, y - 24) < 15) {
      frame_set_code (logo, 0, x, y, 200);
      frame_set_code (logo, ALPHA, x, y, 255);
    }
  }
  g_autoptr (Player) rig = rig_new_for ("width=16,height=16", "");
  g_autoptr (Frame) output = rig_draw_pair (rig, logo, logo);

  FOR_EACH_PIXEL (output, x, y) {
    const gint alpha = frame_code (output, ALPHA, x, y);

    n_translucent += alpha > 1 && alpha < 250;
    if (alpha > 1)
      assert_near (frame_code (output, 0, x, y), 200, 1);
  }
  fail_unless (n_translucent > 20);
}
GST_END_TEST

GST_START_TEST (still_is_shrunk_once)
{
  const GLSpy *spy = spy_on_gl ();
  g_autoptr (Frame) still = frame_new_opaque (64, 64, 1);
  g_autoptr (Player) rig = rig_new_for ("width=16,height=16", "");

  frame_free (rig_draw_pair (rig, still, still));
  gint before = spy->passes;
  g_autoptr (Frame) fresh = rig_draw_pair (rig, still, still);
  const gint passes_when_fresh = spy->passes - before;

  before = spy->passes;
  gst_app_src_end_of_stream (GST_APP_SRC (player_get (rig, "a")));
  rig_push_next (rig, "b", &still->info, frame_to_buffer (still));
  g_autoptr (Frame) held = player_pull (rig);

  assert_same_frame (held, fresh);
  assert_equals_int (spy->passes - before, passes_when_fresh - 2);
}
GST_END_TEST

/* Uploads the frame in the corner of a larger texture of random pixels. */
static GstBuffer *
upload_padded (const Frame *frame)
{
  const GstVideoInfo *info = &frame->info;
  g_autoptr (Frame) larger = frame_new_random (
      GST_VIDEO_INFO_FORMAT (info), info->width + 12, info->height + 8, 9);

  FOR_EACH_SAMPLE (frame, c, x, y)
    frame_set_code (larger, c, x, y, frame_code (frame, c, x, y));
  return upload_frame (larger);
}

GST_START_TEST (padding_of_textures_never_shows)
{
  const Subject subject = __i__ % 2;
  const GstVideoFormat format = formats[__i__ / 2];
  g_autoptr (Frame) a = frame_new_random (format, 40, 24, 1);
  g_autoptr (Frame) b = frame_new_random (format, 20, 12, 2);
  g_autoptr (Player) plain = rig_new (subject, BLACK);
  g_autoptr (Player) padded = rig_new (subject, BLACK);

  for (gint step = 0; step <= 2; step++) {
    player_set (plain, "amount=%f", step / 2.0);
    player_set (padded, "amount=%f", step / 2.0);
    rig_push_next (padded, "a", &a->info, upload_padded (a));
    if (subject == TRANSITION)
      rig_push_next (padded, "b", &b->info, upload_padded (b));

    g_autoptr (Frame) expected = rig_draw_pair (plain, a, b);
    g_autoptr (Frame) output = player_pull (padded);
    /* The GPU's filter enlarges the plain B, and our shader enlarges the padded
     * one. They may round differently. */
    assert_near (frame_max_difference (output, expected), 0,
        subject == TRANSITION && step > 0 ? 2 : 0);
  }
}
GST_END_TEST

static Frame *
draw_warped (Player *rig, const Frame *input, const gfloat matrix[16])
{
  /* glupload would drop the meta. */
  GstBuffer *buffer = upload_frame (input);

  gst_video_affine_transformation_meta_apply_matrix (
      gst_buffer_add_video_affine_transformation_meta (buffer), matrix);
  rig_push_next (rig, "a", &input->info, buffer);
  if (player_get (rig, "b"))
    rig_push_next (rig, "b", &input->info, frame_to_buffer (input));

  g_autoptr (GstSample) sample = player_pull_sample (rig);
  fail_if (gst_buffer_get_video_affine_transformation_meta (
      gst_sample_get_buffer (sample)));
  return frame_from_sample (sample);
}

/* The matrices are column-major, and y points up. */
GST_START_TEST (affine_meta_is_applied_before_the_burn)
{
  const gfloat upside_down[] = { 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, 1, 0,
    1 };
  const gfloat up_and_right[] = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.25f,
    0.5f, 0, 1 };
  const gfloat flattened[16] = { 0 };
  g_autoptr (Frame) input = frame_new_opaque (16, 8, 1);
  g_autoptr (Player) rig = rig_new (SUBJECT, PLAIN_WIPE);
  g_autoptr (Frame) moved = draw_warped (rig, input, up_and_right);
  g_autoptr (Frame) nothing = draw_warped (rig, input, flattened);

  player_set (rig, "amount=0.5");
  g_autoptr (Frame) flipped = draw_warped (rig, input, upside_down);
  FOR_EACH_PIXEL (input, x, y) {
    assert_pixel (
        moved, x, y, x >= 4 && y < 4 ? frame_argb (input, x - 4, y + 4) : 0U);
    assert_pixel (nothing, x, y, 0U);
    if (y < 4)
      assert_pixel (flipped, x, y, frame_argb (input, x, 7 - y));
  }
}
GST_END_TEST

GST_START_TEST (background_surrounds_a_warped_frame)
{
  const gfloat right[] = { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.5f, 0, 0, 1 };
  const gint gray[4] = { 120, 128, 128 }, red[4] = { 63, 102, 240 };
  g_autoptr (Frame) input =
      frame_new_flat (GST_VIDEO_FORMAT_I420, 16, 8, "bt709", gray);
  g_autoptr (Player) rig = rig_new (SUBJECT, "background-color=0xffff0000");
  g_autoptr (Frame) output = draw_warped (rig, input, right);

  FOR_EACH_SAMPLE (output, c, x, y)
    assert_near (
        frame_code (output, c, x, y), (x < (c ? 4 : 8) ? red : gray)[c], 0);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  const gint n_formats = 1 + 2 * flavor_has_planes () + flavor_has_16_bits ();

  tcase_add_loop_test (
      tests, shrunk_stripes_stay_near_their_mean, 0, n_formats);
  tcase_add_loop_test (tests, shrunk_frame_is_not_shifted, 0, n_formats);
  tcase_add_loop_test (
      tests, shrunk_overlay_has_no_dark_fringe, 0, 1 + flavor_has_planes ());
  tcase_add_test (tests, still_is_shrunk_once);
  tcase_add_loop_test (tests, padding_of_textures_never_shows, 0,
      2 * (1 + flavor_has_planes ()));
  add_test_of_both (tests, affine_meta_is_applied_before_the_burn);
  if (flavor_has_planes ())
    add_test_of_both (tests, background_surrounds_a_warped_frame);
}
