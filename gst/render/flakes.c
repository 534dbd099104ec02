/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "flakes.h"

#include "flight.h"

void
gst_dissolve_flakes_clear (GstDissolveFlakes *flakes, GstGLContext *context)
{
  gst_dissolve_textures_clear (&flakes->layer, 1, context);
  context->gl_vtable->DeleteBuffers (
      G_N_ELEMENTS (flakes->buffers), flakes->buffers);
  *flakes = (GstDissolveFlakes){ 0 };
}

/* ES 2.0 does not tell a vertex its number. */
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
    const GstGLFuncs *gl, GLuint buffer, gsize size, gconstpointer data)
{
  gl->BindBuffer (GL_ARRAY_BUFFER, buffer);
  gl->BufferData (GL_ARRAY_BUFFER, (GLsizeiptr) size, data,
      data ? GL_STATIC_DRAW : GL_DYNAMIC_COPY);
}

static void
ensure_buffers (
    GstDissolveFlakes *flakes, const GstDissolveCanvas *canvas, guint n_blocks)
{
  const GstGLFuncs *gl = canvas->state.context->gl_vtable;
  const gboolean compute = canvas->method.compute;
  const gsize n_flakes = (gsize) n_blocks * GROUP_WIDTH * GROUP_HEIGHT;
  GLuint *buffers = flakes->buffers;

  if (flakes->n_blocks >= n_blocks && flakes->holds_sprites == compute)
    return;

  if (!buffers[0])
    gl->GenBuffers (G_N_ELEMENTS (flakes->buffers), buffers);
  if (compute) {
    fill_buffer (gl, buffers[0],
        ((gsize) BIN_ROWS * MOST_BLOCKS + n_flakes) * sizeof (GLuint), NULL);
    fill_buffer (gl, buffers[1], n_flakes * SPRITE_BYTES, NULL);
  } else {
    g_autofree GLfloat *vertices = number_vertices (n_blocks);

    fill_buffer (gl, buffers[0], n_flakes * 2 * sizeof *vertices, vertices);
  }
  flakes->n_blocks = n_blocks;
  flakes->holds_sprites = compute;
}

static gboolean
use_pass (GstDissolveCanvas *canvas, GstDissolvePass pass,
    const GstDissolveTexture *layer)
{
  return gst_dissolve_canvas_use (canvas,
      gst_dissolve_variant_for_pass (canvas->request, &canvas->method, pass),
      layer);
}

static gboolean
draw_as_points (
    GstDissolveFlakes *flakes, GstDissolveCanvas *canvas, guint n_blocks)
{
  static const gfloat nothing[4] = { 0 };
  const GstDissolveTexture *layer = &flakes->layer;
  g_autoptr (GArray) whole =
      gst_dissolve_rectangles_new (layer->width, layer->height);

  gst_dissolve_gpu_fill (canvas->gpu, layer, nothing, whole);
  if (!use_pass (canvas, GST_DISSOLVE_PASS_POINTS, layer))
    return FALSE;

  const GstDissolveBlending old =
      gst_dissolve_blending_start (canvas->state.context);
  gst_dissolve_gpu_draw_points (
      canvas->gpu, layer, flakes->buffers[0], n_blocks * BLOCK_FLAKES);
  gst_dissolve_blending_stop (canvas->state.context, &old);
  return TRUE;
}

static gboolean
launch_and_gather (
    GstDissolveFlakes *flakes, GstDissolveCanvas *canvas, guint n_blocks)
{
  if (!use_pass (canvas, GST_DISSOLVE_PASS_LAUNCH, &flakes->layer))
    return FALSE;

  gst_dissolve_gpu_bind_storage (canvas->gpu, flakes->buffers);
  gst_dissolve_gpu_dispatch_to_buffers (canvas->gpu, n_blocks);
  const gboolean ok = gst_dissolve_canvas_run_whole_pass (
      canvas, GST_DISSOLVE_PASS_GATHER, &flakes->layer);
  gst_dissolve_gpu_bind_storage (canvas->gpu, (const GLuint[]){ 0, 0 });
  return ok;
}

gboolean
gst_dissolve_flakes_draw (GstDissolveFlakes *flakes, GstDissolveCanvas *canvas)
{
  const GstDissolveUniforms *uniforms = &canvas->bindings.uniforms;
  const guint n_blocks = (guint) uniforms->flake_grid[3];
  guint size[2];

  gst_dissolve_flight_get_layer_size (&uniforms->field, size);
  gst_dissolve_texture_ensure (
      &flakes->layer, &canvas->state, size[0], size[1], GST_GL_RGBA, GL_LINEAR);
  canvas->bindings.textures[GST_DISSOLVE_SAMPLER_FLAKES] = flakes->layer.id;
  ensure_buffers (flakes, canvas, n_blocks);
  return canvas->method.compute ? launch_and_gather (flakes, canvas, n_blocks)
                                : draw_as_points (flakes, canvas, n_blocks);
}
