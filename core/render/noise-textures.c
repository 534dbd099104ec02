/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "noise-textures.h"

#include "base/hash.h"

/* Keeps these random numbers apart from the built-in patterns'. */
#define LATTICE_LAYER 1000

void
dissolve_noise_textures_clear (
    DissolveNoiseTextures *noise, const DissolveGl *gl)
{
  dissolve_textures_clear (&noise->map, 1, gl);
  dissolve_textures_clear (&noise->ranks, 1, gl);
  dissolve_textures_clear (&noise->lattice, 1, gl);
  dissolve_map_spec_clear (&noise->spec);
  dissolve_map_clear (&noise->fractal);
}

gboolean
dissolve_noise_textures_have_map (
    const DissolveNoiseTextures *noise, const DissolveJob *job)
{
  const DissolveMapSpec spec = dissolve_job_get_map_spec (job);

  return noise->map.id && noise->ranks.id &&
      dissolve_map_spec_equals (&noise->spec, &spec);
}

/* Each layer is two bytes of a texel, in the machine's order. */
static void
load_map (
    DissolveTexture *texture, DissolveGlState *state, const DissolveMap *map)
{
  const DissolveGrayImage *first = map->layers[0], *second = map->layers[1];

  if (!second) {
    dissolve_texture_load (texture, state, first->width, first->height,
        dissolve_gl_is_at_least (state->gl, 3, 0) ? GL_RG8 : GL_LUMINANCE_ALPHA,
        GL_NEAREST, first->pixels);
    return;
  }

  const gsize n_texels = dissolve_gray_image_n_pixels (first);
  g_autofree guint16 *texels = g_new (guint16, 2 * n_texels);

  for (gsize i = 0; i < n_texels; i++) {
    texels[2 * i] = first->pixels[i];
    texels[2 * i + 1] = second->pixels[i];
  }
  dissolve_texture_load (texture, state, first->width, first->height, GL_RGBA8,
      GL_NEAREST, texels);
}

/* Sets the weights whose dot product with a texel gives the map's value. */
static void
store_map_bytes (gfloat weights[4], GLenum format, gdouble blend)
{
  const gdouble one = G_BYTE_ORDER == G_BIG_ENDIAN ? 65280.0 / 65535
                                                   : 255.0 / 65535,
                other = 1 - one;

  dissolve_store (weights,
      format == GL_LUMINANCE_ALPHA
          ? (const gdouble[]){ one, 0, 0, other }
          : (const gdouble[]){ one * (1 - blend), other * (1 - blend),
                one * blend, other * blend },
      4);
}

/* Any other map than a fractal is used as it is. */
static void
load_ranks (DissolveNoiseTextures *noise, DissolveGlState *state)
{
  guint16 ranks[RANK_INTERVALS + 1], texels[RANK_INTERVALS][2];

  for (guint i = 0; i < G_N_ELEMENTS (ranks); i++)
    ranks[i] = i * (G_MAXUINT16 / RANK_INTERVALS);
  if (noise->fractal.layers[0])
    dissolve_fractal_find_ranks (
        noise->fractal.layers, noise->blend, ranks, G_N_ELEMENTS (ranks));

  for (gsize i = 0; i < RANK_INTERVALS; i++)
    for (gsize end = 0; end < 2; end++)
      texels[i][end] = GUINT16_TO_BE (ranks[i + end]);
  dissolve_texture_ensure (
      &noise->ranks, state, RANK_INTERVALS, 1, GL_RGBA8, GL_NEAREST);
  dissolve_texture_upload (&noise->ranks, state, texels, sizeof texels);
}

static void
load_lattice (DissolveTexture *texture, DissolveGlState *state, guint seed)
{
  const guint size = LATTICE_SIZE;
  g_autofree guint8 *texels = g_malloc_n ((gsize) size * size, 4);
  guint8 *byte = texels;

  for (guint y = 0; y < size; y++)
    for (guint x = 0; x < size; x++)
      for (guint corner = 0; corner < 4; corner++)
        *byte++ = dissolve_hash (seed, LATTICE_LAYER, (x + corner % 2) % size,
                      (y + corner / 2) % size) >>
            24;

  dissolve_texture_load (
      texture, state, size, size, GL_RGBA8, GL_NEAREST, texels);
}

gboolean
dissolve_noise_textures_update (
    DissolveNoiseTextures *noise, DissolvePassContext *ctx, DissolveMap *map)
{
  const DissolveLook *look = ctx->job->look;
  const DissolveMapSpec spec = dissolve_job_get_map_spec (ctx->job);
  const gboolean is_new = map->layers[0] != NULL;
  DissolveBindings *bindings = &ctx->bindings;

  if (is_new) {
    load_map (&noise->map, &ctx->state, map);
    dissolve_map_spec_set (&noise->spec, &spec);
    dissolve_map_clear (&noise->fractal);
    if (map->layers[1]) {
      noise->fractal = *map;
      *map = (DissolveMap){ 0 };
    }
  }

  const gboolean has_changed = is_new ||
      (noise->fractal.layers[0] &&
          noise->spec.pattern.scale != spec.pattern.scale);

  if (has_changed) {
    noise->spec.pattern.scale = spec.pattern.scale;
    noise->blend = noise->fractal.layers[0]
        ? dissolve_fractal_get_blend (&spec.pattern)
        : 0;
    load_ranks (noise, &ctx->state);
  }
  if (dissolve_style_of (look)->uses_noise &&
      (!noise->lattice.id || noise->lattice_seed != look->noise_seed)) {
    noise->lattice_seed = look->noise_seed;
    load_lattice (&noise->lattice, &ctx->state, noise->lattice_seed);
  }

  bindings->textures[DISSOLVE_SAMPLER_MAP] = noise->map.id;
  bindings->textures[DISSOLVE_SAMPLER_MAP_RANKS] = noise->ranks.id;
  bindings->textures[DISSOLVE_SAMPLER_LATTICE] = noise->lattice.id;
  DISSOLVE_STORE (
      bindings->uniforms.map_size, noise->map.width, noise->map.height);
  store_map_bytes (
      bindings->uniforms.map_bytes, noise->map.format, noise->blend);
  return has_changed;
}
