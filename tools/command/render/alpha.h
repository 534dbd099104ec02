/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Operations on frames with straight alpha, which keep the color of a
 * transparent pixel from showing in its neighbors. */

#pragma once

#include "base/video.h"

/* These change a frame of RGBA or RGBA64 in place. Compositing it over
 * transparent black premultiplies it. */
void alpha_composite (AVFrame *frame, const gdouble color[4]);
void alpha_unpremultiply (AVFrame *frame);

/* Replaces a frame of YUVA 4:4:4 and even size with one of YUVA 4:2:0. */
void alpha_subsample_chroma (AVFrame **frame);
