/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "ranges.h"

#include "cpu/ranges.h"

void
dissolve_field_ranges_clear (DissolveFieldRanges *ranges, const DissolveGl *gl)
{
  dissolve_textures_clear (
      ranges->textures, G_N_ELEMENTS (ranges->textures), gl);
  g_clear_pointer (&ranges->of_tiles.cells, g_free);
  g_clear_pointer (&ranges->of_sources.cells, g_free);
}

static void
resize (DissolveRanges *ranges, const DissolveTexture *texture, guint side)
{
  ranges->grid = dissolve_grid (texture->width, texture->height, side);
  ranges->cells = g_realloc_n (ranges->cells,
      dissolve_grid_n_cells (&ranges->grid), sizeof *ranges->cells);
}

static gboolean
draw_ranges (DissolvePassContext *ctx, DissolvePass pass, DissolveGrid grid,
    DissolveTexture *target)
{
  dissolve_texture_ensure (
      target, &ctx->state, grid.columns, grid.rows, GL_RGBA8, GL_NEAREST);
  return dissolve_pass_run_whole (ctx, pass, target);
}

/* Each cell gets the range of `merged` by `merged` texels. */
static void
read_ranges (DissolveRanges *ranges, DissolvePassContext *ctx,
    const DissolveTexture *texture, guint merged)
{
  const DissolveGrid grid = ranges->grid;
  g_autofree guint16 *texels =
      g_new (guint16, 2 * (gsize) texture->width * texture->height);
  const guint16 *texel = texels;

  dissolve_gpu_read (ctx->gpu, texture, GL_RGBA8, texels);
  for (gsize i = 0; i < dissolve_grid_n_cells (&grid); i++) {
    ranges->cells[i][0] = G_MAXUINT16;
    ranges->cells[i][1] = 0;
  }
  for (guint y = 0; y < texture->height; y++) {
    for (guint x = 0; x < texture->width; x++, texel += 2) {
      guint16 *cell = ranges->cells[y / merged * grid.columns + x / merged];
      const guint16 low = GUINT16_FROM_BE (texel[0]),
                    high = GUINT16_FROM_BE (texel[1]);

      cell[0] = MIN (cell[0], low);
      cell[1] = MAX (cell[1], high);
    }
  }
}

static void
scan_in_c (DissolveRanges *ranges, DissolvePassContext *ctx,
    const DissolveTexture *field)
{
  g_autofree guint32 *texels =
      g_new (guint32, (gsize) field->width * field->height);

  dissolve_gpu_read (ctx->gpu, field, GL_RGBA8, texels);
  dissolve_find_ranges (
      texels, field->width, field->height, ranges->grid.side, ranges->cells);
}

/* Both passes are drawn before either is read, so that a GPU is waited for only
 * once. */
gboolean
dissolve_field_ranges_find (DissolveFieldRanges *ranges,
    DissolvePassContext *ctx, const DissolveTexture *field,
    const DissolveTexture *sources)
{
  const DissolveTileSizes sides = ctx->plan.tile_sizes;
  DissolveTexture *of_tiles = &ranges->textures[0],
                  *of_sources = &ranges->textures[1];

  resize (&ranges->of_tiles, field, sides.tile);
  if (sources) {
    resize (&ranges->of_sources, sources, sides.source);
    DISSOLVE_STORE (
        ctx->bindings.uniforms.sources_size, sources->width, sources->height);
    if (!draw_ranges (ctx, DISSOLVE_PASS_SOURCE_RANGES, ranges->of_sources.grid,
            of_sources))
      return FALSE;
  }

  if (ctx->plan.finds_ranges_in_c)
    scan_in_c (&ranges->of_tiles, ctx, field);
  else if (draw_ranges (ctx, DISSOLVE_PASS_FIELD_RANGES,
               dissolve_grid (field->width, field->height, sides.range),
               of_tiles))
    read_ranges (&ranges->of_tiles, ctx, of_tiles, sides.tile / sides.range);
  else
    return FALSE;
  if (sources)
    read_ranges (&ranges->of_sources, ctx, of_sources, 1);
  return TRUE;
}
