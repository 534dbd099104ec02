/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One clip's sound, in the output's format, on a clock that starts with the
 * clip's first frame. Where it has none there is silence. */

#pragma once

#include <gst/audio/audio.h>

#include "clip.h"

typedef struct _Track Track;

Track *track_open (const Clip *clip, const GstAudioInfo *format);
void track_close (Track *track);

/* One sample of each channel, or NULL for silence. It goes only forwards, and
 * the result lasts until the next call. */
const gfloat *track_read (Track *track, gint64 position);
