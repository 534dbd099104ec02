/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gpu.h"

#include "constants.h"

/* Whoever comes next may sample the result, blit it, read it back or write over
 * it. */
#define BARRIERS \
  (GL_TEXTURE_FETCH_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT | \
      GL_TEXTURE_UPDATE_BARRIER_BIT | GL_PIXEL_BUFFER_BARRIER_BIT | \
      GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT)

#define GROUPS_FOR(length, side) (((length) + (side) -1) / (side))

#define FOR_EACH_RECTANGLE(r, rectangles) \
  for (const GstVideoRectangle *(r) = (gpointer) (rectangles)->data; (r) && \
       (r) < (GstVideoRectangle *) (rectangles)->data + (rectangles)->len; \
       (r)++)

/* clang-format off */
/* GstGLFuncs stops short of these. Each is NULL if the GL lacks it. */
typedef struct
{
  void (GSTGLAPI *dispatch) (GLuint, GLuint, GLuint);
  void (GSTGLAPI *bind_image) (GLuint, GLuint, GLint, GLboolean, GLint, GLenum,
      GLenum);
  void (GSTGLAPI *barrier) (GLbitfield);
  void (GSTGLAPI *storage) (GLenum, GLsizei, GLenum, GLsizei, GLsizei);
  void (GSTGLAPI *bind_buffer) (GLenum, GLuint, GLuint);
  void (GSTGLAPI *clear) (GLuint, GLint, GLint, GLint, GLint, GLsizei, GLsizei,
      GLsizei, GLenum, GLenum, const void *);
} NewerFuncs;
/* clang-format on */

struct _GstDissolveGpu
{
  GstGLContext *context;
  GLuint framebuffer, vertex_array, buffer;
  NewerFuncs newer;
  GstDissolveTexture staging;
  gboolean is_unsettled;
};

gboolean
gst_dissolve_gpu_has_compute (GstGLContext *context)
{
  return gst_dissolve_gl_is_es (context)
      ? gst_dissolve_gl_is_at_least (context, 3, 1)
      : gst_dissolve_gl_is_at_least (context, 4, 3);
}

GstDissolveGpu *
gst_dissolve_gpu_new (GstGLContext *context)
{
  const GstGLFuncs *gl = context->gl_vtable;
  GstDissolveGpu *gpu = g_new0 (GstDissolveGpu, 1);

  gpu->context = context;
  gl->GenFramebuffers (1, &gpu->framebuffer);
  if (gl->GenVertexArrays)
    gl->GenVertexArrays (1, &gpu->vertex_array);
  gl->GenBuffers (1, &gpu->buffer);

#define FIND(name) gst_gl_context_get_proc_address (context, name)
  if (gst_dissolve_gpu_has_compute (context))
    gpu->newer = (NewerFuncs){ FIND ("glDispatchCompute"),
      FIND ("glBindImageTexture"), FIND ("glMemoryBarrier"),
      FIND ("glTexStorage2D"), FIND ("glBindBufferBase"), NULL };
  if (gst_gl_context_check_feature (context, "GL_ARB_clear_texture"))
    gpu->newer.clear = FIND ("glClearTexSubImage");
  return gpu;
}

void
gst_dissolve_gpu_free (GstDissolveGpu *gpu)
{
  const GstGLFuncs *gl = gpu->context->gl_vtable;

  gst_dissolve_textures_clear (&gpu->staging, 1, gpu->context);
  gl->DeleteBuffers (1, &gpu->buffer);
  if (gpu->vertex_array)
    gl->DeleteVertexArrays (1, &gpu->vertex_array);
  gl->DeleteFramebuffers (1, &gpu->framebuffer);
  g_free (gpu);
}

GArray *
gst_dissolve_rectangles_new (guint width, guint height)
{
  const GstVideoRectangle whole = { 0, 0, (gint) width, (gint) height };

  return g_array_append_vals (
      g_array_new (FALSE, FALSE, sizeof whole), &whole, 1);
}

