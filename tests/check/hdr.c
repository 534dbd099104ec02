/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Color spaces: HDR, gamuts and blend-space. The expected codes are worked out
 * from BT.2100, BT.2087 and BT.1886, and are 10-bit Y, Cb and Cr. */

#include "look/look.h"
#include "looks.h"
#include "suite.h"

#define P010 GST_VIDEO_FORMAT_P010_10LE
#define BLACK "background-color=0xff000000"
#define SIDE 8

enum
{
  PQ,
  HLG
};

static const gchar *const hdr[] = { "bt2100-pq", "bt2100-hlg" };

/* sRGB's colors with white at 203 nits, in PQ and in HLG. */
static const struct
{
  guint32 argb;
  gint codes[2][3];
} swatches[] = {
  { 0xffffffff, { { 573, 512, 512 }, { 721, 512, 512 } } },
  { 0xff808080, { { 439, 512, 512 }, { 476, 512, 512 } } },
  { 0xffff0000, { { 392, 438, 608 }, { 392, 395, 715 } } },
  { 0xff00ff00, { { 529, 424, 474 }, { 641, 328, 431 } } },
  { 0xff2060c0, { { 386, 578, 488 }, { 377, 663, 466 } } },
  { 0xffff6619, { { 450, 434, 572 }, { 493, 369, 646 } } },
};

/* The expected and the actual value are each rounded once. */
static void
assert_codes (const Frame *frame, const gint codes[3])
{
  for (guint c = 0; c < 3; c++)
    assert_near (frame_code (frame, c, 0, 0), codes[c], 1);
}

static Frame *
gray_new (const gchar *colorimetry, gint side, gint luma)
{
  return frame_new_flat (
      P010, side, side, colorimetry, (const gint[]){ luma, 512, 512 });
}

GST_START_TEST (colors_of_properties_are_srgb_at_reference_white)
{
  const gint transfer = __i__;
  g_autoptr (Frame) white =
      gray_new (hdr[transfer], SIDE, swatches[0].codes[transfer][0]);
  g_autoptr (Player) rig = rig_new (FILTER, BLACK);

  for (gsize i = 0; i < G_N_ELEMENTS (swatches); i++) {
    const gchar *uses[] = {
      "amount=1 tint=0xffffffff background-color",
      BLACK " amount=0 tint",
      "tint=0xffffffff burn-style=highlight burn-size=1 burn-lead-in=0 noise-pattern=gradient invert=true amount=0.01 burn-color",
    };

    for (gsize use = 0; use < G_N_ELEMENTS (uses); use++) {
      player_set (rig, "%s=%u", uses[use], swatches[i].argb);
      g_autoptr (Frame) output = rig_draw (rig, white);
      assert_codes (output, swatches[i].codes[transfer]);
    }
  }
}
GST_END_TEST

GST_START_TEST (sdr_input_is_converted_to_hdr)
{
  const gint transfer = __i__;
  g_autoptr (Frame) a = gray_new (hdr[transfer], SIDE, 64);
  g_autoptr (Player) rig = rig_new (TRANSITION, BLACK " amount=1");

  for (gsize i = 0; i < G_N_ELEMENTS (swatches); i++) {
    g_autoptr (Frame) b = frame_new_solid (SIDE, SIDE, swatches[i].argb);
    g_autoptr (Frame) output = rig_draw_pair (rig, a, b);

    fail_unless (gst_video_colorimetry_matches (
        &output->info.colorimetry, hdr[transfer]));
    assert_codes (output, swatches[i].codes[transfer]);
  }

  /* Video has BT.1886's gamma: this gray is 38.9 nits. */
  g_autoptr (Frame) video = frame_new_flat (GST_VIDEO_FORMAT_I420, SIDE, SIDE,
      "bt709", (const gint[]){ 126, 128, 128 });
  g_autoptr (Frame) output = rig_draw_pair (rig, a, video);
  assert_codes (output, (const gint[]){ transfer == PQ ? 429 : 456, 512, 512 });
}
GST_END_TEST

GST_START_TEST (pq_and_hlg_are_converted_to_each_other)
{
  const gint to = __i__, from = !to;
  g_autoptr (Frame) a = gray_new (hdr[to], SIDE, 64);
  g_autoptr (Player) rig = rig_new (TRANSITION, BLACK " amount=1");

  for (gsize i = 0; i < G_N_ELEMENTS (swatches); i++) {
    g_autoptr (Frame) b =
        frame_new_flat (P010, SIDE, SIDE, hdr[from], swatches[i].codes[from]);
    g_autoptr (Frame) output = rig_draw_pair (rig, a, b);

    /* One code step in PQ is two in HLG. */
    for (guint c = 0; c < 3; c++)
      assert_near (frame_code (output, c, 1, 1), swatches[i].codes[to][c], 2);
  }
}
GST_END_TEST

