/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <stdio.h>

#include "artwork.h"

G_BEGIN_DECLS

/* Errors are in GST_RESOURCE_ERROR, and name the path and the cause. */
GstDissolveArtwork *gst_dissolve_file_load (const gchar *path, GError **error);

/* The readers behind it. Each starts at its picture's first byte, and its
 * errors name the cause alone. */
GstDissolveArtwork *gst_dissolve_read_png (FILE *stream, GError **error);
GstDissolveArtwork *gst_dissolve_read_pgm (FILE *stream, GError **error);
GstDissolveArtwork *gst_dissolve_read_tiff (FILE *stream, GError **error);
GstDissolveArtwork *gst_dissolve_read_pixbuf (FILE *stream, GError **error);
/* The path is where the drawing's links start from. */
GstDissolveArtwork *gst_dissolve_read_svg (
    FILE *stream, const gchar *path, GError **error);

/* Stretches the whole of an artwork's drawing to that size. */
GstDissolveArtwork *gst_dissolve_render_svg (const GstDissolveArtwork *artwork,
    guint width, guint height, GError **error);

/* If the stream is an icon whose pictures are all PNG, which gdk-pixbuf does
 * not read: where the largest begins. Otherwise 0. */
glong gst_dissolve_find_png_in_icon (FILE *stream);

/* For a file that gdk-pixbuf has read without complaint. */
gboolean gst_dissolve_is_truncated (FILE *stream);

G_END_DECLS
