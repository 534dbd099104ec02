/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "job.h"

#include <math.h>

gdouble
gst_dissolve_display_aspect (const GstVideoInfo *info)
{
  const gdouble pixel_aspect =
      info->par_n > 0 ? (gdouble) info->par_n / info->par_d : 1;

  return pixel_aspect * info->width / info->height;
}

/* Bars of under a pixel a side are rounding (854x480 in 16:9), and are left
 * out. */
static gint
bar_size (gint side, gdouble filled)
{
  const gdouble bar = side * (1 - MIN (filled, 1)) / 2;

  return bar < 1 ? 0 : MIN ((gint) lround (bar), (side - 1) / 2);
}

GstVideoRectangle
gst_dissolve_fit (const GstVideoInfo *input, const GstVideoInfo *output)
{
  const gdouble wider = gst_dissolve_display_aspect (input) /
      gst_dissolve_display_aspect (output);
  const gint x = bar_size (output->width, wider);
  const gint y = bar_size (output->height, 1 / wider);

  return (
      GstVideoRectangle){ x, y, output->width - 2 * x, output->height - 2 * y };
}

gboolean
gst_dissolve_needs_fitting (
    const GstVideoInfo *input, const GstVideoInfo *output)
{
  const GstVideoRectangle place = gst_dissolve_fit (input, output);

  return place.x != 0 || place.y != 0 || place.w != input->width ||
      place.h != input->height;
}
