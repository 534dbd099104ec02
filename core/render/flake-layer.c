/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "flake-layer.h"

#include <math.h>

#include "base/error.h"
#include "cpu/sprites.h"
#include "styles/flakes.h"

void
dissolve_flake_layer_clear (DissolveFlakeLayer *flakes, const DissolveGl *gl)
{
  dissolve_textures_clear (&flakes->layer, 1, gl);
  gl->DeleteBuffers (G_N_ELEMENTS (flakes->buffers), flakes->buffers);
  g_free (flakes->texels);
  *flakes = (DissolveFlakeLayer){ 0 };
}

/* ES 2.0 has no gl_VertexID, so each vertex carries its own number. */
static GLfloat *
number_vertices (guint n_blocks)
{
  GLfloat *vertices = g_new (
              GLfloat, (gsize) n_blocks * GROUP_WIDTH * GROUP_HEIGHT * 2),
          *next = vertices;

  for (guint block = 0; block < n_blocks; block++) {
    for (guint slot = 0; slot < BLOCK_FLAKES; slot++) {
      *next++ = (GLfloat) block;
      *next++ = (GLfloat) slot;
    }
  }
  return vertices;
}

static void
fill_buffer (
    const DissolveGl *gl, GLuint buffer, gsize size, gconstpointer data)
{
  gl->BindBuffer (GL_ARRAY_BUFFER, buffer);
  gl->BufferData (GL_ARRAY_BUFFER, (GLsizeiptr) size, data,
      data ? GL_STATIC_DRAW : GL_DYNAMIC_COPY);
}

static void
ensure_buffers (
    DissolveFlakeLayer *flakes, const DissolvePassContext *ctx, guint n_blocks)
{
  const DissolveGl *gl = ctx->state.gl;
  const gboolean compute = ctx->plan.compute || ctx->plan.blends_flakes_in_c;
  const gsize n_flakes = (gsize) n_blocks * GROUP_WIDTH * GROUP_HEIGHT;
  GLuint *buffers = flakes->buffers;

  if (flakes->n_blocks >= n_blocks && flakes->holds_sprites == compute)
    return;

  if (!buffers[0])
    gl->GenBuffers (G_N_ELEMENTS (flakes->buffers), buffers);
  if (compute) {
    fill_buffer (gl, buffers[0],
        ((gsize) BIN_ROWS * MAX_BLOCKS + n_flakes) * sizeof (GLuint), NULL);
    fill_buffer (gl, buffers[1], n_flakes * SPRITE_BYTES, NULL);
  } else {
    g_autofree GLfloat *vertices = number_vertices (n_blocks);

    fill_buffer (gl, buffers[0], n_flakes * 2 * sizeof *vertices, vertices);
  }
  flakes->n_blocks = n_blocks;
  flakes->holds_sprites = compute;
}

static gboolean
use_pass (
    DissolvePassContext *ctx, DissolvePass pass, const DissolveTexture *layer)
{
  return dissolve_pass_use_variant (
      ctx, dissolve_variant_for_pass (ctx->job, &ctx->plan, pass), layer);
}

/* ES 2.0 and GL 2.1 promise neither textures in a vertex shader nor points of
 * more than one pixel. A driver would silently clamp larger points. */
static gboolean
check_points (const DissolvePassContext *ctx)
{
  const DissolveJob *job = ctx->job;
  const DissolveGlCaps *caps = ctx->caps;
  /* The field, the lattice and A's planes. */
  const guint n_textures =
      2 + dissolve_n_planes (dissolve_place (&job->a, &job->out).packing);
  const gdouble size =
      ceil (dissolve_flakes_get_bounds (job->look, &ctx->bindings.uniforms)
                .max_diameter);

  if (caps->vertex_texture_units < n_textures)
    g_set_error (ctx->error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "Flakes need %u textures in a vertex shader, but this GPU allows %u: pick another burn-style, or set fire-ash=0",
        n_textures, caps->vertex_texture_units);
  else if (caps->max_point_size < size)
    g_set_error (ctx->error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "Flakes need points of %.0f pixels, but this GPU draws at most %u: lower particle-size, or pick a look with no flakes",
        size, caps->max_point_size);
  else
    return TRUE;
  return FALSE;
}

/* The numbers of the blocks that may have a flake in flight, in order. */
static GArray *
find_blocks (const DissolvePassContext *ctx, const DissolveTiling *tiling,
    guint n_blocks)
{
  g_autoptr (DissolveMask) mask =
      dissolve_tiling_find_flake_blocks (tiling, &ctx->bindings.uniforms);
  const gsize n_of_a_kind = dissolve_grid_n_cells (&mask->grid);
  GArray *blocks = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint block = 0; block < n_blocks; block++)
    if (mask->cells[block % n_of_a_kind])
      g_array_append_val (blocks, block);
  return blocks;
}

