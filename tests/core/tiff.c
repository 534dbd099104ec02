/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* TIFF files to 16-bit values, with no GL. */

#include <tiffio.h>

#include "constants.h"
#include "dissolve.h"
#include "suite.h"

/* Neither is a whole number of strips or tiles. */
#define WIDTH 21
#define HEIGHT 19
#define TILE_SIDE 16
#define STRIP_ROWS 4

static DissolveImage *
load (void)
{
  g_autoptr (GError) error = NULL;
  DissolveImage *decoded = dissolve_image_load ("map.tif", &error);

  g_assert_no_error (error);
  return decoded;
}

static gdouble
level_at (
    const DissolveImage *decoded, DissolveChannel channel, guint x, guint y)
{
  g_autoptr (DissolveGrayImage) image =
      dissolve_image_get_channel (decoded, channel);

  return dissolve_gray_image_row (image, y)[x] / 65535.0;
}

static TIFF *
begin (const gchar *mode, guint width, guint height, guint photometric,
    guint n_samples, guint format, guint bits)
{
  TIFF *tiff = TIFFOpen ("map.tif", mode);

  TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, width);
  TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, height);
  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, photometric);
  TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, n_samples);
  TIFFSetField (tiff, TIFFTAG_SAMPLEFORMAT, format);
  TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, bits);
  TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  return tiff;
}

static void
finish (TIFF *tiff, gconstpointer strip, gsize size)
{
  g_assert_false (
      TIFFWriteRawStrip (tiff, 0, (gpointer) strip, (tmsize_t) size) < 0);
  TIFFClose (tiff);
}

/* Alpha is at least an eighth. */
static gdouble
sample_at (guint x, guint y, guint i)
{
  const gdouble value = (x * 7919 + y * 4099 + i * 15013) % 65536 / 65535.0;

  return i == ALPHA ? (1 + 7 * value) / 8 : value;
}

typedef struct
{
  gboolean is_float, is_tiled, is_planar, is_premultiplied, is_big;
} Layout;

static void
write_block (TIFF *tiff, Layout layout, guint left, guint top, guint plane)
{
  const guint width = layout.is_tiled ? TILE_SIDE : WIDTH;
  const guint height =
      layout.is_tiled ? TILE_SIDE : MIN (STRIP_ROWS, HEIGHT - top);
  const guint n_samples = layout.is_planar ? 1 : 4;
  gfloat floats[TILE_SIDE * TILE_SIDE * 4];
  guint16 words[G_N_ELEMENTS (floats)];
  const guint length = width * height * n_samples;

  for (guint at = 0; at < length; at++) {
    const guint i = plane + at % n_samples;
    const guint x = left + at / n_samples % width,
                y = top + at / n_samples / width;
    const gdouble value = sample_at (x, y, i) *
        (layout.is_premultiplied && i != ALPHA ? sample_at (x, y, ALPHA) : 1);

    floats[at] = (gfloat) value;
    words[at] = (guint16) lround (value * 65535);
  }

  gpointer samples = layout.is_float ? (gpointer) floats : words;
  const tmsize_t size = (tmsize_t) length * (layout.is_float ? 4 : 2);
  if (layout.is_tiled)
    TIFFWriteTile (tiff, samples, left, top, 0, plane);
  else
    TIFFWriteEncodedStrip (
        tiff, TIFFComputeStrip (tiff, top, plane), samples, size);
}

static void
write_rgba (Layout layout)
{
  const guint16 extra =
      layout.is_premultiplied ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA;
  TIFF *tiff =
      begin (layout.is_big ? "wb8" : "wl", WIDTH, HEIGHT, PHOTOMETRIC_RGB, 4,
          layout.is_float ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT,
          layout.is_float ? 32 : 16);

  TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, 1, &extra);
  TIFFSetField (tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
  if (layout.is_planar)
    TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_SEPARATE);
  if (layout.is_tiled) {
    TIFFSetField (tiff, TIFFTAG_TILEWIDTH, TILE_SIDE);
    TIFFSetField (tiff, TIFFTAG_TILELENGTH, TILE_SIDE);
  } else {
    TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, STRIP_ROWS);
  }

  for (guint plane = 0; plane < (layout.is_planar ? 4 : 1); plane++)
    for (guint y = 0; y < HEIGHT; y += layout.is_tiled ? TILE_SIDE : STRIP_ROWS)
      for (guint x = 0; x < WIDTH; x += layout.is_tiled ? TILE_SIDE : WIDTH)
        write_block (tiff, layout, x, y, plane);
  TIFFClose (tiff);
}

