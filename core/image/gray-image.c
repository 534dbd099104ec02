/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "gray-image.h"

#include "base/error.h"

#define N_LEVELS (G_MAXUINT16 + 1)

gboolean
dissolve_gray_image_check_size (guint64 width, guint64 height, GError **error)
{
  if (width == 0 || height == 0) {
    g_set_error (
        error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ, "the image has no pixels");
    return FALSE;
  }
  if (width > DISSOLVE_GRAY_IMAGE_MAX_SIDE ||
      height > DISSOLVE_GRAY_IMAGE_MAX_SIDE ||
      width * height > DISSOLVE_GRAY_IMAGE_MAX_PIXELS) {
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_READ,
        "%" G_GUINT64_FORMAT "x%" G_GUINT64_FORMAT " is too large "
        "(the limits are %d pixels a side and %d in all)",
        width, height, DISSOLVE_GRAY_IMAGE_MAX_SIDE,
        DISSOLVE_GRAY_IMAGE_MAX_PIXELS);
    return FALSE;
  }
  return TRUE;
}

DissolveGrayImage *
dissolve_gray_image_new (guint64 width, guint64 height, GError **error)
{
  if (!dissolve_gray_image_check_size (width, height, error))
    return NULL;

  guint16 *pixels = g_try_new0 (guint16, width * height);
  if (!pixels) {
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_NO_MEMORY,
        "not enough memory for %ux%u pixels", (guint) width, (guint) height);
    return NULL;
  }

  DissolveGrayImage *image = g_atomic_rc_box_new (DissolveGrayImage);
  *image = (DissolveGrayImage){ (guint) width, (guint) height, pixels };
  return image;
}

DissolveGrayImage *
dissolve_gray_image_ref (DissolveGrayImage *image)
{
  return g_atomic_rc_box_acquire (image);
}

static void
free_pixels (gpointer image)
{
  g_free (((DissolveGrayImage *) image)->pixels);
}

void
dissolve_gray_image_unref (DissolveGrayImage *image)
{
  g_atomic_rc_box_release_full (image, free_pixels);
}

DissolveGrayImage *
dissolve_gray_image_equalize (const DissolveGrayImage *image, GError **error)
{
  DissolveGrayImage *result =
      dissolve_gray_image_new (image->width, image->height, error);
  if (!result)
    return NULL;

  const gsize n_pixels = dissolve_gray_image_n_pixels (image);
  g_autofree guint32 *counts = g_new0 (guint32, N_LEVELS);
  for (gsize i = 0; i < n_pixels; i++)
    counts[image->pixels[i]]++;

  /* Equal pixels must stay equal, so they all get the middle of their range of
   * ranks. */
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
average (const DissolveGrayImage *image, guint left, guint right, guint top,
    guint bottom)
{
  gdouble sum = 0;

  for (guint y = top; y < bottom; y++)
    for (guint x = left; x < right; x++)
      sum += dissolve_gray_image_row (image, y)[x];
  return (guint16) (sum / (right - left) / (bottom - top));
}

DissolveGrayImage *
dissolve_gray_image_shrink (
    const DissolveGrayImage *image, guint max_side, GError **error)
{
  const guint width = MIN (image->width, max_side);
  const guint height = MIN (image->height, max_side);
  DissolveGrayImage *result = dissolve_gray_image_new (width, height, error);
  if (!result)
    return NULL;

  for (guint y = 0; y < height; y++)
    for (guint x = 0; x < width; x++)
      dissolve_gray_image_row (result, y)[x] = average (image,
          x * image->width / width, (x + 1) * image->width / width,
          y * image->height / height, (y + 1) * image->height / height);
  return result;
}
