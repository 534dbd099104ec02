/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "field.h"

#include <string.h>

#include "content.h"
#include "noise-textures.h"
#include "ranges.h"

/* A field depends only on this key, the map and the field's uniforms. */
typedef struct
{
  guint style;
  guint seed; /* of the noise, for a style that uses it */
  guint has_peak, adds_luma;
  guint compute;
  guint tile_side; /* 0 for no ranges */
} FieldKey;

enum
{
  CONTENT,
  FIELD_WITHOUT_LUMA,
  FIELD,
  FIELD_WITH_PEAK,
  OF_STYLE,
  N_TEXTURES = OF_STYLE + DISSOLVE_MAX_PASSES
};

struct _DissolveField
{
  DissolveTexture textures[N_TEXTURES];
  DissolveNoiseTextures noise;

  gboolean is_drawn;
  FieldKey key;
  DissolveVariant variant;
  guint32 matte_serial;
  DissolveFieldUniforms uniforms;
  DissolveFieldRanges ranges;
  DissolveMask *tiles_with_peak; /* NULL if all have it, or none needs it */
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
  dissolve_noise_textures_clear (&field->noise, gl);
  g_clear_pointer (&field->tiles_with_peak, dissolve_mask_free);
  dissolve_field_ranges_clear (&field->ranges, gl);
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
    .adds_luma = dissolve_adds_luma_later (job),
    .compute = plan->compute,
    .tile_side = plan->culls ? plan->tile_sizes.tile : 0,
  };
}

gboolean
dissolve_field_has_map (const DissolveField *field, const DissolveJob *job)
{
  return dissolve_noise_textures_have_map (&field->noise, job);
}

gboolean
dissolve_field_is_ready (const DissolveField *field, const DissolveJob *job,
    const DissolvePlan *plan)
{
  const FieldKey key = key_for (job, plan);

  return field->is_drawn && dissolve_field_has_map (field, job) &&
      memcmp (&key, &field->key, sizeof key) == 0;
}

static gboolean
bind_field (DissolveField *field, DissolvePassContext *ctx, gboolean redraws)
{
  const gboolean adds_luma = field->key.adds_luma != 0;
  DissolveTexture *plain = &field->textures[FIELD],
                  *first =
                      adds_luma ? &field->textures[FIELD_WITHOUT_LUMA] : plain;

  dissolve_pass_bind_field (ctx, plain);
  dissolve_pass_bind_field (ctx, first);
  const gboolean ok =
      (!redraws || dissolve_pass_run_whole (ctx, DISSOLVE_PASS_FIELD, first)) &&
      (!adds_luma || dissolve_pass_run_whole (ctx, DISSOLVE_PASS_LUMA, plain));

  dissolve_pass_bind_field (ctx, plain);
  return ok;
}

static void
bind_peak (DissolveField *field, DissolvePassContext *ctx, gboolean is_stale)
{
  const DissolveTexture *plain = &field->textures[FIELD];
  DissolveTexture *with_peak = &field->textures[FIELD_WITH_PEAK];

  if (is_stale)
    g_clear_pointer (&field->tiles_with_peak, dissolve_mask_free);
  if (is_stale && field->key.has_peak) {
    dissolve_texture_ensure (with_peak, &ctx->state, plain->width,
        plain->height, GL_RGBA8, GL_NEAREST);
    field->tiles_with_peak = dissolve_mask_new (
        dissolve_grid (plain->width, plain->height, ctx->plan.tile_sizes.tile),
        FALSE);
  }
  ctx->bindings.textures[DISSOLVE_SAMPLER_PEAK] =
      field->key.has_peak ? with_peak->id : plain->id;
}

gboolean
dissolve_field_draw_peak (
    DissolveField *field, DissolvePassContext *ctx, const DissolveMask *tiles)
{
  const DissolveTexture *target = &field->textures[FIELD_WITH_PEAK];
  DissolveMask *drawn = field->tiles_with_peak;

  if (!drawn)
    return TRUE;
  if (!tiles) {
    g_clear_pointer (&field->tiles_with_peak, dissolve_mask_free);
    return field->is_drawn =
               dissolve_pass_run_whole (ctx, DISSOLVE_PASS_PEAK, target);
  }

  g_autoptr (DissolveMask) missing = dissolve_mask_new (drawn->grid, FALSE);

  for (gsize i = 0; i < dissolve_grid_n_cells (&drawn->grid); i++) {
    missing->cells[i] =
        tiles->cells[i] == DISSOLVE_TILE_BURN && !drawn->cells[i];
    drawn->cells[i] |= missing->cells[i];
  }

  g_autoptr (GArray) rectangles = dissolve_mask_to_rectangles (missing, TRUE);

  /* Antialiasing reads the pixels next to a tile. */
  for (guint i = 0; i < rectangles->len; i++) {
    DissolveRect *r = &g_array_index (rectangles, DissolveRect, i);
    const gint left = MAX (r->x - 1, 0), top = MAX (r->y - 1, 0);

    *r = (DissolveRect){ left, top,
      MIN (r->x + r->w + 1, (gint) target->width) - left,
      MIN (r->y + r->h + 1, (gint) target->height) - top };
  }
  return field->is_drawn =
             dissolve_pass_run (ctx, DISSOLVE_PASS_PEAK, target, rectangles);
}

