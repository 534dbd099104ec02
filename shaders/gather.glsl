/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Blends sprites with compute shaders, for a GPU that has little graphics
 * hardware. Sprites are collected in bit sets, which keep their order and
 * cannot overflow as lists could. There are two passes:
 *
 *   launch: stores each block's sprites, and which bins of the layer they touch
 *   gather: each work group finds and blends the sprites over its texels */

#if defined PASS_LAUNCH || defined PASS_GATHER

const int WORD = 32;

/* The buffer starts with one word for each row of bins and each block. The word
 * has a bit for each column of bins that the block touches. Each flake's
 * bounding box follows, as four bytes: two corners, with 0..255 spanning the
 * layer. */
layout (std430, binding = 0) buffer Boxes
{
  uint boxes[];
};

layout (std430, binding = 1) buffer Sprites
{
  Sprite sprites[];
};

const int FIRST_BOX = BIN_ROWS * MAX_BLOCKS;
const int BIN_SIDE = 256 / BIN_ROWS;

ivec4
to_box (vec2 low, vec2 high)
{
  return ivec4 (
      clamp (256.0 * vec4 (low, high) / target_size.xyxy, 0.0, 255.0));
}

uint
columns_of (ivec4 box)
{
  return (2u << box.z / BIN_SIDE) - (1u << box.x / BIN_SIDE);
}

#endif

#if defined PASS_LAUNCH && FOR_CPU

/* The CPU blends the sprites, so there are no bins. In place of the boxes, it
 * lists the blocks to launch. */
void
main ()
{
  int index = int (gl_WorkGroupID.x), slot = int (gl_LocalInvocationIndex);
  int flake = index * BLOCK_FLAKES + slot;
  Sprite sprite = make_sprite (float (boxes[index]), float (slot));

  if (sprite.disc.z > 0.0)
    sprites[flake] = sprite;
  else
    sprites[flake].disc = vec4 (0.0);
}

#elif defined PASS_LAUNCH

shared uint bins[BIN_ROWS];

void
main ()
{
  int block = int (gl_WorkGroupID.x), slot = int (gl_LocalInvocationIndex);
  int flake = block * BLOCK_FLAKES + slot;

  if (slot < BIN_ROWS)
    bins[slot] = 0u;
  barrier ();

  Sprite sprite = make_sprite (float (block), float (slot));
  ivec4 box = ivec4 (255, 255, 0, 0);

  if (sprite.disc.z > 0.0) {
    box =
        to_box (sprite.disc.xy - sprite.disc.z, sprite.disc.xy + sprite.disc.z);
    sprites[flake] = sprite;
    for (int row = box.y / BIN_SIDE; row <= box.w / BIN_SIDE; row++)
      atomicOr (bins[row], columns_of (box));
  }
  boxes[FIRST_BOX + flake] =
      uint (box.x | box.y << 8 | box.z << 16) | uint (box.w) << 24;
  barrier ();
  if (slot < BIN_ROWS)
    boxes[slot * MAX_BLOCKS + block] = bins[slot];
}

#elif defined PASS_GATHER

bool
touches (uint bytes, ivec4 group_box)
{
  ivec4 box = ivec4 (uvec4 (bytes) >> uvec4 (0u, 8u, 16u, 24u) & 255u);

  return box.x <= box.z &&
      all (lessThanEqual (
          ivec4 (box.xy, group_box.xy), ivec4 (group_box.zw, box.zw)));
}

/* A bit for each block that touches the group's bins, and a bit for each
 * nonzero word of that set. */
shared uint near_blocks[MAX_BLOCKS / WORD],
    near_words[MAX_BLOCKS / WORD / WORD];
/* The same two sets, for the flakes of the 32 blocks in one word. */
shared uint hit_flakes[BLOCK_FLAKES], hit_words[BLOCK_FLAKES / WORD];

/* ES 1.00 allows no line continuation, even in code that #if leaves out. */
/* clang-format off */
#define ADD_TO_SET(set, words, n) if (atomicOr (set[n >> 5], 1u << (n & 31)) == 0u) atomicOr (words[n >> 10], 1u << (n >> 5 & 31))
#define FOR_EACH_BIT(rest, word) for (uint rest = word; rest != 0u; rest &= rest - 1u)
/* clang-format on */

void
find_near_blocks (int slot, ivec4 group_box)
{
  uint columns = columns_of (group_box);

  near_blocks[slot] = 0u;
  if (slot < near_words.length ())
    near_words[slot] = 0u;
  barrier ();
  for (int row = group_box.y / BIN_SIDE; row <= group_box.w / BIN_SIDE; row++)
    for (int block = slot; block < int (flake_grid.w); block += BLOCK_FLAKES)
      if ((boxes[row * MAX_BLOCKS + block] & columns) != 0u)
        ADD_TO_SET (near_blocks, near_words, block);
  barrier ();
}

void
find_hits (int slot, ivec4 group_box, int word)
{
  barrier ();
  hit_flakes[slot] = 0u;
  if (slot < hit_words.length ())
    hit_words[slot] = 0u;
  barrier ();
  FOR_EACH_BIT (blocks, near_blocks[word]) {
    int flake = findLSB (blocks) * BLOCK_FLAKES + slot;

    if (touches (
            boxes[FIRST_BOX + word * WORD * BLOCK_FLAKES + flake], group_box))
      ADD_TO_SET (hit_flakes, hit_words, flake);
  }
  barrier ();
}

vec4
blend_hits (vec4 layer, vec2 texel, int first_flake)
{
  for (int i = 0; i < hit_words.length (); i++) {
    FOR_EACH_BIT (words, hit_words[i]) {
      int word = i * WORD + findLSB (words);

      FOR_EACH_BIT (flakes, hit_flakes[word]) {
        int flake = first_flake + word * WORD + findLSB (flakes);
        vec3 disc = sprites[flake].disc.xyz;

        if (all (lessThan (abs (texel - disc.xy), disc.zz))) {
          vec4 top =
              shade_sprite (sprites[flake], texel.x - disc.x, texel.y - disc.y);

          layer = top + (1.0 - top.a) * layer;
        }
      }
    }
  }
  return layer;
}

/* Every invocation in the group must call this, because it has barriers. */
vec4
shade (vec2 texel)
{
  int slot = int (gl_LocalInvocationIndex);
  vec2 corner = texel - vec2 (gl_LocalInvocationID.xy);
  ivec4 group_box =
      to_box (corner, corner + vec2 (GROUP_WIDTH - 1, GROUP_HEIGHT - 1));
  vec4 layer = vec4 (0.0);

  find_near_blocks (slot, group_box);
  for (int i = 0; i < near_words.length (); i++) {
    FOR_EACH_BIT (words, near_words[i]) {
      int word = i * WORD + findLSB (words);

      find_hits (slot, group_box, word);
      layer = blend_hits (layer, texel, word * WORD * BLOCK_FLAKES);
    }
  }
  return layer;
}

#endif
