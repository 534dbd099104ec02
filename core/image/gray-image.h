/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define DISSOLVE_GRAY_IMAGE_MAX_SIDE 16384
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define DISSOLVE_GRAY_IMAGE_MAX_PIXELS (1 << 16)
#else
#define DISSOLVE_GRAY_IMAGE_MAX_PIXELS (1 << 27)
#endif

/* A reference-counted 16-bit gray image, top row first, with no padding. It is
 * read-only once it is shared. */
typedef struct
{
  guint width;
  guint height;
  guint16 *pixels;
} DissolveGrayImage;

gboolean dissolve_gray_image_check_size (
    guint64 width, guint64 height, GError **error);

/* Fails, without allocating, on a size past the limits above. */
DissolveGrayImage *dissolve_gray_image_new (
    guint64 width, guint64 height, GError **error);
DissolveGrayImage *dissolve_gray_image_ref (DissolveGrayImage *image);
void dissolve_gray_image_unref (DissolveGrayImage *image);

/* Equalizes the histogram: each level becomes the fraction of the image that is
 * darker. */
DissolveGrayImage *dissolve_gray_image_equalize (
    const DissolveGrayImage *image, GError **error);

/* Averages the image down until neither side exceeds max_side. */
DissolveGrayImage *dissolve_gray_image_shrink (
    const DissolveGrayImage *image, guint max_side, GError **error);

static inline gsize
dissolve_gray_image_n_pixels (const DissolveGrayImage *image)
{
  return (gsize) image->width * image->height;
}

static inline guint16 *
dissolve_gray_image_row (const DissolveGrayImage *image, guint y)
{
  return image->pixels + (gsize) y * image->width;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DissolveGrayImage, dissolve_gray_image_unref)

G_END_DECLS
