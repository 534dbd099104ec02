/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The GL context that an element with no GL base class shares with its
 * neighbors, and the buffer pools of that context. Hold no lock when calling
 * these. */

#pragma once

#include <gst/gl/gl.h>

G_BEGIN_DECLS

typedef struct
{
  GstElement *element;
  /* Recursive, because asking for a display can call set_context. */
  GRecMutex lock;
  GstGLDisplay *display;
  GstGLContext *context, *application_context;
} GstDissolveGL;

/* For going to the READY state and back. */
gboolean gst_dissolve_gl_open (GstDissolveGL *gl);
void gst_dissolve_gl_close (GstDissolveGL *gl);

/* Finds or makes the context, and returns a reference. Returns NULL in the NULL
 * state, or after posting an error. */
GstGLContext *gst_dissolve_gl_get_context (GstDissolveGL *gl);
/* Returns TRUE if the old context no longer applies. */
gboolean gst_dissolve_gl_set_context (GstDissolveGL *gl, GstContext *context);
gboolean gst_dissolve_gl_query_context (GstDissolveGL *gl, GstQuery *query);

/* Makes a pool for the caps of an allocation query, or returns NULL. */
GstBufferPool *gst_dissolve_gl_create_pool (
    GstDissolveGL *gl, GstQuery *query, guint min, guint max, guint *size);

G_END_DECLS
