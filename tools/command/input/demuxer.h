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

/* Whether it is a broadcast format, which may be cut or joined at any byte. */
gboolean demuxer_is_broadcast (const Demuxer *demuxer);
/* FALSE for cover art, thumbnails and streams of other types. */
gboolean stream_is_playable (const AVStream *stream, enum AVMediaType type);

/* Converts a timestamp or a duration to nanoseconds. */
static inline gint64
stream_time (const AVStream *stream, gint64 ticks)
{
  return av_rescale_q_rnd (ticks, stream->time_base, TIME_BASE,
      AV_ROUND_NEAR_INF | AV_ROUND_PASS_MINMAX);
}
