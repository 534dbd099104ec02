/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "frame.h"

#include <math.h>

#include "gl/texture.h"
#include "suite.h"

#define PADDING 8

/* RGB10A2 is treated as four bytes. */
static gboolean
has_words (const DissolvePixelFormat *format)
{
  return format->depth > 8 && format->alpha_depth != 2;
}

static gint
max_code (const DissolvePixelFormat *format)
{
  return has_words (format) ? (1 << format->depth) - 1 : G_MAXUINT8;
}

static gsize
texel_size (const DissolvePixelFormat *format, guint plane)
{
  return dissolve_texel_type_of (
      dissolve_plane_format (format, format->packing, plane))
      .size;
}

static gint
n_rows (const DissolveFrame *frame, guint plane)
{
  return dissolve_pixel_format_scale (frame->format, plane, 1, frame->height);
}

static gint
get_code (const DissolvePixelFormat *format, const guint8 *sample)
{
  return has_words (format) ? *(const guint16 *) sample >> format->shift
                            : *sample;
}

static void
set_code (const DissolvePixelFormat *format, guint8 *sample, gint code)
{
  if (has_words (format))
    *(guint16 *) sample = code << format->shift;
  else
    *sample = code;
}

/* `at` is each sample's offset in plane `i`. */
#define FOR_EACH_SAMPLE(frame, i, at) \
  for (guint i = 0; (i) < dissolve_pixel_format_n_planes ((frame)->format); \
       (i)++) \
    for (gsize at = 0, stride = (frame)->planes[i].stride, \
               end = stride * n_rows (frame, i), \
               step = 1 + has_words ((frame)->format); \
         (at) < end; (at) += step) \
      if ((at) % stride < stride - PADDING)

static guint8 *
sample_of (const DissolveFrame *frame, guint plane, gsize at)
{
  return (guint8 *) frame->planes[plane].data + at;
}

static void
fill (DissolveFrame *frame, guint32 seed)
{
  const DissolvePixelFormat *format = frame->format;
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  for (guint i = 0; i < dissolve_pixel_format_n_planes (format); i++) {
    const gsize stride = PADDING +
        texel_size (format, i) *
            dissolve_pixel_format_scale (format, i, 0, frame->width);

    frame->planes[i] =
        (DissolvePlane){ .data = g_malloc0_n (n_rows (frame, i), stride),
          .stride = stride };
  }
  FOR_EACH_SAMPLE (frame, i, at)
    set_code (format, sample_of (frame, i, at),
        (gint) (g_rand_int (random) & max_code (format)));
}

DissolveFrame
frame_random (const gchar *format, gint width, gint height, guint32 seed)
{
  DissolveFrame frame = { .format = dissolve_pixel_format_find (format),
    .width = width,
    .height = height };

  fill (&frame, seed);
  return frame;
}

DissolveFrame
frame_like (const DissolveFrame *frame)
{
  DissolveFrame copy = *frame;

  fill (&copy, G_MAXUINT32);
  return copy;
}

void
frame_clear (DissolveFrame *frame)
{
  for (guint i = 0; i < DISSOLVE_MAX_PLANES; i++)
    g_clear_pointer (&frame->planes[i].data, g_free);
}

guint8 *
frame_at (const DissolveFrame *frame, gint x, gint y)
{
  return sample_of (frame, 0,
      y * frame->planes[0].stride + x * texel_size (frame->format, 0));
}

void
frame_set_level (DissolveFrame *frame, gint x, gint y, gdouble level)
{
  const DissolvePixelFormat *format = frame->format;

  for (gsize at = 0; at < texel_size (format, 0); at += 1 + has_words (format))
    set_code (format, frame_at (frame, x, y) + at,
        (gint) lround (level * max_code (format)));
}

gint
frame_max_difference (const DissolveFrame *a, const DissolveFrame *b)
{
  gint worst = 0;

  g_assert_true (
      a->format == b->format && a->width == b->width && a->height == b->height);
  FOR_EACH_SAMPLE (a, i, at) {
    const gint apart = get_code (a->format, sample_of (a, i, at)) -
        get_code (b->format, sample_of (b, i, at));

    worst = MAX (worst, ABS (apart));
  }
  return worst;
}

void
frame_premultiply (DissolveFrame *frame)
{
  FOR_EACH_PIXEL (frame, x, y) {
    guint8 *pixel = frame_at (frame, x, y);

    for (gint c = RED; c <= BLUE; c++)
      pixel[c] = (pixel[c] * pixel[ALPHA] + 127) / 255;
  }
  frame->is_premultiplied = TRUE;
}
