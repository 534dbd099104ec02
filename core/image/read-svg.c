/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* SVG, plain or gzipped, through librsvg itself: its gdk-pixbuf loader rounds a
 * drawing's size to whole pixels, which ruins a small viewBox. */

#include "readers.h"

#include <math.h>
#include <string.h>

#include <librsvg/rsvg.h>

#include "base/error.h"

#define MAX_MIB 64
#define PREVIEW_SIDE 256
#define CSS_DPI 96
/* Large enough for an integer width and height to keep an SVG's aspect
 * ratio. */
#define NOMINAL_SIDE 1000000

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_t, cairo_destroy)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (cairo_surface_t, cairo_surface_destroy)

static gpointer
fail (GError **error, const gchar *cause, const gchar *detail)
{
  g_autofree gchar *line = g_strstrip (g_strdup (detail));

  g_set_error (
      error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ, "%s (%s)", cause, line);
  return NULL;
}

static gboolean
append (GByteArray *text, const guint8 *bytes, gsize size, GError **error)
{
  if (text->len + size > MAX_MIB << 20) {
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ,
        "it is too large (the limit for an SVG is %d MiB of text)", MAX_MIB);
    return FALSE;
  }
  g_byte_array_append (text, bytes, size);
  return TRUE;
}

static GBytes *
read_all (FILE *stream, GError **error)
{
  g_autoptr (GByteArray) text = g_byte_array_new ();
  guint8 chunk[16384];

  while (!feof (stream) && !ferror (stream))
    if (!append (text, chunk, fread (chunk, 1, sizeof chunk, stream), error))
      return NULL;
  return g_byte_array_free_to_bytes (g_steal_pointer (&text));
}

/* librsvg could unzip the file itself, but with no size limit. */
static GBytes *
unzip (GBytes *file, GError **error)
{
  g_autoptr (GInputStream) zipped = g_memory_input_stream_new_from_bytes (file);
  g_autoptr (GZlibDecompressor) gzip =
      g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP);
  g_autoptr (GInputStream) plain =
      g_converter_input_stream_new (zipped, G_CONVERTER (gzip));
  g_autoptr (GByteArray) text = g_byte_array_new ();
  g_autoptr (GError) cause = NULL;
  guint8 chunk[16384];
  gssize size = 0;

  while ((size = g_input_stream_read (
              plain, chunk, sizeof chunk, NULL, &cause)) > 0)
    if (!append (text, chunk, size, error))
      return NULL;
  if (cause)
    return fail (
        error, "the gzip data is truncated or damaged", cause->message);
  return g_byte_array_free_to_bytes (g_steal_pointer (&text));
}

static GBytes *
read_text (FILE *stream, GError **error)
{
  g_autoptr (GBytes) file = read_all (stream, error);

  if (file && g_bytes_get_size (file) >= 2 &&
      memcmp (g_bytes_get_data (file, NULL), "\x1f\x8b", 2) == 0)
    return unzip (file, error);
  return g_steal_pointer (&file);
}

/* A handle is not thread-safe, so each use parses the SVG again. */
static RsvgHandle *
parse (GBytes *text, const gchar *path, GError **error)
{
  g_autoptr (GInputStream) input = g_memory_input_stream_new_from_bytes (text);
  g_autoptr (GFile) base = g_file_new_for_path (path);
  g_autoptr (GError) cause = NULL;
  RsvgHandle *handle = rsvg_handle_new_from_stream_sync (
      input, base, RSVG_HANDLE_FLAGS_NONE, NULL, &cause);

  return handle
      ? handle
      : fail (error, "it is not an SVG, or a truncated or damaged one",
            cause->message);
}

static gboolean
has_area (const RsvgRectangle *page)
{
  return page->width > 0 && page->height > 0 &&
      isnormal (page->width / page->height);
}

static const RsvgRectangle unit = { 0, 0, 1, 1 };

/* The bounding box of what the SVG draws. Content that is sized in percentages
 * grows with the page, and gets the unit square instead. */
