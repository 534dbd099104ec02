/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "aggregator.h"

#include "debug.h"
#include "queue.h"
#include "caps/formats.h"

#define GST_CAT_DEFAULT gst_dissolve_transition_debug

/* Those in the queue, and the one that is held. */
#define BUFFERS_HELD_PER_INPUT (GST_DISSOLVE_QUEUE_MOST_FRAMES + 1)

enum
{
  PROP_FORCE_LIVE = 1
};

typedef struct
{
  /* Recursive, because asking for a display can call set_context. */
  GRecMutex lock;
  GstGLDisplay *display;
  GstGLContext *context;
  GstGLContext *application_context;

  gint held_downstream; /* atomic */
} GstGLDissolveAggregatorPrivate;

#define gst_gl_dissolve_aggregator_parent_class parent_class
G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (
    GstGLDissolveAggregator, gst_gl_dissolve_aggregator, GST_TYPE_AGGREGATOR);

static GstGLDissolveAggregatorPrivate *
private_of (gpointer self)
{
  return gst_gl_dissolve_aggregator_get_instance_private (self);
}

static GstGLContext *
context_of_display (GstGLDisplay *display, GstGLContext *share, GError **error)
{
  GstGLContext *context = NULL;

  GST_OBJECT_LOCK (display);
  do {
    gst_clear_object (&context);
    context = gst_gl_display_get_gl_context_for_thread (display, NULL);
    if (!context &&
        !gst_gl_display_create_context (display, share, &context, error)) {
      gst_clear_object (&context);
      break;
    }
  } while (!gst_gl_display_add_context (display, context));
  GST_OBJECT_UNLOCK (display);
  return context;
}

GstGLContext *
gst_gl_dissolve_aggregator_get_context (GstGLDissolveAggregator *self)
{
  GstGLDissolveAggregatorPrivate *priv = private_of (self);
  g_autoptr (GstGLContext) neighbours = NULL;
  g_autoptr (GError) error = NULL;

  g_rec_mutex_lock (&priv->lock);
  if (!priv->context && priv->display) {
    /* A neighbour may be asking us the same thing. */
    g_rec_mutex_unlock (&priv->lock);
    if (!gst_gl_query_local_gl_context (
            GST_ELEMENT (self), GST_PAD_SRC, &neighbours))
      gst_gl_query_local_gl_context (
          GST_ELEMENT (self), GST_PAD_SINK, &neighbours);
    g_rec_mutex_lock (&priv->lock);
  }
  if (!priv->context && priv->display) {
    if (neighbours && neighbours->display == priv->display)
      priv->context = g_steal_pointer (&neighbours);
    else
      priv->context =
          context_of_display (priv->display, priv->application_context, &error);
  }
  GstGLContext *context = priv->context ? gst_object_ref (priv->context) : NULL;
  g_rec_mutex_unlock (&priv->lock);

  if (error)
    GST_ELEMENT_ERROR (
        self, RESOURCE, NOT_FOUND, ("%s", error->message), (NULL));
  return context;
}

static void
gst_gl_dissolve_aggregator_set_context (
    GstElement *element, GstContext *context)
{
  GstGLDissolveAggregatorPrivate *priv = private_of (element);

  g_rec_mutex_lock (&priv->lock);
  gst_gl_handle_set_context (
      element, context, &priv->display, &priv->application_context);
  if (priv->display)
    gst_gl_display_filter_gl_api (priv->display, GST_DISSOLVE_GL_APIS);
  if (priv->context && priv->context->display != priv->display) {
    gst_clear_object (&priv->context);
    gst_pad_mark_reconfigure (GST_AGGREGATOR_SRC_PAD (element));
  }
  g_rec_mutex_unlock (&priv->lock);

  GST_ELEMENT_CLASS (parent_class)->set_context (element, context);
}

static gboolean
answer_context_query (GstAggregator *aggregator, GstQuery *query)
{
  GstGLDissolveAggregatorPrivate *priv = private_of (aggregator);

  if (GST_QUERY_TYPE (query) != GST_QUERY_CONTEXT)
    return FALSE;

  g_rec_mutex_lock (&priv->lock);
  const gboolean answered =
      gst_gl_handle_context_query (GST_ELEMENT (aggregator), query,
          priv->display, priv->context, priv->application_context);
  g_rec_mutex_unlock (&priv->lock);
  return answered;
}

