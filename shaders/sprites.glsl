/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Draws a style's flakes into their layer, each over those before it.
 *
 * In the points pass a vertex shader makes a sprite of each, and GL blends
 * them. gather.glsl does the same with compute shaders. */

#if defined PASS_POINTS || defined PASS_LAUNCH || defined PASS_GATHER

uniform vec4 flake_grid; /* a cell's side; blocks across, down and in all */

/* A shape with four torn sides, in texels of the layer. */
struct Sprite
{
  vec4 disc; /* centre, radius, and how fast the edge's colour gives way */
  vec4 across, down, inset; /* give the depth inside each side */
  vec4 color; /* straight */
  vec4 edge_color; /* and the phase of its tears */
};

const float TEARING = 0.36, MOTTLING = 0.14;
/* A radius. On the many that are smaller, tears would only cost time. */
const float SMALLEST_TORN = 6.5;

/* A wave from -1 to 1, as torn paper has corners. */
vec4
zigzag (vec4 turns)
{
  return abs (4.0 * fract (turns) - 2.0) - 1.0;
}

/* The depth inside one side is a place along the next, however it tumbles. */
vec4
find_tears (vec4 depth, float phase)
{
  vec4 along = depth.yzwx + phase;

  return 0.65 * zigzag (0.73 * along) + 0.35 * zigzag (1.9 * along.zwxy);
}

/* Between opposite sides the sum is exact, so a sliver thinner than a texel
 * fades and does not sparkle. */
vec4
shade_sprite (Sprite sprite, vec2 texel)
{
  vec2 offset = texel - sprite.disc.xy;
  vec4 depth = sprite.inset - sprite.across * offset.x - sprite.down * offset.y;
  float torn = saturate (sprite.disc.z - SMALLEST_TORN);
  float mottle = 0.0;

  if (torn > 0.0) {
    vec4 tears = torn * find_tears (depth / sprite.inset, sprite.edge_color.a);

    depth += TEARING * (sprite.inset - 0.5) * tears;
    mottle = MOTTLING * abs (tears.x + tears.y);
  }

  vec4 inside = saturate (depth);
  vec2 between = saturate (inside.xy + inside.zw - 1.0);
  float alpha = sprite.color.a * between.x * between.y *
      saturate (sprite.disc.z - length (offset));

  vec3 color = mix (sprite.edge_color.rgb, sprite.color.rgb * (1.0 - mottle),
      saturate (depth.x * sprite.disc.w));

  return alpha * vec4 (color, 1.0);
}

#endif

#if defined VERTEX_STAGE || defined PASS_LAUNCH

/* The column and the row of a number, in rows of that length. */
vec2
unroll (float number, float columns)
{
  float row = floor ((number + 0.5) / columns);

  return vec2 (number - row * columns, row);
}

/* Its alpha is 0 unless the flake is in the air. */
Origin
find_origin (float block_number, float slot)
{
  vec2 block = unroll (block_number, flake_grid.y);
  vec2 row_and_kind = unroll (block.y, flake_grid.z);
  vec2 cell =
      vec2 (block.x, row_and_kind.x) * vec2 (GROUP_WIDTH, GROUP_HEIGHT) +
      unroll (slot, float (GROUP_WIDTH));
  Origin origin = Origin (cell, row_and_kind.y, vec2 (0.0), 0.0, vec4 (0.0));
  vec2 at =
      (cell + flake_random (origin, 0.0).xy) * flake_grid.x / frame_extent;
  vec2 pixel = min (floor (at * frame_size) + 0.5, frame_size - 0.5);
  float age =
      (0.5 * softness + FLAKE_EARLY - read_field (pixel).x) / flake_life;
  vec4 picture = read_a (pixel, to_stored (pixel));
  bool is_flying = age > 0.0 && age < 1.0 && at.x < 1.0 && at.y < 1.0;

  origin.place = place_of (at);
  origin.age = saturate (age);
  origin.picture = vec4 (to_working (picture.rgb), is_flying ? picture.a : 0.0);
  return origin;
}

