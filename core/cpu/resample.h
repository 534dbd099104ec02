/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Resamples a plane in memory. A software renderer reads one sample at a time,
 * and finds the filter's weights again for every one. */

#pragma once

#include "video/resampling.h"

G_BEGIN_DECLS

/* A plane whose rows have no padding. */
typedef struct
{
  gpointer samples;
  guint width;
  guint n_channels, sample_size;
} DissolveSamples;

/* Whether dissolve_resample() does what the resample pass would. It shrinks
 * opaque, progressive YUV. */
gboolean dissolve_can_resample (
    const DissolveResampling *resampling, const DissolvePixelFormat *format);

/* Runs both stages, and fills the area that the second one draws. */
void dissolve_resample (const DissolveResampling *resampling,
    const DissolveFrame *input, guint plane, DissolveSamples source,
    DissolveSamples target);

G_END_DECLS
