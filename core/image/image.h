/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gray-image.h"
#include "look/look.h"

G_BEGIN_DECLS

/* A decoded map file. It holds every channel, so that a change of noise-channel
 * need not read the file again. It is reference-counted, and read-only once it
 * is shared. */
typedef struct
{
  gchar *path;
  guint width, height; /* for an SVG, only their ratio matters */
  /* The SVG source, or NULL. For an SVG, the channels are only a small
   * preview. */
  GBytes *svg;
  /* A gray image has no luma channel, and an opaque one has no alpha. */
  DissolveGrayImage *channels[DISSOLVE_N_CHANNELS];
} DissolveImage;

/* Fails, without allocating, on a size past the limits in gray-image.h. */
DissolveImage *dissolve_image_new (guint64 width, guint64 height,
    gboolean has_color, gboolean has_alpha, GError **error);
DissolveImage *dissolve_image_ref (DissolveImage *image);
void dissolve_image_unref (DissolveImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DissolveImage, dissolve_image_unref)

/* Frees the luma channel if the image is gray, and the alpha channel if it is
 * opaque. */
void dissolve_image_compact (DissolveImage *image);

/* Returns a new reference, even for a channel that the image does not store. */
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
