/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "context.h"

#define GL_TEXTURE_2D 0x0DE1
#define GL_LINEAR 0x2601
#define GL_TEXTURE_MIN_FILTER 0x2801
#define GL_TEXTURE_WRAP_S 0x2802
#define GL_TEXTURE_WRAP_T 0x2803
#define GL_TEXTURE_BINDING_2D 0x8069
#define GL_CLAMP_TO_EDGE 0x812F

/* A context costs video memory, so all sources prepare their looks on one. */
static DissolveContext background;
static guint n_background_users;
G_LOCK_DEFINE_STATIC (background);

static void
invoke (gpointer unused, DissolveGlFunc func, gpointer data)
{
  obs_enter_graphics ();
  func (data);
  obs_leave_graphics ();
}

static void
release_background (gpointer unused)
{
  G_LOCK (background);
  if (--n_background_users == 0)
    dissolve_context_clear (&background);
  G_UNLOCK (background);
}

/* Called while OBS's context is current. */
static gboolean
create_shared (gpointer unused, DissolveContext *shared, GError **error)
{
  G_LOCK (background);
  const gboolean ok = n_background_users > 0 ||
      dissolve_egl_context_init_shared (&background, error);

  if (ok) {
    n_background_users++;
    *shared = background;
    shared->destroy = release_background;
  }
  G_UNLOCK (background);
  return ok;
}

const DissolveContext obs_context = {
  .get_proc_address = dissolve_egl_get_proc_address,
  .invoke = invoke,
  .create_shared = create_shared,
};

void
context_set_filtering (gs_texture_t *texture)
{
  void (*get) (guint, gint *) =
      dissolve_egl_get_proc_address (NULL, "glGetIntegerv");
  void (*bind) (guint, guint) =
      dissolve_egl_get_proc_address (NULL, "glBindTexture");
  void (*set) (guint, guint, gint) =
      dissolve_egl_get_proc_address (NULL, "glTexParameteri");
  const guint name = *(const guint *) gs_texture_get_obj (texture);
  gint bound = 0;

  /* libobs remembers what it has bound. */
  get (GL_TEXTURE_BINDING_2D, &bound);
  bind (GL_TEXTURE_2D, name);
  set (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  set (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  set (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  bind (GL_TEXTURE_2D, bound);
}
