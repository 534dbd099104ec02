/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The output's audio: each clip's, crossfaded during the burns. */

#pragma once

#include "plan/format.h"
#include "plan/timeline.h"

typedef struct _Mixer Mixer;

/* `fades_ends` fades the audio with --in and --out. */
Mixer *mixer_new (const Timeline *timeline, const AVChannelLayout *layout,
    gboolean fades_ends);
void mixer_free (Mixer *mixer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Mixer, mixer_free)

/* The next frame of interleaved floats, with its `pts` in samples, or NULL at
 * the end. */
AVFrame *mixer_read (Mixer *mixer);
