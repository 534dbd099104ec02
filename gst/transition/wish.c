/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "wish.h"

#include <math.h>

static GstCaps *
prefer (GstCaps *caps, const gchar *field, const gchar *value)
{
  if (!value)
    return caps;

  g_autoptr (GstCaps) wish =
      gst_caps_new_simple ("video/x-raw", field, G_TYPE_STRING, value, NULL);
  gst_caps_set_features (wish, 0, gst_caps_features_new_any ());
  if (gst_caps_can_intersect (caps, wish))
    gst_caps_take (
        &caps, gst_caps_intersect_full (caps, wish, GST_CAPS_INTERSECT_FIRST));
  return caps;
}

static gint
fixate_side (GstStructure *structure, const gchar *field, gdouble wish)
{
  gint side = 1;

  gst_structure_fixate_field_nearest_int (
      structure, field, (gint) CLAMP (round (wish), 1, G_MAXINT));
  gst_structure_get_int (structure, field, &side);
  return side;
}

/* Whatever downstream leaves open keeps the picture's shape. */
static void
fixate_size (GstStructure *structure, const GstVideoInfo *lead)
{
  g_autoptr (GstStructure) trial = gst_structure_copy (structure);
  const gboolean keeps_size =
      fixate_side (trial, "width", lead->width) == lead->width &&
      fixate_side (trial, "height", lead->height) == lead->height;
  gint par_n = keeps_size ? lead->par_n : 1,
       par_d = keeps_size ? lead->par_d : 1;

  if (!gst_structure_has_field (structure, "pixel-aspect-ratio"))
    gst_structure_set (
        structure, "pixel-aspect-ratio", GST_TYPE_FRACTION, par_n, par_d, NULL);
  gst_structure_fixate_field_nearest_fraction (
      structure, "pixel-aspect-ratio", par_n, par_d);
  gst_structure_get_fraction (structure, "pixel-aspect-ratio", &par_n, &par_d);

  const DissolveFrame frame = gst_dissolve_describe_video (lead);
  const gdouble shape =
      dissolve_frame_display_aspect (&frame, 0) * par_d / MAX (par_n, 1);
  const gint height = fixate_side (trial, "height", lead->height);
  const gint width = fixate_side (structure, "width", height * shape);
  fixate_side (structure, "height",
      fabs (width - height * shape) < 1 ? height : width / shape);
}

static DissolveColorSpace
color_space_of (const GstVideoInfo *video)
{
  const DissolveFrame frame = gst_dissolve_describe_video (video);

  return dissolve_color_space_of (&frame);
}

static gboolean
is_high_depth (const GstVideoFormatInfo *format)
{
  return GST_VIDEO_FORMAT_INFO_DEPTH (format, 0) > 8;
}

static gboolean
is_hdr (const GstVideoInfo *video)
{
  return dissolve_color_space_is_hdr (color_space_of (video));
}

/* With an unknown transfer if it is left open. */
static GstVideoInfo
colorimetry_asked (const GstCaps *caps)
{
  GstVideoInfo asked = { 0 };

  gst_video_colorimetry_from_string (&asked.colorimetry,
      gst_structure_get_string (
          gst_caps_get_structure (caps, 0), "colorimetry"));
  return asked;
}

static void
turn_upright (GstDissolveStreamInfo *stream)
{
  const GstVideoInfo stored = stream->video;
  GstVideoInfo *video = &stream->video;

  if (stream->orientation & DISSOLVE_ORIENT_TRANSPOSE) {
    video->width = stored.height;
    video->height = stored.width;
    video->par_n = stored.par_d;
    video->par_d = MAX (stored.par_n, 1);
    /* Fields are rows. */
    video->interlace_mode = GST_VIDEO_INTERLACE_MODE_PROGRESSIVE;
  }
  stream->orientation = 0;
}

static void
add_light_level (
    GstVideoContentLightLevel *level, GstVideoContentLightLevel other)
{
  if (level->max_content_light_level == 0)
    return;
  level->max_content_light_level =
      MAX (level->max_content_light_level, other.max_content_light_level);
  level->max_frame_average_light_level =
      MAX (level->max_frame_average_light_level,
          other.max_frame_average_light_level);
}

void
gst_dissolve_wish_add (GstDissolveWish *wish,
    const GstDissolveStreamInfo *input, gboolean is_turned)
{
  const GstVideoInfo *video = &input->video;

  if (!wish->format) {
    *wish =
        (GstDissolveWish){ *input, video->finfo, video->fps_n, video->fps_d };
    if (is_turned)
      turn_upright (&wish->lead);
    return;
  }

  if (input->orientation != wish->lead.orientation)
    wish->lead.orientation = 0;
  add_light_level (&wish->lead.light_level, input->light_level);

  /* Unequal formats meet in the deeper one, and else in RGBA. HDR that is
   * tone-mapped has no bits to keep. */
  const gboolean is_tone_mapped = is_hdr (video) &&
      !is_hdr (&wish->lead.video) &&
      !dissolve_has_full_alpha (gst_dissolve_describe_video (video).format);
  const guint depth = GST_VIDEO_FORMAT_INFO_DEPTH (wish->format, 0);
  if (!is_tone_mapped && GST_VIDEO_INFO_COMP_DEPTH (video, 0) > depth)
    wish->format = video->finfo;
  else if (!is_tone_mapped && video->finfo != wish->format && depth == 8)
    wish->format = gst_video_format_get_info (GST_VIDEO_FORMAT_RGBA);

  /* The highest rate, but fields play rightly only at their own. */
  if ((wish->fps_n == 0 || !GST_VIDEO_INFO_IS_INTERLACED (&wish->lead.video)) &&
      gst_util_fraction_compare (
          video->fps_n, video->fps_d, wish->fps_n, wish->fps_d) > 0) {
    wish->fps_n = video->fps_n;
    wish->fps_d = video->fps_d;
  }
}

