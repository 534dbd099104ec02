/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "project.h"

#include <libavutil/avstring.h>

/* clang-format off */
static const Codec
    h264 = { "H.264", { "libx264", "libopenh264", "mpeg4" }, AV_PIX_FMT_YUV420P },
    /* Few players take 10-bit H.264. */
    h265 = { "H.265", { "libx265", "libx264", "libopenh264" }, AV_PIX_FMT_YUV420P10 },
    vp9 = { "VP9", { "libvpx-vp9", "libsvtav1", "libaom-av1" }, AV_PIX_FMT_YUV420P },
    deep_vp9 = { "VP9", { "libvpx-vp9", "libsvtav1", "libaom-av1" }, AV_PIX_FMT_YUV420P10 },
    alpha_vp9 = { "VP9", { "libvpx-vp9", "libvpx" }, AV_PIX_FMT_YUVA420P },
    prores = { "ProRes", { "prores_ks", "prores_aw" }, AV_PIX_FMT_YUVA444P10 },
    aac = { "AAC", { "aac", "libfdk_aac" }, AV_PIX_FMT_NONE },
    opus = { "Opus", { "libopus", "libvorbis" }, AV_PIX_FMT_NONE };
/* clang-format on */

static const Container containers[] = {
  { ".mp4", "mp4", &h264, &h265, .audio = &aac },
  { ".m4v", "mp4", &h264, &h265, .audio = &aac },
  { ".mov", "mov", &h264, &h265, &prores, .audio = &aac },
  { ".mkv", "matroska", &h264, &h265, .audio = &aac },
  { ".webm", "webm", &vp9, &deep_vp9, &alpha_vp9, .audio = &opus },
};

static Container
find_container (const gchar *path)
{
  g_autofree gchar *name = g_ascii_strdown (path, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (containers); i++)
    if (g_str_has_suffix (name, containers[i].extension))
      return containers[i];
  fail_usage (path, "an output must end in .mp4, .m4v, .mov, .mkv or .webm");
}

static void
set_encoder (Container *container, const gchar *name)
{
  const AVCodec *encoder = avcodec_find_encoder_by_name (name);
  const AVOutputFormat *muxer = av_guess_format (container->muxer, NULL, NULL);

  if (!encoder || encoder->type > AVMEDIA_TYPE_AUDIO)
    fail_usage ("--encoder",
        "FFmpeg has no video or audio encoder \"%s\"; `ffmpeg -encoders` lists them",
        name);
  /* FFmpeg's lists for Matroska and QuickTime are incomplete, so their muxers
   * decide. But QuickTime's would write raw video that nothing can read. */
  if (encoder->id == AV_CODEC_ID_RAWVIDEO ||
      (av_match_name (container->muxer, "mp4,webm") &&
          avformat_query_codec (muxer, encoder->id, FF_COMPLIANCE_NORMAL) == 0))
    fail_usage ("--encoder", "a %s file cannot hold what %s writes",
        container->extension, name);
  if (encoder->type == AVMEDIA_TYPE_VIDEO)
    container->video_encoder = encoder;
  else
    container->audio_encoder = encoder;
}

Container
container_choose (const Options *options)
{
  Container container = find_container (options->output);

  for (gchar **name = options->encoders; name && *name; name++)
    set_encoder (&container, *name);
  if (options->keeps_alpha && !container.alpha_video)
    fail_usage ("--alpha", "only a .mov or a .webm can be transparent");
  if (options->keeps_alpha && !container_keeps_alpha (&container))
    fail_usage ("--alpha", "%s cannot keep it", container.video_encoder->name);
  return container;
}

gboolean
container_keeps_alpha (const Container *container)
{
  if (!container->alpha_video || !container->video_encoder)
    return container->alpha_video != NULL;
  return video_format_has_alpha (
      &(VideoFormat){ .pixels = encoder_choose_pixels (container->video_encoder,
                          container->alpha_video->pixels) });
}

const AVCodec *
codec_find_encoder (const Codec *codec)
{
  for (const gchar *const *name = codec->encoders; *name; name++) {
    const AVCodec *encoder = avcodec_find_encoder_by_name (*name);

    if (encoder && name != codec->encoders)
      warn (NULL, "this FFmpeg has no %s, so %s is used", *codec->encoders,
          *name);
    if (encoder)
      return encoder;
  }
  fail (NULL, "this FFmpeg has no %s encoder, such as %s", codec->name,
      *codec->encoders);
}

enum AVPixelFormat
encoder_choose_pixels (const AVCodec *encoder, enum AVPixelFormat wanted)
{
  const gint *formats = codec_get_formats (encoder);
  const enum AVPixelFormat best = formats
      ? avcodec_find_best_pix_fmt_of_list (formats, wanted, TRUE, NULL)
      : wanted;

  if (av_pix_fmt_desc_get (best)->flags & AV_PIX_FMT_FLAG_HWACCEL)
    fail_usage (
        "--encoder", "%s takes only frames that are on a GPU", encoder->name);
  return best;
}
