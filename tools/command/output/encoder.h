/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Opens the encoders, with settings that keep sparks and smoke. */

#pragma once

#include "plan/format.h"

/* `flags` are the AV_CODEC_FLAG_ values that the muxer needs. */
AVCodecContext *encoder_open_video (
    const OutputFormat *format, gdouble quality, gint flags);
AVCodecContext *encoder_open_audio (const OutputFormat *format, gint flags);

/* Mends what FFmpeg is known to write wrongly. */
void encoder_fix_packet (const AVCodecContext *encoder,
    const AVOutputFormat *muxer, AVPacket *packet);
