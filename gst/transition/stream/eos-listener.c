/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A pipeline hands its EOS to its sources one by one, the newest first. A
 * source that is blocked in a waiting input does not return from that call
 * until the transition has had the EOS too. So the transition keeps an element
 * in the pipeline that is flagged as a source, and that is newer than the
 * others.
 *
 * Flagging the transition itself would make any bin around it a source, and the
 * EOS would then overtake the frames on their way to that bin's sink pads. */

#include "eos-listener.h"

#include "pipeline.h"

G_DECLARE_FINAL_TYPE (GstDissolveEosListener, gst_dissolve_eos_listener, GST,
    DISSOLVE_EOS_LISTENER, GstElement)

struct _GstDissolveEosListener
{
  GstElement parent;
  GWeakRef transition;
};

G_DEFINE_TYPE (
    GstDissolveEosListener, gst_dissolve_eos_listener, GST_TYPE_ELEMENT);

static gboolean
gst_dissolve_eos_listener_send_event (GstElement *element, GstEvent *event)
{
  g_autoptr (GstElement) transition =
      g_weak_ref_get (&GST_DISSOLVE_EOS_LISTENER (element)->transition);

  /* Not gst_element_send_event (), which would wait for a change of state. */
  if (transition)
    return GST_ELEMENT_GET_CLASS (transition)->send_event (transition, event);
  gst_event_unref (event);
  return TRUE;
}

static void
gst_dissolve_eos_listener_finalize (GObject *object)
{
  g_weak_ref_clear (&GST_DISSOLVE_EOS_LISTENER (object)->transition);
  G_OBJECT_CLASS (gst_dissolve_eos_listener_parent_class)->finalize (object);
}

static void
gst_dissolve_eos_listener_class_init (GstDissolveEosListenerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gst_dissolve_eos_listener_finalize;
  GST_ELEMENT_CLASS (klass)->send_event = gst_dissolve_eos_listener_send_event;
  gst_element_class_set_static_metadata (GST_ELEMENT_CLASS (klass),
      "EOS listener", "Generic", "Passes a pipeline's EOS to a transition",
      "The gst-dissolve authors");
}

static void
gst_dissolve_eos_listener_init (GstDissolveEosListener *self)
{
  GST_OBJECT_FLAG_SET (
      self, GST_ELEMENT_FLAG_SOURCE | GST_ELEMENT_FLAG_LOCKED_STATE);
}

static void
replace_listener (GstDissolveStream *stream, GstElement *listener)
{
  gst_dissolve_stream_lock (stream);
  g_autoptr (GstElement) old = stream->eos_listener;
  stream->eos_listener = listener;
  gst_dissolve_stream_unlock (stream);

  g_autoptr (GstObject) bin =
      old ? gst_object_get_parent (GST_OBJECT (old)) : NULL;
  if (bin)
    gst_bin_remove (GST_BIN (bin), old);
}

void
gst_dissolve_eos_listener_attach (GstDissolveStream *stream)
{
  g_autoptr (GstElement) pipeline =
      gst_dissolve_pipeline_find (stream->element);

  if (!GST_IS_BIN (pipeline))
    return;

  gst_dissolve_stream_lock (stream);
  GST_OBJECT_LOCK (pipeline);
  const gboolean is_newest =
      g_list_nth_data (GST_BIN_CHILDREN (pipeline), 0) == stream->eos_listener;
  GST_OBJECT_UNLOCK (pipeline);
  gst_dissolve_stream_unlock (stream);
  if (is_newest)
    return;

  GstDissolveEosListener *listener = gst_object_ref_sink (
      g_object_new (gst_dissolve_eos_listener_get_type (), NULL));
  g_weak_ref_set (&listener->transition, stream->element);
  gst_bin_add (GST_BIN (pipeline), GST_ELEMENT (listener));
  replace_listener (stream, GST_ELEMENT (listener));
}

void
gst_dissolve_eos_listener_detach (GstDissolveStream *stream)
{
  replace_listener (stream, NULL);
}
