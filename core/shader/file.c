/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "file.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#define FOR_EACH_UNIFORM(uniform, file) \
  for (DissolveShaderUniform * (uniform) = \
           (gpointer) (file)->declarations.uniforms->data; \
       (uniform) && \
       (uniform) < &g_array_index ((file)->declarations.uniforms, \
                       DissolveShaderUniform, \
                       (file)->declarations.uniforms->len); \
       (uniform)++)

static gboolean
refuse_unknown (
    const DissolveShaderFile *file, const gchar *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);
  DissolveSpelling nearest = { .typed = name };

  FOR_EACH_UNIFORM (uniform, file)
  {
    g_string_append_printf (
        names, "%s%s", names->len ? ", " : "", uniform->name);
    dissolve_spelling_offer (&nearest, uniform->name);
  }

  g_autofree gchar *quoted = dissolve_text_quote (name);
  g_autofree gchar *suggestion = dissolve_spelling_suggest (&nearest);

  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
      "it has no uniform %s. It has %s%s", quoted,
      names->len ? names->str : "none", suggestion);
  return FALSE;
}

/* Two branches of an #if may declare the same name. */
static gboolean
assign (DissolveShaderFile *file, gchar *assignment, GError **error)
{
  gchar *equals = strchr (assignment, '=');
  gboolean is_known = FALSE;

  if (!equals) {
    g_autofree gchar *quoted = dissolve_text_quote (assignment);

    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "%s is not name=value", quoted);
    return FALSE;
  }
  *equals = '\0';
  dissolve_text_strip (assignment);
  FOR_EACH_UNIFORM (uniform, file)
  {
    if (!g_str_equal (uniform->name, assignment))
      continue;
    if (!dissolve_shader_uniform_parse (uniform, equals + 1, error))
      return FALSE;
    is_known = TRUE;
  }
  return is_known || refuse_unknown (file, assignment, error);
}

static void
set_id (DissolveShaderFile *file)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  guint8 digest[32];
  gsize size = sizeof digest;

  g_checksum_update (
      checksum, (const guchar *) file->path, (gssize) strlen (file->path) + 1);
  g_checksum_update (checksum, (const guchar *) file->declarations.code, -1);
  g_checksum_get_digest (checksum, digest, &size);
  memcpy (file->id, digest, sizeof file->id);
}

DissolveShaderFile *
dissolve_shader_file_load (
    const gchar *path, const gchar *uniforms, GError **error)
{
  g_autoptr (DissolveShaderFile) file =
      g_atomic_rc_box_new0 (DissolveShaderFile);
  g_autofree gchar *name = g_filename_display_name (path);
  g_autofree gchar *text = dissolve_file_read_text (path, error);
  g_auto (GStrv) assignments = g_strsplit (uniforms, ";", -1);

  if (!text) {
    g_prefix_error (error, "Could not load the shader \"%s\": ", name);
    return NULL;
  }
  if (!dissolve_declarations_read (&file->declarations, text, path, error))
    return NULL;
  if (!dissolve_declarations_mention (
          &file->declarations, "transition", FALSE)) {
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "The shader \"%s\" does not define \"vec4 transition (vec2 uv)\"",
        name);
    return NULL;
  }
  for (gchar **each = assignments; *each; each++) {
    if (*dissolve_text_strip (*each) && !assign (file, *each, error)) {
      g_prefix_error (error, "shader-uniforms does not suit \"%s\": ", name);
      return NULL;
    }
  }

  file->path = g_strdup (path);
  set_id (file);
  FOR_EACH_UNIFORM (uniform, file)
  file->reads_map |= uniform->type == DISSOLVE_UNIFORM_SAMPLER;
  file->discards =
      dissolve_declarations_mention (&file->declarations, "discard", FALSE);
  file->calls_texture =
      dissolve_declarations_mention (&file->declarations, "texture", TRUE);
  return g_steal_pointer (&file);
}

gboolean
dissolve_shader_file_load_if_named (const gchar *path, const gchar *uniforms,
    DissolveShaderFile **file, GError **error)
{
  *file = *path ? dissolve_shader_file_load (path, uniforms, error) : NULL;
  return *file || !*path;
}

DissolveShaderFile *
dissolve_shader_file_ref (DissolveShaderFile *file)
{
  return file ? g_atomic_rc_box_acquire (file) : NULL;
}

static void
clear (gpointer data)
{
  DissolveShaderFile *file = data;

  g_free (file->path);
  dissolve_declarations_clear (&file->declarations);
}

void
dissolve_shader_file_unref (DissolveShaderFile *file)
{
  if (file)
    g_atomic_rc_box_release_full (file, clear);
}

gchar *
dissolve_shader_file_print_uniforms (const DissolveShaderFile *file)
{
  GString *text = g_string_new (NULL);

  FOR_EACH_UNIFORM (uniform, file)
  {
    g_autofree gchar *value = dissolve_shader_uniform_print (uniform);

    if (uniform->type != DISSOLVE_UNIFORM_SAMPLER)
      g_string_append_printf (
          text, "%s%s=%s", text->len ? "; " : "", uniform->name, value);
  }
  return g_string_free (text, FALSE);
}

gboolean
dissolve_is_shader_path (const gchar *path)
{
  g_autofree gchar *lower = g_ascii_strdown (path, -1);

  return g_str_has_suffix (lower, ".glsl") || g_str_has_suffix (lower, ".frag");
}
