/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads a TIFF's first image from its raw samples. libtiff's RGBA interface,
 * which gdk-pixbuf uses, premultiplies, reduces to 8 bits and refuses floats.
 * So it is used only for color spaces that need converting, such as YCbCr and
 * Lab. */

#include "readers.h"

#include <math.h>

#include "base/error.h"

#include "tiff-samples.h"
#include "tiff-stream.h"

#define MAX_SAMPLES 5 /* CMYK and alpha */

typedef struct
{
  DissolveTiffStream source;
  guint32 width, height; /* as stored */
  guint16 photometric, orientation, n_samples;
  DissolveSampleType type;
  guint n_colors; /* 0 for a color space that libtiff must convert */
  gboolean is_planar, has_alpha, is_premultiplied;
  guint16 *palette[3];
  gdouble black, white;
  DissolveImage *image;
} Reader;

/* A strip or a tile. */
typedef struct
{
  guint32 left, top, width, height;
  gsize row_size;
  guint8 *planes[MAX_SAMPLES];
} Block;

typedef void (*PixelFunc) (
    Reader *reader, guint x, guint y, const gdouble samples[MAX_SAMPLES]);

static guint
count_colors (Reader *reader)
{
  TIFF *tiff = reader->source.tiff;
  guint16 inks = 0;

  switch (reader->photometric) {
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_MINISWHITE:
      return 1;
    case PHOTOMETRIC_PALETTE:
      return reader->type.format == SAMPLEFORMAT_UINT &&
          reader->type.bits <= 16 &&
          TIFFGetField (tiff, TIFFTAG_COLORMAP, &reader->palette[0],
              &reader->palette[1], &reader->palette[2]);
    case PHOTOMETRIC_RGB:
      return 3;
    case PHOTOMETRIC_SEPARATED:
      TIFFGetFieldDefaulted (tiff, TIFFTAG_INKSET, &inks);
      return inks == INKSET_CMYK ? 4 : 0;
    default:
      return 0;
  }
}

static gboolean
read_tags (Reader *reader, GError **error)
{
  TIFF *tiff = reader->source.tiff;
  guint16 planes = 0, n_extras = 0, *extras = NULL;

  if (!tiff || reader->source.is_truncated)
    return dissolve_tiff_stream_fail (&reader->source, error);

  TIFFGetField (tiff, TIFFTAG_IMAGEWIDTH, &reader->width);
  TIFFGetField (tiff, TIFFTAG_IMAGELENGTH, &reader->height);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_ORIENTATION, &reader->orientation);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_SAMPLESPERPIXEL, &reader->n_samples);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_SAMPLEFORMAT, &reader->type.format);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_BITSPERSAMPLE, &reader->type.bits);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_PLANARCONFIG, &planes);
  TIFFGetFieldDefaulted (tiff, TIFFTAG_EXTRASAMPLES, &n_extras, &extras);
  if (!TIFFGetField (tiff, TIFFTAG_PHOTOMETRIC, &reader->photometric))
    reader->photometric =
        reader->n_samples < 3 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB;

  reader->n_colors = count_colors (reader);
  reader->is_planar = planes == PLANARCONFIG_SEPARATE;
  reader->has_alpha = reader->n_colors && reader->n_samples > reader->n_colors;
  reader->is_premultiplied =
      n_extras > 0 && extras[0] == EXTRASAMPLE_ASSOCALPHA;

  if (reader->n_samples >= reader->n_colors &&
      dissolve_sample_type_is_known (reader->type))
    return TRUE;
  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ,
      "this kind of TIFF is not supported (%u samples of %u bits in format %u)",
      reader->n_samples, reader->type.bits, reader->type.format);
  return FALSE;
}

static gboolean
is_transposed (const Reader *reader)
{
  return reader->orientation >= ORIENTATION_LEFTTOP;
}

