/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "pass.h"

G_BEGIN_DECLS

/* The textures that the burn reads in place of an input that is resampled.
 * Start from all zeros. Every call is for the GL thread. */
typedef struct
{
  DissolveTexture planes[2][DISSOLVE_MAX_PLANES]; /* for each round */

  /* What they show, so that a still is resampled once. */
  guint32 serial;
  DissolveResampling resampling;
} DissolveIntermediate;

void dissolve_intermediate_clear (
    DissolveIntermediate *intermediate, const DissolveGl *gl);

/* Gives the samplers from `first` on the input's textures, or the stand-in's if
 * it needs one. `planes` are the input's. */
gboolean dissolve_intermediate_provide (DissolveIntermediate *intermediate,
    DissolvePassContext *ctx, const DissolveFrame *input,
    const DissolveTexture *planes, DissolveSampler first);

G_END_DECLS
