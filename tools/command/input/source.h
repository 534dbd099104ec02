/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The frames of any input, as they are stored. */

#pragma once

#include "base/video.h"
#include "decoder.h"
#include "webp.h"

typedef enum
{
  SOURCE_VIDEO,
  SOURCE_FFMPEG_IMAGE, /* still or animated */
  SOURCE_PIXBUF_IMAGE,
  SOURCE_ANIMATED_WEBP,
} SourceType;

typedef struct
{
  Filter converter;

  /* The type says which of these is used. */
  Decoder *decoder;
  AVFrame *image;
  Webp *webp;
} Source;

/* Fails unless the path is a regular file that one of the readers may take. */
SourceType source_identify (const gchar *path);

/* An SVG is drawn at that size, or at its own if the size is 0. */
Source source_open (
    const gchar *path, SourceType type, gint width, gint height);
void source_clear (Source *source);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Source, source_clear)

/* The next frame, or NULL at the end. There is at least one. */
AVFrame *source_read (Source *source);
AVFrame *source_read_rgba (Source *source);
