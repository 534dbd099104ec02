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
  DissolveRect area; /* of it that is drawn */
  DissolveMatrix to_source; /* texel to texel */
  gdouble extent[2]; /* of the picture in the source */
  gdouble footprint[2]; /* texels of the source to one of the target */
  guint taps[2];
  DissolveFields fields;
  guint first_field; /* that the target's top row reads: 0 for the top one */
} DissolveResampleStep;

typedef struct
{
  guint n_planes, n_stages;
  /* With two rounds, the first filters across and the second down. */
  DissolveResampleStep steps[2][DISSOLVE_MAX_PLANES];
} DissolveResampling;

/* It has no rounds for an input that needs no stand-in. */
void dissolve_resampling_init (DissolveResampling *resampling,
    const DissolveFrame *input, const DissolveFrame *output);

G_END_DECLS
