/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "field.h"

#include <string.h>

#include "content.h"
#include "noise-textures.h"

/* A field depends only on this key, the map and the field's uniforms. */
typedef struct
{
  guint style;
  guint seed; /* of the noise, for a style that uses it */
  guint has_peak;
  guint compute;
  guint tile_side; /* 0 for no ranges */
} FieldKey;

enum
{
  CONTENT,
  MAP,
  LATTICE,
  FIELD,
  FIELD_WITH_PEAK,
  FIELD_RANGES,
  SOURCE_RANGES,
  OF_STYLE,
  N_TEXTURES = OF_STYLE + DISSOLVE_MAX_PASSES
};

struct _DissolveField
{
  DissolveTexture textures[N_TEXTURES];
  DissolveMapSpec map;
  gfloat map_bytes[4];
  guint lattice_seed;

  gboolean is_drawn;
  FieldKey key;
  DissolveVariant variant;
  guint32 matte_serial;
  DissolveFieldUniforms uniforms;
  DissolveRanges ranges, source_ranges;
};

DissolveField *
dissolve_field_new (void)
{
  return g_new0 (DissolveField, 1);
}

void
dissolve_field_free (DissolveField *field, const DissolveGl *gl)
{
  dissolve_textures_clear (field->textures, N_TEXTURES, gl);
  dissolve_map_spec_clear (&field->map);
  g_free (field->ranges.cells);
  g_free (field->source_ranges.cells);
  g_free (field);
}

static FieldKey
key_for (const DissolveJob *job, const DissolvePlan *plan)
{
  const DissolveLook *look = job->look;

  return (FieldKey){
    .style = dissolve_style_of_field (look),
    .seed = dissolve_style_of (look)->uses_noise ? look->noise_seed : 0,
    .has_peak = dissolve_can_have_empty_holes (job),
    .compute = plan->compute,
    .tile_side = plan->culls ? plan->tile_sizes.tile : 0,
  };
}

gboolean
dissolve_field_has_map (const DissolveField *field, const DissolveJob *job)
{
  const DissolveMapSpec spec = dissolve_job_get_map_spec (job);

  return field->textures[MAP].id &&
      dissolve_map_spec_equals (&field->map, &spec);
}

gboolean
dissolve_field_is_ready (const DissolveField *field, const DissolveJob *job,
    const DissolvePlan *plan)
{
  const FieldKey key = key_for (job, plan);

  return field->is_drawn && dissolve_field_has_map (field, job) &&
      memcmp (&key, &field->key, sizeof key) == 0;
}

static void
bind_noise (DissolveField *field, DissolvePassContext *ctx,
    const DissolveGrayImage *map)
{
  const DissolveLook *look = ctx->job->look;
  DissolveTexture *textures = field->textures;
  DissolveBindings *bindings = &ctx->bindings;

  if (map) {
    const DissolveMapSpec spec = dissolve_job_get_map_spec (ctx->job);

    dissolve_texture_load_map (
        &textures[MAP], &ctx->state, map, field->map_bytes);
    dissolve_map_spec_set (&field->map, &spec);
  }
  if (dissolve_style_of (look)->uses_noise &&
      (!textures[LATTICE].id || field->lattice_seed != look->noise_seed)) {
    field->lattice_seed = look->noise_seed;
    dissolve_texture_load_lattice (
        &textures[LATTICE], &ctx->state, field->lattice_seed);
  }

  bindings->textures[DISSOLVE_SAMPLER_MAP] = textures[MAP].id;
  bindings->textures[DISSOLVE_SAMPLER_LATTICE] = textures[LATTICE].id;
  bindings->uniforms.map_size[0] = (gfloat) textures[MAP].width;
  bindings->uniforms.map_size[1] = (gfloat) textures[MAP].height;
  memcpy (
      bindings->uniforms.map_bytes, field->map_bytes, sizeof field->map_bytes);
}

static gboolean
bind_field (DissolveField *field, DissolvePassContext *ctx, gboolean redraws)
{
  DissolveTexture *plain = &field->textures[FIELD],
                  *with_peak = &field->textures[FIELD_WITH_PEAK];

  dissolve_pass_bind_field (ctx, plain);
  if (redraws && !dissolve_pass_run_whole (ctx, DISSOLVE_PASS_FIELD, plain))
    return FALSE;
  if (!field->key.has_peak)
    return TRUE;

  dissolve_texture_ensure (with_peak, &ctx->state, plain->width, plain->height,
      GL_RGBA8, GL_NEAREST);
  if (redraws && !dissolve_pass_run_whole (ctx, DISSOLVE_PASS_PEAK, with_peak))
    return FALSE;
  ctx->bindings.textures[DISSOLVE_SAMPLER_FIELD] = with_peak->id;
  return TRUE;
}

