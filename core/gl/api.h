/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The GL functions that the core calls. They are declared here and loaded from
 * the host, so one build serves GL and ES and needs the headers of neither. */

#pragma once

#include "context.h"
#include "enums.h"

G_BEGIN_DECLS

typedef guint GLenum, GLuint, GLbitfield;
typedef gint GLint, GLsizei;
typedef guint8 GLboolean;
typedef gchar GLchar;
typedef gfloat GLfloat;
typedef gssize GLsizeiptr;

#ifdef G_OS_WIN32
#define DISSOLVE_GL_CALL __stdcall
#else
#define DISSOLVE_GL_CALL
#endif

/* clang-format off */
#define DISSOLVE_GL_CORE_FUNCS(X) \
  X (void, ActiveTexture, (GLenum)) \
  X (void, AttachShader, (GLuint, GLuint)) \
  X (void, BindAttribLocation, (GLuint, GLuint, const GLchar *)) \
  X (void, BindBuffer, (GLenum, GLuint)) \
  X (void, BindTexture, (GLenum, GLuint)) \
  X (void, BlendEquationSeparate, (GLenum, GLenum)) \
  X (void, BlendFuncSeparate, (GLenum, GLenum, GLenum, GLenum)) \
  X (void, BufferData, (GLenum, GLsizeiptr, const void *, GLenum)) \
  X (void, Clear, (GLbitfield)) \
  X (void, ClearColor, (GLfloat, GLfloat, GLfloat, GLfloat)) \
  X (void, ColorMask, (GLboolean, GLboolean, GLboolean, GLboolean)) \
  X (void, CompileShader, (GLuint)) \
  X (void, CopyTexSubImage2D, (GLenum, GLint, GLint, GLint, GLint, GLint, GLsizei, GLsizei)) \
  X (GLuint, CreateProgram, (void)) \
  X (GLuint, CreateShader, (GLenum)) \
  X (void, DeleteBuffers, (GLsizei, const GLuint *)) \
  X (void, DeleteProgram, (GLuint)) \
  X (void, DeleteShader, (GLuint)) \
  X (void, DeleteTextures, (GLsizei, const GLuint *)) \
  X (void, Disable, (GLenum)) \
  X (void, DisableVertexAttribArray, (GLuint)) \
  X (void, DrawArrays, (GLenum, GLint, GLsizei)) \
  X (void, Enable, (GLenum)) \
  X (void, EnableVertexAttribArray, (GLuint)) \
  X (void, Finish, (void)) \
  X (void, GenBuffers, (GLsizei, GLuint *)) \
  X (void, GenTextures, (GLsizei, GLuint *)) \
  X (void, GetActiveUniform, (GLuint, GLuint, GLsizei, GLsizei *, GLint *, GLenum *, GLchar *)) \
  X (void, GetBooleanv, (GLenum, GLboolean *)) \
  X (GLenum, GetError, (void)) \
  X (void, GetFloatv, (GLenum, GLfloat *)) \
  X (void, GetIntegerv, (GLenum, GLint *)) \
  X (void, GetProgramInfoLog, (GLuint, GLsizei, GLsizei *, GLchar *)) \
  X (void, GetProgramiv, (GLuint, GLenum, GLint *)) \
  X (void, GetShaderInfoLog, (GLuint, GLsizei, GLsizei *, GLchar *)) \
  X (void, GetShaderiv, (GLuint, GLenum, GLint *)) \
  X (const GLchar *, GetString, (GLenum)) \
  X (GLint, GetUniformLocation, (GLuint, const GLchar *)) \
  X (void, GetVertexAttribiv, (GLuint, GLenum, GLint *)) \
  X (GLboolean, IsEnabled, (GLenum)) \
  X (GLboolean, IsProgram, (GLuint)) \
  X (GLboolean, IsTexture, (GLuint)) \
  X (void, LinkProgram, (GLuint)) \
  X (void, PixelStorei, (GLenum, GLint)) \
  X (void, ReadPixels, (GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *)) \
  X (void, Scissor, (GLint, GLint, GLsizei, GLsizei)) \
  X (void, ShaderSource, (GLuint, GLsizei, const GLchar *const *, const GLint *)) \
  X (void, TexImage2D, (GLenum, GLint, GLenum, GLsizei, GLsizei, GLint, GLenum, GLenum, const void *)) \
  X (void, TexParameteri, (GLenum, GLenum, GLint)) \
  X (void, TexSubImage2D, (GLenum, GLint, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, const void *)) \
  X (void, Uniform1fv, (GLint, GLsizei, const GLfloat *)) \
  X (void, Uniform1i, (GLint, GLint)) \
  X (void, Uniform1iv, (GLint, GLsizei, const GLint *)) \
  X (void, Uniform2fv, (GLint, GLsizei, const GLfloat *)) \
  X (void, Uniform2iv, (GLint, GLsizei, const GLint *)) \
  X (void, Uniform3fv, (GLint, GLsizei, const GLfloat *)) \
  X (void, Uniform3iv, (GLint, GLsizei, const GLint *)) \
  X (void, Uniform4fv, (GLint, GLsizei, const GLfloat *)) \
  X (void, Uniform4iv, (GLint, GLsizei, const GLint *)) \
  X (void, UseProgram, (GLuint)) \
  X (void, VertexAttribPointer, (GLuint, GLint, GLenum, GLboolean, GLsizei, const void *)) \
  X (void, Viewport, (GLint, GLint, GLsizei, GLsizei))

