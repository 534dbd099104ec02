/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Writes a YUV output. The composite pass draws each pixel once, with Y, U, V
 * and alpha in one texel. The split pass then copies those to one plane at a
 * time. Where an input only needs scaling, the scale pass draws it directly
 * from plane to plane. */

uniform vec2 chroma_site; /* from the top left of a sample's block of pixels */
uniform sampler2D source_plane;

const bool HAS_CHROMA_FIELDS = INTERLACED == 1 && OUT.chroma_step.y == 2.0;

vec4
encode (vec4 color)
{
  return vec4 ((vec4 (color.rgb, 1.0) * OUT.matrix).rgb,
      OUT.packing == PACKED_WITH_ALPHA ? color.a : 1.0);
}

/* The site of the chroma sample that covers a pixel. */
vec2
site_of (vec2 pixel)
{
  vec2 texel = floor (pixel / OUT.chroma_step);

  if (HAS_CHROMA_FIELDS)
    texel.y = chroma_row_in_field (pixel.y, output_size.y);
  return OUT.chroma_step * texel + chroma_site;
}

#if defined PASS_SPLIT || defined PASS_SCALE

#ifdef PASS_SPLIT

uniform sampler2D composite;

vec4
yuv_at (vec2 pixel, vec2 site)
{
  return fetch (composite, pixel, output_size);
}

#else

#if ZONE == ZONE_A
#define SCALED_INPUT input_a
#else
#define SCALED_INPUT input_b
#endif

uniform vec4 background_texel; /* as the output stores it */

vec4
yuv_at (vec2 pixel, vec2 site)
{
  vec4 texel = sample_bilinear (source_plane,
      PLANE_KIND == PLANE_Y
          ? to_input_pixel (SCALED_INPUT, pixel) / SCALED_INPUT.size
          : to_chroma_coord (SCALED_INPUT, site));

  if (is_in_bars (SCALED_INPUT, pixel))
    return background_texel;
  return to_levels (OUT, PLANE_KIND == PLANE_UV ? texel.rrgg : texel.rrrr);
}

#endif

/* The mean of the two pixels on either side of a chroma sample's site. */
vec4
chroma_at (vec2 texel)
{
  vec2 corner = OUT.chroma_step * floor (texel);
  vec2 site = corner + chroma_site;
  vec2 first = corner + 0.5;
  vec2 last = min (corner + 2.0 * chroma_site - 0.5, output_size - 0.5);

  if (HAS_CHROMA_FIELDS) {
    first.y -= mod (floor (texel.y), 2.0);
    last.y = first.y + 2.0 < output_size.y ? first.y + 2.0 : first.y;
  }

  vec4 one = yuv_at (first, site), other = yuv_at (last, site);
  if (OUT.packing == PACKED_WITH_ALPHA && one.a != other.a)
    return mix (one, other, other.a / (one.a + other.a));
  return 0.5 * (one + other);
}

vec4
shade (vec2 texel)
{
  vec4 values;

  if (PLANE_KIND == PLANE_Y) {
    values = yuv_at (texel, texel).rrrr;
  } else if (PLANE_KIND == PLANE_ALPHA) {
    values = OUT.max_value * yuv_at (texel, texel).aaaa;
  } else if (PLANE_KIND == PLANE_PAIRS) {
    vec4 chroma = chroma_at (texel / OUT.chroma_step);

    values = to_order (OUT.order,
        vec4 (yuv_at (texel, texel).r,
            mod (texel.x, 2.0) < 1.0 ? chroma.g : chroma.b, 0.0, 0.0));
  } else {
    values =
        PLANE_KIND == PLANE_V ? chroma_at (texel).bbbb : chroma_at (texel).gbbb;
  }
  return to_codes (OUT, values);
}

#endif