gboolean
gst_dissolve_wish_equals (const GstDissolveWish *a, const GstDissolveWish *b)
{
  const GstDissolveStreamInfo *one = &a->lead, *other = &b->lead;

  return a->format == b->format && a->fps_n == b->fps_n &&
      a->fps_d == b->fps_d && one->orientation == other->orientation &&
      GST_VIDEO_INFO_FIELD_ORDER (&one->video) ==
      GST_VIDEO_INFO_FIELD_ORDER (&other->video) &&
      gst_video_mastering_display_info_is_equal (
          &one->mastering_display, &other->mastering_display) &&
      gst_video_content_light_level_is_equal (
          &one->light_level, &other->light_level) &&
      (!a->format || gst_video_info_is_equal (&one->video, &other->video));
}

/* Failing the wish itself, the first in the table that is deep enough. */
static GstCaps *
prefer_format (GstCaps *caps, const GstVideoFormatInfo *wish)
{
  const DissolvePixelFormat *row;

  caps = prefer (caps, "format", wish->name);
  for (row = dissolve_pixel_formats; row->name; row++)
    if (is_high_depth (wish) && dissolve_is_high_depth (row))
      caps = prefer (caps, "format", row->name);
  for (row = dissolve_pixel_formats; row->name; row++)
    caps = prefer (caps, "format", row->name);
  return caps;
}

/* NULL where the format's default will do. */
static gchar *
choose_colorimetry (const GstVideoInfo *lead, gboolean is_yuv)
{
  GstVideoColorimetry colorimetry = lead->colorimetry;

  if (is_yuv != GST_VIDEO_INFO_IS_YUV (lead)) {
    if (dissolve_color_space_matches (color_space_of (lead), dissolve_srgb))
      return NULL;
    colorimetry.range =
        is_yuv ? GST_VIDEO_COLOR_RANGE_16_235 : GST_VIDEO_COLOR_RANGE_0_255;
    colorimetry.matrix = GST_VIDEO_COLOR_MATRIX_RGB;
    if (is_yuv)
      colorimetry.matrix =
          colorimetry.primaries == GST_VIDEO_COLOR_PRIMARIES_BT2020
          ? GST_VIDEO_COLOR_MATRIX_BT2020
          : GST_VIDEO_COLOR_MATRIX_BT709;
  }
  return gst_video_colorimetry_to_string (&colorimetry);
}

/* They describe the lead's values, so they go if those are converted. */
static GstCaps *
prefer_hdr_fields (GstCaps *caps, const GstDissolveStreamInfo *lead)
{
  g_autofree gchar *display =
      lead->mastering_display.max_display_mastering_luminance > 0
      ? gst_video_mastering_display_info_to_string (&lead->mastering_display)
      : NULL;
  g_autofree gchar *level = lead->light_level.max_content_light_level > 0
      ? gst_video_content_light_level_to_string (&lead->light_level)
      : NULL;

  if (colorimetry_asked (caps).colorimetry.transfer !=
      lead->video.colorimetry.transfer)
    return caps;
  return prefer (prefer (caps, "mastering-display-info", display),
      "content-light-level", level);
}

GstCaps *
gst_dissolve_wish_choose_caps (const GstDissolveWish *wish, GstCaps *allowed)
{
  const GstVideoInfo *lead = &wish->lead.video;
  const GstVideoInfo asked = colorimetry_asked (allowed);
  /* HDR would show bands in 8 bits. */
  const gboolean deepens =
      is_hdr (&asked) && !is_hdr (lead) && !is_high_depth (wish->format);
  GstCaps *caps = prefer_format (gst_caps_ref (allowed),
      deepens ? gst_video_format_get_info (GST_VIDEO_FORMAT_P010_10LE)
              : wish->format);

  caps = prefer (caps, "interlace-mode",
      gst_video_interlace_mode_to_string (lead->interlace_mode));
  caps = gst_caps_make_writable (gst_caps_truncate (caps));

  GstStructure *structure = gst_caps_get_structure (caps, 0);
  fixate_size (structure, lead);
  gst_structure_fixate_field_nearest_fraction (structure, "framerate",
      wish->fps_n > 0 ? wish->fps_n : GST_DISSOLVE_FALLBACK_FRAME_RATE,
      wish->fps_n > 0 ? wish->fps_d : 1);

  const gboolean is_yuv = GST_VIDEO_FORMAT_INFO_IS_YUV (
      gst_video_format_get_info (gst_video_format_from_string (
          gst_structure_get_string (structure, "format"))));
  const gboolean has_order = GST_VIDEO_INFO_IS_INTERLACED (lead) &&
      GST_VIDEO_INFO_FIELD_ORDER (lead) != GST_VIDEO_FIELD_ORDER_UNKNOWN &&
      g_strcmp0 (gst_structure_get_string (structure, "interlace-mode"),
          "progressive") != 0;
  g_autofree gchar *colorimetry = choose_colorimetry (lead, is_yuv);
  g_autofree gchar *chroma_site = is_yuv && GST_VIDEO_INFO_IS_YUV (lead)
      ? gst_video_chroma_site_to_string (lead->chroma_site)
      : NULL;

  if (has_order)
    caps = prefer (caps, "field-order",
        gst_video_field_order_to_string (GST_VIDEO_INFO_FIELD_ORDER (lead)));
  caps = prefer (
      prefer (caps, "colorimetry", colorimetry), "chroma-site", chroma_site);
  return gst_caps_fixate (prefer_hdr_fields (caps, &wish->lead));
}
