/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "pass.h"

G_BEGIN_DECLS

/* Makes the canvas's sweep span the box round the pixels that have alpha, if
 * the request asks for that. The canvas can read the inputs. `tiles` is drawn
 * into. */
gboolean dissolve_content_fit_sweep (
    DissolvePassContext *ctx, DissolveTexture *tiles);

G_END_DECLS
