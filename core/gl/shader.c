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

static gboolean
attach_stage (const DissolveGl *gl, GLuint program, GLenum type,
    const gchar *version, const gchar *source, GError **error)
{
  const gchar *strings[] = { version, source };
  const GLuint stage = gl->CreateShader (type);
  gchar log[MAX_LOG_SIZE] = "";
  GLint is_compiled = FALSE;

  gl->ShaderSource (stage, G_N_ELEMENTS (strings), strings, NULL);
  gl->CompileShader (stage);
  gl->GetShaderiv (stage, GL_COMPILE_STATUS, &is_compiled);
  if (is_compiled) {
    gl->AttachShader (program, stage);
  } else {
    gl->GetShaderInfoLog (stage, sizeof log, NULL, log);
    g_set_error_literal (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SHADER, log);
  }
  gl->DeleteShader (stage);
  return is_compiled;
}

static gboolean
link_stages (const DissolveGl *gl, GLuint program, GError **error)
{
  gchar log[MAX_LOG_SIZE] = "";
  GLint is_linked = FALSE;

  gl->LinkProgram (program);
  gl->GetProgramiv (program, GL_LINK_STATUS, &is_linked);
  if (!is_linked) {
    gl->GetProgramInfoLog (program, sizeof log, NULL, log);
    g_set_error_literal (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SHADER, log);
  }
  return is_linked;
}

static GLuint
link_pair (const DissolveGl *gl, const gchar *version, const gchar *vertex,
    const gchar *fragment, GError **error)
{
  const GLuint program = gl->CreateProgram ();

  gl->BindAttribLocation (program, DISSOLVE_POSITION_ATTRIBUTE, "a_position");
  if (attach_stage (gl, program, GL_VERTEX_SHADER, version, vertex, error) &&
      attach_stage (
          gl, program, GL_FRAGMENT_SHADER, version, fragment, error) &&
      link_stages (gl, program, error))
    return program;
  gl->DeleteProgram (program);
  return 0;
}

GLuint
dissolve_shader_new (const DissolveGl *gl, const gchar *vertex,
    const gchar *fragment, GError **error)
{
  return link_pair (gl, version_line (gl, FALSE), vertex, fragment, error);
}

GLuint
dissolve_shader_new_webgl (const DissolveGl *gl, const gchar *vertex,
    const gchar *fragment, GError **error)
{
  /* A core profile need not take anything below 1.40. */
  const gchar *desktop = dissolve_gl_is_at_least (gl, 3, 1)
      ? version_line (gl, FALSE)
      : "#version 120\n";

  return link_pair (
      gl, gl->is_es ? "#version 100\n" : desktop, vertex, fragment, error);
}

GLuint
dissolve_shader_new_compute (
    const DissolveGl *gl, const gchar *source, GError **error)
{
  const GLuint program = gl->CreateProgram ();

  if (attach_stage (gl, program, GL_COMPUTE_SHADER, version_line (gl, TRUE),
          source, error) &&
      link_stages (gl, program, error))
    return program;
  gl->DeleteProgram (program);
  return 0;
}
