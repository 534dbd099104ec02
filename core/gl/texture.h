/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Creating and uploading 2D textures, with a check for running out of
 * memory. */

#pragma once

#include "state.h"
#include "video/pixel-format.h"

G_BEGIN_DECLS

typedef struct
{
  GLuint id; /* 0 until it is first filled */
  guint width, height;
  GLenum format; /* a sized format, such as GL_RGBA8 */
  GLint filter;
} DissolveTexture;

/* Call every function that takes a state or a DissolveGl on the GL thread. */

/* Call these before and after allocating a texture's storage. If GL runs out of
 * memory, the texture is deleted and `state` records the failure. */
void dissolve_texture_begin_storage (DissolveGlState *state);
void dissolve_texture_end_storage (
    DissolveTexture *texture, DissolveGlState *state);
/* FALSE if an allocation has failed since dissolve_gl_state_save(). */
gboolean dissolve_textures_check_memory (
    const DissolveGlState *state, GError **error);

/* Allocates a texture to draw into, unless it already has this size, format and
 * filter. */
void dissolve_texture_ensure (DissolveTexture *texture, DissolveGlState *state,
    guint width, guint height, GLenum format, GLint filter);

/* Allocates the texture again, and uploads `texels` unless that is NULL. */
void dissolve_texture_load (DissolveTexture *texture, DissolveGlState *state,
    guint width, guint height, GLenum format, GLint filter,
    gconstpointer texels);

void dissolve_texture_upload (const DissolveTexture *texture,
    DissolveGlState *state, gconstpointer texels, gsize stride);

void dissolve_textures_clear (
    DissolveTexture *textures, gsize n_textures, const DissolveGl *gl);

/* The texture format for one plane of a video format with the given packing. */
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
