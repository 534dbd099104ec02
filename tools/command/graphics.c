/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "graphics.h"

#include <gst/gl/gl.h>

#include "chain.h"
#include "report.h"

static GstGLDisplay *display;

/* A variable may outlive its screen, as in tmux, so the screen is tried. */
static GstGLDisplay *
open_screen (void)
{
  const GstGLDisplayType types =
      (g_getenv ("DISPLAY") ? GST_GL_DISPLAY_TYPE_X11 : 0) |
      (g_getenv ("WAYLAND_DISPLAY") ? GST_GL_DISPLAY_TYPE_WAYLAND : 0);

  return types ? gst_gl_display_new_with_type (types) : NULL;
}

void
graphics_open (gboolean needs_window)
{
  display = !needs_window && g_getenv ("GST_GL_WINDOW") ? gst_gl_display_new ()
                                                        : open_screen ();
  if (!display && needs_window)
    fail (NULL, "there is no display to play on; name a file with -o");
  if (!display)
    display = gst_gl_display_new_with_type (GST_GL_DISPLAY_TYPE_EGL_DEVICE);
  if (!display)
    fail (NULL, "there is no OpenGL; install Mesa's EGL or a GPU's driver");
}

GstElement *
graphics_new_pipeline (void)
{
  GstElement *pipeline = gst_pipeline_new (NULL);
  g_autoptr (GstContext) context =
      gst_context_new (GST_GL_DISPLAY_CONTEXT_TYPE, TRUE);

  gst_context_set_gl_display (context, display);
  gst_element_set_context (pipeline, context);
  return pipeline;
}

GstCaps *
graphics_get_formats (void)
{
  GstElement *pipeline = graphics_new_pipeline ();
  GstElement *transition =
      chain_add (pipeline, NULL, "gldissolvetransition", NULL);
  g_autoptr (GstPad) pad =
      gst_element_request_pad_simple (transition, "sink_%u");

  set_subject (pipeline, "OpenGL");
  report_errors_of (pipeline, FALSE);
  gst_element_set_state (pipeline, GST_STATE_READY);
  GstCaps *formats = gst_pad_query_caps (pad, NULL);
  chain_close (pipeline);
  return formats;
}
