/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "base.h"

#include <libavutil/intreadwrite.h>

gconstpointer
stream_get_side_data (const AVStream *stream, enum AVPacketSideDataType type)
{
#if HAVE_FFMPEG_6_1
  const AVPacketSideData *found =
      av_packet_side_data_get (stream->codecpar->coded_side_data,
          stream->codecpar->nb_coded_side_data, type);

  return found ? found->data : NULL;
#else
  return av_stream_get_side_data (stream, type, NULL);
#endif
}

void
stream_add_side_data (AVStream *stream, enum AVPacketSideDataType type,
    gconstpointer data, gsize size)
{
  guint8 *copy = check_memory (av_memdup (data, size));

#if HAVE_FFMPEG_6_1
  check_memory (av_packet_side_data_add (&stream->codecpar->coded_side_data,
      &stream->codecpar->nb_coded_side_data, type, copy, size, 0));
#else
  check_av (av_stream_add_side_data (stream, type, copy, size), NULL);
#endif
}

void
stream_crop_frame (const AVStream *stream, AVFrame *frame)
{
#if HAVE_FFMPEG_7_1
  const guint32 *sides =
      stream_get_side_data (stream, AV_PKT_DATA_FRAME_CROPPING);

  if (!sides)
    return;
  frame->crop_top = AV_RL32 (sides);
  frame->crop_bottom = AV_RL32 (sides + 1);
  frame->crop_left = AV_RL32 (sides + 2);
  frame->crop_right = AV_RL32 (sides + 3);
  if (av_frame_apply_cropping (frame, AV_FRAME_CROP_UNALIGNED) < 0)
    frame->crop_top = frame->crop_bottom = frame->crop_left =
        frame->crop_right = 0;
#endif
}

const gint *
codec_get_formats (const AVCodec *codec)
{
  const gboolean is_video = codec->type == AVMEDIA_TYPE_VIDEO;
  gconstpointer formats = NULL;

#if HAVE_FFMPEG_7_1
  avcodec_get_supported_config (NULL, codec,
      is_video ? AV_CODEC_CONFIG_PIX_FORMAT : AV_CODEC_CONFIG_SAMPLE_FORMAT, 0,
      &formats, NULL);
#else
  formats = is_video ? (gconstpointer) codec->pix_fmts : codec->sample_fmts;
#endif
  return formats;
}
