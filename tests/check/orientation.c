/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* auto-orient, and the image-orientation tag. */

#include "suite.h"

/* For each tag, as GStreamer documents it: the corner in which the first stored
 * pixel is displayed, and whether stored rows are displayed as columns. */
static const struct
{
  const gchar *tag;
  gboolean is_right, is_bottom, is_sideways;
} orientations[] = {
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
as_seen (const Frame *stored, gint orientation)
{
  const GstVideoInfo *info = &stored->info;
  const gboolean is_sideways = orientations[orientation].is_sideways;
  Frame *seen = frame_new (GST_VIDEO_INFO_FORMAT (info),
      is_sideways ? info->height : info->width,
      is_sideways ? info->width : info->height);

  seen->info.colorimetry = info->colorimetry;
  seen->info.chroma_site = info->chroma_site;
  FOR_EACH_SAMPLE (seen, c, x, y) {
    const gint across = orientations[orientation].is_right
        ? GST_VIDEO_INFO_COMP_WIDTH (&seen->info, c) - 1 - x
        : x;
    const gint down = orientations[orientation].is_bottom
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

/* Neither the width nor the height is a whole number of tiles. */
static void
check_filter (const gchar *look, const gint *cases, gsize n_cases)
{
  g_autoptr (Frame) stored = frame_new_opaque (90, 52, 1);
  g_autoptr (Player) oriented = rig_new (FILTER, look);
  g_autoptr (Player) upright = rig_new (FILTER, look);

  player_set (oriented, "auto-orient=true");
  for (gsize i = 0; i < n_cases; i++) {
    const gint orientation = cases[i];
    g_autoptr (Frame) input = as_seen (stored, orientation);
    g_autoptr (Frame) expected = rig_draw (upright, input);

    rig_tag (oriented, "a", orientations[orientation].tag);
    g_autoptr (Frame) output = rig_draw (oriented, stored);
    g_autoptr (Frame) seen = as_seen (output, orientation);
    g_autofree gchar *tag = output_tag (oriented);

    /* Fire's shimmer rounds differently along the other axis. */
    assert_near (frame_max_difference (seen, expected), 0, 1);
    assert_equals_string (tag, orientations[orientation].tag);
  }
}

GST_START_TEST (filter_draws_upright_for_the_viewer)
{
  check_filter ("amount=0.4 sweep=0.5 sweep-angle=30",
      (const gint[]){ 0, 1, 2, 3, 4, 5, 6, 7 }, G_N_ELEMENTS (orientations));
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

GST_START_TEST (transition_rotates_each_input_and_keeps_its_bits)
{
  const GstVideoFormat formats[] = { GST_VIDEO_FORMAT_RGBA,
    GST_VIDEO_FORMAT_I420, GST_VIDEO_FORMAT_P010_10LE };
  g_autoptr (Frame) stored = frame_new_random (formats[__i__], 12, 20, 1);
  g_autoptr (Player) rig = rig_new (TRANSITION, "");

  /* YUV needs an opaque background, which would show through RGBA. */
  if (GST_VIDEO_INFO_IS_YUV (&stored->info))
    player_set (rig, "background-color=0xff000000");

  /* Any other chroma siting would move when the frame is rotated. */
  stored->info.chroma_site = GST_VIDEO_CHROMA_SITE_JPEG;
  for (gint orientation = G_N_ELEMENTS (orientations) - 1; orientation >= 0;
       orientation--) {
    g_autoptr (Frame) expected = as_seen (stored, orientation);
    const gboolean is_b = orientation % 3 == 0;

    player_set (rig, "amount=%d", is_b);
    rig_tag (rig, "a", orientations[is_b ? 0 : orientation].tag);
    rig_tag (rig, "b", orientations[orientation].tag);
    g_autoptr (Frame) output =
        rig_draw_pair (rig, is_b ? expected : stored, stored);

    assert_same_frame (output, expected);
    fail_if (output_tag (rig));
  }
}
GST_END_TEST

GST_START_TEST (rotated_input_keeps_its_aspect_ratio)
{
  g_autoptr (Frame) a = frame_new_solid (16, 8, 0xffff0000);
  g_autoptr (Frame) b = frame_new_solid (32, 32, 0xff0000ff);
  g_autoptr (Player) rig = rig_new (TRANSITION, "amount=1");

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
  g_autoptr (Player) rig = rig_new (TRANSITION, "auto-orient=false");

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

GST_START_TEST (reel_rotates_a_later_frame_to_match_the_output_tag)
{
  g_autoptr (Frame) stored = frame_new_opaque (8, 8, 1);

  for (gsize first = 1; first < G_N_ELEMENTS (orientations); first++) {
    g_autoptr (Player) rig =
        rig_new (TRANSITION, "auto-orient=false dissolve-out=1");

    rig_tag (rig, "a", orientations[first].tag);
    rig_tag (rig, "b", orientations[first].tag);
    frame_free (rig_draw_pair (rig, stored, stored));
    for (gint later = 0; later < (gint) G_N_ELEMENTS (orientations); later++) {
      rig_tag (rig, "a", orientations[later].tag);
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
  tcase_add_loop_test (tests, transition_rotates_each_input_and_keeps_its_bits,
      0, 1 + flavor_has_planes () + flavor_has_16_bits ());
  tcase_add_test (tests, reel_rotates_a_later_frame_to_match_the_output_tag);
  tcase_add_test (tests, rotated_input_keeps_its_aspect_ratio);
  tcase_add_test (tests, transition_passes_on_a_tag_that_both_inputs_have);
}
