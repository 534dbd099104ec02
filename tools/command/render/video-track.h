/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One input's video: the frame that shows at a given time, ready to use. */

#pragma once

#include "conform.h"

typedef struct _VideoTrack VideoTrack;

/* `conformer` needs no orientation. */
VideoTrack *video_track_open (
    const Clip *clip, Conformer conformer, gboolean is_matte);
void video_track_free (VideoTrack *track);

/* The frame for the output frame that spans that time, counted from the clip's
 * first frame. Times must not decrease. After its end, the last frame is held.
 * Frames with the same `opaque` have the same pixels. */
AVFrame *video_track_read (VideoTrack *track, gint64 start, gint64 duration);
