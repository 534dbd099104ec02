/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The picture: burn the band ahead of the edge, then cut and lay it over what
 * the holes show. docs/model.md has the formulas. */

#if PASS == PASS_PICTURE

#define VIEW_FIELD 1
#define VIEW_BURN 2

#define OUTPUT_RGBA 0
#define OUTPUT_LUMA 1
#define OUTPUT_CHROMA 2

/* Worked out once a frame, because llvmpipe would do so for every pixel. */
uniform float band_scale; /* 1 / the width of the glow or highlight */
uniform vec3 band_color; /* with its brightness, and black while not lit */

/* Where a YUV input is outside 0..1 it may stay there. */
vec3
clamp_like (vec3 color, vec3 original)
{
  return clamp (color, min (original, 0.0), max (original, 1.0));
}

/* Mixes straight colours by the alpha that each contributes. Where neither has
 * any, the colour only matters to later filtering: next to the picture it is
 * kept, so that scaling leaves no dark fringe, and elsewhere it is dropped, so
 * that the picture still vanishes when an encoder ignores alpha. */
vec4
combine (
    vec3 top, float top_alpha, vec3 bottom, float bottom_alpha, float is_near)
{
  if (BACKDROP == 0)
    return vec4 (top * is_near, top_alpha);

  float alpha = top_alpha + bottom_alpha;

  return vec4 (
      mix (bottom, top, alpha > 0.0 ? top_alpha / alpha : is_near), alpha);
}

vec4
compose (vec2 pixel, vec2 chroma_pixel)
{
  Edge edge = find_edge (pixel);

#if STYLE == STYLE_FIRE
  Fire fire = survey_fire (pixel, edge);
  vec4 picture = read_a (pixel, chroma_pixel, shimmer (fire));
  float burn = fire.scorch;
  vec3 color = blacken (fire, picture.rgb);
#else
  vec4 picture = read_a (pixel, chroma_pixel, vec2 (0.0));
#if STYLE == STYLE_GLOW
  float heat = 1.0 - smoothstep (0.0, 1.0, edge.ahead * band_scale);
  float burn = burn_strength * heat;
  vec3 color = picture.rgb + band_color * heat;
#elif STYLE == STYLE_HIGHLIGHT
  float x = saturate (edge.ahead * band_scale);
  float burn = burn_strength * (1.0 - x * x * x * x * x);
  vec3 color = mix (picture.rgb, band_color, burn);
#else
  float burn = 0.0;
  vec3 color = picture.rgb;
#endif
#endif

#if VIEW == VIEW_FIELD
  color = vec3 (saturate (edge.ahead));
#elif VIEW == VIEW_BURN
  color = vec3 (burn);
#elif OUTPUT == OUTPUT_RGBA
  color = saturate (color);
#else
  color = clamp_like (color, picture.rgb);
#endif

  /* B replaces A, and so never shows through A's own transparent parts. The
   * background lies behind the picture, and does. */
  vec4 behind = read_b (pixel, chroma_pixel);
  float alpha = picture.a * edge.cover;
  float hidden = TRANSITION == 1 ? edge.cover : alpha;
  vec4 result = combine (
      color, alpha, behind.rgb, behind.a * (1.0 - hidden), edge.is_near);

#if STYLE == STYLE_FIRE && VIEW == 0
  vec4 scene = vec4 (result.rgb, 1.0) * result.a;
  vec4 lit = add_air (fire, scene, edge.cover, picture.a);

  /* Light too faint to have any alpha must not leave colour in a hole. */
  if (lit != scene && lit.a > 0.5 / 255.0)
    result = vec4 (lit.rgb / lit.a, lit.a);
#endif

#if FLATTEN
  result = vec4 (mix (background.rgb, result.rgb, result.a), 1.0);
#endif
  return result;
}

uniform vec4 output_x, output_y; /* rows of the matrix from (R, G, B, 1) */
uniform vec2 chroma_site; /* from the corner of its 2x2 pixels */

vec4
shade (vec2 pixel)
{
#if OUTPUT == OUTPUT_RGBA
  return compose (pixel, pixel);
#else
#if OUTPUT == OUTPUT_LUMA
  vec4 color = vec4 (compose (pixel, pixel).rgb, 1.0);
#else
  /* The mean of the two pixels that lie either side of the sample's site. Both
   * take their chroma from the site itself, so it survives where untouched. */
  vec2 corner = 2.0 * pixel - 1.0;
  vec2 site = corner + chroma_site;
  vec2 last = min (corner + 2.0 * chroma_site - 0.5, frame_size - 0.5);
  vec4 color = vec4 (
      0.5 * (compose (corner + 0.5, site).rgb + compose (last, site).rgb), 1.0);
#endif
  return vec4 (dot (output_x, color), dot (output_y, color), 0.0, 1.0);
#endif
}

#endif
