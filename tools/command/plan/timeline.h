/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* When each clip plays and burns. The core's schedule lays the clips out, and
 * this rounds their times to frames. The video and the audio both follow it. */

#pragma once

#include "input/clip.h"
#include "options/options.h"

typedef struct
{
  /* Each entry's `input` is its Clip. The first and last entries have none:
   * they are the background that --in burns from and --out burns to. */
  DissolveSchedule schedule;
  AVRational frame_duration;
  gint64 n_frames, length;
  gboolean has_burns;
} Timeline;

/* Burns that do not fit a clip shrink in proportion, with a warning. */
Timeline timeline_new (
    const Options *options, const Clip *clips, AVRational frame_rate);

const DissolveClip *timeline_get_entry (const Timeline *timeline, guint number);
/* When that frame starts. */
gint64 timeline_get_time (const Timeline *timeline, gint64 frame);
DissolveScene timeline_get_scene (const Timeline *timeline, gint64 frame);