/* Attach 0 when done, or a freed frame's memory would be kept alive. */
static void
attach (GstDissolveGpu *gpu, GLuint texture)
{
  const GstGLFuncs *gl = gpu->context->gl_vtable;

  gl->BindFramebuffer (GL_FRAMEBUFFER, gpu->framebuffer);
  gl->FramebufferTexture2D (
      GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

/* From the buffer that is bound. */
static void
draw_vertices (GstDissolveGpu *gpu, const GstDissolveTexture *target,
    GLenum shape, gsize n_vertices)
{
  const GstGLFuncs *gl = gpu->context->gl_vtable;

  if (gpu->vertex_array)
    gl->BindVertexArray (gpu->vertex_array);
  gl->VertexAttribPointer (
      GST_DISSOLVE_POSITION_ATTRIBUTE, 2, GL_FLOAT, GL_FALSE, 0, NULL);
  gl->EnableVertexAttribArray (GST_DISSOLVE_POSITION_ATTRIBUTE);
  gl->Viewport (0, 0, (GLsizei) target->width, (GLsizei) target->height);
  gl->DrawArrays (shape, 0, (GLsizei) n_vertices);
}

void
gst_dissolve_gpu_draw_points (GstDissolveGpu *gpu,
    const GstDissolveTexture *target, GLuint vertices, guint n_points)
{
  attach (gpu, target->id);
  gpu->context->gl_vtable->BindBuffer (GL_ARRAY_BUFFER, vertices);
  draw_vertices (gpu, target, GL_POINTS, n_points);
  attach (gpu, 0);
}

static void
draw_triangles (GstDissolveGpu *gpu, const GstDissolveTexture *target,
    const GArray *rectangles)
{
  static const gint corners[][2] = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 0, 1 },
    { 1, 0 }, { 1, 1 } };
  const GstGLFuncs *gl = gpu->context->gl_vtable;
  const gsize n_vertices = G_N_ELEMENTS (corners) * rectangles->len;
  g_autofree GLfloat *vertices = g_new (GLfloat, 2 * n_vertices);
  GLfloat *next = vertices;

  FOR_EACH_RECTANGLE (r, rectangles) {
    for (gsize i = 0; i < G_N_ELEMENTS (corners); i++) {
      *next++ =
          (GLfloat) (2.0 * (r->x + corners[i][0] * r->w) / target->width - 1);
      *next++ =
          (GLfloat) (2.0 * (r->y + corners[i][1] * r->h) / target->height - 1);
    }
  }

  gl->BindBuffer (GL_ARRAY_BUFFER, gpu->buffer);
  gl->BufferData (GL_ARRAY_BUFFER,
      (GLsizeiptr) (2 * n_vertices * sizeof *vertices), vertices,
      GL_STREAM_DRAW);
  draw_vertices (gpu, target, GL_TRIANGLES, n_vertices);
}

gboolean
gst_dissolve_gpu_draw (GstDissolveGpu *gpu, const GstDissolveTexture *target,
    const GArray *rectangles, GError **error)
{
  attach (gpu, target->id);
  const GLenum status =
      gpu->context->gl_vtable->CheckFramebufferStatus (GL_FRAMEBUFFER);
  if (status == GL_FRAMEBUFFER_COMPLETE)
    draw_triangles (gpu, target, rectangles);
  else
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS,
        "The GPU cannot draw into a %ux%u texture of this format (framebuffer status 0x%x)",
        target->width, target->height, status);
  attach (gpu, 0);
  return status == GL_FRAMEBUFFER_COMPLETE;
}

/* shaders/main.glsl has the layout. */
static void
dispatch_batch (
    GstDissolveGpu *gpu, const GstVideoRectangle *r, guint n_rectangles)
{
  GLint batch[BATCH_SIZE][4] = { 0 };
  gint n_groups = 0;

  for (guint i = 0; i < BATCH_SIZE; i++)
    batch[i][3] = G_MAXINT;
  for (guint i = 0; i < n_rectangles; i++, r++) {
    batch[i][0] = r->x | r->y << 16;
    batch[i][1] = r->w;
    batch[i][2] = r->h;
    batch[i][3] = n_groups;
    n_groups +=
        GROUPS_FOR (r->w, GROUP_WIDTH) * GROUPS_FOR (r->h, GROUP_HEIGHT);
  }
  gpu->context->gl_vtable->Uniform4iv (BATCH_LOCATION, BATCH_SIZE, batch[0]);
  if (n_rectangles == 1)
    gpu->newer.dispatch (GROUPS_FOR (batch[0][1], GROUP_WIDTH),
        GROUPS_FOR (batch[0][2], GROUP_HEIGHT), 1);
  else
    gpu->newer.dispatch (
        GROUPS_IN_ROW, GROUPS_FOR (n_groups, GROUPS_IN_ROW), 1);
}

static void
dispatch_into (GstDissolveGpu *gpu, const GstDissolveTexture *image,
    const GArray *rectangles)
{
  gpu->newer.bind_image (
      0, image->id, 0, GL_FALSE, 0, GL_WRITE_ONLY, image->format);
  for (guint first = 0; first < rectangles->len; first += BATCH_SIZE)
    dispatch_batch (gpu, &g_array_index (rectangles, GstVideoRectangle, first),
        MIN (rectangles->len - first, BATCH_SIZE));
  gpu->is_unsettled = TRUE;
}

void
gst_dissolve_gpu_bind_storage (GstDissolveGpu *gpu, const GLuint buffers[2])
{
  for (guint i = 0; i < 2; i++)
    gpu->newer.bind_buffer (GL_SHADER_STORAGE_BUFFER, i, buffers[i]);
}

void
gst_dissolve_gpu_dispatch_to_buffers (GstDissolveGpu *gpu, guint n_groups)
{
  gpu->newer.dispatch (n_groups, 1, 1);
  gpu->newer.barrier (GL_SHADER_STORAGE_BARRIER_BIT);
}

