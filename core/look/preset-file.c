/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "preset-file.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/log.h"
#include "shipped.h"
#include "values.h"

#define HEADER "_presets_"
#define META_PREFIX "_meta/"
#define FOLDER "gstreamer-1.0" G_DIR_SEPARATOR_S "presets"
#define SUFFIX ".prs"

/* GStreamer's preset reader expects a GStreamer version in the header. */
#define VERSION "1.22.0"

static void
file_free (gpointer data)
{
  DissolvePresetFile *file = data;

  g_key_file_unref (file->keys);
  g_free (file->path);
  g_clear_error (&file->error);
  g_free (file);
}

static DissolvePresetFile *
add_file (GPtrArray *files, const gchar *folder, const gchar *subfolder,
    const gchar *name)
{
  DissolvePresetFile *file = g_new0 (DissolvePresetFile, 1);

  file->keys = g_key_file_new ();
  file->path = g_build_filename (folder, subfolder, name, NULL);
  if (g_file_test (file->path, G_FILE_TEST_EXISTS) &&
      !g_key_file_load_from_file (file->keys, file->path,
          G_KEY_FILE_KEEP_COMMENTS | G_KEY_FILE_KEEP_TRANSLATIONS,
          &file->error)) {
    DISSOLVE_LOG (
        WARNING, "cannot read %s: %s", file->path, file->error->message);
    g_key_file_unref (file->keys);
    file->keys = g_key_file_new ();
  }
  g_ptr_array_add (files, file);
  return file;
}

GPtrArray *
dissolve_preset_files_read (gboolean is_transition, const gchar *app_folder)
{
  static const gchar *const names[] = { "GstGLDissolve" SUFFIX,
    "GstGLDissolveTransition" SUFFIX };
  const gchar *path = g_getenv ("GST_PRESET_PATH");
  g_auto (GStrv) listed =
      g_strsplit (path ? path : "", G_SEARCHPATH_SEPARATOR_S, -1);
  GPtrArray *files = g_ptr_array_new_with_free_func (file_free);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++) {
    const gchar *name = names[is_transition ? 1 - i : i];

    add_file (files, g_get_user_data_dir (), FOLDER, name)->is_writable = TRUE;
    if (app_folder)
      add_file (files, app_folder, "", name);
    /* As in GStreamer, a later folder in the variable wins. */
    for (guint n = g_strv_length (listed); n-- > 0;)
      if (*listed[n])
        add_file (files, listed[n], "", name);
    for (const gchar *const *folder = g_get_system_data_dirs (); *folder;
         folder++)
      add_file (files, *folder, FOLDER, name);
  }
  return files;
}

/* Writing over a file that could not be read would lose its presets. */
static gboolean
write_keys (DissolvePresetFile *file, GError **error)
{
  g_autofree gchar *folder = g_path_get_dirname (file->path);
  g_autofree gchar *element = g_path_get_basename (file->path);

  if (file->error) {
    g_propagate_error (error, g_error_copy (file->error));
    return FALSE;
  }
  if (g_mkdir_with_parents (folder, 0755) != 0) {
    g_set_error_literal (
        error, DISSOLVE_ERROR, DISSOLVE_ERROR_WRITE, g_strerror (errno));
    return FALSE;
  }
  element[strlen (element) - strlen (SUFFIX)] = '\0';
  g_key_file_set_string (file->keys, HEADER, "element-name", element);
  if (!g_key_file_has_key (file->keys, HEADER, "version", NULL))
    g_key_file_set_string (file->keys, HEADER, "version", VERSION);
  return g_key_file_save_to_file (file->keys, file->path, error);
}

gboolean
dissolve_preset_file_write (DissolvePresetFile *file, GError **error)
{
  g_autoptr (GError) cause = NULL;
  g_autofree gchar *name = g_filename_display_name (file->path);

  if (!file->is_writable)
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_WRITE,
        "Could not change \"%s\": it is not the user's own preset file", name);
  else if (!write_keys (file, &cause))
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_WRITE,
        "Could not change \"%s\": %s", name, cause->message);
  return file->is_writable && !cause;
}

gboolean
dissolve_preset_name_check (const gchar *name, GError **error)
{
  gboolean is_valid =
      *name && !g_str_equal (name, HEADER) && g_utf8_validate (name, -1, NULL);

  for (const gchar *c = name; *c; c++)
    is_valid &= *c != '[' && *c != ']' && !g_ascii_iscntrl (*c);
  if (!is_valid)
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "A preset's name cannot be empty or \"" HEADER
        "\", or hold brackets or control characters");
  return is_valid;
}

gboolean
dissolve_preset_file_has (const DissolvePresetFile *file, const gchar *name)
{
  g_auto (GStrv) keys = g_key_file_get_keys (file->keys, name, NULL, NULL);

  for (gchar **key = keys; key && *key; key++)
    if (!g_str_has_prefix (*key, META_PREFIX) && !g_str_equal (name, HEADER))
      return TRUE;
  return FALSE;
}

