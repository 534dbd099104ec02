/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Draws a style's flakes into their layer, each over those before it.
 *
 * In the points pass, a vertex shader makes a sprite for each flake, and GL
 * blends the sprites. gather.glsl does the same with compute shaders, and
 * core/cpu/sprites.c on the CPU. */

#if defined PASS_POINTS || defined PASS_LAUNCH || defined PASS_GATHER

uniform vec4 flake_grid; /* a cell's side; blocks across, down and in all */

#endif

#if defined VERTEX_STAGE || defined PASS_LAUNCH

/* Splits an index into a column and a row. */
vec2
to_column_row (float number, float columns)
{
  float row = floor ((number + 0.5) / columns);

  return vec2 (number - row * columns, row);
}

/* Finds where a flake starts. The alpha of source_color is 0 unless the flake
 * is in flight. */
Origin
find_origin (float block_number, float slot)
{
  vec2 block = to_column_row (block_number, flake_grid.y);
  vec2 row_and_kind = to_column_row (block.y, flake_grid.z);
  vec2 cell =
      vec2 (block.x, row_and_kind.x) * vec2 (GROUP_WIDTH, GROUP_HEIGHT) +
      to_column_row (slot, float (GROUP_WIDTH));
  Origin origin = Origin (cell, row_and_kind.y, vec2 (0.0), 0.0, vec4 (0.0));
  vec2 uv =
      (cell + flake_random (origin, 0.0).xy) * flake_grid.x / frame_extent;
  vec2 pixel = min (floor (uv * frame_size) + 0.5, frame_size - 0.5);
  float age = (0.5 * softness + FLAKE_EARLY - read_field (pixel)) / flake_life;
  vec4 source_color = read_a (pixel, to_stored (pixel));
  bool is_flying = age > 0.0 && age < 1.0 && uv.x < 1.0 && uv.y < 1.0;

  origin.position = position_of (uv);
  origin.age = saturate (age);
  origin.source_color =
      vec4 (to_working (source_color.rgb), is_flying ? source_color.a : 0.0);
  return origin;
}

const vec4 QUARTERS = FULL_TURN * vec4 (0.0, 0.25, 0.5, 0.75);
const float SKEW = 1.25; /* how far the corners are from square */
const vec2 SIDE_DISTANCES = vec2 (0.2, 0.95); /* in units of the flake's size */
const float MIN_TILT = 0.15;
const float MIN_ALPHA = 0.5 / 255.0;

/* The sprite's radius is 0 if there is nothing to draw. */
Sprite
make_sprite (float block, float slot)
{
  Origin origin = find_origin (block, slot);
  Flake flake = make_flake (origin);
  vec2 density = target_size / frame_extent;
  vec2 center = flake.position * density + 0.5 * target_size;
  vec2 smear = flake.smear * density;
  float size = min (flake.size, FLAKE_LARGEST * flake_size);
  float radius = size * max (density.x, density.y) + 0.5 * length (smear) + 1.0;

  vec4 random = flake_random (origin, 2.0);
  vec4 angles = QUARTERS + SKEW * (random - 0.5) +
      FULL_TURN * flake_random (origin, 0.0).z;
  vec4 x = cos (angles), y = sin (angles) / max (abs (flake.tilt), MIN_TILT);
  vec4 across = (x * cos (flake.spin) - y * sin (flake.spin)) / density.x;
  vec4 down = (x * sin (flake.spin) + y * cos (flake.spin)) / density.y;
  vec4 along = across * smear.x + down * smear.y;
  /* Each side is blurred by one texel, and by the flake's motion. */
  vec4 sharpness = inversesqrt (across * across + down * down + along * along);
  vec4 inset = 0.5 +
      size * sharpness *
          mix (vec4 (SIDE_DISTANCES.x), vec4 (SIDE_DISTANCES.y), random.wxyz);

  float alpha = overlay_fade * origin.source_color.a * flake.color.a;
  bool is_visible = alpha > MIN_ALPHA && size > 0.0 &&
      all (lessThan (
          abs (flake.position * density), 0.5 * target_size + radius));

  return Sprite (vec4 (center, is_visible ? radius : 0.0,
                     1.0 / (flake.edge_width * inset.x + 0.5)),
      across * sharpness, down * sharpness, inset,
      vec4 (saturate (flake.color.rgb / WORKING_MAX), alpha),
      vec4 (saturate (flake.edge_color / WORKING_MAX), 9.0 * random.x));
}

#endif

#ifdef PASS_POINTS

#if __VERSION__ < 130
#define VARYING varying
#elif defined VERTEX_STAGE
#define VARYING flat out
#else
#define VARYING flat in
#endif

VARYING vec4 v_disc, v_across, v_down, v_inset, v_color, v_edge_color;

/* GL discards a point whose center is outside the viewport. */
vec2
point_center (vec4 disc)
{
  return clamp (disc.xy, vec2 (0.25), target_size - 0.25);
}

float
point_size (vec4 disc)
{
  return max (2.0 * disc.z, 1.0);
}

#ifdef VERTEX_STAGE

#if __VERSION__ >= 130
in vec2 a_position; /* the flake's block, and its slot in that block */
#else
attribute vec2 a_position;
#endif

void
main ()
{
  Sprite sprite = make_sprite (a_position.x, a_position.y);
  vec2 uv = point_center (sprite.disc) / target_size;

  v_disc = sprite.disc;
  v_across = sprite.across;
  v_down = sprite.down;
  v_inset = sprite.inset;
  v_color = sprite.color;
  v_edge_color = sprite.edge_color;
  gl_PointSize = point_size (sprite.disc);
  gl_Position = vec4 (2.0 * uv - 1.0, sprite.disc.z > 0.0 ? 0.0 : 2.0, 1.0);
}

#else

#if __VERSION__ < 130
/* ES 2.0 gives gl_FragCoord only medium precision, which is too little beyond
 * 1024 texels. Medium precision is enough for the offset within one point. */
vec2
texel_in_point ()
{
#ifdef GL_ES
  vec2 offset = vec2 (gl_PointCoord.x - 0.5, 0.5 - gl_PointCoord.y);

  return floor (point_center (v_disc) + offset * point_size (v_disc)) + 0.5;
#else
  return gl_FragCoord.xy;
#endif
}
#endif

vec4
shade (vec2 texel)
{
  return shade_sprite (
      Sprite (v_disc, v_across, v_down, v_inset, v_color, v_edge_color),
      texel.x - v_disc.x, texel.y - v_disc.y);
}

#endif

#endif
