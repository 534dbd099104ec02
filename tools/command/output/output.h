/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "render/render.h"

/* encoder.c: opens the encoders, with settings that keep sparks and smoke. */

/* `flags` are the AV_CODEC_FLAG_ values that the muxer needs. */
AVCodecContext *encoder_open_video (
    const OutputFormat *format, gdouble quality, gint flags);
AVCodecContext *encoder_open_audio (const OutputFormat *format, gint flags);

/* Mends what FFmpeg is known to write wrongly. */
void encoder_fix_packet (const AVCodecContext *encoder,
    const AVOutputFormat *muxer, AVPacket *packet);

/* file.c: the output is written under another name, and takes its own once it
 * is whole. A failure or a signal removes it. There is one in a process. */

/* Fails if a file exists at that path and may not be replaced. */
void output_file_check (const Project *project, const gchar *path);

/* Fails unless the output may be written. Call it before any thread starts.
 * Returns the path to write to. */
const gchar *output_file_begin (const Project *project);
void output_file_finish (const Options *options);

/* writer.c */

/* Renders the project, and encodes its video and audio into that file. */
void write_reel (const Project *project, const gchar *path);

/* sheet.c */

/* Draws each look on the first two clips, into one PNG. It sets the project's
 * format. */
void write_sheet (Project *project, const gchar *path);

/* window.c */

/* Renders the project, and plays it through GStreamer's sinks. Closing the
 * window ends the program. */
void play_reel (const Project *project);
