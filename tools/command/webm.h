/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The bytes of a WebM file with VP9, its alpha, and perhaps Opus. */

#pragma once

#include "target.h"

typedef struct _Webm Webm;

/* `opus_head` is NULL if there is no sound. */
Webm *webm_new (const Target *target, GBytes *opus_head);
void webm_free (Webm *webm);

/* In the order of their times. */
void webm_add_frame (Webm *webm, GstBuffer *color, GstBuffer *alpha);
void webm_add_sound (Webm *webm, GstBuffer *packet);
/* Gives what must then be written over the start of the file. */
GBytes *webm_finish (Webm *webm);

/* What is ready to follow the bytes that were taken before. It may be empty. */
GBytes *webm_take (Webm *webm);
