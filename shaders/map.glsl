/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The field f says when each pixel goes: 0 first, 1 last.
 *
 *     f = (1 - sweep) * map + sweep * front          (1 - f when inverted)
 *
 * The sweep's weight and the inversion are folded into the uniforms. */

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
