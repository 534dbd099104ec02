/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The GES library's burn, where clip A overlaps clip B. */

#include <gstdissolve-ges.h>

#include "editing.h"
#include "suite.h"

#define A 200
#define B 100

typedef struct
{
  GESTimeline *timeline;
  GESClip *a, *b;
  GESTransitionClip *overlap;
} Cut;

/* They overlap from second 1 to 2, and the timeline lasts four. */
static Cut
cut_new (void)
{
  Cut cut = { .timeline = timeline_new () };

  ges_timeline_set_auto_transition (cut.timeline, TRUE);
  cut.a = timeline_add_clip (cut.timeline, A, 0, 1, 2);
  cut.b = timeline_add_clip (cut.timeline, B, 1, 1, 3);
  cut.overlap = transition_at (cut.timeline, 0, 1);
  return cut;
}

static void
cut_clear (Cut *cut)
{
  gst_object_unref (cut->timeline);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Cut, cut_clear)

static void
burn_as_wipe (GESTransitionClip *overlap)
{
  GESClip *burn = gst_dissolve_ges_burn (overlap, NULL);

  fail_unless (burn != NULL);
  make_plain_wipe (burn);
}

/* In frames of the timeline: the overlap, and where B's first frame would be.
 */
typedef struct
{
  gint start, length, b_origin;
} Span;

static const Span first_span = { 10, 10, 0 };

static void
assert_wipe_frame (const Frame *frame, gint i, Span span)
{
  const gint rows_left =
      CLIP_HEIGHT - CLIP_HEIGHT * (i - span.start) / span.length;

  for (gint y = 0; y < CLIP_HEIGHT; y++)
    assert_pixel (frame, 5, y,
        y < rows_left ? clip_color (A, i + 10)
                      : clip_color (B, i - span.b_origin));
}

static void
assert_wipes (GPtrArray *frames, Span span)
{
  for (gint i = 0; i < 34; i++)
    assert_wipe_frame (FRAME (frames, i), i, span);
}

/* Each pixel has the same share of both clips. */
static void
assert_crossfades (const Frame *middle)
{
  fail_unless (frame_at (middle, 0, 0)[GREEN] > B / 2);
  fail_unless (frame_at (middle, 0, 0)[GREEN] < A);
  FOR_EACH_PIXEL (middle, x, y)
    assert_pixel (middle, x, y, frame_argb (middle, 0, 0));
}

static Frame *
frame_on_screen (Player *player)
{
  g_autoptr (GstSample) sample = gst_app_sink_pull_preroll (player->sink);

  return frame_from_sample (sample);
}

GST_START_TEST (burn_spans_the_overlap_and_follows_edits)
{
  const gboolean is_on_screen = __i__ % 2;
  g_auto (Cut) cut = cut_new ();
  g_autoptr (Player) player = NULL;
  Span span = first_span;

  burn_as_wipe (cut.overlap);
  if (is_on_screen) {
    player = timeline_open (cut.timeline);
    timeline_seek (player, SECONDS (1.7));
  }

  switch (__i__ / 2) {
    case 1:
      edit (cut.b, GES_EDIT_MODE_NORMAL, GES_EDGE_NONE, 1.5);
      span = (Span){ 15, 5, 5 };
      break;
    case 2:
      edit (cut.a, GES_EDIT_MODE_TRIM, GES_EDGE_END, 3);
      span.length = 20;
      break;
    case 3:
      edit (cut.b, GES_EDIT_MODE_TRIM, GES_EDGE_START, 1.5);
      span = (Span){ 15, 5, 0 };
      break;
    case 4:
      edit (cut.overlap, GES_EDIT_MODE_TRIM, GES_EDGE_END, 3);
      span.length = 20;
      break;
    case 5:
      fail_unless (ges_clip_split (cut.a, SECONDS (0.5)));
      fail_unless (ges_clip_split (cut.b, SECONDS (3)));
      break;
    default:
      break;
  }

  if (is_on_screen) {
    timeline_commit (player, cut.timeline);
    timeline_seek (player, 0);
  } else {
    player = timeline_open (cut.timeline);
  }
  g_autoptr (GPtrArray) frames = player_pull_all (player);
  assert_wipes (frames, span);
}
GST_END_TEST