void
gst_dissolve_gpu_settle (GstDissolveGpu *gpu)
{
  if (!gpu->is_unsettled)
    return;

  gpu->is_unsettled = FALSE;
  gpu->newer.barrier (BARRIERS);
  gpu->newer.bind_image (0, 0, 0, GL_FALSE, 0, GL_WRITE_ONLY, GST_GL_RGBA8);
}

static void
grow_staging (GstDissolveGpu *gpu, GstDissolveState *state,
    const GstDissolveTexture *target)
{
  const GstGLFuncs *gl = gpu->context->gl_vtable;
  GstDissolveTexture *staging = &gpu->staging;
  const GstDissolveTexture larger = { 0, MAX (staging->width, target->width),
    MAX (staging->height, target->height), .format = GST_GL_RGBA8 };
  /* The program's textures are bound already. */
  const GLint bound = gst_dissolve_gl_get (gpu->context, GL_TEXTURE_BINDING_2D);

  gst_dissolve_textures_clear (staging, 1, gpu->context);
  *staging = larger;
  gst_dissolve_texture_begin_storage (state);
  gl->GenTextures (1, &staging->id);
  gl->BindTexture (GL_TEXTURE_2D, staging->id);
  gpu->newer.storage (GL_TEXTURE_2D, 1, staging->format,
      (GLsizei) staging->width, (GLsizei) staging->height);
  gst_dissolve_texture_end_storage (staging, state);
  gl->BindTexture (GL_TEXTURE_2D, bound);
}

void
gst_dissolve_gpu_dispatch (GstDissolveGpu *gpu, GstDissolveState *state,
    const GstDissolveTexture *target, const GArray *rectangles)
{
  GstDissolveTexture *staging = &gpu->staging;

  if (!gst_dissolve_gl_is_es (gpu->context)) {
    dispatch_into (gpu, target, rectangles);
    return;
  }

  /* ES only stores to immutable textures, and GStreamer's are not. */
  if (!staging->id || staging->width < target->width ||
      staging->height < target->height)
    grow_staging (gpu, state, target);
  if (!staging->id)
    return;
  dispatch_into (gpu, staging, rectangles);
  gst_dissolve_gpu_settle (gpu);
  gst_dissolve_gpu_copy (gpu, state, target, staging->id, rectangles);
}

void
gst_dissolve_gpu_copy (GstDissolveGpu *gpu, GstDissolveState *state,
    const GstDissolveTexture *target, GLuint source, const GArray *rectangles)
{
  attach (gpu, source);
  gst_dissolve_state_bind_texture (state, 0, target->id);
  FOR_EACH_RECTANGLE (r, rectangles)
    gpu->context->gl_vtable->CopyTexSubImage2D (
        GL_TEXTURE_2D, 0, r->x, r->y, r->x, r->y, r->w, r->h);
  attach (gpu, 0);
}

static void
fill_through_framebuffer (GstDissolveGpu *gpu, const GstDissolveTexture *target,
    const gfloat color[4], const GArray *rectangles)
{
  const GstGLFuncs *gl = gpu->context->gl_vtable;
  GLfloat old_color[4];
  GLint old_box[4];

  gl->GetFloatv (GL_COLOR_CLEAR_VALUE, old_color);
  gl->GetIntegerv (GL_SCISSOR_BOX, old_box);
  attach (gpu, target->id);
  gl->ClearColor (color[0], color[1], color[2], color[3]);
  gl->Enable (GL_SCISSOR_TEST);
  FOR_EACH_RECTANGLE (r, rectangles) {
    gl->Scissor (r->x, r->y, r->w, r->h);
    gl->Clear (GL_COLOR_BUFFER_BIT);
  }
  gl->Disable (GL_SCISSOR_TEST);
  gl->Scissor (old_box[0], old_box[1], old_box[2], old_box[3]);
  gl->ClearColor (old_color[0], old_color[1], old_color[2], old_color[3]);
  attach (gpu, 0);
}

/* llvmpipe clears a texture over ten times as fast as a framebuffer. */
void
gst_dissolve_gpu_fill (GstDissolveGpu *gpu, const GstDissolveTexture *target,
    const gfloat color[4], const GArray *rectangles)
{
  if (!gpu->newer.clear) {
    fill_through_framebuffer (gpu, target, color, rectangles);
    return;
  }
  FOR_EACH_RECTANGLE (r, rectangles)
    gpu->newer.clear (
        target->id, 0, r->x, r->y, 0, r->w, r->h, 1, GL_RGBA, GL_FLOAT, color);
}

void
gst_dissolve_gpu_read (
    GstDissolveGpu *gpu, const GstDissolveTexture *texture, gpointer texels)
{
  const GstDissolveLayout layout =
      gst_dissolve_layout_set_tight (gpu->context, TRUE);

  attach (gpu, texture->id);
  gpu->context->gl_vtable->ReadPixels (0, 0, (GLsizei) texture->width,
      (GLsizei) texture->height, GL_RGBA, GL_UNSIGNED_BYTE, texels);
  attach (gpu, 0);
  gst_dissolve_layout_set (gpu->context, layout);
}
