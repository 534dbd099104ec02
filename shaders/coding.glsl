/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How frames lie in textures. These are constants, so that only one path
 * through the code that reads them is compiled. */

struct Coding
{
  int packing, order;
  vec2 chroma_step; /* pixels to a sample */
  float levels; /* a texture gives a code over this */
  float top; /* the highest code, so given */
  mat4 matrix; /* an input's to RGB, and the output's from it */
  int curve;
};

struct Reading
{
  Coding coding;
  int placed;
  bool has_bars, has_fields;
  bool is_relit; /* it has another curve or gamut than the output */
  mat3 gamut;
};

const Coding OUT = OUT_CODING;
const Reading A = A_READING, B = B_READING, MATTE = MATTE_READING;

uniform vec2 output_size; /* as stored; frame_size is as the viewer sees it */

vec4
from_order (int order, vec4 texel)
{
  if (order == ORDER_BGRA)
    return texel.bgra;
  if (order == ORDER_ARGB)
    return texel.gbar;
  return order == ORDER_UYVY ? texel.grba : texel;
}

vec4
to_order (int order, vec4 color)
{
  return order == ORDER_ARGB ? color.argb : from_order (order, color);
}

/* A filtered value often lies just between two levels. Rounding it at once
 * makes every pass that scales a plane pick the same one. */
vec4
to_levels (Coding coding, vec4 values)
{
  return floor (values * coding.levels + (0.5 + TIE_BREAK)) / coding.levels;
}

/* A texture of 16 bits neither rounds nor clamps to a format of 10. */
vec4
to_codes (Coding coding, vec4 values)
{
  if (coding.top == 1.0)
    return values + TIE_BREAK / coding.levels;
  return min (to_levels (coding, values), coding.top);
}

/* U or V of a pair of pixels. The texture of an odd width lacks its last V. */
float
fetch_from_pair (sampler2D image, int order, vec2 pair, float second, vec2 size)
{
  float x = 2.0 * floor (pair.x) + second + 0.5;

  return from_order (order,
      fetch (image, vec2 (x < size.x ? x : max (x - 2.0, 0.5), pair.y), size))
      .g;
}

/* In interlaced 4:2:0 the rows of chroma take turns, as the rows of luma do. */
float
chroma_row_in_field (float y, float height)
{
  float row = 2.0 * floor (0.25 * y) + mod (floor (y), 2.0);

  return 2.0 * row < height ? row : max (row - 2.0, 0.0);
}

/* Between a pixel as it is stored, and where the viewer sees it. */
const bool IS_SIDEWAYS = OUT_TURN >= TURN_SIDEWAYS;
const vec2 FLIPS = vec2 (OUT_TURN / TURN_FLIP_X - OUT_TURN / TURN_FLIP_Y * 2,
    OUT_TURN / TURN_FLIP_Y - OUT_TURN / TURN_SIDEWAYS * 2);

vec2
flip (vec2 pixel)
{
  return vec2 (FLIPS.x == 1.0 ? frame_size.x - pixel.x : pixel.x,
      FLIPS.y == 1.0 ? frame_size.y - pixel.y : pixel.y);
}

vec2
to_upright (vec2 pixel)
{
  return flip (IS_SIDEWAYS ? pixel.yx : pixel);
}

vec2
to_stored (vec2 pixel)
{
  return IS_SIDEWAYS ? flip (pixel).yx : flip (pixel);
}

vec2
shift_to_stored (vec2 shift)
{
  shift *= 1.0 - 2.0 * FLIPS;
  return IS_SIDEWAYS ? shift.yx : shift;
}
