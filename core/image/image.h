/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gray-image.h"
#include "look/look.h"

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
  DissolveGrayImage *channels[DISSOLVE_N_CHANNELS];
} DissolveImage;

/* Fails, without allocating, on a size past the limits of an image. */
DissolveImage *dissolve_image_new (guint64 width, guint64 height,
    gboolean has_color, gboolean has_alpha, GError **error);
DissolveImage *dissolve_image_ref (DissolveImage *image);
void dissolve_image_unref (DissolveImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DissolveImage, dissolve_image_unref)

/* Frees the luma of a picture that has turned out to be grey, and the alpha of
 * one that is opaque. */
void dissolve_image_compact (DissolveImage *image);

/* A reference. */
DissolveGrayImage *dissolve_image_get_channel (
    const DissolveImage *image, DissolveChannel channel);

typedef struct
{
  guint16 red, green, blue, alpha;
} DissolvePixel;

static inline DissolvePixel
dissolve_pixel_of_bytes (guint8 red, guint8 green, guint8 blue, guint8 alpha)
{
  const guint scale = G_MAXUINT16 / G_MAXUINT8;

  return (
      DissolvePixel){ red * scale, green * scale, blue * scale, alpha * scale };
}

DissolvePixel dissolve_pixel_unpremultiply (DissolvePixel pixel);

void dissolve_image_set_pixel (
    DissolveImage *image, guint x, guint y, DissolvePixel pixel);

G_END_DECLS
