/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Decodes a file's video or its audio. Each decoder has a demuxer of its own,
 * so neither stream has to be buffered while the other is read. */

#pragma once

#include "demuxer.h"

typedef struct
{
  Demuxer *demuxer;
  AVStream *stream;
  AVCodecContext *context;

  /* Where the packets that were sent end, and the frames that were returned. */
  gint64 packets_end, frames_end;
  gint64 error_time; /* `packets_end` at the last error */
  gboolean has_frames, has_errors;
} Decoder;

Decoder *decoder_open (const gchar *path, enum AVMediaType type);
void decoder_free (Decoder *decoder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Decoder, decoder_free)

/* The next frame, with its `pts` in nanoseconds, or NULL at the end. Damage
 * gives a warning, or an error if the stream does not recover from it. */
AVFrame *decoder_read (Decoder *decoder);
