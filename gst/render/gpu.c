/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gpu.h"

#include <string.h>

/* As in main.glsl. */
#define GROUP_WIDTH 32
#define GROUP_HEIGHT 8

/* Whoever comes next may sample the result, blit it, read it back or write over
 * it. */
#define BARRIERS \
  (GL_TEXTURE_FETCH_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT | \
      GL_TEXTURE_UPDATE_BARRIER_BIT | GL_PIXEL_BUFFER_BARRIER_BIT | \
      GL_SHADER_IMAGE_ACCESS_BARRIER_BIT)

/* clang-format off */
/* GstGLFuncs stops short of these. */
typedef struct
{
  void (GSTGLAPI *dispatch) (GLuint, GLuint, GLuint);
  void (GSTGLAPI *bind_image) (GLuint, GLuint, GLint, GLboolean, GLint, GLenum,
      GLenum);
  void (GSTGLAPI *barrier) (GLbitfield);
  void (GSTGLAPI *storage) (GLenum, GLsizei, GLenum, GLsizei, GLsizei);
} ComputeFuncs;
/* clang-format on */

struct _GstDissolveGpu
{
  GstGLContext *context;
  GLuint framebuffer, vertex_array, vertex_buffer;
  ComputeFuncs compute; /* all NULL without compute shaders */
  gboolean compute_is_faster;
  GstDissolveTexture staging;
};

GstDissolveGpu *
gst_dissolve_gpu_new (GstGLContext *context)
{
  static const GLfloat corners[] = { -1, -1, 1, -1, -1, 1, 1, 1 };
  const GstGLFuncs *gl = context->gl_vtable;
  const gboolean is_es = gst_dissolve_gl_is_es (context);
  GstDissolveGpu *gpu = g_new0 (GstDissolveGpu, 1);

  gpu->context = context;
  gl->GenFramebuffers (1, &gpu->framebuffer);
  if (gl->GenVertexArrays)
    gl->GenVertexArrays (1, &gpu->vertex_array);
  gl->GenBuffers (1, &gpu->vertex_buffer);
  gl->BindBuffer (GL_ARRAY_BUFFER, gpu->vertex_buffer);
  gl->BufferData (GL_ARRAY_BUFFER, sizeof corners, corners, GL_STATIC_DRAW);

  if (is_es ? gst_dissolve_gl_is_at_least (context, 3, 1)
            : gst_dissolve_gl_is_at_least (context, 4, 3)) {
    const gchar *name = (const gchar *) gl->GetString (GL_RENDERER);

    gpu->compute.dispatch =
        gst_gl_context_get_proc_address (context, "glDispatchCompute");
    gpu->compute.bind_image =
        gst_gl_context_get_proc_address (context, "glBindImageTexture");
    gpu->compute.barrier =
        gst_gl_context_get_proc_address (context, "glMemoryBarrier");
    gpu->compute.storage =
        gst_gl_context_get_proc_address (context, "glTexStorage2D");
    /* These cards have little graphics hardware. See docs/performance.md. */
    gpu->compute_is_faster = !is_es && strstr (name, "NVIDIA") &&
        (strstr (name, "H100") || strstr (name, "H200"));
  }
  return gpu;
}

void
gst_dissolve_gpu_free (GstDissolveGpu *gpu)
{
  const GstGLFuncs *gl = gpu->context->gl_vtable;

  gst_dissolve_texture_clear (&gpu->staging, gpu->context);
  gl->DeleteBuffers (1, &gpu->vertex_buffer);
  if (gpu->vertex_array)
    gl->DeleteVertexArrays (1, &gpu->vertex_array);
  gl->DeleteFramebuffers (1, &gpu->framebuffer);
  g_free (gpu);
}

gboolean
gst_dissolve_gpu_uses_compute (const GstDissolveGpu *gpu,
    GstDissolveBackend backend, const GstVideoInfo *output)
{
  /* The staging texture that ES needs has eight bits. */
  if (!gpu->compute.dispatch ||
      (gst_dissolve_gl_is_es (gpu->context) &&
          GST_VIDEO_INFO_COMP_DEPTH (output, 0) > 8))
    return FALSE;
  return backend == GST_DISSOLVE_BACKEND_COMPUTE ||
      (backend == GST_DISSOLVE_BACKEND_AUTO && gpu->compute_is_faster);
}

