/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gl/texture.h"
#include "image/gray-image.h"

G_BEGIN_DECLS

/* Uploads a map as two bytes a texel. Gives the weights that turn a texel's
 * channels back into its value. */
void dissolve_texture_load_map (DissolveTexture *texture, DissolveState *state,
    const DissolveGrayImage *map, gfloat weights[4]);

/* Uploads the random bytes behind noise.glsl. */
void dissolve_texture_load_lattice (
    DissolveTexture *texture, DissolveState *state, guint seed);

G_END_DECLS
