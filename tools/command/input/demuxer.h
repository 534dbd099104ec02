/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads the packets of one local file, and chooses its video and audio
 * streams. */

#pragma once

#include "base/ffmpeg.h"

typedef struct
{
  const gchar *path;
  AVFormatContext *context;
  AVStream *video, *audio; /* there may be no audio */
  gboolean is_broadcast; /* it may be cut or joined at any byte */

  /* For closing jumps in the timestamps. */
  gint64 offset;
  gint64 next_video, next_audio;
} Demuxer;

/* What FFmpeg takes the file for, by its contents alone, or NULL. */
const AVInputFormat *demuxer_probe (const gchar *path);

Demuxer *demuxer_open (const gchar *path);
void demuxer_free (Demuxer *demuxer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Demuxer, demuxer_free)

/* The next packet of any stream, or NULL at the end. */
AVPacket *demuxer_read (Demuxer *demuxer);
void demuxer_warn_of_other_streams (const Demuxer *demuxer);

/* Converts a timestamp or a duration to nanoseconds. */
static inline gint64
stream_time (const AVStream *stream, gint64 ticks)
{
  return av_rescale_q_rnd (ticks, stream->time_base, TIME_BASE,
      AV_ROUND_NEAR_INF | AV_ROUND_PASS_MINMAX);
}
