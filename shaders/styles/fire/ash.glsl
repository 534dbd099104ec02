/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Charred flakes that leave the burning edge, glow along one side, and cool to
 * gray. */

uniform float fire_ash;

/* The fraction of cells that shed ash at a fire-ash of 1, and the rise in that
 * fraction over which a new flake fades in. */
const float ASH_FRACTION = 0.5, ASH_ONSET = 0.05;
const vec2 SCRAP_SIZES = vec2 (0.5, 2.2), SPECK_SIZES = vec2 (0.2, 0.5);
const float ASH_SHORTEST_LIFE = 0.5, ASH_SLOWEST = 0.3, ASH_FASTEST = 0.7;
const float ASH_LIFTING = 0.08; /* of flake_life, to grow out of the edge */
const vec3 SOOT = vec3 (0.06, 0.05, 0.045), PALE_ASH = vec3 (0.68, 0.66, 0.63);
const float ASH_ENERGY = 14.0, ASH_COOLING = 4.5, GLOWING_WIDTH = 0.5;

Flake
make_flake (Origin origin)
{
  vec4 random = flake_random (origin, 3.0);
  vec4 burning = flake_random (origin, 4.0);
  vec2 sizes = origin.kind == 0.0 ? SPECK_SIZES : SCRAP_SIZES;
  float worn = origin.age / mix (ASH_SHORTEST_LIFE, 1.0, random.y);
  float lifted = smoothstep (0.0, ASH_LIFTING, origin.age);
  Flake flake = fly (origin, mix (ASH_SLOWEST, ASH_FASTEST, random.z));
  /* Most flakes are small, and only a few glow for long. */
  float weight = pow (random.x, 6.0);
  vec4 glow = incandescence (ASH_ENERGY * burning.x *
      exp (-ASH_COOLING * origin.age / (burning.y + 0.1)));
  float paleness =
      mix (0.45, 1.3, saturate (worn)) * burning.z * (0.65 + 0.35 * flake.tilt);

  flake.size = flake_size * lifted * mix (sizes.x, sizes.y, weight);
  flake.color = vec4 (mix (SOOT, PALE_ASH, paleness),
      lifted * (1.0 - smoothstep (0.6, 1.0, worn)) *
          saturate ((ASH_FRACTION * fire_ash - random.w) / ASH_ONSET));
  flake.edge_color =
      glow.rgb + (1.0 - glow.a) * mix (flake.color.rgb, PALE_ASH, 0.3);
  flake.edge_width = GLOWING_WIDTH;
  return flake;
}
