/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <stdio.h>

#include <glib.h>
#include <tiffio.h>

G_BEGIN_DECLS

/* Lets libtiff read from a stream, and keeps what it has to say. */
typedef struct
{
  FILE *stream;
  TIFF *tiff; /* NULL if it could not be opened */
  gboolean is_truncated; /* libtiff reads on without a tag that is cut off */
  gchar *message; /* the first */
} DissolveTiffStream;

void dissolve_tiff_stream_open (DissolveTiffStream *self, FILE *stream);
void dissolve_tiff_stream_clear (DissolveTiffStream *self);

/* Sets `error` to why a call of libtiff's failed. Returns FALSE. */
gboolean dissolve_tiff_stream_fail (
    const DissolveTiffStream *self, GError **error);

G_END_DECLS