GST_START_TEST (seeking_gives_the_frames_of_playing_through)
{
  g_auto (Cut) cut = cut_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  burn_as_wipe (cut.overlap);
  g_autoptr (Player) player = timeline_open (cut.timeline);
  for (gint n = 0; n < 30; n++) {
    const gint i = g_rand_int_range (random, 7, 23);

    timeline_seek (player, i * GST_SECOND / 10);
    g_autoptr (Frame) frame = frame_on_screen (player);
    assert_wipe_frame (frame, i, first_span);
  }
}
GST_END_TEST

GST_START_TEST (commit_swaps_a_crossfade_and_a_burn_that_are_on_screen)
{
  g_auto (Cut) cut = cut_new ();
  g_autoptr (Player) player = timeline_open (cut.timeline);

  timeline_seek (player, SECONDS (1.5));
  for (gint n = 0; n < 6; n++) {
    if (n % 2)
      fail_unless (
          gst_dissolve_ges_unburn (cut.overlap) == GES_CLIP (cut.overlap));
    else
      burn_as_wipe (cut.overlap);
    timeline_commit (player, cut.timeline);

    g_autoptr (Frame) frame = frame_on_screen (player);
    if (n % 2)
      assert_crossfades (frame);
    else
      assert_wipe_frame (frame, 15, first_span);
  }
}
GST_END_TEST

/* Of one color, in a format that a camera might use. */
static GESClip *
add_flat_clip (GESTimeline *timeline, guint layer, const gchar *format,
    guint32 color, gdouble start)
{
  g_autofree gchar *name = g_strdup_printf (
      "%s-%x-%g.mkv", GST_OBJECT_NAME (timeline), color, start);
  g_autoptr (Player) writer = player_new (
      "videotestsrc num-buffers=20 pattern=solid-color foreground-color=%u ! "
      "video/x-raw,format=%s,width=32,height=20,framerate=10/1 ! matroskamux ! filesink location=%s",
      color, format, name);

  player_run_to_end (writer);
  return layer_add_file (
      g_list_nth_data (timeline->layers, layer), name, start, 0, 2);
}

/* Takes the blue layer's place, as that would make GES mix in RGB. */
static void
add_flat_background (GESTimeline *timeline, const gchar *format, guint32 color)
{
  GESLayer *layer = timeline->layers->next->data;
  g_autolist (GESClip) blue = ges_layer_get_clips (layer);

  ges_layer_remove_clip (layer, blue->data);
  for (gint start = 0; start < 4; start += 2)
    add_flat_clip (timeline, 1, format, color, start);
}

/* Each row must be as it is before or after the overlap, where a clip is alone.
 */
GST_START_TEST (clips_keep_their_place_size_opacity_and_brightness)
{
  const gchar *format = (const gchar *[]){ "RGB", "I420,colorimetry=bt709",
    "I420,colorimetry=bt601" }[__i__];
  g_autoptr (GESTimeline) timeline = timeline_new ();
  g_autoptr (GstCaps) mixed = gst_caps_new_simple (
      "video/x-raw", "format", G_TYPE_STRING, __i__ ? "AYUV" : "RGBA", NULL);
  GESClip *a = add_flat_clip (timeline, 0, format, 0xffb08050, 0);
  GESClip *b = add_flat_clip (timeline, 0, format, 0xff50a060, 1);

  add_flat_background (timeline, format, 0xff4060c0);
  ges_track_update_restriction_caps (timeline->tracks->data, mixed);
  set_children (a, "width", 16, "height", 14, "posx", 2, "posy", 4);
  set_children (
      b, "width", 40, "height", 10, "posx", 12, "posy", 8, "alpha", 0.5);
  ges_timeline_set_auto_transition (timeline, TRUE);
  burn_as_wipe (transition_at (timeline, 0, 1));

  g_autoptr (GPtrArray) frames = timeline_render (timeline);
  for (gint i = 10; i < 20; i++)
    FOR_EACH_PIXEL (FRAME (frames, i), x, y) {
      const gboolean shows_b = y >= 2 * (20 - i);

      /* B's opacity is rounded to a code once more. */
      for (gint c = RED; c <= ALPHA; c++)
        assert_near (frame_at (FRAME (frames, i), x, y)[c],
            frame_at (FRAME (frames, shows_b ? 20 : 9), x, y)[c],
            shows_b ? 3 : 0);
    }
}
GST_END_TEST

