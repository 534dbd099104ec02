/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reads the inputs as straight RGBA, in the output's color space. YUV is
 * converted without clamping, so that a pixel that the effect does not touch
 * converts back to the same bits. */

struct Input
{
  vec2 size;
  vec4 box; /* in the output: its center, and half its size */
  vec4 fit; /* output pixel to input pixel: scale, offset */
  vec4 chroma; /* input pixel to 0..1 on the chroma planes: scale, offset */
};

uniform vec2 a_size, b_size;
uniform vec4 a_box, a_fit, a_chroma, b_box, b_fit, b_chroma;
#define input_a Input (a_size, a_box, a_fit, a_chroma)
#define input_b Input (b_size, b_box, b_fit, b_chroma)
uniform sampler2D a_plane0, a_plane1, a_plane2, a_plane3;
uniform sampler2D b_plane0, b_plane1, b_plane2, b_plane3;

vec2
to_input_pixel (Input source, vec2 pixel)
{
  return pixel * source.fit.xy + source.fit.zw;
}

bool
is_in_bars (Input source, vec2 pixel)
{
  return any (greaterThan (abs (pixel - source.box.xy), source.box.zw));
}

/* Bilinear filtering, weighted by alpha. Otherwise the color under transparent
 * pixels would bleed in as a dark fringe. */
vec4
sample_straight (sampler2D image, int order, vec2 texel_pos, vec2 size)
{
  vec2 corner = floor (texel_pos - 0.5) + 0.5;
  vec2 t = texel_pos - corner;
  vec4 a = from_order (order, fetch_clamped (image, corner, size));
  vec4 b =
      from_order (order, fetch_clamped (image, corner + vec2 (1.0, 0.0), size));
  vec4 c =
      from_order (order, fetch_clamped (image, corner + vec2 (0.0, 1.0), size));
  vec4 d = from_order (order, fetch_clamped (image, corner + 1.0, size));
  vec4 alphas = vec4 (a.a, b.a, c.a, d.a);
  vec4 areas = vec2 (1.0 - t.x, t.x).xyxy * vec2 (1.0 - t.y, t.y).xxyy;
  vec4 weights = areas * (alphas + 1e-5);

  return vec4 ((mat4 (a, b, c, d) * weights).rgb / dot (weights, vec4 (1.0)),
      dot (areas, alphas));
}

vec2
to_chroma_coord (Input source, vec2 pixel)
{
  return to_input_pixel (source, pixel) * source.chroma.xy + source.chroma.zw;
}

/* Returns U and V, as the texture stores them. */
vec2
read_chroma (InputFormat format, bool is_shifted, sampler2D plane0,
    sampler2D plane1, sampler2D plane2, Input source, vec2 pixel,
    vec2 chroma_pixel)
{
  vec2 texel = chroma_pixel / format.repr.chroma_step;
  vec2 size = ceil (output_size / format.repr.chroma_step);
  vec4 first, second;

  if (format.repr.packing == PACKED_IN_PAIRS) {
    texel = clamp (texel, vec2 (0.5), size - 0.5);
    return vec2 (
        fetch_from_pair (plane0, format.repr.order, texel, 0.0, output_size),
        fetch_from_pair (plane0, format.repr.order, texel, 1.0, output_size));
  }

  if (format.alignment == ALIGNMENT_EXACT && !is_shifted) {
    first = fetch (plane1, texel, size);
    second = fetch (plane2, texel, size);
  } else {
    vec2 coord = format.alignment == ALIGNMENT_FITTED
        ? to_chroma_coord (source, chroma_pixel)
        : chroma_pixel * source.chroma.xy + source.chroma.zw;

    if (format.has_fields && format.repr.chroma_step.y == 2.0)
      coord.y = (chroma_row_in_field (pixel.y, output_size.y) + 0.5) / size.y;
    else if (format.has_fields)
      coord.y = pixel.y / size.y;
    first = sample_bilinear (plane1, coord);
    second = sample_bilinear (plane2, coord);
  }
  return vec2 (
      first.r, format.repr.packing == PACKED_SEMI_PLANAR ? first.g : second.r);
}

