/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Has the core draw frames. This is the only file that uses GL. */

#pragma once

#include "base/video.h"

/* The frames that a job draws. Only A is required. */
typedef struct
{
  AVFrame *a, *b, *matte;
} Layers;

/* Set `output`. The rest start as zeros. */
typedef struct
{
  const VideoFormat *output;
  DissolveOffscreen *offscreen;
  Filter for_a, for_b, for_matte, for_output;
} Painter;

/* Fails if there is no GL. Drawing calls this if the caller has not. */
void painter_start (Painter *painter);
void painter_clear (Painter *painter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Painter, painter_clear)

/* `job` has the look, the time and the map. The layers may be replaced. */
AVFrame *painter_draw (Painter *painter, DissolveJob job, Layers *layers);
