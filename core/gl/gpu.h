/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "base/geometry.h"
#include "texture.h"

G_BEGIN_DECLS

/* Draws, copies and fills rectangles of a texture, and reads textures back. It
 * belongs to one context, and must be called on that context's thread. Each
 * `rectangles` is an array of DissolveRect. */
typedef struct _DissolveGpu DissolveGpu;

DissolveGpu *dissolve_gpu_new (const DissolveGl *gl);
void dissolve_gpu_free (DissolveGpu *gpu);

/* These two run the current program, as a fragment shader and as a compute
 * shader. */
gboolean dissolve_gpu_draw (DissolveGpu *gpu, const DissolveTexture *target,
    const GArray *rectangles, GError **error);
void dissolve_gpu_dispatch (DissolveGpu *gpu, DissolveGlState *state,
    const DissolveTexture *target, const GArray *rectangles);
/* These two run a program that draws points for the listed blocks of flakes,
 * and one that writes to storage buffers. */
void dissolve_gpu_draw_points (DissolveGpu *gpu, const DissolveTexture *target,
    GLuint vertices, const GArray *blocks);
void dissolve_gpu_dispatch_to_buffers (DissolveGpu *gpu, guint n_groups);
/* Binds the storage buffers. Bind zeros when done. */
void dissolve_gpu_bind_storage (DissolveGpu *gpu, const GLuint buffers[2]);
/* Call this before reading or overwriting the result of a dispatch. */
void dissolve_gpu_barrier (DissolveGpu *gpu);

void dissolve_gpu_copy (DissolveGpu *gpu, DissolveGlState *state,
    const DissolveTexture *target, GLuint source, const GArray *rectangles);
void dissolve_gpu_fill (DissolveGpu *gpu, const DissolveTexture *target,
    const gfloat color[4], const GArray *rectangles);

/* Reads a whole texture back in `format`, and blocks until that is done. ES
 * guarantees only GL_RGBA8. */
void dissolve_gpu_read (DissolveGpu *gpu, const DissolveTexture *texture,
    GLenum format, gpointer texels);

/* An array of one rectangle, at the top left. */
GArray *dissolve_rectangles_new (guint width, guint height);

G_END_DECLS
