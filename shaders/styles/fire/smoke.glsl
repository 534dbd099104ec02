/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Smoke and firelight. Both are soft, so their pass has a low resolution. */

uniform sampler2D fire_billows;

struct Billows
{
  float smoke; /* its opacity */
  float radiance; /* the square root of the firelight */
  float gust;
};

Billows
read_billows (vec2 uv)
{
  vec4 bytes = sample_bilinear (fire_billows, uv);

  return Billows (bytes.x, bytes.y, unpack_signed (bytes.z, NOISE_LIMIT));
}

#ifdef PASS_FIRE_BILLOWS

const Flow CURL_ACROSS = Flow (vec2 (7.0, 5.0), vec2 (0.25, -0.75), 19.0);
const Flow CURL_DOWN = Flow (vec2 (9.0, 8.0), vec2 (-0.25, -0.75), 20.0);
const Flow BILLOW_BROAD = Flow (vec2 (13.0, 7.0), vec2 (0.0, -1.0), 21.0);
const Flow BILLOW_MEDIUM = Flow (vec2 (31.0, 15.0), vec2 (0.0, -2.5), 22.0);
const Flow BILLOW_FINE = Flow (vec2 (75.0, 38.0), vec2 (0.0, -5.5), 23.0);
const float BILLOW_CURL = 0.04, BILLOW_GUST = 0.004; /* how far billows bend */
const float SMOKELESS_BILLOW = -0.6; /* below this there is no smoke */
const float SMOKE_DENSITY = 1.6;

float
smoke (vec2 uv, vec2 position, vec2 gust)
{
  vec2 curl = clamp (vec2 (flow_noise (position, CURL_ACROSS),
                         flow_noise (position, CURL_DOWN)),
      -NOISE_LIMIT, NOISE_LIMIT);
  float plume = sample_bilinear (fire_plume,
      uv + SMOKE_CURL * fire_scale * from_wind (curl) / frame_extent)
                    .g;
  if (plume == 0.0)
    return 0.0;

  position += BILLOW_CURL * curl + BILLOW_GUST * gust;
  float billow = flow_noise (position, BILLOW_BROAD) +
      0.5 * flow_noise (position, BILLOW_MEDIUM) +
      0.2 * flow_noise (position, BILLOW_FINE);

  return 1.0 -
      exp (-SMOKE_DENSITY * fire_smoke * plume * plume *
          smoothstep (SMOKELESS_BILLOW, 1.0, billow));
}

vec4
shade (vec2 texel)
{
  vec2 uv = texel / target_size;
  vec2 position = to_wind (position_of (uv));
  vec2 gust = gust_at (position);

  return vec4 (SMOKE ? overlay_fade * smoke (uv, position, gust) : 0.0,
      sample_bilinear (fire_plume, uv).r, pack_signed (gust.x, NOISE_LIMIT),
      0.0);
}

#endif
