/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "display.h"

#include <gst/gl/gl.h>
#if GST_GL_HAVE_PLATFORM_EGL
#include <gst/gl/egl/gstgldisplay_egl.h>
#endif

#include "debug.h"

#define GST_CAT_DEFAULT gst_dissolve_bin_debug

/* For the leaks tracer. The device's display holds an EGL display too. */
static void
mark_as_kept (GstGLDisplay *display)
{
  GST_OBJECT_FLAG_SET (display, GST_OBJECT_FLAG_MAY_BE_LEAKED);
#if GST_GL_HAVE_PLATFORM_EGL
  g_autoptr (GstObject) egl =
      GST_OBJECT (gst_gl_display_egl_from_gl_display (display));

  if (egl)
    GST_OBJECT_FLAG_SET (egl, GST_OBJECT_FLAG_MAY_BE_LEAKED);
#endif
}

/* With no window system, GStreamer falls back to EGL's default display, which
 * then fails to start. The result is never freed, because that would close the
 * device for every pipeline in the process. */
static gpointer
open_headless (gpointer unused)
{
  if (g_getenv ("GST_GL_WINDOW"))
    return NULL;

  /* Wayland's library prints an error if it is tried without these. */
  const gboolean may_be_wayland =
      g_getenv ("XDG_RUNTIME_DIR") || g_getenv ("WAYLAND_DISPLAY");
  g_autoptr (GstGLDisplay) usual = gst_gl_display_new_with_type (may_be_wayland
          ? GST_GL_DISPLAY_TYPE_ANY
          : GST_GL_DISPLAY_TYPE_ANY & ~GST_GL_DISPLAY_TYPE_WAYLAND);

  if (usual &&
      gst_gl_display_get_handle_type (usual) != GST_GL_DISPLAY_TYPE_EGL)
    return NULL;

  GstGLDisplay *display =
      gst_gl_display_new_with_type (GST_GL_DISPLAY_TYPE_EGL_DEVICE);
  if (display)
    mark_as_kept (display);
  return display;
}

static gboolean
has_display (GstElement *bin)
{
  g_autoptr (GstContext) context =
      gst_element_get_context (bin, GST_GL_DISPLAY_CONTEXT_TYPE);

  return context != NULL;
}

/* Returns FALSE once the bin has a display. */
static gboolean
ask_neighbor (GstElement *bin, GstPad *pad, gpointer unused)
{
  g_autoptr (GstQuery) query =
      gst_query_new_context (GST_GL_DISPLAY_CONTEXT_TYPE);
  GstContext *context = NULL;

  if (gst_pad_peer_query (pad, query))
    gst_query_parse_context (query, &context);
  if (context)
    gst_element_set_context (bin, context);
  return !context;
}

void
gst_dissolve_ensure_display (GstElement *bin, gboolean asks_neighbors)
{
  static GOnce once = G_ONCE_INIT;
  GstGLDisplay *headless =
      has_display (bin) ? NULL : g_once (&once, open_headless, NULL);

  if (!headless)
    return;
  if (asks_neighbors)
    gst_element_foreach_pad (bin, ask_neighbor, NULL);
  if (!has_display (bin))
    gst_element_post_message (bin,
        gst_message_new_need_context (
            GST_OBJECT (bin), GST_GL_DISPLAY_CONTEXT_TYPE));
  if (has_display (bin))
    return;

  GST_INFO_OBJECT (bin, "there is no window system, so GL is headless");
  gst_gl_element_propagate_display_context (bin, headless);
}
