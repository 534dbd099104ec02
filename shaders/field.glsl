/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The field f says when each pixel goes: 0 first, 1 last. It does not depend on
 * the amount, so these two passes run only when the map or the sweep changes.
 *
 *     f = (1 - sweep) * map + sweep * front          (1 - f when inverted)
 *
 * The sweep's weight and the inversion are folded into the uniforms. */

uniform sampler2D field;

#if PASS == PASS_FIELD

uniform sampler2D map;
uniform vec2 map_size;
uniform vec4 map_bytes; /* the weight of each channel */
uniform vec4 map_transform; /* scale, offset */
uniform float map_weight;
uniform vec3 sweep_plane;
uniform vec4 sweep_circle; /* centre, scale */
uniform float sweep_circle_weight;

float
field_at (vec2 at)
{
  vec2 on_map = fract (at * map_transform.xy + map_transform.zw);

  return map_weight * blend_bytes (map, map_bytes, on_map, map_size) +
      dot (sweep_plane, vec3 (at, 1.0)) +
      sweep_circle_weight * length ((at - sweep_circle.xy) * sweep_circle.zw);
}

#if STYLE == STYLE_FIRE
/* Nothing burns along a ruled line. Moving the lookup frays even a map's hard
 * edges; mixing noise in breaks up its flat areas and its 8-bit steps. Neither
 * takes f out of 0..1, so the ends stay exact. */
float
ragged_field_at (vec2 at)
{
  vec2 place = place_of (at);
  float coarse = grain (place, 19.0, 1.0);
  float medium = grain (place, 47.0, 2.0);
  float fine = grain (place, 170.0, 3.0);
  vec2 shift = 0.007 * vec2 (coarse, grain (place, 23.0, 4.0)) +
      0.003 * vec2 (grain (place, 67.0, 5.0), medium) +
      0.001 * vec2 (fine, grain (place, 210.0, 6.0));
  float blotch = 0.5 + 0.35 * grain (place, 8.0, 7.0) + 0.2 * coarse +
      0.1 * medium + 0.03 * fine;

  return mix (field_at (clamp (at + shift / frame_extent, 0.0001, 0.9999)),
      saturate (blotch), 0.06);
}
#endif

vec4
shade (vec2 pixel)
{
#if STYLE == STYLE_FIRE
  float f = ragged_field_at (pixel / frame_size);
#else
  float f = field_at (pixel / frame_size);
#endif

  return to_bytes (f).xyxy;
}

#elif PASS == PASS_PEAK

/* Keeps f, and adds the highest f that touches the pixel. One fetch then tells
 * whether a hole has a visible neighbour. */
vec4
shade (vec2 pixel)
{
  float highest = 0.0;

  for (int y = -1; y <= 1; y++)
    for (int x = -1; x <= 1; x++)
      highest = max (highest,
          from_bytes (
              fetch_clamped (field, pixel + vec2 (x, y), frame_size).xy));
  return vec4 (fetch (field, pixel, frame_size).xy, to_bytes (highest));
}

#endif
