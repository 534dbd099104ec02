/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "file.h"

#include <errno.h>
#include <string.h>

#include <glib/gstdio.h>
#include <gst/gst.h>

static FILE *
open_regular_file (const gchar *path, GError **error)
{
  GStatBuf status;
  FILE *stream = NULL;
  const gchar *cause = NULL;
  GstResourceError code = GST_RESOURCE_ERROR_OPEN_READ;

  /* Look first: opening a FIFO blocks, and a device may never end. */
  if (g_stat (path, &status) != 0) {
    if (errno == ENOENT)
      code = GST_RESOURCE_ERROR_NOT_FOUND;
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
    g_set_error_literal (error, GST_RESOURCE_ERROR, code, cause);
  return stream;
}

static GstDissolveImage *
read_any_format (FILE *stream, GError **error)
{
  gchar magic[5] = "";
  const gsize length = fread (magic, 1, sizeof magic - 1, stream);

  if (length == 0 || fseek (stream, 0, SEEK_SET) != 0) {
    g_set_error_literal (
        error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ, g_strerror (errno));
    return NULL;
  }

  /* gdk-pixbuf cuts to 8 bits, so the formats that hold 16 go round it. */
  if (g_str_has_prefix (magic, "\x89PNG"))
    return gst_dissolve_read_png (stream, error);
  if (g_str_has_prefix (magic, "P5"))
    return gst_dissolve_read_pgm (stream, error);
  return gst_dissolve_read_pixbuf (stream, error);
}

GstDissolveImage *
gst_dissolve_file_load (const gchar *path, GError **error)
{
  GstDissolveImage *image = NULL;
  FILE *stream = open_regular_file (path, error);

  if (stream) {
    image = read_any_format (stream, error);
    (void) fclose (stream);
  }
  if (!image) {
    g_autofree gchar *name = g_filename_display_name (path);
    g_prefix_error (error, "Could not load the noise map \"%s\": ", name);
  }
  return image;
}
