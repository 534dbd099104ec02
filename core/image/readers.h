/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <stdio.h>

#include "image.h"

G_BEGIN_DECLS

/* One reader for each file format. The stream must be at the image's first
 * byte. An error names the cause, but not the file. */
DissolveImage *dissolve_read_png (FILE *stream, GError **error);
DissolveImage *dissolve_read_pgm (FILE *stream, GError **error);
DissolveImage *dissolve_read_tiff (FILE *stream, GError **error);
DissolveImage *dissolve_read_pixbuf (FILE *stream, GError **error);
/* The SVG's relative links are resolved against `path`. */
DissolveImage *dissolve_read_svg (
    FILE *stream, const gchar *path, GError **error);

/* Renders an SVG image, stretched to the given size. */
DissolveImage *dissolve_render_svg (
    const DissolveImage *image, guint width, guint height, GError **error);

/* gdk-pixbuf cannot read an icon whose images are all PNG. For such an icon,
 * this returns the offset of the largest. Otherwise it returns 0. */
glong dissolve_find_png_in_icon (FILE *stream);

G_END_DECLS
