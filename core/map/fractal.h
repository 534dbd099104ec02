/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The clouds and the grain, which are sums of octaves of noise. The octaves
 * have fixed frequencies, and the scale only shifts their weights. Between two
 * steps of the scale, the sum is a blend of its values at those steps. So a
 * fractal is two layers, which the field pass blends and equalizes, and an
 * animated scale needs new layers only when it passes a step. */

#pragma once

#include "pattern.h"

G_BEGIN_DECLS

static inline gboolean
dissolve_pattern_is_fractal (DissolvePattern kind)
{
  return kind == DISSOLVE_PATTERN_CLOUDS || kind == DISSOLVE_PATTERN_GRAIN;
}

/* Two fractals that differ only in scale have the same layers if this is
 * equal. */
gint dissolve_fractal_get_step (const DissolvePatternParams *params);
/* The second layer's weight, from 0 to 1. */
gdouble dissolve_fractal_get_blend (const DissolvePatternParams *params);

/* Fills in two images of one size. */
void dissolve_fractal_paint (
    const DissolvePatternParams *params, DissolveGrayImage *const layers[2]);

/* For each of `n_ranks` evenly spaced levels, finds the fraction of the blend
 * that is darker, as 0..65535. */
void dissolve_fractal_find_ranks (DissolveGrayImage *const layers[2],
    gdouble blend, guint16 *ranks, guint n_ranks);

G_END_DECLS
