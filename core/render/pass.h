/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Runs one shader pass: finds or compiles its program, binds its inputs and
 * draws. */

#pragma once

#include "gl/gpu.h"
#include "program.h"

G_BEGIN_DECLS

/* What every pass needs while a job is drawn on the GL thread. */
typedef struct
{
  const DissolveJob *job;
  const DissolveGlCaps *caps;
  DissolvePlan plan;
  DissolveBindings bindings;

  DissolveGpu *gpu;
  GPtrArray *programs; /* missing programs are compiled and added */
  GPtrArray *started; /* programs that are not finished yet; may be NULL */
  DissolveGlState state;
  /* Draw whole passes in strips, so that another context's frames can run in
   * between. */
  gboolean yields;
  GError **error;
} DissolvePassContext;

/* Makes a program current, for drawing into that target. */
gboolean dissolve_pass_use_variant (DissolvePassContext *ctx,
    DissolveVariant variant, const DissolveTexture *target);

/* Runs a program over some rectangles of the target. Call
 * dissolve_gpu_barrier() before reading the result of this or of a fill. */
gboolean dissolve_pass_run_variant (DissolvePassContext *ctx,
    DissolveVariant variant, const DissolveTexture *target,
    const GArray *rectangles);

/* These run one of the field's or the style's passes, with a barrier after
 * it. */
gboolean dissolve_pass_run (DissolvePassContext *ctx, guint pass,
    const DissolveTexture *target, const GArray *rectangles);
gboolean dissolve_pass_run_whole (
    DissolvePassContext *ctx, guint pass, const DissolveTexture *target);

gboolean dissolve_pass_fill (DissolvePassContext *ctx, gboolean with_shader,
    const gfloat color[4], const DissolveTexture *target,
    const GArray *rectangles);

/* Allocates the texture for one of the style's passes, and binds it for later
 * passes. */
void dissolve_pass_bind_style_texture (
    DissolvePassContext *ctx, guint index, DissolveTexture *texture);
/* The same for the field, and for the composite pass's result before it is
 * split into planes. */
void dissolve_pass_bind_field (
    DissolvePassContext *ctx, DissolveTexture *texture);
void dissolve_pass_bind_composite (
    DissolvePassContext *ctx, DissolveTexture *texture);

G_END_DECLS
