/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "api.h"

G_BEGIN_DECLS

/* These compile and link a program, and return 0 on failure. They prepend the
 * right #version line for the context to each source. An error's message is the
 * driver's log. */
GLuint dissolve_shader_new (const DissolveGl *gl, const gchar *vertex,
    const gchar *fragment, GError **error);
/* The same, with the version that is nearest to WebGL 1's. */
GLuint dissolve_shader_new_webgl (const DissolveGl *gl, const gchar *vertex,
    const gchar *fragment, GError **error);
GLuint dissolve_shader_new_compute (
    const DissolveGl *gl, const gchar *source, GError **error);

G_END_DECLS
