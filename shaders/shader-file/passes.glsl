/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The passes around a user's shader file, which is a program of its own (see
 * prelude.glsl). They give it each input as plain RGBA: upright, fitted,
 * premultiplied, in the working color space, and with row 0 at the bottom. The
 * file draws its result in the same form. */

/* Converts between such a texture's texels and the upright frame's pixels. */
vec2
flip_rows (vec2 pixel)
{
  return vec2 (pixel.x, frame_size.y - pixel.y);
}

#if defined PASS_SHADER_FROM || defined PASS_SHADER_TO

vec4
shade (vec2 texel)
{
  vec2 pixel = flip_rows (texel);
  /* As in the composite pass, so that chroma which stays put is unchanged. */
  vec2 chroma_pixel =
      YUV_OUTPUT == 1 ? site_of (to_stored (pixel)) : to_stored (pixel);

#ifdef PASS_SHADER_FROM
  vec4 color = read_a (pixel, chroma_pixel);
#else
  /* The result is laid over the filter's background, which would double a
   * translucent one. */
  if (TRANSITION == 0 && background.a < 1.0)
    return vec4 (0.0);

  vec4 color = read_b (pixel, chroma_pixel);
#endif

  return color.a *
      vec4 (HDR == 1 ? to_working (color.rgb) : saturate (color.rgb), 1.0);
}

#elif defined PASS_SHADER_MAP

vec4
shade (vec2 texel)
{
  return vec4 (vec3 (placed_map_at (flip_rows (texel) / frame_size)), 1.0);
}

#elif SHADER_FILE

uniform sampler2D shader_result;

/* Returns straight alpha, in the output's color space. */
vec4
read_shader_result (vec2 pixel)
{
  vec2 texel = flip_rows (pixel);
  vec4 color = fetch (shader_result, texel, frame_size);
  vec4 near = color;

  /* A hole next to a visible pixel takes its color, so that scaling leaves no
   * dark fringe. */
  if (BACKDROP == 0 && FLATTEN == 0 && color.a == 0.0)
    near = sample_bilinear (shader_result, (texel - 0.5) / frame_size) +
        sample_bilinear (shader_result, (texel + 0.5) / frame_size);
  return vec4 (
      near.a > 0.0 ? from_working (near.rgb / near.a) : vec3 (0.0), color.a);
}

#endif
