/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "target.h"

#include "report.h"

#define OPAQUE_BLACK 0xff000000
#define SHORTEST_SIDE 16
#define FPS_OF_PICTURES 30
#define SAMPLE_RATE 48000
#define SURROUND_CHANNELS 6

static gboolean
wants_alpha (const Options *options, const Clip *clips, const Looks *looks)
{
  if (looks->has_background)
    return looks->background < OPAQUE_BLACK;
  for (guint i = 0; i < options->n_inputs; i++)
    if (clips[i].has_alpha)
      return TRUE;
  return FALSE;
}

/* The first in a list that the GL can draw, or else GST_VIDEO_FORMAT_UNKNOWN.
 */
static GstVideoFormat
first_drawable (const GstCaps *drawable, const gchar *list)
{
  g_auto (GStrv) names = g_strsplit (list, " ", -1);

  for (gchar **name = names; *name; name++) {
    g_autoptr (GstCaps) caps = gst_caps_new_simple (
        "video/x-raw", "format", G_TYPE_STRING, *name, NULL);

    gst_caps_set_features (caps, 0, gst_caps_features_new_any ());
    if (gst_caps_can_intersect (caps, drawable))
      return gst_video_format_from_string (*name);
  }
  return GST_VIDEO_FORMAT_UNKNOWN;
}

/* Sets the codec and the depth too. */
static GstVideoFormat
choose_format (Target *target, gboolean has_alpha, const Clip *first,
    const GstCaps *drawable)
{
  const Container *container = target->container;

  if (!container)
    return GST_VIDEO_FORMAT_RGBA;

  const Codec *deep_codec =
      has_alpha ? container->alpha_video : container->deep_video;
  if (GST_VIDEO_INFO_COMP_DEPTH (&first->video, 0) > 8) {
    const GstVideoFormat format =
        first_drawable (drawable, has_alpha ? "ARGB64" : "I420_10LE P010_10LE");

    if (format && deep_codec->deep_formats) {
      target->codec = deep_codec;
      target->is_deep = TRUE;
      return format;
    }
    warn (first->path, "it is cut to 8 bits and SDR, as %s has no more",
        format ? "WebM with alpha" : "this OpenGL");
  }
  target->codec = has_alpha ? container->alpha_video : container->video;
  if (target->codec == &prores_4444 || !first_drawable (drawable, "I420"))
    return GST_VIDEO_FORMAT_RGBA;
  /* videoconvert would make YUV a code or two too dark. */
  return has_alpha ? GST_VIDEO_FORMAT_A420 : GST_VIDEO_FORMAT_I420;
}

static void
choose_size (const Target *target, const Options *options, const Clip *first,
    GstVideoInfo *size)
{
  const GstVideoInfo *video = &first->video;
  const gboolean is_encoded = target->codec != NULL;

  if (options->width) {
    if (is_encoded &&
        (options->width % 2 || options->height % 2 ||
            MIN (options->width, options->height) < SHORTEST_SIDE))
      fail_usage ("--size", "the sides of a video must be even, and %d or more",
          SHORTEST_SIDE);
    *size = (GstVideoInfo){
      .width = options->width, .height = options->height, .par_n = 1, .par_d = 1
    };
    return;
  }

  *size = first->is_sideways ? (GstVideoInfo){ .width = video->height,
    .height = video->width,
    .par_n = video->par_d,
    .par_d = video->par_n }
                             : *video;
  if (is_encoded) {
    size->width = MAX (GST_ROUND_DOWN_2 (size->width), SHORTEST_SIDE);
    size->height = MAX (GST_ROUND_DOWN_2 (size->height), SHORTEST_SIDE);
  }
}

static void
choose_rate (GstVideoInfo *drawn, const Options *options, const Clip *clips)
{
  drawn->fps_n = options->fps_n;
  drawn->fps_d = MAX (options->fps_d, 1);
  for (guint i = 0; i < options->n_inputs; i++) {
    const GstVideoInfo *video = &clips[i].video;

    if ((drawn->fps_n == 0 || options->takes_highest_fps) &&
        gst_util_fraction_compare (
            video->fps_n, video->fps_d, drawn->fps_n, drawn->fps_d) > 0) {
      drawn->fps_n = video->fps_n;
      drawn->fps_d = video->fps_d;
    }
  }
  if (drawn->fps_n == 0)
    drawn->fps_n = FPS_OF_PICTURES;
}

