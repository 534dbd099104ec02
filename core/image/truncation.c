/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* gdk-pixbuf fills in whatever is missing from a JPEG or a BMP and reports
 * success, so this file checks those two formats for truncation. */

#include "truncation.h"

#define JPEG_MARKER 0xff
#define JPEG_LAST_BARE_MARKER 0xd8
#define JPEG_FIRST_BARE_MARKER 0xd0
#define JPEG_END_OF_IMAGE 0xd9

/* Segments are skipped whole, as one may hold a thumbnail with its own end
 * marker. */
static gboolean
jpeg_has_end_marker (FILE *stream)
{
  for (gint previous = 0, c = getc (stream); c != EOF;
       previous = c, c = getc (stream)) {
    if (previous != JPEG_MARKER || c == JPEG_MARKER || c <= 1 ||
        (c >= JPEG_FIRST_BARE_MARKER && c <= JPEG_LAST_BARE_MARKER))
      continue;
    if (c == JPEG_END_OF_IMAGE)
      return TRUE;

    guint16 length = 0;
    if (fread (&length, sizeof length, 1, stream) != 1 ||
        fseek (stream, MAX (GUINT16_FROM_BE (length) - 2, 0), SEEK_CUR) != 0)
      return FALSE;
  }
  return FALSE;
}

gboolean
dissolve_is_truncated (FILE *stream)
{
  guint8 head[2];
  guint32 bmp_size = 0;

  if (fseek (stream, 0, SEEK_SET) != 0 ||
      fread (head, sizeof head, 1, stream) != 1)
    return FALSE;

  if (head[0] == JPEG_MARKER && head[1] == JPEG_LAST_BARE_MARKER)
    return fseek (stream, 0, SEEK_SET) != 0 || !jpeg_has_end_marker (stream);
  if (head[0] == 'B' && head[1] == 'M')
    return fread (&bmp_size, sizeof bmp_size, 1, stream) != 1 ||
        fseek (stream, 0, SEEK_END) != 0 ||
        ftell (stream) < GUINT32_FROM_LE (bmp_size);
  return FALSE;
}
