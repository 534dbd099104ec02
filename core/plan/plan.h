/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "caps.h"
#include "job/simplify.h"

G_BEGIN_DECLS

/* The sides of the squares that are skipped. */
typedef struct
{
  guint tile; /* in pixels, and even */
  guint cell; /* in a style's own passes, in their texels */
  guint source; /* the same, for telling its sources apart */
} DissolveTileSizes;

/* How one request is drawn there. */
typedef struct
{
  gboolean compute;
  gboolean culls; /* between the ends */
  gboolean copies;
  gboolean shades_fills;
  gboolean branches; /* on a style's switches, so one program serves all */
  DissolveTileSizes tile_sizes;
  guint fewest_culled_texels; /* a smaller pass is drawn whole */
} DissolvePlan;

DissolvePlan dissolve_plan_for (
    const DissolveJob *job, const DissolveGlCaps *caps);

G_END_DECLS
