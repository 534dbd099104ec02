/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The map and the noise lattice, as textures. */

#pragma once

#include "pass.h"

G_BEGIN_DECLS

/* Initialize it to zeros, and use it only on the GL thread. */
typedef struct
{
  DissolveTexture map, ranks, lattice;
  DissolveMapSpec spec;
  DissolveMap fractal; /* kept to find its ranks at another scale */
  gdouble blend; /* that the ranks are for */
  guint lattice_seed;
} DissolveNoiseTextures;

void dissolve_noise_textures_clear (
    DissolveNoiseTextures *noise, const DissolveGl *gl);

/* Any thread may call this. */
gboolean dissolve_noise_textures_have_map (
    const DissolveNoiseTextures *noise, const DissolveJob *job);

/* Uploads what is out of date, and binds the textures in `ctx`. Takes over
 * `map`, which is empty if the textures already have the job's map. Returns
 * whether the map's values have changed. */
gboolean dissolve_noise_textures_update (
    DissolveNoiseTextures *noise, DissolvePassContext *ctx, DissolveMap *map);

G_END_DECLS
