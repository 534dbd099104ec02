/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "host.h"

#include <string.h>

#include "frame.h"
#include "gl.h"

static Host host;
static FakeGpu fake;
static DissolveContext own, shared;
static DissolveGl real;
static gint64 now;
static GThread *host_thread;

/* llvmpipe can crash when two contexts work at once, so they take turns. */
static GRecMutex turn;
static gboolean is_on_shared;

/* The linker sends the core's calls of g_get_monotonic_time() here. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
gint64 __wrap_g_get_monotonic_time (void);

gint64
__wrap_g_get_monotonic_time (void)
{
  return now;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static const GLchar *
fake_GetString (GLenum name)
{
  if (name == GL_RENDERER && fake.renderer)
    return fake.renderer;
  return name == GL_VENDOR && fake.vendor ? fake.vendor : real.GetString (name);
}

static void
fake_GetIntegerv (GLenum name, GLint *values)
{
  real.GetIntegerv (name, values);
  if (name == GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS && fake.has_no_vertex_textures)
    values[0] = 0;
}

static void
fake_GetFloatv (GLenum name, GLfloat *values)
{
  real.GetFloatv (name, values);
  if ((name == GL_POINT_SIZE_RANGE || name == GL_ALIASED_POINT_SIZE_RANGE) &&
      fake.max_point_size > 0)
    values[1] = fake.max_point_size;
}

static void
fake_DrawArrays (GLenum mode, GLint first, GLsizei count)
{
  now += fake.draw_microseconds;
  real.DrawArrays (mode, first, count);
}

static void
fake_DispatchCompute (GLuint x, GLuint y, GLuint z)
{
  now += fake.dispatch_microseconds;
  real.DispatchCompute (x, y, z);
}

static GLuint
fake_CreateProgram (void)
{
  g_atomic_int_inc (
      is_on_shared ? &host.programs_made_on_shared : &host.programs_made);
  g_atomic_int_inc (&host.live_objects);
  return real.CreateProgram ();
}

static void
fake_DeleteProgram (GLuint program)
{
  g_atomic_int_add (&host.live_objects, -1);
  real.DeleteProgram (program);
}

static void
fake_GenTextures (GLsizei n, GLuint *names)
{
  g_atomic_int_add (&host.live_objects, n);
  real.GenTextures (n, names);
}

static void
fake_DeleteTextures (GLsizei n, const GLuint *names)
{
  for (GLsizei i = 0; i < n; i++)
    g_atomic_int_add (&host.live_objects, names[i] ? -1 : 0);
  real.DeleteTextures (n, names);
}

static gpointer
get_proc_address (gpointer context, const gchar *name)
{
  /* clang-format off */
#define FAKED(Call) \
  if (g_str_equal (name, "gl" #Call)) \
    return fake_##Call;
  FAKED (GetString) FAKED (GetIntegerv) FAKED (GetFloatv) FAKED (DrawArrays)
  FAKED (DispatchCompute) FAKED (CreateProgram) FAKED (DeleteProgram)
  FAKED (GenTextures) FAKED (DeleteTextures)
  return own.get_proc_address (own.user_data, name);
  /* clang-format on */
}

static void
finish (gpointer unused)
{
  real.Finish ();
}

static void
note_thread_exit (gpointer unused)
{
  g_atomic_int_add (&host.live_threads, -1);
}

static void
invoke (gpointer context, DissolveGlFunc func, gpointer data)
{
  static GPrivate is_counted = G_PRIVATE_INIT (note_thread_exit);

  if (g_thread_self () != host_thread && !g_private_get (&is_counted)) {
    g_private_set (&is_counted, &host);
    g_atomic_int_inc (&host.live_threads);
  }
  g_rec_mutex_lock (&turn);
  is_on_shared = context == &shared;
  dissolve_context_invoke (context, func, data);
  dissolve_context_invoke (context, finish, NULL);
  g_rec_mutex_unlock (&turn);
}

static void
close_context (gpointer context)
{
  dissolve_context_clear (context);
}

static gboolean
create_shared (gpointer unused, DissolveContext *context, GError **error)
{
  *context = (DissolveContext){ get_proc_address, invoke, NULL, close_context,
    &shared };
  return own.create_shared (own.user_data, &shared, error);
}

Host *
host_open (FakeGpu gpu)
{
  fake = gpu;
  host_thread = g_thread_self ();
  own = open_context ();
  g_assert_true (dissolve_gl_load (&real, &own, NULL));
  host = (Host){ { get_proc_address, invoke, create_shared, NULL, &own },
    .gl = real };
  return &host;
}

void
host_close (Host *self)
{
  g_assert_null (shared.user_data);
  g_assert_cmpint (self->live_objects, ==, 0);
  /* A host may unload GL next. */
  g_assert_cmpint (g_atomic_int_get (&self->live_threads), ==, 0);
  dissolve_context_clear (&own);
}

static void
upload (gpointer data)
{
  DissolveFrame *frame = data;
  DissolvePlane *plane = &frame->planes[0];

  real.GenTextures (1, &plane->texture);
  real.BindTexture (GL_TEXTURE_2D, plane->texture);
  real.TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  real.TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  real.TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  real.TexImage2D (GL_TEXTURE_2D, 0, real.is_es ? GL_RGBA : GL_RGBA8,
      frame->width, frame->height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
  for (gint y = 0; y < frame->height; y++)
    real.TexSubImage2D (GL_TEXTURE_2D, 0, 0, y, frame->width, 1, GL_RGBA,
        GL_UNSIGNED_BYTE, frame_at (frame, 0, y));
}

static void
download (gpointer data)
{
  const DissolveFrame *frame = data;
  GLuint framebuffer = 0;

  real.GenFramebuffers (1, &framebuffer);
  real.BindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  real.FramebufferTexture2D (GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0,
      GL_TEXTURE_2D, frame->planes[0].texture, 0);
  for (gint y = 0; y < frame->height; y++)
    real.ReadPixels (0, y, frame->width, 1, GL_RGBA, GL_UNSIGNED_BYTE,
        frame_at (frame, 0, y));
  real.DeleteFramebuffers (1, &framebuffer);
}

static void
delete_texture (gpointer frame)
{
  real.DeleteTextures (1, &((DissolveFrame *) frame)->planes[0].texture);
}

DissolveFrame
host_draw (Host *self, DissolveRenderer *renderer, const DissolveJob *job,
    GError **error)
{
  DissolveJob textured = *job;
  DissolveFrame *frames[] = { &textured.a, &textured.b, &textured.out };
  DissolveFrame out = textured.out = frame_like (&job->out);

  for (gsize i = 0; i < G_N_ELEMENTS (frames); i++) {
    if (frames[i]->format)
      dissolve_context_invoke (&self->context, upload, frames[i]);
    frames[i]->planes[0].data = NULL;
  }
  out.planes[0].texture = textured.out.planes[0].texture;
  if (dissolve_renderer_draw (renderer, &textured, error))
    dissolve_context_invoke (&self->context, download, &out);
  for (gsize i = 0; i < G_N_ELEMENTS (frames); i++)
    dissolve_context_invoke (&self->context, delete_texture, frames[i]);
  return out;
}
