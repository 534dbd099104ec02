/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* FFmpeg's headers, and what differs between its versions. */

#pragma once

#include <glib.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/mastering_display_metadata.h>
#include <libavutil/pixdesc.h>

#define HAVE_FFMPEG_6_1 (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT (60, 31, 0))
#define HAVE_FFMPEG_7_1 (LIBAVCODEC_VERSION_INT >= AV_VERSION_INT (61, 19, 0))

#if HAVE_FFMPEG_6_1
#define FRAME_IS_INTERLACED(f) (((f)->flags & AV_FRAME_FLAG_INTERLACED) != 0)
#define FRAME_SET_PROGRESSIVE(f) ((f)->flags &= ~AV_FRAME_FLAG_INTERLACED)
#define FRAME_DURATION(f) ((f)->duration)
#else
#define FRAME_IS_INTERLACED(f) ((f)->interlaced_frame)
#define FRAME_SET_PROGRESSIVE(f) ((f)->interlaced_frame = 0)
#define FRAME_DURATION(f) ((f)->pkt_duration)
#endif

/* Times are in nanoseconds, as in the core. */
#define SECOND G_GINT64_CONSTANT (1000000000)
#define TIME_BASE ((AVRational){ 1, SECOND })

static inline gdouble
to_seconds (gint64 time)
{
  return (gdouble) time / SECOND;
}

static inline void
frame_free (AVFrame *frame)
{
  av_frame_free (&frame);
}

static inline void
packet_free (AVPacket *packet)
{
  av_packet_free (&packet);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (AVFrame, frame_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (AVPacket, packet_free)

/* NULL if the stream has none of that type. */
gconstpointer stream_get_side_data (
    const AVStream *stream, enum AVPacketSideDataType type);
void stream_add_side_data (AVStream *stream, enum AVPacketSideDataType type,
    gconstpointer data, gsize size);
/* Applies the cropping that the container asks for. */
void stream_crop_frame (const AVStream *stream, AVFrame *frame);

/* Its pixel or sample formats, up to a -1. NULL if it takes any. */
const gint *codec_get_formats (const AVCodec *codec);
