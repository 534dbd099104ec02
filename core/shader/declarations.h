/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads the top level of a shader file: its uniforms with their defaults, and
 * its global variables. Everything else is left to the GL driver. */

#pragma once

#include "uniform.h"

G_BEGIN_DECLS

/* Line N of `code` and of `es_code` is line N of the file. */
typedef struct
{
  /* It has no comments, and nothing that would fight the lines put before
   * it. */
  gchar *code;
  /* GLSL ES wants a global's initial value to be a constant. So here, the
   * function dissolve_init_globals() assigns them. */
  gchar *es_code;
  guint n_lines;
  GArray *uniforms; /* of DissolveShaderUniform */
} DissolveDeclarations;

/* `path` is for the error's message. Clear the result even after an error. */
gboolean dissolve_declarations_read (DissolveDeclarations *declarations,
    const gchar *text, const gchar *path, GError **error);
void dissolve_declarations_clear (DissolveDeclarations *declarations);

/* Whether the code has that identifier. With `as_call`, a "(" must follow it.
 */
gboolean dissolve_declarations_mention (
    const DissolveDeclarations *declarations, const gchar *word,
    gboolean as_call);

G_END_DECLS