GST_START_TEST (hdr_is_tone_mapped_for_sdr)
{
  /* 20, 203, 300, 500, 750 and 1000 nits. */
  const gint lumas[2][6] = { { 377, 573, 609, 657, 695, 723 },
    { 361, 721, 776, 847, 901, 940 } };
  const gint transfer = __i__;
  g_autoptr (Frame) a = gray_new ("bt709", SIDE, 64);
  g_autoptr (Player) rig = rig_new (TRANSITION, BLACK " amount=1");
  gdouble shown[6];

  for (gsize i = 0; i < G_N_ELEMENTS (shown); i++) {
    g_autoptr (Frame) b = gray_new (hdr[transfer], SIDE, lumas[transfer][i]);
    g_autoptr (Frame) output = rig_draw_pair (rig, a, b);

    shown[i] = (frame_code (output, 0, 0, 0) - 64) / 876.0;
    assert_near (frame_code (output, 1, 0, 0), 512, 1);
    /* Highlights stay distinct, even at 8 bits. */
    fail_unless (i == 0 || shown[i] > shown[i - 1] + 1.0 / 219);
  }
  assert_near (shown[0], pow (20.0 / 203, 1 / 2.4), 0.003);
  assert_near (shown[1], 0.89, 0.01);
  assert_near (shown[5], 0.985, 0.016);
}
GST_END_TEST

GST_START_TEST (wide_gamut_sdr_is_converted)
{
  g_autoptr (Frame) a = gray_new ("bt2020-10", SIDE, 64);
  g_autoptr (Frame) red = frame_new_solid (SIDE, SIDE, 0xffff0000);
  g_autoptr (Player) rig = rig_new (TRANSITION, BLACK " amount=1");
  g_autoptr (Frame) output = rig_draw_pair (rig, a, red);

  assert_codes (output, (const gint[]){ 458, 384, 739 });
}
GST_END_TEST

GST_START_TEST (downstream_may_ask_for_another_color_space)
{
  g_autoptr (Frame) a = gray_new (hdr[HLG], SIDE, swatches[0].codes[HLG][0]);
  g_autoptr (Player) rig = rig_new_for ("colorimetry=bt2100-pq", BLACK);
  g_autoptr (Frame) output = rig_draw_pair (rig, a, a);

  assert_codes (output, swatches[0].codes[PQ]);

  g_autoptr (Frame) sdr = frame_new_solid (SIDE, SIDE, swatches[0].argb);
  g_autoptr (Frame) from_sdr = rig_draw_pair (rig, sdr, sdr);
  assert_codes (from_sdr, swatches[0].codes[PQ]);
}
GST_END_TEST

GST_START_TEST (tone_mapped_input_leaves_the_format_as_it_is)
{
  g_autoptr (Frame) a = frame_new_random (GST_VIDEO_FORMAT_I420, SIDE, SIDE, 1);
  g_autoptr (Frame) b = gray_new (hdr[HLG], SIDE, 721);
  g_autoptr (Player) rig = rig_new (TRANSITION, BLACK);
  g_autoptr (Frame) output = rig_draw_pair (rig, a, b);

  assert_same_frame (output, a);
}
GST_END_TEST

GST_START_TEST (transparent_background_keeps_bit_depth_and_color_space)
{
  g_autoptr (Frame) a = gray_new (hdr[HLG], SIDE, 721);
  g_autoptr (Player) rig = rig_new (TRANSITION, "");
  g_autoptr (Frame) output = rig_draw_pair (rig, a, a);

  assert_equals_int (
      output->info.colorimetry.transfer, GST_VIDEO_TRANSFER_ARIB_STD_B67);
  assert_equals_int (
      output->info.colorimetry.primaries, GST_VIDEO_COLOR_PRIMARIES_BT2020);
  assert_near (frame_code (output, GREEN, 0, 0), 0.75 * 65535, 1);
  assert_near (frame_code (output, ALPHA, 0, 0), 65535, 0);
}
GST_END_TEST

