/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "noise-textures.h"

#include <string.h>

#include "base/hash.h"
#include "constants.h"

/* Keeps these random numbers apart from the built-in patterns'. */
#define LATTICE_LAYER 1000

void
dissolve_texture_load_map (DissolveTexture *texture, DissolveGlState *state,
    const DissolveGrayImage *map, gfloat weights[4])
{
  /* The image's own bytes are uploaded, in the machine's order. */
  const gboolean has_rg = dissolve_gl_is_at_least (state->gl, 3, 0);
  const gboolean high_first = G_BYTE_ORDER == G_BIG_ENDIAN;
  const gfloat high = 65280.0f / 65535, low = 255.0f / 65535;
  memset (weights, 0, 4 * sizeof *weights);
  weights[0] = high_first ? high : low;
  weights[has_rg ? 1 : 3] = high_first ? low : high;

  dissolve_texture_load (texture, state, map->width, map->height,
      has_rg ? GL_RG8 : GL_LUMINANCE_ALPHA, GL_NEAREST, map->pixels);
}

void
dissolve_texture_load_lattice (
    DissolveTexture *texture, DissolveGlState *state, guint seed)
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
