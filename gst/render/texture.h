/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "noise/image.h"
#include "state.h"

G_BEGIN_DECLS

typedef struct
{
  GLuint id; /* 0 until it is first filled */
  guint width, height;
  GstGLFormat format; /* sized, where the GL has such formats */
  GLint filter;
  GstGLFormat asked; /* for in ensure(), before it was sized */
} GstDissolveTexture;

/* Every call is for the GL thread. */

/* Call these round whatever gives a texture its storage. If GL has no memory
 * for it, the texture is deleted and the state notes that. */
void gst_dissolve_texture_begin_storage (GstDissolveState *state);
void gst_dissolve_texture_end_storage (
    GstDissolveTexture *texture, GstDissolveState *state);
/* FALSE if that has happened since the state was entered. */
gboolean gst_dissolve_textures_had_memory (
    const GstDissolveState *state, GError **error);

/* Makes a texture to draw into, unless it is such a one already. */
void gst_dissolve_texture_ensure (GstDissolveTexture *texture,
    GstDissolveState *state, guint width, guint height, GstGLFormat format,
    GLint filter);

/* Uploads a map as two bytes a texel. Gives the weights that turn a texel's
 * channels back into its value. */
void gst_dissolve_texture_load_map (GstDissolveTexture *texture,
    GstDissolveState *state, const GstDissolveImage *map, gfloat weights[4]);

/* Uploads the random bytes behind noise.glsl. */
void gst_dissolve_texture_load_lattice (
    GstDissolveTexture *texture, GstDissolveState *state, guint seed);

void gst_dissolve_textures_clear (
    GstDissolveTexture *textures, gsize n_textures, GstGLContext *context);

/* That of a plane of a video format, packed so. */
GstGLFormat gst_dissolve_plane_format (
    GstVideoFormat format, guint8 packing, guint plane);

/* The format that GStreamer gives a texture that it calls `format`. It searches
 * the driver's list of extensions, which is slow. */
GstGLFormat gst_dissolve_sized_format (
    GstGLContext *context, GstGLFormat format);

G_END_DECLS
