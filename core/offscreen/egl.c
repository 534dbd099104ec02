/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* libEGL is opened at run time, so that a host that never draws offscreen does
 * not need it. */

#include "egl.h"

#include <gmodule.h>

#include "base/error.h"

#define LIBRARY "libEGL.so.1"
#define MAX_DEVICES 16

#define EGL_SURFACE_TYPE 0x3033
#define EGL_NONE 0x3038
#define EGL_RENDERABLE_TYPE 0x3040
#define EGL_CONTEXT_MAJOR_VERSION 0x3098
#define EGL_OPENGL_ES_API 0x30A0
#define EGL_OPENGL_API 0x30A2
#define EGL_CONTEXT_MINOR_VERSION 0x30FB
#define EGL_PLATFORM_DEVICE_EXT 0x313F
#define EGL_OPENGL_ES2_BIT 0x4
#define EGL_OPENGL_BIT 0x8

/* clang-format off */
#define EGL_FUNCS(X) \
  X (guint, BindAPI, (guint)) \
  X (guint, ChooseConfig, (gpointer, const gint *, gpointer *, gint, gint *)) \
  X (gpointer, CreateContext, (gpointer, gpointer, gpointer, const gint *)) \
  X (guint, DestroyContext, (gpointer, gpointer)) \
  X (gpointer, GetCurrentContext, (void)) \
  X (gpointer, GetCurrentDisplay, (void)) \
  X (gpointer, GetPlatformDisplayEXT, (guint, gpointer, const gint *)) \
  X (guint, Initialize, (gpointer, gint *, gint *)) \
  X (guint, MakeCurrent, (gpointer, gpointer, gpointer, gpointer)) \
  X (guint, QueryDevicesEXT, (gint, gpointer *, gint *)) \
  X (guint, ReleaseThread, (void))

/* NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define MEMBER(result, name, arguments) result (*name) arguments;

static struct
{
  gpointer (*GetProcAddress) (const gchar *);
  EGL_FUNCS (MEMBER)
} egl;
/* clang-format on */

typedef struct
{
  gboolean is_es;
  gpointer display, handle;
  gpointer share; /* the handle of the context that it shares with, or NULL */
  GThread *thread;
  GAsyncQueue *calls;
} Context;

typedef struct
{
  DissolveGlFunc func; /* NULL ends the thread */
  gpointer data;
  GAsyncQueue *done;
} Call;

/* Returns NULL if the library or one of its functions is missing. */
static gpointer
load_library (gpointer unused)
{
  GModule *module = g_module_open (LIBRARY, G_MODULE_BIND_LOCAL);
  gboolean is_complete = module &&
      g_module_symbol (
          module, "eglGetProcAddress", (gpointer *) &egl.GetProcAddress);

#define LOAD(result, name, arguments) \
  egl.name = is_complete ? egl.GetProcAddress ("egl" #name) : NULL; \
  is_complete = egl.name != NULL;
  EGL_FUNCS (LOAD)
  return is_complete ? module : NULL;
}

static gboolean
has_library (GError **error)
{
  static GOnce once = G_ONCE_INIT;

  if (g_once (&once, load_library, NULL))
    return TRUE;
  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_NO_GL,
      LIBRARY
      " is missing, or cannot list devices: install a GPU's driver, or Mesa");
  return FALSE;
}

/* A display is never terminated, as others in the process may be using it. */
static gboolean
create_on_display (Context *self, gpointer display)
{
  /* The context has no surface, so any kind will do. */
  const gint attributes[] = { EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE,
    self->is_es ? EGL_OPENGL_ES2_BIT : EGL_OPENGL_BIT, EGL_NONE };
  /* NVIDIA gives exactly the version that is named, and compute shaders need
   * the first. */
  const gint versions[][5] = {
    { EGL_CONTEXT_MAJOR_VERSION, self->is_es ? 3 : 4, EGL_CONTEXT_MINOR_VERSION,
        self->is_es ? 1 : 3, EGL_NONE },
    { EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION,
        self->is_es ? 0 : 2, EGL_NONE },
    { EGL_CONTEXT_MAJOR_VERSION, 2, EGL_NONE },
  };
  gpointer config = NULL;
  gint n_configs = 0;

  if (!egl.Initialize (display, NULL, NULL) ||
      !egl.BindAPI (self->is_es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
      !egl.ChooseConfig (display, attributes, &config, 1, &n_configs) ||
      n_configs == 0)
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (versions) && !self->handle; i++)
    self->handle =
        egl.CreateContext (display, config, self->share, versions[i]);
  if (self->handle && !egl.MakeCurrent (display, NULL, NULL, self->handle))
    egl.DestroyContext (display, g_steal_pointer (&self->handle));
  self->display = display;
  return self->handle != NULL;
}

