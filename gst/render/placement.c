/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "placement.h"

#include <math.h>

#include "coding.h"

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

static GstVideoRectangle
fit (const GstDissolvePicture *input, const GstVideoInfo *output)
{
  const gdouble wider = input->framing == GST_DISSOLVE_FRAMING_STRETCH
      ? 1
      : gst_dissolve_display_aspect (input->info, input->turn) /
          gst_dissolve_display_aspect (output, 0);
  const gboolean fills_width =
      (wider > 1) == (input->framing == GST_DISSOLVE_FRAMING_CONTAIN);
  const gint x = fills_width ? 0 : bar_size (output->width, wider);
  const gint y = fills_width ? bar_size (output->height, 1 / wider) : 0;

  return (
      GstVideoRectangle){ x, y, output->width - 2 * x, output->height - 2 * y };
}

static GstDissolveFields
fields_of (const GstDissolvePicture *input, const GstDissolvePicture *output)
{
  const GstVideoInfo *in = input->info, *out = output->info;
  const gboolean keeps_rows = !(input->turn & TURN_SIDEWAYS) &&
      (!input->is_warped ||
          (input->unwarp.rows[1][0] == 0 && input->unwarp.rows[2][0] == 0));
  const gboolean keeps_time = !input->is_held &&
      (in->fps_n == 0 ||
          gst_util_fraction_compare (
              in->fps_n, in->fps_d, out->fps_n, out->fps_d) == 0);

  if (input->scan == GST_DISSOLVE_SCAN_PROGRESSIVE)
    return GST_DISSOLVE_FIELDS_NONE;
  return output->scan != GST_DISSOLVE_SCAN_PROGRESSIVE && keeps_rows &&
          keeps_time
      ? GST_DISSOLVE_FIELDS_BOTH
      : GST_DISSOLVE_FIELDS_ONE;
}

GstDissolveSampling
gst_dissolve_sampling (
    const GstVideoFormatInfo *format, guint component, GstVideoChromaSite site)
{
  const gdouble across = 1 << GST_VIDEO_FORMAT_INFO_W_SUB (format, component),
                down = 1 << GST_VIDEO_FORMAT_INFO_H_SUB (format, component);

  return (GstDissolveSampling){ { across, down },
    { site & GST_VIDEO_CHROMA_SITE_H_COSITED ? 0.5 : across / 2,
        site & GST_VIDEO_CHROMA_SITE_V_COSITED ? 0.5 : down / 2 } };
}

static gboolean
is_sampled_alike (const GstVideoFormatInfo *format, GstVideoChromaSite site,
    const GstVideoInfo *output)
{
  const GstDissolveSampling a = gst_dissolve_sampling (format, 1, site);
  const GstDissolveSampling b =
      gst_dissolve_sampling (output->finfo, 1, output->chroma_site);

  return GST_VIDEO_FORMAT_INFO_IS_RGB (format) ||
      (a.step[0] == b.step[0] && a.step[1] == b.step[1] &&
          a.site[0] == b.site[0] && a.site[1] == b.site[1]);
}

/* The burn itself can only enlarge, with plain bilinear filtering. */
static gboolean
needs_resampling (const GstDissolvePlacement *placement,
    const GstDissolvePicture *input, const GstDissolvePicture *output)
{
  const GstVideoInfo *info = input->info;
  const gboolean is_shrunk =
      placement->place.w < info->width || placement->place.h < info->height;

  if (input->turn || input->is_warped || input->is_padded || is_shrunk ||
      placement->fields == GST_DISSOLVE_FIELDS_ONE)
    return TRUE;
  if (placement->fields == GST_DISSOLVE_FIELDS_BOTH &&
      (placement->is_moved || input->scan != output->scan))
    return TRUE;
  if (placement->packing == PACKED_IN_PAIRS)
    return placement->is_moved ||
        !is_sampled_alike (info->finfo, info->chroma_site, output->info);
  return placement->packing == PACKED_WITH_ALPHA && placement->is_moved;
}

GstDissolvePlacement
gst_dissolve_place (
    const GstDissolvePicture *input, const GstDissolvePicture *output)
{
  const GstVideoInfo *info = input->info;

  if (!info)
    return (GstDissolvePlacement){ 0 };

  const GstVideoRectangle place = fit (input, output->info);
  GstDissolvePlacement placement = {
    .place = place,
    .fields = fields_of (input, output),
    .has_bars = place.x > 0 || place.y > 0,
    .is_moved = input->turn || input->is_warped || place.x != 0 ||
        place.y != 0 || place.w != info->width || place.h != info->height,
    .packing = gst_dissolve_pixel_format_of (info)->packing,
    .chroma_site = info->chroma_site,
  };

  placement.is_resampled = needs_resampling (&placement, input, output);
  if (placement.is_resampled && GST_VIDEO_INFO_IS_YUV (output->info))
    placement.chroma_site = output->info->chroma_site;
  if (placement.is_resampled)
    placement.packing = gst_dissolve_unpacked (placement.packing);

  if (placement.is_moved && !placement.is_resampled)
    placement.placed = PLACED_FITTED;
  else if (!is_sampled_alike (info->finfo, placement.chroma_site, output->info))
    placement.placed = PLACED_SAME_SIZE;
  return placement;
}

gboolean
gst_dissolve_reads_as_copy (
    const GstDissolvePicture *input, const GstDissolvePicture *output)
{
  const GstDissolvePlacement placement = gst_dissolve_place (input, output);

  return input->info && placement.placed == PLACED_ALIGNED &&
      placement.packing ==
      gst_dissolve_pixel_format_of (output->info)->packing &&
      gst_dissolve_is_coded_alike (input->info, output->info);
}

gboolean
gst_dissolve_is_copy (
    const GstDissolvePicture *input, const GstDissolvePicture *output)
{
  return gst_dissolve_reads_as_copy (input, output) &&
      !gst_dissolve_place (input, output).is_resampled;
}
