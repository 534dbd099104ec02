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

/* The flush also reaches any sink of the demuxer's audio. That sink asks the
 * pipeline to start its running time again, and the output's frames would then
 * be due much later. A pipeline with no start time ignores the request. */
gboolean
gst_dissolve_pipeline_seek_in_place (
    GstElement *element, GstPad *pad, GstEvent *seek, gboolean is_live)
{
  g_autoptr (GstElement) pipeline = gst_dissolve_pipeline_find (element);
  const GstClockTime start_time = gst_element_get_start_time (pipeline);

  gst_element_set_start_time (pipeline, GST_CLOCK_TIME_NONE);
  const gboolean is_accepted = gst_pad_push_event (pad, seek);
  gst_element_set_start_time (pipeline, start_time);

  /* A live pipeline may then have noted the missing start time, and would take
   * the old one for a new request. So it is given the present running time. */
  if (is_live && GST_CLOCK_TIME_IS_VALID (start_time) &&
      GST_STATE_TARGET (pipeline) == GST_STATE_PLAYING)
    gst_element_post_message (element,
        gst_message_new_reset_time (GST_OBJECT (element),
            gst_element_get_current_running_time (pipeline)));
  return is_accepted;
}
