/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The interface between a style's GLSL and the rest of a program. The style
 * also has a DissolveStyleInfo, in core/styles/NAME.c (see style.h there).
 *
 * 1. Every style defines this function for the composite pass. It reads A and
 * applies the band, which is the strip just ahead of the edge. Start from
 * unburnt(), below.
 *
 *     Burn burn (vec2 pixel, vec2 chroma_pixel, Edge edge)
 *
 * 2. A style that changes the field defines FRAYS_FIELD and this function,
 * which the field pass calls in place of field_at(). The result must stay in
 * 0..1. The style's info must also set uses_noise or list a pass, or the style
 * shares the field of "none". It sets displaces_field if the function reads
 * field_at() at another point. Otherwise it defines FIELD_WEIGHT as the weight
 * that field_at() has in the result.
 *
 *     float frayed_field_at (vec2 uv)
 *
 * 3. A style that draws beyond its band defines HAS_OVERLAY and this function
 * for the composite pass. It returns the overlay layer composited over `scene`.
 * Both are premultiplied, and in the working color space. `cover` is
 * Edge.cover, and `emission` is Burn.emission times A's visible alpha.
 *
 *     vec4 add_overlay (vec2 pixel, vec4 scene, float cover, vec4 emission)
 *
 * 4. For each pass that its info lists, the style declares a sampler with the
 * pass's name, and defines shade() under #ifdef PASS_<NAME>.
 *
 * 5. A style that lists a per-frame pass must list a static pass that is not
 * constant first, and define this function for PASS_SOURCE_RANGES. `texel` is
 * in the first pass's texture, and `size` is that texture's size. The texel
 * emits the overlay layer while the edge's f lies in the range that is
 * returned.
 *
 *     vec2 source_range (vec2 texel, vec2 size)
 *
 * 6. A style with flakes lists the files of styles/flakes/ before its own in
 * meson.build, calls add_flakes() from add_overlay(), and defines this function
 * for PASS_POINTS and PASS_LAUNCH:
 *
 *     Flake make_flake (Origin origin)
 *
 * The style declares the uniforms that it uses, unless an earlier file has. A
 * program fails to load if it reads one that nothing sets (see common.glsl).
 * Test the style's switches with `if`, not `#if`. Code outside an #ifdef is
 * compiled into every pass of the style, and into the vertex shader for flakes.
 * All of it must be valid GLSL ES 1.00, and valid in every later version.
 *
 * The style must not change pixels outside the extent that its info's
 * get_extent() returns, or the bounds of its flakes. The renderer may draw
 * tiles there without the style. A tile outside the overlay layer's bounds may
 * be drawn with IN_OVERLAY set to 0. The style may then read only its flakes,
 * and in the band, passes whose bounds have in_band set. */

struct Burn
{
  vec4 source_color; /* A, as it was read */
  vec3 color; /* the burned color, in the working color space */
  float strength; /* for view=burn */
  vec4 emission; /* light that the band gives off, for add_overlay() */
};

Burn
unburnt (vec2 pixel, vec2 chroma_pixel)
{
  vec4 source_color = read_a (pixel, chroma_pixel);

  return Burn (source_color, to_working (source_color.rgb), 0.0, vec4 (0.0));
}

uniform float burn_strength; /* 0 while the burn is not lit */
uniform float overlay_fade; /* fades the overlay layer in and out */

/* The CPU computes these, because llvmpipe would do so for every pixel. */
uniform float band_scale; /* 1 / the band's width */
uniform vec3 band_color; /* burn-color times its brightness; 0 while not lit */
