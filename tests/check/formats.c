/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Planar and high-bit-depth formats. */

#include "looks.h"
#include "suite.h"

#define OPAQUE "background-color=0xffff0000"

/* The loop runs over both elements and both planar formats. */
#define PLANAR_SUBJECT ((Subject) (__i__ % 2))
#define PLANAR_FORMAT \
  (__i__ / 2 ? GST_VIDEO_FORMAT_I420 : GST_VIDEO_FORMAT_NV12)
/* Shader compilation is slow, so each iteration draws every second style,
 * starting at this one. Each style is still tested with both elements and both
 * formats. */
#define FIRST_STYLE ((__i__ + __i__ / 2) % 2)

static void
assert_same_rows (const Frame *a, const Frame *b, gint top, gint bottom)
{
  for (guint c = 0; c < 3; c++)
    for (gint y = c ? top / 2 : top; y < (c ? (bottom + 1) / 2 : bottom); y++)
      for (gint x = 0; x < GST_VIDEO_INFO_COMP_WIDTH (&a->info, c); x++)
        if (*frame_component (a, c, x, y) != *frame_component (b, c, x, y))
          ck_abort_msg ("component %u differs at (%d, %d)", c, x, y);
}

/* Random bytes are mostly illegal colors, which must be preserved too. */
GST_START_TEST (untouched_pixels_keep_their_bits)
{
  const GstVideoChromaSite sites[] = { GST_VIDEO_CHROMA_SITE_JPEG,
    GST_VIDEO_CHROMA_SITE_MPEG2, GST_VIDEO_CHROMA_SITE_COSITED };

  for (gint style = FIRST_STYLE; style < DISSOLVE_N_STYLES; style += 2) {
    g_autoptr (Player) rig = rig_new (PLANAR_SUBJECT,
        OPAQUE " noise-pattern=gradient amount=0.35 burn-size=0.05");
    g_autoptr (Frame) a = frame_new_random (PLANAR_FORMAT, 41, 63, 1);
    g_autoptr (Frame) b = frame_new_random (PLANAR_FORMAT, 41, 63, 2);

    a->info.chroma_site = b->info.chroma_site =
        sites[style % G_N_ELEMENTS (sites)];
    player_set (rig, "burn-style=%d", style);
    g_autoptr (Frame) output = rig_draw_pair (rig, a, b);

    assert_equals_int (GST_VIDEO_INFO_FORMAT (&output->info), PLANAR_FORMAT);
    assert_same_rows (output, a, 0, 20);
    if (PLANAR_SUBJECT == TRANSITION)
      assert_same_rows (output, b, 54, 63);
  }
}
GST_END_TEST

static Frame *
flat_yuv (GstVideoFormat format, gint size, const gchar *colorimetry,
    const gint yuv[3])
{
  return frame_new_flat (format, size, size, colorimetry, yuv);
}

static void
assert_yuv (const Frame *frame, const gint yuv[3])
{
  for (guint c = 0; c < 3; c++)
    assert_near (*frame_component (frame, c, 0, 0), yuv[c], 1);
}

/* The standards' own values for the 100% color bars. */
static const struct
{
  const gchar *colorimetry;
  gint red[3], yellow[3];
} color_reprs[] = {
  { "bt601", { 81, 90, 240 }, { 210, 16, 146 } },
  { "bt709", { 63, 102, 240 }, { 219, 16, 138 } },
  { "bt2020", { 74, 97, 240 }, { 222, 16, 137 } },
  { "1:4:7:1", { 76, 85, 255 }, { 226, 0, 149 } },
};

