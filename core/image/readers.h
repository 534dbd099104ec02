/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "file.h"

G_BEGIN_DECLS

/* One reader for each file format. Each starts at its picture's first byte, and
 * its errors name the cause alone. */
DissolveImage *dissolve_read_png (FILE *stream, GError **error);
DissolveImage *dissolve_read_pgm (FILE *stream, GError **error);
DissolveImage *dissolve_read_tiff (FILE *stream, GError **error);
DissolveImage *dissolve_read_pixbuf (FILE *stream, GError **error);
/* The path is where the drawing's links start from. */
DissolveImage *dissolve_read_svg (
    FILE *stream, const gchar *path, GError **error);

/* Stretches the whole of an artwork's drawing to that size. */
DissolveImage *dissolve_render_svg (
    const DissolveImage *image, guint width, guint height, GError **error);

/* If the stream is an icon whose pictures are all PNG, which gdk-pixbuf does
 * not read: where the largest begins. Otherwise 0. */
glong dissolve_find_png_in_icon (FILE *stream);

G_END_DECLS
