/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The fire's noise. Places are in units of the side of a square with the
 * frame's area, from its centre, with y down: the same at any resolution. */

#if STYLE == STYLE_FIRE

/* Each texel holds one random byte for each corner of its cell. Looking them up
 * gives the same noise on every GPU, which no floating-point hash does. */
uniform sampler2D lattice;
const float LATTICE_SIZE = 256.0;

uniform vec2 frame_extent;

/* Seconds, wrapped at 4 * LATTICE_SIZE so that a float holds them finely. */
uniform float fire_time;

vec2
place_of (vec2 at)
{
  return (at - 0.5) * frame_extent;
}

vec4
lattice_cell (vec2 cell)
{

#if __VERSION__ >= 130
  return texelFetch (lattice, ivec2 (cell) & (int (LATTICE_SIZE) - 1), 0);
#else
  return fetch (lattice, mod (cell, LATTICE_SIZE) + 0.5, vec2 (LATTICE_SIZE));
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

/* How far something has moved, in cells. Speeds are rounded to quarters, so the
 * clock wraps after a whole number of lattices and nothing jumps. */
vec2
travelled (vec2 cells_per_second)
{
  return mod (
      floor (4.0 * cells_per_second + 0.5) / 4.0 * fire_time, LATTICE_SIZE);
}

/* Noise with so many cells to the unit, moving at so many cells a second. Each
 * layer has its own part of the lattice, turned its own way. */
float
flow (vec2 place, vec2 frequency, vec2 velocity, float layer)
{
  float angle = 0.6 + 2.4 * layer;
  mat2 turn = mat2 (cos (angle), sin (angle), -sin (angle), cos (angle));

  return lattice_noise (turn * (place * frequency) -
      travelled (turn * velocity) + layer * vec2 (37.3, 91.7));
}

float
grain (vec2 place, float frequency, float layer)
{
  return flow (place, vec2 (frequency), vec2 (0.0), layer);
}

#endif
