/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Frames in memory. Their rows are padded, as a decoder's often are. */

#pragma once

#include "dissolve.h"

#define FOR_EACH_PIXEL(frame, x, y) \
  for (gint y = 0; (y) < (frame)->height; (y)++) \
    for (gint x = 0; (x) < (frame)->width; (x)++)

/* One of each way to store a full alpha channel. */
#define ALPHA_FORMATS "RGBA", "BGRA", "RGBA64_LE", "ARGB64", "A420", "A422_10LE"

/* Random codes in every channel, alpha included. */
DissolveFrame frame_random (
    const gchar *format, gint width, gint height, guint32 seed);
/* The same description, with other pixels. */
DissolveFrame frame_like (const DissolveFrame *frame);
void frame_clear (DissolveFrame *frame);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DissolveFrame, frame_clear)

/* The texel of the first plane. */
guint8 *frame_at (const DissolveFrame *frame, gint x, gint y);
/* Sets all of that texel's samples to a level from 0 to 1. */
void frame_set_level (DissolveFrame *frame, gint x, gint y, gdouble level);

/* In codes. */
gint frame_max_difference (const DissolveFrame *a, const DissolveFrame *b);

/* For 8-bit RGB. It changes the frame, and marks it. */
void frame_premultiply (DissolveFrame *frame);
