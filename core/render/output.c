/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "output.h"

#include <string.h>

/* Like a real frame's size, this is not a power of two. llvmpipe compiles
 * different code for textures that are. */
#define DUMMY_SIDE 3

static void
forget_drawn_cells (DissolveScratch *scratch)
{
  for (gsize i = 0; i < G_N_ELEMENTS (scratch->drawn); i++)
    g_clear_pointer (&scratch->drawn[i], dissolve_mask_free);
}

void
dissolve_scratch_clear (DissolveScratch *scratch, const DissolveGl *gl)
{
  forget_drawn_cells (scratch);
  dissolve_textures_clear (&scratch->composite, 1, gl);
  dissolve_textures_clear (
      scratch->shader.of_pass, DISSOLVE_N_SHADER_PASSES, gl);
  dissolve_flake_layer_clear (&scratch->flakes, gl);
  dissolve_intermediate_clear (&scratch->for_a, gl);
  dissolve_intermediate_clear (&scratch->for_b, gl);
  dissolve_intermediate_clear (&scratch->for_matte, gl);
  dissolve_textures_clear (
      scratch->style_textures, G_N_ELEMENTS (scratch->style_textures), gl);
}

/* Clears the cells that the last frame drew and this one does not. */
static gboolean
clear_stale_cells (DissolvePassContext *ctx, const DissolveTexture *target,
    const DissolveMask *last, const DissolveMask *drawn)
{
  static const gfloat transparent[4] = { 0 };
  const gboolean is_known =
      last && dissolve_grid_equals (&last->grid, &drawn->grid);
  g_autoptr (DissolveMask) stale = dissolve_mask_new (drawn->grid, 0);

  for (gsize i = 0; i < dissolve_grid_n_cells (&drawn->grid); i++)
    stale->cells[i] = !drawn->cells[i] && (!is_known || last->cells[i]);

  g_autoptr (GArray) rectangles = dissolve_mask_to_rectangles (stale, TRUE);

  /* A GPU draws many small rectangles faster than it clears them. */
  return dissolve_pass_fill (
      ctx, !ctx->plan.copies, transparent, target, rectangles);
}

static gboolean
draw_within_bounds (DissolvePassContext *ctx, DissolveScratch *scratch,
    const DissolveTiling *tiling, guint index)
{
  const DissolveLook *look = ctx->job->look;
  const DissolveTexture *target = &scratch->style_textures[index];
  const guint pass = DISSOLVE_PASS_OF_STYLE + index;
  g_autoptr (DissolveMask) last = g_steal_pointer (&scratch->drawn[index]);

  if (target->width * target->height < ctx->plan.min_culled_texels)
    return dissolve_pass_run_whole (ctx, pass, target);

  g_autoptr (DissolveMask) mask = dissolve_tiling_find_bounds (tiling,
      dissolve_grid (target->width, target->height, ctx->plan.tile_sizes.cell),
      dissolve_style_of (look)->passes[index].get_bounds (
          look, &ctx->bindings.uniforms));
  g_autoptr (GArray) drawn = dissolve_mask_to_rectangles (mask, G_MAXUINT16);

  if (!clear_stale_cells (ctx, target, last, mask) ||
      !dissolve_pass_run (ctx, pass, target, drawn))
    return FALSE;
  scratch->drawn[index] = g_steal_pointer (&mask);
  return TRUE;
}

static gboolean
draw_style_passes (DissolvePassContext *ctx, DissolveScratch *scratch,
    const DissolveTiling *tiling)
{
  const DissolveLook *look = ctx->job->look;
  const DissolveStylePass *passes = dissolve_style_of (look)->passes;
  gboolean ok = !dissolve_style_has_flakes (look) ||
      dissolve_flake_layer_draw (&scratch->flakes, ctx, tiling);

  for (guint i = 0; ok && passes[i].name; i++) {
    if (!passes[i].get_bounds || !dissolve_style_runs_pass (look, i))
      continue;
    dissolve_pass_bind_style_texture (ctx, i, &scratch->style_textures[i]);
    ok = draw_within_bounds (ctx, scratch, tiling, i);
  }
  return ok;
}

/* Where the tiles of some kinds lie in a plane. */
static GArray *
find_tiles (const DissolvePassContext *ctx, const DissolveTiling *tiling,
    guint16 kinds, guint plane)
{
  const DissolvePixelFormat *format = ctx->job->out.format;
  GArray *rectangles = dissolve_mask_to_rectangles (tiling->tiles, kinds);

  for (guint i = 0; i < rectangles->len; i++) {
    DissolveRect *r = &g_array_index (rectangles, DissolveRect, i);

    r->x = dissolve_pixel_format_scale (format, plane, 0, r->x);
    r->w = dissolve_pixel_format_scale (format, plane, 0, r->w);
    r->y = dissolve_pixel_format_scale (format, plane, 1, r->y);
    r->h = dissolve_pixel_format_scale (format, plane, 1, r->h);
  }
  return rectangles;
}