/* A new timeline each time, as GES 1.28.3 aborts when it scales a clip in a
 * timeline's second pipeline. */
static GPtrArray *
render_at_an_odd_place (gboolean burns)
{
  g_autoptr (GESTimeline) timeline = timeline_new ();
  GESClip *a = add_flat_clip (timeline, 0, "I420", 0xffc0c0c0, 0);
  GESClip *b = add_flat_clip (timeline, 0, "I420", 0xffc0c0c0, 1);

  add_flat_background (timeline, "I420", 0xff303030);
  set_children (a, "width", 16, "height", 10, "posx", 3, "posy", 5);
  set_children (b, "width", 16, "height", 10, "posx", 3, "posy", 5);
  ges_timeline_set_auto_transition (timeline, TRUE);
  if (burns)
    burn_as_wipe (transition_at (timeline, 0, 1));
  return timeline_render (timeline);
}

/* There a clip's edge shares its chroma with the clear room round it. GES's
 * crossfade is the guide, as its track moves a lone clip to an even place. */
GST_START_TEST (clip_at_an_odd_place_has_no_colored_edge)
{
  g_autoptr (GPtrArray) faded = render_at_an_odd_place (FALSE);
  g_autoptr (GPtrArray) burnt = render_at_an_odd_place (TRUE);

  FOR_EACH_PIXEL (FRAME (burnt, 15), x, y) {
    const guint8 *pixel = frame_at (FRAME (burnt, 15), x, y);

    /* videoconvert gives grey up to three codes apart. */
    assert_near (pixel[RED], pixel[GREEN], 3);
    assert_near (pixel[BLUE], pixel[GREEN], 3);
    assert_equals_int (
        pixel[GREEN] > 100, frame_at (FRAME (faded, 15), x, y)[GREEN] > 100);
  }
}
GST_END_TEST

GST_START_TEST (burn_moves_with_its_clips_to_a_layer_below)
{
  g_auto (Cut) cut = cut_new ();
  GESContainer *group = GES_CONTAINER (ges_group_new ());
  GESLayer *blue_layer = cut.timeline->layers->next->data;
  g_autolist (GESClip) blue = ges_layer_get_clips (blue_layer);

  burn_as_wipe (cut.overlap);
  set_children (blue->data, "posx", 16);
  ges_container_add (group, GES_TIMELINE_ELEMENT (cut.a));
  ges_container_add (group, GES_TIMELINE_ELEMENT (cut.b));
  fail_unless (ges_timeline_element_edit (GES_TIMELINE_ELEMENT (cut.a), NULL, 2,
      GES_EDIT_MODE_NORMAL, GES_EDGE_NONE, 0));

  g_autoptr (GPtrArray) frames = timeline_render (cut.timeline);
  assert_wipes (frames, first_span);
  assert_pixel (FRAME (frames, 15), 25, 5, BLUE_LAYER);
}
GST_END_TEST

GST_START_TEST (burn_follows_the_size_and_rate_of_the_project)
{
  g_auto (Cut) cut = cut_new ();
  g_autoptr (GstCaps) larger =
      gst_caps_from_string ("video/x-raw,width=64,height=40,framerate=20/1");

  burn_as_wipe (cut.overlap);
  ges_track_update_restriction_caps (cut.timeline->tracks->data, larger);

  g_autoptr (GPtrArray) frames = timeline_render (cut.timeline);
  for (gint i = 20; i < 40; i++)
    for (gint y = 0; y < 40; y++)
      assert_equals_int (
          frame_at (FRAME (frames, i), 60, y)[GREEN], y < 2 * (40 - i) ? A : B);
}
GST_END_TEST

