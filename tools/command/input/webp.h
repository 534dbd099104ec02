/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Animated WebP, which FFmpeg cannot decode before version 9. */

#pragma once

#include "base/ffmpeg.h"

typedef struct _Webp Webp;

/* `head` is the start of a file. */
gboolean webp_is_animated (const gchar *head, gsize size);

Webp *webp_open (const gchar *path);
void webp_free (Webp *webp);

/* The next frame, or NULL at the end. */
AVFrame *webp_read (Webp *webp);
/* Where the frames that have been read end. */
gint64 webp_get_time (const Webp *webp);
