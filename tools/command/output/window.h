/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Plays the video and the audio, through GStreamer's sinks. */

#pragma once

#include "render/mixer.h"

typedef struct _Window Window;

/* Fails if there is no display. */
void window_check_display (void);

/* The window reads the mixer on a thread of its own. It is NULL if there is no
 * audio. Closing the window ends the program. */
Window *window_open (const OutputFormat *format, Mixer *mixer);

/* Blocks until there is room for the frame. */
void window_write (Window *window, const AVFrame *frame);

/* Waits until all has played, and frees the window. */
void window_finish (Window *window);
