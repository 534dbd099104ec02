/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "presets.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "folders.h"
#include "look-file.h"
#include "preset-file.h"
#include "shader/file.h"
#include "shipped.h"
#include "values.h"

/* Held from reading a file to writing it again. A file is replaced in one step,
 * so readers need no lock. */
static GMutex write_lock;

#define LOCK_UNTIL_RETURN() \
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = \
      g_mutex_locker_new (&write_lock)

static GPtrArray *
read_files (const DissolvePresets *presets)
{
  return dissolve_preset_files_read (
      presets && presets->is_transition, presets ? presets->app_folder : NULL);
}

static DissolvePresetFile *
find_file (const GPtrArray *files, const gchar *name)
{
  for (guint i = 0; i < files->len; i++)
    if (dissolve_preset_file_has (files->pdata[i], name))
      return files->pdata[i];
  return NULL;
}

static gint
compare_names (gconstpointer a, gconstpointer b)
{
  const gchar *first = *(const gchar *const *) a,
              *second = *(const gchar *const *) b;
  const gint order = g_ascii_strcasecmp (first, second);

  return order ? order : strcmp (first, second);
}

GStrv
dissolve_presets_list (const DissolvePresets *presets, GError **error)
{
  g_autoptr (GPtrArray) files = read_files (presets);
  g_autoptr (GHashTable) names =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) problems = g_string_new (NULL);
  guint length = 0;

  for (const gchar *const *name = dissolve_shipped_names (); *name; name++)
    g_hash_table_add (names, g_strdup (*name));
  dissolve_looks_folders_list (names);
  for (guint i = 0; i < files->len; i++) {
    const DissolvePresetFile *file = files->pdata[i];
    g_auto (GStrv) groups = g_key_file_get_groups (file->keys, NULL);
    g_autofree gchar *path = g_filename_display_name (file->path);

    for (gchar **name = groups; *name; name++)
      if (dissolve_preset_file_has (file, *name))
        g_hash_table_add (names, g_strdup (*name));
    if (file->error)
      g_string_append_printf (problems,
          "%sThe presets in \"%s\" cannot be read: %s",
          problems->len ? ". " : "", path, file->error->message);
  }
  if (problems->len)
    g_set_error_literal (
        error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ, problems->str);

  GStrv list = (GStrv) g_hash_table_get_keys_as_array (names, &length);

  g_hash_table_steal_all (names);
  qsort (list, length, sizeof *list, compare_names);
  return list;
}

static gboolean
fail_as_unknown (
    const DissolvePresets *presets, const gchar *name, GError **error)
{
  g_autoptr (GError) problem = NULL;
  g_auto (GStrv) names = dissolve_presets_list (presets, &problem);
  g_autofree gchar *joined = g_strjoinv (", ", names);
  g_autofree gchar *list = g_utf8_make_valid (joined, -1);
  g_autofree gchar *quoted = dissolve_text_quote (name);
  DissolveSpelling nearest = { .typed = name };

  for (gchar **known = names; *known; known++)
    dissolve_spelling_offer (&nearest, *known);

  g_autofree gchar *suggestion = dissolve_spelling_suggest (&nearest);

  /* The look may be in the file that cannot be read. */
  g_set_error (error, DISSOLVE_ERROR,
      problem ? DISSOLVE_ERROR_READ : DISSOLVE_ERROR_UNKNOWN_LOOK,
      "There is no look called %s. There are: %s%s%s", quoted, list,
      problem ? ". " : suggestion, problem ? problem->message : "");
  return FALSE;
}

/* The look file or shader file that a name or a path stands for, or NULL. */
static gchar *
find_look_file (const gchar *name)
{
  if (dissolve_is_shader_path (name) && g_file_test (name, G_FILE_TEST_EXISTS))
    return g_strdup (name);

  gchar *found = dissolve_looks_folders_find (name);

  if (found || dissolve_shipped_find (name) >= 0)
    return found;
  return strchr (name, '/') || g_str_has_suffix (name, DISSOLVE_LOOK_SUFFIX) ||
          dissolve_is_shader_path (name) ||
          g_file_test (name, G_FILE_TEST_IS_REGULAR)
      ? g_strdup (name)
      : NULL;
}

gchar *
dissolve_presets_find_file (const DissolvePresets *presets, const gchar *name)
{
  g_autoptr (GPtrArray) files = read_files (presets);
  const DissolvePresetFile *file = find_file (files, name);

  return file ? g_strdup (file->path) : find_look_file (name);
}

