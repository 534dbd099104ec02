/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gpu.h"

#include "base/error.h"
#include "constants.h"

/* The next user of a result may sample it, blit it, read it back or overwrite
 * it. */
#define BARRIERS \
  (GL_TEXTURE_FETCH_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT | \
      GL_TEXTURE_UPDATE_BARRIER_BIT | GL_PIXEL_BUFFER_BARRIER_BIT | \
      GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT)

#define GROUPS_FOR(length, side) (((length) + (side) -1) / (side))

#define FOR_EACH_RECTANGLE(r, rectangles) \
  for (const DissolveRect *(r) = (gpointer) (rectangles)->data; \
       (r) && (r) < (DissolveRect *) (rectangles)->data + (rectangles)->len; \
       (r)++)

struct _DissolveGpu
{
  const DissolveGl *gl;
  GLuint framebuffer, vertex_array, buffer;

  DissolveTexture staging;
  gboolean needs_barrier;
};

DissolveGpu *
dissolve_gpu_new (const DissolveGl *gl)
{
  DissolveGpu *gpu = g_new0 (DissolveGpu, 1);

  gpu->gl = gl;
  gl->GenFramebuffers (1, &gpu->framebuffer);
  if (gl->GenVertexArrays)
    gl->GenVertexArrays (1, &gpu->vertex_array);
  gl->GenBuffers (1, &gpu->buffer);

  return gpu;
}

void
dissolve_gpu_free (DissolveGpu *gpu)
{
  const DissolveGl *gl = gpu->gl;

  dissolve_textures_clear (&gpu->staging, 1, gpu->gl);
  gl->DeleteBuffers (1, &gpu->buffer);
  if (gpu->vertex_array)
    gl->DeleteVertexArrays (1, &gpu->vertex_array);
  gl->DeleteFramebuffers (1, &gpu->framebuffer);
  g_free (gpu);
}

GArray *
dissolve_rectangles_new (guint width, guint height)
{
  const DissolveRect whole = { 0, 0, (gint) width, (gint) height };

  return g_array_append_vals (
      g_array_new (FALSE, FALSE, sizeof whole), &whole, 1);
}

/* Attach texture 0 when done, or the framebuffer keeps a freed frame's memory
 * alive. */
static void
attach (DissolveGpu *gpu, GLuint texture)
{
  const DissolveGl *gl = gpu->gl;

  gl->BindFramebuffer (GL_FRAMEBUFFER, gpu->framebuffer);
  gl->FramebufferTexture2D (
      GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}

/* Prepares to draw from the bound array buffer. */
static void
use_vertices (DissolveGpu *gpu, const DissolveTexture *target)
{
  const DissolveGl *gl = gpu->gl;

  if (gpu->vertex_array)
    gl->BindVertexArray (gpu->vertex_array);
  gl->VertexAttribPointer (
      DISSOLVE_POSITION_ATTRIBUTE, 2, GL_FLOAT, GL_FALSE, 0, NULL);
  gl->EnableVertexAttribArray (DISSOLVE_POSITION_ATTRIBUTE);
  gl->Viewport (0, 0, (GLsizei) target->width, (GLsizei) target->height);
}

void
dissolve_gpu_draw_points (DissolveGpu *gpu, const DissolveTexture *target,
    GLuint vertices, const GArray *blocks)
{
  attach (gpu, target->id);
  gpu->gl->BindBuffer (GL_ARRAY_BUFFER, vertices);
  use_vertices (gpu, target);
  for (guint first = 0, end = 1; end <= blocks->len; end++) {
    const guint *block = (const guint *) blocks->data;

    if (end < blocks->len && block[end] == block[end - 1] + 1)
      continue;
    gpu->gl->DrawArrays (GL_POINTS, (GLint) block[first] * BLOCK_FLAKES,
        (GLsizei) (end - first) * BLOCK_FLAKES);
    first = end;
  }
  attach (gpu, 0);
}

static void
draw_triangles (
    DissolveGpu *gpu, const DissolveTexture *target, const GArray *rectangles)
{
  static const gint corners[][2] = { { 0, 0 }, { 1, 0 }, { 0, 1 }, { 0, 1 },
    { 1, 0 }, { 1, 1 } };
  const DissolveGl *gl = gpu->gl;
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
  use_vertices (gpu, target);
  gl->DrawArrays (GL_TRIANGLES, 0, (GLsizei) n_vertices);
}

gboolean
dissolve_gpu_draw (DissolveGpu *gpu, const DissolveTexture *target,
    const GArray *rectangles, GError **error)
{
  attach (gpu, target->id);
  const GLenum status = gpu->gl->CheckFramebufferStatus (GL_FRAMEBUFFER);
  if (status == GL_FRAMEBUFFER_COMPLETE)
    draw_triangles (gpu, target, rectangles);
  else
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "The GPU cannot draw into a %ux%u texture of this format (framebuffer status 0x%x)",
        target->width, target->height, status);
  attach (gpu, 0);
  return status == GL_FRAMEBUFFER_COMPLETE;
}

/* shaders/main.glsl describes the layout of a batch. */
static void
dispatch_batch (DissolveGpu *gpu, const DissolveRect *r, guint n_rectangles)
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
  gpu->gl->Uniform4iv (BATCH_LOCATION, BATCH_SIZE, batch[0]);
  if (n_rectangles == 1)
    gpu->gl->DispatchCompute (GROUPS_FOR (batch[0][1], GROUP_WIDTH),
        GROUPS_FOR (batch[0][2], GROUP_HEIGHT), 1);
  else
    gpu->gl->DispatchCompute (
        GROUPS_IN_ROW, GROUPS_FOR (n_groups, GROUPS_IN_ROW), 1);
}

