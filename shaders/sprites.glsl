/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Draws a style's flakes into their layer, each over those before it.
 *
 *   points: a vertex shader makes a sprite of each, and GL blends them
 *   launch: a compute shader stores the same sprites, with their boxes...
 *   gather: ...and each work group blends those that touch its texels */

#if defined PASS_POINTS || defined PASS_LAUNCH || defined PASS_GATHER

/* A shape with four straight sides, in texels of the layer. */
struct Sprite
{
  vec4 disc; /* its centre, the radius it is cut off at, and its edge's
                steepness */
  vec4 across, down, inset; /* give the depth inside each side */
  vec4 color, edge_color; /* straight */
};

/* Between opposite sides the sum is exact, so a sliver thinner than a texel
 * fades and does not sparkle. */
vec4
shade_sprite (Sprite sprite, vec2 texel)
{
  vec2 offset = texel - sprite.disc.xy;
  vec4 depth = sprite.inset - sprite.across * offset.x - sprite.down * offset.y;
  vec4 inside = saturate (depth);
  vec2 between = saturate (inside.xy + inside.zw - 1.0);
  float alpha = sprite.color.a * between.x * between.y *
      saturate (sprite.disc.z - length (offset));

  return alpha *
      vec4 (mix (sprite.edge_color.rgb, sprite.color.rgb,
                saturate (depth.x * sprite.disc.w)),
          1.0);
}

#endif

#if (defined PASS_POINTS && defined VERTEX_STAGE) || defined PASS_LAUNCH || \
    defined PASS_GATHER
uniform vec4 flake_grid; /* a cell's side; blocks across, down and in all */
#endif

#if (defined PASS_POINTS && defined VERTEX_STAGE) || defined PASS_LAUNCH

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
  origin.picture = vec4 (to_effect (picture.rgb), is_flying ? picture.a : 0.0);
  return origin;
}

const vec4 QUARTERS = FULL_TURN * vec4 (0.0, 0.25, 0.5, 0.75);
const float SKEW = 1.1; /* how far from square its corners are */
const vec2 SIDE_DISTANCES = vec2 (0.3, 0.75); /* in its size */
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

  float alpha = air_fade * origin.picture.a * flake.color.a;
  bool shows = alpha > FAINTEST && size > 0.0 &&
      all (lessThan (abs (flake.place * density), 0.5 * target_size + radius));

  return Sprite (vec4 (centre, shows ? radius : 0.0, 1.0 / inset.x),
      across * sharpness, down * sharpness, inset,
      vec4 (saturate (flake.color.rgb / BRIGHTEST), alpha),
      vec4 (saturate (flake.edge_color / BRIGHTEST), 0.0));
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
  /* GL drops a point whose centre is outside. */
  vec2 at =
      clamp (sprite.disc.xy, vec2 (0.25), target_size - 0.25) / target_size;

  v_disc = sprite.disc;
  v_across = sprite.across;
  v_down = sprite.down;
  v_inset = sprite.inset;
  v_color = sprite.color;
  v_edge_color = sprite.edge_color;
  gl_PointSize = max (2.0 * sprite.disc.z, 1.0);
  gl_Position = vec4 (2.0 * at - 1.0, sprite.disc.z > 0.0 ? 0.0 : 2.0, 1.0);
}

#else

vec4
shade (vec2 texel)
{
  return shade_sprite (
      Sprite (v_disc, v_across, v_down, v_inset, v_color, v_edge_color), texel);
}

#endif

#elif defined PASS_LAUNCH || defined PASS_GATHER

/* A box is its two corners, as bytes that span the layer. */
struct Block
{
  uint boxes[BLOCK_FLAKES];
  Sprite sprites[BLOCK_FLAKES];
};

#ifdef PASS_LAUNCH
#define ACCESS writeonly
#else
#define ACCESS readonly
#endif

layout (std430, binding = 0) restrict ACCESS buffer Sprites
{
  uint block_boxes[MOST_BLOCKS];
  Block blocks[];
};

