/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How a host hands its GL context to the core. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef void (*DissolveGlFunc) (gpointer data);

/* A host's GL context: OpenGL 2.1 or OpenGL ES 2.0, or any later version. */
typedef struct _DissolveContext DissolveContext;
struct _DissolveContext
{
  /* Called while the context is current. */
  gpointer (*get_proc_address) (gpointer user_data, const gchar *name);

  /* The remaining members may be NULL. */

  /* Runs a function on the context's own thread, and waits for it. Without
   * this, the context must be current on the thread that calls the renderer. */
  void (*invoke) (gpointer user_data, DissolveGlFunc func, gpointer data);

  /* Creates a second context, which shares objects with this one and has an
   * invoke(). The renderer prepares a live stream's next look on it. */
  gboolean (*create_shared) (
      gpointer user_data, DissolveContext *shared, GError **error);

  /* Called when the renderer no longer needs the context. */
  GDestroyNotify destroy;
  gpointer user_data;
};

static inline void
dissolve_context_invoke (
    const DissolveContext *context, DissolveGlFunc func, gpointer data)
{
  if (context->invoke)
    context->invoke (context->user_data, func, data);
  else
    func (data);
}

static inline void
dissolve_context_clear (DissolveContext *context)
{
  if (context->destroy)
    context->destroy (context->user_data);
  *context = (DissolveContext){ 0 };
}

G_END_DECLS
