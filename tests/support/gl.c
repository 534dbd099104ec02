/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gl.h"

#include <gst/gl/gstglfuncs.h>

static GstGLContext *shared;

GstGLContext *
shared_gl_context (void)
{
  if (!shared) {
    g_autoptr (GstGLDisplay) display = gst_gl_display_new ();
    g_autoptr (GError) error = NULL;

    GST_OBJECT_LOCK (display);
    if (!gst_gl_display_create_context (display, NULL, &shared, &error))
      g_error ("No GL: %s", error ? error->message : "no context");
    gst_gl_display_add_context (display, shared);
    GST_OBJECT_UNLOCK (display);
  }
  return shared;
}

void
set_gl_display (GstElement *pipeline, GstGLDisplay *display)
{
  g_autoptr (GstContext) context =
      gst_context_new (GST_GL_DISPLAY_CONTEXT_TYPE, TRUE);

  gst_context_set_gl_display (context, display);
  gst_element_set_context (pipeline, context);
}

void
share_gl_with (GstElement *pipeline)
{
  set_gl_display (pipeline, shared_gl_context ()->display);
}

void
release_shared_gl (void)
{
  gst_clear_object (&shared);
}

gboolean
gl_is_es (void)
{
  return gst_gl_context_get_gl_api (shared_gl_context ()) == GST_GL_API_GLES2;
}

gboolean
gl_is_at_least (gint major, gint minor)
{
  return gst_gl_context_check_gl_version (
      shared_gl_context (), GST_GL_API_ANY, major, minor);
}

gboolean
gl_has_compute (void)
{
  return gl_is_es () ? gl_is_at_least (3, 1) : gl_is_at_least (4, 3);
}

static void
read_renderer (GstGLContext *context, gpointer name)
{
  *(const GLubyte **) name = context->gl_vtable->GetString (GL_RENDERER);
}

gboolean
gl_is_software (void)
{
  const gchar *name = NULL;

  gst_gl_context_thread_add (shared_gl_context (), read_renderer, &name);
  return name && g_str_has_prefix (name, "llvmpipe");
}

static void
finish (GstGLContext *context, gpointer unused)
{
  context->gl_vtable->Finish ();
}

void
gl_finish (void)
{
  gst_gl_context_thread_add (shared_gl_context (), finish, NULL);
}

GstBuffer *
upload_frame (const Frame *frame)
{
  g_autoptr (GstBufferPool) pool =
      gst_gl_buffer_pool_new (shared_gl_context ());
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&frame->info);
  GstStructure *config = gst_buffer_pool_get_config (pool);
  GstBuffer *buffer = NULL;
  g_autoptr (GstBuffer) plain = frame_to_buffer (frame);
  GstVideoFrame from, mapped;

  gst_buffer_pool_config_set_params (config, caps, frame->info.size, 0, 0);
  gst_buffer_pool_config_add_option (config, GST_BUFFER_POOL_OPTION_VIDEO_META);
  g_assert_true (gst_buffer_pool_set_config (pool, config) &&
      gst_buffer_pool_set_active (pool, TRUE));
  gst_buffer_pool_acquire_buffer (pool, &buffer, NULL);
  g_assert_true (
      gst_video_frame_map (&from, &frame->info, plain, GST_MAP_READ));
  g_assert_true (
      gst_video_frame_map (&mapped, &frame->info, buffer, GST_MAP_WRITE));
  gst_video_frame_copy (&mapped, &from);
  gst_video_frame_unmap (&mapped);
  gst_video_frame_unmap (&from);

  g_assert_true (gst_video_frame_map (
      &mapped, &frame->info, buffer, GST_MAP_READ | GST_MAP_GL));
  gst_video_frame_unmap (&mapped);
  gst_buffer_pool_set_active (pool, FALSE);
  return buffer;
}

static GLSpy spy;
static GstGLFuncs real;
static gboolean is_out_of_memory;

static gint
count_names (GLsizei n, const GLuint *names)
{
  gint count = 0;

  for (GLsizei i = 0; i < n; i++)
    count += names[i] != 0;
  return count;
}

/* clang-format off */
#define SPY_ON_OBJECTS(Kind) \
  static void GSTGLAPI \
  spy_Gen##Kind (GLsizei n, GLuint *names) \
  { \
    real.Gen##Kind (n, names); \
    g_atomic_int_add (&spy.live_objects, n); \
  } \
  static void GSTGLAPI \
  spy_Delete##Kind (GLsizei n, const GLuint *names) \
  { \
    real.Delete##Kind (n, (GLuint *) names); \
    g_atomic_int_add (&spy.live_objects, -count_names (n, names)); \
  }

#define SPY_ON_UNIFORM(Call) \
  static void GSTGLAPI \
  spy_##Call (GLint location, GLsizei n, const GLfloat *values) \
  { \
    real.Call (location, n, values); \
    spy.uniform_uploads++; \
  }

