/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The output's audio: each clip's, crossfaded during the burns. */

#pragma once

#include "audio-track.h"
#include "plan/plan.h"

/* Set `plan`. The rest start as zeros. */
typedef struct
{
  const Plan *plan;
  guint number; /* of the latest entry that has begun */
  AudioTrack *track, *outgoing; /* NULL for silence */
  Filter limiter;
  gint64 n_mixed, n_read;
} Mixer;

/* The next frame of interleaved floats, with its `pts` in samples, or NULL at
 * the end. */
AVFrame *mixer_read (Mixer *mixer);