gboolean
dissolve_presets_load (const DissolvePresets *presets, const gchar *name,
    DissolvePartialLook *partial, GError **error)
{
  g_autoptr (GPtrArray) files = read_files (presets);
  const DissolvePresetFile *file = find_file (files, name);
  g_autofree gchar *path = find_look_file (name);
  const gint shipped = dissolve_shipped_find (name);

  if (file)
    return dissolve_preset_file_get_look (file, name, partial, error);
  if (path)
    return dissolve_look_file_load (path, partial, error);
  if (shipped < 0)
    return fail_as_unknown (presets, name, error);
  dissolve_partial_look_init (
      partial, dissolve_shipped_get (shipped), DISSOLVE_SCOPE_LOOK);
  return TRUE;
}

gboolean
dissolve_look_load (DissolveLook *look, const gchar *name, GError **error)
{
  DissolvePartialLook partial;

  if (!dissolve_presets_load (NULL, name, &partial, error))
    return FALSE;
  *look = partial.look;
  return TRUE;
}

gchar *
dissolve_presets_get_meta (
    const DissolvePresets *presets, const gchar *name, const gchar *tag)
{
  g_autoptr (GPtrArray) files = read_files (presets);
  const DissolvePresetFile *file = find_file (files, name);
  g_autofree gchar *look_file = dissolve_looks_folders_find (name);
  gchar *value = NULL;

  if (file)
    return dissolve_preset_file_get_meta (file, name, tag);
  for (guint i = 0; i < files->len && !value; i++)
    value = dissolve_preset_file_get_meta (files->pdata[i], name, tag);
  return value || look_file ? value : dissolve_shipped_get_meta (name, tag);
}

gboolean
dissolve_presets_save (const DissolvePresets *presets, const gchar *name,
    const DissolveLook *look, GError **error)
{
  LOCK_UNTIL_RETURN ();
  g_autoptr (GPtrArray) files = read_files (presets);

  if (!dissolve_preset_name_check (name, error))
    return FALSE;
  dissolve_preset_file_set_look (files->pdata[0], name, look);
  return dissolve_preset_file_write (files->pdata[0], error);
}

static gboolean
fail_as_unsaved (const gchar *name, GError **error)
{
  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_UNKNOWN_LOOK,
      "No preset called \"%s\" has been saved", name);
  return FALSE;
}

gboolean
dissolve_presets_rename (const DissolvePresets *presets, const gchar *old_name,
    const gchar *new_name, GError **error)
{
  LOCK_UNTIL_RETURN ();
  g_autoptr (GPtrArray) files = read_files (presets);
  DissolvePresetFile *file = find_file (files, old_name);

  if (!file)
    return fail_as_unsaved (old_name, error);
  if (g_str_equal (old_name, new_name))
    return TRUE;
  if (!dissolve_preset_name_check (new_name, error))
    return FALSE;

  g_auto (GStrv) keys = g_key_file_get_keys (file->keys, old_name, NULL, NULL);

  g_key_file_remove_group (file->keys, new_name, NULL);
  for (gchar **key = keys; *key; key++) {
    g_autofree gchar *value =
        g_key_file_get_value (file->keys, old_name, *key, NULL);

    g_key_file_set_value (file->keys, new_name, *key, value);
  }
  g_key_file_remove_group (file->keys, old_name, NULL);
  return dissolve_preset_file_write (file, error);
}

/* The tags of a shipped look go in the user's file for this element. */
static DissolvePresetFile *
find_file_to_change (const GPtrArray *files, const gchar *name)
{
  DissolvePresetFile *file = find_file (files, name);

  return file ? file : files->pdata[0];
}

gboolean
dissolve_presets_delete (
    const DissolvePresets *presets, const gchar *name, GError **error)
{
  LOCK_UNTIL_RETURN ();
  g_autoptr (GPtrArray) files = read_files (presets);
  DissolvePresetFile *file = find_file_to_change (files, name);

  if (!g_key_file_remove_group (file->keys, name, NULL))
    return fail_as_unsaved (name, error);
  return dissolve_preset_file_write (file, error);
}

gboolean
dissolve_presets_set_meta (const DissolvePresets *presets, const gchar *name,
    const gchar *tag, const gchar *value, GError **error)
{
  LOCK_UNTIL_RETURN ();
  g_autoptr (GPtrArray) files = read_files (presets);
  DissolvePresetFile *file = find_file_to_change (files, name);

  if (!dissolve_preset_name_check (name, error))
    return FALSE;
  dissolve_preset_file_set_meta (file, name, tag, value);
  return dissolve_preset_file_write (file, error);
}
