/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* frei0r's RGBA pixels, whose alpha is straight. */

#pragma once

#include <glib.h>

#define OPAQUE 255

typedef struct
{
  guint8 rgb[3], alpha;
} Pixel;

/* The weights are out of 255. */
static inline Pixel
pixel_add (Pixel a, guint a_weight, Pixel b, guint b_weight)
{
  const guint a_share = a.alpha * a_weight, b_share = b.alpha * b_weight,
              sum = a_share + b_share;
  Pixel result = { .alpha = (sum + OPAQUE / 2) / OPAQUE };

  for (gsize i = 0; sum > 0 && i < G_N_ELEMENTS (result.rgb); i++)
    result.rgb[i] = (a.rgb[i] * a_share + b.rgb[i] * b_share + sum / 2) / sum;
  return result;
}

static inline Pixel
pixel_over (Pixel top, Pixel bottom)
{
  return top.alpha == OPAQUE || bottom.alpha == 0
      ? top
      : pixel_add (top, OPAQUE, bottom, OPAQUE - top.alpha);
}
