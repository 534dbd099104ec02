/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "image.h"

#include <string.h>

#include "constants.h"

DissolveImage *
dissolve_image_new (guint64 width, guint64 height, gboolean has_color,
    gboolean has_alpha, GError **error)
{
  const gboolean has[DISSOLVE_N_CHANNELS] = {
    [DISSOLVE_CHANNEL_RED] = TRUE,
    [DISSOLVE_CHANNEL_LUMA] = has_color,
    [DISSOLVE_CHANNEL_ALPHA] = has_alpha,
  };
  g_autoptr (DissolveImage) image = g_atomic_rc_box_new0 (DissolveImage);

  for (guint i = 0; i < DISSOLVE_N_CHANNELS; i++) {
    if (!has[i])
      continue;
    image->channels[i] = dissolve_gray_image_new (width, height, error);
    if (!image->channels[i])
      return NULL;
  }
  image->width = (guint) width;
  image->height = (guint) height;
  return g_steal_pointer (&image);
}

DissolveImage *
dissolve_image_ref (DissolveImage *image)
{
  return g_atomic_rc_box_acquire (image);
}

static void
image_clear (gpointer data)
{
  DissolveImage *image = data;

  g_free (image->path);
  g_bytes_unref (image->svg);
  for (guint i = 0; i < DISSOLVE_N_CHANNELS; i++)
    g_clear_pointer (&image->channels[i], dissolve_gray_image_unref);
}

void
dissolve_image_unref (DissolveImage *image)
{
  g_atomic_rc_box_release_full (image, image_clear);
}

static gboolean
is_white (const DissolveGrayImage *gray)
{
  for (gsize i = 0; i < dissolve_gray_image_n_pixels (gray); i++)
    if (gray->pixels[i] != G_MAXUINT16)
      return FALSE;
  return TRUE;
}

void
dissolve_image_compact (DissolveImage *image)
{
  const DissolveGrayImage *red = image->channels[DISSOLVE_CHANNEL_RED];
  DissolveGrayImage **luma = &image->channels[DISSOLVE_CHANNEL_LUMA];
  DissolveGrayImage **alpha = &image->channels[DISSOLVE_CHANNEL_ALPHA];
  const gsize size = dissolve_gray_image_n_pixels (red) * sizeof *red->pixels;

  if (*luma && memcmp ((*luma)->pixels, red->pixels, size) == 0)
    g_clear_pointer (luma, dissolve_gray_image_unref);
  if (*alpha && is_white (*alpha))
    g_clear_pointer (alpha, dissolve_gray_image_unref);
}

DissolveGrayImage *
dissolve_image_get_channel (const DissolveImage *image, DissolveChannel channel)
{
  if (image->channels[channel])
    return dissolve_gray_image_ref (image->channels[channel]);
  if (channel == DISSOLVE_CHANNEL_LUMA)
    return dissolve_gray_image_ref (image->channels[DISSOLVE_CHANNEL_RED]);

  DissolveGrayImage *opaque = dissolve_gray_image_new (1, 1, NULL);
  opaque->pixels[0] = G_MAXUINT16;
  return opaque;
}

static guint16
divide (guint color, guint alpha)
{
  return alpha ? MIN ((color * G_MAXUINT16 + alpha / 2) / alpha, G_MAXUINT16)
               : 0;
}

DissolvePixel
dissolve_pixel_unpremultiply (DissolvePixel pixel)
{
  if (pixel.alpha == G_MAXUINT16)
    return pixel;
  return (DissolvePixel){ divide (pixel.red, pixel.alpha),
    divide (pixel.green, pixel.alpha), divide (pixel.blue, pixel.alpha),
    pixel.alpha };
}

void
dissolve_image_set_pixel (
    DissolveImage *image, guint x, guint y, DissolvePixel pixel)
{
  const DissolveGrayImage *luma = image->channels[DISSOLVE_CHANNEL_LUMA];
  const DissolveGrayImage *alpha = image->channels[DISSOLVE_CHANNEL_ALPHA];
  const gsize at = (gsize) y * image->width + x;

  image->channels[DISSOLVE_CHANNEL_RED]->pixels[at] = pixel.red;
  if (luma)
    luma->pixels[at] = (guint16) (LUMA_RED * pixel.red +
        LUMA_GREEN * pixel.green + LUMA_BLUE * pixel.blue + 0.5);
  if (alpha)
    alpha->pixels[at] = pixel.alpha;
}
