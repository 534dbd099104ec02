/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "dissolve.h"

/* Draws the job as a crossfade on the CPU. At amounts 0 and 1 that is what any
 * look gives, unless it has a tint. The frames are unpadded RGBA. */
void crossfade (const DissolveJob *job);
