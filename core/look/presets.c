/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "presets.h"

#include <string.h>

#include "base/error.h"
#include "preset-file.h"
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
  return strcmp (*(const gchar *const *) a, *(const gchar *const *) b);
}

GStrv
dissolve_presets_list (const DissolvePresets *presets)
{
  g_autoptr (GPtrArray) files = read_files (presets);
  GPtrArray *names = g_ptr_array_new ();

  for (const gchar *const *name = dissolve_shipped_names (); *name; name++)
    g_ptr_array_add (names, g_strdup (*name));
  for (guint i = 0; i < files->len; i++) {
    const DissolvePresetFile *file = files->pdata[i];
    g_auto (GStrv) groups = g_key_file_get_groups (file->keys, NULL);

    for (gchar **name = groups; *name; name++)
      if (dissolve_preset_file_has (file, *name) &&
          !g_ptr_array_find_with_equal_func (names, *name, g_str_equal, NULL))
        g_ptr_array_add (names, g_strdup (*name));
  }
  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

gboolean
dissolve_presets_load (const DissolvePresets *presets, const gchar *name,
    DissolveLook *look, DissolveScope *scope, GError **error)
{
  g_autoptr (GPtrArray) files = read_files (presets);
  const DissolvePresetFile *file = find_file (files, name);
  const DissolveScope held = file ? DISSOLVE_SCOPE_PRESET : DISSOLVE_SCOPE_LOOK;
  const gint shipped = dissolve_shipped_find (name);
  DissolveLook saved;

  if (!file && shipped < 0) {
    g_auto (GStrv) names = dissolve_presets_list (presets);
    g_autofree gchar *list = g_strjoinv (", ", names);

    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_NOT_FOUND,
        "There is no look called \"%s\". There are: %s", name, list);
    return FALSE;
  }
  if (file && !dissolve_preset_file_get_look (file, name, &saved, error))
    return FALSE;
  dissolve_look_copy (
      look, file ? &saved : dissolve_shipped_get (shipped), held);
  if (scope)
    *scope = held;
  return TRUE;
}

gboolean
dissolve_look_load (DissolveLook *look, const gchar *name, GError **error)
{
  dissolve_look_init (look);
  return dissolve_presets_load (NULL, name, look, NULL, error);
}

gchar *
dissolve_presets_get_meta (
    const DissolvePresets *presets, const gchar *name, const gchar *tag)
{
  g_autoptr (GPtrArray) files = read_files (presets);
  const DissolvePresetFile *file = find_file (files, name);
  gchar *value = NULL;

  if (file)
    return dissolve_preset_file_get_meta (file, name, tag);
  for (guint i = 0; i < files->len && !value; i++)
    value = dissolve_preset_file_get_meta (files->pdata[i], name, tag);
  return value ? value : dissolve_shipped_get_meta (name, tag);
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
  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_NOT_FOUND,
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