static void
attach (GstDissolveGpu *gpu, GLuint texture)
{
  const GstGLFuncs *gl = gpu->context->gl_vtable;

  gl->BindFramebuffer (GL_FRAMEBUFFER, gpu->framebuffer);
  gl->FramebufferTexture2D (
      GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

gboolean
gst_dissolve_gpu_draw (
    GstDissolveGpu *gpu, const GstDissolveTexture *target, GError **error)
{
  const GstGLFuncs *gl = gpu->context->gl_vtable;

  attach (gpu, target->id);
  const GLenum status = gl->CheckFramebufferStatus (GL_FRAMEBUFFER);
  if (status == GL_FRAMEBUFFER_COMPLETE) {
    if (gpu->vertex_array)
      gl->BindVertexArray (gpu->vertex_array);
    gl->BindBuffer (GL_ARRAY_BUFFER, gpu->vertex_buffer);
    gl->VertexAttribPointer (
        GST_DISSOLVE_POSITION_ATTRIBUTE, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    gl->EnableVertexAttribArray (GST_DISSOLVE_POSITION_ATTRIBUTE);
    gl->Viewport (0, 0, (GLsizei) target->width, (GLsizei) target->height);
    gl->DrawArrays (GL_TRIANGLE_STRIP, 0, 4);
  } else {
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS,
        "The GPU cannot draw into a %ux%u texture of this format (framebuffer status 0x%x)",
        target->width, target->height, status);
  }

  /* An attachment would keep a freed frame's memory alive. */
  attach (gpu, 0);
  return status == GL_FRAMEBUFFER_COMPLETE;
}

static void
dispatch_into (GstDissolveGpu *gpu, const GstDissolveTexture *image,
    guint width, guint height)
{
  const ComputeFuncs *compute = &gpu->compute;

  compute->bind_image (
      0, image->id, 0, GL_FALSE, 0, GL_WRITE_ONLY, image->format);
  compute->dispatch ((width + GROUP_WIDTH - 1) / GROUP_WIDTH,
      (height + GROUP_HEIGHT - 1) / GROUP_HEIGHT, 1);
  compute->barrier (BARRIERS);
  compute->bind_image (0, 0, 0, GL_FALSE, 0, GL_WRITE_ONLY, GST_GL_RGBA8);
}

void
gst_dissolve_gpu_dispatch (GstDissolveGpu *gpu, GstDissolveState *state,
    const GstDissolveTexture *target)
{
  const GstGLFuncs *gl = gpu->context->gl_vtable;
  GstDissolveTexture *staging = &gpu->staging;

  if (!gst_dissolve_gl_is_es (gpu->context)) {
    dispatch_into (gpu, target, target->width, target->height);
    return;
  }

  /* ES only stores to immutable textures, and GStreamer's are not. */
  if (staging->width < target->width || staging->height < target->height) {
    const GstDissolveTexture larger = { 0, MAX (staging->width, target->width),
      MAX (staging->height, target->height), GST_GL_RGBA8 };

    gst_dissolve_texture_clear (staging, gpu->context);
    *staging = larger;
    gl->GenTextures (1, &staging->id);
    gst_dissolve_state_bind_texture (
        state, GST_DISSOLVE_UNIT_SPARE, staging->id);
    gpu->compute.storage (GL_TEXTURE_2D, 1, staging->format,
        (GLsizei) staging->width, (GLsizei) staging->height);
  }
  dispatch_into (gpu, staging, target->width, target->height);

  attach (gpu, staging->id);
  gst_dissolve_state_bind_texture (state, GST_DISSOLVE_UNIT_SPARE, target->id);
  gl->CopyTexSubImage2D (GL_TEXTURE_2D, 0, 0, 0, 0, 0, (GLsizei) target->width,
      (GLsizei) target->height);
  attach (gpu, 0);
}