static RsvgRectangle
find_drawn_area (RsvgHandle *handle)
{
  const RsvgRectangle twice = { 0, 0, 2, 2 };
  RsvgRectangle ink = unit, grown = twice;

  rsvg_handle_get_geometry_for_layer (handle, NULL, &unit, &ink, NULL, NULL);
  rsvg_handle_get_geometry_for_layer (handle, NULL, &twice, &grown, NULL, NULL);
  return has_area (&ink) && grown.width < 1.5 * ink.width ? ink : unit;
}

/* The size at which the SVG is laid out. It does not depend on the size that is
 * rendered, so the map looks the same in a frame of any size. */
static RsvgRectangle
find_page (RsvgHandle *handle)
{
  RsvgRectangle page = unit;
  gboolean has_view_box = FALSE;

  if (rsvg_handle_get_intrinsic_size_in_pixels (
          handle, &page.width, &page.height))
    return has_area (&page) ? page : unit;

  rsvg_handle_get_intrinsic_dimensions (
      handle, NULL, NULL, NULL, NULL, &has_view_box, &page);
  if (has_view_box)
    return has_area (&page) ? (RsvgRectangle){ 0, 0, page.width, page.height }
                            : unit;

  return find_drawn_area (handle);
}

static void
copy_pixels (DissolveImage *image, cairo_surface_t *surface)
{
  cairo_surface_flush (surface);

  const guint8 *bytes = cairo_image_surface_get_data (surface);
  const gsize stride = cairo_image_surface_get_stride (surface);

  for (guint y = 0; y < image->height; y++) {
    const guint32 *argb = (const guint32 *) (bytes + y * stride);

    for (guint x = 0; x < image->width; x++, argb++)
      dissolve_image_set_pixel (image, x, y,
          dissolve_pixel_unpremultiply (dissolve_pixel_of_bytes (
              *argb >> 16, *argb >> 8, *argb, *argb >> 24)));
  }
}

static DissolveImage *
render (RsvgHandle *handle, const RsvgRectangle *page, guint width,
    guint height, GError **error)
{
  g_autoptr (DissolveImage) image =
      dissolve_image_new (width, height, TRUE, TRUE, error);
  if (!image)
    return NULL;

  g_autoptr (cairo_surface_t) surface = cairo_image_surface_create (
      CAIRO_FORMAT_ARGB32, (gint) width, (gint) height);
  g_autoptr (cairo_t) cairo = cairo_create (surface);
  g_autoptr (GError) cause = NULL;

  cairo_scale (cairo, width / page->width, height / page->height);
  cairo_translate (cairo, -page->x, -page->y);
  if (cairo_status (cairo) != CAIRO_STATUS_SUCCESS)
    return fail (error, "the SVG cannot be drawn",
        cairo_status_to_string (cairo_status (cairo)));
  if (!rsvg_handle_render_document (handle, cairo,
          &(RsvgRectangle){ 0, 0, page->width, page->height }, &cause))
    return fail (error, "the SVG cannot be drawn", cause->message);

  copy_pixels (image, surface);
  return g_steal_pointer (&image);
}

static DissolveImage *
draw (GBytes *text, const gchar *path, guint width, guint height,
    RsvgRectangle *page, GError **error)
{
  RsvgHandle *handle = parse (text, path, error);
  if (!handle)
    return NULL;

  rsvg_handle_set_dpi (handle, CSS_DPI);
  *page = find_page (handle);
  DissolveImage *image = render (handle, page, width, height, error);
  g_object_unref (handle);
  return image;
}

DissolveImage *
dissolve_read_svg (FILE *stream, const gchar *path, GError **error)
{
  g_autoptr (GBytes) text = read_text (stream, error);
  RsvgRectangle page;
  DissolveImage *image =
      text ? draw (text, path, PREVIEW_SIDE, PREVIEW_SIDE, &page, error) : NULL;
  if (!image)
    return NULL;

  const gdouble longer = MAX (page.width, page.height);
  image->width = (guint) ceil (page.width / longer * NOMINAL_SIDE);
  image->height = (guint) ceil (page.height / longer * NOMINAL_SIDE);
  image->svg = g_steal_pointer (&text);
  return image;
}

DissolveImage *
dissolve_render_svg (
    const DissolveImage *image, guint width, guint height, GError **error)
{
  RsvgRectangle page;

  return draw (image->svg, image->path, width, height, &page, error);
}
