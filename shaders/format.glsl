/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* How frames are stored in textures. The formats are constants, so the compiler
 * keeps only one path through the code that reads them. */

struct ColorRepr
{
  int packing, order;
  vec2 chroma_step; /* pixels per chroma sample */
  float levels; /* sampling returns the code value divided by this */
  float max_value; /* the highest code value, as sampling returns it */
  mat4 matrix; /* YUV to RGB for an input, RGB to YUV for the output */
  int curve;
  bool is_premultiplied;
};

struct InputFormat
{
  ColorRepr repr;
  int alignment;
  bool has_bars, has_fields;
  bool is_converted; /* its curve or gamut differs from the output's */
  mat3 gamut;
};

const ColorRepr OUT = OUT_REPR;
const InputFormat A = A_FORMAT, B = B_FORMAT, MATTE = MATTE_FORMAT;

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

/* Everything between reading and writing has straight alpha. */
vec4
to_straight (ColorRepr repr, vec4 color)
{
  return repr.is_premultiplied && color.a > 0.0
      ? vec4 (color.rgb / color.a, color.a)
      : color;
}

vec4
from_straight (ColorRepr repr, vec4 color)
{
  return repr.is_premultiplied ? vec4 (color.rgb * color.a, color.a) : color;
}

/* Rounds to the nearest code value. A filtered value often lies halfway between
 * two. Rounding it right away makes every pass that scales a plane pick the
 * same one. */
vec4
to_levels (ColorRepr repr, vec4 values)
{
  return floor (values * repr.levels + (0.5 + TIE_BREAK)) / repr.levels;
}

/* Prepares values for storing. A 16-bit texture does not round or clamp to a
 * 10-bit format, so that is done here. */
vec4
to_codes (ColorRepr repr, vec4 values)
{
  if (repr.max_value == 1.0)
    return values + TIE_BREAK / repr.levels;
  return min (to_levels (repr, values), repr.max_value);
}

/* Reads U (`second` is 0) or V (1) of a pair of pixels. A texture of odd width
 * lacks its last V, so the V before it is used. */
float
fetch_from_pair (sampler2D image, int order, vec2 pair, float second, vec2 size)
{
  float x = 2.0 * floor (pair.x) + second + 0.5;

  return from_order (order,
      fetch (image, vec2 (x < size.x ? x : max (x - 2.0, 0.5), pair.y), size))
      .g;
}

/* In interlaced 4:2:0, chroma rows alternate between the two fields, as luma
 * rows do. */
float
chroma_row_in_field (float y, float height)
{
  float row = 2.0 * floor (0.25 * y) + mod (floor (y), 2.0);

  return 2.0 * row < height ? row : max (row - 2.0, 0.0);
}

/* Conversions between a pixel's stored coordinates and its upright ones, as the
 * viewer sees it. */
const bool IS_TRANSPOSED = OUT_ORIENTATION >= ORIENT_TRANSPOSE;
const vec2 FLIPS = vec2 (
    OUT_ORIENTATION / ORIENT_FLIP_X - OUT_ORIENTATION / ORIENT_FLIP_Y * 2,
    OUT_ORIENTATION / ORIENT_FLIP_Y - OUT_ORIENTATION / ORIENT_TRANSPOSE * 2);

vec2
flip (vec2 pixel)
{
  return vec2 (FLIPS.x == 1.0 ? frame_size.x - pixel.x : pixel.x,
      FLIPS.y == 1.0 ? frame_size.y - pixel.y : pixel.y);
}

vec2
to_upright (vec2 pixel)
{
  return flip (IS_TRANSPOSED ? pixel.yx : pixel);
}

vec2
to_stored (vec2 pixel)
{
  return IS_TRANSPOSED ? flip (pixel).yx : flip (pixel);
}

vec2
shift_to_stored (vec2 shift)
{
  shift *= 1.0 - 2.0 * FLIPS;
  return IS_TRANSPOSED ? shift.yx : shift;
}
