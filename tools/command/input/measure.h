/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads a file's packets through, to find its true length and frame rate. */

#pragma once

#include "clip.h"

/* Fills in the rate, length and channels of a clip whose origin is known. Fails
 * if the file is cut short, and warns of what will be left out. */
void measure_clip (Clip *clip, gboolean is_interlaced, gboolean wants_audio);
