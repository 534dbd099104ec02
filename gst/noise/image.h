/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define GST_DISSOLVE_IMAGE_MAX_SIDE 16384
#define GST_DISSOLVE_IMAGE_MAX_PIXELS (1 << 27)

/* A reference-counted 16-bit grey image, top row first, with no padding.
 * Nobody writes to it once it is shared. */
typedef struct
{
  guint width;
  guint height;
  guint16 *pixels;
} GstDissolveImage;

gboolean gst_dissolve_image_check_size (
    guint64 width, guint64 height, GError **error);

/* Fails, without allocating, on a size past the limits above. */
GstDissolveImage *gst_dissolve_image_new (
    guint64 width, guint64 height, GError **error);
GstDissolveImage *gst_dissolve_image_ref (GstDissolveImage *image);
void gst_dissolve_image_unref (GstDissolveImage *image);

/* Replaces each level by the share of the image that is darker. */
GstDissolveImage *gst_dissolve_image_equalize (
    const GstDissolveImage *image, GError **error);

/* Averages the image down until neither side exceeds max_side. */
GstDissolveImage *gst_dissolve_image_shrink (
    const GstDissolveImage *image, guint max_side, GError **error);

static inline gsize
gst_dissolve_image_n_pixels (const GstDissolveImage *image)
{
  return (gsize) image->width * image->height;
}

static inline guint16 *
gst_dissolve_image_row (const GstDissolveImage *image, guint y)
{
  return image->pixels + (gsize) y * image->width;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GstDissolveImage, gst_dissolve_image_unref)

G_END_DECLS
