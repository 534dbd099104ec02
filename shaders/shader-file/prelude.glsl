/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A shader file's program is these lines and then the user's code. It has
 * nothing else of ours, so the file may use any name. core/plan/source.c
 * defines these first:
 *
 *     DISSOLVE_CALLS_TEXTURE the file has a call of texture()
 *     DISSOLVE_HDR           colors may lie outside 0..1
 *     DISSOLVE_FROM_FIELDS   the axis, x or y, along which an interlaced
 * input's DISSOLVE_TO_FIELDS     fields alternate; undefined if it has none
 *
 * The textures are as passes.glsl draws them. */

#ifdef GL_ES
#extension GL_OES_standard_derivatives : enable
precision highp float;
precision highp int;
precision highp sampler2D;
#elif __VERSION__ < 130
#define lowp
#define mediump
#define highp
#endif

vec4
dissolve_sample_2d (sampler2D image, vec2 uv)
{
#if __VERSION__ >= 130
  return textureLod (image, uv, 0.0);
#else
  return texture2D (image, uv);
#endif
}

vec4
dissolve_sample_2d (sampler2D image, vec2 uv, float bias)
{
  return dissolve_sample_2d (image, uv);
}

uniform float progress, ratio;
uniform float dissolveTime;
uniform vec3 dissolveColor;

uniform sampler2D dissolve_from, dissolve_to, dissolve_field;
uniform vec2 dissolve_size;

vec2 dissolve_pixel;
/* The range of straight values that the result may have. In HDR it starts as a
 * style's does (see color.glsl), and grows to hold what the file reads. */
vec3 dissolve_lowest, dissolve_highest;

vec4
dissolve_read (sampler2D image, vec2 uv)
{
  vec4 color = dissolve_sample_2d (image, uv);

#ifdef DISSOLVE_HDR
  dissolve_lowest = min (dissolve_lowest, color.rgb);
  dissolve_highest = max (dissolve_highest, color.rgb / max (color.a, 1e-3));
#endif
  return color;
}

/* The other field is from another point in time, so move to the nearest row of
 * this pixel's field. */
float
dissolve_keep_field (float coord, float pixel, float size)
{
  float first = mod (pixel, 2.0);
  float row = floor (0.5 * (coord * size - first) + 0.5);

  return (first + 2.0 * clamp (row, 0.0, floor (0.5 * (size - first)))) / size;
}

vec4
getFromColor (vec2 uv)
{
#ifdef DISSOLVE_FROM_FIELDS
  uv.DISSOLVE_FROM_FIELDS = dissolve_keep_field (uv.DISSOLVE_FROM_FIELDS,
      dissolve_pixel.DISSOLVE_FROM_FIELDS, dissolve_size.DISSOLVE_FROM_FIELDS);
#endif
  return dissolve_read (dissolve_from, uv);
}

vec4
getToColor (vec2 uv)
{
#ifdef DISSOLVE_TO_FIELDS
  uv.DISSOLVE_TO_FIELDS = dissolve_keep_field (uv.DISSOLVE_TO_FIELDS,
      dissolve_pixel.DISSOLVE_TO_FIELDS, dissolve_size.DISSOLVE_TO_FIELDS);
#endif
  return dissolve_read (dissolve_to, uv);
}

float
dissolve_field_at (vec2 texel)
{
  return dot (dissolve_sample_2d (dissolve_field, texel / dissolve_size).xy,
      vec2 (65280.0, 255.0) / 65535.0);
}

/* The field has two bytes a texel, which hardware cannot filter. The weights
 * are rounded as hardware's are, so a pixel's center reads just that pixel. */
float
dissolveField (vec2 uv)
{
  vec2 texel = vec2 (uv.x, 1.0 - uv.y) * dissolve_size - 0.5;
  vec2 low = floor (texel) + 0.5;
  vec2 t = floor (256.0 * fract (texel) + 0.5) / 256.0;
  vec2 left =
      vec2 (dissolve_field_at (low), dissolve_field_at (low + vec2 (0.0, 1.0)));
  vec2 right = vec2 (
      dissolve_field_at (low + vec2 (1.0, 0.0)), dissolve_field_at (low + 1.0));
  vec2 column = mix (left, right, t.x);

  return DISSOLVE_FIELD_GAIN * mix (column.x, column.y, t.y);
}

vec4 transition (vec2 uv);
#ifdef GL_ES
void dissolve_init_globals ();
#endif

#if __VERSION__ >= 130
out vec4 dissolve_target;
#else
varying vec2 v_uv;
#define dissolve_target gl_FragColor
#endif

void
main ()
{
#if __VERSION__ >= 130
  dissolve_pixel = gl_FragCoord.xy;
#else
  dissolve_pixel = floor (v_uv * dissolve_size) + 0.5;
#endif
  dissolve_lowest = vec3 (0.0);
#ifdef DISSOLVE_HDR
  dissolve_highest = vec3 (DISSOLVE_HDR);
#else
  dissolve_highest = vec3 (1.0);
#endif
#ifdef GL_ES
  dissolve_init_globals ();
#endif

  vec4 color = transition (dissolve_pixel / dissolve_size);

  /* In this order, a NaN becomes the lowest value. */
  color = min (
      max (color, vec4 (dissolve_lowest, 0.0)), vec4 (dissolve_highest, 1.0));

  /* Light that is added to a hole needs alpha, or straight alpha would lose
   * it. */
  vec3 least = color.rgb / dissolve_highest;

  dissolve_target =
      vec4 (color.rgb, max (max (color.a, least.r), max (least.g, least.b)));
}

#define texture2D dissolve_sample_2d

/* A file may mean later GLSL's texture(), or a function of its own. */
#ifdef DISSOLVE_CALLS_TEXTURE
vec4
dissolve_user_texture (sampler2D image, vec2 uv)
{
  return dissolve_sample_2d (image, uv);
}
#endif

/* These are ordinary names in GLSL ES 1.00, but not in later versions. The
 * renderer also looks for a uniform under its new name. */
#define texture dissolve_user_texture
#define active dissolve_user_active
#define common dissolve_user_common
#define filter dissolve_user_filter
#define layout dissolve_user_layout
#define partition dissolve_user_partition
#define patch dissolve_user_patch
#define sample dissolve_user_sample
#define smooth dissolve_user_smooth
