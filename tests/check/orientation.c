/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* auto-orient, and the image-orientation tag. */

#include "suite.h"

/* Where the stored picture's first pixel is seen, and whether its rows stand
 * on end, as the tag's documentation has it. */
static const struct
{
  const gchar *tag;
  gboolean is_right, is_low, is_sideways;
} turns[] = {
  { "rotate-0", FALSE, FALSE, FALSE },
  { "rotate-90", TRUE, FALSE, TRUE },
  { "rotate-180", TRUE, TRUE, FALSE },
  { "rotate-270", FALSE, TRUE, TRUE },
  { "flip-rotate-0", TRUE, FALSE, FALSE },
  { "flip-rotate-90", TRUE, TRUE, TRUE },
  { "flip-rotate-180", FALSE, TRUE, FALSE },
  { "flip-rotate-270", FALSE, FALSE, TRUE },
};

#define ROTATE_90 1

static Frame *
as_seen (const Frame *stored, gint turn)
{
  const GstVideoInfo *info = &stored->info;
  const gboolean is_sideways = turns[turn].is_sideways;
  Frame *seen = frame_new (GST_VIDEO_INFO_FORMAT (info),
      is_sideways ? info->height : info->width,
      is_sideways ? info->width : info->height);

  seen->info.colorimetry = info->colorimetry;
  seen->info.chroma_site = info->chroma_site;
  FOR_EACH_SAMPLE (seen, c, x, y) {
    const gint across = turns[turn].is_right
        ? GST_VIDEO_INFO_COMP_WIDTH (&seen->info, c) - 1 - x
        : x;
    const gint down = turns[turn].is_low
        ? GST_VIDEO_INFO_COMP_HEIGHT (&seen->info, c) - 1 - y
        : y;

    frame_set_code (seen, c, x, y,
        frame_code (stored, c, is_sideways ? down : across,
            is_sideways ? across : down));
  }
  return seen;
}

static gchar *
output_tag (Player *rig)
{
  g_autoptr (GstPad) pad = gst_element_get_static_pad (rig->element, "src");
  g_autoptr (GstEvent) event = gst_pad_get_sticky_event (pad, GST_EVENT_TAG, 0);
  GstTagList *tags = NULL;
  gchar *tag = NULL;

  if (event) {
    gst_event_parse_tag (event, &tags);
    gst_tag_list_get_string (tags, GST_TAG_IMAGE_ORIENTATION, &tag);
  }
  return tag;
}

/* Neither side is a whole number of tiles. */
static void
check_filter (const gchar *look, const gint *cases, gsize n_cases)
{
  g_autoptr (Frame) stored = frame_new_opaque (90, 52, 1);
  g_autoptr (Player) turned = rig_new (FILTER, look);
  g_autoptr (Player) upright = rig_new (FILTER, look);

  player_set (turned, "auto-orient=true");
  for (gsize i = 0; i < n_cases; i++) {
    const gint turn = cases[i];
    g_autoptr (Frame) input = as_seen (stored, turn);
    g_autoptr (Frame) expected = rig_draw (upright, input);

    rig_tag (turned, "a", turns[turn].tag);
    g_autoptr (Frame) output = rig_draw (turned, stored);
    g_autoptr (Frame) seen = as_seen (output, turn);
    g_autofree gchar *tag = output_tag (turned);

    /* Fire's shimmer rounds otherwise along another axis. */
    assert_near (frame_max_difference (seen, expected), 0, 1);
    assert_equals_string (tag, turns[turn].tag);
  }
}

GST_START_TEST (filter_draws_upright_for_the_viewer)
{
  check_filter ("amount=0.4 sweep=0.5 sweep-angle=30",
      (const gint[]){ 0, 1, 2, 3, 4, 5, 6, 7 }, G_N_ELEMENTS (turns));
}
GST_END_TEST

GST_START_TEST (flames_rise_for_the_viewer)
{
  check_filter ("@paper amount=0.5", (const gint[]){ ROTATE_90 }, 1);
}
GST_END_TEST

GST_START_TEST (filter_ignores_the_tag_unless_asked)
{
  g_autoptr (Frame) input = frame_new_opaque (16, 8, 1);
  g_autoptr (Frame) expected = draw_once (FILTER, input, "amount=0.5");
  g_autoptr (Player) rig = rig_new (FILTER, "amount=0.5");

  rig_tag (rig, "a", "rotate-90");
  g_autoptr (Frame) output = rig_draw (rig, input);
  assert_same_frame (output, expected);
}
GST_END_TEST

