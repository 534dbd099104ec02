/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The field f says when each pixel disappears: 0 is first, and 1 is last.
 *
 *     f = mix (mix (map, front, sweep), luma, picture_weight)
 *
 * With invert set, the field is 1 - f. The CPU folds the weights and the
 * inversion into the uniforms. */

const vec3 LUMA_WEIGHTS = vec3 (LUMA_RED, LUMA_GREEN, LUMA_BLUE);

uniform sampler2D map;
uniform vec2 map_size;
uniform vec4 map_bytes; /* the weight of each channel */
uniform vec4 map_transform; /* scale, offset */
uniform float map_weight, luma_weight;
uniform vec3 sweep_plane;
uniform vec4 sweep_circle; /* center, scale */
uniform float sweep_circle_weight;

uniform vec2 matte_size;
uniform vec4 matte_box, matte_fit, matte_chroma;
#define input_matte Input (matte_size, matte_box, matte_fit, matte_chroma)
uniform sampler2D matte_plane0, matte_plane1, matte_plane2, matte_plane3;

/* Equalizes the blend of a fractal's layers. Each texel has the ranks at both
 * ends of an interval. */
uniform sampler2D map_ranks;

float
rank_of (float level)
{
  const float N = float (RANK_INTERVALS);
  float interval = min (floor (level * N), N - 1.0);
  vec4 ends = fetch (map_ranks, vec2 (interval + 0.5, 0.5), vec2 (N, 1.0));

  return mix (from_bytes (ends.xy), from_bytes (ends.zw), level * N - interval);
}

float
map_at (vec2 uv)
{
  if (MATTE.repr.packing == PACKED_NONE) {
    vec4 levels = fetch_corners (map, map_bytes, uv, map_size);

    return mix_corners (vec4 (rank_of (levels.x), rank_of (levels.y),
                            rank_of (levels.z), rank_of (levels.w)),
        uv, map_size);
  }

  vec2 pixel = to_stored (uv * frame_size);
  vec4 color = saturate (read_input (MATTE, MATTE_IN_PLACE == 0, matte_plane0,
      matte_plane1, matte_plane2, matte_plane3, input_matte, pixel, pixel));

  if (CHANNEL == CHANNEL_BRIGHTEST)
    return max (color.r, max (color.g, color.b));
  if (CHANNEL == CHANNEL_LUMA)
    return dot (color.rgb, LUMA_WEIGHTS);
  return CHANNEL == CHANNEL_ALPHA ? color.a : color.r;
}

/* The map as it lies in the frame: fitted, tiled and scrolled. */
float
placed_map_at (vec2 uv)
{
  return map_at (fract (uv * map_transform.xy + map_transform.zw));
}

#if N_POINTS > 0

uniform vec4 sweep_fronts[MAX_SWEEP_POINTS]; /* center, delay */

float
round_front_at (vec2 uv)
{
  float first = 1.0;

  for (int i = 0; i < N_POINTS; i++)
    first = min (first,
        sweep_fronts[i].z +
            length ((uv - sweep_fronts[i].xy) * sweep_circle.zw));
  return first;
}

#else

float
round_front_at (vec2 uv)
{
  return length ((uv - sweep_circle.xy) * sweep_circle.zw);
}

#endif

float
luma_at (vec2 uv)
{
  vec2 pixel = floor (uv * frame_size) + 0.5;

  return saturate (dot (read_a (pixel, to_stored (pixel)).rgb, LUMA_WEIGHTS));
}

float
field_at (vec2 uv)
{
  float f = map_weight * placed_map_at (uv) +
      dot (sweep_plane, vec3 (uv, 1.0)) +
      sweep_circle_weight * round_front_at (uv);

  return USES_LUMA == 1 ? f + luma_weight * luma_at (uv) : f;
}
