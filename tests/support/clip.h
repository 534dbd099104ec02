/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

/* Writes a seekable clip, and returns a launch line that decodes and uploads
 * it. Each frame is a solid color: red is the frame's number, and green is
 * `mark`. */
gchar *write_clip (
    const gchar *name, guint8 mark, gint n_frames, gint fps_n, gint fps_d);
#define CLIP_WIDTH 32
#define CLIP_HEIGHT 20
