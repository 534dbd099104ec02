/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "pipeline.h"

GstElement *
gst_dissolve_pipeline_find (gpointer element)
{
  GstObject *top = gst_object_ref (element);

  for (GstObject *parent; (parent = gst_object_get_parent (top)); top = parent)
    gst_object_unref (top);
  return GST_ELEMENT (top);
}

static void
note_reset (GstBus *bus, GstMessage *message, gpointer pipeline)
{
  g_object_set_data (pipeline, "gst-dissolve-reset", pipeline);
}

/* The flush also reaches any sink of the demuxer's audio. That sink asks the
 * pipeline to start its running time again, and the output's frames would then
 * be due much later. A pipeline with no start time ignores the request. */
gboolean
gst_dissolve_pipeline_seek_in_place (
    GstElement *element, GstPad *pad, GstEvent *seek, gboolean is_live)
{
  g_autoptr (GstElement) pipeline = gst_dissolve_pipeline_find (element);

  if (!GST_IS_PIPELINE (pipeline))
    return gst_pad_push_event (pad, seek);

  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);
  const GstClockTime start_time = gst_element_get_start_time (pipeline);
  const gulong handler = g_signal_connect_object (
      bus, "sync-message::reset-time", G_CALLBACK (note_reset), pipeline, 0);

  gst_bus_enable_sync_message_emission (bus);
  gst_element_set_start_time (pipeline, GST_CLOCK_TIME_NONE);
  const gboolean is_accepted = gst_pad_push_event (pad, seek);
  gst_element_set_start_time (pipeline, start_time);
  gst_bus_disable_sync_message_emission (bus);
  g_signal_handler_disconnect (bus, handler);

  /* A live pipeline has then noted the missing start time, and would take the
   * old one for a new request. So it is given the present running time. */
  if (g_object_steal_data (G_OBJECT (pipeline), "gst-dissolve-reset") &&
      is_live && GST_CLOCK_TIME_IS_VALID (start_time) &&
      GST_STATE_TARGET (pipeline) == GST_STATE_PLAYING)
    gst_element_post_message (element,
        gst_message_new_reset_time (GST_OBJECT (element),
            gst_element_get_current_running_time (pipeline)));
  return is_accepted;
}
