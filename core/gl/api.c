/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "api.h"

#include <string.h>

#include "base/error.h"

static gpointer
find (const DissolveContext *context, const gchar *name, const gchar *suffix)
{
  g_autofree gchar *full_name = g_strconcat ("gl", name, suffix, NULL);

  return context->get_proc_address (context->user_data, full_name);
}

static gboolean
has_extension (const DissolveGl *gl, const gchar *name)
{
  if (!gl->GetStringi) {
    g_auto (GStrv) names = g_strsplit (gl->GetString (GL_EXTENSIONS), " ", -1);

    return g_strv_contains ((const gchar *const *) names, name);
  }
  for (GLint i = dissolve_gl_get (gl, GL_NUM_EXTENSIONS); i-- > 0;)
    if (g_str_equal (gl->GetStringi (GL_EXTENSIONS, i), name))
      return TRUE;
  return FALSE;
}

/* Parses a string such as "4.5 (Core Profile) Mesa" or "OpenGL ES 3.2
 * NVIDIA". */
static void
parse_version (DissolveGl *gl, const gchar *version)
{
  gchar *end = NULL;

  gl->is_es = g_str_has_prefix (version, "OpenGL ES");
  gl->major = (gint) g_ascii_strtoll (
      version + strcspn (version, "0123456789"), &end, 10);
  gl->minor = *end ? (gint) g_ascii_strtoll (end + 1, NULL, 10) : 0;
}

#define LOAD(result, name, arguments) gl->name = find (context, #name, suffix);

/* get_proc_address() may return an address even for an unsupported function, so
 * the version and the extensions decide which functions are loaded. */
static gboolean
load (DissolveGl *gl, const DissolveContext *context, GError **error)
{
  const gchar *suffix = "";

  *gl = (DissolveGl){ 0 };
  DISSOLVE_GL_CORE_FUNCS (LOAD)

  const gchar *version = gl->GetString ? gl->GetString (GL_VERSION) : NULL;

  if (!version) {
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_NO_GL,
        "No GL context is current");
    return FALSE;
  }
  parse_version (gl, version);

  if (gl->major >= 3)
    gl->GetStringi = find (context, "GetStringi", "");
  if (gl->is_es)
    gl->GetShaderPrecisionFormat =
        find (context, "GetShaderPrecisionFormat", "");
  gl->has_half_floats = gl->major >= 3 &&
      (!gl->is_es || has_extension (gl, "GL_EXT_color_buffer_float") ||
          has_extension (gl, "GL_EXT_color_buffer_half_float"));
  if (has_extension (gl, "GL_KHR_parallel_shader_compile"))
    gl->MaxShaderCompilerThreads =
        find (context, "MaxShaderCompilerThreads", "KHR");
  if (has_extension (gl, "GL_ARB_clear_texture"))
    gl->ClearTexSubImage = find (context, "ClearTexSubImage", "");
  if (gl->is_es ? dissolve_gl_is_at_least (gl, 3, 1)
                : dissolve_gl_is_at_least (gl, 4, 3)) {
    DISSOLVE_GL_COMPUTE_FUNCS (LOAD)
  }

  suffix = gl->major < 3 && gl->is_es ? "OES" : "";
  if (gl->major >= 3 || has_extension (gl, "GL_ARB_vertex_array_object") ||
      has_extension (gl, "GL_OES_vertex_array_object")) {
    DISSOLVE_GL_VERTEX_ARRAY_FUNCS (LOAD)
  }

  const gboolean has_framebuffers = gl->major >= 3 || gl->is_es ||
      has_extension (gl, "GL_ARB_framebuffer_object");

  suffix = has_framebuffers ? "" : "EXT";
  DISSOLVE_GL_FRAMEBUFFER_FUNCS (LOAD)

  if (dissolve_gl_is_at_least (gl, 2, gl->is_es ? 0 : 1) &&
      (has_framebuffers || has_extension (gl, "GL_EXT_framebuffer_object")))
    return TRUE;
  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_NO_GL,
      "The dissolve needs OpenGL 2.1 with framebuffers, or OpenGL ES 2.0, but this is \"%s\"",
      version);
  return FALSE;
}

typedef struct
{
  DissolveGl *gl;
  const DissolveContext *context;
  GError **error;
  gboolean ok;
} LoadCall;

static void
load_in_gl_thread (gpointer data)
{
  LoadCall *call = data;

  call->ok = load (call->gl, call->context, call->error);
}

gboolean
dissolve_gl_load (
    DissolveGl *gl, const DissolveContext *context, GError **error)
{
  LoadCall call = { gl, context, error, FALSE };

  dissolve_context_invoke (context, load_in_gl_thread, &call);
  return call.ok;
}
