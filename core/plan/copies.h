/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds the tiles that can be copied or filled, and those that cannot. */

#pragma once

#include "tiles.h"

G_BEGIN_DECLS

/* Marks the plain tiles that need no shader as background or, if allowed, as
 * copies. The masks say what each tile of A and of B holds, or are NULL. */
void dissolve_tiling_find_copies (DissolveTiling *tiling,
    const DissolveJob *job, const DissolveMask *alpha_of_a,
    const DissolveMask *alpha_of_b, gboolean may_copy);

/* The kinds of tile that may need a shader, at any amount. */
guint16 dissolve_tiles_shaded_for (
    const DissolveJob *job, const DissolvePlan *plan);

G_END_DECLS
