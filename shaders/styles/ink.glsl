/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Ink that soaks into wet paper. From the untouched video to the hole, the band
 * has these zones:
 *
 *   feathers   the ink runs ahead along the fibers that cross its front
 *   tide line  pigment gathers where the water stops
 *   washes     the video, painted in the ink alone; then a second coat
 *   pool       ink at full strength, which drains away at the edge
 *
 * Lengths are in the units of noise.glsl. Depths go from 0 at the front of the
 * band to 1 at the edge. */

#define FRAYS_FIELD

const float PULP_FREQUENCY = 210.0, PULP_WEIGHT = 0.012;
#define FIELD_WEIGHT (1.0 - PULP_WEIGHT)

/* Gives the edge itself some of the paper's texture. */
float
frayed_field_at (vec2 uv)
{
  return mix (field_at (uv),
      saturate (abs (static_noise (position_of (uv), PULP_FREQUENCY, 1.0))),
      PULP_WEIGHT);
}

uniform sampler2D ink_paper; /* the fibers, and the crimp */
const float PAPER_LIMIT = 1.4;

/* Fibers lie in three directions, 60 degrees apart. A vec3 holds one value for
 * each direction. */
const vec3 FIBER_DIR_X = vec3 (0.966, 0.259, -0.707);
const vec3 FIBER_DIR_Y = vec3 (0.259, 0.966, 0.707);
const float FIBERS_ALONG = 70.0, FIBERS_ACROSS = 430.0; /* per unit of length */
const vec2 POOL_BEND = vec2 (0.008, 0.006), CRIMP_BEND = vec2 (-0.002, 0.0026);

/* Broad, about -1..1. */
float
pooling_at (vec2 position)
{
  return static_noise (position, 11.0, 2.0);
}

#if defined PASS_INK_PAPER

vec4
shade (vec2 pixel)
{
  vec2 position = position_of (pixel / frame_size);
  float crimp = static_noise (position, 58.0, 3.0);
  vec2 bent = position + POOL_BEND * pooling_at (position) + CRIMP_BEND * crimp;
  vec3 along = FIBERS_ALONG * (bent.x * FIBER_DIR_X + bent.y * FIBER_DIR_Y);
  vec3 across = FIBERS_ACROSS * (bent.y * FIBER_DIR_X - bent.x * FIBER_DIR_Y);
  vec4 paper = vec4 (lattice_noise (vec2 (along.x, across.x)),
      lattice_noise (vec2 (along.y, across.y)),
      lattice_noise (vec2 (along.z, across.z)), crimp);

  return 0.5 + 0.5 * paper / PAPER_LIMIT;
}

#elif defined PASS_COMPOSITE

uniform vec4 burn_color;
uniform float burn_brightness;

struct Paper
{
  float pooling;
  float crimp; /* finer */
  vec3 fibers;
};

Paper
paper_at (vec2 pixel)
{
  vec4 paper = PAPER_LIMIT * (2.0 * fetch (ink_paper, pixel, frame_size) - 1.0);

  return Paper (
      pooling_at (position_of (pixel / frame_size)), paper.w, paper.xyz);
}

float
depth_at (vec2 pixel)
{
  return 1.0 -
      band_scale * read_field (clamp (pixel, vec2 (0.5), frame_size - 0.5));
}

/* The depth at those distances from the pixel, one in each fiber direction. */
vec3
depths_along (vec2 pixel, vec3 lengths)
{
  vec2 density = frame_size / frame_extent;
  vec3 x = pixel.x + floor (lengths * FIBER_DIR_X * density.x + 0.5);
  vec3 y = pixel.y + floor (lengths * FIBER_DIR_Y * density.y + 0.5);

  return vec3 (depth_at (vec2 (x.x, y.x)), depth_at (vec2 (x.y, y.y)),
      depth_at (vec2 (x.z, y.z)));
}

const float WICK_LENGTH = 0.007, WICK_UNEVEN = 1.0;
const float EVEN_WEIGHT = 0.7; /* the part of wicking that ignores direction */
/* A greater difference in depth than this counts as a sharp outline in the
 * video. */
const float STEEPEST_WICK = 0.07;

struct Wick
{
  float feather; /* about -1..1 */
  float gain; /* in depth */
  float bleed; /* 0..1, out of a shadow with a sharp outline */
};

/* Each fiber draws ink from its wetter end. Only fibers that cross the ink's
 * front show, because all of them together would look like cloth. */