GST_START_TEST (look_is_in_child_properties_that_take_keyframes)
{
  g_auto (Cut) cut = cut_new ();
  GESClip *burn = gst_dissolve_ges_burn (cut.overlap, "paper");
  gint look = 0, style = 0;

  get_children (burn, "look", &look, "burn-style", &style);
  assert_equals_int (look, LOOK_PAPER);
  assert_equals_int (style, STYLE_FIRE);

  burn_as_wipe (cut.overlap);
  set_children (burn, "invert", TRUE, "noise-pattern", 0, "sweep", 1.0);
  add_ramp (
      GES_CONTAINER_CHILDREN (burn)->data, "sweep-angle", 0.2, 90, 0.7, 270);

  /* Inverted, it starts from the bottom, and has turned round by the end. */
  g_autoptr (GPtrArray) frames = timeline_render (cut.timeline);
  assert_pixel (FRAME (frames, 12), 5, 0, clip_color (A, 22));
  assert_pixel (FRAME (frames, 12), 5, 19, clip_color (B, 12));
  assert_pixel (FRAME (frames, 17), 5, 0, clip_color (B, 17));
  assert_pixel (FRAME (frames, 17), 5, 19, clip_color (A, 27));
}
GST_END_TEST

GST_START_TEST (keyframes_stretch_with_the_overlap)
{
  g_auto (Cut) cut = cut_new ();
  GESTrackElement *burn = GES_CONTAINER_CHILDREN (cut.overlap)->data;

  burn_as_wipe (cut.overlap);
  add_ramp (burn, "sweep", 0.2, 0, 1, 1);
  edit (cut.b, GES_EDIT_MODE_TRIM, GES_EDGE_START, 1.9);
  edit (cut.b, GES_EDIT_MODE_TRIM, GES_EDGE_START, 1);
  edit (cut.a, GES_EDIT_MODE_TRIM, GES_EDGE_END, 3);

  g_autofree GValue *middle = gst_control_binding_get_value (
      ges_track_element_get_control_binding (burn, "sweep"), SECONDS (1.2));
  assert_near (g_value_get_double (middle), 0.5, 1e-6);
}
GST_END_TEST

GST_START_TEST (wipe_of_ges_replaces_a_burn)
{
  g_auto (Cut) plain = cut_new ();
  g_auto (Cut) cut = cut_new ();
  const Cut *both[] = { &plain, &cut };

  burn_as_wipe (cut.overlap);
  for (gint i = 0; i < 2; i++) {
    g_object_set (both[i]->overlap, "vtype",
        GES_VIDEO_STANDARD_TRANSITION_TYPE_BAR_WIPE_LR, NULL);
    set_children (both[i]->overlap, "GESVideoTransition::invert", TRUE);
  }
  fail_if (gst_dissolve_ges_get_settings (cut.overlap));
  g_autoptr (GPtrArray) expected = timeline_render (plain.timeline);
  g_autoptr (GPtrArray) wiped = timeline_render (cut.timeline);
  assert_same_frames (wiped, expected);
}
GST_END_TEST

GST_START_TEST (burn_replaces_a_wipe_of_ges)
{
  g_auto (Cut) cut = cut_new ();

  g_object_set (cut.overlap, "vtype",
      GES_VIDEO_STANDARD_TRANSITION_TYPE_BAR_WIPE_LR, NULL);
  burn_as_wipe (cut.overlap);
  g_autoptr (GPtrArray) frames = timeline_render (cut.timeline);
  assert_wipes (frames, first_span);
}
GST_END_TEST

