/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "texture.h"

G_BEGIN_DECLS

/* Runs the current program over a texture, as a fragment or a compute shader.
 * Every call is for the GL thread. */
typedef struct _GstDissolveGpu GstDissolveGpu;

GstDissolveGpu *gst_dissolve_gpu_new (GstGLContext *context);
void gst_dissolve_gpu_free (GstDissolveGpu *gpu);

/* Whether a backend setting comes to compute here, for an output format. */
gboolean gst_dissolve_gpu_uses_compute (const GstDissolveGpu *gpu,
    GstDissolveBackend backend, const GstVideoInfo *output);

gboolean gst_dissolve_gpu_draw (
    GstDissolveGpu *gpu, const GstDissolveTexture *target, GError **error);
void gst_dissolve_gpu_dispatch (GstDissolveGpu *gpu, GstDissolveState *state,
    const GstDissolveTexture *target);

G_END_DECLS
