/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "base/geometry.h"
#include "texture.h"

G_BEGIN_DECLS

/* The ways to get pixels into rectangles of a texture, and out of it. It
 * belongs to one context, and every call is for that context's thread.
 * Rectangles are arrays of DissolveRect. */
typedef struct _DissolveGpu DissolveGpu;

DissolveGpu *dissolve_gpu_new (const DissolveGl *gl);
void dissolve_gpu_free (DissolveGpu *gpu);

/* These two run the current program, as a fragment or a compute shader. */
gboolean dissolve_gpu_draw (DissolveGpu *gpu, const DissolveTexture *target,
    const GArray *rectangles, GError **error);
void dissolve_gpu_dispatch (DissolveGpu *gpu, DissolveState *state,
    const DissolveTexture *target, const GArray *rectangles);
/* The same, for a program that places points or that fills buffers. */
void dissolve_gpu_draw_points (DissolveGpu *gpu, const DissolveTexture *target,
    GLuint vertices, guint n_points);
void dissolve_gpu_dispatch_to_buffers (DissolveGpu *gpu, guint n_groups);
/* Those buffers. Bind zeros when done. */
void dissolve_gpu_bind_storage (DissolveGpu *gpu, const GLuint buffers[2]);
/* Call before what was dispatched is read or written over. */
void dissolve_gpu_barrier (DissolveGpu *gpu);

void dissolve_gpu_copy (DissolveGpu *gpu, DissolveState *state,
    const DissolveTexture *target, GLuint source, const GArray *rectangles);
void dissolve_gpu_fill (DissolveGpu *gpu, const DissolveTexture *target,
    const gfloat color[4], const GArray *rectangles);

/* Waits for a texture, and reads all of it as that format. ES promises only
 * GL_RGBA8. */
void dissolve_gpu_read (DissolveGpu *gpu, const DissolveTexture *texture,
    GLenum format, gpointer texels);

/* One rectangle, from the top left. */
GArray *dissolve_rectangles_new (guint width, guint height);

G_END_DECLS
