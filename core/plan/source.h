/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Assembles the GLSL source of a program variant. */

#pragma once

#include "variant.h"

G_BEGIN_DECLS

/* The fragment or compute shader, without its #version line. */
gchar *dissolve_variant_to_source (const DissolveVariant *variant);

/* The vertex shader, for a variant that is not a compute shader. */
gchar *dissolve_variant_to_vertex_source (const DissolveVariant *variant);

/* For DISSOLVE_PASS_SHADER_FILE: the lines that go before the file's code. */
gchar *dissolve_variant_to_prelude (
    const DissolveVariant *variant, const DissolveShaderFile *file);

G_END_DECLS
