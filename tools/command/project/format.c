/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "project.h"

#define MIN_SIDE 16
#define FPS_OF_IMAGES 30
#define SURROUND_CHANNELS 6

/* A reel has one background: the first look's, if that was saved with one. */
static gboolean
wants_alpha (const Options *options, const Clip *clips, const Looks *looks)
{
  if (options->keeps_alpha)
    return TRUE;
  if (looks->at->background_color != 0 ||
      looks_is_assigned (looks, "background-color"))
    return !dissolve_look_is_opaque (looks->at);

  const Clip *last = &clips[options->n_inputs - 1];
  return video_format_has_alpha (&last->video) && clip_is_transparent (clips) &&
      (last == clips || clip_is_transparent (last));
}

static void
choose_encoder (OutputFormat *format, const Container *container,
    const Clip *first, gboolean has_alpha)
{
  const gboolean is_deep = video_format_is_deep (&first->video) &&
      (first->type == SOURCE_VIDEO || video_format_is_hdr (&first->video));
  const Codec *opaque = is_deep ? container->deep_video : container->video;
  const Codec *codec = has_alpha ? container->alpha_video : opaque;

  format->video_encoder = container->video_encoder ? container->video_encoder
                                                   : codec_find_encoder (codec);
  format->video.pixels =
      encoder_choose_pixels (format->video_encoder, codec->pixels);
  if (is_deep && !video_format_is_deep (&format->video))
    warn (first->path, "it is cut to 8 bits and SDR, as %s%s has no more",
        format->video_encoder->name, has_alpha ? " with alpha" : "");
}

static void
choose_size (VideoFormat *video, const Options *options, const Clip *first)
{
  const VideoFormat upright =
      video_format_orient (first->video, first->orientation);
  const gint width = options->width ? options->width : upright.width;
  const gint height = options->width ? options->height : upright.height;

  video->width = MAX (width & ~1, MIN_SIDE);
  video->height = MAX (height & ~1, MIN_SIDE);
  video->pixel_aspect =
      options->width ? av_make_q (1, 1) : upright.pixel_aspect;
  if (options->width && options->output &&
      (video->width != width || video->height != height))
    fail_usage ("--size", "the sides of a video must be even, and %d or more",
        MIN_SIDE);
}

/* Programs guess an untagged matrix in different ways. If the output is
 * untagged too, each shows it as it shows the inputs. */
static gboolean
may_stay_untagged (VideoFormat video, const Clip *clips, guint n_clips)
{
  video.matrix = AVCOL_SPC_UNSPECIFIED;
  for (guint i = 0; i < n_clips; i++)
    if (video_format_is_rgb (&clips[i].video) ||
        clips[i].video.matrix != AVCOL_SPC_UNSPECIFIED ||
        video_format_get_matrix (&clips[i].video) !=
            video_format_get_matrix (&video))
      return FALSE;
  return TRUE;
}

/* The first clip's, so that its frames pass unchanged, where that can be. */
static void
choose_color (OutputFormat *format, const Clip *clips, guint n_clips)
{
  const VideoFormat *first = &clips->video;
  VideoFormat *video = &format->video;
  const gboolean is_hdr = video_format_is_hdr (first);
  const gboolean loses_depth =
      video_format_is_deep (first) && !video_format_is_deep (video);

  video->primaries = AVCOL_PRI_BT709;
  video->transfer = AVCOL_TRC_BT709;
  video->matrix = AVCOL_SPC_BT709;
  /* Many players ignore a tag of full range. */
  video->is_full_range = video_format_is_rgb (video) ||
      (format->video_encoder && format->video_encoder->id == AV_CODEC_ID_MJPEG);
  if (!format->video_encoder || loses_depth ||
      (video_format_is_rgb (first) && !is_hdr))
    return;

  video->primaries = video_format_get_color_space (first).primaries;
  if (first->transfer > AVCOL_TRC_RESERVED)
    video->transfer = first->transfer;
  video->matrix = video_format_get_matrix (first);
  if (first->pixels == video->pixels)
    video->chroma_location = first->chroma_location;
  if (first->primaries == AVCOL_PRI_UNSPECIFIED &&
      first->transfer == AVCOL_TRC_UNSPECIFIED &&
      may_stay_untagged (*video, clips, n_clips)) {
    video->primaries = AVCOL_PRI_UNSPECIFIED;
    video->transfer = AVCOL_TRC_UNSPECIFIED;
    video->matrix = AVCOL_SPC_UNSPECIFIED;
  }
}

static HdrMetadata
choose_hdr_metadata (const Clip *clips, guint n_clips)
{
  HdrMetadata hdr = clips->hdr;

  for (guint i = 1; i < n_clips; i++) {
    hdr.light.MaxCLL = MAX (hdr.light.MaxCLL, clips[i].hdr.light.MaxCLL);
    hdr.light.MaxFALL = MAX (hdr.light.MaxFALL, clips[i].hdr.light.MaxFALL);
  }
  return hdr;
}

static AVRational
choose_frame_rate (const Options *options, const Clip *clips)
{
  AVRational rate = { 0, 1 };

  if (options->fps.num > 0)
    return options->fps;
  for (guint i = 0; i < options->n_inputs; i++)
    if ((av_q2d (rate) < SLOWEST_RATE || options->takes_highest_fps) &&
        av_cmp_q (clips[i].frame_rate, rate) > 0)
      rate = clips[i].frame_rate;
  return av_q2d (rate) >= 1 ? rate : av_make_q (FPS_OF_IMAGES, 1);
}

/* 5.1 only if all the audio is, as stereo would be left in two of six
 * speakers. */
static AVChannelLayout
choose_layout (const Clip *clips, guint n_clips)
{
  AVChannelLayout layout = { 0 };
  gint channels = 0;

  for (guint i = 0; i < n_clips; i++)
    if (clips[i].channels >= SURROUND_CHANNELS && channels != 2)
      channels = SURROUND_CHANNELS;
    else if (clips[i].channels > 0)
      channels = 2;

  for (guint i = 0; i < n_clips; i++)
    if (clips[i].channels > channels)
      warn (clips[i].path, "its %d channels are mixed down to %d",
          clips[i].channels, channels);
  av_channel_layout_default (&layout, channels);
  return layout;
}

OutputFormat
output_format_choose (const Options *options, const Container *container,
    const Clip *clips, const Looks *looks)
{
  OutputFormat format = { .video.pixels = AV_PIX_FMT_YUV420P };
  const gboolean has_alpha = container && container_keeps_alpha (container) &&
      wants_alpha (options, clips, looks);

  if (container)
    choose_encoder (&format, container, clips, has_alpha);
  format.background =
      looks->at->background_color | (has_alpha ? 0 : OPAQUE_BLACK);
  choose_size (&format.video, options, clips);
  choose_color (&format, clips, options->n_inputs);
  if (video_format_is_hdr (&format.video))
    format.hdr = choose_hdr_metadata (clips, options->n_inputs);
  format.frame_rate = choose_frame_rate (options, clips);

  format.layout = choose_layout (clips, options->n_inputs);
  if (container && format.layout.nb_channels > 0)
    format.audio_encoder = container->audio_encoder
        ? container->audio_encoder
        : codec_find_encoder (container->audio);
  return format;
}