/* GPUs are listed before the software renderer. */
static void
create (gpointer data)
{
  Context *self = data;
  gpointer devices[MAX_DEVICES];
  gint n_devices = 0;

  if (self->share) {
    create_on_display (self, self->display);
    return;
  }
  egl.QueryDevicesEXT (MAX_DEVICES, devices, &n_devices);
  for (gint i = 0; i < n_devices && !self->handle; i++)
    create_on_display (self,
        egl.GetPlatformDisplayEXT (EGL_PLATFORM_DEVICE_EXT, devices[i], NULL));
}

static gpointer
run (gpointer data)
{
  Context *self = data;

  for (Call *call; (call = g_async_queue_pop (self->calls))->func;) {
    /* The caller may free its own reference as soon as it is woken. */
    g_autoptr (GAsyncQueue) done = g_async_queue_ref (call->done);

    call->func (call->data);
    g_async_queue_push (done, call);
  }
  if (self->handle) {
    egl.MakeCurrent (self->display, NULL, NULL, NULL);
    egl.DestroyContext (self->display, self->handle);
  }
  egl.ReleaseThread ();
  return NULL;
}

static void
invoke (gpointer user_data, DissolveGlFunc func, gpointer data)
{
  Context *self = user_data;

  if (g_thread_self () == self->thread) {
    func (data);
    return;
  }

  g_autoptr (GAsyncQueue) done = g_async_queue_new ();
  Call call = { func, data, done };

  g_async_queue_push (self->calls, &call);
  g_async_queue_pop (done);
}

static void
destroy (gpointer user_data)
{
  Context *self = user_data;
  Call end = { 0 };

  g_async_queue_push (self->calls, &end);
  g_thread_join (self->thread);
  g_async_queue_unref (self->calls);
  g_free (self);
}

gpointer
dissolve_egl_get_proc_address (gpointer unused, const gchar *name)
{
  return has_library (NULL) ? egl.GetProcAddress (name) : NULL;
}

static gboolean create_shared (
    gpointer user_data, DissolveContext *shared, GError **error);

static gboolean
start (DissolveContext *context, Context settings, GError **error)
{
  Context *self = g_memdup2 (&settings, sizeof settings);

  self->calls = g_async_queue_new ();
  self->thread = g_thread_new ("dissolve-gl", run, self);
  *context = (DissolveContext){ dissolve_egl_get_proc_address, invoke,
    create_shared, destroy, self };
  invoke (self, create, self);
  if (self->handle)
    return TRUE;
  dissolve_context_clear (context);
  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_NO_GL,
      "No EGL device gives a GL context: install a GPU's driver, or Mesa");
  return FALSE;
}

static gboolean
create_shared (gpointer user_data, DissolveContext *shared, GError **error)
{
  const Context *self = user_data;

  return start (shared,
      (Context){ .is_es = self->is_es,
          .display = self->display,
          .share = self->handle },
      error);
}

gboolean
dissolve_egl_context_init (
    DissolveContext *context, gboolean is_es, GError **error)
{
  return has_library (error) &&
      start (context, (Context){ .is_es = is_es }, error);
}

gboolean
dissolve_egl_context_init_shared (DissolveContext *context, GError **error)
{
  return has_library (error) &&
      start (context,
          (Context){ .display = egl.GetCurrentDisplay (),
              .share = egl.GetCurrentContext () },
          error);
}