static gboolean
copy_and_fill_tiles (DissolvePassContext *ctx, const DissolveTiling *tiling,
    guint16 kinds, guint plane, const DissolveTexture *target)
{
  const DissolveBindings *bindings = &ctx->bindings;

  for (guint kind = 1; kind <= kinds; kind <<= 1) {
    if (!(kind & kinds & ~DISSOLVE_SHADED_TILES))
      continue;

    g_autoptr (GArray) rectangles = find_tiles (ctx, tiling, kind, plane);
    if (kind == DISSOLVE_TILE_BACKGROUND) {
      gfloat color[4] = { 0 };

      /* Y, U, V and alpha are in the order of their planes. */
      memcpy (color, bindings->uniforms.background_texel + plane,
          (4 - plane) * sizeof *color);
      if (!dissolve_pass_fill (
              ctx, ctx->plan.fills_with_shader, color, target, rectangles))
        return FALSE;
    } else {
      const guint input = kind == DISSOLVE_TILE_COPY_A ? DISSOLVE_SAMPLER_A
                                                       : DISSOLVE_SAMPLER_B;

      dissolve_gpu_copy (ctx->gpu, &ctx->state, target,
          bindings->textures[input + plane], rectangles);
    }
  }
  return TRUE;
}

static gboolean
run_on_plane (DissolvePassContext *ctx, DissolveVariant variant, guint plane,
    const DissolveTexture *target, const GArray *rectangles)
{
  guint *textures = ctx->bindings.textures;

  textures[DISSOLVE_SAMPLER_SOURCE_PLANE] = textures[plane +
      (variant.zone == ZONE_A ? DISSOLVE_SAMPLER_A : DISSOLVE_SAMPLER_B)];
  return dissolve_pass_run_variant (ctx, variant, target, rectangles);
}

/* Shades the tiles of one kind. Adds the kind to `composited` if they still
 * have to be split into planes. */
static gboolean
shade_tiles (DissolvePassContext *ctx, DissolveScratch *scratch,
    const DissolveTiling *tiling, DissolveTile kind,
    const DissolveTexture *planes, guint16 *composited)
{
  const DissolveFrame *output = &ctx->job->out;

  for (guint plane = 0; plane < dissolve_pixel_format_n_planes (output->format);
       plane++) {
    const DissolveVariant variant =
        dissolve_variant_for_tile (ctx->job, &ctx->plan, kind, plane);
    g_autoptr (GArray) rectangles = find_tiles (ctx, tiling, kind, plane);

    if (variant.yuv_output) {
      *composited |= kind;
      dissolve_pass_bind_composite (ctx, &scratch->composite);
      return dissolve_pass_run_variant (
          ctx, variant, &scratch->composite, rectangles);
    }
    if (!run_on_plane (ctx, variant, plane, &planes[plane], rectangles))
      return FALSE;
  }
  return TRUE;
}

gboolean
dissolve_output_draw (DissolvePassContext *ctx, DissolveScratch *scratch,
    const DissolveTiling *tiling, const DissolveTexture *planes)
{
  const guint n_planes = dissolve_pixel_format_n_planes (ctx->job->out.format);
  const guint16 kinds = dissolve_mask_get_flags (tiling->tiles);
  guint16 composited = 0;

  /* These go first, as llvmpipe finishes all drawing before a copy. */
  for (guint plane = 0; plane < n_planes; plane++)
    if (!copy_and_fill_tiles (ctx, tiling, kinds, plane, &planes[plane]))
      return FALSE;

  if (kinds & DISSOLVE_STYLED_TILES &&
      !(ctx->job->shader_file
              ? dissolve_shader_file_draw (&scratch->shader, ctx)
              : draw_style_passes (ctx, scratch, tiling)))
    return FALSE;

  for (guint kind = 1; kind <= kinds; kind <<= 1)
    if (kind & kinds & DISSOLVE_SHADED_TILES &&
        !shade_tiles (ctx, scratch, tiling, kind, planes, &composited))
      return FALSE;

  if (composited)
    dissolve_gpu_barrier (ctx->gpu);
  for (guint plane = 0; composited && plane < n_planes; plane++) {
    g_autoptr (GArray) rectangles = find_tiles (ctx, tiling, composited, plane);

    if (!dissolve_pass_run_variant (ctx,
            dissolve_variant_for_split (ctx->job, &ctx->plan, plane),
            &planes[plane], rectangles))
      return FALSE;
  }
  return TRUE;
}

