/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "folders.h"

#include <string.h>

#include "shipped.h"

#define FOLDER "gst-dissolve" G_DIR_SEPARATOR_S "looks"

/* A look file comes first, as saving one copies its shader beside it. */
static const gchar *const suffixes[] = { DISSOLVE_LOOK_SUFFIX, ".glsl",
  ".frag" };

gchar *
dissolve_looks_folder_get_path (void)
{
  return g_build_filename (g_get_user_data_dir (), FOLDER, NULL);
}

static GPtrArray *
list_folders (void)
{
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (folders, dissolve_looks_folder_get_path ());
  for (const gchar *const *data = g_get_system_data_dirs (); *data; data++)
    g_ptr_array_add (folders, g_build_filename (*data, FOLDER, NULL));
  return folders;
}

/* NULL if the file is no look. Editors and macOS leave hidden files beside the
 * real ones. */
static gchar *
name_of (const gchar *file)
{
  for (gsize i = 0; *file != '.' && i < G_N_ELEMENTS (suffixes); i++) {
    if (!g_str_has_suffix (file, suffixes[i]))
      continue;

    g_autofree gchar *stem =
        g_strndup (file, strlen (file) - strlen (suffixes[i]));

    return g_strdup (i > 0 && dissolve_shipped_find (stem) >= 0 ? file : stem);
  }
  return NULL;
}

gchar *
dissolve_looks_folders_find (const gchar *name)
{
  g_autoptr (GPtrArray) folders = list_folders ();

  for (guint i = 0; *name && !strchr (name, '/') && i < folders->len; i++) {
    for (gsize j = 0; j <= G_N_ELEMENTS (suffixes); j++) {
      g_autofree gchar *file = g_strconcat (
          name, j < G_N_ELEMENTS (suffixes) ? suffixes[j] : "", NULL);
      g_autofree gchar *found = name_of (file);
      g_autofree gchar *path = g_build_filename (folders->pdata[i], file, NULL);

      if (g_strcmp0 (found, name) == 0 &&
          g_file_test (path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&path);
    }
  }
  return NULL;
}

void
dissolve_looks_folders_list (GHashTable *names)
{
  g_autoptr (GPtrArray) folders = list_folders ();

  for (guint i = 0; i < folders->len; i++) {
    g_autoptr (GDir) folder = g_dir_open (folders->pdata[i], 0, NULL);
    const gchar *file;

    while (folder && (file = g_dir_read_name (folder))) {
      gchar *name = name_of (file);

      if (name)
        g_hash_table_add (names, name);
    }
  }
}