vec4
read_input (InputFormat format, bool is_shifted, sampler2D plane0,
    sampler2D plane1, sampler2D plane2, sampler2D plane3, Input source,
    vec2 pixel, vec2 chroma_pixel)
{
  bool is_fitted = format.alignment == ALIGNMENT_FITTED;
  bool is_filtered = is_shifted || is_fitted;
  vec2 texel_pos = is_fitted ? to_input_pixel (source, pixel) : pixel;
  vec2 size = is_fitted ? source.size : output_size;
  vec4 color;

  if (format.repr.packing == PACKED_RGB && format.repr.is_premultiplied) {
    color = to_straight (format.repr,
        from_order (format.repr.order,
            is_filtered ? sample_bilinear (plane0, texel_pos / size)
                        : fetch (plane0, texel_pos, size)));
  } else if (format.repr.packing == PACKED_RGB) {
    color = is_filtered
        ? sample_straight (plane0, format.repr.order, texel_pos, size)
        : from_order (format.repr.order, fetch (plane0, texel_pos, size));
#if READS_YUV
  } else {
    vec4 luma = is_filtered ? sample_bilinear (plane0, texel_pos / size)
                            : fetch (plane0, texel_pos, size);
    vec4 yuv = vec4 (from_order (format.repr.order, luma).r,
        read_chroma (format, is_shifted, plane0, plane1, plane2, source, pixel,
            chroma_pixel),
        1.0);

    if (YUV_OUTPUT == 1 && format.alignment != ALIGNMENT_EXACT &&
        format.repr.levels == OUT.levels)
      yuv.rgb = to_levels (OUT, yuv).rgb;
    color = vec4 ((yuv * format.repr.matrix).rgb, 1.0);
    if (format.repr.packing == PACKED_WITH_ALPHA)
      color.a =
          saturate ((is_filtered ? sample_bilinear (plane3, texel_pos / size)
                                 : fetch (plane3, texel_pos, size))
                        .r /
              format.repr.max_value);
#endif
  }

#if CONVERTS
  if (format.is_converted)
    color.rgb =
        convert_color_space (color.rgb, format.repr.curve, format.gamut);
#endif
  return color;
}

#if TINTED
uniform vec4 tint;
#else
const vec4 tint = vec4 (1.0);
#endif
uniform vec4 background;

bool
is_outside (InputFormat format, Input source, vec2 pixel)
{
  return format.repr.packing == PACKED_NONE ||
      (format.has_bars && is_in_bars (source, pixel));
}

/* The background in A's color space, in which the field reads A's luma. */
uniform vec4 background_of_a;

/* Filtering an opaque frame gives an alpha at least this close to 1. */
const float OPAQUE_ALPHA = 1.0 - 0.5 / 65535.0;

/* Composites an input over a transition's opaque background, so that the two
 * come and go as one, like the input and its letterbox bars. */
vec4
flattened (bool is_wanted, vec4 color)
{
  if (!is_wanted || color.a > OPAQUE_ALPHA)
    return color;

  vec3 under = USES_LUMA == 1 ? background_of_a.rgb : background.rgb;

  return vec4 (blend_colors (under, color.rgb, color.a), 1.0);
}

vec4
tinted (vec4 color)
{
  if (TINTED == 0)
    return color;
  return vec4 (
      update_from_working (color.rgb, tint.rgb * to_working (color.rgb)),
      tint.a * color.a);
}

/* In the functions below, `pixel` is in upright coordinates. `chroma_pixel` is
 * where chroma is read, in stored coordinates. */

/* Reads A, the input that burns. */
vec4
read_a (vec2 pixel, vec2 chroma_pixel)
{
  pixel = to_stored (pixel);
  if (is_outside (A, input_a, pixel))
    return background;
  return tinted (flattened (FLATTEN_A == 1,
      read_input (A, false, a_plane0, a_plane1, a_plane2, a_plane3, input_a,
          pixel, chroma_pixel)));
}

/* Reads A at an offset of `shift` pixels. */
vec4
read_a_shifted (vec2 pixel, vec2 chroma_pixel, vec2 shift)
{
  pixel = to_stored (pixel);
  shift = shift_to_stored (shift);
  if (is_outside (A, input_a, pixel))
    return background;

  /* In interlaced video, the next row is from another point in time. */
  if (A.has_fields)
    shift.y = 0.0;
  /* An intermediate texture holds nothing in its letterbox bars. */
  if (A.has_bars && A.alignment != ALIGNMENT_FITTED)
    shift = clamp (shift, input_a.box.xy - input_a.box.zw + 0.5 - pixel,
        input_a.box.xy + input_a.box.zw - 0.5 - pixel);
  return tinted (flattened (FLATTEN_A == 1,
      read_input (A, true, a_plane0, a_plane1, a_plane2, a_plane3, input_a,
          pixel + shift, chroma_pixel + shift)));
}

/* Reads what the holes show: B, or the background. */
vec4
read_b (vec2 pixel, vec2 chroma_pixel)
{
  pixel = to_stored (pixel);
  if (is_outside (B, input_b, pixel))
    return background;
  return flattened (FLATTEN_B == 1,
      read_input (B, false, b_plane0, b_plane1, b_plane2, b_plane3, input_b,
          pixel, chroma_pixel));
}