static gboolean
is_hdr (const GstVideoColorimetry *color)
{
  return color->transfer == GST_VIDEO_TRANSFER_SMPTE2084 ||
      color->transfer == GST_VIDEO_TRANSFER_ARIB_STD_B67;
}

/* The first clip's, so that its frames pass unchanged, where that can be. */
static void
choose_color (Target *target, const GstVideoInfo *first)
{
  GstVideoColorimetry *coded = &target->coded;
  const gboolean loses_depth =
      GST_VIDEO_INFO_COMP_DEPTH (first, 0) > 8 && !target->is_deep;

  *coded = first->colorimetry;
  if (!target->container || loses_depth ||
      !(GST_VIDEO_INFO_IS_YUV (first) || is_hdr (coded)) ||
      coded->transfer == GST_VIDEO_TRANSFER_UNKNOWN ||
      coded->primaries == GST_VIDEO_COLOR_PRIMARIES_UNKNOWN)
    gst_video_colorimetry_from_string (coded, GST_VIDEO_COLORIMETRY_BT709);
  if (coded->matrix == GST_VIDEO_COLOR_MATRIX_RGB)
    coded->matrix = GST_VIDEO_COLOR_MATRIX_BT2020;
  /* Many players ignore a tag of full range. */
  coded->range = GST_VIDEO_COLOR_RANGE_16_235;

  target->drawn.colorimetry = *coded;
  if (GST_VIDEO_INFO_IS_RGB (&target->drawn)) {
    target->drawn.colorimetry.matrix = GST_VIDEO_COLOR_MATRIX_RGB;
    target->drawn.colorimetry.range = GST_VIDEO_COLOR_RANGE_0_255;
  }
}

/* 5.1 only if all the sound is, as spreading stereo over it would change that.
 */
static void
choose_sound (GstAudioInfo *sound, const Options *options, const Clip *clips)
{
  gint channels = 0;

  for (guint i = 0; i < options->n_inputs; i++)
    if (clips[i].channels >= SURROUND_CHANNELS && channels != 2)
      channels = SURROUND_CHANNELS;
    else if (clips[i].channels > 0)
      channels = 2;

  for (guint i = 0; i < options->n_inputs; i++)
    if (clips[i].channels > channels)
      warn (clips[i].path, "its %d channels are mixed down to %d",
          clips[i].channels, channels);

  GstAudioChannelPosition positions[SURROUND_CHANNELS];
  gst_audio_info_init (sound);
  if (channels > 0 &&
      gst_audio_channel_positions_from_mask (
          channels, gst_audio_channel_get_fallback_mask (channels), positions))
    gst_audio_info_set_format (
        sound, GST_AUDIO_FORMAT_F32, SAMPLE_RATE, channels, positions);
}

Target
target_choose (const Options *options, const Container *container,
    const Clip *clips, const Looks *looks, const GstCaps *drawable)
{
  Target target = { .container = container };
  const gboolean has_alpha = container && container->alpha_video &&
      wants_alpha (options, clips, looks);
  const GstVideoFormat format =
      choose_format (&target, has_alpha, clips, drawable);
  GstVideoInfo size;

  target.background = looks->background | (has_alpha ? 0 : OPAQUE_BLACK);
  choose_size (&target, options, clips, &size);
  gst_video_info_set_format (&target.drawn, format, size.width, size.height);
  target.drawn.par_n = size.par_n;
  target.drawn.par_d = size.par_d;
  choose_rate (&target.drawn, options, clips);
  choose_color (&target, &clips->video);
  choose_sound (&target.sound, options, clips);
  return target;
}

GstCaps *
target_get_caps (const Target *target, const gchar *formats,
    const GstVideoColorimetry *color)
{
  const GstVideoInfo *drawn = &target->drawn;
  g_autofree gchar *text = g_strconcat (
      "video/x-raw,interlace-mode=progressive,format=(string)", formats, NULL);
  g_autofree gchar *colorimetry = gst_video_colorimetry_to_string (color);
  GstCaps *caps = gst_caps_from_string (text);

  gst_caps_set_simple (caps, "width", G_TYPE_INT, drawn->width, "height",
      G_TYPE_INT, drawn->height, "pixel-aspect-ratio", GST_TYPE_FRACTION,
      drawn->par_n, drawn->par_d, "framerate", GST_TYPE_FRACTION, drawn->fps_n,
      drawn->fps_d, "colorimetry", G_TYPE_STRING, colorimetry, NULL);
  return caps;
}
