/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <stdio.h>

#include <glib.h>
#include <tiffio.h>

#include "gray-image.h"

G_BEGIN_DECLS

/* The most bytes that one strip or tile may decode to. It holds the largest map
 * as 16-bit RGBA. A header alone can otherwise ask for terabytes. */
#define DISSOLVE_TIFF_MAX_BLOCK_SIZE (DISSOLVE_GRAY_IMAGE_MAX_PIXELS * 8L)

/* Lets libtiff read from a FILE, and collects its error message. */
typedef struct
{
  FILE *stream;
  TIFF *tiff; /* NULL if it could not be opened */
  gboolean is_truncated; /* libtiff silently skips a truncated tag */
  gchar *message; /* libtiff's first error */
} DissolveTiffStream;

void dissolve_tiff_stream_open (DissolveTiffStream *self, FILE *stream);
void dissolve_tiff_stream_clear (DissolveTiffStream *self);

/* Sets `error` to the reason that libtiff failed. Returns FALSE. */
gboolean dissolve_tiff_stream_fail (
    const DissolveTiffStream *self, GError **error);

G_END_DECLS
