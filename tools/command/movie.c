/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "movie.h"

#include <gst/app/app.h>
#include <gst/audio/audio.h>
#include <gst/pbutils/pbutils.h>

#include "chain.h"
#include "decoder.h"
#include "packets.h"
#include "report.h"

#define FIRST_FRAME_TIMEOUT (60 * GST_SECOND)

typedef struct
{
  Clip *clip;
  GAsyncQueue *undecodable; /* the caps of tracks that have no decoder */
} Survey;

static void
note_undecodable (
    GstElement *decoder, GstPad *pad, GstCaps *caps, Survey *survey)
{
  g_async_queue_push (survey->undecodable, gst_caps_ref (caps));
}

static void
warn_of_track (const Clip *clip, TrackKind kind)
{
  if (clip->is_muted && kind != TRACK_PICTURE)
    return;
  if (kind == TRACK_SUBTITLES)
    warn (clip->path, "a subtitle track is left out");
  else if (kind != TRACK_OTHER)
    warn (clip->path, "it has more than one %s track, and one is left out",
        kind == TRACK_SOUND ? "sound" : "video");
}

static void
describe_sound (Clip *clip, GstPad *track)
{
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (track);
  GstAudioInfo audio;

  if (!gst_audio_info_from_caps (&audio, caps))
    fail (clip->path, "its sound cannot be decoded");
  clip->channels = audio.channels;
  clip->has_unplaced_channels =
      audio.channels > 2 && GST_AUDIO_INFO_IS_UNPOSITIONED (&audio);
}

static void
review_tracks (GstElement *decoder, Survey *survey)
{
  Clip *clip = survey->clip;
  GstPad *picture = decoder_main_track (decoder, TRACK_PICTURE);
  GstPad *sound =
      clip->is_muted ? NULL : decoder_main_track (decoder, TRACK_SOUND);
  GstCaps *undecodable;

  /* Tracks that replace these may come as the pipeline closes, without caps. */
  g_signal_handlers_disconnect_by_func (decoder, review_tracks, survey);

  while ((undecodable = g_async_queue_try_pop (survey->undecodable))) {
    const TrackKind kind = track_kind (undecodable);

    if ((kind == TRACK_PICTURE && !picture) ||
        (kind == TRACK_SOUND && !sound && !clip->is_muted))
      fail (clip->path, "GStreamer has no %s installed",
          gst_pb_utils_get_decoder_description (undecodable));
    warn_of_track (clip, kind);
    gst_caps_unref (undecodable);
  }
  if (!picture)
    fail (clip->path, "it has no picture");
  if (sound)
    describe_sound (clip, sound);

  for (GList *link = decoder->srcpads; link; link = link->next) {
    g_autoptr (GstCaps) caps = gst_pad_get_current_caps (link->data);

    if (link->data != picture && link->data != sound)
      warn_of_track (clip, track_kind (caps));
  }
}

static gboolean
is_sideways (GstPad *pad)
{
  GstVideoOrientationMethod turn = GST_VIDEO_ORIENTATION_IDENTITY;
  GstEvent *event;

  for (guint i = 0; (event = gst_pad_get_sticky_event (pad, GST_EVENT_TAG, i));
       i++) {
    GstTagList *tags = NULL;

    gst_event_parse_tag (event, &tags);
    gst_video_orientation_from_tag (tags, &turn);
    gst_event_unref (event);
  }
  return turn == GST_VIDEO_ORIENTATION_90R ||
      turn == GST_VIDEO_ORIENTATION_90L ||
      turn == GST_VIDEO_ORIENTATION_UL_LR ||
      turn == GST_VIDEO_ORIENTATION_UR_LL;
}

/* Returns whether the file is an image, such as a WebP. */
static gboolean
read_first_frame (Clip *clip)
{
  g_autoptr (GAsyncQueue) undecodable =
      g_async_queue_new_full ((GDestroyNotify) gst_caps_unref);
  g_autoptr (GstCaps) raw = gst_caps_new_empty_simple ("video/x-raw");
  Survey survey = { clip, undecodable };
  GstElement *pipeline = gst_pipeline_new (NULL);
  GstElement *sink = chain_add (pipeline, NULL, "appsink", "caps", raw, "sync",
      FALSE, "max-buffers", 1, NULL);
  GstElement *decoder = decoder_add (
      pipeline, clip->path, TRACK_PICTURE | TRACK_SOUND, sink, NULL);

  g_signal_connect (
      decoder, "unknown-type", G_CALLBACK (note_undecodable), &survey);
  g_signal_connect (
      decoder, "no-more-pads", G_CALLBACK (review_tracks), &survey);
  report_errors_of (pipeline, FALSE);
  gst_element_set_state (pipeline, GST_STATE_PLAYING);

  g_autoptr (GstSample) frame =
      gst_app_sink_try_pull_sample (GST_APP_SINK (sink), FIRST_FRAME_TIMEOUT);
  if (!frame ||
      !gst_video_info_from_caps (&clip->video, gst_sample_get_caps (frame)))
    fail (clip->path, "no frame of it can be decoded");

  clip->is_sideways = is_sideways (sink->sinkpads->data);
  clip->has_alpha = GST_VIDEO_INFO_HAS_ALPHA (&clip->video);
  clip->origin = gst_segment_to_running_time (gst_sample_get_segment (frame),
      GST_FORMAT_TIME, GST_BUFFER_PTS (gst_sample_get_buffer (frame)));
  if (!GST_CLOCK_TIME_IS_VALID (clip->origin))
    clip->origin = 0;

  g_autoptr (GstCaps) type = NULL;
  gst_child_proxy_get (
      GST_CHILD_PROXY (decoder), "typefind::caps", &type, NULL);
  chain_close (pipeline);
  return g_str_has_prefix (
      gst_structure_get_name (gst_caps_get_structure (type, 0)), "image/");
}

void
movie_inspect (Clip *clip)
{
  gst_pb_utils_init ();
  const gboolean is_image = read_first_frame (clip);

  if (is_image) {
    clip->video.fps_n = 0;
    clip->length = GST_CLOCK_TIME_NONE;
  } else {
    packets_measure (clip);
  }
}
