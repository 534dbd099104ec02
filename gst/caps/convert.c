/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "convert.h"

#include "frame.h"

static const gchar *const hdr_fields[] = { "mastering-display-info",
  "content-light-level" };

GstCaps *
gst_dissolve_caps_convert (const GstCaps *caps, GstCaps *formats)
{
  g_autoptr (GstCaps) open = gst_caps_new_empty ();

  for (guint i = 0; i < gst_caps_get_size (caps); i++) {
    GstStructure *structure =
        gst_structure_copy (gst_caps_get_structure (caps, i));

    gst_structure_remove_fields (
        structure, "format", "colorimetry", "chroma-site", NULL);
    for (gsize field = 0; field < G_N_ELEMENTS (hdr_fields); field++)
      gst_structure_remove_field (structure, hdr_fields[field]);
    open = gst_caps_merge_structure_full (open, structure,
        gst_caps_features_copy (gst_caps_get_features (caps, i)));
  }
  return gst_caps_intersect_full (open, formats, GST_CAPS_INTERSECT_FIRST);
}

void
gst_dissolve_caps_prefer (
    GstCaps **caps, const gchar *field, const gchar *value)
{
  if (!value)
    return;

  g_autoptr (GstCaps) preferred =
      gst_caps_new_simple ("video/x-raw", field, G_TYPE_STRING, value, NULL);

  gst_caps_set_features (preferred, 0, gst_caps_features_new_any ());
  if (gst_caps_can_intersect (*caps, preferred))
    gst_caps_take (caps,
        gst_caps_intersect_full (*caps, preferred, GST_CAPS_INTERSECT_FIRST));
}

static const gchar *
get_field (const GstCaps *caps, const gchar *field)
{
  return gst_structure_get_string (gst_caps_get_structure (caps, 0), field);
}

void
gst_dissolve_caps_prefer_format (GstCaps **caps, const gchar *name)
{
  const DissolvePixelFormat *input = dissolve_pixel_format_find (name);
  const DissolvePixelFormat *row;

  gst_dissolve_caps_prefer (caps, "format", name);
  for (row = dissolve_pixel_formats; row->name; row++)
    if (dissolve_is_high_depth (row) == dissolve_is_high_depth (input))
      gst_dissolve_caps_prefer (caps, "format", row->name);
  for (row = dissolve_pixel_formats; row->name; row++)
    gst_dissolve_caps_prefer (caps, "format", row->name);
}

/* Between YUV and RGB, only the matrix and the range have to change. */
static GstVideoColorimetry
convert_colorimetry (const GstVideoInfo *input, gboolean to_yuv)
{
  const DissolveFrame frame = gst_dissolve_describe_video (input);
  GstVideoColorimetry color = input->colorimetry;

  if (to_yuv ? GST_VIDEO_INFO_IS_YUV (input) : GST_VIDEO_INFO_IS_RGB (input))
    return color;

  if (to_yuv) {
    color.range = GST_VIDEO_COLOR_RANGE_16_235;
    color.matrix = color.primaries == GST_VIDEO_COLOR_PRIMARIES_BT2020
        ? GST_VIDEO_COLOR_MATRIX_BT2020
        : GST_VIDEO_COLOR_MATRIX_BT709;
  } else if (dissolve_color_space_matches (
                 dissolve_color_space_of (&frame), dissolve_srgb)) {
    gst_video_colorimetry_from_string (&color, GST_VIDEO_COLORIMETRY_SRGB);
  } else {
    color.range = GST_VIDEO_COLOR_RANGE_0_255;
    color.matrix = GST_VIDEO_COLOR_MATRIX_RGB;
  }
  return color;
}

void
gst_dissolve_caps_prefer_color (GstCaps **caps, const GstCaps *input)
{
  GstVideoColorimetry chosen = { 0 };
  GstVideoInfo info;

  if (!gst_video_info_from_caps (&info, input))
    return;

  const gboolean is_yuv =
      GST_VIDEO_FORMAT_INFO_IS_YUV (gst_video_format_get_info (
          gst_video_format_from_string (get_field (*caps, "format"))));
  const GstVideoColorimetry color = convert_colorimetry (&info, is_yuv);
  g_autofree gchar *colorimetry = gst_video_colorimetry_to_string (&color);
  g_autofree gchar *chroma_site = is_yuv && GST_VIDEO_INFO_IS_YUV (&info)
      ? gst_video_chroma_site_to_string (info.chroma_site)
      : NULL;

  gst_dissolve_caps_prefer (caps, "colorimetry", colorimetry);
  gst_dissolve_caps_prefer (caps, "chroma-site", chroma_site);
  gst_dissolve_caps_prefer (caps, "interlace-mode",
      gst_video_interlace_mode_to_string (info.interlace_mode));

  /* HDR metadata is wrong for video with another transfer function. */
  gst_video_colorimetry_from_string (&chosen, get_field (*caps, "colorimetry"));
  if (chosen.transfer == info.colorimetry.transfer)
    for (gsize i = 0; i < G_N_ELEMENTS (hdr_fields); i++)
      gst_dissolve_caps_prefer (
          caps, hdr_fields[i], get_field (input, hdr_fields[i]));
}

GstCaps *
gst_dissolve_caps_choose_conversion (const GstCaps *input, GstCaps *allowed)
{
  GstCaps *caps = gst_caps_ref (allowed);
  GstVideoInfo info;

  if (gst_video_info_from_caps (&info, input)) {
    gst_dissolve_caps_prefer_format (&caps, GST_VIDEO_INFO_NAME (&info));
    gst_dissolve_caps_prefer_color (&caps, input);
  }
  return caps;
}
