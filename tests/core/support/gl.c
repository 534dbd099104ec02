/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gl.h"

#include "frame.h"
#include "offscreen/egl.h"

/* GStreamer's variable, so that one setup serves all suites. */
static gboolean
wants_es (void)
{
  return g_strcmp0 (g_getenv ("GST_GL_API"), "gles2") == 0;
}

DissolveContext
open_context (void)
{
  g_autoptr (GError) error = NULL;
  DissolveContext context;

  dissolve_egl_context_init (&context, wants_es (), &error);
  g_assert_no_error (error);
  return context;
}

DissolveOffscreen *
open_offscreen (void)
{
  const gchar *backend = g_getenv ("DISSOLVE_TEST_BACKEND");
  g_autoptr (GError) error = NULL;
  DissolveOffscreen *offscreen =
      dissolve_offscreen_new_with_api (wants_es (), &error);

  g_assert_no_error (error);
  if (backend)
    dissolve_offscreen_get_caps (offscreen)->prefers_compute =
        g_str_equal (backend, "compute");
  return offscreen;
}

DissolveFrame
draw_offscreen (DissolveOffscreen *offscreen, const DissolveJob *job)
{
  g_autoptr (GError) error = NULL;
  DissolveJob copy = *job;

  copy.out = frame_like (&job->out);
  dissolve_offscreen_draw (offscreen, &copy, &error);
  g_assert_no_error (error);
  return copy.out;
}
