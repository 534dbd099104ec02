/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Finds a clip's frame rate from the times of its frames. */

#pragma once

#include "base/ffmpeg.h"

typedef struct
{
  AVRational rate; /* 0 if the frames are too few or too far apart to tell */
  gboolean is_constant;
} FrameRate;

/* Sorts `times`, an array of gint64 that were rounded to multiples of `tick`.
 * `stated` is the rate in the file's header, which may be anything. */
FrameRate frame_rate_find (GArray *times, gint64 tick, AVRational stated);
