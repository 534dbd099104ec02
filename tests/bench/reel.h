/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

void write_reel_clip (gint width, gint height);

/* Plays that clip so many times over, each with a decoder of its own that is
 * linked just in time. Returns the milliseconds that a frame takes. */
gdouble play_reel (gint n_clips);
