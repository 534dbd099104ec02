/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The render plan: how to draw a job on a GL with given capabilities. */

#pragma once

#include "caps.h"
#include "job/simplify.h"

G_BEGIN_DECLS

/* The sides of the squares in which work is culled. */
typedef struct
{
  guint tile; /* of the output, in pixels; always even */
  guint range; /* that one texel of the ranges pass scans; it divides `tile` */
  guint cell; /* of a style's own passes, in their texels */
  guint source; /* the same, for finding an overlay layer's sources */
} DissolveTileSizes;

typedef struct
{
  gboolean compute; /* use compute shaders, not fragment shaders */
  gboolean culls; /* skip tiles that the burn does not touch */
  gboolean has_band_tiles; /* give tiles with no hole programs of their own */
  gboolean copies; /* copy unchanged tiles, instead of shading them */
  gboolean fills_with_shader; /* fill with a shader, instead of a clear */
  /* Test a style's switches at run time, so that one program serves them
   * all. */
  gboolean branches;
  gboolean runs_on_cpu; /* choose the variants that suit a software renderer */
  gboolean finds_ranges_in_c, resamples_in_c,
      blends_flakes_in_c; /* with core/cpu/ */
  DissolveTileSizes tile_sizes;
  guint min_culled_texels; /* a smaller pass is drawn whole */

  /* This frame's input is known to be opaque, so it need not be flattened. */
  gboolean a_is_opaque, b_is_opaque;
} DissolvePlan;

DissolvePlan dissolve_plan_for (
    const DissolveJob *job, const DissolveGlCaps *caps);

G_END_DECLS
