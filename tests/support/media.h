/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Makes media files and decodes them, with the ffmpeg and ffprobe programs. */

#pragma once

#include "frame.h"

/* What a lossy codec may change. */
#define CODEC_ERROR 24
#define TONE_LEVEL 0.5
#define SOUND_RATE 48000

/* The arguments are split as a shell would. The program must succeed. */
void ffmpeg (const gchar *arguments, ...) G_GNUC_PRINTF (1, 2);
/* What ffprobe shows of those entries must include each of the words, which
 * are like "width=64". */
void assert_probes_as (
    const gchar *path, const gchar *entries, const gchar *words);
GBytes *read_file (const gchar *path);

/* Two seconds of WebM, of one color and one tone. 0 hertz is no sound. */
void write_movie (const gchar *path, const gchar *color, gint width,
    gint height, gint fps, gint hertz);
/* An image of one color. */
void write_still (const gchar *path, gint width, gint height, guint32 argb);

/* Every frame, upright and in RGBA. Times count from the first frame. */
GPtrArray *read_frames (const gchar *path);
/* The same through filters, and with options for the input. */
GPtrArray *read_frames_with (
    const gchar *path, const gchar *options, const gchar *filters);
gdouble share_of (const Frame *frame, guint32 rgb);
guint find_likest (GPtrArray *frames, const Frame *frame);

/* The first channel, as doubles that are placed by their timestamps. It starts
 * at the time of the first frame of video. */
GArray *read_sound (const gchar *path);
/* The same, of the one channel that the filters leave. */
GArray *read_sound_with (const gchar *path, const gchar *filters);
/* It is 0 outside the sound. */
gdouble sample_at (const GArray *sound, gint64 position);
/* The amplitude of a tone in a tenth of a second. */
gdouble loudness (const GArray *sound, gdouble seconds, gint hertz);
