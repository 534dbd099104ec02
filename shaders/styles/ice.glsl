/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Frost on a pane in front of the picture. What froze before its surroundings
 * stands out from them, so the valleys of f are the ridges of the ice. From the
 * untouched picture to the hole, the band has these zones:
 *
 *   mist      a cold breath that dulls the picture
 *   crystals  needles that bend it, scatter light and glint
 *   rime      they thicken, and the glass between them whitens
 *
 * Lengths are in the units of noise.glsl. */

/* The slope of the ice, its thickness, and how far f is below that around it.
 */
uniform sampler2D ice_relief;

const float LEAD_LIMIT = 0.25;

#if defined PASS_ICE_RELIEF

const float NEEDLE_RADIUS = 0.0013, BRANCH_RADIUS = 0.006, FROND_RADIUS = 0.022;
const int RING_TAPS = 8;
/* In f to the unit. Below this slope the relief flattens out. */
const float FLATTEST = 0.25;

struct Ring
{
  float lead; /* the mean of f on it, less f at its centre */
  /* These are within -1..1, however steep the map is. */
  float ridge;
  vec2 slope;
};

Ring
survey (vec2 pixel, float radius)
{
  vec2 reach = max (radius * frame_size / frame_extent, 1.0);
  float f = from_bytes (fetch (field, pixel, frame_size).xy);
  float rises = 0.0, spread = float (RING_TAPS) * FLATTEST * radius;
  vec2 slope = vec2 (0.0);

  for (int i = 0; i < RING_TAPS; i++) {
    float angle = radians (360.0) * float (i) / float (RING_TAPS);
    vec2 way = vec2 (cos (angle), sin (angle));
    vec2 there = pixel + floor (way * reach + 0.5);
    float rise = from_bytes (fetch_clamped (field, there, frame_size).xy) - f;

    rises += rise;
    spread += abs (rise);
    slope += way * rise;
  }
  return Ring (rises / float (RING_TAPS), rises / spread, slope / spread);
}

const float NEEDLE_SHARE = 0.6; /* of the thickness; fronds have the rest */
const float THINNEST_NEEDLE = 0.2; /* between fronds */
const float MEAN_THICKNESS = 0.72, GRAININESS = 0.55, PATCHINESS = 0.45;
const float STEEPNESS = 0.8, ROUGHNESS = 0.5;

vec4
shade (vec2 pixel)
{
  vec2 place = place_of (pixel / frame_size);
  Ring near = survey (pixel, NEEDLE_RADIUS);
  Ring middle = survey (pixel, BRANCH_RADIUS),
       far = survey (pixel, FROND_RADIUS);
  vec2 grains = vec2 (grain (place, 520.0, 1.0), grain (place, 470.0, 2.0));
  float patches = grain (place, 7.0, 3.0) + 0.5 * grain (place, 23.0, 4.0);
  float needle = smoothstep (-0.35, 0.95, near.ridge);
  float frond = smoothstep (-0.9, 0.7, 0.5 * (middle.ridge + far.ridge));
  float thickness =
      mix (frond * frond, needle * mix (THINNEST_NEEDLE, 1.0, frond),
          NEEDLE_SHARE) *
      (MEAN_THICKNESS + GRAININESS * grains.x + PATCHINESS * patches);
  vec2 slope = STEEPNESS * near.slope + ROUGHNESS * grains;

  return vec4 (
      0.5 + 0.5 * slope, thickness, pack_signed (middle.lead, LEAD_LIMIT));
}

#elif defined PASS_COMPOSITE

uniform vec4 burn_color;
uniform float burn_brightness;

/* Where each zone comes in, from 0 at the front of the band to 1 at the edge.
 */
const vec2 MIST_ONSET = vec2 (0.0, 0.45);
const vec2 CRYSTAL_ONSET = vec2 (0.1, 0.15);
const vec2 RIME_ONSET = vec2 (0.15, 0.7);

struct Frost
{
  float mist, crystals, rime; /* 0..1 */
  vec2 slope;
  float thickness;
};

