/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "frame.h"

static DissolveChromaLocation
chroma_location_of (GstVideoChromaSite site)
{
  const gboolean is_left = (site & GST_VIDEO_CHROMA_SITE_H_COSITED) != 0;

  if (site & GST_VIDEO_CHROMA_SITE_V_COSITED)
    return is_left ? DISSOLVE_CHROMA_TOP_LEFT : DISSOLVE_CHROMA_TOP;
  return is_left ? DISSOLVE_CHROMA_LEFT : DISSOLVE_CHROMA_CENTER;
}

/* H.273 has no code points for Adobe RGB. */
static DissolveColor
color_of (const GstVideoInfo *info)
{
  const GstVideoColorimetry *color = &info->colorimetry;

  return (DissolveColor){
    .primaries = color->primaries == GST_VIDEO_COLOR_PRIMARIES_ADOBERGB
        ? DISSOLVE_PRIMARIES_ADOBE_RGB
        : gst_video_color_primaries_to_iso (color->primaries),
    .transfer = color->transfer == GST_VIDEO_TRANSFER_ADOBERGB
        ? DISSOLVE_TRANSFER_GAMMA22
        : gst_video_transfer_function_to_iso (color->transfer),
    .matrix = gst_video_color_matrix_to_iso (color->matrix),
    .is_full_range = color->range != GST_VIDEO_COLOR_RANGE_16_235,
    .chroma_location = chroma_location_of (info->chroma_site),
  };
}

DissolveFrame
gst_dissolve_describe_video (const GstVideoInfo *info)
{
  return (DissolveFrame){
    .format = info->finfo
        ? dissolve_pixel_format_find (GST_VIDEO_INFO_NAME (info))
        : NULL,
    .width = info->width,
    .height = info->height,
    .pixel_aspect = info->par_n > 0 ? (gdouble) info->par_n / info->par_d : 1,
    .color = color_of (info),
    .frame_rate = info->fps_n > 0 ? (gdouble) info->fps_n / info->fps_d : 0,
  };
}
