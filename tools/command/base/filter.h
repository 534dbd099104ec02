/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A chain of libavfilter's filters, for video or audio. It is built from the
 * first frame, and again whenever the frames' format or the chain changes. */

#pragma once

#include <libavfilter/avfilter.h>

#include "ffmpeg.h"

/* It starts as all zeros. */
typedef struct
{
  gchar *description;
  AVFilterGraph *graph;
  AVFilterContext *source, *sink;
  GQueue ready;
} Filter;

/* On the way in and out, `pts` counts nanoseconds in video and samples in
 * audio. `chain` must hold no text of the user's. */
void filter_send (Filter *filter, const AVFrame *frame, const gchar *chain);
/* Makes the frames that the chain holds back ready. */
void filter_flush (Filter *filter);
/* NULL if no frame is ready. */
AVFrame *filter_receive (Filter *filter);

void filter_clear (Filter *filter);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Filter, filter_clear)