static void
dispatch_into (
    DissolveGpu *gpu, const DissolveTexture *image, const GArray *rectangles)
{
  gpu->gl->BindImageTexture (
      0, image->id, 0, GL_FALSE, 0, GL_WRITE_ONLY, image->format);
  for (guint first = 0; first < rectangles->len; first += BATCH_SIZE)
    dispatch_batch (gpu, &g_array_index (rectangles, DissolveRect, first),
        MIN (rectangles->len - first, BATCH_SIZE));
  gpu->needs_barrier = TRUE;
}

void
dissolve_gpu_bind_storage (DissolveGpu *gpu, const GLuint buffers[2])
{
  for (guint i = 0; i < 2; i++)
    gpu->gl->BindBufferBase (GL_SHADER_STORAGE_BUFFER, i, buffers[i]);
}

void
dissolve_gpu_dispatch_to_buffers (DissolveGpu *gpu, guint n_groups)
{
  gpu->gl->DispatchCompute (n_groups, 1, 1);
  gpu->gl->MemoryBarrier (
      GL_SHADER_STORAGE_BARRIER_BIT | GL_BUFFER_UPDATE_BARRIER_BIT);
}

void
dissolve_gpu_barrier (DissolveGpu *gpu)
{
  if (!gpu->needs_barrier)
    return;

  gpu->needs_barrier = FALSE;
  gpu->gl->MemoryBarrier (BARRIERS);
  gpu->gl->BindImageTexture (0, 0, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
}

static void
grow_staging (
    DissolveGpu *gpu, DissolveGlState *state, const DissolveTexture *target)
{
  const DissolveGl *gl = gpu->gl;
  DissolveTexture *staging = &gpu->staging;
  const DissolveTexture larger = { 0, MAX (staging->width, target->width),
    MAX (staging->height, target->height), .format = GL_RGBA8 };
  /* The program's textures are already bound, so restore this binding. */
  const GLint bound = dissolve_gl_get (gpu->gl, GL_TEXTURE_BINDING_2D);

  dissolve_textures_clear (staging, 1, gpu->gl);
  *staging = larger;
  dissolve_texture_begin_storage (state);
  gl->GenTextures (1, &staging->id);
  gl->BindTexture (GL_TEXTURE_2D, staging->id);
  gl->TexStorage2D (GL_TEXTURE_2D, 1, staging->format, (GLsizei) staging->width,
      (GLsizei) staging->height);
  dissolve_texture_end_storage (staging, state);
  gl->BindTexture (GL_TEXTURE_2D, bound);
}

void
dissolve_gpu_dispatch (DissolveGpu *gpu, DissolveGlState *state,
    const DissolveTexture *target, const GArray *rectangles)
{
  DissolveTexture *staging = &gpu->staging;

  if (!gpu->gl->is_es) {
    dispatch_into (gpu, target, rectangles);
    return;
  }

  /* ES can only store to immutable textures, and the host's may be mutable. */
  if (!staging->id || staging->width < target->width ||
      staging->height < target->height)
    grow_staging (gpu, state, target);
  if (!staging->id)
    return;
  dispatch_into (gpu, staging, rectangles);
  dissolve_gpu_barrier (gpu);
  dissolve_gpu_copy (gpu, state, target, staging->id, rectangles);
}

void
dissolve_gpu_copy (DissolveGpu *gpu, DissolveGlState *state,
    const DissolveTexture *target, GLuint source, const GArray *rectangles)
{
  attach (gpu, source);
  dissolve_gl_state_bind_texture (state, 0, target->id);
  FOR_EACH_RECTANGLE (r, rectangles)
    gpu->gl->CopyTexSubImage2D (
        GL_TEXTURE_2D, 0, r->x, r->y, r->x, r->y, r->w, r->h);
  attach (gpu, 0);
}

static void
fill_through_framebuffer (DissolveGpu *gpu, const DissolveTexture *target,
    const gfloat color[4], const GArray *rectangles)
{
  const DissolveGl *gl = gpu->gl;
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
dissolve_gpu_fill (DissolveGpu *gpu, const DissolveTexture *target,
    const gfloat color[4], const GArray *rectangles)
{
  if (!gpu->gl->ClearTexSubImage) {
    fill_through_framebuffer (gpu, target, color, rectangles);
    return;
  }
  FOR_EACH_RECTANGLE (r, rectangles)
    gpu->gl->ClearTexSubImage (
        target->id, 0, r->x, r->y, 0, r->w, r->h, 1, GL_RGBA, GL_FLOAT, color);
}

void
dissolve_gpu_read (DissolveGpu *gpu, const DissolveTexture *texture,
    GLenum format, gpointer texels)
{
  const DissolvePixelStore old = dissolve_pixel_store_set_tight (gpu->gl, TRUE);
  const DissolveTexelType texel = dissolve_texel_type_of (format);

  attach (gpu, texture->id);
  gpu->gl->ReadPixels (0, 0, (GLsizei) texture->width,
      (GLsizei) texture->height, texel.channels, texel.type, texels);
  attach (gpu, 0);
  dissolve_pixel_store_set (gpu->gl, old);
}
