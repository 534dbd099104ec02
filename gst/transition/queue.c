/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "queue.h"

typedef struct
{
  GstPadChainFunction base_chain;
  GstPadActivateModeFunction base_activate;

  GMutex lock;
  GCond changed;
  guint n_frames; /* in the base class, or on their way into it */
  gboolean is_live, is_flushing, is_closed;
  GstFlowReturn closed_flow;
  GstBufferPool *latest_pool;

  gint must_reallocate; /* atomic */

  GMutex event_lock;
  GQueue noted_events; /* only compared */
} GstGLDissolveQueuePrivate;

#define gst_gl_dissolve_queue_parent_class parent_class
G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (
    GstGLDissolveQueue, gst_gl_dissolve_queue, GST_TYPE_AGGREGATOR_PAD);

static GstGLDissolveQueuePrivate *
private_of (gpointer self)
{
  return gst_gl_dissolve_queue_get_instance_private (self);
}

static GstFlowReturn
gst_gl_dissolve_queue_chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GstGLDissolveQueuePrivate *priv = private_of (pad);

  g_mutex_lock (&priv->lock);
  gst_object_replace (
      (GstObject **) &priv->latest_pool, GST_OBJECT_CAST (buffer->pool));
  while (priv->n_frames >= GST_DISSOLVE_QUEUE_MOST_FRAMES && !priv->is_live &&
      !priv->is_flushing && !priv->is_closed)
    g_cond_wait (&priv->changed, &priv->lock);

  const gboolean is_closed = priv->is_closed && !priv->is_flushing;
  const gboolean is_wanted = !is_closed || priv->n_frames == 0;
  const GstFlowReturn answer = is_closed ? priv->closed_flow : GST_FLOW_OK;
  priv->n_frames += is_wanted && !gst_dissolve_is_gap (buffer);
  g_mutex_unlock (&priv->lock);

  if (!is_wanted) {
    gst_buffer_unref (buffer);
    return answer;
  }

  const GstFlowReturn flow = priv->base_chain (pad, parent, buffer);
  if (g_atomic_int_compare_and_exchange (&priv->must_reallocate, TRUE, FALSE))
    gst_pad_push_event (pad, gst_event_new_reconfigure ());
  return flow == GST_FLOW_OK ? answer : flow;
}

void
gst_gl_dissolve_queue_ask_to_reallocate (GstGLDissolveQueue *queue)
{
  g_atomic_int_set (&private_of (queue)->must_reallocate, TRUE);
}

void
gst_gl_dissolve_queue_set_live (GstGLDissolveQueue *queue, gboolean is_live)
{
  GstGLDissolveQueuePrivate *priv = private_of (queue);

  g_mutex_lock (&priv->lock);
  priv->is_live = is_live;
  g_cond_broadcast (&priv->changed);
  g_mutex_unlock (&priv->lock);
}

guint
gst_gl_dissolve_queue_get_length (GstGLDissolveQueue *queue)
{
  GstGLDissolveQueuePrivate *priv = private_of (queue);

  g_mutex_lock (&priv->lock);
  const guint length = priv->n_frames;
  g_mutex_unlock (&priv->lock);
  return length;
}

GstBufferPool *
gst_gl_dissolve_queue_get_latest_pool (GstGLDissolveQueue *queue)
{
  GstGLDissolveQueuePrivate *priv = private_of (queue);

  g_mutex_lock (&priv->lock);
  GstBufferPool *pool =
      priv->latest_pool ? gst_object_ref (priv->latest_pool) : NULL;
  g_mutex_unlock (&priv->lock);
  return pool;
}

gboolean
gst_gl_dissolve_queue_drop (GstGLDissolveQueue *queue)
{
  GstGLDissolveQueuePrivate *priv = private_of (queue);
  g_autoptr (GstBuffer) buffer =
      gst_aggregator_pad_pop_buffer (GST_AGGREGATOR_PAD (queue));

  g_mutex_lock (&priv->lock);
  if (buffer && !gst_dissolve_is_gap (buffer) && priv->n_frames > 0)
    priv->n_frames--;
  g_cond_broadcast (&priv->changed);
  g_mutex_unlock (&priv->lock);
  return buffer != NULL;
}

