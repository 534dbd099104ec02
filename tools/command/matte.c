/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "matte.h"

#include <gst/app/app.h>

#include "chain.h"
#include "feed.h"
#include "report.h"

/* A frame whose mean is this near to an end is black or white. */
#define BLANK_MARGIN 0.02
/* A signal that varies this much is a wipe, whatever the later frames hold. */
#define CLEAR_DEVIATION 0.1

static gboolean
is_video (const Clip *clip)
{
  return GST_CLOCK_TIME_IS_VALID (clip->length);
}

static DissolveSignal
get_signal (const DissolveLook *look)
{
  return look->noise_channel == DISSOLVE_CHANNEL_LUMA && look->noise_equalize
      ? DISSOLVE_SIGNAL_EQUALIZED_LUMA
      : (DissolveSignal) look->noise_channel;
}

static void
set_signal (DissolveLook *look, DissolveSignal signal)
{
  look->noise_equalize = signal == DISSOLVE_SIGNAL_EQUALIZED_LUMA;
  look->noise_channel =
      look->noise_equalize ? DISSOLVE_CHANNEL_LUMA : (DissolveChannel) signal;
}

/* Fails at the end of the clip. */
static gboolean
add_next_frame (
    DissolveHistograms *histograms, const Clip *clip, GstElement *sink)
{
  g_autoptr (GstSample) sample = gst_app_sink_pull_sample (GST_APP_SINK (sink));
  GstVideoInfo info;
  GstVideoFrame frame;

  if (!sample)
    return FALSE;
  if (!gst_video_info_from_caps (&info, gst_sample_get_caps (sample)) ||
      !gst_video_frame_map (
          &frame, &info, gst_sample_get_buffer (sample), GST_MAP_READ))
    fail (clip->path, "one of its frames cannot be read");
  dissolve_histograms_add_rgba (histograms,
      GST_VIDEO_FRAME_PLANE_DATA (&frame, 0), info.width, info.height,
      GST_VIDEO_FRAME_PLANE_STRIDE (&frame, 0));
  gst_video_frame_unmap (&frame);
  return TRUE;
}

/* Decodes the clip until `expected` clearly varies, or to its end. */
static void
measure (const Clip *clip, DissolveSignal expected,
    DissolveHistograms *first_frame, DissolveHistograms *all_frames)
{
  g_autoptr (GstCaps) rgba = gst_caps_new_simple (
      "video/x-raw", "format", G_TYPE_STRING, "RGBA", NULL);
  GstElement *pipeline = gst_pipeline_new (NULL);
  GstElement *sink =
      chain_add (pipeline, feed_add_frames (pipeline, clip, &clip->video),
          "appsink", "caps", rgba, "sync", FALSE, "max-buffers", 1, NULL);

  report_errors_of (pipeline, FALSE);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);

  gboolean has_more = add_next_frame (first_frame, clip, sink);

  *all_frames = *first_frame;
  while (has_more &&
      dissolve_histograms_get_deviation (all_frames, expected) <
          CLEAR_DEVIATION)
    has_more = add_next_frame (all_frames, clip, sink);
  chain_close (pipeline);
}

Matte
matte_inspect (const Options *options, Looks *looks)
{
  Matte matte = { .clip = clip_inspect_muted (options->matte) };
  const DissolveSignal expected = looks->has_channel ? get_signal (looks->at)
      : matte.clip.has_alpha                         ? DISSOLVE_SIGNAL_ALPHA
                                                     : DISSOLVE_SIGNAL_RED;
  DissolveHistograms first_frame = { 0 }, all_frames;

  measure (&matte.clip, expected, &first_frame, &all_frames);

  const DissolveSignal best = dissolve_histograms_find_best (&all_frames);
  const DissolveSignal signal = looks->has_channel ? expected : best;

  /* The element warns if another channel would do. */
  if (dissolve_histograms_is_flat (&all_frames, signal) &&
      dissolve_histograms_is_flat (&all_frames, best))
    warn (
        options->matte, "it is the same all over, so it gives a burn no shape");

  /* As a map, a blank frame would make all of the video go at once. */
  const gdouble first = dissolve_histograms_get_mean (&first_frame, signal);
  const gboolean begins_blank = is_video (&matte.clip) &&
      (first < BLANK_MARGIN || first > 1 - BLANK_MARGIN);
  matte.tracks = options->matte_mode
      ? g_str_equal (options->matte_mode, "track")
      : begins_blank;

  for (guint i = 0; i < looks->length; i++) {
    set_signal (&looks->at[i], signal);
    if (matte.tracks && begins_blank)
      looks->at[i].invert = first > 0.5;
  }
  return matte;
}

gdouble
matte_get_seconds (const Matte *matte)
{
  return matte->tracks && is_video (&matte->clip)
      ? (gdouble) matte->clip.length / GST_SECOND
      : 0;
}

static GstPadProbeReturn
change_speed (GstPad *pad, GstPadProbeInfo *probe, gpointer speed)
{
  if (GST_EVENT_TYPE (probe->data) == GST_EVENT_SEGMENT) {
    g_autoptr (GstEvent) old = probe->data;
    GstSegment segment;

    gst_event_copy_segment (old, &segment);
    segment.rate *= *(gdouble *) speed;
    segment.base = (guint64) ((gdouble) segment.base / *(gdouble *) speed);
    probe->data = gst_event_new_segment (&segment);
    gst_event_set_seqnum (probe->data, gst_event_get_seqnum (old));
  }
  return GST_PAD_PROBE_OK;
}

GstElement *
matte_plug (const Matte *matte, GstElement *transition,
    const GstVideoInfo *drawn, gdouble seconds)
{
  GstElement *feed = feed_new (&matte->clip, drawn);
  g_autoptr (GstPad) input =
      gst_element_request_pad_simple (transition, "matte");
  const gdouble speed = matte_get_seconds (matte) / seconds;

  gst_util_set_object_arg (
      G_OBJECT (transition), "matte-mode", matte->tracks ? "track" : "map");
  if (speed > 0)
    gst_pad_add_probe (feed->srcpads->data, GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM,
        change_speed, g_memdup2 (&speed, sizeof speed), g_free);
  feed_plug (feed, input);
  return feed;
}
