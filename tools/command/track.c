/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "track.h"

#include <gst/app/app.h>

#include "chain.h"
#include "decoder.h"
#include "report.h"

/* Timestamps are rounded, in Matroska to milliseconds. Within this a buffer
 * follows on from the last; beyond it, there is a real gap or overlap. */
#define JITTER (10 * GST_MSECOND)

#define QUEUED_BUFFERS 8

struct _Track
{
  const Clip *clip;
  const GstAudioInfo *format;
  GstElement *pipeline;
  GstAppSink *sink;

  /* The buffer in hand, and the positions that it spans. */
  gfloat *samples;
  gint64 start, end;
  gboolean has_ended;
};

/* Channels that a file does not place, or whose places a demuxer drops, cannot
 * be mixed down. They are taken to be in the usual order. */
static GstElement *
add_channel_placer (GstElement *pipeline, gint channels)
{
  const guint64 usual = gst_audio_channel_get_fallback_mask (channels);
  g_autoptr (GstCaps) places =
      gst_caps_new_simple ("audio/x-raw", "channel-mask", GST_TYPE_BITMASK,
          usual ? usual : G_MAXUINT64 >> (64 - channels), NULL);

  return chain_add (pipeline, NULL, "capssetter", "caps", places, NULL);
}

Track *
track_open (const Clip *clip, const GstAudioInfo *format)
{
  GstElement *pipeline = gst_pipeline_new (NULL);
  g_autoptr (GstCaps) caps = gst_audio_info_to_caps (format);
  GstElement *placer = clip->has_unplaced_channels
      ? add_channel_placer (pipeline, clip->channels)
      : NULL;
  GstElement *convert = chain_add (pipeline, placer, "audioconvert", NULL);
  GstElement *sink = chain_add (pipeline,
      chain_add (pipeline, convert, "audioresample", NULL), "appsink", "caps",
      caps, "sync", FALSE, "max-buffers", QUEUED_BUFFERS, NULL);
  Track *track = g_new (Track, 1);

  *track =
      (Track){ clip, format, pipeline, GST_APP_SINK (sink), .end = G_MININT32 };
  decoder_add (
      pipeline, clip->path, TRACK_SOUND, NULL, placer ? placer : convert);
  report_errors_of (pipeline, TRUE);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);
  return track;
}

void
track_close (Track *track)
{
  chain_close (track->pipeline);
  g_free (track->samples);
  g_free (track);
}

static gint64
count_samples (const Track *track, GstClockTime time)
{
  return (gint64) GST_CLOCK_TIME_TO_FRAMES (time, track->format->rate);
}

static void
pull_buffer (Track *track)
{
  g_autoptr (GstSample) sample = gst_app_sink_pull_sample (track->sink);
  gsize size = 0;

  track->has_ended = !sample;
  if (!sample)
    return;

  GstBuffer *buffer = gst_sample_get_buffer (sample);
  const GstClockTime time =
      gst_segment_to_running_time (gst_sample_get_segment (sample),
          GST_FORMAT_TIME, GST_BUFFER_PTS (buffer));
  const gint64 stated = GST_CLOCK_TIME_IS_VALID (time)
      ? count_samples (track, time) - count_samples (track, track->clip->origin)
      : MAX (track->end, 0);

  g_free (track->samples);
  gst_buffer_extract_dup (
      buffer, 0, G_MAXSSIZE, (gpointer *) &track->samples, &size);
  track->start = ABS (stated - track->end) <= count_samples (track, JITTER)
      ? track->end
      : stated;
  track->end = track->start + (gint64) size / track->format->bpf;
}

const gfloat *
track_read (Track *track, gint64 position)
{
  while (position >= track->end && !track->has_ended)
    pull_buffer (track);
  if (position < track->start || position >= track->end)
    return NULL;
  return track->samples + (position - track->start) * track->format->channels;
}
