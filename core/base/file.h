/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Opening the files that users name. An error gives only the cause, so that the
 * caller can say what the file is for. */

#pragma once

#include <stdio.h>

#include <glib.h>

G_BEGIN_DECLS

/* Refuses anything but a regular file with something in it. */
FILE *dissolve_file_open (const gchar *path, GError **error);

/* Reads a text file of up to 1 MiB. The result has no byte-order mark, and its
 * lines end in "\n". */
gchar *dissolve_file_read_text (const gchar *path, GError **error);

/* In seconds, or 0 if the path is NULL or there is no such file. */
gint64 dissolve_file_get_mtime (const gchar *path);

/* Unlike g_canonicalize_filename(), this keeps "..", which may follow a link.
 * `folder` is absolute, or NULL for the current folder. */
gchar *dissolve_path_make_absolute (const gchar *path, const gchar *folder);

/* What an absolute path leads to, if it is a symbolic link. */
gchar *dissolve_path_follow_links (const gchar *path);

/* Puts "PATH:LINE: " before the error's message. */
void dissolve_error_add_location (
    GError **error, const gchar *path, guint line);

G_END_DECLS
