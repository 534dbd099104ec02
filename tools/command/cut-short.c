/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "cut-short.h"

#include <string.h>

#include <gst/gst.h>

#include "noise/file.h"

#define HEAD_SIZE 16
#define CHUNK_HEADER_SIZE 8
#define EBML_ID_SIZE 4

static gboolean
read_head (FILE *stream, guint64 offset, guint8 head[HEAD_SIZE])
{
  return fseeko (stream, (off_t) offset, SEEK_SET) == 0 &&
      fread (head, HEAD_SIZE, 1, stream) == 1;
}

static gboolean
has_tag (const guint8 *bytes, const gchar *tag)
{
  return memcmp (bytes, tag, 4) == 0;
}

/* Phones append data that is no box, so only a box of media counts. */
static gboolean
mp4_is_cut_short (FILE *stream, guint64 size)
{
  guint8 head[HEAD_SIZE];

  for (guint64 at = 0, box; read_head (stream, at, head); at += box) {
    box = GST_READ_UINT32_BE (head);
    if (box == 1)
      box = GST_READ_UINT64_BE (head + CHUNK_HEADER_SIZE);
    if (box > size - at)
      return has_tag (head + 4, "mdat") || has_tag (head + 4, "moov") ||
          has_tag (head + 4, "moof");
    if (box < CHUNK_HEADER_SIZE)
      break;
  }
  return FALSE;
}

/* Where the element that begins at `at` ends, or 0 if it does not say, as in a
 * recording that was written as a stream. */
static guint64
ebml_end (FILE *stream, guint64 at)
{
  guint8 head[HEAD_SIZE];

  if (!read_head (stream, at, head) || head[EBML_ID_SIZE] == 0)
    return 0;

  const guint n_bytes = 9 - g_bit_storage (head[EBML_ID_SIZE]);
  const guint64 unknown = (G_GUINT64_CONSTANT (1) << 7 * n_bytes) - 1;
  const guint64 length =
      GST_READ_UINT64_BE (head + EBML_ID_SIZE) >> 8 * (8 - n_bytes) & unknown;
  return length == unknown ? 0 : at + EBML_ID_SIZE + n_bytes + length;
}

gboolean
is_cut_short (FILE *stream, guint64 size)
{
  guint8 head[HEAD_SIZE];

  if (!read_head (stream, 0, head))
    return FALSE;
  if (has_tag (head + 4, "ftyp"))
    return mp4_is_cut_short (stream, size);
  /* Matroska has a header, and then a segment that holds the rest. */
  if (has_tag (head, "\x1a\x45\xdf\xa3"))
    return ebml_end (stream, ebml_end (stream, 0)) > size;
  /* Some writers count the header, and one that streams leaves all ones. */
  if (has_tag (head, "RIFF"))
    return GST_READ_UINT32_LE (head + 4) > size &&
        GST_READ_UINT32_LE (head + 4) != G_MAXUINT32;
  return gst_dissolve_is_truncated (stream);
}
