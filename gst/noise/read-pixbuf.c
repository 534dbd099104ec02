/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Every other format, recognised and read by gdk-pixbuf. */

#include "file.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gst/gst.h>

static void
refuse_oversize (
    GdkPixbufLoader *loader, gint width, gint height, GError **error)
{
  /* A size of zero tells the loader to stop before it decodes. */
  if (*error || !gst_dissolve_image_check_size (width, height, error))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

static GdkPixbuf *
decode (FILE *stream, GError **error)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();
  g_autoptr (GError) load_error = NULL;
  GError *size_error = NULL;
  guint8 chunk[16384];

  g_signal_connect (
      loader, "size-prepared", G_CALLBACK (refuse_oversize), &size_error);
  while (!size_error && !load_error && !feof (stream) && !ferror (stream))
    gdk_pixbuf_loader_write (
        loader, chunk, fread (chunk, 1, sizeof chunk, stream), &load_error);
  gdk_pixbuf_loader_close (loader, load_error ? NULL : &load_error);

  GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);
  if (size_error)
    g_propagate_error (error, size_error);
  else if (g_error_matches (
               load_error, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_UNKNOWN_TYPE))
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ,
        "it is not an image, or gdk-pixbuf has no loader for its format (SVG needs librsvg's)");
  else if (load_error || !pixbuf)
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ,
        "the file is truncated or damaged (%s)",
        load_error ? load_error->message : "no picture in it");
  else if (gst_dissolve_is_truncated (stream))
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ,
        "the file is truncated");
  else
    return gdk_pixbuf_apply_embedded_orientation (pixbuf);
  return NULL;
}

GstDissolveImage *
gst_dissolve_read_pixbuf (FILE *stream, GError **error)
{
  g_autoptr (GdkPixbuf) pixbuf = decode (stream, error);
  if (!pixbuf)
    return NULL;

  GstDissolveImage *image = gst_dissolve_image_new (
      gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf), error);
  if (!image)
    return NULL;

  const guint8 *bytes = gdk_pixbuf_read_pixels (pixbuf);
  const gsize stride = gdk_pixbuf_get_rowstride (pixbuf);
  const gsize channels = gdk_pixbuf_get_n_channels (pixbuf);
  for (guint y = 0; y < image->height; y++)
    for (guint x = 0; x < image->width; x++)
      gst_dissolve_image_row (image, y)[x] =
          bytes[y * stride + x * channels] * (G_MAXUINT16 / G_MAXUINT8);
  return image;
}
