/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Animated WebP, which FFmpeg cannot decode before version 9. */

#pragma once

#include <webp/demux.h>

#include "base/ffmpeg.h"

typedef struct
{
  const gchar *path;
  gchar *contents;
  WebPAnimDecoder *decoder;
  gint stated_end; /* in milliseconds */
  gint64 time; /* where the frames that have been read end */
} Webp;

/* `head` is the start of a file. */
gboolean webp_is_animated (const gchar *head, gsize size);

Webp *webp_open (const gchar *path);
void webp_free (Webp *webp);

/* The next frame, or NULL at the end. */
AVFrame *webp_read (Webp *webp);
