/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "clip.h"

/* Fills in a clip that GStreamer reads, and warns of tracks that are left out.
 */
void movie_inspect (Clip *clip);
