/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds the ranges of the field that tiles are sorted by. */

#pragma once

#include "pass.h"

G_BEGIN_DECLS

/* Initialize it to zeros, and use it only on the GL thread. */
typedef struct
{
  DissolveRanges of_tiles, of_sources;
  DissolveTexture textures[2]; /* the same, as their passes draw them */
} DissolveFieldRanges;

void dissolve_field_ranges_clear (
    DissolveFieldRanges *ranges, const DissolveGl *gl);

/* Waits for the field, which must be bound in `ctx`. `sources` is the first
 * pass of a style with an overlay layer, and otherwise NULL. */
gboolean dissolve_field_ranges_find (DissolveFieldRanges *ranges,
    DissolvePassContext *ctx, const DissolveTexture *field,
    const DissolveTexture *sources);

G_END_DECLS
