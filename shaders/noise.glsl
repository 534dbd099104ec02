/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Noise for the styles. A position is measured from the frame's center, with y
 * down. The unit of length is the side of a square with the frame's area, so
 * positions are the same at any resolution. */

/* Each texel holds one random byte for each corner of its cell. A lookup gives
 * the same noise on every GPU, which no floating-point hash does. */
uniform sampler2D lattice;
const float LATTICE_SIDE = float (LATTICE_SIZE);

uniform vec2 frame_extent; /* the frame's size, in units of length */

/* In seconds. It wraps around, so that a float keeps enough precision. */
uniform float noise_time;

/* A unit vector that points downwind. */
uniform vec2 wind_direction;
uniform float wind_strength;

vec2
position_of (vec2 uv)
{
  return (uv - 0.5) * frame_extent;
}

vec4
lattice_cell (vec2 cell)
{
#if __VERSION__ >= 130
  return texelFetch (lattice, ivec2 (cell) & (LATTICE_SIZE - 1), 0);
#else
  return fetch (lattice, mod (cell, LATTICE_SIDE) + 0.5, vec2 (LATTICE_SIDE));
#endif
}

/* Gradient noise in about -1..1. The two nibbles of a corner's byte are the
 * gradient there. Their product is added as an offset, because noise that is 0
 * at every corner shows a grid. */
float
lattice_noise (vec2 grid_pos)
{
  /* Reuse floor(), because GPUs round much more slowly than they multiply. */
  vec2 cell = floor (grid_pos);
  vec2 t = grid_pos - cell;
  vec4 bytes = 255.0 * lattice_cell (cell);
  vec4 high = floor ((bytes + 0.5) / 16.0);
  vec4 across = high - 7.5;
  vec4 down = bytes - 16.0 * high - 7.5;
  vec4 corners = across * (t.x - vec4 (0.0, 1.0, 0.0, 1.0)) +
      down * (t.y - vec4 (0.0, 0.0, 1.0, 1.0)) + 0.07 * across * down;
  vec2 ease = t * t * t * (t * (6.0 * t - 15.0) + 10.0);
  vec2 column = mix (corners.xz, corners.yw, ease.x);

  return 0.2 * mix (column.x, column.y, ease.y);
}

/* The distance covered at that velocity by now, in cells. */
vec2
traveled (vec2 cells_per_second)
{
  const float STEPS = float (SPEED_STEPS);

  return mod (floor (STEPS * cells_per_second + 0.5) / STEPS * noise_time,
      LATTICE_SIDE);
}

/* A layer of noise that scrolls. */
struct Flow
{
  vec2 frequency; /* cells per unit of length */
  vec2 velocity; /* cells per second */
  float layer; /* selects an offset in the lattice, and a rotation */
};

float
flow_noise (vec2 position, Flow flow)
{
  float angle = 0.6 + 2.4 * flow.layer;
  mat2 rotation = mat2 (cos (angle), sin (angle), -sin (angle), cos (angle));

  return lattice_noise (rotation * (position * flow.frequency) -
      traveled (rotation * flow.velocity) + flow.layer * vec2 (37.3, 91.7));
}

/* Noise that does not move. */
float
static_noise (vec2 position, float frequency, float layer)
{
  return flow_noise (position, Flow (vec2 (frequency), vec2 (0.0), layer));
}

/* Maps -limit..limit to 0..1, for an 8-bit channel. */
float
pack_signed (float value, float limit)
{
  return 0.5 + 0.5 * value / limit;
}

float
unpack_signed (float stored, float limit)
{
  return (2.0 * stored - 1.0) * limit;
}
