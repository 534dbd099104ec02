/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "file.h"

#include <errno.h>
#include <string.h>

#include <glib/gstdio.h>

#include "error.h"

#define MAX_TEXT_SIZE (1 << 20)
#define MAX_LINKS 40 /* as in Linux */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

FILE *
dissolve_file_open (const gchar *path, GError **error)
{
  GStatBuf status;
  FILE *stream = NULL;
  const gchar *cause = NULL;
  DissolveError code = DISSOLVE_ERROR_OPEN;

  /* Check the type first: opening a FIFO blocks, and a device may never end. */
  if (g_stat (path, &status) != 0) {
    if (errno == ENOENT)
      code = DISSOLVE_ERROR_NOT_FOUND;
    cause = g_strerror (errno);
  } else if (S_ISDIR (status.st_mode)) {
    cause = "it is a directory";
  } else if (!S_ISREG (status.st_mode)) {
    cause = "it is not a regular file";
  } else if (status.st_size == 0) {
    cause = "the file is empty";
  } else {
    stream = g_fopen (path, "rbe");
    cause = stream ? NULL : g_strerror (errno);
  }

  if (cause)
    g_set_error_literal (error, DISSOLVE_ERROR, code, cause);
  return stream;
}

gchar *
dissolve_file_read_text (const gchar *path, GError **error)
{
  FILE *stream = dissolve_file_open (path, error);

  if (!stream)
    return NULL;

  g_autofree gchar *bytes = g_malloc (MAX_TEXT_SIZE + 1);
  const gsize size = fread (bytes, 1, MAX_TEXT_SIZE + 1, stream);
  const gchar *cause = ferror (stream) ? g_strerror (errno) : NULL;

  (void) fclose (stream);
  if (size > MAX_TEXT_SIZE)
    cause = "it is larger than 1 MiB";
  else if (memchr (bytes, '\0', size))
    cause = "it is not UTF-8 text. If it is UTF-16, save it as UTF-8";
  if (cause) {
    g_set_error_literal (error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ, cause);
    return NULL;
  }
  bytes[size] = '\0';

  g_auto (GStrv) lines = g_strsplit (g_str_has_prefix (bytes, BYTE_ORDER_MARK)
          ? bytes + strlen (BYTE_ORDER_MARK)
          : bytes,
      "\r\n", -1);
  return g_strdelimit (g_strjoinv ("\n", lines), "\r", '\n');
}

gint64
dissolve_file_get_mtime (const gchar *path)
{
  struct stat status;

  return path && stat (path, &status) == 0 ? status.st_mtime : 0;
}

gchar *
dissolve_path_make_absolute (const gchar *path, const gchar *folder)
{
  g_autofree gchar *current = g_get_current_dir ();

  return g_path_is_absolute (path)
      ? g_strdup (path)
      : g_build_filename (folder ? folder : current, path, NULL);
}

gchar *
dissolve_path_follow_links (const gchar *path)
{
  gchar *target = g_strdup (path);

  for (guint i = 0; i < MAX_LINKS; i++) {
    g_autofree gchar *link = g_file_read_link (target, NULL);
    g_autofree gchar *folder = g_path_get_dirname (target);

    if (!link)
      break;
    g_free (target);
    target = dissolve_path_make_absolute (link, folder);
  }
  return target;
}

void
dissolve_error_add_location (GError **error, const gchar *path, guint line)
{
  g_autofree gchar *name = g_filename_display_name (path);

  g_prefix_error (error, "%s:%u: ", name, line);
}