static gboolean
draw_as_points (
    DissolveFlakeLayer *flakes, DissolvePassContext *ctx, const GArray *blocks)
{
  static const gfloat transparent[4] = { 0 };
  const DissolveTexture *layer = &flakes->layer;
  g_autoptr (GArray) whole =
      dissolve_rectangles_new (layer->width, layer->height);

  dissolve_gpu_fill (ctx->gpu, layer, transparent, whole);
  if (!check_points (ctx) || !use_pass (ctx, DISSOLVE_PASS_POINTS, layer))
    return FALSE;

  const DissolveBlending old = dissolve_blending_start (ctx->state.gl);
  dissolve_gpu_draw_points (ctx->gpu, layer, flakes->buffers[0], blocks);
  dissolve_blending_stop (ctx->state.gl, &old);
  return TRUE;
}

static gboolean
launch_and_gather (
    DissolveFlakeLayer *flakes, DissolvePassContext *ctx, guint n_blocks)
{
  if (!use_pass (ctx, DISSOLVE_PASS_LAUNCH, &flakes->layer))
    return FALSE;

  dissolve_gpu_bind_storage (ctx->gpu, flakes->buffers);
  dissolve_gpu_dispatch_to_buffers (ctx->gpu, n_blocks);
  const gboolean ok =
      dissolve_pass_run_whole (ctx, DISSOLVE_PASS_GATHER, &flakes->layer);
  dissolve_gpu_bind_storage (ctx->gpu, (const GLuint[]){ 0, 0 });
  return ok;
}

static gboolean
launch_and_blend (
    DissolveFlakeLayer *flakes, DissolvePassContext *ctx, const GArray *blocks)
{
  const DissolveGl *gl = ctx->state.gl;
  const DissolveTexture *layer = &flakes->layer;
  const guint n_sprites = blocks->len * BLOCK_FLAKES;
  gconstpointer sprites = NULL;

  if (!use_pass (ctx, DISSOLVE_PASS_LAUNCH, layer))
    return FALSE;
  if (n_sprites > 0) {
    gl->BindBuffer (GL_ARRAY_BUFFER, flakes->buffers[0]);
    gl->BufferSubData (GL_ARRAY_BUFFER, 0,
        (GLsizeiptr) (blocks->len * sizeof (guint)), blocks->data);
    dissolve_gpu_bind_storage (ctx->gpu, flakes->buffers);
    dissolve_gpu_dispatch_to_buffers (ctx->gpu, blocks->len);
    dissolve_gpu_bind_storage (ctx->gpu, (const GLuint[]){ 0, 0 });
    gl->BindBuffer (GL_ARRAY_BUFFER, flakes->buffers[1]);
    sprites = gl->MapBufferRange (GL_ARRAY_BUFFER, 0,
        (GLsizeiptr) n_sprites * SPRITE_BYTES, GL_MAP_READ_BIT);
    if (!sprites) {
      g_set_error (ctx->error, DISSOLVE_ERROR, DISSOLVE_ERROR_NO_MEMORY,
          "GL is out of memory for %u flakes", n_sprites);
      return FALSE;
    }
  }

  flakes->texels =
      g_realloc_n (flakes->texels, (gsize) layer->width * layer->height, 4);
  dissolve_blend_sprites (
      sprites, n_sprites, flakes->texels, layer->width, layer->height);
  if (sprites)
    gl->UnmapBuffer (GL_ARRAY_BUFFER);
  dissolve_texture_upload (
      layer, &ctx->state, flakes->texels, (gsize) 4 * layer->width);
  return TRUE;
}

gboolean
dissolve_flake_layer_draw (DissolveFlakeLayer *flakes, DissolvePassContext *ctx,
    const DissolveTiling *tiling)
{
  const DissolveUniforms *uniforms = &ctx->bindings.uniforms;
  const guint n_blocks = (guint) uniforms->flake_grid[3];
  guint size[2];

  dissolve_flakes_get_layer_size (&uniforms->field, size);
  /* Filtering takes llvmpipe four reads. At full size it would move only the
   * shadows, by less than a pixel. */
  const gboolean is_scaled = size[0] < (guint) uniforms->field.frame_size[0] ||
      size[1] < (guint) uniforms->field.frame_size[1];

  dissolve_texture_ensure (&flakes->layer, &ctx->state, size[0], size[1],
      GL_RGBA8, is_scaled ? GL_LINEAR : GL_NEAREST);
  ctx->bindings.textures[DISSOLVE_SAMPLER_FLAKES] = flakes->layer.id;
  ensure_buffers (flakes, ctx, n_blocks);
  if (ctx->plan.compute)
    return launch_and_gather (flakes, ctx, n_blocks);

  g_autoptr (GArray) blocks = find_blocks (ctx, tiling, n_blocks);

  return ctx->plan.blends_flakes_in_c ? launch_and_blend (flakes, ctx, blocks)
                                      : draw_as_points (flakes, ctx, blocks);
}
