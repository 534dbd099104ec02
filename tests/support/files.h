/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* Makes a scratch folder the working one, so that tests can use plain names. */
void enter_scratch_folder (void);
void remove_scratch_folder (void);
/* Of what earlier tests have left. */
void empty_scratch_folder (void);

/* The bytes and the size of a string that may hold zeros. */
#define LITERAL(text) (text), sizeof (text) - 1

void write_file (const gchar *name, gconstpointer bytes, gssize size);

/* A 16-bit PGM of values in 0..1. */
void write_map (
    const gchar *name, gint width, gint height, const gdouble *values);
/* Black on the left. At width pixels, pixel x reads (x + 0.5) / width. */
void write_ramp_map (const gchar *name, gint width, gint height);
/* Returns the values, a tenth of which are pure black or white. */
gdouble *write_random_map (
    const gchar *name, gint width, gint height, guint32 seed);

/* Writes a seekable clip, and returns the launch line that uploads it. Its
 * frames are flat: red is the frame's number, and green is `mark`. */
gchar *write_clip (
    const gchar *name, guint8 mark, gint n_frames, gint fps_n, gint fps_d);
#define CLIP_WIDTH 32
#define CLIP_HEIGHT 20
