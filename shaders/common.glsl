/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A program is the files that meson.build lists, with one style's in the middle
 * and a variant's #defines in front. A pass is a function
 *
 *     vec4 shade (vec2 pixel)
 *
 * of a pixel's centre, counted from the top left. It uses no built-in that only
 * fragment shaders have, so main.glsl can run it as either kind of shader.
 *
 * A uniform that is named after a property gets its value: a float for a
 * number, a vec4 for a colour. The rest are in gst/render/uniforms.h. */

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

/* fetch() reads the texel under a pixel's centre; blend() filters, at 0..1. */
#if __VERSION__ >= 130
vec4
fetch (sampler2D image, vec2 pixel, vec2 size)
{
  return texelFetch (image, ivec2 (pixel), 0);
}

vec4
blend (sampler2D image, vec2 at)
{
  return textureLod (image, at, 0.0);
}
#else
vec4
fetch (sampler2D image, vec2 pixel, vec2 size)
{
  return texture2D (image, pixel / size);
}

vec4
blend (sampler2D image, vec2 at)
{
  return texture2D (image, at);
}
#endif

vec4
fetch_clamped (sampler2D image, vec2 pixel, vec2 size)
{
  return fetch (image, clamp (pixel, vec2 (0.5), size - 0.5), size);
}

#define saturate(x) clamp (x, 0.0, 1.0)

/* ES 2.0 and 3.0 have no 16-bit texture, so such values travel as two bytes,
 * high first. */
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

/* Bilinear filtering of such a value, with its borders clamped. Hardware would
 * round each byte on its own, which gives a sawtooth. */
float
blend_bytes (sampler2D image, vec4 weights, vec2 at, vec2 size)
{
  vec2 position = at * size - 0.5;
  vec2 t = fract (position);
  vec2 low = max (floor (position) + 0.5, 0.5);
  vec2 high = min (floor (position) + 1.5, size - 0.5);
  vec2 left = vec2 (dot (fetch (image, low, size), weights),
      dot (fetch (image, vec2 (low.x, high.y), size), weights));
  vec2 right = vec2 (dot (fetch (image, vec2 (high.x, low.y), size), weights),
      dot (fetch (image, high, size), weights));
  vec2 column = mix (left, right, t.x);

  return mix (column.x, column.y, t.y);
}
