/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* PNG through libpng's row interface: the simplified one applies gamma, and
 * png_read_png() decodes before the size can be refused. */

#include "readers.h"

#include <png.h>

#include "base/bytes.h"
#include "base/error.h"

/* Kept outside the function that calls setjmp(), so that it survives a jump. */
typedef struct
{
  FILE *stream;
  GError **error;
  DissolveImage *image;
  guint8 *row;
} Reader;

static void
on_error (png_structp png, png_const_charp message)
{
  const Reader *reader = png_get_error_ptr (png);

  if (feof (reader->stream))
    g_set_error (reader->error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ,
        "the file is truncated");
  else
    g_set_error (reader->error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ,
        "the PNG is damaged (%s)", message);
  png_longjmp (png, 1);
}

static void
ignore_warning (png_structp png, png_const_charp message)
{
}

/* A pixel has one or three color samples, and may have alpha. */
static DissolvePixel
unpack (const guint8 *pixel, gsize size)
{
  const gsize n_samples = size / sizeof (guint16);
  const gsize step = n_samples < 3 ? 0 : sizeof (guint16);

  return (DissolvePixel){ dissolve_read_be (2, pixel),
    dissolve_read_be (2, pixel + step), dissolve_read_be (2, pixel + 2 * step),
    n_samples % 2 ? G_MAXUINT16
                  : dissolve_read_be (2, pixel + size - sizeof (guint16)) };
}

/* Deinterlacing here needs memory for one row. libpng would need memory for
 * every channel of the whole image. */
static void
read_pass (Reader *reader, png_structp png, gsize pixel_size, guint left,
    guint top, guint x_step, guint y_step)
{
  DissolveImage *image = reader->image;

  if (left >= image->width)
    return;

  for (guint y = top; y < image->height; y += y_step) {
    const guint8 *pixel = reader->row;

    png_read_row (png, reader->row, NULL);
    for (guint x = left; x < image->width; x += x_step, pixel += pixel_size)
      dissolve_image_set_pixel (image, x, y, unpack (pixel, pixel_size));
  }
}

static gboolean
decode (Reader *reader, png_structp png, png_infop info)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  png_init_io (png, reader->stream);
  /* Lift libpng's size limits, as ours give a clearer message. */
  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  /* Text and color profiles can inflate without bound, and are not used. */
  png_set_keep_unknown_chunks (png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_read_info (png, info);

  const gint type = png_get_color_type (png, info);
  reader->image = dissolve_image_new (png_get_image_width (png, info),
      png_get_image_height (png, info), type & PNG_COLOR_MASK_COLOR,
      type & PNG_COLOR_MASK_ALPHA || png_get_valid (png, info, PNG_INFO_tRNS),
      reader->error);
  if (!reader->image)
    return FALSE;

  png_set_expand_16 (png);
  png_read_update_info (png, info);
  reader->row = g_malloc (png_get_rowbytes (png, info));

  const gsize pixel_size = png_get_channels (png, info) * sizeof (guint16);
  if (png_get_interlace_type (png, info) == PNG_INTERLACE_NONE) {
    read_pass (reader, png, pixel_size, 0, 0, 1, 1);
  } else {
    for (gint pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
      read_pass (reader, png, pixel_size, PNG_PASS_START_COL (pass),
          PNG_PASS_START_ROW (pass), PNG_PASS_COL_OFFSET (pass),
          PNG_PASS_ROW_OFFSET (pass));
  }
  png_read_end (png, NULL);
  return TRUE;
}

DissolveImage *
dissolve_read_png (FILE *stream, GError **error)
{
  Reader reader = { .stream = stream, .error = error };
  png_structp png = png_create_read_struct (
      PNG_LIBPNG_VER_STRING, &reader, on_error, ignore_warning);
  png_infop info = png_create_info_struct (png);

  if (!info)
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_NO_MEMORY,
        "libpng could not start");
  else if (!decode (&reader, png, info))
    g_clear_pointer (&reader.image, dissolve_image_unref);

  png_destroy_read_struct (&png, &info, NULL);
  g_free (reader.row);
  return reader.image;
}
