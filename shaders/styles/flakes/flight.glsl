/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Flakes that leave the edge. Each cell of a grid holds one flake of each kind.
 * A flake's age is how far the edge has moved past its origin. Its path is
 * computed from the origin for each frame, so no frame depends on another. A
 * style that uses this file defines
 *
 *     Flake make_flake (Origin origin)
 *
 * and sprites.glsl draws all the flakes into a layer. */

uniform sampler2D flake_layer; /* premultiplied, and divided by WORKING_MAX */
uniform float flake_size; /* of a typical flake */
uniform float flake_life; /* in v */
uniform float flake_flight; /* how far the fastest flake goes in a wind of 1 */

const float FULL_TURN = 6.2832;

/* Four random numbers for each cell and layer. */
vec4
cell_random (vec2 cell, float layer)
{
  /* Neighbors in the lattice share bytes, so use every second cell. The lattice
   * also repeats, so shift each repeat. */
  vec2 repeat = floor (cell.yx * 2.0 / LATTICE_SIDE);

  return lattice_cell (
      2.0 * (cell + repeat * vec2 (19.0, 37.0) + layer * vec2 (23.0, 51.0)));
}

struct Origin
{
  vec2 cell;
  float kind;
  vec2 position;
  float age; /* 0..1 over flake_life */
  vec4 source_color; /* A at the origin, in the working color space */
};

/* Four random numbers for a flake. Each layer is unrelated to the others.
 * sprites.glsl uses layers 0 and 2, and fly() uses layer 1. */
vec4
flake_random (Origin origin, float layer)
{
  return cell_random (origin.cell, 8.0 * origin.kind + layer);
}

struct Flake
{
  vec2 position;
  vec2 smear; /* how far it moves while the shutter is open */
  float size; /* its radius */
  float spin;
  float tilt; /* 1 when it faces the viewer, and 0 when it is edge-on */
  vec4 color; /* straight */
  vec3 edge_color; /* toward one of its sides */
  float edge_width; /* at 1, edge_color reaches the center */
};

/* These are in the wind's coordinates, with x along the wind. */
const Flow MEANDER = Flow (vec2 (4.5, 3.0), vec2 (0.5, 0.0), 31.0);
const Flow LANES = Flow (vec2 (3.0, 15.0), vec2 (0.25, 0.25), 32.0);
const Flow SURGE = Flow (vec2 (6.0, 8.0), vec2 (0.5, -0.25), 33.0);
const Flow WHIRL = Flow (vec2 (19.0), vec2 (1.0, 0.5), 34.0);
const vec4 GUSTS = vec4 (0.9, 0.55, 0.8, 0.4); /* the weights of those four */

/* Gusts that blow across the wind from both sides gather flakes into wisps. */
vec2
turbulence (vec2 position)
{
  mat2 wind = mat2 (wind_direction, -wind_direction.y, wind_direction.x);
  vec2 along = position * wind;
  vec4 gusts = GUSTS *
      vec4 (flow_noise (along, MEANDER), flow_noise (along, LANES),
          flow_noise (along, SURGE), flow_noise (along, WHIRL));

  return FLAKE_GUST *
      clamp (wind * vec2 (gusts.z, gusts.x + gusts.y + gusts.w), -1.0, 1.0);
}

const int FLIGHT_STEPS = 5;
const float LAUNCH_SPEED = 0.4; /* relative to the mean speed */
const float SHUTTER = 0.008; /* as a fraction of a flight */
const float TUMBLES = 2.5, SPINS = 1.2; /* at most, in a flight */
const float FLUTTER = 0.75; /* cycles per second */

/* Returns the flake at its origin's age, with no size or color yet. `speed` is
 * at most 1. */
Flake
fly (Origin origin, float speed)
{
  vec4 random = flake_random (origin, 1.0) * 2.0 - 1.0;
  float age = origin.age;
  float progress = speed * age * mix (LAUNCH_SPEED, 1.0, age);
  float stride = flake_flight * progress / float (FLIGHT_STEPS);
  vec2 wind = wind_strength * wind_direction;
  vec2 position = origin.position, velocity = vec2 (0.0);

  for (int i = 0; i < FLIGHT_STEPS; i++) {
    /* This saves time: llvmpipe runs both sides of a branch, but it does leave
     * a loop early. */
    if (origin.source_color.a == 0.0)
      break;
    velocity = wind + turbulence (position);
    position += stride * velocity;
  }

  vec2 smear = SHUTTER * flake_flight * speed * 2.0 * age * velocity;
  /* The flake keeps swaying while the amount is constant. */
  float sway = age *
      sin (FULL_TURN *
          (traveled (vec2 (FLUTTER * (1.0 + 0.6 * random.x))).x + random.y));

  /* Scatter is added last. Otherwise the wisps would close up into threads. */
  position +=
      FLAKE_SCATTER * flake_flight * progress * random.xy * abs (random.zw);
  return Flake (position,
      smear * FLAKE_LONGEST_SMEAR / max (length (smear), FLAKE_LONGEST_SMEAR),
      0.0, FULL_TURN * (random.x + SPINS * random.z * age) + sway,
      cos (FULL_TURN * TUMBLES * random.w * age + sway), vec4 (0.0), vec3 (0.0),
      1.0);
}

const vec2 SHADOW_DIRECTION = vec2 (0.6, 0.8);

/* Composites the flakes over the premultiplied scene. Without shadows, they
 * would be hard to see against the video that they come from. */
vec4
add_flakes (vec2 pixel, vec4 scene, float shadow)
{
  vec2 uv = pixel / frame_size;
  vec4 flakes = sample_bilinear (flake_layer, uv);

  if (shadow > 0.0)
    scene.rgb *= 1.0 -
        shadow *
            sample_bilinear (flake_layer,
                uv - FLAKE_SHADOW * SHADOW_DIRECTION / frame_extent)
                .a;
  return flakes * vec4 (vec3 (WORKING_MAX), 1.0) + (1.0 - flakes.a) * scene;
}
