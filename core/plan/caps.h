/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The GL capabilities that a render plan depends on. render/probe.c finds
 * them. */

#pragma once

#include "video/pixel-format.h"

G_BEGIN_DECLS

/* When to cull: to cut the frame into tiles, and shade only those that burn. */
typedef enum
{
  DISSOLVE_CULLING_NONE, /* never; the reference for the other modes */
  /* Only for costly styles. A GPU draws a cheap style as fast as it copies. */
  DISSOLVE_CULLING_COSTLY,
  /* Always. A software renderer copies, clears and reads back almost for
   * free. */
  DISSOLVE_CULLING_ALL,
} DissolveCulling;

/* What a GL context can do, and what it does well. */
typedef struct
{
  guint max_side;
  gboolean is_es;
  DissolveGlRequirement formats; /* the highest requirement that it meets */
  guint vertex_texture_units, max_point_size; /* for flakes drawn as points */
  gboolean has_half_floats; /* textures that can be drawn into */
  gboolean has_compute, prefers_compute;
  gboolean compiling_stalls_others; /* other contexts in the process */
  /* The shaders run on the CPU. Unlike `culling`, this can change a sample by a
   * code or two. */
  gboolean runs_on_cpu;
  gboolean wants_flat_uniforms; /* see flat-uniforms.h */
  DissolveCulling culling;
} DissolveGlCaps;

static inline gboolean
dissolve_is_software (const DissolveGlCaps *caps)
{
  return caps->culling == DISSOLVE_CULLING_ALL;
}

G_END_DECLS
