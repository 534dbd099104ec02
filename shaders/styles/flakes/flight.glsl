/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Flakes that leave the edge. Each cell of a grid holds one of each kind. Its
 * age is how far the edge has gone past it, and its path is worked out anew
 * from there, so no frame depends on another. A style that includes this gives
 *
 *     Flake make_flake (Origin origin)
 *
 * and sprites.glsl draws them all into a layer. */

uniform sampler2D flake_layer; /* premultiplied, and over BRIGHTEST */
uniform float flake_size; /* of a typical one */
uniform float flake_life; /* in v */
uniform float flake_flight; /* how far the fastest goes in a wind of 1 */

const float FULL_TURN = 6.2832;

/* Four random numbers for each cell and layer. */
vec4
cell_random (vec2 cell, float layer)
{
  /* Neighbours in the lattice share bytes, and it repeats. */
  vec2 repeat = floor (cell.yx * 2.0 / LATTICE_SIDE);

  return lattice_cell (
      2.0 * (cell + repeat * vec2 (19.0, 37.0) + layer * vec2 (23.0, 51.0)));
}

struct Origin
{
  vec2 cell;
  float kind;
  vec2 place;
  float age; /* 0..1 over flake_life */
  vec4 picture; /* there, in the effect's colours */
};

/* Each layer is unrelated to the others. The first is taken. */
vec4
flake_random (Origin origin, float layer)
{
  return cell_random (origin.cell, 8.0 * origin.kind + layer);
}

struct Flake
{
  vec2 place;
  vec2 smear; /* how far it moves while the shutter is open */
  float size; /* from its centre */
  float spin;
  float tilt; /* 1 when it faces the viewer, and 0 when it is edge-on */
  vec4 color; /* straight */
  vec3 edge_color; /* towards one of its sides */
  float edge_width; /* 1 gets to its centre */
};

/* These lie in the wind's frame: x is along it. */
const Flow MEANDER = Flow (vec2 (4.5, 3.0), vec2 (0.5, 0.0), 31.0);
const Flow LANES = Flow (vec2 (3.0, 15.0), vec2 (0.25, 0.25), 32.0);
const Flow SURGE = Flow (vec2 (6.0, 8.0), vec2 (0.5, -0.25), 33.0);
const Flow WHIRL = Flow (vec2 (19.0), vec2 (1.0, 0.5), 34.0);
const vec4 GUSTS = vec4 (0.9, 0.55, 0.8, 0.4); /* the weights of those four */

/* Air that blows across the wind from both sides gathers flakes into wisps. */
vec2
turbulence (vec2 place)
{
  mat2 wind = mat2 (wind_direction, -wind_direction.y, wind_direction.x);
  vec2 along = place * wind;
  vec4 gusts = GUSTS *
      vec4 (flow (along, MEANDER), flow (along, LANES), flow (along, SURGE),
          flow (along, WHIRL));

  return FLAKE_GUST *
      clamp (wind * vec2 (gusts.z, gusts.x + gusts.y + gusts.w), -1.0, 1.0);
}

const int FLIGHT_STEPS = 5;
const float LAUNCH_SPEED = 0.4; /* against the mean */
const float SHUTTER = 0.008; /* of a flight */
const float TUMBLES = 2.5, SPINS = 1.2; /* at most, in a flight */
const float FLUTTER = 0.75; /* turns a second */

/* The flake after that share of flake_life, with no size or colour yet. `pace`
 * is at most 1. */
Flake
fly (Origin origin, float pace)
{
  vec4 random = flake_random (origin, 1.0) * 2.0 - 1.0;
  float age = origin.age;
  float gone = pace * age * mix (LAUNCH_SPEED, 1.0, age);
  float stride = flake_flight * gone / float (FLIGHT_STEPS);
  vec2 wind = wind_strength * wind_direction;
  vec2 place = origin.place, velocity = vec2 (0.0);

  for (int i = 0; i < FLIGHT_STEPS; i++) {
    /* llvmpipe leaves a loop early, though it runs both sides of a branch. */
    if (origin.picture.a == 0.0)
      break;
    velocity = wind + turbulence (place);
    place += stride * velocity;
  }

  vec2 smear = SHUTTER * flake_flight * pace * 2.0 * age * velocity;
  /* It still sways while the amount stands still. */
  float sway = age *
      sin (FULL_TURN *
          (travelled (vec2 (FLUTTER * (1.0 + 0.6 * random.x))).x + random.y));

  /* This comes last, or the wisps would close up into threads. */
  place += FLAKE_SCATTER * flake_flight * gone * random.xy * abs (random.zw);
  return Flake (place,
      smear * FLAKE_LONGEST_SMEAR / max (length (smear), FLAKE_LONGEST_SMEAR),
      0.0, FULL_TURN * (random.x + SPINS * random.z * age) + sway,
      cos (FULL_TURN * TUMBLES * random.w * age + sway), vec4 (0.0), vec3 (0.0),
      1.0);
}

const vec2 SHADOW_DIRECTION = vec2 (0.6, 0.8);

/* Lays them over the premultiplied scene. Without their shadows they would be
 * lost against the picture that they come from. */
vec4
add_flakes (vec2 pixel, vec4 scene, float shadow)
{
  vec2 at = pixel / frame_size;
  vec4 flakes = blend (flake_layer, at);

  if (shadow > 0.0)
    scene.rgb *= 1.0 -
        shadow *
            blend (flake_layer,
                at - FLAKE_SHADOW * SHADOW_DIRECTION / frame_extent)
                .a;
  return flakes * vec4 (vec3 (BRIGHTEST), 1.0) + (1.0 - flakes.a) * scene;
}
