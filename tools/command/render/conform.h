/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Brings an input's frames to the output's size and format, on the CPU. A frame
 * is then the same whether it goes to a burn or straight to the encoder. */

#pragma once

#include "plan/format.h"

/* Set the first four members. The rest start as zeros. */
typedef struct
{
  const OutputFormat *output;
  const AVFrame *background; /* from conform_make_background() */
  DissolveOrientation orientation;
  DissolveFrameFit fit;

  Filter to_rgba, scale_rgba, scale, orient, finish;
} Conformer;

void conformer_clear (Conformer *conformer);

/* A frame of the output that shows only the background. */
AVFrame *conform_make_background (const OutputFormat *output);

/* Where a frame of that format lies in the output, once it is upright. It may
 * extend beyond the output. */
DissolveRect conform_place (
    const Conformer *conformer, const VideoFormat *stored);

/* Replaces the frame. One in another color space keeps that, and gets no
 * letterbox bars, as the core has to convert it. */
void conform_frame (Conformer *conformer, AVFrame **frame);

/* Replaces a matte's frame. Its channels are data, so it is only made upright,
 * and no larger than the output. */
void conform_matte (Conformer *conformer, AVFrame **frame);
