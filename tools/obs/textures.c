/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "textures.h"

#include "context.h"
#include "convert_effect.h"

enum gs_color_space
preferred_color_space (obs_source_t *source)
{
  static const enum gs_color_space spaces[] = { GS_CS_SRGB, GS_CS_SRGB_16F,
    GS_CS_709_EXTENDED };

  return obs_source_get_color_space (source, G_N_ELEMENTS (spaces), spaces);
}

static gboolean
is_hdr (Format format)
{
  return format.space == GS_CS_709_EXTENDED;
}

DissolveFrame
to_frame (Format format, gs_texrender_t *texture)
{
  gs_texture_t *pixels = gs_texrender_get_texture (texture);

  return (DissolveFrame){
    .format = dissolve_pixel_format_find (
        format.space == GS_CS_SRGB ? "RGBA" : "RGBA64_LE"),
    .width = (gint) format.width,
    .height = (gint) format.height,
    .color.transfer =
        is_hdr (format) ? DISSOLVE_TRANSFER_PQ : DISSOLVE_TRANSFER_SRGB,
    .planes[0].texture = pixels ? *(guint *) gs_texture_get_obj (pixels) : 0,
  };
}

/* libobs keeps an effect that has a file name until it shuts down. */
static gs_effect_t *converter;

void
textures_unload (void)
{
  converter = NULL;
}

static gs_effect_t *
get_effect (Format format)
{
  if (!converter)
    converter =
        gs_effect_create (convert_effect, "obs-dissolve/convert.effect", NULL);
  gs_effect_set_bool (
      gs_effect_get_param_by_name (converter, "is_hdr"), is_hdr (format));
  return converter;
}

/* Makes the texture the target, and clears it. */
static gboolean
begin (gs_texrender_t **texture, Format format, enum gs_color_format texels)
{
  if (*texture && gs_texrender_get_format (*texture) != texels)
    gs_texrender_destroy (g_steal_pointer (texture));
  if (!*texture)
    *texture = gs_texrender_create (texels, GS_ZS_NONE);
  gs_texrender_reset (*texture);
  if (!gs_texrender_begin_with_color_space (
          *texture, format.width, format.height, format.space))
    return FALSE;

  gs_clear (GS_CLEAR_COLOR, &(struct vec4){ 0 }, 0, 0);
  gs_ortho (0, (gfloat) format.width, 0, (gfloat) format.height, -1, 1);
  gs_blend_state_push ();
  gs_enable_blending (false);
  return TRUE;
}

void
texture_end (gs_texrender_t *texture)
{
  gs_blend_state_pop ();
  gs_texrender_end (texture);
}

/* OBS's usual 8-bit format would decode sRGB as the core reads it. */
gs_effect_t *
texture_begin_encoding (gs_texrender_t **texture, Format format)
{
  if (!begin (texture, format,
          format.space == GS_CS_SRGB ? GS_RGBA_UNORM : GS_RGBA16))
    return NULL;
  context_set_filtering (gs_texrender_get_texture (*texture));
  return get_effect (format);
}

static void
draw (gs_effect_t *effect, const gchar *technique, gs_texture_t *texture)
{
  const bool was_srgb = gs_framebuffer_srgb_enabled ();

  gs_enable_framebuffer_srgb (true);
  gs_effect_set_texture_srgb (
      gs_effect_get_param_by_name (effect, "image"), texture);
  while (gs_effect_loop (effect, technique))
    gs_draw_sprite (texture, 0, 0, 0);
  gs_enable_framebuffer_srgb (was_srgb);
}

void
texture_encode (gs_texrender_t **texture, Format format, gs_texture_t *from)
{
  gs_effect_t *effect = texture_begin_encoding (texture, format);

  if (effect && from)
    draw (effect, "Encode", from);
  if (effect)
    texture_end (*texture);
}

void
textures_decode (Textures *textures, Format format, gs_texrender_t *from)
{
  if (!begin (
          &textures->result, format, gs_get_format_from_space (format.space)))
    return;
  if (gs_texrender_get_texture (from))
    draw (get_effect (format), "Decode", gs_texrender_get_texture (from));
  texture_end (textures->result);
}

void
textures_present (const Textures *textures)
{
  gs_texture_t *result = gs_texrender_get_texture (textures->result);

  gs_blend_state_push ();
  gs_blend_function (GS_BLEND_ONE, GS_BLEND_INVSRCALPHA);
  if (result)
    draw (obs_get_base_effect (OBS_EFFECT_DEFAULT), "Draw", result);
  gs_blend_state_pop ();
}

void
textures_clear (Textures *textures)
{
  gs_texrender_destroy (textures->a);
  gs_texrender_destroy (textures->b);
  gs_texrender_destroy (textures->out);
  gs_texrender_destroy (textures->result);
  *textures = (Textures){ 0 };
}
