/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gl/gl.h>

#include "frame.h"

/* All pipelines in a process share this context. On GStreamer 1.22, stopping a
 * pipeline that has its own EGL display breaks the others. Aborts if there is
 * no GL. */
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

/* Returns a copy of the frame in GL memory of the shared context. */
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
  gint max_texture_size; /* if not 0, replaces GL_MAX_TEXTURE_SIZE */
  gint denied_width; /* textures of this width fail with GL_OUT_OF_MEMORY */
  gboolean lacks_highp; /* report no highp in fragment shaders */
} GLSpy;

/* Call this before the first frame. A later call only resets the fields. */
GLSpy *spy_on_gl (void);
