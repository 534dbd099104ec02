/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "pass.h"

G_BEGIN_DECLS

/* The texture and buffers that a style's flakes are drawn with. Initialize it
 * to zeros, and use it only on the GL thread. */
typedef struct
{
  DissolveTexture layer;
  GLuint buffers[2]; /* vertices or, for compute shaders, boxes and sprites */
  guint32 *texels; /* of the layer, where the CPU blends it */
  guint n_blocks; /* the buffers' capacity */
  gboolean holds_sprites;
} DissolveFlakeLayer;

void dissolve_flake_layer_clear (
    DissolveFlakeLayer *flakes, const DissolveGl *gl);

/* Draws the flakes, and binds their layer for later passes. A and the field
 * must be bound in `ctx`. */
gboolean dissolve_flake_layer_draw (DissolveFlakeLayer *flakes,
    DissolvePassContext *ctx, const DissolveTiling *tiling);

G_END_DECLS
