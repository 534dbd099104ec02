/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "styles.h"

G_BEGIN_DECLS

/* Where a style's flakes come from, and how far they get. Arithmetic alone. */

/* For a style that can shed flakes. */
void gst_dissolve_flight_set_uniforms (
    GstDissolveUniforms *uniforms, const GstDissolveParams *params);

void gst_dissolve_flight_get_layer_size (
    const GstDissolveFieldUniforms *field, guint size[2]);

typedef struct
{
  gdouble oldest, youngest; /* v at the places whose flakes are in the air */
  GstDissolveBox box; /* from those places */
} GstDissolveFlight;

GstDissolveFlight gst_dissolve_flight_of (
    const GstDissolveParams *params, const GstDissolveUniforms *uniforms);

G_END_DECLS
