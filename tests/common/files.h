/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* Creates a temporary folder and makes it the working directory, so that tests
 * can use relative paths. */
void enter_scratch_folder (void);
void remove_scratch_folder (void);
/* Deletes the files that earlier tests have left. */
void empty_scratch_folder (void);

/* Expands to the bytes and the size of a string literal that may contain
 * NULs. */
#define LITERAL(text) (text), sizeof (text) - 1

void write_file (const gchar *name, gconstpointer bytes, gssize size);

/* Writes values in 0..1 as a 16-bit PGM. */
void write_map (
    const gchar *name, gint width, gint height, const gdouble *values);
/* Writes a horizontal ramp, black on the left. Pixel x is (x + 0.5) / width. */
void write_ramp_map (const gchar *name, gint width, gint height);
/* Returns the values, a tenth of which are pure black or white. */
gdouble *write_random_map (
    const gchar *name, gint width, gint height, guint32 seed);
