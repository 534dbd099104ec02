/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "chain.h"

#include "report.h"

#define QUEUED_FRAMES 3

GstElement *
chain_add (GstElement *bin, GstElement *after, const gchar *factory, ...)
{
  va_list args;

  va_start (args, factory);
  const gchar *first = va_arg (args, const gchar *);
  GstElement *element = gst_element_factory_make_valist (factory, first, args);
  va_end (args);

  if (!element)
    fail (NULL, "GStreamer's %s element is not installed", factory);
  return chain_append (bin, after, element);
}

GstElement *
chain_append (GstElement *bin, GstElement *after, GstElement *element)
{
  gst_bin_add (GST_BIN (bin), element);
  if (after)
    chain_link (after, element);
  return element;
}

GstElement *
chain_add_frame_queue (GstElement *bin, GstElement *after)
{
  return chain_add (bin, after, "queue", "max-size-buffers", QUEUED_FRAMES,
      "max-size-bytes", 0, "max-size-time", (guint64) 0, NULL);
}

void
chain_link (GstElement *from, GstElement *to)
{
  if (!gst_element_link (from, to))
    fail (NULL, "%s cannot take what %s gives", GST_OBJECT_NAME (to),
        GST_OBJECT_NAME (from));
}

void
chain_probe_output (
    GstElement *element, GstPadProbeCallback on_buffer, gpointer data)
{
  gst_pad_add_probe (
      element->srcpads->data, GST_PAD_PROBE_TYPE_BUFFER, on_buffer, data, NULL);
}

void
chain_probe_input (
    GstElement *element, GstPadProbeCallback on_buffer, gpointer data)
{
  gst_pad_add_probe (element->sinkpads->data, GST_PAD_PROBE_TYPE_BUFFER,
      on_buffer, data, NULL);
}

void
chain_close (GstElement *pipeline)
{
  gst_element_set_state (pipeline, GST_STATE_NULL);
  gst_object_unref (pipeline);
}
