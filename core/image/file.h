/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <stdio.h>

#include "image.h"

G_BEGIN_DECLS

/* Reads and decodes a map file. An error names the path and the cause. */
DissolveImage *dissolve_image_load (const gchar *path, GError **error);

/* Whether a JPEG or a BMP is truncated, which gdk-pixbuf does not report. */
gboolean dissolve_is_truncated (FILE *stream);

G_END_DECLS
