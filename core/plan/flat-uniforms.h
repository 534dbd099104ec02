/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Passes a fragment shader's uniforms through its vertex shader, as flat
 * varyings. In Mesa 22, llvmpipe loads a uniform separately for every pixel,
 * and a varying once for a whole vector of pixels. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* In the vertex shader, each uniform's name has this in front. */
#define DISSOLVE_FLAT_PREFIX "flat_"

/* Replaces both sources. It needs GLSL 1.30 or GLSL ES 3.00. Samplers and
 * arrays stay as they are. */
void dissolve_flatten_uniforms (gchar **vertex, gchar **fragment);

G_END_DECLS
