/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "style.h"

G_BEGIN_DECLS

/* Where a style's flakes come from, and how far they get. Arithmetic alone. */

/* For a style that can shed flakes. */
void dissolve_flight_set_uniforms (
    DissolveUniforms *uniforms, const DissolveLook *look);

void dissolve_flight_get_layer_size (
    const DissolveFieldUniforms *field, guint size[2]);

typedef struct
{
  gdouble oldest, youngest; /* v at the places whose flakes are in the air */
  DissolveMargins box; /* from those places */
  gdouble max_diameter; /* of a sprite, in texels of the layer */
} DissolveFlight;

DissolveFlight dissolve_flight_of (
    const DissolveLook *look, const DissolveUniforms *uniforms);

G_END_DECLS
