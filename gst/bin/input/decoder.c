/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "decoder.h"

#include "session.h"

#define gst_dissolve_decoder_parent_class parent_class
G_DEFINE_TYPE (GstDissolveDecoder, gst_dissolve_decoder, GST_TYPE_BIN);

GThreadPool *
gst_dissolve_decoder_pool_new (void)
{
  return g_thread_pool_new (gst_dissolve_session_run, NULL, 1, FALSE, NULL);
}

void
gst_dissolve_decoder_start (GstDissolveDecoder *self)
{
  g_mutex_lock (&self->lock);
  self->is_started = TRUE;
  g_mutex_unlock (&self->lock);
  gst_dissolve_session_begin (self, NULL);
}

void
gst_dissolve_decoder_suspend (GstDissolveDecoder *self)
{
  gst_dissolve_session_retire (self);
}

/* The seek is done later, so its flush is sent now. */
static void
reopen (GstDissolveDecoder *self, GstEvent *seek, gboolean from_start)
{
  gst_dissolve_decoder_suspend (self);
  for (gint i = 0; i < N_STREAMS; i++) {
    GstEvent *start = gst_event_new_flush_start ();
    GstEvent *end = gst_event_new_flush_stop (FALSE);

    gst_event_set_seqnum (start, gst_event_get_seqnum (seek));
    gst_event_set_seqnum (end, gst_event_get_seqnum (seek));
    gst_pad_push_event (self->srcpads[i], start);
    GST_PAD_STREAM_LOCK (self->srcpads[i]);
    gst_pad_push_event (self->srcpads[i], end);
    GST_PAD_STREAM_UNLOCK (self->srcpads[i]);
  }
  gst_dissolve_session_begin (self, from_start ? NULL : seek);
}

/* A demuxer that cannot pull may take no stop time. The transition needs none.
 */
static gboolean
seek_without_stop (GstPad *pad, GstEvent *seek)
{
  GstSeekFlags flags = GST_SEEK_FLAG_NONE;
  gdouble rate = 1;
  gint64 start = 0, stop = -1;

  gst_event_parse_seek (seek, &rate, NULL, &flags, NULL, &start, NULL, &stop);
  if (rate < 0 || stop < 0)
    return FALSE;

  GstEvent *event = gst_event_new_seek (rate, GST_FORMAT_TIME, flags,
      GST_SEEK_TYPE_SET, start, GST_SEEK_TYPE_NONE, -1);
  gst_event_set_seqnum (event, gst_event_get_seqnum (seek));
  return gst_pad_push_event (pad, event);
}

static gboolean
src_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstDissolveDecoder *self = GST_DISSOLVE_DECODER (parent);
  const gint stream = pad == self->srcpads[VIDEO] ? VIDEO : AUDIO;
  g_autoptr (GstEvent) owned = event;
  g_autoptr (GstDissolveSession) session =
      gst_dissolve_session_get_current (self);
  gdouble rate = 1;
  gint64 start = 0;

  g_mutex_lock (&self->lock);
  const gboolean is_open = session && session->has_frame;
  const gint64 first = self->start;
  const gboolean is_image = self->is_image;
  g_mutex_unlock (&self->lock);

  if ((is_open && !is_image &&
          gst_pad_push_event (
              session->sinkpads[stream], gst_event_ref (owned))) ||
      GST_EVENT_TYPE (owned) != GST_EVENT_SEEK)
    return TRUE;
  if (stream != VIDEO || first < 0)
    return FALSE;
  if (!self->params.pool)
    return is_open && seek_without_stop (session->sinkpads[VIDEO], owned);

  gst_event_parse_seek (owned, &rate, NULL, NULL, NULL, &start, NULL, NULL);
  if (is_open && !is_image && rate < 0)
    return FALSE;
  reopen (self, owned, is_open || is_image || (rate > 0 && start <= first));
  return TRUE;
}

static gboolean
src_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  GstDissolveDecoder *self = GST_DISSOLVE_DECODER (parent);
  g_autoptr (GstDissolveSession) session =
      gst_dissolve_session_get_current (self);

  if (self->params.pool && GST_QUERY_TYPE (query) == GST_QUERY_LATENCY) {
    gst_query_set_latency (query, FALSE, 0, GST_CLOCK_TIME_NONE);
    return TRUE;
  }
  if (self->params.pool && GST_QUERY_TYPE (query) == GST_QUERY_SEEKING) {
    gst_query_set_seeking (query, GST_FORMAT_TIME, TRUE, 0, -1);
    return TRUE;
  }
  return session &&
      gst_pad_peer_query (
          session->sinkpads[pad == self->srcpads[VIDEO] ? VIDEO : AUDIO],
          query);
}

