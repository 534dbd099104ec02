/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "pass.h"

G_BEGIN_DECLS

/* The textures that the passes read in place of an input that must be
 * resampled. Initialize it to zeros, and use it only on the GL thread. */
typedef struct
{
  DissolveTexture planes[2][DISSOLVE_MAX_PLANES]; /* for each stage */
  GByteArray *samples; /* for resampling on the CPU */

  /* What the textures hold, so that a still image is resampled only once. */
  guint32 serial;
  DissolveResampling resampling;
} DissolveIntermediate;

void dissolve_intermediate_clear (
    DissolveIntermediate *intermediate, const DissolveGl *gl);

/* Binds the input's textures, `planes`, to the samplers from `first` on. If the
 * input needs resampling, this draws and binds the intermediate textures
 * instead. */
gboolean dissolve_intermediate_bind (DissolveIntermediate *intermediate,
    DissolvePassContext *ctx, const DissolveFrame *input,
    const DissolveTexture *planes, DissolveSampler first);

G_END_DECLS
