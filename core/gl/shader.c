/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "shader.h"

#include "base/error.h"
#include "state.h"

#define MAX_LOG_SIZE 4096

static const gchar *
version_line (const DissolveGl *gl, gboolean compute)
{
  if (gl->is_es) {
    if (compute)
      return "#version 310 es\n";
    return dissolve_gl_is_at_least (gl, 3, 0) ? "#version 300 es\n"
                                              : "#version 100\n";
  }
  if (compute)
    return "#version 430\n";
  if (dissolve_gl_is_at_least (gl, 3, 2))
    return "#version 150\n";
  return dissolve_gl_is_at_least (gl, 3, 1) ? "#version 140\n"
                                            : "#version 110\n";
}

/* The stage is freed with the program. */
static GLuint
attach_stage (const DissolveGl *gl, GLuint program, GLenum type,
    const gchar *version, const gchar *source)
{
  const gchar *strings[] = { version, source };
  const GLuint stage = gl->CreateShader (type);

  gl->ShaderSource (stage, G_N_ELEMENTS (strings), strings, NULL);
  gl->CompileShader (stage);
  gl->AttachShader (program, stage);
  gl->DeleteShader (stage);
  return stage;
}

static DissolveCompilation
start_pair (const DissolveGl *gl, const gchar *version, const gchar *vertex,
    const gchar *fragment)
{
  const GLuint program = gl->CreateProgram ();
  const GLuint first =
      attach_stage (gl, program, GL_VERTEX_SHADER, version, vertex);
  const GLuint second =
      attach_stage (gl, program, GL_FRAGMENT_SHADER, version, fragment);

  gl->BindAttribLocation (program, DISSOLVE_POSITION_ATTRIBUTE, "a_position");
  gl->LinkProgram (program);
  return (DissolveCompilation){ program, { first, second } };
}

DissolveCompilation
dissolve_shader_start (
    const DissolveGl *gl, const gchar *vertex, const gchar *fragment)
{
  return start_pair (gl, version_line (gl, FALSE), vertex, fragment);
}

DissolveCompilation
dissolve_shader_start_webgl (
    const DissolveGl *gl, const gchar *vertex, const gchar *fragment)
{
  /* A core profile need not take anything below 1.40. */
  const gchar *desktop = dissolve_gl_is_at_least (gl, 3, 1)
      ? version_line (gl, FALSE)
      : "#version 120\n";

  return start_pair (
      gl, gl->is_es ? "#version 100\n" : desktop, vertex, fragment);
}

DissolveCompilation
dissolve_shader_start_compute (const DissolveGl *gl, const gchar *source)
{
  const GLuint program = gl->CreateProgram ();
  const GLuint stage = attach_stage (
      gl, program, GL_COMPUTE_SHADER, version_line (gl, TRUE), source);

  gl->LinkProgram (program);
  return (DissolveCompilation){ program, { stage } };
}

GLuint
dissolve_shader_finish (
    const DissolveGl *gl, DissolveCompilation compilation, GError **error)
{
  gchar log[MAX_LOG_SIZE] = "";
  GLint is_linked = FALSE, is_compiled = TRUE;

  gl->GetProgramiv (compilation.program, GL_LINK_STATUS, &is_linked);
  if (is_linked)
    return compilation.program;

  gl->GetProgramInfoLog (compilation.program, sizeof log, NULL, log);
  for (gsize i = 0; i < G_N_ELEMENTS (compilation.stages) &&
       compilation.stages[i] && is_compiled;
       i++) {
    gl->GetShaderiv (compilation.stages[i], GL_COMPILE_STATUS, &is_compiled);
    if (!is_compiled)
      gl->GetShaderInfoLog (compilation.stages[i], sizeof log, NULL, log);
  }
  g_set_error_literal (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SHADER, log);
  gl->DeleteProgram (compilation.program);
  return 0;
}