static GstFlowReturn
sink_chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  g_autoptr (GstDissolveSession) session =
      gst_dissolve_session_get_current (GST_DISSOLVE_DECODER (parent));

  if (session)
    return gst_pad_push (session->feed, buffer);
  gst_buffer_unref (buffer);
  return GST_FLOW_FLUSHING;
}

static gboolean
sink_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstDissolveDecoder *self = GST_DISSOLVE_DECODER (parent);
  g_autoptr (GstDissolveSession) session =
      self->params.pool ? NULL : gst_dissolve_session_get_current (self);

  if (session)
    return gst_pad_push_event (session->feed, event);
  gst_event_unref (event);
  return TRUE;
}

static gboolean
sink_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  g_autoptr (GstDissolveSession) session =
      gst_dissolve_session_get_current (GST_DISSOLVE_DECODER (parent));

  return session && gst_pad_peer_query (session->feed, query);
}

static gboolean
sink_activate (GstPad *pad, GstObject *parent)
{
  return gst_pad_activate_mode (pad,
      GST_DISSOLVE_DECODER (parent)->params.pool ? GST_PAD_MODE_PULL
                                                 : GST_PAD_MODE_PUSH,
      TRUE);
}

/* A file that is opened or seeked must not make the pipeline preroll again, and
 * its segments and durations are not the pipeline's. */
static void
gst_dissolve_decoder_handle_message (GstBin *bin, GstMessage *message)
{
  g_autoptr (GstMessage) owned = message;

  switch (GST_MESSAGE_TYPE (owned)) {
    case GST_MESSAGE_ASYNC_START:
    case GST_MESSAGE_ASYNC_DONE:
    case GST_MESSAGE_SEGMENT_START:
    case GST_MESSAGE_SEGMENT_DONE:
    case GST_MESSAGE_LATENCY:
      break;
    case GST_MESSAGE_ERROR:
    case GST_MESSAGE_WARNING:
      gst_dissolve_session_report (GST_DISSOLVE_DECODER (bin), owned);
      break;
    default:
      GST_BIN_CLASS (parent_class)
          ->handle_message (bin, g_steal_pointer (&owned));
  }
}

/* The sessions set their own states. GstBin would report one that is still
 * opening as an asynchronous change, which the pipeline would then retry
 * without end. */
static GstStateChangeReturn
gst_dissolve_decoder_change_state (
    GstElement *element, GstStateChange transition)
{
  GstDissolveDecoder *self = GST_DISSOLVE_DECODER (element);

  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY)
    gst_dissolve_session_close_all (self);
  return GST_ELEMENT_CLASS (g_type_class_peek_parent (parent_class))
      ->change_state (element, transition);
}

static void
gst_dissolve_decoder_finalize (GObject *object)
{
  GstDissolveDecoder *self = GST_DISSOLVE_DECODER (object);

  g_free ((gchar *) self->params.name);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
gst_dissolve_decoder_class_init (GstDissolveDecoderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gst_dissolve_decoder_finalize;
  GST_ELEMENT_CLASS (klass)->change_state = gst_dissolve_decoder_change_state;
  GST_BIN_CLASS (klass)->handle_message = gst_dissolve_decoder_handle_message;
}

static void
gst_dissolve_decoder_init (GstDissolveDecoder *self)
{
  static const gchar *const names[] = { "video", "audio" };

  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  self->start = -1;

  self->sinkpad = gst_pad_new ("sink", GST_PAD_SINK);
  gst_pad_set_activate_function (self->sinkpad, sink_activate);
  gst_pad_set_chain_function (self->sinkpad, sink_chain);
  gst_pad_set_event_function (self->sinkpad, sink_event);
  gst_pad_set_query_function (self->sinkpad, sink_query);
  gst_element_add_pad (GST_ELEMENT (self), self->sinkpad);
  for (gint i = 0; i < N_STREAMS; i++) {
    self->srcpads[i] = gst_pad_new (names[i], GST_PAD_SRC);
    gst_pad_set_event_function (self->srcpads[i], src_event);
    gst_pad_set_query_function (self->srcpads[i], src_query);
    gst_element_add_pad (GST_ELEMENT (self), self->srcpads[i]);
  }
}

GstDissolveDecoder *
gst_dissolve_decoder_new (const GstDissolveDecoderParams *params)
{
  GstDissolveDecoder *self = g_object_new (GST_TYPE_DISSOLVE_DECODER, NULL);

  self->params = *params;
  self->params.name = g_strdup (params->name);
  return self;
}