static gboolean
gst_gl_dissolve_aggregator_src_query (
    GstAggregator *aggregator, GstQuery *query)
{
  return answer_context_query (aggregator, query) ||
      GST_AGGREGATOR_CLASS (parent_class)->src_query (aggregator, query);
}

static gboolean
gst_gl_dissolve_aggregator_sink_query (
    GstAggregator *aggregator, GstAggregatorPad *pad, GstQuery *query)
{
  return answer_context_query (aggregator, query) ||
      GST_AGGREGATOR_CLASS (parent_class)->sink_query (aggregator, pad, query);
}

static gboolean
configure_pool (GstBufferPool *pool, GstCaps *caps, guint size, guint min,
    guint max, gboolean with_sync_meta)
{
  GstStructure *config = gst_buffer_pool_get_config (pool);

  gst_buffer_pool_config_set_params (config, caps, size, min, max);
  gst_buffer_pool_config_add_option (config, GST_BUFFER_POOL_OPTION_VIDEO_META);
  if (with_sync_meta)
    gst_buffer_pool_config_add_option (
        config, GST_BUFFER_POOL_OPTION_GL_SYNC_META);
  return gst_buffer_pool_set_config (pool, config);
}

/* Puts a new GL pool first in the query. */
static gboolean
offer_pool (GstAggregator *aggregator, GstQuery *query, guint min, guint max)
{
  g_autoptr (GstGLContext) context = gst_gl_dissolve_aggregator_get_context (
      GST_GL_DISSOLVE_AGGREGATOR (aggregator));
  GstCaps *caps = NULL;
  GstVideoInfo info;

  gst_query_parse_allocation (query, &caps, NULL);
  if (!context || !caps || !gst_video_info_from_caps (&info, caps))
    return FALSE;

  g_autoptr (GstBufferPool) pool = gst_gl_buffer_pool_new (context);
  if (!configure_pool (pool, caps, info.size, min, max,
          gst_query_find_allocation_meta (
              query, GST_GL_SYNC_META_API_TYPE, NULL)))
    return FALSE;

  if (gst_query_get_n_allocation_pools (query) > 0)
    gst_query_set_nth_allocation_pool (query, 0, pool, info.size, min, max);
  else
    gst_query_add_allocation_pool (query, pool, info.size, min, max);
  return TRUE;
}

static gboolean
gst_gl_dissolve_aggregator_propose_allocation (GstAggregator *aggregator,
    GstAggregatorPad *pad, GstQuery *decide_query, GstQuery *query)
{
  /* At either end of the dissolve an input's frames go on downstream. */
  const guint held_downstream =
      g_atomic_int_get (&private_of (aggregator)->held_downstream);

  gst_query_add_allocation_meta (query, GST_GL_SYNC_META_API_TYPE, NULL);
  return offer_pool (
      aggregator, query, BUFFERS_HELD_PER_INPUT + held_downstream, 0);
}

/* The base class would queue these behind a frame that may wait for minutes. */
static gboolean
gst_gl_dissolve_aggregator_sink_query_pre_queue (
    GstAggregator *aggregator, GstAggregatorPad *pad, GstQuery *query)
{
  if (GST_QUERY_TYPE (query) == GST_QUERY_ALLOCATION)
    return gst_gl_dissolve_aggregator_propose_allocation (
        aggregator, pad, NULL, query);
  return GST_QUERY_TYPE (query) == GST_QUERY_DRAIN ||
      GST_AGGREGATOR_CLASS (parent_class)
          ->sink_query_pre_queue (aggregator, pad, query);
}

static gboolean
ask_to_reallocate (GstElement *element, GstPad *pad, gpointer unused)
{
  gst_gl_dissolve_queue_ask_to_reallocate (GST_GL_DISSOLVE_QUEUE (pad));
  return TRUE;
}

