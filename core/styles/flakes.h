/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "style.h"

G_BEGIN_DECLS

/* Works out where a style's flakes start and how far they fly. This file has no
 * GL; render/flake-layer.c draws them. */

/* Call this only for a style that has flakes. */
void dissolve_flakes_set_uniforms (
    DissolveUniforms *uniforms, const DissolveLook *look);

void dissolve_flakes_get_layer_size (
    const DissolveFieldUniforms *field, guint size[2]);

typedef struct
{
  gdouble oldest, youngest; /* the range of v whose flakes are in flight */
  DissolveMargins box; /* how far a flake can get from where it starts */
  gdouble max_diameter; /* of a sprite, in texels of the layer */
} DissolveFlakeBounds;

DissolveFlakeBounds dissolve_flakes_get_bounds (
    const DissolveLook *look, const DissolveUniforms *uniforms);

G_END_DECLS
