/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "pass.h"

G_BEGIN_DECLS

/* For sweep-fit=content: fits the sweep's uniforms to the bounding box of the
 * pixels that are not transparent. The inputs must be bound in `ctx`. `tiles`
 * is a scratch texture. */
gboolean dissolve_content_fit_sweep (
    DissolvePassContext *ctx, DissolveTexture *tiles);

G_END_DECLS
