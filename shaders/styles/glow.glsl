/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Adds the burn color to the band, most strongly at the edge. */
Burn
burn (vec2 pixel, vec2 chroma_pixel, Edge edge)
{
  Burn result = unburnt (pixel, chroma_pixel);
  float heat = 1.0 - smoothstep (0.0, 1.0, edge.ahead * band_scale);

  result.color += band_color * heat;
  result.strength = burn_strength * heat;
  return result;
}