Wick
wick_at (vec2 pixel, float depth, vec3 fibers)
{
  vec3 lengths = WICK_LENGTH * (1.0 + WICK_UNEVEN * fibers);
  vec3 fore = depths_along (pixel, lengths),
       aft = depths_along (pixel, -lengths);
  vec3 crossing = (fore - aft) * (fore - aft) + EPSILON;
  vec3 weights = crossing / dot (crossing, vec3 (1.0));
  float gain =
      dot (max (fore, aft), mix (weights, vec3 (1.0 / 3.0), EVEN_WEIGHT)) -
      depth;

  return Wick (dot (weights, fibers), min (gain, STEEPEST_WICK),
      saturate (gain - STEEPEST_WICK));
}

struct Coat
{
  float depth; /* of its tide line */
  float blur; /* ahead of the tide line */
  float tide, tide_width;
  float wash;
};

const Coat FIRST_COAT = Coat (0.19, 0.1, 0.95, 0.05, 0.08);
const Coat SECOND_COAT = Coat (0.52, 0.025, 0.14, 0.04, 0.12);

/* The amount of pigment that a coat leaves. An amount of 1 gives the burn
 * color. */
float
pigment_of (Coat coat, float depth)
{
  float behind = depth - coat.depth;
  float wet = saturate (1.0 + behind / coat.blur);

  return wet * wet *
      (coat.wash + coat.tide * exp (-max (behind, 0.0) / coat.tide_width));
}

/* Each layer of pigment lets the same fraction of light through. */
vec3
transmittance (float pigment)
{
  const float DARKEST_INK = 0.02;

  return pow (
      max (burn_color.rgb, DARKEST_INK), vec3 (burn_brightness * pigment));
}

/* How far the paper's texture moves each zone's boundary, in depth. */
const float FEATHER_DEPTH = 0.045, TIDE_FEATHER_DEPTH = 0.008;
const float CRIMP_DEPTH = 0.012, COAT_WANDER = 0.11;
/* Wicking must not carry ink out of the band, so it fades over this depth. */
const float DRY_MARGIN = 0.08;
const vec2 FEATHER_ONSET = vec2 (0.06, 0.26), POOL_ONSET = vec2 (0.66, 1.0);
const float STAIN_BLUR = 0.06; /* ahead of the tide line */

const float FEATHER_PIGMENT = 0.45, BLEED_PIGMENT = 2.2;
const float SHADOW_PIGMENT = 0.9, POOL_PIGMENT = 0.7;
const float UNEVEN_WASH = 0.35, GRANULATION = 0.08;
const float PALEST_PAINTED = 0.72; /* luma */
const vec3 PAPER_COLOR = vec3 (0.98, 0.96, 0.92);

Burn
burn (vec2 pixel, vec2 chroma_pixel, Edge edge)
{
  Burn result = unburnt (pixel, chroma_pixel);
  float depth = burn_strength * saturate (1.0 - edge.ahead * band_scale);

  if (depth == 0.0)
    return result;

  Paper paper = paper_at (pixel);
  Wick wick = wick_at (pixel, depth, paper.fibers);
  float damp = saturate (depth / DRY_MARGIN);
  float soaked = depth + wick.gain + CRIMP_DEPTH * paper.crimp;
  float at_tide = soaked + TIDE_FEATHER_DEPTH * wick.feather;
  float shadow =
      1.0 - smoothstep (0.0, PALEST_PAINTED, dot (result.color, LUMA_WEIGHTS));
  /* The longest fibers carry the least ink, so a bleed fades outward. */
  float bled = BLEED_PIGMENT * wick.bleed * saturate (0.5 - wick.feather);
  float feathers = FEATHER_PIGMENT *
      smoothstep (FEATHER_ONSET.x, FEATHER_ONSET.y,
          soaked + FEATHER_DEPTH * wick.feather);
  float washes = pigment_of (FIRST_COAT, at_tide) +
      pigment_of (SECOND_COAT, soaked + COAT_WANDER * paper.pooling) +
      SHADOW_PIGMENT * shadow * shadow +
      POOL_PIGMENT * smoothstep (POOL_ONSET.x, POOL_ONSET.y, soaked);
  float mottle = 1.0 + UNEVEN_WASH * paper.pooling +
      GRANULATION * dot (vec4 (paper.fibers, paper.crimp), vec4 (0.5));

  result.strength = damp *
      smoothstep (FIRST_COAT.depth - STAIN_BLUR, FIRST_COAT.depth, at_tide);
  result.color = mix (result.color * transmittance (damp * (feathers + bled)),
      PAPER_COLOR * transmittance (mottle * washes + bled), result.strength);
  return result;
}

#endif
