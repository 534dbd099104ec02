/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "look-file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>

#include <glib/gstdio.h>

#include "base/error.h"
#include "base/file.h"
#include "folders.h"
#include "shader/file.h"
#include "shipped.h"
#include "values.h"

static gboolean
fail_with_errno (GError **error)
{
  const gboolean exists = errno == EEXIST;

  g_set_error_literal (error, DISSOLVE_ERROR,
      exists ? DISSOLVE_ERROR_EXISTS : DISSOLVE_ERROR_WRITE,
      exists ? "it exists" : g_strerror (errno));
  return FALSE;
}

/* Creates an empty file, so that nothing else can take the name, and adds it to
 * `created`. */
static gboolean
reserve (const gchar *path, GPtrArray *created, GError **error)
{
  const gint descriptor = g_open (path, O_WRONLY | O_CREAT | O_EXCL, 0666);

  if (descriptor < 0)
    return fail_with_errno (error);
  g_ptr_array_add (created, g_strdup (path));
  return g_close (descriptor, error);
}

/* Replaces a regular file in one step, and keeps its permissions. */
static gboolean
replace (const gchar *path, const gchar *bytes, gsize size, GError **error)
{
  GStatBuf old;

  if (g_stat (path, &old) != 0)
    return fail_with_errno (error);
  if (!S_ISREG (old.st_mode)) {
    g_set_error_literal (error, DISSOLVE_ERROR, DISSOLVE_ERROR_WRITE,
        "it exists, and is not a regular file");
    return FALSE;
  }
  return g_file_set_contents_full (path, bytes, (gssize) size,
      G_FILE_SET_CONTENTS_CONSISTENT, (gint) old.st_mode & 0777, error);
}

static GBytes *
map_file (const gchar *path, GError **error)
{
  FILE *stream = dissolve_file_open (path, error);
  g_autoptr (GMappedFile) file =
      stream ? g_mapped_file_new_from_fd (fileno (stream), FALSE, error) : NULL;

  if (stream)
    (void) fclose (stream);
  return file ? g_mapped_file_get_bytes (file) : NULL;
}

/* Returns the copy's name. A project may still use an earlier copy, so another
 * file of that name is kept, and this one becomes "name-2.png". */
static gchar *
copy_into (const gchar *folder, const gchar *source, GPtrArray *created,
    GError **error)
{
  g_autoptr (GBytes) bytes = map_file (source, error);
  g_autofree gchar *base =
      g_strdelimit (g_path_get_basename (source), "\"\r\n", '_');
  const gchar *suffix = strrchr (base, '.') ? strrchr (base, '.') : "";
  const gint stem = (gint) (strlen (base) - strlen (suffix));

  for (guint n = 1; bytes; n++) {
    g_autofree gchar *name = n == 1
        ? g_strdup (base)
        : g_strdup_printf ("%.*s-%u%s", stem, base, n, suffix);
    g_autofree gchar *path = g_build_filename (folder, name, NULL);
    g_autoptr (GBytes) present = map_file (path, NULL);
    GStatBuf status;

    if (present && g_bytes_equal (present, bytes))
      return g_steal_pointer (&name);
    if (g_lstat (path, &status) == 0)
      continue;
    if (reserve (path, created, error) &&
        replace (path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes),
            error))
      return g_steal_pointer (&name);
    break;
  }

  g_autofree gchar *shown = g_filename_display_name (source);
  g_prefix_error (error, "cannot copy \"%s\": ", shown);
  return NULL;
}

/* Returns -1 if the defaults are nearer than any shipped look. */
static gint
find_nearest (const DissolveLook *look)
{
  DissolveLook defaults;
  gint nearest = -1;

  dissolve_look_init (&defaults);

  guint fewest =
      dissolve_look_count_differences (look, &defaults, DISSOLVE_SCOPE_LOOK);

  for (gint i = 0; dissolve_shipped_names ()[i]; i++) {
    const guint count = dissolve_look_count_differences (
        look, dissolve_shipped_get (i), DISSOLVE_SCOPE_LOOK);

    if (count < fewest) {
      fewest = count;
      nearest = i;
    }
  }
  return nearest;
}

