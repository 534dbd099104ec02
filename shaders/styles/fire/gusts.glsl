/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Moving noise. It is smooth, so the composite pass reads it from a texture of
 * low resolution, which also has the surface's slope. */

uniform sampler2D fire_gusts;

const Flow GUST_BROAD = Flow (vec2 (17.0, 11.0), vec2 (0.0, -3.5), 13.0);
const Flow GUST_FINE = Flow (vec2 (39.0, 24.0), vec2 (0.5, -9.0), 14.0);

/* Two rising gusts, each in about -1..1. `position` is in wind coordinates. */
vec2
gust_at (vec2 position)
{
  return vec2 (
      flow_noise (position, GUST_BROAD), flow_noise (position, GUST_FINE));
}

const float FLICKER_LIMIT = 1.6;

struct Gusts
{
  vec2 gust;
  float flicker; /* of the rim, about -1..1 */
  float slope; /* down to the edge */
};

Gusts
read_gusts (vec2 uv)
{
  vec4 bytes = sample_bilinear (fire_gusts, uv);

  return Gusts (vec2 (unpack_signed (bytes.x, NOISE_LIMIT),
                    unpack_signed (bytes.y, NOISE_LIMIT)),
      unpack_signed (bytes.z, FLICKER_LIMIT), unpack_slope (bytes.w));
}

#ifdef PASS_FIRE_GUSTS

const Flow FLICKER_BROAD = Flow (vec2 (26.0), vec2 (2.0, -3.0), 17.0);
const Flow FLICKER_FINE = Flow (vec2 (61.0), vec2 (-5.0, -2.0), 18.0);

vec4
shade (vec2 texel)
{
  vec2 position = position_of (texel / target_size);
  vec2 gust = gust_at (to_wind (position));
  float flicker = flow_noise (position, FLICKER_BROAD) +
      0.6 * flow_noise (position, FLICKER_FINE);

  return vec4 (pack_signed (gust.x, NOISE_LIMIT),
      pack_signed (gust.y, NOISE_LIMIT), pack_signed (flicker, FLICKER_LIMIT),
      fetch (fire_terrain, texel, target_size).z);
}

#endif
