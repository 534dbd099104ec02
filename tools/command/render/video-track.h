/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One input's video: the frame that shows at a given time, ready to use. */

#pragma once

#include "conform.h"
#include "plan/plan.h"

/* It starts as all zeros. */
typedef struct
{
  gconstpointer owner; /* the caller's */
  const Clip *clip;
  gboolean is_matte;
  Source source;
  Filter deinterlacer;
  Conformer conformer;

  AVFrame *current; /* conformed */
  AVFrame *next; /* as decoded; NULL at the end */
} VideoTrack;

void video_track_open (VideoTrack *track, const Clip *clip, const Plan *plan,
    const AVFrame *background, gboolean is_matte);
void video_track_clear (VideoTrack *track);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (VideoTrack, video_track_clear)

/* The frame for the output frame that spans that time, counted from the clip's
 * first frame. Times must not decrease. After its end, the last frame is held.
 * Frames with the same `opaque` have the same pixels. */
AVFrame *video_track_read (VideoTrack *track, gint64 start, gint64 duration);
