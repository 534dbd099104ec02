/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The picture: burn the band ahead of the edge, then cut and lay it over what
 * the holes show. docs/model.md has the formulas. */

#ifdef PASS_COMPOSITE

/* Where a YUV or HDR input is outside the effect's range it may stay there. */
vec3
clamp_like (vec3 color, vec3 original)
{
  return clamp (color, min (original, 0.0), max (original, BRIGHTEST));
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
  float share = bottom_alpha > 0.0 ? top_alpha / alpha : is_near;

  return vec4 (blend_colors (bottom, top, share), alpha);
}

vec4
compose (vec2 pixel, vec2 chroma_pixel)
{
  Edge edge = find_edge (pixel);
#if ZONE == ZONE_BURN || ZONE == ZONE_BAND
  Burn burnt = burn (pixel, chroma_pixel, edge);
#else
  Burn burnt = unburnt (pixel, chroma_pixel);
#endif
  vec3 original = to_working (burnt.picture.rgb);
  /* What is not there does not burn. */
  vec3 color = burnt.picture.a > 0.0 ? burnt.color : original;

#if VIEW == VIEW_FIELD
  color = vec3 (saturate (edge.ahead));
#elif VIEW == VIEW_BURN
  color = vec3 (burnt.strength);
#elif YUV_OUTPUT || HDR
  color = clamp_like (color, original);
#else
  color = saturate (color);
#endif
  color = update_from_working (burnt.picture.rgb, color);

  /* B replaces A, and so never shows through A's own transparent parts. The
   * background lies behind the picture, and does. */
  vec4 behind = read_b (pixel, chroma_pixel);
  float alpha = burnt.picture.a * edge.cover;
  float hidden = TRANSITION == 1 ? edge.cover : alpha;
  vec4 result = combine (
      color, alpha, behind.rgb, behind.a * (1.0 - hidden), edge.is_near);

#if defined HAS_OVERLAY && VIEW == VIEW_RESULT
  vec3 unlit = to_working (result.rgb);
  vec4 scene = vec4 (unlit, 1.0) * result.a;
  vec4 lit = add_overlay (pixel, scene, edge.cover, alpha * burnt.gleam);

  /* Light too faint to have any alpha must not leave colour in a hole. */
  if (lit != scene && lit.a > 0.5 / 255.0) {
    color = HDR == 1 ? clamp_like (lit.rgb / lit.a, unlit) : lit.rgb / lit.a;
    result = vec4 (update_from_working (result.rgb, color), lit.a);
  }
#endif

#if FLATTEN
  result = vec4 (blend_colors (background.rgb, result.rgb, result.a), 1.0);
#endif
  return result;
}

vec4
shade (vec2 pixel)
{
#if YUV_OUTPUT
  /* A pixel takes its chroma from the site of the sample that it will go into,
   * so that chroma survives where it is untouched. */
  return encode (compose (to_upright (pixel), site_of (pixel)));
#else
  return to_order (
      OUT.order, from_straight (OUT, compose (to_upright (pixel), pixel)));
#endif
}

#endif
