/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

void write_reel_clip (gint width, gint height);

/* Plays a reel of `n_clips` copies of the clip. Each copy has its own decoder,
 * which is linked just before it is needed. Returns milliseconds per frame. */
gdouble play_reel (gint n_clips);
