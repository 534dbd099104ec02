/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "content.h"

#include "plan/sweep.h"

/* shaders/field.glsl says what a tile holds. */
static DissolveSpan
find_span (const DissolveGrid *grid, const guint8 *tiles)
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
    return DISSOLVE_WHOLE_FRAME;
  return (DissolveSpan){ left / width, top / height, (right - left) / width,
    (bottom - top) / height };
}

gboolean
dissolve_content_fit_sweep (DissolvePassContext *ctx, DissolveTexture *tiles)
{
  DissolveFieldUniforms *field = &ctx->bindings.uniforms.field;
  const DissolveGrid grid = dissolve_grid ((guint) field->frame_size[0],
      (guint) field->frame_size[1], CONTENT_TILE_SIDE);

  if (ctx->job->look->sweep_fit != DISSOLVE_SWEEP_FIT_CONTENT)
    return TRUE;

  dissolve_texture_ensure (
      tiles, &ctx->state, grid.columns, grid.rows, GL_RGBA8, GL_NEAREST);
  if (!dissolve_pass_run_whole (ctx, DISSOLVE_PASS_CONTENT, tiles))
    return FALSE;

  g_autofree guint8 *boxes = g_malloc_n (dissolve_grid_n_cells (&grid), 4);
  dissolve_gpu_read (ctx->gpu, tiles, GL_RGBA8, boxes);
  dissolve_sweep_set_uniforms (field, ctx->job, find_span (&grid, boxes));
  return TRUE;
}
