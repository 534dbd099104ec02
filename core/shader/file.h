/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A user's shader in the gl-transitions format. */

#pragma once

#include "declarations.h"

G_BEGIN_DECLS

#define DISSOLVE_SHADER_ID_SIZE 8

/* A file that has been read, with a value for each of its uniforms. It is
 * reference-counted and read-only. Only a renderer can tell whether it
 * compiles. */
typedef struct
{
  gchar *path;
  DissolveDeclarations declarations;
  /* A hash of the path and the code. Files that differ only in their uniforms'
   * values share a program. */
  guint8 id[DISSOLVE_SHADER_ID_SIZE];
  gboolean reads_map, discards, calls_texture;
} DissolveShaderFile;

/* `uniforms` is the text of shader-uniforms. An error names the file. */
DissolveShaderFile *dissolve_shader_file_load (
    const gchar *path, const gchar *uniforms, GError **error);

/* The same for a setting that may be empty. That is no error, and gives NULL.
 */
gboolean dissolve_shader_file_load_if_named (const gchar *path,
    const gchar *uniforms, DissolveShaderFile **file, GError **error);

/* These two take NULL. */
DissolveShaderFile *dissolve_shader_file_ref (DissolveShaderFile *file);
void dissolve_shader_file_unref (DissolveShaderFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DissolveShaderFile, dissolve_shader_file_unref)

/* The values of all its uniforms, as shader-uniforms would give them. */
gchar *dissolve_shader_file_print_uniforms (const DissolveShaderFile *file);

/* Whether the name ends as a shader file's does. */
gboolean dissolve_is_shader_path (const gchar *path);

G_END_DECLS
