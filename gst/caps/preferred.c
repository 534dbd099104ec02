/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "preferred.h"

#include <math.h>

#include "convert.h"

static gint
fixate_side (GstStructure *structure, const gchar *field, gdouble preferred)
{
  gint side = 1;

  gst_structure_fixate_field_nearest_int (
      structure, field, (gint) CLAMP (round (preferred), 1, G_MAXINT));
  gst_structure_get_int (structure, field, &side);
  return side;
}

/* Whatever downstream leaves open keeps the video's shape. */
static void
fixate_size (GstStructure *structure, const GstVideoInfo *first)
{
  g_autoptr (GstStructure) trial = gst_structure_copy (structure);
  const gboolean keeps_size =
      fixate_side (trial, "width", first->width) == first->width &&
      fixate_side (trial, "height", first->height) == first->height;
  gint par_n = keeps_size ? first->par_n : 1,
       par_d = keeps_size ? first->par_d : 1;

  if (!gst_structure_has_field (structure, "pixel-aspect-ratio"))
    gst_structure_set (
        structure, "pixel-aspect-ratio", GST_TYPE_FRACTION, par_n, par_d, NULL);
  gst_structure_fixate_field_nearest_fraction (
      structure, "pixel-aspect-ratio", par_n, par_d);
  gst_structure_get_fraction (structure, "pixel-aspect-ratio", &par_n, &par_d);

  const DissolveFrame frame = gst_dissolve_describe_video (first);
  const gdouble shape =
      dissolve_frame_display_aspect (&frame, 0) * par_d / MAX (par_n, 1);
  const gint height = fixate_side (trial, "height", first->height);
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
rotate_upright (GstDissolveStreamInfo *stream)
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
gst_dissolve_preferred_caps_add (GstDissolvePreferredCaps *preferred,
    const GstDissolveStreamInfo *input, gboolean is_rotated)
{
  const GstVideoInfo *video = &input->video;

  if (!preferred->format) {
    *preferred = (GstDissolvePreferredCaps){ *input, video->finfo, video->fps_n,
      video->fps_d };
    if (is_rotated)
      rotate_upright (&preferred->first);
    return;
  }

  if (input->orientation != preferred->first.orientation)
    preferred->first.orientation = 0;
  add_light_level (&preferred->first.light_level, input->light_level);

  /* Unequal formats meet in the deeper one, and else in RGBA. HDR that is
   * tone-mapped has no bits to keep. */
  const gboolean is_tone_mapped = is_hdr (video) &&
      !is_hdr (&preferred->first.video) &&
      !dissolve_has_full_alpha (gst_dissolve_describe_video (video).format);
  const guint depth = GST_VIDEO_FORMAT_INFO_DEPTH (preferred->format, 0);
  if (!is_tone_mapped && GST_VIDEO_INFO_COMP_DEPTH (video, 0) > depth)
    preferred->format = video->finfo;
  else if (!is_tone_mapped && video->finfo != preferred->format && depth == 8)
    preferred->format = gst_video_format_get_info (GST_VIDEO_FORMAT_RGBA);

  /* The highest rate, but fields play rightly only at their own. */
  if ((preferred->fps_n == 0 ||
          !GST_VIDEO_INFO_IS_INTERLACED (&preferred->first.video)) &&
      gst_util_fraction_compare (
          video->fps_n, video->fps_d, preferred->fps_n, preferred->fps_d) > 0) {
    preferred->fps_n = video->fps_n;
    preferred->fps_d = video->fps_d;
  }
}

gboolean
gst_dissolve_preferred_caps_equals (
    const GstDissolvePreferredCaps *a, const GstDissolvePreferredCaps *b)
{
  const GstDissolveStreamInfo *one = &a->first, *other = &b->first;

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

static GstCaps *
caps_of (const GstDissolveStreamInfo *stream)
{
  GstCaps *caps = gst_video_info_to_caps (&stream->video);

  if (stream->mastering_display.max_display_mastering_luminance > 0)
    gst_video_mastering_display_info_add_to_caps (
        &stream->mastering_display, caps);
  if (stream->light_level.max_content_light_level > 0)
    gst_video_content_light_level_add_to_caps (&stream->light_level, caps);
  return caps;
}

GstCaps *
gst_dissolve_preferred_caps_fixate (
    const GstDissolvePreferredCaps *preferred, GstCaps *allowed)
{
  const GstVideoInfo *first = &preferred->first.video;
  const GstVideoInfo asked = colorimetry_asked (allowed);
  /* HDR would show bands in 8 bits. */
  const gboolean deepens =
      is_hdr (&asked) && !is_hdr (first) && !is_high_depth (preferred->format);
  g_autoptr (GstCaps) input = caps_of (&preferred->first);
  GstCaps *caps = gst_caps_ref (allowed);

  gst_dissolve_caps_prefer_format (
      &caps, deepens ? "P010_10LE" : preferred->format->name);
  gst_caps_take (&caps, gst_dissolve_caps_choose_conversion (input, caps));
  caps = gst_caps_make_writable (gst_caps_truncate (caps));

  GstStructure *structure = gst_caps_get_structure (caps, 0);
  fixate_size (structure, first);
  gst_structure_fixate_field_nearest_fraction (structure, "framerate",
      preferred->fps_n > 0 ? preferred->fps_n
                           : GST_DISSOLVE_FALLBACK_FRAME_RATE,
      preferred->fps_n > 0 ? preferred->fps_d : 1);

  if (GST_VIDEO_INFO_IS_INTERLACED (first) &&
      GST_VIDEO_INFO_FIELD_ORDER (first) != GST_VIDEO_FIELD_ORDER_UNKNOWN &&
      g_strcmp0 (gst_structure_get_string (structure, "interlace-mode"),
          "progressive") != 0)
    gst_dissolve_caps_prefer (&caps, "field-order",
        gst_video_field_order_to_string (GST_VIDEO_INFO_FIELD_ORDER (first)));
  return gst_caps_fixate (caps);
}
