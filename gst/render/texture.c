/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "texture.h"

#include <string.h>

#include "noise/hash.h"

/* Keeps the fire's random numbers apart from the built-in patterns'. */
#define LATTICE_LAYER 1000

static void
fill (GstDissolveTexture *texture, GstDissolveState *state, GstGLFormat format,
    GLint filter, gconstpointer texels)
{
  GstGLContext *context = state->context;
  const GstGLFuncs *gl = context->gl_vtable;
  const gboolean has_unpack_options = gst_dissolve_gl_is_at_least (
      context, gst_dissolve_gl_is_es (context) ? 3 : 2, 0);
  const GLint alignment = gst_dissolve_gl_get (context, GL_UNPACK_ALIGNMENT);
  GLint row_length = 0, unpack_buffer = 0;

  if (!texture->id)
    gl->GenTextures (1, &texture->id);
  gst_dissolve_state_bind_texture (state, GST_DISSOLVE_UNIT_SPARE, texture->id);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);

  gl->PixelStorei (GL_UNPACK_ALIGNMENT, 1);
  if (has_unpack_options) {
    gl->GetIntegerv (GL_UNPACK_ROW_LENGTH, &row_length);
    gl->GetIntegerv (GL_PIXEL_UNPACK_BUFFER_BINDING, &unpack_buffer);
    gl->PixelStorei (GL_UNPACK_ROW_LENGTH, 0);
    gl->BindBuffer (GL_PIXEL_UNPACK_BUFFER, 0);
  }

  texture->format = gst_gl_sized_gl_format_from_gl_format_type (
      context, format, GL_UNSIGNED_BYTE);
  gl->TexImage2D (GL_TEXTURE_2D, 0, texture->format, (GLsizei) texture->width,
      (GLsizei) texture->height, 0, format, GL_UNSIGNED_BYTE, texels);

  gl->PixelStorei (GL_UNPACK_ALIGNMENT, alignment);
  if (has_unpack_options) {
    gl->PixelStorei (GL_UNPACK_ROW_LENGTH, row_length);
    gl->BindBuffer (GL_PIXEL_UNPACK_BUFFER, unpack_buffer);
  }
}

void
gst_dissolve_texture_ensure (GstDissolveTexture *texture,
    GstDissolveState *state, guint width, guint height, GLint filter)
{
  if (texture->id && texture->width == width && texture->height == height)
    return;

  texture->width = width;
  texture->height = height;
  fill (texture, state, GST_GL_RGBA, filter, NULL);
}

gboolean
gst_dissolve_texture_load_map (GstDissolveTexture *texture,
    GstDissolveState *state, const GstDissolveImage *map, gfloat weights[4],
    GError **error)
{
  const guint max_side =
      gst_dissolve_gl_get (state->context, GL_MAX_TEXTURE_SIZE);
  g_autoptr (GstDissolveImage) shrunk = NULL;

  if (MAX (map->width, map->height) > max_side) {
    map = shrunk = gst_dissolve_image_shrink (map, max_side, error);
    if (!shrunk)
      return FALSE;
  }

  /* The image's own bytes are uploaded, in the machine's order. */
  const gboolean has_rg = gst_dissolve_gl_is_at_least (state->context, 3, 0);
  const gboolean high_first = G_BYTE_ORDER == G_BIG_ENDIAN;
  const gfloat high = 65280.0f / 65535, low = 255.0f / 65535;
  memset (weights, 0, 4 * sizeof *weights);
  weights[0] = high_first ? high : low;
  weights[has_rg ? 1 : 3] = high_first ? low : high;

  texture->width = map->width;
  texture->height = map->height;
  fill (texture, state, has_rg ? GST_GL_RG : GST_GL_LUMINANCE_ALPHA, GL_NEAREST,
      map->pixels);
  return TRUE;
}

void
gst_dissolve_texture_load_lattice (
    GstDissolveTexture *texture, GstDissolveState *state, guint seed)
{
  const guint size = GST_DISSOLVE_LATTICE_SIZE;
  g_autofree guint8 *texels = g_malloc_n ((gsize) size * size, 4);
  guint8 *byte = texels;

  for (guint y = 0; y < size; y++)
    for (guint x = 0; x < size; x++)
      for (guint corner = 0; corner < 4; corner++)
        *byte++ = gst_dissolve_hash (seed, LATTICE_LAYER,
                      (x + corner % 2) % size, (y + corner / 2) % size) >>
            24;

  texture->width = texture->height = size;
  fill (texture, state, GST_GL_RGBA, GL_NEAREST, texels);
}

void
gst_dissolve_texture_clear (GstDissolveTexture *texture, GstGLContext *context)
{
  context->gl_vtable->DeleteTextures (1, &texture->id);
  *texture = (GstDissolveTexture){ 0 };
}