#define DISSOLVE_GL_FRAMEBUFFER_FUNCS(X) \
  X (void, BindFramebuffer, (GLenum, GLuint)) \
  X (GLenum, CheckFramebufferStatus, (GLenum)) \
  X (void, DeleteFramebuffers, (GLsizei, const GLuint *)) \
  X (void, FramebufferTexture2D, (GLenum, GLenum, GLenum, GLuint, GLint)) \
  X (void, GenFramebuffers, (GLsizei, GLuint *))

/* The rest are NULL where the GL lacks them. */

#define DISSOLVE_GL_VERTEX_ARRAY_FUNCS(X) \
  X (void, BindVertexArray, (GLuint)) \
  X (void, DeleteVertexArrays, (GLsizei, const GLuint *)) \
  X (void, GenVertexArrays, (GLsizei, GLuint *))

#define DISSOLVE_GL_COMPUTE_FUNCS(X) \
  X (void, BindBufferBase, (GLenum, GLuint, GLuint)) \
  X (void, BindImageTexture, (GLuint, GLuint, GLint, GLboolean, GLint, GLenum, GLenum)) \
  X (void, BufferSubData, (GLenum, GLsizeiptr, GLsizeiptr, const void *)) \
  X (void, DispatchCompute, (GLuint, GLuint, GLuint)) \
  X (void *, MapBufferRange, (GLenum, GLsizeiptr, GLsizeiptr, GLbitfield)) \
  X (void, MemoryBarrier, (GLbitfield)) \
  X (void, TexStorage2D, (GLenum, GLsizei, GLenum, GLsizei, GLsizei)) \
  X (GLboolean, UnmapBuffer, (GLenum))

#define DISSOLVE_GL_OTHER_FUNCS(X) \
  X (void, ClearTexSubImage, (GLuint, GLint, GLint, GLint, GLint, GLsizei, GLsizei, GLsizei, GLenum, GLenum, const void *)) \
  X (void, GetShaderPrecisionFormat, (GLenum, GLenum, GLint *, GLint *)) \
  X (const GLchar *, GetStringi, (GLenum, GLuint)) \
  X (void, MaxShaderCompilerThreads, (GLuint))

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define DISSOLVE_GL_MEMBER(result, name, arguments) \
  result (DISSOLVE_GL_CALL *name) arguments;
/* NOLINTEND(bugprone-macro-parentheses) */

typedef struct
{
  gboolean is_es;
  gint major, minor;
  gboolean has_half_floats; /* textures that can be drawn into */

  DISSOLVE_GL_CORE_FUNCS (DISSOLVE_GL_MEMBER)
  DISSOLVE_GL_FRAMEBUFFER_FUNCS (DISSOLVE_GL_MEMBER)
  DISSOLVE_GL_VERTEX_ARRAY_FUNCS (DISSOLVE_GL_MEMBER)
  DISSOLVE_GL_COMPUTE_FUNCS (DISSOLVE_GL_MEMBER)
  DISSOLVE_GL_OTHER_FUNCS (DISSOLVE_GL_MEMBER)
} DissolveGl;
/* clang-format on */

/* Loads the functions on the context's thread. Fails if the GL version is too
 * old. */
gboolean dissolve_gl_load (
    DissolveGl *gl, const DissolveContext *context, GError **error);

static inline gboolean
dissolve_gl_is_at_least (const DissolveGl *gl, gint major, gint minor)
{
  return gl->major > major || (gl->major == major && gl->minor >= minor);
}

static inline GLint
dissolve_gl_get (const DissolveGl *gl, GLenum name)
{
  GLint value = 0;

  gl->GetIntegerv (name, &value);
  return value;
}

G_END_DECLS
