/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What a style's file gives. Every style has
 *
 *     Burn burn (vec2 pixel, vec2 chroma_pixel, Edge edge)
 *
 * One that defines FRAYS_FIELD has its own version of field_at():
 *
 *     float frayed_field_at (vec2 at)
 *
 * One that defines HAS_AIR draws beyond its band. It lays that over the
 * premultiplied scene, and, if it has moving passes, says at which values of f
 * a texel of its first still pass is a source of it:
 *
 *     vec4 add_air (vec2 pixel, vec4 scene, float cover, vec4 gleam)
 *     vec2 source_range (vec2 texel, vec2 size)
 *
 * Tiles beyond the reach that its row in gst/render/styles.c states are not
 * drawn, or are drawn with IN_AIR at 0 if they lie in the band. */

struct Burn
{
  vec4 picture; /* as it was read */
  vec3 color; /* what the burn makes of it, as one of the effect's colours */
  float strength; /* for view=burn */
  vec4 gleam; /* light that the band gives off, for add_air() */
};

Burn
unburnt (vec2 pixel, vec2 chroma_pixel)
{
  vec4 picture = read_a (pixel, chroma_pixel);

  return Burn (picture, to_working (picture.rgb), 0.0, vec4 (0.0));
}

uniform float burn_strength; /* 0 while the burn is not lit */
uniform float overlay_fade; /* clears the air at both ends of the dissolve */

/* Worked out once a frame, because llvmpipe would do so for every pixel. */
uniform float band_scale; /* 1 / the band's width */
uniform vec3 band_color; /* with its brightness, and black while not lit */
