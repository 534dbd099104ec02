/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "variant.h"

G_BEGIN_DECLS

/* All of the GLSL but its #version line. */
gchar *dissolve_variant_to_source (const DissolveVariant *variant);

/* For one that is not a compute shader. */
gchar *dissolve_variant_to_vertex_source (const DissolveVariant *variant);

G_END_DECLS
