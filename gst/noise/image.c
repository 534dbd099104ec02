/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "image.h"

#include <gst/gst.h>

#define N_LEVELS (G_MAXUINT16 + 1)

gboolean
gst_dissolve_image_check_size (guint64 width, guint64 height, GError **error)
{
  if (width == 0 || height == 0) {
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ,
        "the image has no pixels");
    return FALSE;
  }
  if (width > GST_DISSOLVE_IMAGE_MAX_SIDE ||
      height > GST_DISSOLVE_IMAGE_MAX_SIDE ||
      width * height > GST_DISSOLVE_IMAGE_MAX_PIXELS) {
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_READ,
        "%" G_GUINT64_FORMAT "x%" G_GUINT64_FORMAT " is too large "
        "(the limits are %d pixels a side and %d in all)",
        width, height, GST_DISSOLVE_IMAGE_MAX_SIDE,
        GST_DISSOLVE_IMAGE_MAX_PIXELS);
    return FALSE;
  }
  return TRUE;
}

GstDissolveImage *
gst_dissolve_image_new (guint64 width, guint64 height, GError **error)
{
  if (!gst_dissolve_image_check_size (width, height, error))
    return NULL;

  guint16 *pixels = g_try_new0 (guint16, width * height);
  if (!pixels) {
    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NO_SPACE_LEFT,
        "not enough memory for %ux%u pixels", (guint) width, (guint) height);
    return NULL;
  }

  GstDissolveImage *image = g_atomic_rc_box_new (GstDissolveImage);
  *image = (GstDissolveImage){ (guint) width, (guint) height, pixels };
  return image;
}

GstDissolveImage *
gst_dissolve_image_ref (GstDissolveImage *image)
{
  return g_atomic_rc_box_acquire (image);
}

static void
free_pixels (gpointer image)
{
  g_free (((GstDissolveImage *) image)->pixels);
}

void
gst_dissolve_image_unref (GstDissolveImage *image)
{
  g_atomic_rc_box_release_full (image, free_pixels);
}

GstDissolveImage *
gst_dissolve_image_equalize (const GstDissolveImage *image, GError **error)
{
  GstDissolveImage *result =
      gst_dissolve_image_new (image->width, image->height, error);
  if (!result)
    return NULL;

  const gsize n_pixels = gst_dissolve_image_n_pixels (image);
  g_autofree guint32 *counts = g_new0 (guint32, N_LEVELS);
  for (gsize i = 0; i < n_pixels; i++)
    counts[image->pixels[i]]++;

  /* Equal pixels go together, so they take the middle of their share. */
  g_autofree guint16 *ranks = g_new (guint16, N_LEVELS);
  gdouble darker = 0;
  for (guint level = 0; level < N_LEVELS; level++) {
    const gdouble share = counts[level] / (gdouble) n_pixels;
    ranks[level] = (guint16) ((darker + share / 2) * G_MAXUINT16);
    darker += share;
  }

  for (gsize i = 0; i < n_pixels; i++)
    result->pixels[i] = ranks[image->pixels[i]];
  return result;
}

static guint16
average (const GstDissolveImage *image, guint left, guint right, guint top,
    guint bottom)
{
  gdouble sum = 0;

  for (guint y = top; y < bottom; y++)
    for (guint x = left; x < right; x++)
      sum += gst_dissolve_image_row (image, y)[x];
  return (guint16) (sum / (right - left) / (bottom - top));
}

GstDissolveImage *
gst_dissolve_image_shrink (
    const GstDissolveImage *image, guint max_side, GError **error)
{
  const guint width = MIN (image->width, max_side);
  const guint height = MIN (image->height, max_side);
  GstDissolveImage *result = gst_dissolve_image_new (width, height, error);
  if (!result)
    return NULL;

  for (guint y = 0; y < height; y++)
    for (guint x = 0; x < width; x++)
      gst_dissolve_image_row (result, y)[x] = average (image,
          x * image->width / width, (x + 1) * image->width / width,
          y * image->height / height, (y + 1) * image->height / height);
  return result;
}
