/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Image files to 16-bit values, with no GL. */

#include <errno.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <png.h>

#include "constants.h"
#include "dissolve.h"
#include "suite.h"

static DissolveGrayImage *
load_channel (const gchar *path, DissolveChannel channel)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DissolveImage) decoded = dissolve_image_load (path, &error);

  g_assert_no_error (error);
  return dissolve_image_get_channel (decoded, channel);
}

static DissolveGrayImage *
load (const gchar *path)
{
  return load_channel (path, DISSOLVE_CHANNEL_RED);
}

static void
assert_refused (const gchar *path, const gchar *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (dissolve_image_load (path, &error));
  assert_error (error, path);
  assert_error (error, cause);
}

static guint
sample_at (guint x, guint y, gint depth)
{
  return (x * 7919 + y * 4099) % (1U << depth);
}

/* With header_only, the pixel data is one empty chunk. */
static void
write_png (guint width, guint height, gint color_type, gint depth,
    gint interlace, gboolean header_only)
{
  FILE *file = fopen ("map.png", "wbe");
  png_structp png =
      png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_infop info = png_create_info_struct (png);
  png_color palette[256];

  png_init_io (png, file);
  png_set_user_limits (png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_IHDR (png, info, width, height, depth, color_type, interlace, 0, 0);
  png_set_gAMA (png, info, 2.5);
  if (color_type == PNG_COLOR_TYPE_PALETTE) {
    for (gint i = 0; i < 1 << depth; i++)
      palette[i] = (png_color){ i * 255 / ((1 << depth) - 1), 9, 9 };
    png_set_PLTE (png, info, palette, 1 << depth);
    png_set_tRNS (png, info, (const png_byte[]){ 0, 0 }, 2, NULL);
  }
  png_write_info (png, info);

  if (header_only) {
    png_write_chunk (png, (png_const_bytep) "IDAT", NULL, 0);
  } else {
    const gsize pixel_size =
        (gsize) png_get_channels (png, info) * (depth == 16 ? 2 : 1);
    g_autofree guint8 *row = g_malloc0 (width * pixel_size);

    png_set_packing (png);
    for (guint i = 0, n_rows = height * png_set_interlace_handling (png);
         i < n_rows; i++) {
      for (guint x = 0; x < width; x++) {
        if (depth == 16)
          png_save_uint_16 (
              row + x * pixel_size, sample_at (x, i % height, depth));
        else
          row[x * pixel_size] = sample_at (x, i % height, depth);
      }
      png_write_row (png, row);
    }
    png_write_end (png, NULL);
  }
  png_destroy_write_struct (&png, &info);
  g_assert_false (fclose (file));
}

/* Alpha is 0 and the gamma is odd in all of them, and neither may matter. */
static void
png_of_every_kind_reads_exactly (void)
{
  const gint kinds[][2] = { { 0, 1 }, { 0, 2 }, { 0, 4 }, { 0, 8 }, { 0, 16 },
    { 2, 8 }, { 2, 16 }, { 3, 1 }, { 3, 2 }, { 3, 4 }, { 3, 8 }, { 4, 8 },
    { 4, 16 }, { 6, 8 }, { 6, 16 } };
  const guint sizes[][2] = { { 1, 1 }, { 1, 9 }, { 3, 1 }, { 13, 11 } };

  for (gsize i = 0; i < G_N_ELEMENTS (kinds) * 8; i++) {
    const gint depth = kinds[i / 8][1];
    const guint *size = sizes[i % 4];

    write_png (size[0], size[1], kinds[i / 8][0], depth, i % 8 >= 4, FALSE);
    g_autoptr (DissolveGrayImage) image = load ("map.png");
    g_assert_true (image->width == size[0] && image->height == size[1]);
    for (guint y = 0; y < size[1]; y++)
      for (guint x = 0; x < size[0]; x++)
        assert_near (dissolve_gray_image_row (image, y)[x],
            sample_at (x, y, depth) * 65535.0 / ((1 << depth) - 1), 0);
  }
}

static void
pgm_reads_as_people_write_it (void)
{
  const struct
  {
    const gchar *bytes;
    gssize size;
    guint16 left, right;
  } files[] = {
    { LITERAL ("P5 2 1 255\n\x00\xff"), 0, 65535 },
    { LITERAL ("P5\n# by hand\n2\t1 # size\n#\n15\n\x03\x0f"), 13107, 65535 },
    { LITERAL ("P5 2 1 65535\n\x12\x34\x00\x01"), 0x1234, 1 },
    { LITERAL ("P5 2 1 1000\n\x01\xf4\x03\xe8"), 32768, 65535 },
    { LITERAL ("P5 2 1 255# last\n\x01\x02"), 257, 514 },
    /* Samples may look like white space or a comment. */
    { LITERAL ("P5 2 1 255\n\n#"), 10 * 257, 35 * 257 },
    { LITERAL ("P5\r2 1\r255\r\n\x02"), 10 * 257, 514 },
    { LITERAL ("P5\r\n# Windows\r\n2 1\r\n65535\r\n\x12\x34\x56\x78"), 0x1234,
        0x5678 },
    { LITERAL ("P5 2 1 255\n\x01\x02\n"), 257, 514 },
    { LITERAL ("P2\n# text\n2 1\n255\n1 255\n"), 257, 65535 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    write_file ("map.pgm", files[i].bytes, files[i].size);
    g_autoptr (DissolveGrayImage) image = load ("map.pgm");

    assert_equal_ints (dissolve_gray_image_n_pixels (image), 2);
    assert_equal_ints (image->pixels[0], files[i].left);
    assert_equal_ints (image->pixels[1], files[i].right);
  }
}

/* 33x16: red is 40 on the left and 200 on the right, and the rest is noise. */
static void
write_with_pixbuf (const gchar *path, const gchar *format)
{
  g_autoptr (GdkPixbuf) pixbuf =
      gdk_pixbuf_new (GDK_COLORSPACE_RGB, FALSE, 8, 33, 16);
  g_autoptr (GdkPixbuf) right =
      gdk_pixbuf_new_subpixbuf (pixbuf, 16, 0, 17, 16);

  gdk_pixbuf_fill (pixbuf, 0x286464ff);
  gdk_pixbuf_fill (right, 0xc86464ff);
  g_assert_true (gdk_pixbuf_save (pixbuf, path, format, NULL, NULL));
}

static const gchar svg[] =
    "<?xml version='1.0'?>\n<svg xmlns='http://www.w3.org/2000/svg' width='33' height='16'>"
    "<rect width='33' height='16' fill='#c86464'/><rect width='16' height='16' fill='#286464'/></svg>";

static void
other_formats_are_known_by_content (guint index)
{
  const gchar *formats[] = { "jpeg", "bmp", "tiff", "svg" };
  const gchar *path = "a map, \"100%s\" ! \xc3\xa9\xff.png";

  if (g_str_equal (formats[index], "svg"))
    write_file (path, svg, -1);
  else
    write_with_pixbuf (path, formats[index]);

  /* JPEG's conversion to YUV and back costs up to 3. */
  g_autoptr (DissolveGrayImage) image = load (path);
  g_autoptr (DissolveGrayImage) luma =
      load_channel (path, DISSOLVE_CHANNEL_LUMA);
  g_assert_true (g_str_equal (formats[index], "svg") ||
      (image->width == 33 && image->height == 16));
  assert_near (dissolve_gray_image_row (image, 15)[2] / 257.0, 40, 3);
  assert_near (
      dissolve_gray_image_row (image, 15)[image->width - 1] / 257.0, 200, 3);
  assert_near (luma->pixels[2] / 257.0, 100 - 60 * LUMA_RED, 3);
}

static GString *
read_whole (const gchar *path)
{
  g_autofree gchar *bytes = NULL;
  gsize size = 0;

  g_assert_true (g_file_get_contents (path, &bytes, &size, NULL));
  return g_string_new_len (bytes, (gssize) size);
}

static void
photo_is_turned_as_its_exif_says (void)
{
  static const gchar quarter_turn[] =
      "\xff\xe1\0\x22"
      "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
  write_with_pixbuf ("map.jpg", "jpeg");
  g_autoptr (GString) file =
      g_string_insert_len (read_whole ("map.jpg"), 2, LITERAL (quarter_turn));
  write_file ("map.jpg", file->str, (gssize) file->len);

  g_autoptr (DissolveGrayImage) image = load ("map.jpg");
  g_assert_true (image->width == 16 && image->height == 33);
  assert_near (image->pixels[0] / 257.0, 40, 3);
}

/* The largest is too wide for its entry to say so. */
static void
write_icon_of_pngs (const gchar *path)
{
  const guint widths[] = { 16, 48, 300 };
  g_autoptr (GString) icon = g_string_new_len (LITERAL ("\0\0\1\0\3\0"));

  for (gsize i = 0; i < 16 * G_N_ELEMENTS (widths); i++)
    g_string_append_c (icon, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (widths); i++) {
    write_png (widths[i], 8, PNG_COLOR_TYPE_RGBA, 8, FALSE, FALSE);
    g_autoptr (GString) png = read_whole ("map.png");
    gchar *entry = icon->str + 6 + 16 * i;
    const guint32 size_and_offset[] = { GUINT32_TO_LE (png->len),
      GUINT32_TO_LE (icon->len) };

    entry[0] = (gchar) (widths[i] < 256 ? widths[i] : 0);
    entry[1] = 8;
    memcpy (entry + 8, size_and_offset, sizeof size_and_offset);
    g_string_append_len (icon, png->str, (gssize) png->len);
  }
  write_file (path, icon->str, (gssize) icon->len);
}

static void
icon_of_pngs_gives_its_largest (void)
{
  write_icon_of_pngs ("map.ico");
  g_autoptr (DissolveGrayImage) image = load ("map.ico");

  assert_equal_ints (image->width, 300);
  assert_equal_ints (
      dissolve_gray_image_row (image, 7)[299], sample_at (299, 7, 8) * 257L);
}

static void
png_gives_luma_and_alpha_in_16_bits (void)
{
  write_png (3, 1, PNG_COLOR_TYPE_RGBA, 16, FALSE, FALSE);
  g_autoptr (DissolveGrayImage) luma =
      load_channel ("map.png", DISSOLVE_CHANNEL_LUMA);
  g_autoptr (DissolveGrayImage) alpha =
      load_channel ("map.png", DISSOLVE_CHANNEL_ALPHA);
  assert_near (luma->pixels[2], LUMA_RED * sample_at (2, 0, 16), 0.5);
  assert_equal_ints (alpha->pixels[2], 0);

  /* The palette's first two colors are transparent. */
  write_png (3, 1, PNG_COLOR_TYPE_PALETTE, 8, FALSE, FALSE);
  g_autoptr (DissolveGrayImage) keyed =
      load_channel ("map.png", DISSOLVE_CHANNEL_ALPHA);
  assert_equal_ints (keyed->pixels[0], 0);
  assert_equal_ints (keyed->pixels[1], G_MAXUINT16);
}

static void
plain_text_pgm_needs_no_final_newline (void)
{
  write_file ("plain.pgm", "P2 2 2 255\n0 50\n100 255", -1);
  g_autoptr (DissolveGrayImage) image = load ("plain.pgm");

  assert_equal_ints (dissolve_gray_image_row (image, 1)[0], 100 * 257L);
  assert_equal_ints (dissolve_gray_image_row (image, 1)[1], G_MAXUINT16);
}

static void
truncated_files_are_refused (guint index)
{
  const gchar *paths[] = { "map.png", "map.pgm", "map.jpg", "map.bmp",
    "map.svg", "map.ico", "plain.pgm", "map.ppm", "map.tif", "png.ico" };
  g_autofree gchar *samples = g_strnfill (1200, '7');
  g_autofree gchar *ppm = g_strconcat ("P6 20 20 255\n", samples, NULL);
  g_autoptr (GString) plain = g_string_new ("P2 20 20 255");

  write_png (40, 40, PNG_COLOR_TYPE_GRAY, 16, FALSE, FALSE);
  write_ramp_map ("map.pgm", 40, 40);
  write_with_pixbuf ("map.jpg", "jpeg");
  write_with_pixbuf ("map.bmp", "bmp");
  write_file ("map.svg", svg, -1);
  write_with_pixbuf ("map.ico", "ico");
  write_with_pixbuf ("map.tif", "tiff");
  write_icon_of_pngs ("png.ico");
  write_file ("map.ppm", ppm, -1);
  for (gint i = 0; i < 400; i++)
    g_string_append (plain, " 77");
  write_file ("plain.pgm", plain->str, -1);

  dissolve_gray_image_unref (load (paths[index]));
  g_autoptr (GString) file = read_whole (paths[index]);
  /* An icon ends in a mask, which a map does not need. */
  const gsize spare = g_str_equal (paths[index], "map.ico") ? 160 : 8;
  for (gsize size = file->len - spare; size > 40; size = size * 15 / 16) {
    write_file ("cut", file->str, (gssize) size);
    assert_refused ("cut", "truncated");
  }
}

static void
what_is_no_image_is_refused_with_its_cause (void)
{
  const gchar *files[][2] = {
    { "", "empty" },
    { "Just some notes, and no picture at all.\n", "not an image" },
#ifdef HAVE_RSVG
    { "<html><body>A saved page</body></html>", "not an SVG" },
    { "\x1f\x8b is no gzip", "gzip" },
#endif
    { "P5 2 x 255\nab", "malformed" },
    { "P5 2 1", "truncated" },
    { "P5 2 1 0\nab", "maxval" },
    { "P5 2 1 70000\nabcd", "maxval" },
    { "P5 2 1 15\nab", "maxval" },
    { "P5 0 1 255\nab", "no pixels" },
    { "\x89PNG\r\n\x1a\n\xff\xff\xff\xff is no length of a chunk", "damaged" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (files); i++) {
    write_file ("bad", files[i][0], -1);
    assert_refused ("bad", files[i][1]);
  }

  g_assert_false (mkdir ("folder", 0700) || mkfifo ("pipe", 0600));
  assert_refused ("nowhere/map.png", g_strerror (ENOENT));
  assert_refused ("folder", "directory");
  assert_refused ("pipe", "not a regular file");
  assert_refused ("/dev/zero", "not a regular file");
}

/* The cap is far below any of these images, so they fail with another cause if
 * they are decoded first. Sanitizers need more address space than any cap. */
static void
oversized_headers_are_refused_before_decoding (void)
{
  const guint sizes[][2] = { { 16385, 16384 }, { 16384, 8193 }, { 16385, 1 },
    { 60000, 60000 } };
  struct rlimit usual;

  g_assert_false (getrlimit (RLIMIT_DATA, &usual));
#ifndef __SANITIZE_ADDRESS__
  const struct rlimit cap = { 200 << 20, usual.rlim_max };
  g_assert_false (setrlimit (RLIMIT_DATA, &cap));
#endif

  for (gsize i = 0; i < G_N_ELEMENTS (sizes); i++) {
    const guint width = sizes[i][0], height = sizes[i][1];
    g_autofree gchar *pgm = g_strdup_printf ("P5 %u %u 65535\n", width, height);

    write_with_pixbuf ("map.jpg", "jpeg");
    g_autoptr (GString) jpeg = read_whole ("map.jpg");
    guint8 *frame_header = memmem (jpeg->str, jpeg->len, "\xff\xc0", 2);
    png_save_uint_16 (frame_header + 5, height);
    png_save_uint_16 (frame_header + 7, width);

    write_file ("map.jpg", jpeg->str, (gssize) jpeg->len);
    write_file ("map.pgm", pgm, -1);
    write_png (width, height, PNG_COLOR_TYPE_RGBA, 16, TRUE, TRUE);
    assert_refused ("map.jpg", "too large");
    assert_refused ("map.pgm", "too large");
    assert_refused ("map.png", "too large");
  }
  g_assert_false (setrlimit (RLIMIT_DATA, &usual));
}

static void
largest_side_is_accepted (void)
{
  write_png (16384, 2, PNG_COLOR_TYPE_GRAY, 1, FALSE, FALSE);
  g_autoptr (DissolveGrayImage) image = load ("map.png");

  assert_equal_ints (image->width, 16384);
  g_assert_true (dissolve_gray_image_check_size (16384, 8192, NULL));
}

void
add_tests (void)
{
  ADD_TEST (png_of_every_kind_reads_exactly);
  ADD_TEST (pgm_reads_as_people_write_it);
  ADD_CASES (other_formats_are_known_by_content, 4);
  ADD_TEST (photo_is_turned_as_its_exif_says);
  ADD_TEST (icon_of_pngs_gives_its_largest);
  ADD_TEST (png_gives_luma_and_alpha_in_16_bits);
  ADD_TEST (plain_text_pgm_needs_no_final_newline);
  ADD_CASES (truncated_files_are_refused, 10);
  ADD_TEST (what_is_no_image_is_refused_with_its_cause);
  ADD_TEST (oversized_headers_are_refused_before_decoding);
  ADD_TEST (largest_side_is_accepted);
}
