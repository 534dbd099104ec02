/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Every other format, recognized and read by gdk-pixbuf. */

#include "readers.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "base/error.h"
#include "truncation.h"

static void
refuse_oversize (
    GdkPixbufLoader *loader, gint width, gint height, GError **error)
{
  /* A size of zero tells the loader to stop before it decodes. */
  if (*error || !dissolve_gray_image_check_size (width, height, error))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static void
count_rows (GdkPixbufLoader *loader, gint x, gint y, gint width, gint height,
    gint64 *n_rows)
{
  *n_rows += height;
}

/* These loaders stop where the data does, and report success. */
static gboolean
lacks_rows (GdkPixbufLoader *loader, gint64 n_rows)
{
  g_autofree gchar *format =
      gdk_pixbuf_format_get_name (gdk_pixbuf_loader_get_format (loader));

  return (g_str_equal (format, "pnm") || g_str_equal (format, "ico")) &&
      n_rows < gdk_pixbuf_get_height (gdk_pixbuf_loader_get_pixbuf (loader));
}

static gboolean
is_plain_text_pnm (FILE *stream)
{
  gchar magic[2];

  return fseek (stream, 0, SEEK_SET) == 0 &&
      fread (magic, sizeof magic, 1, stream) == 1 && magic[0] == 'P' &&
      magic[1] >= '1' && magic[1] <= '3';
}

static GdkPixbuf *
decode (FILE *stream, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();
  g_autoptr (GError) load_error = NULL;
  GError *size_error = NULL;
  gint64 n_rows = 0;
  guint8 chunk[16384];

  g_signal_connect (
      loader, "size-prepared", G_CALLBACK (refuse_oversize), &size_error);
  g_signal_connect (loader, "area-updated", G_CALLBACK (count_rows), &n_rows);
  while (!size_error && !load_error && !feof (stream) && !ferror (stream))
    gdk_pixbuf_loader_write (
        loader, chunk, fread (chunk, 1, sizeof chunk, stream), &load_error);
  /* gdk-pixbuf reads the last number of a plain-text PNM only if something
   * follows it. */
  if (!size_error && !load_error && is_plain_text_pnm (stream))
    gdk_pixbuf_loader_write (loader, (const guchar *) "\n", 1, &load_error);
  gdk_pixbuf_loader_close (loader, load_error ? NULL : &load_error);

  GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);
  if (size_error)
    g_propagate_error (error, size_error);
  else if (g_error_matches (
               load_error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_UNKNOWN_TYPE))
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ,
        "it is not an image, or gdk-pixbuf has no loader for its format");
  else if (load_error || !pixbuf)
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ,
        "it is truncated, damaged, or of a kind that gdk-pixbuf does not read (%s)",
        load_error ? load_error->message : "it holds no image");
  else if (lacks_rows (loader, n_rows) || dissolve_is_truncated (stream))
    g_set_error (
        error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ, "the file is truncated");
  else
    return gdk_pixbuf_apply_embedded_orientation (pixbuf);
  return NULL;
}

DissolveImage *
dissolve_read_pixbuf (FILE *stream, GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf = decode (stream, error);
  if (!pixbuf)
    return NULL;

  const gboolean has_alpha = gdk_pixbuf_get_has_alpha (pixbuf);
  DissolveImage *image = dissolve_image_new (gdk_pixbuf_get_width (pixbuf),
      gdk_pixbuf_get_height (pixbuf), TRUE, has_alpha, error);
  if (!image)
    return NULL;

  const guint8 *bytes = gdk_pixbuf_read_pixels (pixbuf);
  const gsize stride = gdk_pixbuf_get_rowstride (pixbuf);
  const gsize channels = gdk_pixbuf_get_n_channels (pixbuf);
  for (guint y = 0; y < image->height; y++) {
    const guint8 *pixel = bytes + y * stride;

    for (guint x = 0; x < image->width; x++, pixel += channels)
      dissolve_image_set_pixel (image, x, y,
          dissolve_pixel_of_bytes (
              pixel[0], pixel[1], pixel[2], has_alpha ? pixel[3] : G_MAXUINT8));
  }
  return image;
}
