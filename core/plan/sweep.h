/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The uniforms of the sweep: the linear, radial or multi-point gradient that is
 * mixed into the field. */

#pragma once

#include "job/simplify.h"
#include "styles/uniforms.h"

G_BEGIN_DECLS

/* The part of the upright frame that a sweep spans, in fractions of its
 * size. */
typedef struct
{
  gdouble left, top, width, height;
} DissolveSpan;

#define DISSOLVE_WHOLE_FRAME ((DissolveSpan){ 0, 0, 1, 1 })

/* Sets the weight of each part of the field, and the sweep's shape. */
void dissolve_sweep_set_uniforms (
    DissolveFieldUniforms *field, const DissolveJob *job, DissolveSpan span);

/* 0 unless the sweep grows from points. */
static inline guint
dissolve_sweep_n_points (const DissolveLook *look)
{
  return look->sweep > 0 && look->sweep_shape == DISSOLVE_SWEEP_POINTS
      ? (guint) look->sweep_points.length
      : 0;
}

G_END_DECLS
