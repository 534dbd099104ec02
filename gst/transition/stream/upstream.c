/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "upstream.h"

/* A frame waits for the audio at its end, which comes with no time to spare. */
#define AUDIO_MARGIN (40 * GST_MSECOND)

static void
add_latency (GstDissolveUpstream *all, const GstDissolveUpstream *one,
    GstClockTime margin)
{
  if (!one->is_live)
    return;
  all->is_live = TRUE;
  all->min_latency = MAX (all->min_latency, one->min_latency + margin);
  all->max_latency = MIN (all->max_latency, one->max_latency);
}

/* An input that cannot answer yet, such as a guest who has not connected, does
 * not count. Returns FALSE if no input has answered. */
static gboolean
combine_latencies (GstDissolveStream *stream, GstDissolveUpstream *all)
{
  const GstDissolveMixerSettings *settings = &stream->settings;
  const GstClockTime own = settings->latency +
      gst_dissolve_playhead_frame_duration (&stream->plan.playhead);
  gboolean is_known = settings->force_live;
  GstDissolveInput *input;
  DissolveClip *clip;

  *all = (GstDissolveUpstream){ .is_live = settings->force_live,
    .min_latency = settings->min_upstream_latency,
    .max_latency = GST_CLOCK_TIME_NONE };
  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, &stream->plan) {
    is_known |= GST_CLOCK_TIME_IS_VALID (input->upstream.min_latency);
    add_latency (all, &input->upstream, 0);
    if (input->track && stream->has_audio)
      add_latency (all, &input->track->upstream, AUDIO_MARGIN);
  }

  /* Each input's queue holds as much as the slowest input needs. */
  if (GST_CLOCK_TIME_IS_VALID (all->max_latency))
    all->max_latency = MAX (all->max_latency, all->min_latency) + own;
  all->min_latency += own;
  return is_known;
}

void
gst_dissolve_upstream_update_latency (GstDissolveStream *stream)
{
  GstDissolveUpstream all;

  combine_latencies (stream, &all);
  if (all.is_live != stream->plan.is_live ||
      (all.is_live && all.min_latency != stream->latency)) {
    GST_INFO_OBJECT (stream->element,
        "%slive, with a latency of %" GST_TIME_FORMAT,
        all.is_live ? "" : "not ", GST_TIME_ARGS (all.min_latency));
    g_queue_push_tail (&stream->plan.messages,
        gst_message_new_latency (GST_OBJECT (stream->element)));
    gst_dissolve_stream_wake (stream);
  }
  stream->plan.is_live = all.is_live;
  stream->latency = all.min_latency;
}

void
gst_dissolve_upstream_query_duration (GstDissolveStream *stream, GstPad *pad)
{
  gint64 duration = -1;

  /* Some elements forget it while they flush, or once they have ended. */
  if (!gst_pad_peer_query_duration (pad, GST_FORMAT_TIME, &duration) ||
      duration < 0)
    return;
  gst_dissolve_stream_lock (stream);
  gst_dissolve_input_of (pad)->timeline.duration = duration;
  gst_dissolve_stream_unlock (stream);
}

void
gst_dissolve_upstream_query_latency (
    GstDissolveStream *stream, GstPad *pad, GstDissolveUpstream *upstream)
{
  g_autoptr (GstQuery) latency = gst_query_new_latency ();
  const gboolean has_latency = gst_pad_peer_query (pad, latency);

  gst_dissolve_stream_lock (stream);
  if (has_latency)
    gst_query_parse_latency (latency, &upstream->is_live,
        &upstream->min_latency, &upstream->max_latency);
  gst_dissolve_upstream_update_latency (stream);
  gst_dissolve_stream_unlock (stream);
}

void
gst_dissolve_upstream_query (GstDissolveStream *stream, GstPad *pad)
{
  gst_dissolve_upstream_query_duration (stream, pad);
  gst_dissolve_upstream_query_latency (
      stream, pad, &gst_dissolve_input_of (pad)->upstream);
}

/* Never on an input's own thread, because oggdemux answers a seeking query with
 * the lock that it holds while it waits for that thread. */
static gboolean
query_pad (GstElement *element, GstPad *pad, gpointer stream)
{
  g_autoptr (GstQuery) seeking = gst_query_new_seeking (GST_FORMAT_TIME);
  /* If nobody answers, only a seek can tell. */
  gboolean is_seekable = TRUE;

  if (gst_pad_peer_query (pad, seeking))
    gst_query_parse_seeking (seeking, NULL, &is_seekable, NULL, NULL);
  gst_dissolve_stream_lock (stream);
  GstDissolveInput *input = gst_dissolve_input_of (pad);
  g_autoptr (GstPad) audio =
      input->track ? gst_object_ref (input->track->pad) : NULL;
  input->upstream.is_seekable = is_seekable;
  gst_dissolve_stream_unlock (stream);

  gst_dissolve_upstream_query (stream, pad);
  if (audio)
    gst_dissolve_upstream_query_latency (
        stream, audio, &gst_dissolve_track_of (audio)->upstream);
  return TRUE;
}

void
gst_dissolve_upstream_query_all (GstDissolveStream *stream)
{
  gst_element_foreach_sink_pad (stream->element, query_pad, stream);
}

gboolean
gst_dissolve_upstream_answer_latency (
    GstDissolveStream *stream, GstQuery *query)
{
  GstDissolveUpstream all;

  gst_dissolve_upstream_query_all (stream);
  gst_dissolve_stream_lock (stream);
  const gboolean is_known = combine_latencies (stream, &all);
  gst_dissolve_stream_unlock (stream);

  gst_query_set_latency (query, all.is_live, all.min_latency, all.max_latency);
  return is_known;
}
