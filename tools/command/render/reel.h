/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The output's video. One thread decodes and another draws, with a short queue
 * after each, so both overlap with the caller's encoding. */

#pragma once

#include "plan/format.h"
#include "plan/matte.h"
#include "plan/timeline.h"

typedef struct _Reel Reel;

/* `matte` may be NULL. */
Reel *reel_start (const Timeline *timeline, const OutputFormat *output,
    const Looks *looks, const Matte *matte, DissolveFrameFit fit);

/* The next frame, with its number as its `pts`. Read each frame of the
 * timeline, and no more, before freeing the reel. */
AVFrame *reel_read (Reel *reel);

void reel_free (Reel *reel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Reel, reel_free)