static gboolean
bind_static_passes (
    DissolveField *field, DissolvePassContext *ctx, gboolean redraws)
{
  const DissolveStylePass *passes = dissolve_style_of (ctx->job->look)->passes;

  for (guint i = 0; passes[i].name && !passes[i].get_bounds; i++) {
    DissolveTexture *texture = &field->textures[OF_STYLE + i];

    dissolve_pass_bind_style_texture (ctx, i, texture);
    if (redraws &&
        !dissolve_pass_run_whole (ctx, DISSOLVE_PASS_OF_STYLE + i, texture))
      return FALSE;
  }
  return TRUE;
}

static gboolean
find_ranges (DissolveRanges *ranges, DissolvePassContext *ctx,
    DissolvePass pass, DissolveGrid grid, DissolveTexture *target)
{
  const gsize n_cells = dissolve_grid_n_cells (&grid);

  dissolve_texture_ensure (
      target, &ctx->state, grid.columns, grid.rows, GL_RGBA8, GL_NEAREST);
  if (!dissolve_pass_run_whole (ctx, pass, target))
    return FALSE;

  ranges->grid = grid;
  ranges->cells = g_realloc_n (ranges->cells, n_cells, sizeof *ranges->cells);
  dissolve_gpu_read (ctx->gpu, target, GL_RGBA8, ranges->cells);
  for (gsize i = 0; i < n_cells; i++)
    for (gsize end = 0; end < 2; end++)
      ranges->cells[i][end] = GUINT16_FROM_BE (ranges->cells[i][end]);
  return TRUE;
}

static gboolean
find_all_ranges (DissolveField *field, DissolvePassContext *ctx)
{
  const DissolveTexture *plain = &field->textures[FIELD],
                        *sources = &field->textures[OF_STYLE];

  if (!find_ranges (&field->ranges, ctx, DISSOLVE_PASS_FIELD_RANGES,
          dissolve_grid (plain->width, plain->height, field->key.tile_side),
          &field->textures[FIELD_RANGES]))
    return FALSE;
  if (!dissolve_style_has_overlay (dissolve_style_get (field->key.style)))
    return TRUE;

  ctx->bindings.uniforms.sources_size[0] = (gfloat) sources->width;
  ctx->bindings.uniforms.sources_size[1] = (gfloat) sources->height;
  return find_ranges (&field->source_ranges, ctx, DISSOLVE_PASS_SOURCE_RANGES,
      dissolve_grid (
          sources->width, sources->height, ctx->plan.tile_sizes.source),
      &field->textures[SOURCE_RANGES]);
}

/* Whether the field reads input pixels that may have changed. */
static gboolean
has_new_input (const DissolveField *field, const DissolveJob *job)
{
  const DissolveFrame *matte = &job->matte;

  return job->look->picture_weight > 0 ||
      (matte->format &&
          (!matte->serial || matte->serial != field->matte_serial));
}

gboolean
dissolve_field_update (DissolveField *field, DissolvePassContext *ctx,
    const DissolveGrayImage *map)
{
  if (!dissolve_content_fit_sweep (ctx, &field->textures[CONTENT]))
    return FALSE;

  const DissolveFrame *matte = &ctx->job->matte;
  const DissolveVariant variant =
      dissolve_variant_for_pass (ctx->job, &ctx->plan, DISSOLVE_PASS_FIELD);
  const DissolveFieldUniforms *uniforms = &ctx->bindings.uniforms.field;
  const gboolean redraws =
      !dissolve_field_is_ready (field, ctx->job, &ctx->plan) ||
      has_new_input (field, ctx->job) ||
      memcmp (&variant, &field->variant, sizeof variant) != 0 ||
      /* There is no padding, and telling -0 from 0 costs only a redraw. */
      /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*) */
      memcmp (uniforms, &field->uniforms, sizeof *uniforms) != 0;
  const FieldKey key = key_for (ctx->job, &ctx->plan);

  if (key.style != field->key.style)
    dissolve_textures_clear (
        field->textures + OF_STYLE, DISSOLVE_MAX_PASSES, ctx->state.gl);
  field->key = key;
  field->variant = variant;
  /* A warm-up does not read the matte. */
  field->matte_serial =
      ctx->bindings.textures[DISSOLVE_SAMPLER_MATTE] ? matte->serial : 0;
  field->uniforms = *uniforms;
  bind_noise (field, ctx, map);
  field->is_drawn = bind_field (field, ctx, redraws) &&
      bind_static_passes (field, ctx, redraws) &&
      (!redraws || !ctx->plan.culls || find_all_ranges (field, ctx));
  return field->is_drawn;
}

const DissolveRanges *
dissolve_field_get_ranges (const DissolveField *field)
{
  return &field->ranges;
}

const DissolveRanges *
dissolve_field_get_source_ranges (const DissolveField *field)
{
  return &field->source_ranges;
}
