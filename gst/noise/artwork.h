/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "channel.h"
#include "image.h"

G_BEGIN_DECLS

/* What a map file holds, with every channel at hand, so that a change of
 * channel needs no file. It is reference-counted, and nobody writes to it once
 * it is shared. */
typedef struct
{
  gchar *path;
  guint width, height; /* of a drawing, only their ratio counts */
  GBytes *drawing; /* SVG, of which the channels are then only a sketch */
  /* With no luma the picture is grey, and with no alpha it is opaque. */
  GstDissolveImage *channels[GST_DISSOLVE_N_CHANNELS];
} GstDissolveArtwork;

/* Fails, without allocating, on a size past the limits of an image. */
GstDissolveArtwork *gst_dissolve_artwork_new (guint64 width, guint64 height,
    gboolean has_color, gboolean has_alpha, GError **error);
GstDissolveArtwork *gst_dissolve_artwork_ref (GstDissolveArtwork *artwork);
void gst_dissolve_artwork_unref (GstDissolveArtwork *artwork);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GstDissolveArtwork, gst_dissolve_artwork_unref)

/* Frees the luma of a picture that has turned out to be grey, and the alpha of
 * one that is opaque. */
void gst_dissolve_artwork_compact (GstDissolveArtwork *artwork);

/* A reference. */
GstDissolveImage *gst_dissolve_artwork_get_channel (
    const GstDissolveArtwork *artwork, GstDissolveChannel channel);

typedef struct
{
  guint16 red, green, blue, alpha;
} GstDissolvePixel;

static inline GstDissolvePixel
gst_dissolve_pixel_of_bytes (
    guint8 red, guint8 green, guint8 blue, guint8 alpha)
{
  const guint scale = G_MAXUINT16 / G_MAXUINT8;

  return (GstDissolvePixel){ red * scale, green * scale, blue * scale,
    alpha * scale };
}

GstDissolvePixel gst_dissolve_pixel_unpremultiply (GstDissolvePixel pixel);

static inline void
gst_dissolve_artwork_set_pixel (
    GstDissolveArtwork *artwork, guint x, guint y, GstDissolvePixel pixel)
{
  const GstDissolveImage *luma = artwork->channels[GST_DISSOLVE_CHANNEL_LUMA];
  const GstDissolveImage *alpha = artwork->channels[GST_DISSOLVE_CHANNEL_ALPHA];
  const gsize at = (gsize) y * artwork->width + x;

  artwork->channels[GST_DISSOLVE_CHANNEL_RED]->pixels[at] = pixel.red;
  if (luma)
    luma->pixels[at] = (guint16) (LUMA_RED * pixel.red +
        LUMA_GREEN * pixel.green + LUMA_BLUE * pixel.blue + 0.5);
  if (alpha)
    alpha->pixels[at] = pixel.alpha;
}

G_END_DECLS