Frost
frost_at (vec2 pixel, float age)
{
  vec4 relief = fetch (ice_relief, pixel, frame_size);
  /* Mist follows the fronds, and not each needle. */
  float smooth_age = age - unpack_signed (relief.w, LEAD_LIMIT) * band_scale;

  return Frost (smoothstep (MIST_ONSET.x, MIST_ONSET.y, smooth_age) *
          saturate (age / CRYSTAL_ONSET.x),
      smoothstep (CRYSTAL_ONSET.x, CRYSTAL_ONSET.y, age),
      smoothstep (RIME_ONSET.x, RIME_ONSET.y, age), 2.0 * relief.xy - 1.0,
      relief.z);
}

const float REFRACTION = 0.012; /* for a slope of 1 */
const float DULLING = 0.5, SHADE = 0.8;

/* Only colour is bent, so a logo keeps its outline. The shade lets white
 * crystals show on a white picture. */
vec3
see_through (Frost frost, vec3 color, vec2 pixel, vec2 chroma_pixel)
{
  float depth = max (frost.crystals, frost.mist);
  vec4 bent = read_a_shifted (pixel, chroma_pixel,
      REFRACTION * depth * frost.slope * frame_size / frame_extent);

  color = mix (color, to_working (bent.rgb), depth * bent.a);
  color = mix (color, vec3 (dot (color, LUMA_WEIGHTS)), DULLING * frost.mist);
  return color *
      mix (vec3 (1.0), SHADE * burn_color.rgb * burn_color.rgb, frost.mist);
}

const float GLINT_CELLS = 19.0; /* to the unit */
const float GLINT_SCATTER = 0.4; /* within its cell */
const float GLINT_BOUNDS = 0.5 - 0.5 * GLINT_SCATTER;
const float GLINT_ENERGY = 3.0, RAY_THINNESS = 3000.0;
/* A facet flashes once while the edge moves by 1, for this share of the way. */
const float FLASH_SPAN = 0.36;

/* One star at most in each cell of a grid. */
float
glint (vec2 place)
{
  const mat2 TURN = mat2 (0.96, 0.28, -0.28, 0.96);
  vec2 position = GLINT_CELLS * (TURN * place);
  vec2 cell = floor (position);
  vec4 random = lattice_cell (2.0 * cell);
  vec2 offset = abs (position - cell - 0.5 - GLINT_SCATTER * (random.xy - 0.5));
  float flash = saturate (
      1.0 - abs (2.0 * fract (random.z + edge_offset) - 1.0) / FLASH_SPAN);
  float rays =
      saturate (flash * random.w - (offset.x + offset.y) / GLINT_BOUNDS);

  return GLINT_ENERGY * rays / (1.0 + RAY_THINNESS * offset.x * offset.y);
}

const vec2 TO_LIGHT = vec2 (-0.6, -0.8);
/* How much light each zone scatters. */
const float MIST_DENSITY = 0.2, RIME_DENSITY = 0.4;
const vec2 CRYSTAL_DENSITY = vec2 (0.8, 1.6); /* when new, and under rime */
const float SHEEN = 6.0; /* of needles that lie across the light */
const float EMBOSSING = 0.25;

Burn
burn (vec2 pixel, vec2 chroma_pixel, Edge edge)
{
  Burn result = unburnt (pixel, chroma_pixel);
  float age = burn_strength * saturate (1.0 - edge.ahead * band_scale);

  if (age == 0.0)
    return result;

  Frost frost = frost_at (pixel, age);
  float facing = dot (frost.slope, TO_LIGHT);
  float density = frost.crystals * frost.thickness *
          mix (CRYSTAL_DENSITY.x, CRYSTAL_DENSITY.y, frost.rime) *
          (1.0 + SHEEN * facing * facing) +
      MIST_DENSITY * frost.mist + RIME_DENSITY * frost.rime * frost.rime;
  float opacity = 1.0 - exp (-burn_brightness * density);
  vec3 ice = mix (burn_color.rgb, vec3 (1.0), opacity * opacity) *
      (1.0 + EMBOSSING * facing);

  result.color = mix (see_through (frost, result.color, pixel, chroma_pixel),
                     ice, opacity) +
      burn_brightness * frost.crystals * glint (place_of (pixel / frame_size));
  result.strength = age;
  return result;
}

#endif
