/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "content.h"

#include "sweep.h"

/* shaders/field.glsl says what a tile holds. */
static GstDissolveSpan
find_span (const GstDissolveGrid *grid, const guint8 *tiles)
{
  guint left = G_MAXUINT, top = G_MAXUINT, right = 0, bottom = 0;

  for (guint y = 0; y < grid->height; y += grid->side) {
    for (guint x = 0; x < grid->width; x += grid->side, tiles += 4) {
      if (tiles[2] == 0)
        continue;
      left = MIN (left, x + tiles[0]);
      top = MIN (top, y + tiles[1]);
      right = MAX (right, MIN (x + tiles[2], grid->width));
      bottom = MAX (bottom, MIN (y + tiles[3], grid->height));
    }
  }

  const gdouble width = grid->width, height = grid->height;
  if (right == 0)
    return GST_DISSOLVE_WHOLE_FRAME;
  return (GstDissolveSpan){ left / width, top / height, (right - left) / width,
    (bottom - top) / height };
}

gboolean
gst_dissolve_content_fit_sweep (
    GstDissolveCanvas *canvas, GstDissolveTexture *tiles)
{
  GstDissolveFieldUniforms *field = &canvas->bindings.uniforms.field;
  const GstDissolveGrid grid = gst_dissolve_grid ((guint) field->frame_size[0],
      (guint) field->frame_size[1], CONTENT_TILE_SIDE);

  if (canvas->request->params->sweep_fit != GST_DISSOLVE_SWEEP_FIT_CONTENT)
    return TRUE;

  gst_dissolve_texture_ensure (
      tiles, &canvas->state, grid.columns, grid.rows, GST_GL_RGBA, GL_NEAREST);
  if (!gst_dissolve_canvas_run_whole_pass (
          canvas, GST_DISSOLVE_PASS_CONTENT, tiles))
    return FALSE;

  g_autofree guint8 *boxes = g_malloc_n (gst_dissolve_grid_n_cells (&grid), 4);
  gst_dissolve_gpu_read (canvas->gpu, tiles, boxes);
  gst_dissolve_sweep_set_uniforms (
      field, canvas->request, find_span (&grid, boxes));
  return TRUE;
}