GST_START_TEST (colors_follow_the_matrix_and_range)
{
  for (gsize i = 0; i < G_N_ELEMENTS (color_reprs); i++) {
    g_autoptr (Frame) yellow = flat_yuv (
        PLANAR_FORMAT, 8, color_reprs[i].colorimetry, color_reprs[i].yellow);
    g_autoptr (Player) rig =
        rig_new (PLANAR_SUBJECT, OPAQUE " tint=0xffff00ff");
    g_autoptr (Frame) tinted = rig_draw_pair (rig, yellow, yellow);
    player_set (rig, "tint=0");
    g_autoptr (Frame) background = rig_draw_pair (rig, yellow, yellow);

    assert_yuv (tinted, color_reprs[i].red);
    assert_yuv (background, color_reprs[i].red);
  }
}
GST_END_TEST

/* The amount is 1, where B would otherwise pass through unchanged. */
GST_START_TEST (b_is_converted_if_its_matrix_or_range_differs)
{
  const GstVideoFormat format =
      __i__ ? GST_VIDEO_FORMAT_I420 : GST_VIDEO_FORMAT_NV12;
  g_autoptr (Frame) a =
      flat_yuv (format, 8, color_reprs[0].colorimetry, color_reprs[0].red);

  for (gsize i = 1; i < G_N_ELEMENTS (color_reprs); i++) {
    g_autoptr (Frame) b =
        flat_yuv (format, 8, color_reprs[i].colorimetry, color_reprs[i].yellow);

    b->info.colorimetry.primaries = a->info.colorimetry.primaries;
    g_autoptr (Player) rig = rig_new (TRANSITION, OPAQUE " amount=1");
    g_autoptr (Frame) output = rig_draw_pair (rig, a, b);

    assert_yuv (output, color_reprs[0].yellow);
  }
}
GST_END_TEST

/* The edge passes between the pixels of the first chroma sample. A sample sited
 * on the dissolved pixel has the background's value. A sample sited between the
 * two pixels has the mean. */