GST_START_TEST (burn_is_brighter_than_white_and_stays_under_1000_nits)
{
  const gdouble white = 0.5807, thousand_nits = 0.7518;
  g_autoptr (Frame) input = frame_new_flat (GST_VIDEO_FORMAT_ARGB64, 96, 96,
      "1:1:14:7", (const gint[]){ 30000, 30000, 30000, 65535 });
  g_autoptr (Frame) output = draw_once (FILTER, input,
      BLACK
      " burn-style=%d amount=0.5 burn-brightness=10 burn-color=0xffffc080",
      __i__);
  gint highest = 0;

  FOR_EACH_SAMPLE (output, c, x, y)
    if (c != ALPHA)
      highest = MAX (highest, frame_code (output, c, x, y));
  if (__i__ == DISSOLVE_STYLE_DISINTEGRATE || __i__ == DISSOLVE_STYLE_INK) {
    /* These styles do not glow. */
    fail_unless (highest <= 65535 * white, "it peaks at %d", highest);
  } else {
    fail_unless (highest > 65535 * (white + 0.1), "it peaks at %d", highest);
    fail_unless (highest <= 65535 * thousand_nits, "it peaks at %d", highest);
  }
}
GST_END_TEST

/* Random codes are mostly illegal colors, and many are far over 1000 nits. */
GST_START_TEST (untouched_hdr_keeps_its_bits)
{
  g_autoptr (Frame) input = frame_new_random (P010, 40, 64, 1);

  gst_video_colorimetry_from_string (&input->info.colorimetry, hdr[__i__]);
  g_autoptr (Frame) output = draw_once (FILTER, input,
      BLACK
      " burn-style=%s noise-pattern=gradient amount=0.3 burn-size=0.05 blend-space=linear",
      __i__ ? "fire" : "glow");

  FOR_EACH_SAMPLE (output, c, x, y)
    if (y < (c ? 12 : 24))
      assert_equals_int (
          frame_code (output, c, x, y), frame_code (input, c, x, y));
}
GST_END_TEST

#define MASTERING "35400:14600:8500:39850:6550:2300:15635:16450:10000000:50"

/* Checks the caps of the next frame. NULL means that the field is absent. */
static void
assert_hdr_metadata (
    Player *player, const gchar *mastering, const gchar *light_level)
{
  g_autoptr (GstSample) sample = player_pull_sample (player);
  const GstStructure *caps =
      gst_caps_get_structure (gst_sample_get_caps (sample), 0);

  assert_equals_string (
      gst_structure_get_string (caps, "mastering-display-info"), mastering);
  assert_equals_string (
      gst_structure_get_string (caps, "content-light-level"), light_level);
}

GST_START_TEST (mastering_metadata_is_kept_unless_the_color_space_changes)
{
  const gboolean is_converted = __i__;
  g_autoptr (Player) player = player_new (
      "gldissolvetransition name=e " BLACK
      " ! video/x-raw(memory:GLMemory)%s" TO_SINK
      "videotestsrc ! video/x-raw,format=P010_10LE,width=8,height=8,colorimetry=bt2100-pq,"
      "mastering-display-info=(string)" MASTERING
      ",content-light-level=(string)600:300 ! glupload ! e. "
      "videotestsrc ! video/x-raw,format=P010_10LE,width=8,height=8,colorimetry=bt2100-pq,"
      "content-light-level=(string)900:200 ! glupload ! e.",
      is_converted ? ",colorimetry=bt709" : "");

  player_play (player);
  assert_hdr_metadata (
      player, is_converted ? NULL : MASTERING, is_converted ? NULL : "900:300");
}
GST_END_TEST

GST_START_TEST (filter_keeps_hdr_when_it_adds_alpha)
{
  const gint transfer = __i__;
  g_autoptr (Frame) white =
      gray_new (hdr[transfer], SIDE, swatches[0].codes[transfer][0]);
  g_autoptr (Frame) output =
      draw_once (FILTER, white, PLAIN_WIPE " amount=0.5");
  const GstVideoColorimetry *color = &output->info.colorimetry;

  assert_equals_int (color->transfer, white->info.colorimetry.transfer);
  assert_equals_int (color->primaries, GST_VIDEO_COLOR_PRIMARIES_BT2020);
  assert_equals_int (color->matrix, GST_VIDEO_COLOR_MATRIX_RGB);
  assert_equals_int (color->range, GST_VIDEO_COLOR_RANGE_0_255);
  /* The tolerance is a quarter of a 10-bit code. */
  for (guint c = RED; c <= BLUE; c++)
    assert_near (frame_code (output, c, 0, 0),
        (swatches[0].codes[transfer][0] - 64) * 65535.0 / 876, 16);
  assert_equals_int (frame_code (output, ALPHA, 0, SIDE - 1), 0);
}
GST_END_TEST

