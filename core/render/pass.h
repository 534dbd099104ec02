/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "gl/gpu.h"
#include "program.h"

G_BEGIN_DECLS

/* One request on its way through the GL thread: what every pass needs. */
typedef struct
{
  const DissolveJob *job;
  const DissolveGlCaps *caps;
  DissolvePlan plan;
  DissolveBindings bindings;

  DissolveGpu *gpu;
  GPtrArray *programs; /* those that are missing are compiled and added */
  DissolveState state;
  gboolean yields; /* to another context's frames, between strips of a pass */
  GError **error;
} DissolvePassContext;

/* Makes a program current, for drawing into that target. */
gboolean dissolve_pass_use_variant (DissolvePassContext *ctx,
    DissolveVariant variant, const DissolveTexture *target);

/* Runs a program over some rectangles of the target. The result, like that of a
 * fill, has yet to be settled. */
gboolean dissolve_pass_run_variant (DissolvePassContext *ctx,
    DissolveVariant variant, const DissolveTexture *target,
    const GArray *rectangles);

/* These run one of the field's passes or the style's, and settle it. */
gboolean dissolve_pass_run (DissolvePassContext *ctx, guint pass,
    const DissolveTexture *target, const GArray *rectangles);
gboolean dissolve_pass_run_whole (
    DissolvePassContext *ctx, guint pass, const DissolveTexture *target);

gboolean dissolve_pass_fill (DissolvePassContext *ctx, const gfloat color[4],
    const DissolveTexture *target, const GArray *rectangles);

/* Gives a texture the size of the style's pass, and lets later passes read it.
 */
void dissolve_pass_provide_style_texture (
    DissolvePassContext *ctx, guint index, DissolveTexture *texture);
/* The same for the field, and for the picture before it is split into planes.
 */
void dissolve_pass_provide_field (
    DissolvePassContext *ctx, DissolveTexture *texture);
void dissolve_pass_provide_composed (
    DissolvePassContext *ctx, DissolveTexture *texture);

G_END_DECLS
