/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The output's video. One thread decodes and another draws, with a short queue
 * after each, so both overlap with the caller's encoding. */

#pragma once

#include "plan/plan.h"

typedef struct _Reel Reel;

Reel *reel_start (const Plan *plan);

/* The next frame, with its number as its `pts`. After the last frame, this
 * frees the reel and returns NULL. */
AVFrame *reel_read (Reel *reel);
