/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A libFuzzer target for the parsing that is ours: the PGM reader, the code
 * around libpng and libtiff, TIFF's samples, an icon's directory, and the check
 * for a JPEG's or BMP's end. */

#include <string.h>

#include <png.h>
#include <zlib.h>

#include "image/readers.h"
#include "image/truncation.h"

#define PNG_FIRST_BYTE 0x89
#define PNG_SIGNATURE_SIZE 8
/* A chunk's length, name and checksum. */
#define CHUNK_OVERHEAD 12

int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

/* Otherwise libpng would refuse nearly every mutation at its checksum. */
static void
mend_png_checksums (guint8 *bytes, gsize size)
{
  for (gsize at = PNG_SIGNATURE_SIZE; at + CHUNK_OVERHEAD <= size;) {
    const gsize length = png_get_uint_32 (bytes + at);

    if (length > size - at - CHUNK_OVERHEAD)
      return;
    png_save_uint_32 (
        bytes + at + 8 + length, crc32 (0, bytes + at + 4, length + 4));
    at += length + CHUNK_OVERHEAD;
  }
}

static DissolveImage *
read_image (FILE *stream, guint8 first_byte, GError **error)
{
  if (first_byte == PNG_FIRST_BYTE)
    return dissolve_read_png (stream, error);
  if (first_byte == 'I' || first_byte == 'M')
    return dissolve_read_tiff (stream, error);
  return dissolve_read_pgm (stream, error);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  if (size == 0)
    return 0;

  g_autofree guint8 *bytes = g_memdup2 (data, size);
  g_autoptr (GError) error = NULL;

  if (bytes[0] == PNG_FIRST_BYTE)
    mend_png_checksums (bytes, size);
  FILE *stream = fmemopen (bytes, size, "rb");
  g_autoptr (DissolveImage) image = read_image (stream, bytes[0], &error);

  g_assert_true ((image == NULL) == (error != NULL));
  g_assert_true (!image ||
      dissolve_gray_image_check_size (image->width, image->height, NULL));
  dissolve_find_png_in_icon (stream);
  dissolve_is_truncated (stream);
  return fclose (stream);
}
