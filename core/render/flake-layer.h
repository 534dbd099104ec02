/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "pass.h"

G_BEGIN_DECLS

/* What a style's flakes are drawn with. Start from all zeros. Every call is for
 * the GL thread. */
typedef struct
{
  DissolveTexture layer;
  GLuint buffers[2]; /* vertices or, for compute shaders, boxes and sprites */
  guint n_blocks; /* that they have room for */
  gboolean holds_sprites;
} DissolveFlakeLayer;

void dissolve_flake_layer_clear (
    DissolveFlakeLayer *flakes, const DissolveGl *gl);

/* Draws their layer, and lets later passes read it. The canvas can read A and
 * the field. */
gboolean dissolve_flake_layer_draw (
    DissolveFlakeLayer *flakes, DissolvePassContext *ctx);

G_END_DECLS
