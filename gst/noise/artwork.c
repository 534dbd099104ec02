/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "artwork.h"

#include <string.h>

GstDissolveArtwork *
gst_dissolve_artwork_new (guint64 width, guint64 height, gboolean has_color,
    gboolean has_alpha, GError **error)
{
  const gboolean has[GST_DISSOLVE_N_CHANNELS] = {
    [GST_DISSOLVE_CHANNEL_RED] = TRUE,
    [GST_DISSOLVE_CHANNEL_LUMA] = has_color,
    [GST_DISSOLVE_CHANNEL_ALPHA] = has_alpha,
  };
  g_autoptr (GstDissolveArtwork) artwork =
      g_atomic_rc_box_new0 (GstDissolveArtwork);

  for (guint i = 0; i < GST_DISSOLVE_N_CHANNELS; i++) {
    if (!has[i])
      continue;
    artwork->channels[i] = gst_dissolve_image_new (width, height, error);
    if (!artwork->channels[i])
      return NULL;
  }
  artwork->width = (guint) width;
  artwork->height = (guint) height;
  return g_steal_pointer (&artwork);
}

GstDissolveArtwork *
gst_dissolve_artwork_ref (GstDissolveArtwork *artwork)
{
  return g_atomic_rc_box_acquire (artwork);
}

static void
artwork_clear (gpointer data)
{
  GstDissolveArtwork *artwork = data;

  g_free (artwork->path);
  g_bytes_unref (artwork->drawing);
  for (guint i = 0; i < GST_DISSOLVE_N_CHANNELS; i++)
    g_clear_pointer (&artwork->channels[i], gst_dissolve_image_unref);
}

void
gst_dissolve_artwork_unref (GstDissolveArtwork *artwork)
{
  g_atomic_rc_box_release_full (artwork, artwork_clear);
}

static gboolean
is_white (const GstDissolveImage *image)
{
  for (gsize i = 0; i < gst_dissolve_image_n_pixels (image); i++)
    if (image->pixels[i] != G_MAXUINT16)
      return FALSE;
  return TRUE;
}

void
gst_dissolve_artwork_compact (GstDissolveArtwork *artwork)
{
  const GstDissolveImage *red = artwork->channels[GST_DISSOLVE_CHANNEL_RED];
  GstDissolveImage **luma = &artwork->channels[GST_DISSOLVE_CHANNEL_LUMA];
  GstDissolveImage **alpha = &artwork->channels[GST_DISSOLVE_CHANNEL_ALPHA];
  const gsize size = gst_dissolve_image_n_pixels (red) * sizeof *red->pixels;

  if (*luma && memcmp ((*luma)->pixels, red->pixels, size) == 0)
    g_clear_pointer (luma, gst_dissolve_image_unref);
  if (*alpha && is_white (*alpha))
    g_clear_pointer (alpha, gst_dissolve_image_unref);
}

GstDissolveImage *
gst_dissolve_artwork_get_channel (
    const GstDissolveArtwork *artwork, GstDissolveChannel channel)
{
  if (artwork->channels[channel])
    return gst_dissolve_image_ref (artwork->channels[channel]);
  if (channel == GST_DISSOLVE_CHANNEL_LUMA)
    return gst_dissolve_image_ref (artwork->channels[GST_DISSOLVE_CHANNEL_RED]);

  GstDissolveImage *opaque = gst_dissolve_image_new (1, 1, NULL);
  opaque->pixels[0] = G_MAXUINT16;
  return opaque;
}

static guint16
divide (guint color, guint alpha)
{
  return alpha ? MIN ((color * G_MAXUINT16 + alpha / 2) / alpha, G_MAXUINT16)
               : 0;
}

GstDissolvePixel
gst_dissolve_pixel_unpremultiply (GstDissolvePixel pixel)
{
  if (pixel.alpha == G_MAXUINT16)
    return pixel;
  return (GstDissolvePixel){ divide (pixel.red, pixel.alpha),
    divide (pixel.green, pixel.alpha), divide (pixel.blue, pixel.alpha),
    pixel.alpha };
}
