/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Binary PGM: "P5", width, height and maxval as text, one white-space
 * character, then samples of one byte, or of two (big-endian) when maxval
 * exceeds 255. */

#include "readers.h"

#include "base/bytes.h"
#include "base/error.h"

static gpointer
fail (GError **error, const gchar *cause)
{
  g_set_error_literal (error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ, cause);
  return NULL;
}

/* A comment reads as the line break that ends it. */
static gint
next_header_char (FILE *stream)
{
  gint c = getc (stream);

  if (c == '#')
    while (c != '\n' && c != '\r' && c != EOF)
      c = getc (stream);
  return c;
}

/* Returns the white-space character that ends the number, or EOF if there is
 * no well-formed number. */
static gint
read_number (FILE *stream, guint64 *number)
{
  gint c = next_header_char (stream);

  while (g_ascii_isspace (c))
    c = next_header_char (stream);

  for (*number = 0; g_ascii_isdigit (c); c = next_header_char (stream)) {
    if (*number > G_MAXUINT64 / 100)
      return EOF;
    *number = *number * 10 + (guint) (c - '0');
  }
  return g_ascii_isspace (c) ? c : EOF;
}

/* A header written on Windows ends in CR LF, but a sample may also be 10. The
 * file's length tells the two apart. */
static gboolean
skip_line_feed (FILE *stream, gsize raster_size)
{
  const glong start = ftell (stream);
  const gboolean is_line_feed = getc (stream) == '\n';

  if (fseek (stream, 0, SEEK_END) != 0)
    return FALSE;
  const gboolean has_extra_byte =
      (gsize) (ftell (stream) - start) > raster_size;
  return fseek (stream, start + (is_line_feed && has_extra_byte), SEEK_SET) ==
      0;
}

DissolveImage *
dissolve_read_pgm (FILE *stream, GError **error)
{
  guint64 width = 0, height = 0, maxval = 0;
  gint separator = EOF;

  if (fseek (stream, 2, SEEK_SET) == 0 && read_number (stream, &width) != EOF &&
      read_number (stream, &height) != EOF)
    separator = read_number (stream, &maxval);
  if (separator == EOF)
    return fail (error,
        feof (stream) ? "the file is truncated"
                      : "the PGM header is malformed");
  if (maxval == 0 || maxval > G_MAXUINT16)
    return fail (error, "the PGM maxval is not between 1 and 65535");

  g_autoptr (DissolveImage) image =
      dissolve_image_new (width, height, FALSE, FALSE, error);
  if (!image)
    return NULL;

  const gsize sample_size = maxval > G_MAXUINT8 ? 2 : 1;
  if (separator == '\r' &&
      !skip_line_feed (stream, width * height * sample_size))
    return fail (error, "the file cannot be read");

  g_autofree guint8 *bytes = g_malloc (width * sample_size);
  for (guint y = 0; y < height; y++) {
    guint16 *row =
        dissolve_gray_image_row (image->channels[DISSOLVE_CHANNEL_RED], y);

    if (fread (bytes, sample_size, width, stream) != width)
      return fail (error, "the file is truncated");
    for (gsize x = 0; x < width; x++) {
      const guint sample =
          sample_size == 2 ? dissolve_read_be (2, bytes + 2 * x) : bytes[x];
      if (sample > maxval)
        return fail (error, "a PGM sample is above the header's maxval");
      row[x] = (guint16) ((sample * G_MAXUINT16 + (guint) maxval / 2) /
          (guint) maxval);
    }
  }
  return g_steal_pointer (&image);
}