const uvec4 NO_BOX = uvec4 (255u, 255u, 0u, 0u);

uvec4
to_box (vec2 low, vec2 high)
{
  return uvec4 (
      clamp (256.0 * vec4 (low, high) / target_size.xyxy, 0.0, 255.0));
}

#ifdef PASS_LAUNCH

uint
pack_box (uvec4 box)
{
  return box.x | box.y << 8 | box.z << 16 | box.w << 24;
}

shared uint bounds[4];

void
main ()
{
  uint block = gl_WorkGroupID.x, slot = gl_LocalInvocationIndex;

  if (slot < 4u)
    bounds[slot] = NO_BOX[slot];
  barrier ();

  Sprite sprite = make_sprite (float (block), float (slot));
  uvec4 box = NO_BOX;

  if (sprite.disc.z > 0.0) {
    box =
        to_box (sprite.disc.xy - sprite.disc.z, sprite.disc.xy + sprite.disc.z);
    blocks[block].sprites[slot] = sprite;
    atomicMin (bounds[0], box.x);
    atomicMin (bounds[1], box.y);
    atomicMax (bounds[2], box.z);
    atomicMax (bounds[3], box.w);
  }
  blocks[block].boxes[slot] = pack_box (box);
  barrier ();
  if (slot == 0u)
    block_boxes[block] =
        pack_box (uvec4 (bounds[0], bounds[1], bounds[2], bounds[3]));
}

#else

bool
touches (uint bytes, uvec4 own)
{
  uvec4 box = uvec4 (bytes) >> uvec4 (0u, 8u, 16u, 24u) & 255u;

  return box.x <= box.z &&
      all (lessThanEqual (uvec4 (box.xy, own.xy), uvec4 (own.zw, box.zw)));
}

const int WORD = 32, BLOCK_WORDS = BLOCK_FLAKES / WORD;

/* Sets of bits keep the flakes in order, and cannot overflow as lists could. */
shared uint near_blocks[MOST_BLOCKS / WORD];
shared uint near_flakes[WORD * BLOCK_WORDS]; /* of one word of those blocks */

vec4
blend_block (vec4 layer, vec2 texel, int block)
{
  for (int i = 0; i < BLOCK_WORDS; i++) {
    for (uint rest = near_flakes[block % WORD * BLOCK_WORDS + i]; rest != 0u;
         rest &= rest - 1u) {
      vec4 top = shade_sprite (
          blocks[block].sprites[i * WORD + findLSB (rest)], texel);

      layer = top + (1.0 - top.a) * layer;
    }
  }
  return layer;
}

/* Every invocation of the group must call it. */
vec4
shade (vec2 texel)
{
  int slot = int (gl_LocalInvocationIndex), n_blocks = int (flake_grid.w);
  vec2 corner = texel - vec2 (gl_LocalInvocationID.xy);
  uvec4 own =
      to_box (corner, corner + vec2 (GROUP_WIDTH - 1, GROUP_HEIGHT - 1));
  vec4 layer = vec4 (0.0);

  near_blocks[slot] = 0u;
  barrier ();
  for (int block = slot; block < n_blocks; block += BLOCK_FLAKES)
    if (touches (block_boxes[block], own))
      atomicOr (near_blocks[block / WORD], 1u << block % WORD);
  barrier ();

  for (int first = 0; first < n_blocks; first += WORD) {
    uint near = near_blocks[first / WORD];
    if (near == 0u)
      continue;

    near_flakes[slot] = 0u;
    barrier ();
    for (uint rest = near; rest != 0u; rest &= rest - 1u)
      if (touches (blocks[first + findLSB (rest)].boxes[slot], own))
        atomicOr (near_flakes[findLSB (rest) * BLOCK_WORDS + slot / WORD],
            1u << slot % WORD);
    barrier ();
    for (uint rest = near; rest != 0u; rest &= rest - 1u)
      layer = blend_block (layer, texel, first + findLSB (rest));
    barrier ();
  }
  return layer;
}

#endif

#endif