GST_START_TEST (chroma_is_sampled_at_its_site)
{
  const struct
  {
    GstVideoChromaSite site;
    gint angle, v;
  } cases[] = {
    { GST_VIDEO_CHROMA_SITE_JPEG, 0, 184 },
    { GST_VIDEO_CHROMA_SITE_MPEG2, 0, 240 },
    { GST_VIDEO_CHROMA_SITE_MPEG2, 90, 184 },
    { GST_VIDEO_CHROMA_SITE_COSITED, 90, 240 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (Frame) gray = flat_yuv (
        GST_VIDEO_FORMAT_NV12, 4, "bt709", (const gint[]){ 120, 128, 128 });

    gray->info.chroma_site = cases[i].site;
    g_autoptr (Frame) output = draw_once (FILTER, gray,
        OPAQUE " burn-style=none amount=0.25 sweep=1 sweep-angle=%d",
        cases[i].angle);
    assert_near (
        *frame_component (output, GST_VIDEO_COMP_V, 0, 0), cases[i].v, 1);
    assert_near (*frame_component (output, GST_VIDEO_COMP_V, 1, 1), 128, 0);
  }
}
GST_END_TEST

GST_START_TEST (luma_matches_the_rgba_output)
{
  g_autoptr (Frame) yuv =
      flat_yuv (PLANAR_FORMAT, 64, "bt709", (const gint[]){ 104, 128, 128 });
  g_autoptr (Frame) rgb = frame_new_solid (64, 64, 0xff666666);
  g_autoptr (Frame) yuv_b =
      flat_yuv (PLANAR_FORMAT, 32, "bt601", color_reprs[0].red);
  g_autoptr (Frame) rgb_b = frame_new_solid (32, 32, 0xffff0000);
  g_autoptr (Player) planar = rig_new (PLANAR_SUBJECT, OPAQUE " amount=0.5");
  g_autoptr (Player) packed = rig_new (PLANAR_SUBJECT, OPAQUE " amount=0.5");

  for (guint32 seed = FIRST_STYLE; seed < DISSOLVE_N_STYLES; seed += 2) {
    set_random_look (planar, seed);
    set_random_look (packed, seed);
    g_autoptr (Frame) actual = rig_draw_pair (planar, yuv, yuv_b);
    g_autoptr (Frame) expected = rig_draw_pair (packed, rgb, rgb_b);

    /* This allows for the rounding of both outputs and of the inputs. Flakes
     * that are drawn as points are also rounded at each blend. */
    const gint tolerance = seed == DISSOLVE_STYLE_DISINTEGRATE ? 3 : 2;

    FOR_EACH_PIXEL (actual, x, y) {
      const guint8 *p = frame_at (expected, x, y);
      assert_near (*frame_component (actual, 0, x, y),
          16 +
              (0.2126 * p[RED] + 0.7152 * p[GREEN] + 0.0722 * p[BLUE]) * 219 /
                  255,
          tolerance);
    }
  }
}
GST_END_TEST

GST_START_TEST (amount_zero_uploads_nothing)
{
  const GLSpy *spy = spy_on_gl ();
  g_autoptr (Frame) input = frame_new_random (PLANAR_FORMAT, 32, 32, 1);
  g_autoptr (Player) rig = rig_new (PLANAR_SUBJECT, OPAQUE);

  for (gint i = 0; i < 3; i++) {
    g_autoptr (Frame) output = rig_draw_pair (rig, input, input);
    assert_same_frame (output, input);
  }
  assert_equals_int (spy->frame_uploads, 0);

  player_set (rig, "amount=0.5");
  frame_free (rig_draw_pair (rig, input, input));
  fail_unless (spy->frame_uploads > 0);
}
GST_END_TEST

GST_START_TEST (
    transition_gives_rgba_for_mixed_formats_or_a_transparent_background)
{
  g_autoptr (Frame) a =
      flat_yuv (GST_VIDEO_FORMAT_NV12, 8, "bt709", color_reprs[1].yellow);
  g_autoptr (Frame) b =
      flat_yuv (__i__ ? GST_VIDEO_FORMAT_I420 : GST_VIDEO_FORMAT_NV12, 8,
          "bt601", color_reprs[0].red);
  g_autoptr (Player) rig = rig_new (TRANSITION, __i__ ? OPAQUE : "");

  player_set (rig, PLAIN_WIPE " amount=0.5");
  g_autoptr (Frame) output = rig_draw_pair (rig, a, b);
  assert_equals_int (
      GST_VIDEO_INFO_FORMAT (&output->info), GST_VIDEO_FORMAT_RGBA);
  for (gint c = RED; c <= ALPHA; c++) {
    assert_near (frame_at (output, 0, 0)[c], c == BLUE ? 0 : 255, 1);
    assert_near (
        frame_at (output, 0, 7)[c], c == RED || c == ALPHA ? 255 : 0, 1);
  }
}
GST_END_TEST

static void
check_depth_is_kept (
    Subject subject, GstVideoFormat format, const gchar *settings)
{
  g_autoptr (Frame) input = frame_new_random (format, 32, 32, 1);
  g_autoptr (Player) rig = rig_new (subject, settings);

  /* RGB10A2's alpha is the top two bits. */
  for (gsize i = 3;
       format == GST_VIDEO_FORMAT_RGB10A2_LE && i < input->info.size; i += 4)
    input->data[i] |= 0xc0;
  player_set (rig, "noise-pattern=gradient amount=0.3 %s",
      gl_is_es () ? "backend=fragment" : "");
  g_autoptr (Frame) output = rig_draw_pair (rig, input, input);

  assert_equals_int (GST_VIDEO_INFO_FORMAT (&output->info), format);
  fail_if (memcmp (output->data, input->data, input->info.size / 2));
  fail_unless (frame_max_difference (output, input) > 0);
}

GST_START_TEST (ten_bits_are_kept)
{
  check_depth_is_kept (SUBJECT, GST_VIDEO_FORMAT_RGB10A2_LE, OPAQUE);
}
GST_END_TEST

GST_START_TEST (sixteen_bits_are_kept)
{
  check_depth_is_kept (SUBJECT, GST_VIDEO_FORMAT_RGBA64_LE, "");
}
GST_END_TEST

/* Formats that need a newer GL or GStreamer come last, so that add_tests() can
 * leave them out. */
static const gchar *const camera_formats[] = {
  "BGRA",
  "Y42B",
  "Y444",
  "A420",
  "YUY2",
  "UYVY",
  "P010_10LE",
  "P012_LE",
  "P016_LE",
  "Y210",
  "ARGB64",
#if GST_CHECK_VERSION(1, 28, 0)
  "I420_10LE",
  "I422_10LE",
  "Y444_10LE",
  "A420_10LE",
  "A422_10LE",
  "A444_10LE",
#endif
};

#define N_8_BIT_FORMATS 6
#define CAMERA_FORMAT gst_video_format_from_string (camera_formats[__i__])

/* Scales an 8-bit value to the bit depth of the frame's format. */
static gint
scale_to_depth (const Frame *frame, guint component, gint code)
{
  const guint depth = GST_VIDEO_INFO_COMP_DEPTH (&frame->info, component);

  return GST_VIDEO_INFO_IS_YUV (&frame->info) && component != ALPHA
      ? code << (depth - 8)
      : code * ((1 << depth) - 1) / 255;
}

static Frame *
opaque_noise (GstVideoFormat format, guint32 seed)
{
  Frame *frame = frame_new_random (format, 22, 40, seed);

  gst_video_colorimetry_from_string (&frame->info.colorimetry,
      GST_VIDEO_INFO_IS_YUV (&frame->info) ? "bt709" : "sRGB");
  FOR_EACH_SAMPLE (frame, c, x, y)
    if (c == ALPHA)
      frame_set_code (frame, c, x, y, scale_to_depth (frame, c, 255));
  return frame;
}

/* The edge lies within a tile, so rows on both sides of it are shaded. */
GST_START_TEST (camera_format_is_drawn_directly)
{
  const gint rgb_red[] = { 255, 0, 0 };
  g_autoptr (Frame) a = opaque_noise (CAMERA_FORMAT, 1);
  g_autoptr (Frame) b = opaque_noise (CAMERA_FORMAT, 2);
  const gint *red =
      GST_VIDEO_INFO_IS_YUV (&a->info) ? color_reprs[1].red : rgb_red;

  for (Subject subject = 0; subject < N_ELEMENTS; subject++) {
    g_autoptr (Player) rig =
        rig_new (subject, OPAQUE " amount=0.5 " PLAIN_WIPE);
    g_autoptr (Frame) output = rig_draw_pair (rig, a, b);

    assert_equals_int (GST_VIDEO_INFO_FORMAT (&output->info), CAMERA_FORMAT);
    FOR_EACH_SAMPLE (output, c, x, y) {
      const gboolean is_gone =
          2 * y >= GST_VIDEO_INFO_COMP_HEIGHT (&a->info, c);
      const gint code = frame_code (output, c, x, y);

      if (!is_gone || subject == TRANSITION || c == ALPHA)
        assert_near (code, frame_code (is_gone ? b : a, c, x, y), 0);
      else
        assert_near (code, scale_to_depth (a, c, red[c]),
            scale_to_depth (a, c, 1) / 2.0);
    }
  }
}
GST_END_TEST

GST_START_TEST (camera_format_is_converted_and_enlarged)
{
  const gint rgb_yellow[] = { 255, 255, 0 };
  g_autoptr (Frame) a = frame_new_solid (44, 80, 0);
  g_autoptr (Frame) b = opaque_noise (CAMERA_FORMAT, 1);
  const gint *yellow =
      GST_VIDEO_INFO_IS_YUV (&b->info) ? color_reprs[1].yellow : rgb_yellow;
  g_autoptr (Player) rig = rig_new_for ("format=RGBA", "amount=1");

  FOR_EACH_SAMPLE (b, c, x, y)
    frame_set_code (
        b, c, x, y, scale_to_depth (b, c, c == ALPHA ? 100 : yellow[c]));
  g_autoptr (Frame) output = rig_draw_pair (rig, a, b);

  FOR_EACH_SAMPLE (output, c, x, y)
    assert_near (frame_code (output, c, x, y),
        c != ALPHA                                ? rgb_yellow[c]
            : GST_VIDEO_INFO_HAS_ALPHA (&b->info) ? 100
                                                  : 255,
        1);
}
GST_END_TEST

GST_START_TEST (a420_has_transparent_holes_and_keeps_its_own_alpha)
{
  g_autoptr (Frame) input = frame_new_random (GST_VIDEO_FORMAT_A420, 22, 40, 1);
  g_autoptr (Frame) output =
      draw_once (FILTER, input, PLAIN_WIPE " amount=0.5");

  assert_same_rows (output, input, 0, 20);
  FOR_EACH_PIXEL (output, x, y)
    assert_near (frame_code (output, ALPHA, x, y),
        y < 20 ? frame_code (input, ALPHA, x, y) : 0, 0);
}
GST_END_TEST

static const GstVideoFormat yuv_without_alpha[] = {
  GST_VIDEO_FORMAT_I420,
  GST_VIDEO_FORMAT_NV12,
  GST_VIDEO_FORMAT_Y42B,
  GST_VIDEO_FORMAT_Y444,
  GST_VIDEO_FORMAT_YUY2,
  GST_VIDEO_FORMAT_UYVY,
  GST_VIDEO_FORMAT_P010_10LE,
  GST_VIDEO_FORMAT_P012_LE,
  GST_VIDEO_FORMAT_P016_LE,
  GST_VIDEO_FORMAT_Y210,
#if GST_CHECK_VERSION(1, 28, 0)
  GST_VIDEO_FORMAT_I420_10LE,
  GST_VIDEO_FORMAT_I422_10LE,
  GST_VIDEO_FORMAT_Y444_10LE,
#endif
};

#define N_8_BIT_WITHOUT_ALPHA 6

/* The top half is yellow and opaque. The tolerance allows for the rounding of
 * the input's 8-bit codes. */
static void
assert_yellow_over_alpha (const Frame *frame, guint depth, gint bottom_alpha)
{
  const gdouble scale = ((1 << depth) - 1) / 255.0;

  fail_unless (GST_VIDEO_INFO_IS_RGB (&frame->info));
  assert_equals_int (GST_VIDEO_INFO_COMP_DEPTH (&frame->info, ALPHA), depth);
  FOR_EACH_SAMPLE (frame, c, x, y) {
    const gdouble code = frame_code (frame, c, x, y) / scale;

    if (c == ALPHA && 2 * y + 1 != frame->info.height)
      assert_near (code, 2 * y < frame->info.height ? 255 : bottom_alpha, 0);
    else if (2 * y + 1 < frame->info.height)
      assert_near (code, c == BLUE ? 0 : 255, 2);
  }
}

/* At amount 0 the frame must be converted too, and not passed on. */
GST_START_TEST (filter_adds_alpha_with_the_right_colors)
{
  g_autoptr (Player) rig = rig_new (FILTER, PLAIN_WIPE);

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (color_reprs); i++) {
    g_autoptr (Frame) input = frame_new_flat (yuv_without_alpha[__i__], 13, 9,
        color_reprs[i / 2].colorimetry, color_reprs[i / 2].yellow);

    FOR_EACH_SAMPLE (input, c, x, y)
      frame_set_code (input, c, x, y,
          scale_to_depth (input, c, color_reprs[i / 2].yellow[c]));
    player_set (rig, "amount=%s", i % 2 ? "0.5" : "0");
    g_autoptr (Frame) output = rig_draw (rig, input);

    assert_yellow_over_alpha (
        output, __i__ < N_8_BIT_WITHOUT_ALPHA ? 8 : 16, i % 2 ? 0 : 255);
  }
}
GST_END_TEST

