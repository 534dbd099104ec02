/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Noise for the styles. Places are in units of the side of a square with the
 * frame's area, from its centre, with y down: the same at any resolution. */

/* Each texel holds one random byte for each corner of its cell. Looking them up
 * gives the same noise on every GPU, which no floating-point hash does. */
uniform sampler2D lattice;
const float LATTICE_SIDE = float (LATTICE_SIZE);

uniform vec2 frame_extent;

/* Seconds, wrapped so that a float holds them finely. */
uniform float noise_time;

/* Where the wind blows to, one unit long. */
uniform vec2 wind_direction;
uniform float wind_strength;

vec2
place_of (vec2 at)
{
  return (at - 0.5) * frame_extent;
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

/* Gradient noise in about -1..1. A byte's two halves are its corner's slope,
 * and their product lifts the corner off zero, which would show as a grid. */
float
lattice_noise (vec2 position)
{
  /* GPUs round at a fraction of the speed that they multiply. */
  vec2 cell = floor (position);
  vec2 t = position - cell;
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

/* How far something has moved, in cells. */
vec2
travelled (vec2 cells_per_second)
{
  const float STEPS = float (SPEED_STEPS);

  return mod (floor (STEPS * cells_per_second + 0.5) / STEPS * noise_time,
      LATTICE_SIDE);
}

struct Flow
{
  vec2 frequency; /* cells to the unit */
  vec2 velocity; /* cells a second */
  float layer; /* each has its own part of the lattice, turned its own way */
};

float
flow (vec2 place, Flow which)
{
  float angle = 0.6 + 2.4 * which.layer;
  mat2 turn = mat2 (cos (angle), sin (angle), -sin (angle), cos (angle));

  return lattice_noise (turn * (place * which.frequency) -
      travelled (turn * which.velocity) + which.layer * vec2 (37.3, 91.7));
}

/* Noise that stands still. */
float
grain (vec2 place, float frequency, float layer)
{
  return flow (place, Flow (vec2 (frequency), vec2 (0.0), layer));
}

/* Eight bits for a value within -limit..limit. */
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
