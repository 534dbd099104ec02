/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "texture.h"

#include "base/error.h"
#include "video/packing.h"

DissolveTexelType
dissolve_texel_type_of (GLenum format)
{
  switch (format) {
    case GL_R8:
      return (DissolveTexelType){ GL_RED, GL_UNSIGNED_BYTE, 1 };
    case GL_R16:
      return (DissolveTexelType){ GL_RED, GL_UNSIGNED_SHORT, 2 };
    case GL_RG8:
      return (DissolveTexelType){ GL_RG, GL_UNSIGNED_BYTE, 2 };
    case GL_RG16:
      return (DissolveTexelType){ GL_RG, GL_UNSIGNED_SHORT, 4 };
    case GL_LUMINANCE_ALPHA:
      return (DissolveTexelType){ format, GL_UNSIGNED_BYTE, 2 };
    case GL_RGB10_A2:
      return (DissolveTexelType){ GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4 };
    case GL_RGBA16:
      return (DissolveTexelType){ GL_RGBA, GL_UNSIGNED_SHORT, 8 };
    case GL_RGBA16F:
      return (DissolveTexelType){ GL_RGBA, GL_HALF_FLOAT, 8 };
    default:
      return (DissolveTexelType){ GL_RGBA, GL_UNSIGNED_BYTE, 4 };
  }
}

GLenum
dissolve_plane_format (
    const DissolvePixelFormat *format, guint8 packing, guint plane)
{
  static const GLenum formats[][2] = {
    [PLANE_Y] = { GL_R8, GL_R16 },
    [PLANE_U] = { GL_R8, GL_R16 },
    [PLANE_V] = { GL_R8, GL_R16 },
    [PLANE_ALPHA] = { GL_R8, GL_R16 },
    [PLANE_UV] = { GL_RG8, GL_RG16 },
    [PLANE_PAIRS] = { GL_RG8, GL_RG16 },
    [PLANE_RGB] = { GL_RGBA8, GL_RGBA16 },
  };

  if (format->alpha_depth == 2)
    return GL_RGB10_A2;
  return formats[dissolve_plane_kind (packing, plane)]
                [dissolve_is_high_depth (format)];
}

/* GL keeps a flag for each kind of error. A lost context may never clear it. */
#define MAX_ERROR_FLAGS 8

/* Clears every error flag. Returns TRUE if one was GL_OUT_OF_MEMORY. */
static gboolean
take_memory_error (const DissolveGl *gl)
{
  gboolean is_out_of_memory = FALSE;

  for (guint i = 0; i < MAX_ERROR_FLAGS; i++) {
    const GLenum error = gl->GetError ();

    if (error == GL_NO_ERROR)
      break;
    is_out_of_memory |= error == GL_OUT_OF_MEMORY;
  }
  return is_out_of_memory;
}

void
dissolve_texture_begin_storage (DissolveGlState *state)
{
  /* An error that the host left behind would hide ours, or be mistaken for
   * it. */
  take_memory_error (state->gl);
}

void
dissolve_texture_end_storage (DissolveTexture *texture, DissolveGlState *state)
{
  if (!take_memory_error (state->gl))
    return;

  if (!state->failed_size[0]) {
    state->failed_size[0] = texture->width;
    state->failed_size[1] = texture->height;
  }
  /* Keep the size, as callers use it until their next draw reports the
   * error. */
  state->gl->DeleteTextures (1, &texture->id);
  texture->id = 0;
}

gboolean
dissolve_textures_check_memory (const DissolveGlState *state, GError **error)
{
  if (!state->failed_size[0])
    return TRUE;

  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_NO_MEMORY,
      "GL is out of memory for a %ux%u texture: use a smaller map or frame, or free some memory",
      state->failed_size[0], state->failed_size[1]);
  return FALSE;
}

/* Uploads go in strips, because NVIDIA's driver blocks every context for as
 * long as one upload takes. */
#define STRIP_TEXELS (1 << 18)

void
dissolve_texture_upload (const DissolveTexture *texture, DissolveGlState *state,
    gconstpointer texels, gsize stride)
{
  const DissolveGl *gl = state->gl;
  const DissolvePixelStore old = dissolve_pixel_store_set_tight (gl, FALSE);
  const DissolveTexelType texel = dissolve_texel_type_of (texture->format);
  /* ES 2.0 cannot skip the padding of rows. */
  const guint step = stride == texel.size * texture->width
      ? MAX (STRIP_TEXELS / texture->width, 1)
      : 1;

  dissolve_gl_state_bind_texture (state, 0, texture->id);
  for (guint y = 0; texture->id && y < texture->height; y += step)
    gl->TexSubImage2D (GL_TEXTURE_2D, 0, 0, (GLint) y, (GLsizei) texture->width,
        (GLsizei) MIN (step, texture->height - y), texel.channels, texel.type,
        (const guint8 *) texels + stride * y);
  dissolve_pixel_store_set (gl, old);
}

void
dissolve_texture_load (DissolveTexture *texture, DissolveGlState *state,
    guint width, guint height, GLenum format, GLint filter,
    gconstpointer texels)
{
  const DissolveGl *gl = state->gl;
  const DissolvePixelStore old = dissolve_pixel_store_set_tight (gl, FALSE);
  const DissolveTexelType texel = dissolve_texel_type_of (format);
  const gboolean has_sized_formats = !gl->is_es || gl->major >= 3;

  *texture = (DissolveTexture){ texture->id, width, height, format, filter };
  dissolve_texture_begin_storage (state);
  if (!texture->id)
    gl->GenTextures (1, &texture->id);
  dissolve_gl_state_bind_texture (state, 0, texture->id);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  gl->TexImage2D (GL_TEXTURE_2D, 0, has_sized_formats ? format : texel.channels,
      (GLsizei) width, (GLsizei) height, 0, texel.channels, texel.type, NULL);
  if (texels)
    dissolve_texture_upload (texture, state, texels, texel.size * width);
  dissolve_texture_end_storage (texture, state);
  dissolve_pixel_store_set (gl, old);
}

void
dissolve_texture_ensure (DissolveTexture *texture, DissolveGlState *state,
    guint width, guint height, GLenum format, GLint filter)
{
  if (!texture->id || texture->width != width || texture->height != height ||
      texture->format != format || texture->filter != filter)
    dissolve_texture_load (texture, state, width, height, format, filter, NULL);
}

void
dissolve_textures_clear (
    DissolveTexture *textures, gsize n_textures, const DissolveGl *gl)
{
  for (gsize i = 0; i < n_textures; i++) {
    gl->DeleteTextures (1, &textures[i].id);
    textures[i] = (DissolveTexture){ 0 };
  }
}