static void
rgba_of_every_layout_is_read_straight (void)
{
  for (gint i = 0; i < 32; i++) {
    const Layout layout = { i & 1, i >> 1 & 1, i >> 2 & 1, i >> 3 & 1,
      i >> 4 & 1 };
    /* Dividing by an eighth multiplies the rounding of two samples by 8. */
    const gdouble tolerance = (layout.is_premultiplied ? 9 : 1) / 65535.0;

    write_rgba (layout);
    g_autoptr (DissolveImage) decoded = load ();
    for (guint at = 0; at < WIDTH * HEIGHT; at++) {
      const guint x = at % WIDTH, y = at / WIDTH;

      assert_near (level_at (decoded, DISSOLVE_CHANNEL_RED, x, y),
          sample_at (x, y, RED), tolerance);
      assert_near (level_at (decoded, DISSOLVE_CHANNEL_LUMA, x, y),
          LUMA_RED * sample_at (x, y, RED) +
              LUMA_GREEN * sample_at (x, y, GREEN) +
              LUMA_BLUE * sample_at (x, y, BLUE),
          tolerance);
      assert_near (level_at (decoded, DISSOLVE_CHANNEL_ALPHA, x, y),
          sample_at (x, y, ALPHA), tolerance);
    }
  }
}

static void
samples_of_every_type_are_read (void)
{
  const guint gray = PHOTOMETRIC_MINISBLACK;
  const guint whole = SAMPLEFORMAT_UINT, real = SAMPLEFORMAT_IEEEFP;
  const struct
  {
    guint photometric, n_samples, format, bits;
    const gchar *bytes;
    gsize size;
    gdouble left, right;
  } files[] = {
    { gray, 1, whole, 1, LITERAL ("\x40"), 0, 1 },
    { PHOTOMETRIC_MINISWHITE, 1, whole, 4, LITERAL ("\x3f"), 0.8, 0 },
    { gray, 1, whole, 12, LITERAL ("\x33\x3f\xff"), 0.2, 1 },
    { gray, 2, whole, 8, LITERAL ("\x33\x00\x66\x80"), 0.2, 0.4 },
    { gray, 1, whole, 32, LITERAL ("\x40\0\0\0\xc0\0\0\0"), 0.25, 0.75 },
    { gray, 1, SAMPLEFORMAT_INT, 16, LITERAL ("\x80\0\x40\0"), 0, 0.75 },
    { gray, 1, real, 16, LITERAL ("\x34\0\x3a\0"), 0.25, 0.75 },
    { gray, 1, real, 24, LITERAL ("\x3d\0\0\x3e\x80\0"), 0.25, 0.75 },
    { gray, 1, real, 64, LITERAL ("\x3f\xd0\0\0\0\0\0\0\x3f\xe8\0\0\0\0\0\0"),
        0.25, 0.75 },
    /* 2 and 8, -1 and 0.5, and then no number and infinity. */
    { gray, 1, real, 16, LITERAL ("\x40\0\x48\0"), 0.25, 1 },
    { gray, 1, real, 16, LITERAL ("\xbc\0\x38\0"), 0, 0.75 },
    { gray, 1, real, 16, LITERAL ("\x7e\0\x7c\0"), 0, 1 },
    { PHOTOMETRIC_SEPARATED, 4, whole, 8, LITERAL ("\x33\1\1\0\x33\1\1\x33"),
        0.8, 0.64 },
    { PHOTOMETRIC_YCBCR, 3, whole, 8, LITERAL ("\x33\x80\x80\x66\x80\x80"), 0.2,
        0.4 },
    { PHOTOMETRIC_PALETTE, 1, whole, 2, LITERAL ("\x60"), 0.2, 0.4 },
  };
  const guint16 reds[] = { 65535, 13107, 26214, 0 }, others[4] = { 0 };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    TIFF *tiff = begin ("wb", 2, 1, files[i].photometric, files[i].n_samples,
        files[i].format, files[i].bits);

    if (files[i].photometric == PHOTOMETRIC_YCBCR)
      TIFFSetField (tiff, TIFFTAG_YCBCRSUBSAMPLING, 1, 1);
    if (files[i].photometric == PHOTOMETRIC_PALETTE)
      TIFFSetField (tiff, TIFFTAG_COLORMAP, reds, others, others);
    finish (tiff, files[i].bytes, files[i].size);

    g_autoptr (DissolveImage) decoded = load ();
    assert_near (level_at (decoded, DISSOLVE_CHANNEL_RED, 0, 0), files[i].left,
        1 / 65535.0);
    assert_near (level_at (decoded, DISSOLVE_CHANNEL_RED, 1, 0), files[i].right,
        1 / 65535.0);
  }
}

