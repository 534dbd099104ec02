/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gl-context.h"

typedef struct
{
  DissolveGlFunc func;
  gpointer data;
} Call;

static gpointer
get_proc_address (gpointer context, const gchar *name)
{
  return gst_gl_context_get_proc_address (context, name);
}

static void
call_in_gl_thread (GstGLContext *context, gpointer data)
{
  const Call *call = data;

  call->func (call->data);
}

static void
invoke (gpointer context, DissolveGlFunc func, gpointer data)
{
  gst_gl_context_thread_add (context, call_in_gl_thread, &(Call){ func, data });
}

/* The new context is not added to the display, so no other element picks it
 * up. */
static gboolean
create_shared (gpointer context, DissolveContext *shared, GError **error)
{
  g_autoptr (GstGLContext) second =
      gst_gl_context_new (GST_GL_CONTEXT (context)->display);

  if (!second || !gst_gl_context_create (second, context, error))
    return FALSE;
  *shared = gst_dissolve_context_wrap (second);
  return TRUE;
}

DissolveContext
gst_dissolve_context_wrap (GstGLContext *context)
{
  return (DissolveContext){ get_proc_address, invoke, create_shared,
    gst_object_unref, gst_object_ref (context) };
}