static gboolean
bind_static_passes (DissolveField *field, DissolvePassContext *ctx,
    gboolean are_constant, gboolean redraws)
{
  const DissolveStylePass *passes = dissolve_style_of (ctx->job->look)->passes;

  for (guint i = 0; passes[i].name && !passes[i].get_bounds; i++) {
    DissolveTexture *texture = &field->textures[OF_STYLE + i];

    if (passes[i].is_constant != are_constant)
      continue;
    dissolve_pass_bind_style_texture (ctx, i, texture);
    if (redraws &&
        !dissolve_pass_run_whole (ctx, DISSOLVE_PASS_OF_STYLE + i, texture))
      return FALSE;
  }
  return TRUE;
}

/* Whether the field pass reads input pixels that may have changed. */
static gboolean
has_new_input (const DissolveField *field, const DissolveJob *job)
{
  const DissolveFrame *matte = &job->matte;

  return (job->look->picture_weight > 0 && !dissolve_adds_luma_later (job)) ||
      (matte->format &&
          (!matte->serial || matte->serial != field->matte_serial));
}

static gboolean
find_ranges (DissolveField *field, DissolvePassContext *ctx)
{
  const gboolean has_sources =
      dissolve_style_has_overlay (dissolve_style_get (field->key.style));

  return dissolve_field_ranges_find (&field->ranges, ctx,
      &field->textures[FIELD], has_sources ? &field->textures[OF_STYLE] : NULL);
}

static gboolean
has_same_frame (const DissolveFieldUniforms *a, const DissolveFieldUniforms *b)
{
  return a->frame_size[0] == b->frame_size[0] &&
      a->frame_size[1] == b->frame_size[1] &&
      a->frame_extent[0] == b->frame_extent[0];
}

gboolean
dissolve_field_update (
    DissolveField *field, DissolvePassContext *ctx, DissolveMap *map)
{
  if (!dissolve_content_fit_sweep (ctx, &field->textures[CONTENT]))
    return FALSE;

  const DissolveFrame *matte = &ctx->job->matte;
  const DissolveVariant variant =
      dissolve_variant_for_pass (ctx->job, &ctx->plan, DISSOLVE_PASS_FIELD);
  const DissolveFieldUniforms *uniforms = &ctx->bindings.uniforms.field;
  const gboolean has_new_map =
      dissolve_noise_textures_update (&field->noise, ctx, map);
  const gboolean redraws = has_new_map ||
      !dissolve_field_is_ready (field, ctx->job, &ctx->plan) ||
      has_new_input (field, ctx->job) ||
      memcmp (&variant, &field->variant, sizeof variant) != 0 ||
      /* There is no padding, and telling -0 from 0 costs only a redraw. */
      /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-*) */
      memcmp (uniforms, &field->uniforms, sizeof *uniforms) != 0;
  const FieldKey key = key_for (ctx->job, &ctx->plan);
  const gboolean has_changed = redraws || key.adds_luma;
  const gboolean redraws_constants = !field->is_drawn ||
      memcmp (&key, &field->key, sizeof key) != 0 ||
      !has_same_frame (uniforms, &field->uniforms);

  if (key.style != field->key.style)
    dissolve_textures_clear (
        field->textures + OF_STYLE, DISSOLVE_MAX_PASSES, ctx->state.gl);
  if (!key.adds_luma && field->key.adds_luma)
    dissolve_textures_clear (
        field->textures + FIELD_WITHOUT_LUMA, 1, ctx->state.gl);
  field->key = key;
  field->variant = variant;
  /* A warm-up does not read the matte. */
  field->matte_serial =
      ctx->bindings.textures[DISSOLVE_SAMPLER_MATTE] ? matte->serial : 0;
  field->uniforms = *uniforms;
  field->is_drawn = bind_static_passes (field, ctx, TRUE, redraws_constants) &&
      bind_field (field, ctx, redraws) &&
      bind_static_passes (field, ctx, FALSE, has_changed) &&
      (!has_changed || !ctx->plan.culls || find_ranges (field, ctx));
  bind_peak (field, ctx, has_changed);
  return field->is_drawn;
}

const DissolveRanges *
dissolve_field_get_ranges (const DissolveField *field)
{
  return &field->ranges.of_tiles;
}

const DissolveRanges *
dissolve_field_get_source_ranges (const DissolveField *field)
{
  return &field->ranges.of_sources;
}
