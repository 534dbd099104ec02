/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "context.h"

#include "caps/formats.h"
#include "debug.h"

#define GST_CAT_DEFAULT gst_dissolve_transition_debug

gboolean
gst_dissolve_gl_open (GstDissolveGL *gl)
{
  if (!gst_gl_ensure_element_data (
          gl->element, &gl->display, &gl->application_context))
    return FALSE;
  gst_gl_display_filter_gl_api (gl->display, GST_DISSOLVE_GL_APIS);
  return TRUE;
}

void
gst_dissolve_gl_close (GstDissolveGL *gl)
{
  g_rec_mutex_lock (&gl->lock);
  gst_clear_object (&gl->context);
  gst_clear_object (&gl->application_context);
  gst_clear_object (&gl->display);
  g_rec_mutex_unlock (&gl->lock);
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
gst_dissolve_gl_get_context (GstDissolveGL *gl)
{
  g_autoptr (GstGLContext) neighbors = NULL;
  g_autoptr (GError) error = NULL;

  g_rec_mutex_lock (&gl->lock);
  if (!gl->context && gl->display) {
    /* A neighbor may be asking us the same thing. */
    g_rec_mutex_unlock (&gl->lock);
    if (!gst_gl_query_local_gl_context (gl->element, GST_PAD_SRC, &neighbors))
      gst_gl_query_local_gl_context (gl->element, GST_PAD_SINK, &neighbors);
    g_rec_mutex_lock (&gl->lock);
  }
  if (!gl->context && gl->display) {
    if (neighbors && neighbors->display == gl->display)
      gl->context = g_steal_pointer (&neighbors);
    else
      gl->context =
          context_of_display (gl->display, gl->application_context, &error);
  }
  GstGLContext *context = gl->context ? gst_object_ref (gl->context) : NULL;
  g_rec_mutex_unlock (&gl->lock);

  if (error)
    GST_ELEMENT_ERROR (
        gl->element, RESOURCE, NOT_FOUND, ("%s", error->message), (NULL));
  return context;
}

gboolean
gst_dissolve_gl_set_context (GstDissolveGL *gl, GstContext *context)
{
  g_rec_mutex_lock (&gl->lock);
  gst_gl_handle_set_context (
      gl->element, context, &gl->display, &gl->application_context);
  if (gl->display)
    gst_gl_display_filter_gl_api (gl->display, GST_DISSOLVE_GL_APIS);

  const gboolean is_stale = gl->context && gl->context->display != gl->display;
  if (is_stale)
    gst_clear_object (&gl->context);
  g_rec_mutex_unlock (&gl->lock);
  return is_stale;
}

gboolean
gst_dissolve_gl_query_context (GstDissolveGL *gl, GstQuery *query)
{
  g_rec_mutex_lock (&gl->lock);
  const gboolean is_answered = gst_gl_handle_context_query (
      gl->element, query, gl->display, gl->context, gl->application_context);
  g_rec_mutex_unlock (&gl->lock);
  return is_answered;
}

GstBufferPool *
gst_dissolve_gl_create_pool (
    GstDissolveGL *gl, GstQuery *query, guint min, guint max, guint *size)
{
  g_autoptr (GstGLContext) context = gst_dissolve_gl_get_context (gl);
  GstCaps *caps = NULL;
  GstVideoInfo info;

  gst_query_parse_allocation (query, &caps, NULL);
  if (!context || !caps || !gst_video_info_from_caps (&info, caps))
    return NULL;

  g_autoptr (GstBufferPool) pool = gst_gl_buffer_pool_new (context);
  GstStructure *config = gst_buffer_pool_get_config (pool);

  *size = info.size;
  gst_buffer_pool_config_set_params (config, caps, *size, min, max);
  gst_buffer_pool_config_add_option (config, GST_BUFFER_POOL_OPTION_VIDEO_META);
  if (gst_query_find_allocation_meta (query, GST_GL_SYNC_META_API_TYPE, NULL))
    gst_buffer_pool_config_add_option (
        config, GST_BUFFER_POOL_OPTION_GL_SYNC_META);
  return gst_buffer_pool_set_config (pool, config) ? g_steal_pointer (&pool)
                                                   : NULL;
}