const vec4 QUARTERS = FULL_TURN * vec4 (0.0, 0.25, 0.5, 0.75);
const float SKEW = 1.25; /* how far from square its corners are */
const vec2 SIDE_DISTANCES = vec2 (0.2, 0.95); /* in its size */
const float THINNEST = 0.15;
const float FAINTEST = 0.5 / 255.0;

/* Its radius is 0 if there is nothing to draw. */
Sprite
make_sprite (float block, float slot)
{
  Origin origin = find_origin (block, slot);
  Flake flake = make_flake (origin);
  vec2 density = target_size / frame_extent;
  vec2 centre = flake.place * density + 0.5 * target_size;
  vec2 smear = flake.smear * density;
  float size = min (flake.size, FLAKE_LARGEST * flake_size);
  float radius = size * max (density.x, density.y) + 0.5 * length (smear) + 1.0;

  vec4 random = flake_random (origin, 2.0);
  vec4 angles = QUARTERS + SKEW * (random - 0.5) +
      FULL_TURN * flake_random (origin, 0.0).z;
  vec4 x = cos (angles), y = sin (angles) / max (abs (flake.tilt), THINNEST);
  vec4 across = (x * cos (flake.spin) - y * sin (flake.spin)) / density.x;
  vec4 down = (x * sin (flake.spin) + y * cos (flake.spin)) / density.y;
  vec4 along = across * smear.x + down * smear.y;
  /* A side is as soft as a texel, and as its own motion makes it. */
  vec4 sharpness = inversesqrt (across * across + down * down + along * along);
  vec4 inset = 0.5 +
      size * sharpness *
          mix (vec4 (SIDE_DISTANCES.x), vec4 (SIDE_DISTANCES.y), random.wxyz);

  float alpha = overlay_fade * origin.picture.a * flake.color.a;
  bool shows = alpha > FAINTEST && size > 0.0 &&
      all (lessThan (abs (flake.place * density), 0.5 * target_size + radius));

  return Sprite (vec4 (centre, shows ? radius : 0.0,
                     1.0 / (flake.edge_width * inset.x + 0.5)),
      across * sharpness, down * sharpness, inset,
      vec4 (saturate (flake.color.rgb / BRIGHTEST), alpha),
      vec4 (saturate (flake.edge_color / BRIGHTEST), 9.0 * random.x));
}

#endif

#ifdef PASS_POINTS

#if __VERSION__ < 130
#define PASSED varying
#elif defined VERTEX_STAGE
#define PASSED flat out
#else
#define PASSED flat in
#endif

PASSED vec4 v_disc, v_across, v_down, v_inset, v_color, v_edge_color;

/* GL drops a point whose centre is outside. */
vec2
point_centre (vec4 disc)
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
in vec2 a_position; /* its block and its slot */
#else
attribute vec2 a_position;
#endif

void
main ()
{
  Sprite sprite = make_sprite (a_position.x, a_position.y);
  vec2 at = point_centre (sprite.disc) / target_size;

  v_disc = sprite.disc;
  v_across = sprite.across;
  v_down = sprite.down;
  v_inset = sprite.inset;
  v_color = sprite.color;
  v_edge_color = sprite.edge_color;
  gl_PointSize = point_size (sprite.disc);
  gl_Position = vec4 (2.0 * at - 1.0, sprite.disc.z > 0.0 ? 0.0 : 2.0, 1.0);
}

#else

#if __VERSION__ < 130
/* ES 2.0 gives gl_FragCoord only medium precision, which is too little beyond
 * 1024 texels. It is enough for the offset within one point. */
vec2
texel_in_point ()
{
#ifdef GL_ES
  vec2 offset = vec2 (gl_PointCoord.x - 0.5, 0.5 - gl_PointCoord.y);

  return floor (point_centre (v_disc) + offset * point_size (v_disc)) + 0.5;
#else
  return gl_FragCoord.xy;
#endif
}
#endif

vec4
shade (vec2 texel)
{
  return shade_sprite (
      Sprite (v_disc, v_across, v_down, v_inset, v_color, v_edge_color), texel);
}

#endif

#endif
