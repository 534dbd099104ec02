/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads the inputs as straight RGBA. YUV is converted without clamping, so that
 * a pixel that nothing touches converts back to the very same bits. */

struct Input
{
  vec2 size;
  vec4 fit; /* output pixel to input pixel: scale, offset */
  vec4 chroma; /* input pixel to 0..1 on the chroma planes: scale, offset */
};

uniform Input input_a, input_b;
uniform sampler2D a_plane0, a_plane1, a_plane2, b_plane0, b_plane1, b_plane2;

vec2
on_input (Input source, vec2 pixel)
{
  return pixel * source.fit.xy + source.fit.zw;
}

bool
is_in_bars (Input source, vec2 pixel)
{
  vec2 from_centre = abs (on_input (source, pixel) - 0.5 * source.size);

  return any (greaterThan (from_centre, 0.5 * source.size));
}

/* Bilinear filtering weighted by alpha, or the colour under transparent pixels
 * would seep in as a dark fringe. */
vec4
blend_straight (sampler2D image, vec2 position, vec2 size)
{
  vec2 corner = floor (position - 0.5) + 0.5;
  vec2 t = position - corner;
  vec4 a = fetch_clamped (image, corner, size);
  vec4 b = fetch_clamped (image, corner + vec2 (1.0, 0.0), size);
  vec4 c = fetch_clamped (image, corner + vec2 (0.0, 1.0), size);
  vec4 d = fetch_clamped (image, corner + 1.0, size);
  vec4 alphas = vec4 (a.a, b.a, c.a, d.a);
  vec4 shares = vec2 (1.0 - t.x, t.x).xyxy * vec2 (1.0 - t.y, t.y).xxyy;
  vec4 weights = shares * (alphas + 1e-5);

  return vec4 ((mat4 (a, b, c, d) * weights).rgb / dot (weights, vec4 (1.0)),
      dot (shares, alphas));
}

vec2
on_chroma (Input source, vec2 pixel)
{
  return on_input (source, pixel) * source.chroma.xy + source.chroma.zw;
}

/* A filtered value often lies just between two levels. Rounding it at once
 * makes every pass that scales a plane pick the same one. */
vec3
to_levels (vec3 yuv)
{
  return floor ((yuv + TIE_BREAK) * 255.0 + 0.5) / 255.0;
}

/* The first four arguments are constants, so only one path is compiled. */
vec4
read_input (int planes, int placed, mat4 to_rgb, bool is_shifted,
    sampler2D plane0, sampler2D plane1, sampler2D plane2, Input source,
    vec2 pixel, vec2 chroma_pixel)
{
  bool is_filtered = is_shifted || placed == PLACED_FITTED;
  vec2 position = placed == PLACED_FITTED ? on_input (source, pixel) : pixel;
  vec2 size = placed == PLACED_FITTED ? source.size : frame_size;

  if (planes == PLANES_RGBA)
    return is_filtered ? blend_straight (plane0, position, size)
                       : fetch (plane0, position, size);

  vec4 first, second;
  if (placed == PLACED_ALIGNED && !is_shifted) {
    first = fetch (plane1, 0.5 * pixel, ceil (0.5 * size));
    second = fetch (plane2, 0.5 * pixel, ceil (0.5 * size));
  } else {
    vec2 at = placed == PLACED_FITTED
        ? on_chroma (source, chroma_pixel)
        : chroma_pixel * source.chroma.xy + source.chroma.zw;

    first = blend (plane1, at);
    second = blend (plane2, at);
  }

  vec4 yuv = vec4 (is_filtered ? blend (plane0, position / size).r
                               : fetch (plane0, position, size).r,
      first.r, planes == PLANES_NV12 ? first.g : second.r, 1.0);
  if (YUV_OUTPUT == 1 && placed != PLACED_ALIGNED)
    yuv.rgb = to_levels (yuv.rgb);
  return vec4 ((yuv * to_rgb).rgb, 1.0);
}

#if TINTED
uniform vec4 tint;
#else
const vec4 tint = vec4 (1.0);
#endif
uniform vec4 background;

bool
misses_a (vec2 pixel)
{
  return A_PLANES == PLANES_MISSING ||
      (A_PLACED == PLACED_FITTED && is_in_bars (input_a, pixel));
}

/* The picture that burns. */
vec4
read_a (vec2 pixel, vec2 chroma_pixel)
{
  if (misses_a (pixel))
    return background;
  return tint *
      read_input (A_PLANES, A_PLACED, A_TO_RGB, false, a_plane0, a_plane1,
          a_plane2, input_a, pixel, chroma_pixel);
}

/* The same, seen from `shift` pixels away. */
vec4
read_a_shifted (vec2 pixel, vec2 chroma_pixel, vec2 shift)
{
  if (misses_a (pixel))
    return background;
  return tint *
      read_input (A_PLANES, A_PLACED, A_TO_RGB, true, a_plane0, a_plane1,
          a_plane2, input_a, pixel + shift, chroma_pixel + shift);
}

/* What the holes show. */
vec4
read_b (vec2 pixel, vec2 chroma_pixel)
{
  if (B_PLANES == PLANES_MISSING ||
      (B_PLACED == PLACED_FITTED && is_in_bars (input_b, pixel)))
    return background;
  return read_input (B_PLANES, B_PLACED, B_TO_RGB, false, b_plane0, b_plane1,
      b_plane2, input_b, pixel, chroma_pixel);
}