static GByteArray *
render_sound (gboolean burns)
{
  g_autoptr (GESTimeline) timeline =
      gst_object_ref_sink (ges_timeline_new_audio_video ());
  g_autoptr (GstCaps) small =
      gst_caps_from_string ("video/x-raw,width=32,height=20");
  GESLayer *layer = ges_timeline_append_layer (timeline);
  GByteArray *sound = g_byte_array_new ();

  for (const GList *track = timeline->tracks; track; track = track->next)
    if (GES_IS_VIDEO_TRACK (track->data))
      ges_track_update_restriction_caps (track->data, small);
  ges_timeline_set_auto_transition (timeline, TRUE);
  for (gint i = 0; i < 2; i++) {
    GESTestClip *clip = ges_test_clip_new ();

    g_object_set (clip, "start", SECONDS (i), "duration", SECONDS (2), "volume",
        0.8 * (1 - i), NULL);
    ges_layer_add_clip (layer, GES_CLIP (clip));
  }

  /* The sound's clip stands for the overlap too. */
  g_autolist (GESClip) clips = ges_layer_get_clips (layer);
  for (const GList *clip = clips; burns && clip; clip = clip->next)
    if (GES_IS_TRANSITION_CLIP (clip->data))
      fail_unless (gst_dissolve_ges_burn (clip->data, "burn") ==
          GES_CLIP (transition_at (timeline, 0, 1)));

  GESPipeline *pipeline = ges_pipeline_new ();
  GstElement *sink = gst_parse_launch (
      "appsink sync=false caps=audio/x-raw,format=S16LE,channels=1,rate=8000",
      NULL);
  ges_pipeline_preview_set_audio_sink (pipeline, sink);
  ges_pipeline_preview_set_video_sink (
      pipeline, gst_element_factory_make ("fakesink", NULL));
  ges_pipeline_set_timeline (pipeline, timeline);
  ges_timeline_commit (timeline);

  g_autoptr (Player) player = player_adopt (GST_ELEMENT (pipeline));
  player->sink = GST_APP_SINK (sink);
  player_pause (player);
  player_play (player);
  for (GstSample *sample; (sample = player_pull_sample (player));) {
    GstBuffer *buffer = gst_sample_get_buffer (sample);
    const guint end = sound->len;

    g_byte_array_set_size (sound, end + gst_buffer_get_size (buffer));
    gst_buffer_extract (buffer, 0, sound->data + end, sound->len - end);
    gst_sample_unref (sample);
  }
  return sound;
}

static gdouble
peak_at (const GByteArray *sound, gdouble seconds)
{
  const gint16 *samples =
      (const gint16 *) sound->data + (gint) (seconds * 8000);
  gint peak = 0;

  for (gint i = -80; i < 80; i++)
    peak = MAX (peak, samples[i]);
  return peak / 32768.0;
}

GST_START_TEST (sound_keeps_its_crossfade)
{
  g_autoptr (GByteArray) plain = render_sound (FALSE);
  g_autoptr (GByteArray) burnt = render_sound (TRUE);

  assert_equals_int (burnt->len, plain->len);
  /* Not where a clip starts or ends, as the tone's phase jumps there. */
  for (gint i = 5; i < 25; i++)
    assert_near (
        peak_at (burnt, (i + 0.5) / 10), peak_at (plain, (i + 0.5) / 10), 0.01);
  assert_near (peak_at (burnt, 1.5) / peak_at (burnt, 0.5), 0.5, 0.05);
}
GST_END_TEST

GST_START_TEST (every_overlap_burns_until_that_is_undone)
{
  g_autoptr (GESTimeline) timeline = timeline_new ();

  timeline_add_clip (timeline, A, 0, 0, 1.5);
  timeline_add_clip (timeline, B, 0.5, 0, 2.5);
  fail_unless (gst_dissolve_ges_burn_all (timeline, "dust"));
  GESClip *later = timeline_add_clip (timeline, A, 2, 0, 2);

  /* Dust has both clips' colors in a frame, where a crossfade is flat. */
  timeline_save (timeline, "all.xges");
  g_autoptr (GESTimeline) copy = timeline_load ("all.xges");
  g_autoptr (GPtrArray) burnt = timeline_render (copy);
  for (gint i = 10; i <= 25; i += 15)
    assert_equals_int (ABS (frame_at (FRAME (burnt, i), 0, 19)[GREEN] -
                           frame_at (FRAME (burnt, i), 31, 0)[GREEN]),
        A - B);

  gst_dissolve_ges_unburn_all (timeline);
  edit (later, GES_EDIT_MODE_NORMAL, GES_EDGE_NONE, 3.5);
  edit (later, GES_EDIT_MODE_NORMAL, GES_EDGE_NONE, 2);
  g_autoptr (GPtrArray) faded = timeline_render (timeline);
  assert_crossfades (FRAME (faded, 10));
  assert_crossfades (FRAME (faded, 25));
}
GST_END_TEST

