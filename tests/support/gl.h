/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gl/gl.h>

#include "frame.h"

/* One context for all of a process's pipelines: on GStreamer 1.22, stopping a
 * pipeline that has its own EGL display breaks the others. Aborts without GL.
 */
GstGLContext *shared_gl_context (void);
void share_gl_with (GstElement *pipeline);
void release_shared_gl (void);

void set_gl_display (GstElement *pipeline, GstGLDisplay *display);

gboolean gl_is_es (void);
gboolean gl_is_at_least (gint major, gint minor);
gboolean gl_has_compute (void);
gboolean gl_is_software (void);
/* glFinish() on the shared context. */
void gl_finish (void);

/* A copy in that context's textures. */
GstBuffer *upload_frame (const Frame *frame);

/* Counts the GL calls that are made on the shared context. */
typedef struct
{
  gint passes; /* programs made current */
  gint draws; /* not dispatches of compute shaders */
  gint programs_made;
  gint map_uploads;
  gint frame_uploads;
  gint uniform_uploads;
  gint live_objects;
  gint max_texture_size; /* if not 0, is reported in place of the GPU's */
  gint denied_width; /* GL has no memory for a texture that is this wide */
  gboolean lacks_highp; /* in fragment shaders */
} GLSpy;

/* Call it before the first frame. A later call only resets it. */
GLSpy *spy_on_gl (void);