static gboolean
gst_gl_dissolve_aggregator_decide_allocation (
    GstAggregator *aggregator, GstQuery *query)
{
  gint *held_downstream = &private_of (aggregator)->held_downstream;
  guint min = 0, max = 0;

  if (gst_query_get_n_allocation_pools (query) > 0)
    gst_query_parse_nth_allocation_pool (query, 0, NULL, NULL, &min, &max);

  /* The inputs chose their pools before there was an output to ask about. */
  if ((gint) min > g_atomic_int_get (held_downstream)) {
    GST_INFO_OBJECT (aggregator, "downstream holds %u frames", min);
    g_atomic_int_set (held_downstream, (gint) min);
    gst_element_foreach_sink_pad (
        GST_ELEMENT (aggregator), ask_to_reallocate, NULL);
  }
  return offer_pool (aggregator, query, min, max);
}

static void
forget_gl (gpointer self)
{
  GstGLDissolveAggregatorPrivate *priv = private_of (self);

  g_rec_mutex_lock (&priv->lock);
  gst_clear_object (&priv->context);
  gst_clear_object (&priv->application_context);
  gst_clear_object (&priv->display);
  g_rec_mutex_unlock (&priv->lock);
}

static GstStateChangeReturn
gst_gl_dissolve_aggregator_change_state (
    GstElement *element, GstStateChange transition)
{
  GstGLDissolveAggregatorPrivate *priv = private_of (element);

  if (transition == GST_STATE_CHANGE_NULL_TO_READY) {
    if (!gst_gl_ensure_element_data (
            element, &priv->display, &priv->application_context))
      return GST_STATE_CHANGE_FAILURE;
    gst_gl_display_filter_gl_api (priv->display, GST_DISSOLVE_GL_APIS);
  }

  const GstStateChangeReturn result =
      GST_ELEMENT_CLASS (parent_class)->change_state (element, transition);
  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY)
    g_atomic_int_set (&priv->held_downstream, 0);
  if (transition == GST_STATE_CHANGE_READY_TO_NULL)
    forget_gl (element);
  return result;
}

static void
gst_gl_dissolve_aggregator_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  gst_aggregator_set_force_live (
      GST_AGGREGATOR (object), g_value_get_boolean (value));
}

static void
gst_gl_dissolve_aggregator_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  g_value_set_boolean (
      value, gst_aggregator_get_force_live (GST_AGGREGATOR (object)));
}

static void
gst_gl_dissolve_aggregator_finalize (GObject *object)
{
  forget_gl (object);
  g_rec_mutex_clear (&private_of (object)->lock);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
gst_gl_dissolve_aggregator_class_init (GstGLDissolveAggregatorClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstAggregatorClass *aggregator_class = GST_AGGREGATOR_CLASS (klass);

  object_class->set_property = gst_gl_dissolve_aggregator_set_property;
  object_class->get_property = gst_gl_dissolve_aggregator_get_property;
  object_class->finalize = gst_gl_dissolve_aggregator_finalize;
  g_object_class_install_property (object_class, PROP_FORCE_LIVE,
      g_param_spec_boolean ("force-live", "Force live",
          "Keep to the clock, and wait for no input, even if none is live",
          FALSE,
          G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | G_PARAM_CONSTRUCT_ONLY));

  element_class->set_context = gst_gl_dissolve_aggregator_set_context;
  element_class->change_state = gst_gl_dissolve_aggregator_change_state;
  aggregator_class->src_query = gst_gl_dissolve_aggregator_src_query;
  aggregator_class->sink_query = gst_gl_dissolve_aggregator_sink_query;
  aggregator_class->sink_query_pre_queue =
      gst_gl_dissolve_aggregator_sink_query_pre_queue;
  aggregator_class->propose_allocation =
      gst_gl_dissolve_aggregator_propose_allocation;
  aggregator_class->decide_allocation =
      gst_gl_dissolve_aggregator_decide_allocation;
}

static void
gst_gl_dissolve_aggregator_init (GstGLDissolveAggregator *self)
{
  g_rec_mutex_init (&private_of (self)->lock);
}
