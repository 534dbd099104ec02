/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "light.h"

#include <math.h>

static guint8
curve_of (GstVideoTransferFunction transfer)
{
  switch (transfer) {
    case GST_VIDEO_TRANSFER_SMPTE2084:
      return CURVE_PQ;
    case GST_VIDEO_TRANSFER_ARIB_STD_B67:
      return CURVE_HLG;
    case GST_VIDEO_TRANSFER_GAMMA10:
      return CURVE_LINEAR;
    case GST_VIDEO_TRANSFER_SRGB:
    case GST_VIDEO_TRANSFER_GAMMA22:
    case GST_VIDEO_TRANSFER_ADOBERGB:
      return CURVE_SRGB;
    default:
      return CURVE_VIDEO;
  }
}

GstDissolveLight
gst_dissolve_light_of (const GstVideoInfo *info)
{
  GstDissolveLight light = { curve_of (info->colorimetry.transfer),
    info->colorimetry.primaries };

  if (light.primaries == GST_VIDEO_COLOR_PRIMARIES_UNKNOWN)
    light.primaries = gst_dissolve_light_is_hdr (light)
        ? GST_VIDEO_COLOR_PRIMARIES_BT2020
        : GST_VIDEO_COLOR_PRIMARIES_BT709;
  return light;
}

/* SD, HD and sRGB are shown on the same screens, and GStreamer tells untagged
 * SD from HD by its height alone. So they count as one. */
static GstDissolveLight
family_of (GstDissolveLight light)
{
  if (light.curve == CURVE_SRGB)
    light.curve = CURVE_VIDEO;

  switch (light.primaries) {
    case GST_VIDEO_COLOR_PRIMARIES_BT470M:
    case GST_VIDEO_COLOR_PRIMARIES_BT470BG:
    case GST_VIDEO_COLOR_PRIMARIES_SMPTE170M:
    case GST_VIDEO_COLOR_PRIMARIES_SMPTE240M:
    case GST_VIDEO_COLOR_PRIMARIES_EBU3213:
      return (GstDissolveLight){ light.curve, GST_VIDEO_COLOR_PRIMARIES_BT709 };
    default:
      return light;
  }
}

gboolean
gst_dissolve_light_is_alike (GstDissolveLight a, GstDissolveLight b)
{
  a = family_of (a);
  b = family_of (b);
  return a.curve == b.curve && a.primaries == b.primaries;
}

/* SMPTE RP 177, with D65 as the white of every set of primaries. */
static GstDissolveMatrix
to_xyz (GstDissolveLight light)
{
  const GstVideoColorPrimariesInfo *p =
      gst_video_color_primaries_get_info (light.primaries);
  GstDissolveMatrix matrix = { {
      { p->Rx, p->Gx, p->Bx },
      { p->Ry, p->Gy, p->By },
      { 1 - p->Rx - p->Ry, 1 - p->Gx - p->Gy, 1 - p->Bx - p->By },
  } };
  const GstDissolveMatrix inverse = gst_dissolve_matrix_invert (matrix);
  gdouble shares[3] = { 0.3127, 0.3290, 0.3583 };

  gst_dissolve_matrix_apply (&inverse, shares);
  for (gint row = 0; row < 3; row++)
    for (gint column = 0; column < 3; column++)
      matrix.rows[row][column] *= shares[column];
  return matrix;
}

GstDissolveMatrix
gst_dissolve_light_get_gamut_matrix (GstDissolveLight from, GstDissolveLight to)
{
  return gst_dissolve_matrix_then (
      to_xyz (from), gst_dissolve_matrix_invert (to_xyz (to)));
}

void
gst_dissolve_light_from_effect (GstDissolveLight light, gdouble rgb[3])
{
  if (!gst_dissolve_light_is_hdr (light))
    return;

  const gboolean is_pq = light.curve == CURVE_PQ;
  const GstDissolveMatrix gamut =
      gst_dissolve_light_get_gamut_matrix (GST_DISSOLVE_LIGHT_SRGB, light);

  for (gint i = 0; i < 3; i++)
    rgb[i] =
        gst_video_transfer_function_decode (GST_VIDEO_TRANSFER_SRGB, rgb[i]) *
        WHITE_NITS / (is_pq ? PQ_PEAK_NITS : HLG_PEAK_NITS);
  gst_dissolve_matrix_apply (&gamut, rgb);

  const gdouble luminance =
      HLG_RED * rgb[0] + HLG_GREEN * rgb[1] + HLG_BLUE * rgb[2];
  const gdouble gain =
      is_pq || luminance <= 0 ? 1 : pow (luminance, 1 / HLG_GAMMA - 1);

  for (gint i = 0; i < 3; i++)
    rgb[i] = gst_video_transfer_function_encode (
        is_pq ? GST_VIDEO_TRANSFER_SMPTE2084 : GST_VIDEO_TRANSFER_ARIB_STD_B67,
        MAX (gain * rgb[i], 0));
}
