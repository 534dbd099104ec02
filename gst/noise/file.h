/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <stdio.h>

#include "image.h"

G_BEGIN_DECLS

/* Reads an image file's red channel. Errors are in GST_RESOURCE_ERROR, and
 * name the path and the cause. */
GstDissolveImage *gst_dissolve_file_load (const gchar *path, GError **error);

/* The readers behind it. Each starts at the stream's first byte, and its
 * errors name the cause alone. */
GstDissolveImage *gst_dissolve_read_png (FILE *stream, GError **error);
GstDissolveImage *gst_dissolve_read_pgm (FILE *stream, GError **error);
GstDissolveImage *gst_dissolve_read_pixbuf (FILE *stream, GError **error);

/* For a file that gdk-pixbuf has read without complaint. */
gboolean gst_dissolve_is_truncated (FILE *stream);

G_END_DECLS
