/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Draws a frame's output: the style's per-frame passes, and then each tile. */

#pragma once

#include "flake-layer.h"
#include "intermediate.h"
#include "shader-file.h"

G_BEGIN_DECLS

/* The textures that are redrawn for each frame. Initialize it to zeros. */
typedef struct
{
  DissolveIntermediate for_a, for_b, for_matte;
  DissolveFlakeLayer flakes;
  DissolveShaderTextures shader;
  DissolveTexture composite;
  DissolveTexture style_textures[DISSOLVE_MAX_PASSES];
  /* The cells of each that may not be zero, or NULL if that is unknown. */
  DissolveMask *drawn[DISSOLVE_MAX_PASSES];
} DissolveScratch;

void dissolve_scratch_clear (DissolveScratch *scratch, const DissolveGl *gl);

/* Shades, copies or fills each tile of the output's planes. The inputs must be
 * bound in `ctx`. So must the field, unless every tile is plain. */
gboolean dissolve_output_draw (DissolvePassContext *ctx,
    DissolveScratch *scratch, const DissolveTiling *tiling,
    const DissolveTexture *planes);

/* Runs each variant on one pixel of dummy frames, because some drivers finish
 * compiling only when a program first draws. The field must be bound in
 * `ctx`. */
gboolean dissolve_output_warm_up (DissolvePassContext *ctx,
    DissolveScratch *scratch, const DissolveVariant *variants,
    guint n_variants);

G_END_DECLS
