/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads the inputs as straight RGBA. YUV is converted without clamping, so that
 * a pixel that nothing touches converts back to the very same bits. */

#define PLANES_MISSING 0
#define PLANES_RGBA 1
#define PLANES_NV12 2
#define PLANES_I420 3

struct Input
{
  vec2 size;
  vec4 fit; /* output pixel to input pixel: scale, offset */
  vec4 chroma; /* input pixel to 0..1 on the chroma planes: scale, offset */
  vec4 red, green, blue; /* rows of the matrix from (Y, U, V, 1) */
};

uniform Input input_a, input_b;
uniform sampler2D a_plane0, b_plane0;

#if A_PLANES > PLANES_RGBA || B_PLANES > PLANES_RGBA
uniform sampler2D a_plane1, a_plane2, b_plane1, b_plane2;
#define A_SAMPLERS a_plane0, a_plane1, a_plane2
#define B_SAMPLERS b_plane0, b_plane1, b_plane2
#else
/* ES 2.0 may have as few as eight texture units. */
#define A_SAMPLERS a_plane0, a_plane0, a_plane0
#define B_SAMPLERS b_plane0, b_plane0, b_plane0
#endif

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

/* The first two arguments are constants, so only one path is compiled. */
vec4
read_input (int planes, bool is_moved, sampler2D plane0, sampler2D plane1,
    sampler2D plane2, Input source, vec2 pixel, vec2 chroma_pixel)
{
  vec2 position = is_moved ? on_input (source, pixel) : pixel;

  if (planes == PLANES_RGBA)
    return is_moved ? blend_straight (plane0, position, source.size)
                    : fetch (plane0, position, source.size);

  vec2 on_chroma =
      on_input (source, chroma_pixel) * source.chroma.xy + source.chroma.zw;
  float y = is_moved ? blend (plane0, position / source.size).r
                     : fetch (plane0, position, source.size).r;
  vec2 uv = planes == PLANES_NV12
      ? blend (plane1, on_chroma).rg
      : vec2 (blend (plane1, on_chroma).r, blend (plane2, on_chroma).r);
  vec4 yuv = vec4 (y, uv, 1.0);

  return vec4 (dot (source.red, yuv), dot (source.green, yuv),
      dot (source.blue, yuv), 1.0);
}

#if TINTED
uniform vec4 tint;
#else
const vec4 tint = vec4 (1.0);
#endif
uniform vec4 background;

/* The picture that burns, seen from `shift` pixels away. */
vec4
read_a (vec2 pixel, vec2 chroma_pixel, vec2 shift)
{
  if (A_PLANES == PLANES_MISSING ||
      (A_FITTED == 1 && is_in_bars (input_a, pixel)))
    return background;
  return tint *
      read_input (A_PLANES, A_FITTED == 1 || SCORCH == 1, A_SAMPLERS, input_a,
          pixel + shift, chroma_pixel + shift);
}

/* What the holes show. */
vec4
read_b (vec2 pixel, vec2 chroma_pixel)
{
  if (B_PLANES == PLANES_MISSING ||
      (B_FITTED == 1 && is_in_bars (input_b, pixel)))
    return background;
  return read_input (
      B_PLANES, B_FITTED == 1, B_SAMPLERS, input_b, pixel, chroma_pixel);
}
