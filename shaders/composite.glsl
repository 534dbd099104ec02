/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The composite pass. It burns the band ahead of the edge, cuts the holes in A,
 * and lays the result over B or the background. docs/model.md has the
 * formulas. */

#ifdef PASS_COMPOSITE

/* Clamps to 0..WORKING_MAX. A YUV or HDR input can lie outside that range, so
 * the range is widened to include the original color. */
vec3
clamp_like (vec3 color, vec3 original)
{
  return clamp (color, min (original, 0.0), max (original, WORKING_MAX));
}

/* Mixes two straight colors by the alpha that each contributes. Where both
 * alphas are 0, the color matters only to later filtering. Next to a visible
 * pixel the color is kept, so that scaling leaves no dark fringe. Elsewhere it
 * is dropped, so that A still vanishes when an encoder ignores alpha. */
vec4
combine (
    vec3 top, float top_alpha, vec3 bottom, float bottom_alpha, float is_near)
{
  if (BACKDROP == 0)
    return vec4 (top * is_near, top_alpha);

  float alpha = top_alpha + bottom_alpha;
  float weight = bottom_alpha > 0.0 ? top_alpha / alpha : is_near;

  return vec4 (blend_colors (bottom, top, weight), alpha);
}

#if SHADER_FILE

vec4
draw_pixel (vec2 pixel, vec2 chroma_pixel)
{
  vec4 top = read_shader_result (pixel);

  return combine (
      top.rgb, top.a, background.rgb, background.a * (1.0 - top.a), 1.0);
}

#else

vec4
draw_pixel (vec2 pixel, vec2 chroma_pixel)
{
  Edge edge = find_edge (pixel);
#if ZONE == ZONE_BURN || ZONE == ZONE_BAND
  Burn burnt = burn (pixel, chroma_pixel, edge);
#else
  Burn burnt = unburnt (pixel, chroma_pixel);
#endif
  vec3 original = to_working (burnt.source_color.rgb);
  /* Transparent pixels do not burn. */
  vec3 color = burnt.source_color.a > 0.0 ? burnt.color : original;

#if VIEW == VIEW_FIELD
  color = vec3 (saturate (edge.ahead));
#elif VIEW == VIEW_BURN
  color = vec3 (burnt.strength);
#elif YUV_OUTPUT || HDR
  color = clamp_like (color, original);
#else
  color = saturate (color);
#endif
  color = update_from_working (burnt.source_color.rgb, color);

  /* In a transition B replaces A, so it never shows through A's own transparent
   * parts. The filter's background lies behind A, so it does show there. */
  vec4 behind = read_b (pixel, chroma_pixel);
  float alpha = burnt.source_color.a * edge.cover;
  float hidden = TRANSITION == 1 ? edge.cover : alpha;
  vec4 result = combine (
      color, alpha, behind.rgb, behind.a * (1.0 - hidden), edge.is_near);

#if defined HAS_OVERLAY && VIEW == VIEW_RESULT
  vec3 unlit = to_working (result.rgb);
  vec4 scene = vec4 (unlit, 1.0) * result.a;
  vec4 lit = add_overlay (pixel, scene, edge.cover, alpha * burnt.emission);

  /* A glow whose alpha rounds to 0 must not leave color in a hole. */
  if (lit != scene && lit.a > 0.5 / 255.0) {
    color = HDR == 1 ? clamp_like (lit.rgb / lit.a, unlit) : lit.rgb / lit.a;
    result = vec4 (update_from_working (result.rgb, color), lit.a);
  }
#endif
  return result;
}

#endif

vec4
composite_pixel (vec2 pixel, vec2 chroma_pixel)
{
  vec4 result = draw_pixel (pixel, chroma_pixel);

#if FLATTEN
  result = vec4 (blend_colors (background.rgb, result.rgb, result.a), 1.0);
#endif
  return result;
}

vec4
shade (vec2 pixel)
{
#if YUV_OUTPUT
  /* Each pixel reads chroma at the site of the output's chroma sample that
   * covers it. Chroma that the effect does not touch is then unchanged. */
  return encode (composite_pixel (to_upright (pixel), site_of (pixel)));
#else
  return to_order (OUT.order,
      from_straight (OUT, composite_pixel (to_upright (pixel), pixel)));
#endif
}

#endif
