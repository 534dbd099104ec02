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