GST_START_TEST (filter_adds_alpha_to_rgb10a2)
{
  g_autoptr (Frame) input = frame_new (GST_VIDEO_FORMAT_RGB10A2_LE, 13, 9);

  for (gsize i = 0; i < input->info.size; i += 4)
    GST_WRITE_UINT32_LE (input->data + i, 0xc00fffff);
  g_autoptr (Frame) output =
      draw_once (FILTER, input, PLAIN_WIPE " amount=%s %s", __i__ ? "0.5" : "0",
          gl_is_es () ? "backend=fragment" : "");

  assert_yellow_over_alpha (
      output, flavor_has_16_bits () ? 16 : 8, __i__ ? 0 : 255);
}
GST_END_TEST

/* In noise, a wrong chroma site or a mix of the two fields changes most
 * pixels. */
GST_START_TEST (filter_converts_as_the_transition_does)
{
  const GstVideoChromaSite sites[] = { GST_VIDEO_CHROMA_SITE_JPEG,
    GST_VIDEO_CHROMA_SITE_MPEG2, GST_VIDEO_CHROMA_SITE_COSITED };

  for (gsize i = 0; i < G_N_ELEMENTS (sites); i++) {
    g_autoptr (Frame) input = opaque_noise (yuv_without_alpha[__i__], 1);

    input->info.chroma_site = sites[i];
    if (sites[i] == GST_VIDEO_CHROMA_SITE_MPEG2) {
      input->info.interlace_mode = GST_VIDEO_INTERLACE_MODE_INTERLEAVED;
      GST_VIDEO_INFO_FIELD_ORDER (&input->info) =
          GST_VIDEO_FIELD_ORDER_TOP_FIELD_FIRST;
    }
    g_autoptr (Frame) actual = draw_once (FILTER, input, "amount=0");
    g_autoptr (Frame) expected = draw_once (TRANSITION, input, "amount=0");

    fail_unless (gst_video_info_is_equal (&actual->info, &expected->info));
    assert_same_frame (actual, expected);
  }
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  gint n_formats = flavor_has_planes () ? N_8_BIT_FORMATS : 1;
  const gint n_without_alpha = flavor_has_16_bits ()
      ? G_N_ELEMENTS (yuv_without_alpha)
      : N_8_BIT_WITHOUT_ALPHA;

  if (flavor_has_16_bits ())
    n_formats = G_N_ELEMENTS (camera_formats);
  tcase_add_loop_test (tests, camera_format_is_drawn_directly, 0, n_formats);
  tcase_add_loop_test (
      tests, camera_format_is_converted_and_enlarged, 0, n_formats);

  if (!flavor_has_planes ())
    return;

  tcase_add_test (tests, a420_has_transparent_holes_and_keeps_its_own_alpha);
  tcase_add_loop_test (tests, untouched_pixels_keep_their_bits, 0, 4);
  tcase_add_loop_test (tests, colors_follow_the_matrix_and_range, 0, 4);
  tcase_add_loop_test (
      tests, b_is_converted_if_its_matrix_or_range_differs, 0, 2);
  tcase_add_test (tests, chroma_is_sampled_at_its_site);
  tcase_add_loop_test (tests, luma_matches_the_rgba_output, 0, 4);
  tcase_add_loop_test (tests, amount_zero_uploads_nothing, 0, 4);
  tcase_add_loop_test (tests,
      transition_gives_rgba_for_mixed_formats_or_a_transparent_background, 0,
      2);
  tcase_add_loop_test (
      tests, filter_adds_alpha_with_the_right_colors, 0, n_without_alpha);
  tcase_add_loop_test (
      tests, filter_converts_as_the_transition_does, 0, n_without_alpha);
  tcase_add_loop_test (tests, filter_adds_alpha_to_rgb10a2, 0, 2);
  add_test_of_both (tests, ten_bits_are_kept);
  if (GST_CHECK_VERSION (1, 24, 0) && flavor_has_16_bits ())
    add_test_of_both (tests, sixteen_bits_are_kept);
}
