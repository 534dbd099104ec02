/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "look-file.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "shader/file.h"
#include "shipped.h"
#include "values.h"

typedef struct
{
  const gchar *folder; /* that paths are relative to */
  guint line;
  /* Where each was set, or 0. */
  guint base_line, lines[DISSOLVE_MAX_SETTINGS];
  gint base; /* a shipped look, or -1 */
  DissolveLook values;
} Reader;

static gsize
measure_comment_mark (const gchar *text)
{
  return g_str_has_prefix (text, "//") ? 2 : *text == '#' || *text == ';';
}

/* "#" also starts a color, ";" joins points and uniforms, and a path may hold
 * anything. In those places, a comment's mark has a space on each side. */
static void
cut_comment (gchar *value, const DissolveSetting *setting)
{
  const gsize quoted = dissolve_text_measure_quoted (value);
  const gboolean is_string = setting && dissolve_setting_is_string (setting) &&
      (!quoted || (value[quoted] == ';' && value[quoted + 1]));

  for (gchar *c = value + quoted; *c; c++) {
    const gsize size = measure_comment_mark (c);
    const gboolean stands_alone = (c == value || g_ascii_isspace (c[-1])) &&
        (!c[size] || g_ascii_isspace (c[size]));
    const gboolean is_comment = is_string
        ? stands_alone && (*c != ';' || setting->type == DISSOLVE_TYPE_PATH)
        : stands_alone || c > value;

    if (size && is_comment) {
      *c = '\0';
      return;
    }
  }
}

static gboolean
claim (const Reader *self, guint *line, const gchar *key, GError **error)
{
  if (*line) {
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "%s is already set on line %u", key, *line);
    return FALSE;
  }
  *line = self->line;
  return TRUE;
}

static gboolean
resolve_path (Reader *self, const DissolveSetting *setting, GError **error)
{
  g_autofree gchar *typed = dissolve_setting_print (setting, &self->values);

  if (!*typed)
    return TRUE;

  g_autofree gchar *path = g_str_has_prefix (typed, "~/")
      ? g_build_filename (g_get_home_dir (), typed + 1, NULL)
      : dissolve_path_make_absolute (typed, self->folder);
  g_autofree gchar *name = g_filename_display_name (path);
  FILE *stream = dissolve_file_open (path, error);

  if (!stream) {
    g_prefix_error (error, "cannot read \"%s\": ", name);
    return FALSE;
  }
  (void) fclose (stream);
  return dissolve_setting_parse (setting, &self->values, path, error);
}

static gboolean
read_assignment (Reader *self, const gchar *key, gchar *value, GError **error)
{
  if (g_ascii_strcasecmp (key, "look") == 0) {
    cut_comment (value, NULL);
    return claim (self, &self->base_line, "look", error) &&
        dissolve_shipped_parse (value, &self->base, error);
  }

  const DissolveSetting *setting = dissolve_look_find_setting (key, error);

  if (!setting)
    return FALSE;
  cut_comment (value, setting);
  return claim (self, &self->lines[setting - dissolve_settings], setting->name,
             error) &&
      dissolve_setting_parse_typed (setting, &self->values, value, error) &&
      (setting->type != DISSOLVE_TYPE_PATH ||
          resolve_path (self, setting, error));
}

static gboolean
is_header (const gchar *line)
{
  const gchar *end = strchr (line, ']');

  if (*line != '[' || !end)
    return FALSE;

  g_autofree gchar *name = g_strndup (line + 1, end - line - 1);
  g_autofree gchar *rest = dissolve_text_strip (g_strdup (end + 1));

  return g_ascii_strcasecmp (dissolve_text_strip (name), "look") == 0 &&
      (!*rest || measure_comment_mark (rest));
}

static gboolean
read_line (Reader *self, gchar *line, GError **error)
{
  gchar *equals = strchr (dissolve_text_strip (line), '=');

  if (!*line || measure_comment_mark (line) || is_header (line))
    return TRUE;
  if (!equals || *line == '[') {
    g_autofree gchar *quoted = dissolve_text_quote (line);

    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "%s is not \"[look]\", \"key=value\" or a comment", quoted);
    return FALSE;
  }
  *equals = '\0';

  g_autofree gchar *key = dissolve_text_unquote (line);
  return read_assignment (self, key, dissolve_text_strip (equals + 1), error);
}

static gboolean
check_shader (const DissolveLook *look, const gchar *uniforms, GError **error)
{
  g_autoptr (DissolveShaderFile) file = NULL;

  return dissolve_shader_file_load_if_named (
      look->shader_location, uniforms, &file, error);
}

static guint
line_of (const Reader *self, const gchar *setting)
{
  return self->lines[dissolve_setting_find (setting) - dissolve_settings];
}

/* After an error, `line` is the one to blame. */
static gboolean
read_text (Reader *self, const gchar *text, GError **error)
{
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);

  for (gchar **line = lines; *line; line++) {
    self->line++;
    if (!read_line (self, *line, error))
      return FALSE;
  }
  self->line = line_of (self, "shader-location");
  if (!check_shader (&self->values, "", error))
    return FALSE;
  self->line = line_of (self, "shader-uniforms");
  return !self->line ||
      check_shader (&self->values, self->values.shader_uniforms, error);
}

gboolean
dissolve_look_file_load (
    const gchar *path, DissolvePartialLook *partial, GError **error)
{
  g_autofree gchar *absolute = dissolve_path_make_absolute (path, NULL);

  if (dissolve_is_shader_path (path)) {
    dissolve_partial_look_init (partial, NULL, DISSOLVE_SCOPE_LOOK);
    return dissolve_look_set (
               &partial->look, "shader-location", absolute, error) &&
        check_shader (&partial->look, "", error);
  }

  g_autofree gchar *text = dissolve_file_read_text (path, error);
  g_autofree gchar *target = dissolve_path_follow_links (absolute);
  g_autofree gchar *folder = g_path_get_dirname (target);
  Reader reader = { folder, .base = -1 };

  if (!text) {
    g_autofree gchar *name = g_filename_display_name (path);

    g_prefix_error (error, "Could not load the look \"%s\": ", name);
    return FALSE;
  }
  if (!read_text (&reader, text, error)) {
    dissolve_error_add_location (error, path, reader.line);
    return FALSE;
  }

  dissolve_partial_look_init (partial,
      reader.base < 0 ? NULL : dissolve_shipped_get (reader.base),
      line_of (&reader, "noise-location") ? DISSOLVE_SCOPE_MAP
                                          : DISSOLVE_SCOPE_LOOK);
  partial->is_look_file = TRUE;
  DISSOLVE_FOR_EACH_SETTING (setting) {
    if (reader.lines[setting - dissolve_settings]) {
      dissolve_setting_copy (setting, &partial->look, &reader.values);
      partial->is_set[setting - dissolve_settings] = TRUE;
    }
  }
  return TRUE;
}
