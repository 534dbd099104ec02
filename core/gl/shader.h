/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "api.h"

G_BEGIN_DECLS

/* A program that the driver may still be compiling. */
typedef struct
{
  GLuint program, stages[2];
} DissolveCompilation;

/* These start to compile and link a program. They prepend the right #version
 * line for the context to each source. */
DissolveCompilation dissolve_shader_start (
    const DissolveGl *gl, const gchar *vertex, const gchar *fragment);
/* The same, with the version that is nearest to WebGL 1's. */
DissolveCompilation dissolve_shader_start_webgl (
    const DissolveGl *gl, const gchar *vertex, const gchar *fragment);
DissolveCompilation dissolve_shader_start_compute (
    const DissolveGl *gl, const gchar *source);

/* Waits for the program. Returns 0 on failure, with the driver's log as the
 * error's message. */
GLuint dissolve_shader_finish (
    const DissolveGl *gl, DissolveCompilation compilation, GError **error);

G_END_DECLS
