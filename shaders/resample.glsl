/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The resample pass. It draws one plane of an input's intermediate texture, as
 * core/video/resampling.c plans it. A is the format of the source texture. */

#ifdef PASS_RESAMPLE

/* The rows of a projective matrix from target texels to source texels. */
uniform vec3 to_source_x, to_source_y, to_source_w;
uniform vec2 source_size; /* of its texture */
uniform vec2 source_extent; /* of the frame in that texture */
uniform vec2 tap_spacing; /* in footprints of a target texel */
uniform vec2 interlace_field; /* for the top row, then the step per row */
uniform vec4 outside_texel;
uniform sampler2D source_alpha;

const vec2 TAPS = vec2 (TAPS_X, TAPS_Y);

vec4
read_source (vec2 texel)
{
  if (A.repr.packing == PACKED_IN_PAIRS && PLANE_KIND != PLANE_Y)
    return vec4 (fetch_from_pair (source_plane, A.repr.order, texel,
        PLANE_KIND == PLANE_V ? 1.0 : 0.0, source_size));
  return from_order (A.repr.order, fetch (source_plane, texel, source_size));
}

/* Color is weighted by alpha. Otherwise the color under transparent pixels
 * would bleed in as a dark fringe. */
float
opacity (vec2 texel, vec4 value)
{
  if (TAPS_X * TAPS_Y == 1)
    return 1.0;
  if (A.repr.packing == PACKED_WITH_ALPHA && PLANE_KIND != PLANE_ALPHA)
    return sample_bilinear (source_alpha, texel / source_size).r /
        A.repr.max_value;
  return PLANE_KIND == PLANE_RGB ? value.a : 1.0;
}

const bool IS_WEIGHTED =
    (PLANE_KIND == PLANE_RGB && !A.repr.is_premultiplied) ||
    (A.repr.packing == PACKED_WITH_ALPHA && PLANE_KIND != PLANE_ALPHA);
/* Below this alpha, color is not weighted, because the sum of a cubic's weights
 * could then be near 0. */
const float MIN_ALPHA = 0.5 / 255.0;

vec4
shade (vec2 texel)
{
  vec3 target_xyw = vec3 (texel, 1.0);
  vec2 center =
      vec2 (dot (to_source_x, target_xyw), dot (to_source_y, target_xyw));
  vec2 last = source_extent - 0.5;

#if WARPED
  float depth = dot (to_source_w, target_xyw);

  center /= depth;
  if (depth <= 0.0 ||
      any (greaterThan (
          abs (center - 0.5 * source_extent), 0.5 * source_extent + 0.01)))
    return outside_texel;
#endif

  /* From here on, rows are counted within the one field that is read. */
  float parity =
      mod (interlace_field.x + interlace_field.y * floor (texel.y), 2.0);
  if (A.has_fields) {
    parity = min (parity, source_extent.y - 1.0);
    center.y = 0.5 * (center.y - parity + 0.5);
    last.y = ceil (0.5 * (source_extent.y - parity)) - 0.5;
  }

  vec2 first = floor (center - 0.5 * TAPS + 0.5) + 0.5;
  vec4 plain = vec4 (0.0), weighted = vec4 (0.0);
  float total = 0.0;

  for (int y = 0; y < TAPS_Y; y++) {
    for (int x = 0; x < TAPS_X; x++) {
      vec2 tap = first + vec2 (x, y);
      vec2 offset = (tap - center) * tap_spacing;
      float weight = kernel (TAPS_X, offset.x) * kernel (TAPS_Y, offset.y);

      tap = clamp (tap, vec2 (0.5), last);
      if (A.has_fields)
        tap.y = 2.0 * tap.y - 0.5 + parity;

      vec4 value = read_source (tap);
      plain += weight * value;
      weighted += weight * opacity (tap, value) * vec4 (value.rgb, 1.0);
      total += weight;
    }
  }

  vec4 result = plain / total;
  if (IS_WEIGHTED && weighted.a > MIN_ALPHA * total)
    result.rgb = weighted.rgb / weighted.a;
  /* A cubic overshoots, and premultiplied color must not exceed its alpha. */
  if (A.repr.is_premultiplied)
    result.rgb = min (result.rgb, result.a);
  return PLANE_KIND == PLANE_RGB ? to_order (A.repr.order, result)
                                 : to_codes (A.repr, result);
}

#endif