GST_START_TEST (bad_input_is_named_and_changes_nothing)
{
  g_auto (Cut) cut = cut_new ();

  burn_as_wipe (cut.overlap);
  g_test_expect_message (
      "GstDissolve", G_LOG_LEVEL_WARNING, "*\"papr %s\"*paper*");
  fail_if (gst_dissolve_ges_burn (cut.overlap, "papr %s"));
  g_test_expect_message ("GstDissolve", G_LOG_LEVEL_WARNING, "*\"\"*paper*");
  fail_if (gst_dissolve_ges_burn_all (cut.timeline, ""));
  g_test_expect_message ("GstDissolve", G_LOG_LEVEL_WARNING, "*malformed*");
  fail_if (gst_dissolve_ges_set_settings (cut.overlap, "paper"));
  g_test_assert_expected_messages ();

  g_autoptr (GPtrArray) frames = timeline_render (cut.timeline);
  assert_wipes (frames, first_span);
}
GST_END_TEST

GST_START_TEST (missing_plugin_is_named_and_changes_nothing)
{
  g_auto (Cut) cut = cut_new ();
  g_autoptr (GstElementFactory) factory =
      gst_element_factory_find ("gldissolvetransition");

  gst_registry_remove_feature (
      gst_registry_get (), GST_PLUGIN_FEATURE (factory));
  for (gint i = 0; i < 2; i++)
    g_test_expect_message (
        "GstDissolve", G_LOG_LEVEL_WARNING, "*no gldissolvetransition*");
  fail_if (gst_dissolve_ges_burn (cut.overlap, "paper"));
  fail_if (gst_dissolve_ges_burn_all (cut.timeline, "paper"));
  g_test_assert_expected_messages ();
  fail_if (ges_meta_container_get_string (
      GES_META_CONTAINER (cut.overlap), "gst-dissolve-burn"));
  fail_if (ges_meta_container_get_string (
      GES_META_CONTAINER (cut.timeline), "gst-dissolve-burn"));
}
GST_END_TEST

GST_START_TEST (missing_map_is_a_warning_and_the_built_in_pattern)
{
  g_auto (Cut) cut = cut_new ();

  burn_as_wipe (cut.overlap);
  set_children (cut.overlap, "noise-location", "moved.png");
  g_autoptr (Player) player = timeline_open (cut.timeline);
  g_autoptr (GPtrArray) frames = player_pull_all (player);
  player_expect (player, GST_MESSAGE_WARNING, "moved.png");
  assert_wipes (frames, first_span);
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
  tcase_add_loop_test (tests, burn_spans_the_overlap_and_follows_edits, 0, 12);
  tcase_add_test (tests, seeking_gives_the_frames_of_playing_through);
  tcase_add_test (
      tests, commit_swaps_a_crossfade_and_a_burn_that_are_on_screen);
  tcase_add_loop_test (
      tests, clips_keep_their_place_size_opacity_and_brightness, 0, 3);
  tcase_add_test (tests, clip_at_an_odd_place_has_no_colored_edge);
  tcase_add_test (tests, burn_moves_with_its_clips_to_a_layer_below);
  tcase_add_test (tests, burn_follows_the_size_and_rate_of_the_project);
  tcase_add_test (tests, look_is_in_child_properties_that_take_keyframes);
  tcase_add_test (tests, keyframes_stretch_with_the_overlap);
  tcase_add_test (tests, wipe_of_ges_replaces_a_burn);
  tcase_add_test (tests, burn_replaces_a_wipe_of_ges);
  tcase_add_test (tests, sound_keeps_its_crossfade);
  tcase_add_test (tests, every_overlap_burns_until_that_is_undone);
  tcase_add_test (tests, bad_input_is_named_and_changes_nothing);
  tcase_add_test (tests, missing_plugin_is_named_and_changes_nothing);
  tcase_add_test (tests, missing_map_is_a_warning_and_the_built_in_pattern);
}
