/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "texture.h"

G_BEGIN_DECLS

/* The ways to get pixels into rectangles of a texture, and out of it. It
 * belongs to one context, and every call is for that context's thread.
 * Rectangles are arrays of GstVideoRectangle. */
typedef struct _GstDissolveGpu GstDissolveGpu;

GstDissolveGpu *gst_dissolve_gpu_new (GstGLContext *context);
void gst_dissolve_gpu_free (GstDissolveGpu *gpu);

gboolean gst_dissolve_gpu_has_compute (GstGLContext *context);

/* These two run the current program, as a fragment or a compute shader. */
gboolean gst_dissolve_gpu_draw (GstDissolveGpu *gpu,
    const GstDissolveTexture *target, const GArray *rectangles, GError **error);
void gst_dissolve_gpu_dispatch (GstDissolveGpu *gpu, GstDissolveState *state,
    const GstDissolveTexture *target, const GArray *rectangles);
/* The same, for a program that places points or that fills buffers. */
void gst_dissolve_gpu_draw_points (GstDissolveGpu *gpu,
    const GstDissolveTexture *target, GLuint vertices, guint n_points);
void gst_dissolve_gpu_dispatch_to_buffers (GstDissolveGpu *gpu, guint n_groups);
/* Those buffers. Bind zeros when done. */
void gst_dissolve_gpu_bind_storage (
    GstDissolveGpu *gpu, const GLuint buffers[2]);
/* Call before what was dispatched is read or written over. */
void gst_dissolve_gpu_settle (GstDissolveGpu *gpu);

void gst_dissolve_gpu_copy (GstDissolveGpu *gpu, GstDissolveState *state,
    const GstDissolveTexture *target, GLuint source, const GArray *rectangles);
void gst_dissolve_gpu_fill (GstDissolveGpu *gpu,
    const GstDissolveTexture *target, const gfloat color[4],
    const GArray *rectangles);

/* Waits for an RGBA texture, and reads all of it. */
void gst_dissolve_gpu_read (
    GstDissolveGpu *gpu, const GstDissolveTexture *texture, gpointer texels);

/* One rectangle, from the top left. */
GArray *gst_dissolve_rectangles_new (guint width, guint height);

G_END_DECLS
