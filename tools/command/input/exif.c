/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "input.h"

#include <glib/gstdio.h>
#include <libavutil/intreadwrite.h>

#define ORIENTATION_TAG 0x112
#define ENTRY_SIZE 12
#define MAX_EXIF_SIZE 65536

static guint
parse_orientation (const guint8 *tiff, gsize size)
{
  const gboolean is_big = *tiff == 'M';
  const gsize directory = is_big ? AV_RB32 (tiff + 4) : AV_RL32 (tiff + 4);

  /* The entries are sorted by their tags. */
  for (gsize at = MIN (directory, size) + 2; at + ENTRY_SIZE <= size;
       at += ENTRY_SIZE) {
    const guint tag = is_big ? AV_RB16 (tiff + at) : AV_RL16 (tiff + at);

    if (tag >= ORIENTATION_TAG)
      return tag == ORIENTATION_TAG ? tiff[at + 8 + is_big] : 0;
  }
  return 0;
}

guint
exif_find_orientation (const gchar *path)
{
  g_autofree guint8 *data = g_malloc0 (MAX_EXIF_SIZE);
  FILE *file = g_fopen (path, "rb");
  const gboolean has_head = file && fread (data, 12, 1, file) == 1;
  const gboolean is_png = has_head && memcmp (data, "\x89PNG", 4) == 0;
  const gboolean is_webp = has_head && memcmp (data + 8, "WEBP", 4) == 0;
  glong at = is_png ? 8 : 12;
  gsize size = 0;

  while ((is_png || is_webp) && size == 0 && fseek (file, at, SEEK_SET) == 0 &&
      fread (data, 8, 1, file) == 1) {
    const glong length = is_png ? AV_RB32 (data) : AV_RL32 (data + 4);

    if (memcmp (is_png ? data + 4 : data, is_png ? "eXIf" : "EXIF", 4) == 0)
      size = fread (data, 1, MIN (length, MAX_EXIF_SIZE), file);
    /* PNG adds a checksum, and RIFF pads to an even size. */
    at += 8 + length + (is_png ? 4 : length % 2);
  }
  if (file)
    (void) fclose (file);

  /* Some programs keep the prefix that it has in a JPEG. */
  const gsize prefix = size > 6 && memcmp (data, "Exif", 4) == 0 ? 6 : 0;
  return parse_orientation (data + prefix, size - prefix);
}
