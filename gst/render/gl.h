/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GL's functions and constants, with those that an ES 2.0 header lacks. */

#pragma once

#include <gst/gl/gl.h>
#include <gst/gl/gstglfuncs.h>

#ifndef GL_READ_FRAMEBUFFER
#define GL_READ_FRAMEBUFFER 0x8CA8
#define GL_READ_FRAMEBUFFER_BINDING 0x8CAA
#endif
#ifndef GL_VERTEX_ARRAY_BINDING
#define GL_VERTEX_ARRAY_BINDING 0x85B5
#endif
#ifndef GL_PIXEL_UNPACK_BUFFER
#define GL_PIXEL_PACK_BUFFER 0x88EB
#define GL_PIXEL_PACK_BUFFER_BINDING 0x88ED
#define GL_PIXEL_UNPACK_BUFFER 0x88EC
#define GL_PIXEL_UNPACK_BUFFER_BINDING 0x88EF
#endif
#ifndef GL_UNPACK_ROW_LENGTH
#define GL_UNPACK_ROW_LENGTH 0x0CF2
#endif
#ifndef GL_PACK_ROW_LENGTH
#define GL_PACK_ROW_LENGTH 0x0D02
#endif
#ifndef GL_IMAGE_2D
#define GL_IMAGE_2D 0x904D
#endif
#ifndef GL_WRITE_ONLY
#define GL_WRITE_ONLY 0x88B9
#endif
#ifndef GL_COMPUTE_SHADER
#define GL_COMPUTE_SHADER 0x91B9
#endif
#ifndef GL_SHADER_IMAGE_ACCESS_BARRIER_BIT
#define GL_TEXTURE_FETCH_BARRIER_BIT 0x008
#define GL_SHADER_IMAGE_ACCESS_BARRIER_BIT 0x020
#define GL_PIXEL_BUFFER_BARRIER_BIT 0x080
#define GL_TEXTURE_UPDATE_BARRIER_BIT 0x100
#define GL_FRAMEBUFFER_BARRIER_BIT 0x400
#endif
#ifndef GL_SHADER_STORAGE_BUFFER
#define GL_SHADER_STORAGE_BUFFER 0x90D2
#define GL_SHADER_STORAGE_BARRIER_BIT 0x2000
#endif
#ifndef GL_DYNAMIC_COPY
#define GL_DYNAMIC_COPY 0x88EA
#endif
#ifndef GL_PROGRAM_POINT_SIZE
#define GL_PROGRAM_POINT_SIZE 0x8642
#endif

static inline gboolean
gst_dissolve_gl_is_es (GstGLContext *context)
{
  return (gst_gl_context_get_gl_api (context) & GST_GL_API_GLES2) != 0;
}

static inline gboolean
gst_dissolve_gl_is_at_least (GstGLContext *context, gint major, gint minor)
{
  return gst_gl_context_check_gl_version (
      context, GST_GL_API_ANY, major, minor);
}

static inline GLint
gst_dissolve_gl_get (GstGLContext *context, GLenum name)
{
  GLint value = 0;

  context->gl_vtable->GetIntegerv (name, &value);
  return value;
}
