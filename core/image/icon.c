/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An ICO or CUR file starts with a zero, a type and a count, of two bytes each.
 * Then it has an entry for each image, which is a bitmap or a whole PNG. */

#include "readers.h"

#include <string.h>

#include "base/bytes.h"

#define HEADER_SIZE 6
#define ENTRY_SIZE 16
#define ENTRY_OFFSET 12
#define TYPE_ICON 1
#define TYPE_CURSOR 2

#define PNG_WIDTH 16
#define PNG_HEIGHT 20
#define PNG_START_SIZE 24

static gboolean
read_at (FILE *stream, glong offset, guint8 *bytes, gsize size)
{
  return fseek (stream, offset, SEEK_SET) == 0 &&
      fread (bytes, size, 1, stream) == 1;
}

glong
dissolve_find_png_in_icon (FILE *stream)
{
  guint8 header[HEADER_SIZE], entry[ENTRY_SIZE], png[PNG_START_SIZE];
  guint64 max_pixels = 0;
  glong largest = 0;

  if (!read_at (stream, 0, header, sizeof header) ||
      dissolve_read_le (2, header) != 0 ||
      (dissolve_read_le (2, header + 2) != TYPE_ICON &&
          dissolve_read_le (2, header + 2) != TYPE_CURSOR))
    return 0;

  for (glong i = 0; i < (glong) dissolve_read_le (2, header + 4); i++) {
    if (!read_at (stream, HEADER_SIZE + i * ENTRY_SIZE, entry, sizeof entry))
      return 0;

    const glong offset = (glong) dissolve_read_le (4, entry + ENTRY_OFFSET);
    if (!read_at (stream, offset, png, sizeof png) ||
        memcmp (png, "\x89PNG", 4) != 0)
      return 0;

    /* Read the size from the PNG, as the entry cannot state more than 256. */
    const guint64 n_pixels = (guint64) dissolve_read_be (4, png + PNG_WIDTH) *
        dissolve_read_be (4, png + PNG_HEIGHT);
    if (n_pixels > max_pixels) {
      max_pixels = n_pixels;
      largest = offset;
    }
  }
  return largest;
}