static void
orientation_tag_is_applied (void)
{
  const gchar *upright[] = { "abcdef", "cbafed", "fedcba", "defabc", "adbecf",
    "daebfc", "fcebda", "cfbead" };

  for (guint i = 0; i < G_N_ELEMENTS (upright); i++) {
    TIFF *tiff =
        begin ("w", 3, 2, PHOTOMETRIC_MINISBLACK, 1, SAMPLEFORMAT_UINT, 8);

    TIFFSetField (tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT + i);
    finish (tiff, LITERAL ("abcdef"));

    g_autoptr (DissolveImage) decoded = load ();
    assert_equal_ints (decoded->width, i < 4 ? 3 : 2);
    for (guint at = 0; at < 6; at++)
      assert_equal_ints (decoded->channels[DISSOLVE_CHANNEL_RED]->pixels[at],
          upright[i][at] * 257L);
  }
}

static void
refusal_names_the_true_cause (void)
{
  const struct
  {
    guint side, photometric, format;
    const gchar *cause;
  } files[] = {
    { 60000, PHOTOMETRIC_MINISBLACK, SAMPLEFORMAT_UINT, "too large" },
    { 1, PHOTOMETRIC_MINISBLACK, SAMPLEFORMAT_COMPLEXINT, "not supported" },
    { 1, PHOTOMETRIC_MASK, SAMPLEFORMAT_UINT, "PhotometricInterpretation" },
    { 100, PHOTOMETRIC_MINISBLACK, SAMPLEFORMAT_UINT, "truncated" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    g_autoptr (GError) error = NULL;

    finish (begin ("w", files[i].side, files[i].side, files[i].photometric, 1,
                files[i].format, 16),
        LITERAL ("ab"));
    g_assert_false (dissolve_image_load ("map.tif", &error));
    assert_error (error, files[i].cause);
  }
}

static void
huge_strip_is_refused_before_it_is_decoded (void)
{
  g_autoptr (GError) error = NULL;
  TIFF *tiff = begin (
      "w", 8192, 8192, PHOTOMETRIC_MINISBLACK, 1000, SAMPLEFORMAT_UINT, 16);

  /* libtiff would split an uncompressed strip. */
  TIFFSetField (tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
  finish (tiff, LITERAL ("ab"));
  g_assert_false (dissolve_image_load ("map.tif", &error));
  assert_error (error, "the limit is 1024 MiB");
}

void
add_tests (void)
{
  ADD_TEST (rgba_of_every_layout_is_read_straight);
  ADD_TEST (samples_of_every_type_are_read);
  ADD_TEST (orientation_tag_is_applied);
  ADD_TEST (refusal_names_the_true_cause);
  ADD_TEST (huge_strip_is_refused_before_it_is_decoded);
}
