/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "placement.h"

G_BEGIN_DECLS

/* Plans the passes that make an input's intermediate texture: its planes at the
 * output's size, upright and filtered. This file has no GL;
 * shaders/resample.glsl runs the passes. */

/* One pass, from one plane to another. Index 0 is the source's x axis. */
typedef struct
{
  guint size[2]; /* of the target */
  DissolveRect area; /* the part of the target that is drawn */
  DissolveMatrix to_source; /* from a target texel to a source texel */
  gdouble extent[2]; /* the source's size without padding */
  gdouble footprint[2]; /* source texels per target texel */
  guint taps[2];
  DissolveFields fields;
  /* The field that the target's top row reads: 0 for the top field. */
  guint first_field;
} DissolveResampleStep;

typedef struct
{
  guint n_planes, n_stages;
  /* With two stages, the first filters vertically and the second horizontally.
   */
  DissolveResampleStep steps[2][DISSOLVE_MAX_PLANES];
} DissolveResampling;

/* n_stages is 0 for an input that needs no intermediate texture. */
void dissolve_resampling_init (DissolveResampling *resampling,
    const DissolveFrame *input, const DissolveFrame *output);

G_END_DECLS
