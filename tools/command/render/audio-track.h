/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One input's audio, in the output's rate and layout, placed by its
 * timestamps. */

#pragma once

#include "plan/format.h"

/* It leaves room for the overshoot of a lossy codec. */
#define LIMITER "alimiter=limit=0.95:level=false:latency=true"

typedef struct _AudioTrack AudioTrack;

AudioTrack *audio_track_open (const Clip *clip, const AVChannelLayout *layout);
void audio_track_free (AudioTrack *track);

/* One sample of each channel, or NULL for silence. The position counts samples
 * from the clip's first frame, and must not decrease. */
const gfloat *audio_track_read (AudioTrack *track, gint64 position);
