/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A YUV output. The picture pass composes each pixel once, as Y, U and V in one
 * texel, and the split pass deals those out to a plane. An input that only
 * needs scaling goes from plane to plane. */

uniform vec2 chroma_site; /* from the corner of its 2x2 pixels */

vec3
encode (vec3 color)
{
  return (vec4 (color, 1.0) * RGB_TO_OUTPUT).rgb;
}

#if defined PASS_SPLIT || defined PASS_SCALE

#ifdef PASS_SPLIT

uniform sampler2D composed;

vec3
yuv_at (vec2 pixel, vec2 site)
{
  return fetch (composed, pixel, frame_size).rgb;
}

#else

#if ZONE == ZONE_WHOLE
#define SHOWN input_a
#else
#define SHOWN input_b
#endif

uniform sampler2D shown_plane;
uniform vec4 background_texel; /* as the output stores it */

vec3
yuv_at (vec2 pixel, vec2 site)
{
  vec4 texel = blend (shown_plane,
      HOLDS == HOLDS_Y ? on_input (SHOWN, pixel) / SHOWN.size
                       : on_chroma (SHOWN, site));

  if (is_in_bars (SHOWN, pixel))
    return background_texel.rgb;
  return to_levels (HOLDS == HOLDS_UV ? texel.rrg : texel.rrr);
}

#endif

vec4
shade (vec2 pixel)
{
  if (HOLDS == HOLDS_Y)
    return yuv_at (pixel, pixel).rrrr;

  /* The mean of the two pixels that lie either side of the sample's site. */
  vec2 corner = 2.0 * pixel - 1.0;
  vec2 site = corner + chroma_site;
  vec2 last = min (corner + 2.0 * chroma_site - 0.5, frame_size - 0.5);
  vec3 mean =
      0.5 * (yuv_at (corner + 0.5, site) + yuv_at (last, site)) + TIE_BREAK;

  return HOLDS == HOLDS_V ? mean.bbbb : mean.gbbb;
}

#endif
