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
  gboolean has_compute, prefers_compute;
  GstDissolveCulling culling;
} GstDissolveTraits;

/* How one request is drawn there. */
typedef struct
{
  gboolean compute;
  gboolean culls; /* between the ends */
  gboolean copies;
  guint tile_side; /* in pixels, and even */
  guint cell_side; /* the same for a style's own passes, in their texels */
} GstDissolveMethod;

GstDissolveMethod gst_dissolve_method_for (
    const GstDissolveRequest *request, const GstDissolveTraits *traits);

G_END_DECLS