/* An orientation names where the first row is, and then the first column. */
static void
set_upright (Reader *reader, guint x, guint y, DissolvePixel pixel)
{
  const guint corner = (reader->orientation - ORIENTATION_TOPLEFT) % 4;
  const gboolean starts_right = corner == 1 || corner == 2;
  const gboolean starts_low = corner >= 2;
  const guint across = is_transposed (reader) ? y : x;
  const guint down = is_transposed (reader) ? x : y;
  DissolveImage *image = reader->image;

  dissolve_image_set_pixel (image,
      starts_right ? image->width - 1 - across : across,
      starts_low ? image->height - 1 - down : down, pixel);
}

static gpointer
allocate (gsize size, GError **error)
{
  gpointer memory = g_try_malloc0 (size);

  if (!memory)
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_NO_MEMORY,
        "not enough memory for %" G_GSIZE_FORMAT " bytes of it", size);
  return memory;
}

static void
for_each_in_block (Reader *reader, const Block *block, PixelFunc func)
{
  const guint width = MIN (block->width, reader->width - block->left);
  const guint height = MIN (block->height, reader->height - block->top);
  gdouble samples[MAX_SAMPLES] = { 0 };

  for (guint y = 0; y < height; y++) {
    for (guint x = 0; x < width; x++) {
      for (guint i = 0; i < reader->n_colors + reader->has_alpha; i++)
        samples[i] = dissolve_sample_read (reader->type,
            block->planes[reader->is_planar ? i : 0] + y * block->row_size,
            reader->is_planar ? x : (gsize) x * reader->n_samples + i);
      func (reader, block->left + x, block->top + y, samples);
    }
  }
}

static gboolean
decode_plane (TIFF *tiff, const Block *block, guint16 plane)
{
  if (TIFFIsTiled (tiff))
    return TIFFReadTile (tiff, block->planes[plane], block->left, block->top, 0,
               plane) >= 0;
  return TIFFReadEncodedStrip (tiff, TIFFComputeStrip (tiff, block->top, plane),
             block->planes[plane], -1) >= 0;
}

static gboolean
for_each_pixel (Reader *reader, PixelFunc func, GError **error)
{
  TIFF *tiff = reader->source.tiff;
  const guint n_planes =
      reader->is_planar ? reader->n_colors + reader->has_alpha : 1;
  Block block = { .width = reader->width };

  if (TIFFIsTiled (tiff)) {
    TIFFGetField (tiff, TIFFTAG_TILEWIDTH, &block.width);
    TIFFGetField (tiff, TIFFTAG_TILELENGTH, &block.height);
    block.row_size = TIFFTileRowSize (tiff);
  } else {
    TIFFGetFieldDefaulted (tiff, TIFFTAG_ROWSPERSTRIP, &block.height);
    block.height = MIN (block.height, reader->height);
    block.row_size = TIFFScanlineSize (tiff);
  }
  if (!dissolve_gray_image_check_size (block.width, block.height, error))
    return FALSE;

  const gsize plane_size =
      TIFFIsTiled (tiff) ? TIFFTileSize (tiff) : TIFFStripSize (tiff);
  if (plane_size > DISSOLVE_TIFF_MAX_BLOCK_SIZE / n_planes) {
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ,
        "a strip or tile is too large (the limit is %ld MiB)",
        DISSOLVE_TIFF_MAX_BLOCK_SIZE >> 20);
    return FALSE;
  }

  g_autofree guint8 *bytes = allocate (n_planes * plane_size, error);
  if (!bytes)
    return FALSE;

  for (block.top = 0; block.top < reader->height; block.top += block.height) {
    for (block.left = 0; block.left < reader->width;
         block.left += block.width) {
      for (guint i = 0; i < n_planes; i++) {
        block.planes[i] = bytes + i * plane_size;
        if (!decode_plane (tiff, &block, i))
          return dissolve_tiff_stream_fail (&reader->source, error);
      }
      for_each_in_block (reader, &block, func);
    }
  }
  return TRUE;
}

