/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "clip.h"

/* Holds the decoded frames that pass a pad against what the clip's packets
 * promised: it mends their times, and warns if some are missing. */
void frame_watch_add (GstPad *pad, const Clip *clip);