GST_START_TEST (filter_keeps_mastering_metadata_unless_it_tone_maps)
{
  const gboolean is_tone_mapped = __i__;
  g_autoptr (Player) player = player_new (
      "videotestsrc ! video/x-raw,format=P010_10LE,width=8,height=8,colorimetry=bt2100-pq,"
      "mastering-display-info=(string)" MASTERING
      ",content-light-level=(string)600:300 ! glupload ! gldissolve name=e ! "
      "video/x-raw(memory:GLMemory)%s" TO_SINK,
      is_tone_mapped ? ",colorimetry=sRGB" : "");

  player_play (player);
  assert_hdr_metadata (player, is_tone_mapped ? NULL : MASTERING,
      is_tone_mapped ? NULL : "600:300");
}
GST_END_TEST

GST_START_TEST (filter_that_adds_alpha_tone_maps_if_downstream_asks)
{
  g_autoptr (Frame) white = gray_new (hdr[PQ], SIDE, swatches[0].codes[PQ][0]);
  g_autoptr (Player) rig = player_new (
      "appsrc name=a format=time ! glupload ! gldissolve name=e ! "
      "video/x-raw(memory:GLMemory),format=RGBA,colorimetry=sRGB" TO_SINK);
  g_autoptr (Frame) output = rig_draw (rig, white);

  /* The signal level was 58%. */
  assert_near (frame_code (output, GREEN, 0, 0) / 255.0, 0.89, 0.02);
}
GST_END_TEST

/* The middle row of three is half gone. */
#define HALF_MIXED PLAIN_WIPE " amount=0.5 softness=1"

GST_START_TEST (linear_blend_does_not_darken_the_midpoint)
{
  g_autoptr (Frame) red = frame_new_solid (1, 3, 0xffff0000);
  g_autoptr (Frame) green = frame_new_solid (1, 3, 0xff00ff00);
  g_autoptr (Player) rig =
      rig_new (SUBJECT, HALF_MIXED " background-color=0xff00ff00");
  g_autoptr (Frame) stored = rig_draw_pair (rig, red, green);

  player_set (rig, "blend-space=linear");
  g_autoptr (Frame) linear = rig_draw_pair (rig, red, green);
  for (gint c = RED; c <= GREEN; c++) {
    assert_near (frame_at (stored, 0, 1)[c], 127.5, 1);
    assert_near (frame_at (linear, 0, 1)[c], 187.5, 1);
  }

  g_autoptr (Frame) a = frame_new_opaque (16, 16, 1);
  g_autoptr (Player) steady =
      rig_new (TRANSITION, HALF_MIXED " blend-space=linear");
  g_autoptr (Frame) output = rig_draw_pair (steady, a, a);
  assert_same_frame (output, a);
}
GST_END_TEST

/* Half of 1000 nits is 500. */
GST_START_TEST (linear_blend_mixes_nits_in_hdr)
{
  const gint lumas[2][2] = { { 723, 657 }, { 940, 847 } };
  g_autoptr (Frame) input = gray_new (hdr[__i__], 3, lumas[__i__][0]);
  g_autoptr (Frame) output =
      draw_once (FILTER, input, BLACK " " HALF_MIXED " blend-space=linear");

  assert_near (frame_code (output, 0, 1, 1), lumas[__i__][1], 1);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  add_test_of_both (tests, linear_blend_does_not_darken_the_midpoint);
  if (!flavor_has_16_bits ())
    return;

  tcase_add_loop_test (
      tests, colors_of_properties_are_srgb_at_reference_white, 0, 2);
  tcase_add_loop_test (tests, sdr_input_is_converted_to_hdr, 0, 2);
  tcase_add_loop_test (tests, pq_and_hlg_are_converted_to_each_other, 0, 2);
  tcase_add_loop_test (tests, hdr_is_tone_mapped_for_sdr, 0, 2);
  tcase_add_test (tests, wide_gamut_sdr_is_converted);
  tcase_add_test (tests, downstream_may_ask_for_another_color_space);
  tcase_add_test (tests, tone_mapped_input_leaves_the_format_as_it_is);
  tcase_add_test (
      tests, transparent_background_keeps_bit_depth_and_color_space);
  tcase_add_loop_test (tests,
      burn_is_brighter_than_white_and_stays_under_1000_nits, 1,
      DISSOLVE_N_STYLES);
  tcase_add_loop_test (tests, untouched_hdr_keeps_its_bits, 0, 2);
  tcase_add_loop_test (
      tests, mastering_metadata_is_kept_unless_the_color_space_changes, 0, 2);
  tcase_add_loop_test (tests, filter_keeps_hdr_when_it_adds_alpha, 0, 2);
  tcase_add_loop_test (
      tests, filter_keeps_mastering_metadata_unless_it_tone_maps, 0, 2);
  tcase_add_test (tests, filter_that_adds_alpha_tone_maps_if_downstream_asks);
  tcase_add_loop_test (tests, linear_blend_mixes_nits_in_hdr, 0, 2);
}