SPY_ON_OBJECTS (Textures)
SPY_ON_OBJECTS (Buffers)
SPY_ON_OBJECTS (Framebuffers)
SPY_ON_OBJECTS (VertexArrays)
SPY_ON_UNIFORM (Uniform1fv)
SPY_ON_UNIFORM (Uniform2fv)
SPY_ON_UNIFORM (Uniform3fv)
SPY_ON_UNIFORM (Uniform4fv)
/* clang-format on */

static GLuint GSTGLAPI
spy_CreateProgram (void)
{
  spy.programs_made++;
  g_atomic_int_inc (&spy.live_objects);
  return real.CreateProgram ();
}

static void GSTGLAPI
spy_DeleteProgram (GLuint program)
{
  g_atomic_int_add (&spy.live_objects, -1);
  real.DeleteProgram (program);
}

static void GSTGLAPI
spy_UseProgram (GLuint program)
{
  spy.passes += program != 0;
  real.UseProgram (program);
}

static void GSTGLAPI
spy_DrawArrays (GLenum mode, GLint first, GLsizei count)
{
  spy.draws++;
  real.DrawArrays (mode, first, count);
}

static void GSTGLAPI
spy_TexImage2D (GLenum target, GLint level, GLint internal, GLsizei width,
    GLsizei height, GLint border, GLenum format, GLenum type,
    const void *texels)
{
  g_assert_true (!spy.max_texture_size || format == GL_RGBA ||
      MAX (width, height) <= spy.max_texture_size);
  if (width == spy.denied_width)
    is_out_of_memory = TRUE;
  else
    real.TexImage2D (
        target, level, internal, width, height, border, format, type, texels);
}

static GLenum GSTGLAPI
spy_GetError (void)
{
  if (!is_out_of_memory)
    return real.GetError ();
  is_out_of_memory = FALSE;
  return GL_OUT_OF_MEMORY;
}

static void GSTGLAPI
spy_TexSubImage2D (GLenum target, GLint level, GLint x, GLint y, GLsizei width,
    GLsizei height, GLenum format, GLenum type, const void *texels)
{
  GLint filter = 0;

  /* Only maps use GL_NEAREST. A map is uploaded in strips, so count the
   * first. */
  real.GetTexParameteriv (target, GL_TEXTURE_MIN_FILTER, &filter);
  if (filter == GL_NEAREST)
    spy.map_uploads += y == 0;
  else
    spy.frame_uploads++;
  real.TexSubImage2D (target, level, x, y, width, height, format, type, texels);
}

static void GSTGLAPI
spy_GetShaderPrecisionFormat (
    GLenum stage, GLenum type, GLint *range, GLint *precision)
{
  real.GetShaderPrecisionFormat (stage, type, range, precision);
  if (spy.lacks_highp && stage == GL_FRAGMENT_SHADER)
    range[0] = range[1] = *precision = 0;
}

static void GSTGLAPI
spy_GetIntegerv (GLenum name, GLint *value)
{
  real.GetIntegerv (name, value);
  if (name == GL_MAX_TEXTURE_SIZE && spy.max_texture_size)
    *value = spy.max_texture_size;
}

/* clang-format off */
#define SPIED_CALLS(X) \
  X (GenTextures) X (DeleteTextures) X (GenBuffers) X (DeleteBuffers) \
  X (GenFramebuffers) X (DeleteFramebuffers) X (GenVertexArrays) \
  X (DeleteVertexArrays) X (CreateProgram) X (DeleteProgram) X (UseProgram) \
  X (TexImage2D) X (TexSubImage2D) X (Uniform1fv) X (Uniform2fv) \
  X (Uniform3fv) X (Uniform4fv) X (GetIntegerv) X (GetError) \
  X (GetShaderPrecisionFormat) X (DrawArrays)
/* clang-format on */

static gpointer (*real_get_proc_address) (GstGLAPI api, const gchar *name);

/* The core loads its own GL functions, and does not use the context's
 * vtable. */
static gpointer
spy_get_proc_address (GstGLAPI api, const gchar *name)
{
  GstGLContext *current = gst_gl_context_get_current ();

#define INTERCEPT(Call) \
  if (g_str_equal (name, "gl" #Call) || g_str_equal (name, "gl" #Call "OES")) \
    return spy_##Call;
  if (current && shared && gst_gl_context_can_share (current, shared)) {
    SPIED_CALLS (INTERCEPT)
  }
  return real_get_proc_address (api, name);
}

GLSpy *
spy_on_gl (void)
{
  GstGLFuncs *gl = shared_gl_context ()->gl_vtable;
  GstGLContextClass *klass = GST_GL_CONTEXT_GET_CLASS (shared);

  spy = (GLSpy){ 0 };
  if (gl->UseProgram == spy_UseProgram)
    return &spy;

  real = *gl;
#define WATCH(Call) gl->Call = gl->Call ? (gpointer) spy_##Call : NULL;
  SPIED_CALLS (WATCH)
  if (!real_get_proc_address)
    real_get_proc_address = klass->get_proc_address;
  klass->get_proc_address = spy_get_proc_address;
  return &spy;
}
