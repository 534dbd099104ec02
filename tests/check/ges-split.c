/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* With the GES library, splitting a clip leaves its burns where they were. */

#include <gstdissolve-ges.h>

#include "editing.h"
#include "suite.h"

static const struct
{
  gdouble start, duration, in, hold, out;
} timings[] = {
  { .in = 1 },
  { .out = 1 },
  { .in = 1, .out = 1 },
  { .start = 0.3, .in = 1, .hold = 1, .out = 1 },
  { .start = 0.5, .duration = 3 },
  { .duration = 3, .out = 1 },
};

/* In the burn in, between the burns, and in the burn out. */
static const gdouble cuts[] = { 0.5, 2, 3.5 };

static GESClip *
add_timed_clip (GESTimeline *timeline, gint i)
{
  GESClip *clip = timeline_add_clip (timeline, 200, 0, 1, 4);

  set_children (add_wipe_effect (clip), "dissolve-start", timings[i].start,
      "dissolve-duration", timings[i].duration, "dissolve-in", timings[i].in,
      "dissolve-hold", timings[i].hold, "dissolve-out", timings[i].out);
  return clip;
}

GST_START_TEST (split_changes_no_frame)
{
  g_autoptr (GESTimeline) whole = timeline_new ();

  add_timed_clip (whole, __i__);
  g_autoptr (GPtrArray) expected = timeline_render (whole);

  for (guint i = 0; i < G_N_ELEMENTS (cuts); i++) {
    g_autoptr (GESTimeline) timeline = timeline_new ();
    GESClip *clip = add_timed_clip (timeline, __i__);
    GESClip *second = ges_clip_split (clip, SECONDS (cuts[i]));

    fail_unless (ges_clip_split (second, SECONDS (cuts[i]) + GST_SECOND / 5));
    g_autoptr (GPtrArray) frames = timeline_render (timeline);
    assert_same_frames (frames, expected);
  }
}
GST_END_TEST

GST_START_TEST (split_inside_a_burn_survives_saving)
{
  g_autoptr (GESTimeline) timeline = timeline_new ();

  fail_unless (ges_clip_split (add_timed_clip (timeline, 2), SECONDS (0.5)));
  timeline_save (timeline, "project.xges");
  g_autoptr (GESTimeline) loaded = timeline_load ("project.xges");
  g_autoptr (GPtrArray) expected = timeline_render (timeline);
  g_autoptr (GPtrArray) frames = timeline_render (loaded);
  assert_same_frames (frames, expected);
}
GST_END_TEST

GST_START_TEST (copy_pasted_after_its_original_keeps_both_burns)
{
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESClip *clip = add_timed_clip (timeline, 2);

  edit (clip, GES_EDIT_MODE_TRIM, GES_EDGE_END, 2);
  g_autoptr (GESTimelineElement) copy = gst_object_ref_sink (
      ges_timeline_element_copy (GES_TIMELINE_ELEMENT (clip), TRUE));
  g_autoptr (GESTimelineElement) pasted =
      ges_timeline_element_paste (copy, SECONDS (2));
  fail_unless (pasted);

  g_autoptr (GPtrArray) frames = timeline_render (timeline);
  assert_pixel (FRAME (frames, 19), 5, 0, BLUE_LAYER);
  for (gint i = 0; i < 20; i++)
    assert_same_frame (FRAME (frames, i + 20), FRAME (frames, i));
}
GST_END_TEST

static void
re_add (GESClip *clip)
{
  g_autoptr (GESLayer) layer = ges_clip_get_layer (clip);

  gst_object_ref (clip);
  fail_unless (ges_layer_remove_clip (layer, clip));
  fail_unless (ges_layer_add_clip (layer, clip));
  gst_object_unref (clip);
}

/* As when a deletion is undone, or a clip comes back from another layer. */
GST_START_TEST (piece_that_is_added_again_keeps_its_own_burns)
{
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESClip *first = timeline_add_clip (timeline, 200, 0, 1, 4);
  GESClip *second = ges_clip_split (first, SECONDS (2));

  set_children (
      add_wipe_effect (first), "dissolve-in", 0.5, "dissolve-out", 0.5);
  set_children (
      add_wipe_effect (second), "dissolve-in", 0.5, "dissolve-out", 0.5);
  re_add (second);

  g_autoptr (GPtrArray) frames = timeline_render (timeline);
  assert_pixel (FRAME (frames, 19), 5, 0, BLUE_LAYER);
  assert_pixel (FRAME (frames, 20), 5, 0, BLUE_LAYER);
}
GST_END_TEST

static void
start_library (void)
{
  fail_unless (gst_dissolve_ges_init ());
}

void
add_tests (TCase *tests)
{
  tcase_add_checked_fixture (tests, start_library, ges_deinit);
  tcase_add_loop_test (
      tests, split_changes_no_frame, 0, G_N_ELEMENTS (timings));
  tcase_add_test (tests, split_inside_a_burn_survives_saving);
  tcase_add_test (tests, copy_pasted_after_its_original_keeps_both_burns);
  tcase_add_test (tests, piece_that_is_added_again_keeps_its_own_burns);
}