static void
make_dummy (DissolvePassContext *ctx, DissolveTexture *dummy,
    const DissolvePixelFormat *format, guint8 packing, guint plane)
{
  dissolve_texture_ensure (dummy, &ctx->state, DUMMY_SIDE, DUMMY_SIDE,
      dissolve_plane_format (format, packing, plane), GL_LINEAR);
}

/* Makes small textures in the frame's format. Binds them to the samplers from
 * `sampler` on, unless that is negative. */
static void
make_dummy_planes (DissolvePassContext *ctx, const DissolveFrame *frame,
    DissolveTexture *planes, gint sampler)
{
  if (!frame->format)
    return;

  const guint8 packing = sampler < 0
      ? frame->format->packing
      : dissolve_place (frame, &ctx->job->out).packing;
  for (guint i = 0; i < dissolve_n_planes (packing); i++) {
    make_dummy (ctx, &planes[i], frame->format, packing, i);
    if (sampler >= 0)
      ctx->bindings.textures[sampler + i] = planes[i].id;
  }
}

static gboolean
warm_up_resampling (
    DissolvePassContext *ctx, DissolveVariant variant, const GArray *pixel)
{
  const DissolveInputFormat *source = &variant.a;
  const guint plane = dissolve_plane_of_kind (variant.plane_kind);
  DissolveTexture dummies[2] = { 0 };
  guint *textures = ctx->bindings.textures;

  make_dummy (ctx, &dummies[0],
      dissolve_pixel_format_from_id (source->repr.format), source->packing,
      plane);
  make_dummy (ctx, &dummies[1],
      dissolve_pixel_format_from_id (source->repr.format),
      dissolve_unpacked (source->packing), plane);
  textures[DISSOLVE_SAMPLER_SOURCE_PLANE] = dummies[0].id;
  textures[DISSOLVE_SAMPLER_SOURCE_ALPHA] = dummies[0].id;

  const gboolean ok =
      dissolve_pass_run_variant (ctx, variant, &dummies[1], pixel);
  dissolve_textures_clear (dummies, G_N_ELEMENTS (dummies), ctx->state.gl);
  return ok;
}

gboolean
dissolve_output_warm_up (DissolvePassContext *ctx, DissolveScratch *scratch,
    const DissolveVariant *variants, guint n_variants)
{
  const DissolveJob *job = ctx->job;
  const DissolveStylePass *passes = dissolve_style_of (job->look)->passes;
  g_autoptr (GArray) pixel = dissolve_rectangles_new (1, 1);
  DissolveTexture dummies[3][DISSOLVE_MAX_PLANES] = { 0 };
  gboolean ok = TRUE;

  forget_drawn_cells (scratch);
  make_dummy_planes (ctx, &job->a, dummies[0], DISSOLVE_SAMPLER_A);
  make_dummy_planes (ctx, &job->b, dummies[1], DISSOLVE_SAMPLER_B);
  make_dummy_planes (ctx, &job->out, dummies[2], -1);
  for (guint i = 0; passes[i].name; i++)
    if (passes[i].get_bounds)
      dissolve_pass_bind_style_texture (ctx, i, &scratch->style_textures[i]);
  if (job->out.format->is_yuv)
    dissolve_pass_bind_composite (ctx, &scratch->composite);
  if (job->shader_file)
    dissolve_shader_file_bind (&scratch->shader, ctx);
  if (n_variants > 0 && dissolve_style_has_flakes (job->look))
    ok = dissolve_flake_layer_draw (
        &scratch->flakes, ctx, &(DissolveTiling){ 0 });

  for (guint i = 0; ok && i < n_variants; i++) {
    const DissolveVariant variant = variants[i];
    const guint plane = dissolve_plane_of_kind (variant.plane_kind);
    const DissolveTexture *target = &dummies[2][plane];

    /* Drawing the field and the flakes has already run some variants. */
    if (dissolve_program_find (ctx->programs, &variant))
      continue;
    if (dissolve_job_runs_shader_pass (job, variant.pass)) {
      ok = dissolve_shader_file_run_pass (
          &scratch->shader, ctx, variant.pass, pixel);
      continue;
    }
    if (variant.pass >= DISSOLVE_PASS_OF_STYLE)
      target = &scratch->style_textures[variant.pass - DISSOLVE_PASS_OF_STYLE];
    else if (variant.yuv_output)
      target = &scratch->composite;
    ok = variant.pass == DISSOLVE_PASS_RESAMPLE
        ? warm_up_resampling (ctx, variant, pixel)
        : run_on_plane (ctx, variant, plane, target, pixel);
  }

  for (gsize i = 0; i < G_N_ELEMENTS (dummies); i++)
    dissolve_textures_clear (dummies[i], DISSOLVE_MAX_PLANES, ctx->state.gl);
  return ok;
}
