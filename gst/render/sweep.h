/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "uniforms.h"

G_BEGIN_DECLS

/* The part of the upright frame that a sweep spans, in shares of it. */
typedef struct
{
  gdouble left, top, width, height;
} GstDissolveSpan;

#define GST_DISSOLVE_WHOLE_FRAME ((GstDissolveSpan){ 0, 0, 1, 1 })

/* Sets the weight of each part of the field, and the sweep's shape. */
void gst_dissolve_sweep_set_uniforms (GstDissolveFieldUniforms *field,
    const GstDissolveRequest *request, GstDissolveSpan span);

/* 0 unless the sweep grows from points. */
static inline guint
gst_dissolve_sweep_n_points (const GstDissolveParams *params)
{
  return params->sweep > 0 && params->sweep_shape == GST_DISSOLVE_SWEEP_POINTS
      ? (guint) params->sweep_points.length
      : 0;
}

G_END_DECLS
