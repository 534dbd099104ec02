/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The surface that the fire burns on. It does not move, so its passes are
 * cached with the field:
 *
 *   fray:    how the field's lookup is displaced, at the frame's resolution
 *   fiber:   the sheet's texture, at the frame's resolution
 *   terrain: f and its slopes, at a low resolution */

#define FRAYS_FIELD

uniform sampler2D fire_fray, fire_fiber, fire_terrain;
uniform float fire_scorch, fire_flames, fire_embers, fire_smoke;

const float FRAY_LIMIT = 0.012; /* of the displacement */
const float BLOTCH_WEIGHT = 0.06; /* in f */

/* Real fire does not burn along a straight line. Displacing the lookup frays
 * even a map's hard edges. Mixing noise in breaks up the map's flat areas and
 * its 8-bit steps. Neither takes f out of 0..1, so amounts 0 and 1 stay
 * exact. */
float
frayed_field_at (vec2 uv)
{
  vec4 bytes = fetch (fire_fray, uv * frame_size, frame_size);
  vec2 shift = FRAY_LIMIT * (2.0 * bytes.xy - 1.0);

  return mix (field_at (clamp (uv + shift / frame_extent, 0.0001, 0.9999)),
      from_bytes (bytes.zw), BLOTCH_WEIGHT);
}

/* A slope is in v per unit of length, so v / slope is a distance on screen.
 * Slopes are stored on a logarithmic scale that starts at MIN_SLOPE. */
const float MIN_SLOPE = 0.5;
const float SLOPE_OCTAVES = 8.0;

float
unpack_slope (float stored)
{
  return MIN_SLOPE * exp2 (SLOPE_OCTAVES * stored);
}

struct Terrain
{
  float f;
  float down, up; /* the slopes to lower and to higher f */
};

Terrain
read_terrain (vec2 texel, vec2 size)
{
  vec4 bytes = fetch (fire_terrain, texel, size);

  return Terrain (
      from_bytes (bytes.xy), unpack_slope (bytes.z), unpack_slope (bytes.w));
}

/* The burning line has a Gaussian profile of this width. It is cut off at
 * LINE_CUTOFF widths, where it is too faint for eight bits. */
const float LINE_WIDTH = 0.005;
const float LINE_CUTOFF = 2.5;

vec2
source_range (vec2 texel, vec2 size)
{
  const float HALF_WIDTH = LINE_CUTOFF * LINE_WIDTH / FIELD_GAIN;
  Terrain terrain = read_terrain (texel, size);

  return terrain.f + HALF_WIDTH * vec2 (-terrain.down, terrain.up);
}

const float MOTTLE_LIMIT = 1.4;

struct Fiber
{
  float mottle; /* fine, about -1..1 */
  float uneven; /* broad: where the scorch runs ahead */
};

Fiber
read_fiber (vec2 pixel)
{
  vec4 bytes = fetch (fire_fiber, pixel, frame_size);

  return Fiber (unpack_signed (bytes.x, MOTTLE_LIMIT),
      unpack_signed (bytes.y, UNEVEN_LIMIT));
}

#if defined PASS_FIRE_TERRAIN

/* The distance over which the slope is measured. */
const float PROBE = 0.005;

float
smooth_field_at (vec2 uv)
{
  uv = saturate (uv);
  return mix_corners (
      fetch_corners (field, vec4 (BYTE_WEIGHTS, 0.0, 0.0), uv, frame_size), uv,
      frame_size);
}

float
pack_slope (vec4 drops)
{
  vec2 steepest = FIELD_GAIN * max (max (drops.xz, drops.yw), 0.0) / PROBE;

  return log2 (length (vec3 (steepest, MIN_SLOPE)) / MIN_SLOPE) / SLOPE_OCTAVES;
}

/* Only the slope toward the edge counts, because a step in the map between two
 * unburnt areas is not an edge. The edge can be on either side of a texel, so
 * this stores two slopes. */
vec4
shade (vec2 texel)
{
  vec2 uv = texel / target_size;
  vec3 probe = vec3 (PROBE / frame_extent, 0.0);
  float f = smooth_field_at (uv);
  vec4 drops = f -
      vec4 (smooth_field_at (uv - probe.xz), smooth_field_at (uv + probe.xz),
          smooth_field_at (uv - probe.zy), smooth_field_at (uv + probe.zy));

  return vec4 (to_bytes (f), pack_slope (drops), pack_slope (-drops));
}

#elif defined PASS_FIRE_FRAY

/* Each noise displaces the lookup by up to about this length. */
const float FRAY_COARSE = 0.007, FRAY_MEDIUM = 0.003, FRAY_FINE = 0.001;

vec4
shade (vec2 pixel)
{
  vec2 position = position_of (pixel / frame_size);
  float coarse = static_noise (position, 19.0, 1.0);
  float medium = static_noise (position, 47.0, 2.0);
  float fine = static_noise (position, 170.0, 3.0);
  vec2 shift = FRAY_COARSE * vec2 (coarse, static_noise (position, 23.0, 4.0)) +
      FRAY_MEDIUM * vec2 (static_noise (position, 67.0, 5.0), medium) +
      FRAY_FINE * vec2 (fine, static_noise (position, 210.0, 6.0));
  float blotch = 0.5 + 0.35 * static_noise (position, 8.0, 7.0) + 0.2 * coarse +
      0.1 * medium + 0.03 * fine;

  return vec4 (0.5 + 0.5 * shift / FRAY_LIMIT, to_bytes (blotch));
}

#elif defined PASS_FIRE_FIBER

vec4
shade (vec2 pixel)
{
  vec2 position = position_of (pixel / frame_size);
  float mottle = 0.6 * static_noise (position, 70.0, 10.0) +
      0.45 * static_noise (position, 165.0, 11.0) +
      0.3 * static_noise (position, 340.0, 12.0);
  float uneven = 0.55 * static_noise (position, 11.0, 15.0) +
      0.3 * static_noise (position, 31.0, 16.0) + 0.2 * mottle;

  return vec4 (pack_signed (mottle, MOTTLE_LIMIT),
      pack_signed (uneven, UNEVEN_LIMIT), 0.0, 0.0);
}

#endif
