/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* FFmpeg's headers, and what differs between its versions. */

#pragma once

#include <glib.h>
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/mastering_display_metadata.h>
#include <libavutil/pixdesc.h>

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

gboolean frame_is_interlaced (const AVFrame *frame);
void frame_set_progressive (AVFrame *frame);
/* In the time base of its stream, or 0. */
gint64 frame_get_duration (const AVFrame *frame);

/* NULL if the stream has none of that type. */
gconstpointer stream_get_side_data (
    const AVStream *stream, enum AVPacketSideDataType type);
void stream_add_side_data (AVStream *stream, enum AVPacketSideDataType type,
    gconstpointer data, gsize size);
/* Applies the cropping that the container asks for. */
void stream_crop_frame (const AVStream *stream, AVFrame *frame);

/* Its pixel or sample formats, up to a -1. NULL if it takes any. */
const gint *codec_get_formats (const AVCodec *codec);
