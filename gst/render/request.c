/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "request.h"

#include <math.h>

gdouble
gst_dissolve_display_aspect (const GstVideoInfo *info)
{
  const gdouble pixel_aspect =
      info->par_n > 0 ? (gdouble) info->par_n / info->par_d : 1;

  return pixel_aspect * info->width / info->height;
}

/* Negative where the picture overhangs. Under a pixel a side is rounding
 * (854x480 in 16:9), and is left out. */
static gint
bar_size (gint side, gdouble filled)
{
  const gdouble bar = side * (1 - filled) / 2;

  return fabs (bar) < 1
      ? 0
      : MIN ((gint) lround (MAX (bar, -G_MAXINT / 4.0)), (side - 1) / 2);
}

GstVideoRectangle
gst_dissolve_fit (const GstDissolvePicture *input, const GstVideoInfo *output)
{
  const gdouble wider = input->framing == GST_DISSOLVE_FRAMING_STRETCH
      ? 1
      : gst_dissolve_display_aspect (input->info) /
          gst_dissolve_display_aspect (output);
  const gboolean fills_width =
      (wider > 1) == (input->framing == GST_DISSOLVE_FRAMING_CONTAIN);
  const gint x = fills_width ? 0 : bar_size (output->width, wider);
  const gint y = fills_width ? bar_size (output->height, 1 / wider) : 0;

  return (
      GstVideoRectangle){ x, y, output->width - 2 * x, output->height - 2 * y };
}

gboolean
gst_dissolve_needs_fitting (
    const GstDissolvePicture *input, const GstVideoInfo *output)
{
  const GstVideoRectangle place = gst_dissolve_fit (input, output);

  return place.x != 0 || place.y != 0 || place.w != input->info->width ||
      place.h != input->info->height;
}

gboolean
gst_dissolve_is_coded_alike (
    const GstVideoInfo *input, const GstVideoInfo *output)
{
  return input->finfo == output->finfo &&
      (GST_VIDEO_INFO_IS_RGB (input) ||
          (input->colorimetry.matrix == output->colorimetry.matrix &&
              input->colorimetry.range == output->colorimetry.range));
}

gboolean
gst_dissolve_is_sited_alike (
    const GstVideoInfo *input, const GstVideoInfo *output)
{
  return GST_VIDEO_INFO_IS_RGB (input) ||
      (GST_VIDEO_INFO_IS_YUV (output) &&
          (input->chroma_site & GST_VIDEO_CHROMA_SITE_COSITED) ==
              (output->chroma_site & GST_VIDEO_CHROMA_SITE_COSITED));
}

gboolean
gst_dissolve_is_copy (
    const GstDissolvePicture *input, const GstVideoInfo *output)
{
  return input->info && gst_dissolve_is_coded_alike (input->info, output) &&
      gst_dissolve_is_sited_alike (input->info, output) &&
      !gst_dissolve_needs_fitting (input, output);
}
