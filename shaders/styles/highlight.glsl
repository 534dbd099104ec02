/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Paints the band in the burn color, which fades only near the band's far
 * side. */
Burn
burn (vec2 pixel, vec2 chroma_pixel, Edge edge)
{
  Burn result = unburnt (pixel, chroma_pixel);
  float x = saturate (edge.ahead * band_scale);

  result.strength = burn_strength * (1.0 - x * x * x * x * x);
  result.color = mix (result.color, band_color, result.strength);
  return result;
}