/* GKeyFile does not keep the numbers of lines. */
static guint
find_line (const DissolvePresetFile *file, const gchar *name, const gchar *key)
{
  g_autofree gchar *text = dissolve_file_read_text (file->path, NULL);
  g_auto (GStrv) lines = g_strsplit (text ? text : "", "\n", -1);
  g_autofree gchar *header = g_strdup_printf ("[%s]", name);
  gboolean is_inside = FALSE;

  for (guint i = 0; lines[i]; i++) {
    if (*g_strstrip (lines[i]) == '[')
      is_inside = g_str_equal (lines[i], header);
    lines[i][strcspn (lines[i], "=")] = '\0';
    if (is_inside && g_str_equal (g_strchomp (lines[i]), key))
      return i + 1;
  }
  return 1;
}

static gboolean
read_key (const gchar *key, const gchar *text, DissolvePartialLook *partial,
    GError **error)
{
  const gboolean is_tag = g_str_has_prefix (key, META_PREFIX);
  const DissolveSetting *setting = is_tag
      ? dissolve_setting_find (key + strlen (META_PREFIX))
      : dissolve_look_find_setting (key, error);

  if (is_tag) {
    g_autofree gchar *plain = g_uri_unescape_string (text, NULL);

    return !setting || !dissolve_setting_is_string (setting) ||
        dissolve_setting_parse (
            setting, &partial->look, plain ? plain : text, error);
  }
  if (!setting)
    return FALSE;
  partial->is_set[setting - dissolve_settings] = TRUE;
  /* GstPreset saves a color as a decimal number, which may have six digits. */
  return text[strspn (text, G_CSET_DIGITS)]
      ? dissolve_setting_parse_typed (setting, &partial->look, text, error)
      : dissolve_setting_parse (setting, &partial->look, text, error);
}

/* A setting that the preset lacks was added after it was saved. Its default
 * gives the look that was saved. */
gboolean
dissolve_preset_file_get_look (const DissolvePresetFile *file,
    const gchar *name, DissolvePartialLook *partial, GError **error)
{
  g_auto (GStrv) keys = g_key_file_get_keys (file->keys, name, NULL, NULL);
  const gchar *bad_key = NULL;
  gint base = -1;

  for (gchar **key = keys; *key && !bad_key; key++) {
    g_autofree gchar *text =
        g_key_file_get_value (file->keys, name, *key, NULL);

    if (g_ascii_strcasecmp (*key, "look") == 0 &&
        !dissolve_shipped_parse (text, &base, error))
      bad_key = *key;
  }
  dissolve_partial_look_init (partial,
      base < 0 ? NULL : dissolve_shipped_get (base), DISSOLVE_SCOPE_PRESET);
  for (gchar **key = keys; *key && !bad_key; key++) {
    g_autofree gchar *text =
        g_key_file_get_value (file->keys, name, *key, NULL);

    if (g_ascii_strcasecmp (*key, "look") != 0 &&
        !read_key (*key, text, partial, error))
      bad_key = *key;
  }
  if (bad_key)
    dissolve_error_add_location (
        error, file->path, find_line (file, name, bad_key));
  return !bad_key;
}

void
dissolve_preset_file_set_look (
    DissolvePresetFile *file, const gchar *name, const DissolveLook *look)
{
  g_auto (GStrv) keys = g_key_file_get_keys (file->keys, name, NULL, NULL);

  /* A hand-written preset of that name may have had other keys. */
  for (gchar **key = keys; key && *key; key++)
    if (!g_str_has_prefix (*key, META_PREFIX))
      g_key_file_remove_key (file->keys, name, *key, NULL);
  DISSOLVE_FOR_EACH_SETTING (setting) {
    if (setting->scope > DISSOLVE_SCOPE_PRESET)
      continue;

    g_autofree gchar *text = dissolve_setting_print (setting, look);
    g_autofree gchar *escaped = g_uri_escape_string (text, "/,;", TRUE);

    /* GstPreset garbles a string that has a space or a comma in it. So text is
     * stored percent-encoded, in a meta tag that has the setting's name. */
    if (dissolve_setting_is_string (setting))
      dissolve_preset_file_set_meta (file, name, setting->name, escaped);
    else
      g_key_file_set_value (file->keys, name, setting->name, text);
  }
}

gchar *
dissolve_preset_file_get_meta (
    const DissolvePresetFile *file, const gchar *name, const gchar *tag)
{
  g_autofree gchar *key = g_strconcat (META_PREFIX, tag, NULL);

  return g_key_file_get_value (file->keys, name, key, NULL);
}

void
dissolve_preset_file_set_meta (DissolvePresetFile *file, const gchar *name,
    const gchar *tag, const gchar *value)
{
  g_autofree gchar *key = g_strconcat (META_PREFIX, tag, NULL);
  /* Tags are stored unescaped, so a line break would corrupt the file. */
  g_autofree gchar *line =
      g_strdelimit (g_strdup (value ? value : ""), "\r\n", ' ');

  if (*line)
    g_key_file_set_value (file->keys, name, key, line);
  else
    g_key_file_remove_key (file->keys, name, key, NULL);
}
