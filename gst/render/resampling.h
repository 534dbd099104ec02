/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "placement.h"

G_BEGIN_DECLS

/* The passes that make an input's stand-in: its planes at the output's size,
 * upright, and filtered. Arithmetic alone; shaders/resample.glsl runs them. */

/* One pass, from one plane to another. Index 0 is across the source. */
typedef struct
{
  guint size[2]; /* of the target */
  GstVideoRectangle area; /* of it that is drawn */
  GstDissolveMatrix to_source; /* texel to texel */
  gdouble extent[2]; /* of the picture in the source */
  gdouble footprint[2]; /* texels of the source to one of the target */
  guint taps[2];
  GstDissolveFields fields;
  guint first_field; /* that the target's top row reads: 0 for the top one */
} GstDissolveResampleStep;

typedef struct
{
  guint n_planes, n_rounds;
  /* With two rounds, the first filters across and the second down. */
  GstDissolveResampleStep steps[2][GST_VIDEO_MAX_PLANES];
} GstDissolveResampling;

/* It has no rounds for an input that needs no stand-in. */
void gst_dissolve_resampling_init (GstDissolveResampling *resampling,
    const GstDissolvePicture *input, const GstDissolvePicture *output);

G_END_DECLS
