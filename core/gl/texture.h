/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "state.h"
#include "video/pixel-format.h"

G_BEGIN_DECLS

typedef struct
{
  GLuint id; /* 0 until it is first filled */
  guint width, height;
  GLenum format; /* a sized one, such as GL_RGBA8 */
  GLint filter;
} DissolveTexture;

/* Every call is for the GL thread. */

/* Call these round whatever gives a texture its storage. If GL has no memory
 * for it, the texture is deleted and the state notes that. */
void dissolve_texture_begin_storage (DissolveState *state);
void dissolve_texture_end_storage (
    DissolveTexture *texture, DissolveState *state);
/* FALSE if that has happened since the state was entered. */
gboolean dissolve_textures_had_memory (
    const DissolveState *state, GError **error);

/* Makes a texture to draw into, unless it is such a one already. */
void dissolve_texture_ensure (DissolveTexture *texture, DissolveState *state,
    guint width, guint height, GLenum format, GLint filter);

/* Makes it anew, with these texels unless they are NULL. */
void dissolve_texture_load (DissolveTexture *texture, DissolveState *state,
    guint width, guint height, GLenum format, GLint filter,
    gconstpointer texels);

/* Replaces its texels. */
void dissolve_texture_upload (const DissolveTexture *texture,
    DissolveState *state, gconstpointer texels, gsize stride);

void dissolve_textures_clear (
    DissolveTexture *textures, gsize n_textures, const DissolveGl *gl);

/* That of a plane of a video format, packed so. */
GLenum dissolve_plane_format (
    const DissolvePixelFormat *format, guint8 packing, guint plane);

/* How the texels of a sized format lie in memory. */
typedef struct
{
  GLenum channels, type;
  gsize size; /* in bytes */
} DissolveTexelType;

DissolveTexelType dissolve_texel_type_of (GLenum format);

G_END_DECLS