GST_START_TEST (transition_turns_each_input_and_keeps_its_bits)
{
  const GstVideoFormat formats[] = { GST_VIDEO_FORMAT_RGBA,
    GST_VIDEO_FORMAT_I420, GST_VIDEO_FORMAT_P010_10LE };
  g_autoptr (Frame) stored = frame_new_random (formats[__i__], 12, 20, 1);
  g_autoptr (Player) rig =
      rig_new (TRANSITION, "auto-orient=true background-color=0xff000000");

  /* Other sites move as the picture turns. */
  stored->info.chroma_site = GST_VIDEO_CHROMA_SITE_JPEG;
  for (gint turn = G_N_ELEMENTS (turns) - 1; turn >= 0; turn--) {
    g_autoptr (Frame) expected = as_seen (stored, turn);
    const gboolean is_b = turn % 3 == 0;

    player_set (rig, "amount=%d", is_b);
    rig_tag (rig, "a", turns[is_b ? 0 : turn].tag);
    rig_tag (rig, "b", turns[turn].tag);
    g_autoptr (Frame) output =
        rig_draw_pair (rig, is_b ? expected : stored, stored);

    assert_same_frame (output, expected);
    fail_if (output_tag (rig));
  }
}
GST_END_TEST

GST_START_TEST (turned_input_keeps_its_shape)
{
  g_autoptr (Frame) a = frame_new_solid (16, 8, 0xffff0000);
  g_autoptr (Frame) b = frame_new_solid (32, 32, 0xff0000ff);
  g_autoptr (Player) rig = rig_new (TRANSITION, "auto-orient=true amount=1");

  b->info.par_n = 2;
  rig_tag (rig, "b", "rotate-270");
  g_autoptr (Frame) output = rig_draw_pair (rig, a, b);
  FOR_EACH_PIXEL (output, x, y)
    assert_pixel (output, x, y, x >= 6 && x < 10 ? 0xff0000ffU : 0U);
}
GST_END_TEST

GST_START_TEST (transition_passes_on_a_tag_that_both_inputs_have)
{
  const gchar *steps[][3] = {
    { "rotate-90", "rotate-270", NULL },
    { "rotate-90", "rotate-90", "rotate-90" },
    { "rotate-0", "rotate-90", "rotate-0" },
  };
  g_autoptr (Frame) input = frame_new_opaque (16, 8, 1);
  g_autoptr (Player) rig = rig_new (TRANSITION, "");

  for (gsize i = 0; i < G_N_ELEMENTS (steps); i++) {
    rig_tag (rig, "a", steps[i][0]);
    rig_tag (rig, "b", steps[i][1]);
    g_autoptr (Frame) output = rig_draw_pair (rig, input, input);
    g_autofree gchar *tag = output_tag (rig);

    assert_same_frame (output, input);
    assert_equals_string (tag, steps[i][2]);
  }
}
GST_END_TEST

GST_START_TEST (reel_turns_a_later_frame_to_suit_its_tag)
{
  g_autoptr (Frame) stored = frame_new_opaque (8, 8, 1);

  for (gsize first = 1; first < G_N_ELEMENTS (turns); first++) {
    g_autoptr (Player) rig = rig_new (TRANSITION, "dissolve-out=1");

    rig_tag (rig, "a", turns[first].tag);
    rig_tag (rig, "b", turns[first].tag);
    frame_free (rig_draw_pair (rig, stored, stored));
    for (gint later = 0; later < (gint) G_N_ELEMENTS (turns); later++) {
      rig_tag (rig, "a", turns[later].tag);
      rig_push_next (rig, "a", &stored->info, frame_to_buffer (stored));

      g_autoptr (Frame) output = player_pull (rig);
      g_autoptr (Frame) seen = as_seen (output, (gint) first);
      g_autoptr (Frame) expected = as_seen (stored, later);
      assert_same_frame (seen, expected);
    }
  }
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_test (tests, filter_draws_upright_for_the_viewer);
  tcase_add_test (tests, flames_rise_for_the_viewer);
  tcase_add_test (tests, filter_ignores_the_tag_unless_asked);
  tcase_add_loop_test (tests, transition_turns_each_input_and_keeps_its_bits, 0,
      1 + flavour_has_planes () + flavour_has_16_bits ());
  tcase_add_test (tests, reel_turns_a_later_frame_to_suit_its_tag);
  tcase_add_test (tests, turned_input_keeps_its_shape);
  tcase_add_test (tests, transition_passes_on_a_tag_that_both_inputs_have);
}
