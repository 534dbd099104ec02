/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "flake-layer.h"
#include "intermediate.h"

G_BEGIN_DECLS

/* The textures that are drawn anew for each frame. Start from all zeros. */
typedef struct
{
  DissolveIntermediate for_a, for_b, for_matte;
  DissolveFlakeLayer flakes;
  DissolveTexture composed;
  DissolveTexture of_style[DISSOLVE_MAX_PASSES];
} DissolveScratch;

void dissolve_scratch_clear (DissolveScratch *scratch, const DissolveGl *gl);

/* Gives each tile of the output's planes what it needs. The canvas can read the
 * inputs and, unless every tile is plain, the field. */
gboolean dissolve_output_draw (DissolvePassContext *ctx,
    DissolveScratch *scratch, const DissolveTiling *tiling,
    const DissolveTexture *planes);

/* Runs each of the variants on one pixel of blank frames: some drivers finish
 * compiling only when a program first draws. The canvas can read the field. */
gboolean dissolve_output_warm_up (DissolvePassContext *ctx,
    DissolveScratch *scratch, const DissolveVariant *variants,
    guint n_variants);

G_END_DECLS
