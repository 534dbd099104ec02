/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "request.h"

G_BEGIN_DECLS

/* Which frames are cut into tiles, so that only those that burn are shaded. */
typedef enum
{
  GST_DISSOLVE_CULLING_NONE, /* the reference for the others */
  /* A GPU draws a cheap style as fast as it copies. */
  GST_DISSOLVE_CULLING_COSTLY,
  /* A software renderer copies, clears and reads back almost for free. */
  GST_DISSOLVE_CULLING_ALL,
} GstDissolveCulling;

/* What a GL context can do, and what it does well. */
typedef struct
{
  guint max_side;
  gboolean is_es;
  gboolean lacks_precision; /* ES 2.0 need not have highp */
  gboolean has_compute, prefers_compute;
  gboolean compiling_stalls_all; /* of the process's contexts */
  GstDissolveCulling culling;
} GstDissolveTraits;

static inline gboolean
gst_dissolve_is_software (const GstDissolveTraits *traits)
{
  return traits->culling == GST_DISSOLVE_CULLING_ALL;
}

/* The sides of the squares that are skipped. */
typedef struct
{
  guint tile; /* in pixels, and even */
  guint cell; /* in a style's own passes, in their texels */
  guint source; /* the same, for telling its sources apart */
} GstDissolveSides;

/* How one request is drawn there. */
typedef struct
{
  gboolean compute;
  gboolean culls; /* between the ends */
  gboolean copies;
  gboolean shades_fills;
  gboolean branches; /* on a style's switches, so one program serves all */
  GstDissolveSides sides;
  guint fewest_culled_texels; /* a smaller pass is drawn whole */
} GstDissolveMethod;

GstDissolveMethod gst_dissolve_method_for (
    const GstDissolveRequest *request, const GstDissolveTraits *traits);

G_END_DECLS
