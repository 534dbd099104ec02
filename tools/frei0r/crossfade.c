/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "crossfade.h"

#include <string.h>

#include "pixel.h"

static Pixel
read_over (const Pixel *input, gsize i, Pixel background)
{
  return input ? pixel_over (input[i], background) : background;
}

void
crossfade (const DissolveJob *job)
{
  const DissolveLook *look = job->look;
  const guint argb = job->is_transition && !dissolve_look_is_opaque (look)
      ? 0
      : look->background_color;
  const Pixel background = { { argb >> 16, argb >> 8, argb }, argb >> 24 };
  const Pixel *a = job->a.planes[0].data, *b = job->b.planes[0].data;
  const gsize n_pixels = (gsize) job->out.width * job->out.height;
  const guint weight = (guint) (OPAQUE * look->amount + 0.5);
  const Pixel *shown = weight == 0 ? a : b;
  Pixel *out = job->out.planes[0].data;

  if (weight > 0 && weight < OPAQUE) {
    for (gsize i = 0; i < n_pixels; i++)
      out[i] = pixel_add (read_over (a, i, background), OPAQUE - weight,
          read_over (b, i, background), weight);
  } else if (shown && background.alpha == 0) {
    memmove (out, shown, n_pixels * sizeof *out);
  } else {
    for (gsize i = 0; i < n_pixels; i++)
      out[i] = read_over (shown, i, background);
  }
}
