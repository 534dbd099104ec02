/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Encodes the video and the audio, and muxes them into a file. */

#pragma once

#include "render/mixer.h"

typedef struct _Writer Writer;

/* `mixer` is NULL if there is no audio. */
Writer *writer_open (const Options *options, const Container *container,
    const OutputFormat *format, AVIOContext *file, Mixer *mixer);

/* Writes a frame, and the audio up to its time. */
void writer_write (Writer *writer, const AVFrame *frame);

/* Writes the rest, and frees the writer. */
void writer_finish (Writer *writer);
