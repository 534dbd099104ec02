/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "texture.h"

#include <string.h>

#include "constants.h"
#include "noise/hash.h"
#include "pixel-format.h"

/* Keeps these random numbers apart from the built-in patterns'. */
#define LATTICE_LAYER 1000

GstGLFormat
gst_dissolve_sized_format (GstGLContext *context, GstGLFormat format)
{
  guint type = 0;

  gst_gl_format_type_from_sized_gl_format (format, &format, &type);
  return gst_gl_sized_gl_format_from_gl_format_type (context, format, type);
}

GstGLFormat
gst_dissolve_plane_format (GstVideoFormat format, guint8 packing, guint plane)
{
  static const GstGLFormat formats[][2] = {
    [HOLDS_Y] = { GST_GL_RED, GST_GL_R16 },
    [HOLDS_U] = { GST_GL_RED, GST_GL_R16 },
    [HOLDS_V] = { GST_GL_RED, GST_GL_R16 },
    [HOLDS_ALPHA] = { GST_GL_RED, GST_GL_R16 },
    [HOLDS_UV] = { GST_GL_RG, GST_GL_RG16 },
    [HOLDS_PAIRS] = { GST_GL_RG, GST_GL_RG16 },
    [HOLDS_RGB] = { GST_GL_RGBA, GST_GL_RGBA16 },
  };

  if (format == GST_VIDEO_FORMAT_RGB10A2_LE)
    return GST_GL_RGB10_A2;
  return formats[gst_dissolve_plane_holds (packing, plane)]
                [gst_dissolve_is_deep (gst_video_format_get_info (format))];
}

/* GL keeps a flag for each kind of error. A lost context may never clear it. */
#define MOST_ERROR_FLAGS 8

/* Clears them all. */
static gboolean
take_memory_error (GstGLContext *context)
{
  gboolean is_out_of_memory = FALSE;

  for (guint i = 0; i < MOST_ERROR_FLAGS; i++) {
    const GLenum error = context->gl_vtable->GetError ();

    if (error == GL_NO_ERROR)
      break;
    is_out_of_memory |= error == GL_OUT_OF_MEMORY;
  }
  return is_out_of_memory;
}

void
gst_dissolve_texture_begin_storage (GstDissolveState *state)
{
  /* An error that another element left would hide ours, or pass for it. */
  take_memory_error (state->context);
}

void
gst_dissolve_texture_end_storage (
    GstDissolveTexture *texture, GstDissolveState *state)
{
  if (!take_memory_error (state->context))
    return;

  if (!state->denied_size[0]) {
    state->denied_size[0] = texture->width;
    state->denied_size[1] = texture->height;
  }
  /* It keeps its size, by which callers go on until they next draw. */
  state->context->gl_vtable->DeleteTextures (1, &texture->id);
  texture->id = 0;
}

gboolean
gst_dissolve_textures_had_memory (const GstDissolveState *state, GError **error)
{
  if (!state->denied_size[0])
    return TRUE;

  g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NO_SPACE_LEFT,
      "GL is out of memory for a %ux%u texture: use a smaller map or frame, or free some memory",
      state->denied_size[0], state->denied_size[1]);
  return FALSE;
}

/* NVIDIA's driver holds up every context for as long as one upload takes. */
#define STRIP_TEXELS (1 << 18)

static void
fill (GstDissolveTexture *texture, GstDissolveState *state, GstGLFormat format,
    gconstpointer texels, gsize texel_size)
{
  GstGLContext *context = state->context;
  const GstGLFuncs *gl = context->gl_vtable;
  const GstDissolveLayout layout =
      gst_dissolve_layout_set_tight (context, FALSE);
  guint type = 0;

  gst_dissolve_texture_begin_storage (state);
  if (!texture->id)
    gl->GenTextures (1, &texture->id);
  gst_dissolve_state_bind_texture (state, 0, texture->id);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, texture->filter);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, texture->filter);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl->TexParameteri (GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);

  texture->format = gst_dissolve_sized_format (context, format);
  gst_gl_format_type_from_sized_gl_format (format, &format, &type);
  gl->TexImage2D (GL_TEXTURE_2D, 0, texture->format, (GLsizei) texture->width,
      (GLsizei) texture->height, 0, format, type, NULL);

  const guint step = MAX (STRIP_TEXELS / texture->width, 1);
  for (guint y = 0; texels && y < texture->height; y += step)
    gl->TexSubImage2D (GL_TEXTURE_2D, 0, 0, (GLint) y, (GLsizei) texture->width,
        (GLsizei) MIN (step, texture->height - y), format, type,
        (const guint8 *) texels + texel_size * texture->width * y);
  gst_dissolve_texture_end_storage (texture, state);
  gst_dissolve_layout_set (context, layout);
}

void
gst_dissolve_texture_ensure (GstDissolveTexture *texture,
    GstDissolveState *state, guint width, guint height, GstGLFormat format,
    GLint filter)
{
  if (texture->id && texture->width == width && texture->height == height &&
      texture->filter == filter && texture->asked == format)
    return;

  *texture = (GstDissolveTexture){ texture->id, width, height, .filter = filter,
    .asked = format };
  fill (texture, state, format, NULL, 0);
}

void
gst_dissolve_texture_load_map (GstDissolveTexture *texture,
    GstDissolveState *state, const GstDissolveImage *map, gfloat weights[4])
{
  /* The image's own bytes are uploaded, in the machine's order. */
  const gboolean has_rg = gst_dissolve_gl_is_at_least (state->context, 3, 0);
  const gboolean high_first = G_BYTE_ORDER == G_BIG_ENDIAN;
  const gfloat high = 65280.0f / 65535, low = 255.0f / 65535;
  memset (weights, 0, 4 * sizeof *weights);
  weights[0] = high_first ? high : low;
  weights[has_rg ? 1 : 3] = high_first ? low : high;

  texture->width = map->width;
  texture->height = map->height;
  texture->filter = GL_NEAREST;
  fill (texture, state, has_rg ? GST_GL_RG : GST_GL_LUMINANCE_ALPHA,
      map->pixels, sizeof *map->pixels);
}

void
gst_dissolve_texture_load_lattice (
    GstDissolveTexture *texture, GstDissolveState *state, guint seed)
{
  const guint size = LATTICE_SIZE;
  g_autofree guint8 *texels = g_malloc_n ((gsize) size * size, 4);
  guint8 *byte = texels;

  for (guint y = 0; y < size; y++)
    for (guint x = 0; x < size; x++)
      for (guint corner = 0; corner < 4; corner++)
        *byte++ = gst_dissolve_hash (seed, LATTICE_LAYER,
                      (x + corner % 2) % size, (y + corner / 2) % size) >>
            24;

  texture->width = texture->height = size;
  texture->filter = GL_NEAREST;
  fill (texture, state, GST_GL_RGBA, texels, 4);
}

void
gst_dissolve_textures_clear (
    GstDissolveTexture *textures, gsize n_textures, GstGLContext *context)
{
  for (gsize i = 0; i < n_textures; i++) {
    context->gl_vtable->DeleteTextures (1, &textures[i].id);
    textures[i] = (GstDissolveTexture){ 0 };
  }
}