/* Floats may be depths in meters, or HDR values above white. Clipping them
 * would lose their order. */
static void
widen_range (
    Reader *reader, guint x, guint y, const gdouble samples[MAX_SAMPLES])
{
  for (guint i = 0; i < reader->n_colors; i++) {
    if (isfinite (samples[i])) {
      reader->black = MIN (reader->black, samples[i]);
      reader->white = MAX (reader->white, samples[i]);
    }
  }
}

/* NaN gives 0. */
static guint16
to_level (gdouble value)
{
  return value > 0 ? (guint16) lround (MIN (value, 1) * G_MAXUINT16) : 0;
}

static guint16
find_primary (const Reader *reader, const gdouble *colors, guint primary)
{
  switch (reader->photometric) {
    case PHOTOMETRIC_MINISWHITE:
      return to_level (1 - colors[0]);
    case PHOTOMETRIC_PALETTE:
      return reader->palette[primary][lround (
          colors[0] * ((1 << reader->type.bits) - 1))];
    case PHOTOMETRIC_RGB:
      return to_level (colors[primary]);
    case PHOTOMETRIC_SEPARATED:
      return to_level ((1 - colors[primary]) * (1 - colors[3]));
    default:
      return to_level (colors[0]);
  }
}

static void
store (Reader *reader, guint x, guint y, const gdouble samples[MAX_SAMPLES])
{
  const gdouble alpha = reader->has_alpha ? samples[reader->n_colors] : 1;
  gdouble colors[MAX_SAMPLES] = { 0 };

  for (guint i = 0; i < reader->n_colors; i++)
    colors[i] = (samples[i] - reader->black) / (reader->white - reader->black);

  const DissolvePixel pixel = { find_primary (reader, colors, 0),
    find_primary (reader, colors, 1), find_primary (reader, colors, 2),
    to_level (alpha) };
  set_upright (reader, x, y,
      reader->is_premultiplied ? dissolve_pixel_unpremultiply (pixel) : pixel);
}

static gboolean
read_samples (Reader *reader, GError **error)
{
  return (reader->type.format != SAMPLEFORMAT_IEEEFP ||
             for_each_pixel (reader, widen_range, error)) &&
      for_each_pixel (reader, store, error);
}

static gboolean
read_converted (Reader *reader, GError **error)
{
  g_autofree guint32 *raster =
      allocate (sizeof *raster * reader->width * reader->height, error);
  if (!raster)
    return FALSE;

  /* Asking for the file's own orientation gives the rows as they are stored. */
  if (!TIFFReadRGBAImageOriented (reader->source.tiff, reader->width,
          reader->height, raster, reader->orientation, TRUE))
    return dissolve_tiff_stream_fail (&reader->source, error);

  const guint32 *abgr = raster;
  for (guint y = 0; y < reader->height; y++)
    for (guint x = 0; x < reader->width; x++, abgr++)
      set_upright (reader, x, y,
          dissolve_pixel_of_bytes (TIFFGetR (*abgr), TIFFGetG (*abgr),
              TIFFGetB (*abgr), G_MAXUINT8));
  return TRUE;
}

static gboolean
read_image (Reader *reader, GError **error)
{
  reader->image = dissolve_image_new (
      is_transposed (reader) ? reader->height : reader->width,
      is_transposed (reader) ? reader->width : reader->height,
      reader->photometric > PHOTOMETRIC_MINISBLACK, reader->has_alpha, error);

  return reader->image &&
      (reader->n_colors ? read_samples (reader, error)
                        : read_converted (reader, error));
}

DissolveImage *
dissolve_read_tiff (FILE *stream, GError **error)
{
  Reader reader = { .white = 1 };

  dissolve_tiff_stream_open (&reader.source, stream);
  if (!read_tags (&reader, error) || !read_image (&reader, error))
    g_clear_pointer (&reader.image, dissolve_image_unref);
  dissolve_tiff_stream_clear (&reader.source);
  return reader.image;
}
