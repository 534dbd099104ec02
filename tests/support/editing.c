/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "editing.h"

#include <gst/controller/controller.h>

#include "suite.h"

GESClip *
layer_add_file (GESLayer *layer, const gchar *path, gdouble start,
    gdouble in_point, gdouble duration)
{
  g_autofree gchar *uri = gst_filename_to_uri (path, NULL);
  g_autoptr (GESUriClipAsset) asset =
      ges_uri_clip_asset_request_sync (uri, NULL);
  GESClip *clip =
      ges_layer_add_asset (layer, GES_ASSET (asset), SECONDS (start),
          SECONDS (in_point), SECONDS (duration), GES_TRACK_TYPE_VIDEO);

  fail_unless (clip != NULL);
  return clip;
}

/* A test clip would make GES 1.28 mix in YUV, which shifts every color. */
static void
add_blue (GESLayer *layer)
{
  g_autoptr (Player) writer = player_new (
      "videotestsrc pattern=blue num-buffers=1 ! video/x-raw,format=RGBA,width=32,height=20 ! "
      "pngenc ! filesink location=blue.png");

  player_run_to_end (writer);
  layer_add_file (layer, "blue.png", 0, 0, 4);
}

GESTimeline *
timeline_new (void)
{
  GESTimeline *timeline = gst_object_ref_sink (ges_timeline_new ());
  GESTrack *track = GES_TRACK (ges_video_track_new ());
  g_autoptr (GstCaps) caps = gst_caps_from_string (
      "video/x-raw,format=RGBA,width=32,height=20,framerate=10/1");

  ges_track_update_restriction_caps (track, caps);
  ges_timeline_add_track (timeline, track);
  ges_timeline_append_layer (timeline);
  add_blue (ges_timeline_append_layer (timeline));
  return timeline;
}

GESClip *
timeline_add_clip (GESTimeline *timeline, guint8 mark, gdouble start,
    gdouble in_point, gdouble duration)
{
  g_autofree gchar *name = g_strdup_printf ("clip-%d.mov", mark);

  g_free (write_clip (name, mark, 50, 10, 1));
  return layer_add_file (
      timeline->layers->data, name, start, in_point, duration);
}

guint32
clip_color (guint8 mark, gint number)
{
  return 0xff000000U | (guint) number << 16 | (guint) mark << 8;
}

GESTimelineElement *
add_wipe_effect (GESClip *clip)
{
  GESTimelineElement *effect = GES_TIMELINE_ELEMENT (
      ges_effect_new ("glupload ! gldissolve ! gldownload"));

  fail_unless (ges_container_add (GES_CONTAINER (clip), effect));
  make_plain_wipe (effect);
  return effect;
}

void
double_speed (GESClip *clip)
{
  GESBaseEffect *effect = GES_BASE_EFFECT (ges_effect_new ("videorate rate=2"));

  fail_unless (ges_clip_add_top_effect (clip, effect, 0, NULL));
}

void
make_plain_wipe (gpointer element)
{
  set_children (element, "burn-style", 0, "noise-pattern", 1);
}

void
add_ramp (gpointer element, const gchar *property, gdouble from_seconds,
    gdouble from, gdouble to_seconds, gdouble to)
{
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();
  GstTimedValueControlSource *points = GST_TIMED_VALUE_CONTROL_SOURCE (source);

  g_object_set (source, "mode", GST_INTERPOLATION_MODE_LINEAR, NULL);
  fail_unless (ges_track_element_set_control_source (
      element, source, property, "direct-absolute"));
  gst_timed_value_control_source_set (points, SECONDS (from_seconds), from);
  gst_timed_value_control_source_set (points, SECONDS (to_seconds), to);
}

void
edit (gpointer clip, GESEditMode mode, GESEdge edge, gdouble seconds)
{
  fail_unless (ges_timeline_element_edit (
      clip, NULL, -1, mode, edge, SECONDS (seconds)));
}

GESTransitionClip *
transition_at (GESTimeline *timeline, guint layer, gdouble seconds)
{
  g_autolist (GESClip) clips =
      ges_layer_get_clips (g_list_nth_data (timeline->layers, layer));

  for (const GList *clip = clips; clip; clip = clip->next)
    if (GES_IS_TRANSITION_CLIP (clip->data) &&
        ges_clip_get_supported_formats (clip->data) & GES_TRACK_TYPE_VIDEO &&
        GES_TIMELINE_ELEMENT_START (clip->data) <= SECONDS (seconds) &&
        SECONDS (seconds) < GES_TIMELINE_ELEMENT_END (clip->data))
      return clip->data;
  return NULL;
}

