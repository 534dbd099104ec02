/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A shader file's uniform, and the text of its value. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  DISSOLVE_UNIFORM_FLOAT,
  DISSOLVE_UNIFORM_INT,
  DISSOLVE_UNIFORM_BOOL,
  DISSOLVE_UNIFORM_SAMPLER,
} DissolveUniformType;

typedef struct
{
  gchar *name;
  DissolveUniformType type;
  guint length; /* 1 to 4 */
  gdouble value[4];
} DissolveShaderUniform;

/* `type` is its name in GLSL. The value starts at zero. */
gboolean dissolve_shader_uniform_init (DissolveShaderUniform *uniform,
    const gchar *type, const gchar *name, GError **error);
void dissolve_shader_uniform_clear (gpointer uniform);

/* Reads "0.5", "true", "1,0", "vec2 (1, 0)" or "#rrggbb". One number fills a
 * vector. */
gboolean dissolve_shader_uniform_parse (
    DissolveShaderUniform *uniform, const gchar *text, GError **error);
/* The same for a comment, in which any text may follow the value. */
gboolean dissolve_shader_uniform_parse_default (
    DissolveShaderUniform *uniform, const gchar *text, GError **error);

gchar *dissolve_shader_uniform_print (const DissolveShaderUniform *uniform);

G_END_DECLS
