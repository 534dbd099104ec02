/* SPDX-License-Identifier: LGPL-2.1-or-later */

Burn
burn (vec2 pixel, vec2 chroma_pixel, Edge edge)
{
  return unburnt (pixel, chroma_pixel);
}
