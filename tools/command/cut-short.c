/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "cut-short.h"

#include <string.h>

#include <gst/gst.h>

#include "big-endian.h"
#include "mp4.h"
#include "dissolve.h"

#define EBML_ID_SIZE 4
#define LONGEST_HEADER 12

/* Where the element that begins at `at` ends, or 0 if it does not say, as in a
 * recording that was written as a stream. */
static guint64
ebml_end (const guint8 *file, gsize size, guint64 at)
{
  if (at + LONGEST_HEADER > size || file[at + EBML_ID_SIZE] == 0)
    return 0;

  const guint8 *number = file + at + EBML_ID_SIZE;
  const guint n_bytes = 9 - g_bit_storage (*number);
  const guint64 unknown = (G_GUINT64_CONSTANT (1) << 7 * n_bytes) - 1;
  const guint64 length = read_big_endian (number, n_bytes) & unknown;
  return length == unknown ? 0 : at + EBML_ID_SIZE + n_bytes + length;
}

static gboolean
picture_is_cut_short (const guint8 *file, gsize size)
{
  FILE *stream = fmemopen ((gpointer) file, size, "r");
  const gboolean is_truncated = stream && dissolve_is_truncated (stream);

  if (stream)
    (void) fclose (stream);
  return is_truncated;
}

gboolean
is_cut_short (const guint8 *file, gsize size)
{
  if (size < LONGEST_HEADER)
    return FALSE;
  /* Matroska has a header, and then a segment that holds the rest. */
  if (memcmp (file, "\x1a\x45\xdf\xa3", 4) == 0)
    return ebml_end (file, size, ebml_end (file, size, 0)) > size;
  /* Some writers count the header, and one that streams leaves all ones. */
  if (memcmp (file, "RIFF", 4) == 0)
    return GST_READ_UINT32_LE (file + 4) > size &&
        GST_READ_UINT32_LE (file + 4) != G_MAXUINT32;
  return mp4_is_cut_short (file, size) || picture_is_cut_short (file, size);
}
