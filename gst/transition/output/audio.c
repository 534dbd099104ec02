/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "audio.h"

static void
start_stream (GstPad *pad, GstPad *video_pad, const GstAudioInfo *info)
{
  g_autoptr (GstEvent) video =
      gst_pad_get_sticky_event (video_pad, GST_EVENT_STREAM_START, 0);
  g_autofree gchar *id = g_strdup_printf ("dissolve-%08x", g_random_int ());
  GstEvent *event = gst_event_new_stream_start (id);
  guint group_id = 0;

  if (video && gst_event_parse_group_id (video, &group_id))
    gst_event_set_group_id (event, group_id);
  gst_pad_push_event (pad, event);

  g_autoptr (GstCaps) caps =
      info->rate > 0 ? gst_audio_info_to_caps (info) : NULL;
  if (caps)
    gst_pad_push_event (pad, gst_event_new_caps (caps));
}

GstFlowReturn
gst_dissolve_audio_push (
    GstPad *pad, GstPad *video_pad, GstDissolveAudioJob *job)
{
  g_autoptr (GstEvent) segment = g_steal_pointer (&job->segment);

  if ((segment || job->buffer) && !gst_pad_has_current_caps (pad))
    start_stream (pad, video_pad, &job->info);
  if (segment && job->info.rate > 0)
    gst_pad_push_event (pad, g_steal_pointer (&segment));
  if (!job->buffer)
    return GST_FLOW_OK;

  const GstFlowReturn flow = gst_pad_push (pad, g_steal_pointer (&job->buffer));
  if (flow == GST_FLOW_NOT_NEGOTIATED)
    GST_ELEMENT_ERROR (GST_PAD_PARENT (pad), STREAM, FORMAT,
        ("What follows the audio pad does not take raw audio"),
        ("not-negotiated"));
  if (flow < GST_FLOW_EOS)
    return GST_FLOW_ERROR;
  return flow == GST_FLOW_FLUSHING ? flow : GST_FLOW_OK;
}