static void
append_setting (
    GString *text, const DissolveSetting *setting, const gchar *value)
{
  const gboolean is_plain = setting->type < DISSOLVE_TYPE_PATH ||
      strspn (value, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+.,=;") ==
          strlen (value);

  if (setting->type == DISSOLVE_TYPE_COLOR && g_str_has_prefix (value, "0xff"))
    g_string_append_printf (
        text, "%s=#%s\n", setting->name, value + strlen ("0xff"));
  else if (is_plain)
    g_string_append_printf (text, "%s=%s\n", setting->name, value);
  else
    g_string_append_printf (text, "%s=\"%s\"\n", setting->name, value);
}

static gboolean
write_look (const gchar *path, const DissolveLook *look, gint base,
    GPtrArray *created, GError **error)
{
  g_autofree gchar *folder = g_path_get_dirname (path);
  g_autoptr (GString) text = g_string_new ("[look]\n");
  DissolveLook start;

  dissolve_look_init (&start);
  if (base >= 0) {
    start = *dissolve_shipped_get (base);
    g_string_append_printf (text, "look=%s\n", dissolve_shipped_names ()[base]);
  }
  DISSOLVE_FOR_EACH_SETTING (setting) {
    if (setting->scope > DISSOLVE_SCOPE_BURN ||
        dissolve_setting_equal (setting, look, &start))
      continue;

    g_autofree gchar *printed = dissolve_setting_print (setting, look);
    g_autofree gchar *value = setting->type == DISSOLVE_TYPE_PATH
        ? copy_into (folder, printed, created, error)
        : g_strdelimit (
              g_strdelimit (g_strdup (printed), "\r\n", ' '), "\"", '\'');

    if (!value)
      return FALSE;
    append_setting (text, setting, value);
  }
  return replace (path, text->str, text->len, error);
}

/* A slip on the command line must not replace a video. */
static gboolean
check_is_text (const gchar *path, GError **error)
{
  g_autofree gchar *text = dissolve_file_read_text (path, NULL);
  GStatBuf status;

  if (text || (g_stat (path, &status) == 0 && status.st_size == 0))
    return TRUE;
  g_set_error_literal (error, DISSOLVE_ERROR, DISSOLVE_ERROR_WRITE,
      "it exists, and is not a look file");
  return FALSE;
}

gboolean
dissolve_look_file_save (const gchar *path, const DissolveLook *look,
    const gchar *base, gboolean may_replace, GError **error)
{
  g_autoptr (GPtrArray) created = g_ptr_array_new_with_free_func (g_free);
  g_autofree gchar *name = g_filename_display_name (path);
  g_autofree gchar *absolute = dissolve_path_make_absolute (path, NULL);
  g_autofree gchar *target = dissolve_path_follow_links (absolute);
  const gint shipped = base ? dissolve_shipped_find (base) : -1;
  g_autofree gchar *own_folder = dissolve_looks_folder_get_path ();

  /* If this fails, so does the next step, with the cause. */
  if (g_str_has_prefix (absolute, own_folder))
    g_mkdir_with_parents (own_folder, 0755);
  if (dissolve_is_shader_path (path))
    g_set_error_literal (error, DISSOLVE_ERROR, DISSOLVE_ERROR_WRITE,
        "that is a shader's name. End it in .look");
  else if ((may_replace && g_file_test (target, G_FILE_TEST_EXISTS)
                   ? check_is_text (target, error)
                   : reserve (target, created, error)) &&
      write_look (target, look, shipped >= 0 ? shipped : find_nearest (look),
          created, error))
    return TRUE;

  for (guint i = 0; i < created->len; i++)
    g_unlink (created->pdata[i]);
  g_prefix_error (error, "Could not save \"%s\": ", name);
  return FALSE;
}
