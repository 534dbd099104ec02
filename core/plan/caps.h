/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "video/pixel-format.h"

G_BEGIN_DECLS

/* Which frames are cut into tiles, so that only those that burn are shaded. */
typedef enum
{
  DISSOLVE_CULLING_NONE, /* the reference for the others */
  /* A GPU draws a cheap style as fast as it copies. */
  DISSOLVE_CULLING_COSTLY,
  /* A software renderer copies, clears and reads back almost for free. */
  DISSOLVE_CULLING_ALL,
} DissolveCulling;

/* What a GL context can do, and what it does well. */
typedef struct
{
  guint max_side;
  gboolean is_es;
  DissolveGlRequirement formats; /* the most that a format may need */
  guint vertex_texture_units, max_point_size; /* for flakes drawn as points */
  gboolean has_compute, prefers_compute;
  gboolean compiling_stalls_others; /* of the process's contexts */
  DissolveCulling culling;
} DissolveGlCaps;

static inline gboolean
dissolve_is_software (const DissolveGlCaps *caps)
{
  return caps->culling == DISSOLVE_CULLING_ALL;
}

G_END_DECLS
