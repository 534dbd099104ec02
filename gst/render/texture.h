/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "state.h"

G_BEGIN_DECLS

typedef struct
{
  GLuint id; /* 0 until it is first filled */
  guint width, height;
  GstGLFormat format;
} GstDissolveTexture;

/* Every call is for the GL thread. */

/* Makes an RGBA texture to draw into, unless it has that size already. */
void gst_dissolve_texture_ensure (GstDissolveTexture *texture,
    GstDissolveState *state, guint width, guint height, GLint filter);

/* Uploads a map as two bytes a texel, scaled down if the GPU needs that. Gives
 * the weights that turn a texel's channels back into its value. */
gboolean gst_dissolve_texture_load_map (GstDissolveTexture *texture,
    GstDissolveState *state, const GstDissolveImage *map, gfloat weights[4],
    GError **error);

/* Uploads the random bytes behind the fire's noise. */
void gst_dissolve_texture_load_lattice (
    GstDissolveTexture *texture, GstDissolveState *state, guint seed);

void gst_dissolve_texture_clear (
    GstDissolveTexture *texture, GstGLContext *context);

G_END_DECLS