Player *
timeline_open (GESTimeline *timeline)
{
  GESPipeline *pipeline = ges_pipeline_new ();
  GstElement *sink = gst_parse_launch (
      "appsink name=sink sync=false caps=video/x-raw,format=RGBA", NULL);

  ges_pipeline_preview_set_video_sink (pipeline, sink);
  ges_pipeline_preview_set_audio_sink (
      pipeline, gst_element_factory_make ("fakesink", NULL));
  fail_unless (ges_pipeline_set_timeline (pipeline, timeline));
  ges_timeline_commit (timeline);

  Player *player = player_adopt (GST_ELEMENT (pipeline));
  player->sink = GST_APP_SINK (sink);
  player_pause (player);
  return player;
}

static GstPadProbeReturn
report_flush (GstPad *pad, GstPadProbeInfo *info, gpointer news)
{
  if (GST_EVENT_TYPE (info->data) != GST_EVENT_FLUSH_STOP)
    return GST_PAD_PROBE_OK;
  g_async_queue_push (news, pad);
  return GST_PAD_PROBE_REMOVE;
}

static GAsyncQueue *
expect_flush (Player *player)
{
  GAsyncQueue *news = g_async_queue_new ();

  gst_pad_add_probe (GST_BASE_SINK_PAD (player->sink),
      GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM | GST_PAD_PROBE_TYPE_EVENT_FLUSH,
      report_flush, g_async_queue_ref (news),
      (GDestroyNotify) g_async_queue_unref);
  return news;
}

void
timeline_seek (Player *player, GstClockTime time)
{
  g_autoptr (GAsyncQueue) flushes = expect_flush (player);

  player_seek (player, 1, time, GST_CLOCK_TIME_NONE);
  g_async_queue_pop (flushes);
  player_await_state (player);
}

void
timeline_commit (Player *player, GESTimeline *timeline)
{
  g_autoptr (GAsyncQueue) flushes = expect_flush (player);

  ges_timeline_commit (timeline);
  g_async_queue_pop (flushes);
  player_await_state (player);
}

GPtrArray *
timeline_render (GESTimeline *timeline)
{
  g_autoptr (Player) player = timeline_open (timeline);

  return player_pull_all (player);
}

void
timeline_save (GESTimeline *timeline, const gchar *path)
{
  g_autofree gchar *uri = gst_filename_to_uri (path, NULL);

  fail_unless (ges_timeline_save_to_uri (timeline, uri, NULL, TRUE, NULL));
}

GESTimeline *
timeline_load (const gchar *path)
{
  g_autofree gchar *uri = gst_filename_to_uri (path, NULL);
  g_autoptr (GESProject) project = ges_project_new (uri);
  g_autoptr (GMainLoop) loop = g_main_loop_new (NULL, FALSE);

  g_signal_connect_swapped (
      project, "loaded", G_CALLBACK (g_main_loop_quit), loop);
  GESTimeline *timeline =
      GES_TIMELINE (ges_asset_extract (GES_ASSET (project), NULL));
  fail_unless (timeline);
  g_main_loop_run (loop);
  return gst_object_ref_sink (timeline);
}

void
assert_color (const Frame *frame, gint x, gint y, guint32 argb)
{
  for (gint c = RED; c <= BLUE; c++)
    fail_unless (abs (frame_at (frame, x, y)[c] -
                     (gint) (argb >> (16 - 8 * c) & 0xff)) <= 6,
        "pixel (%d, %d) is %08x, not %08x", x, y, frame_argb (frame, x, y),
        argb);
}

void
assert_same_frames (GPtrArray *a, GPtrArray *b)
{
  assert_equals_int (a->len, b->len);
  for (guint i = 0; i < a->len; i++)
    fail_unless (frame_max_difference (FRAME (a, i), FRAME (b, i)) == 0,
        "frame %u differs", i);
}

void
assert_has_some_points (gpointer element)
{
  g_autofree gchar *points = NULL;

  get_children (element, "sweep-points", &points);
  g_assert_cmpstr (points, ==, SOME_POINTS);
}
