/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A program is a variant's #defines, followed by the files that meson.build
 * lists, with one style's files in the middle. core/plan/source.c writes the
 * #defines. One of them, PASS_<NAME>, selects the pass. A pass is a function
 *
 *     vec4 shade (vec2 pixel)
 *
 * of a pixel's center, counted from the top left. It uses no built-in that only
 * fragment shaders have, so main.glsl can run it as a fragment or a compute
 * shader.
 *
 * A uniform that is named after a setting gets that setting's value: a float
 * for a number, a vec4 for a color. The others are listed in
 * core/styles/uniforms.h, or in the style's own file in core/styles/.
 *
 * These names mean the same in every file:
 *
 *     A, B      the input that burns away, and what the holes show
 *     f         the field, which orders the pixels (map.glsl)
 *     v         how far a pixel is ahead of the edge (edge.glsl)
 *     uv        a point in the frame, 0..1 from the top left
 *     position  a point in the units of noise.glsl */

#ifdef GL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
#endif

#if COMPUTE
layout (local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;
#endif

uniform vec2 frame_size;
uniform vec2 target_size;

/* fetch() reads one texel, given its center. sample_bilinear() filters, and
 * takes coordinates in 0..1. */
#if __VERSION__ >= 130
vec4
fetch (sampler2D image, vec2 pixel, vec2 size)
{
  return texelFetch (image, ivec2 (pixel), 0);
}

vec4
sample_bilinear (sampler2D image, vec2 uv)
{
  return textureLod (image, uv, 0.0);
}
#else
vec4
fetch (sampler2D image, vec2 pixel, vec2 size)
{
  return texture2D (image, pixel / size);
}

vec4
sample_bilinear (sampler2D image, vec2 uv)
{
  return texture2D (image, uv);
}
#endif

vec4
fetch_clamped (sampler2D image, vec2 pixel, vec2 size)
{
  return fetch (image, clamp (pixel, vec2 (0.5), size - 0.5), size);
}

#define saturate(x) clamp (x, 0.0, 1.0)

/* For the files in shared/, which are also compiled as C. */
#define SHARED
#define Lanes float
#define Lanes4 vec4

/* ES 2.0 and 3.0 have no 16-bit textures, so a 16-bit value is stored as two
 * bytes, the high one first. */
const vec2 BYTE_WEIGHTS = vec2 (65280.0, 255.0) / 65535.0;

vec2
to_bytes (float value)
{
  float level = floor (saturate (value) * 65535.0 + 0.5);
  float high = floor (level / 256.0);

  return vec2 (high, level - 256.0 * high) / 255.0;
}

float
from_bytes (vec2 bytes)
{
  return dot (bytes, BYTE_WEIGHTS);
}

/* These two filter a two-byte value, clamped at the borders. Hardware filtering
 * would round each byte separately, which gives a sawtooth. */

vec4
fetch_corners (sampler2D image, vec4 weights, vec2 uv, vec2 size)
{
  vec2 corner = floor (uv * size - 0.5);
  vec2 low = max (corner + 0.5, 0.5), high = min (corner + 1.5, size - 0.5);

  return weights *
      mat4 (fetch (image, low, size), fetch (image, vec2 (low.x, high.y), size),
          fetch (image, vec2 (high.x, low.y), size), fetch (image, high, size));
}

float
mix_corners (vec4 corners, vec2 uv, vec2 size)
{
  vec2 t = fract (uv * size - 0.5);
  vec2 column = mix (corners.xy, corners.zw, t.x);

  return mix (column.x, column.y, t.y);
}
