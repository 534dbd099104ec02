/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gl/gl.h>

#include "request.h"

G_BEGIN_DECLS

#define GST_DISSOLVE_GL_APIS \
  (GST_GL_API_OPENGL | GST_GL_API_OPENGL3 | GST_GL_API_GLES2)

/* Turns requests into frames on one GL context. Call it from one thread at a
 * time; it moves to the GL thread by itself, once for each call. */
typedef struct _GstDissolveRenderer GstDissolveRenderer;

GstDissolveRenderer *gst_dissolve_renderer_new (GstGLContext *context);
void gst_dissolve_renderer_free (GstDissolveRenderer *renderer);

GstGLContext *gst_dissolve_renderer_get_context (
    const GstDissolveRenderer *renderer);

/* Waits on the inputs' sync meta, draws, and sets the output's. A request with
 * no output buffer only compiles and uploads what it would need, so that the
 * first frame of a dissolve is not late. */
gboolean gst_dissolve_renderer_run (GstDissolveRenderer *renderer,
    const GstDissolveRequest *request, GError **error);

gboolean gst_dissolve_renderer_used_compute (
    const GstDissolveRenderer *renderer);

G_END_DECLS