gboolean
gst_gl_dissolve_queue_close (GstGLDissolveQueue *queue, GstFlowReturn flow)
{
  GstGLDissolveQueuePrivate *priv = private_of (queue);

  g_mutex_lock (&priv->lock);
  priv->is_closed = TRUE;
  priv->closed_flow = flow;
  g_cond_broadcast (&priv->changed);
  g_mutex_unlock (&priv->lock);

  while (gst_gl_dissolve_queue_get_length (queue) > 1)
    if (!gst_gl_dissolve_queue_drop (queue))
      return FALSE;
  return TRUE;
}

void
gst_gl_dissolve_queue_begin_flush (GstGLDissolveQueue *queue)
{
  GstGLDissolveQueuePrivate *priv = private_of (queue);

  g_mutex_lock (&priv->lock);
  priv->is_flushing = TRUE;
  gst_clear_object (&priv->latest_pool);
  g_cond_broadcast (&priv->changed);
  g_mutex_unlock (&priv->lock);
}

void
gst_gl_dissolve_queue_end_flush (GstGLDissolveQueue *queue)
{
  GstGLDissolveQueuePrivate *priv = private_of (queue);

  g_mutex_lock (&priv->event_lock);
  g_queue_clear (&priv->noted_events);
  g_mutex_unlock (&priv->event_lock);

  g_mutex_lock (&priv->lock);
  priv->is_flushing = priv->is_closed = FALSE;
  priv->n_frames = 0;
  g_mutex_unlock (&priv->lock);
}

void
gst_gl_dissolve_queue_note_event (GstGLDissolveQueue *queue, GstEvent *event)
{
  GstGLDissolveQueuePrivate *priv = private_of (queue);

  g_mutex_lock (&priv->event_lock);
  g_queue_push_tail (&priv->noted_events, event);
  g_mutex_unlock (&priv->event_lock);
}

gboolean
gst_gl_dissolve_queue_handle_event (GstGLDissolveQueue *queue,
    GstAggregator *element, GstEvent *event,
    gboolean (*handle) (GstAggregator *, GstAggregatorPad *, GstEvent *))
{
  GstGLDissolveQueuePrivate *priv = private_of (queue);
  gboolean result = FALSE;

  g_mutex_lock (&priv->event_lock);
  if (g_queue_remove (&priv->noted_events, event))
    result = handle (element, GST_AGGREGATOR_PAD (queue), event);
  else
    gst_event_unref (event);
  g_mutex_unlock (&priv->event_lock);
  return result;
}

static gboolean
gst_gl_dissolve_queue_activate (
    GstPad *pad, GstObject *parent, GstPadMode mode, gboolean active)
{
  const gboolean result =
      private_of (pad)->base_activate (pad, parent, mode, active);

  if (active)
    gst_gl_dissolve_queue_end_flush (GST_GL_DISSOLVE_QUEUE (pad));
  else
    gst_gl_dissolve_queue_begin_flush (GST_GL_DISSOLVE_QUEUE (pad));
  return result;
}

static void
gst_gl_dissolve_queue_constructed (GObject *object)
{
  GstGLDissolveQueuePrivate *priv = private_of (object);
  GstPad *pad = GST_PAD (object);

  G_OBJECT_CLASS (parent_class)->constructed (object);
  priv->base_chain = GST_PAD_CHAINFUNC (pad);
  priv->base_activate = GST_PAD_ACTIVATEMODEFUNC (pad);
  gst_pad_set_chain_function (pad, gst_gl_dissolve_queue_chain);
  gst_pad_set_activatemode_function (pad, gst_gl_dissolve_queue_activate);
}

static void
gst_gl_dissolve_queue_finalize (GObject *object)
{
  GstGLDissolveQueuePrivate *priv = private_of (object);

  gst_clear_object (&priv->latest_pool);
  g_queue_clear (&priv->noted_events);
  g_mutex_clear (&priv->event_lock);
  g_cond_clear (&priv->changed);
  g_mutex_clear (&priv->lock);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
gst_gl_dissolve_queue_class_init (GstGLDissolveQueueClass *klass)
{
  G_OBJECT_CLASS (klass)->constructed = gst_gl_dissolve_queue_constructed;
  G_OBJECT_CLASS (klass)->finalize = gst_gl_dissolve_queue_finalize;
}

static void
gst_gl_dissolve_queue_init (GstGLDissolveQueue *queue)
{
  GstGLDissolveQueuePrivate *priv = private_of (queue);

  g_mutex_init (&priv->lock);
  g_cond_init (&priv->changed);
  g_mutex_init (&priv->event_lock);
}
