/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "file.h"

#include <errno.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "readers.h"

static gboolean
is_tiff (const gchar *magic)
{
  /* The byte order, and then 42, or 43 for BigTIFF. */
  return memcmp (magic, "II*\0", 4) == 0 || memcmp (magic, "MM\0*", 4) == 0 ||
      memcmp (magic, "II+\0", 4) == 0 || memcmp (magic, "MM\0+", 4) == 0;
}

#ifdef HAVE_RSVG
/* No other image format is gzipped, or begins as XML does. */
static gboolean
may_be_svg (const gchar *start)
{
  const gchar *const prefixes[] = { "\x1f\x8b", "\xef\xbb\xbf", "\xff\xfe",
    "\xfe\xff" };

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (start, prefixes[i]))
      return TRUE;
  return start[strspn (start, " \t\r\n")] == '<';
}
#endif

static DissolveImage *
read_any_format (FILE *stream, const gchar *path, GError **error)
{
  gchar start[256] = "";
  const gsize length = fread (start, 1, sizeof start - 1, stream);
  const glong png_in_icon = dissolve_find_png_in_icon (stream);

  if (length == 0 || fseek (stream, png_in_icon, SEEK_SET) != 0) {
    g_set_error_literal (
        error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ, g_strerror (errno));
    return NULL;
  }

  /* gdk-pixbuf reduces samples to 8 bits, so formats that can hold 16 have
   * their own readers. */
  if (png_in_icon || g_str_has_prefix (start, "\x89PNG"))
    return dissolve_read_png (stream, error);
  if (g_str_has_prefix (start, "P5"))
    return dissolve_read_pgm (stream, error);
  if (is_tiff (start))
    return dissolve_read_tiff (stream, error);
#ifdef HAVE_RSVG
  if (may_be_svg (start))
    return dissolve_read_svg (stream, path, error);
#endif
  return dissolve_read_pixbuf (stream, error);
}

DissolveImage *
dissolve_image_load (const gchar *path, GError **error)
{
  DissolveImage *image = NULL;
  FILE *stream = dissolve_file_open (path, error);

  if (stream) {
    image = read_any_format (stream, path, error);
    (void) fclose (stream);
  }
  if (!image) {
    g_autofree gchar *name = g_filename_display_name (path);
    g_prefix_error (error, "Could not load the noise map \"%s\": ", name);
    return NULL;
  }
  image->path = g_strdup (path);
  dissolve_image_compact (image);
  return image;
}
