/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Uploads the map and the noise lattice. */

#pragma once

#include "gl/texture.h"
#include "image/gray-image.h"

G_BEGIN_DECLS

/* Uploads a map as two bytes per texel. Sets `weights`, whose dot product with
 * a texel gives the map's value. */
void dissolve_texture_load_map (DissolveTexture *texture,
    DissolveGlState *state, const DissolveGrayImage *map, gfloat weights[4]);

/* Uploads the random bytes that shaders/noise.glsl reads. */
void dissolve_texture_load_lattice (
    DissolveTexture *texture, DissolveGlState *state, guint seed);

G_END_DECLS
