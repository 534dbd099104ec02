/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Running the project's programs as a user would, with files to give them, and
 * ways to judge what they write. */

#pragma once

#include <gio/gio.h>

#include "frame.h"

#define COMMAND "tools/command/gst-dissolve"

/* What a lossy codec may change. */
#define CODEC_ERROR 24
#define TONE_LEVEL 0.5

/* The program is a path in the build folder. Its arguments are split as a shell
 * would, and no variable tells it where the plugin or GL is. */
GSubprocess *start_program (const gchar *program, const gchar *arguments);
/* It must exit with that status, and have said that; "" means nothing at all.
 */
void finish_program (GSubprocess *program, gint status, const gchar *says);
void run_command (gint status, const gchar *says, const gchar *arguments, ...)
    G_GNUC_PRINTF (3, 4);

/* Two seconds of WebM, of one color and one tone. 0 hertz is no sound. */
void write_movie (const gchar *path, const gchar *color, gint width,
    gint height, gint fps, gint hertz);
/* Runs a launch line, which writes a file. */
void write_with (const gchar *launch, ...) G_GNUC_PRINTF (1, 2);
/* A PNG of one color. */
void write_still (const gchar *path, gint width, gint height, guint32 argb);

/* In RGBA. */
GPtrArray *read_frames (const gchar *path);
/* What the file's decoder gives, for "video" or "audio", has these fields. */
void assert_decodes_as (
    const gchar *path, const gchar *kind, const gchar *fields);
gdouble share_of (const Frame *frame, guint32 rgb);
guint find_likest (GPtrArray *frames, const Frame *frame);

#define SOUND_RATE 8000

/* Mono doubles, of which the first is at time 0. */
GArray *read_sound (const gchar *path);
/* The amplitude of a tone in a tenth of a second. */
gdouble loudness (const GArray *sound, gdouble seconds, gint hertz);
