/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Frost on a pane in front of the video. What freezes before its surroundings
 * stands out from them, so the valleys of f are the ridges of the ice. From the
 * untouched video to the hole, the band has these zones:
 *
 *   mist      a cold haze that dulls the video
 *   crystals  needles that refract the video, scatter light and glint
 *   rime      the needles thicken, and the glass between them whitens
 *
 * Lengths are in the units of noise.glsl. */

/* xy is the slope of the ice, and z is its thickness. w is the lead: how far f
 * is below the mean of f around it. */
uniform sampler2D ice_relief;

const float LEAD_LIMIT = 0.25;

#if defined PASS_ICE_RELIEF

const float NEEDLE_RADIUS = 0.0013, BRANCH_RADIUS = 0.006, FROND_RADIUS = 0.022;
const int RING_TAPS = 8;
/* In f per unit of length. Below this slope, the relief flattens out. */
const float MIN_SLOPE = 0.25;

struct Ring
{
  float lead; /* the mean of f on the ring, minus f at its center */
  /* These are within -1..1, however steep the map is. */
  float ridge;
  vec2 slope;
};

Ring
sample_ring (vec2 pixel, float radius)
{
  vec2 radius_in_pixels = max (radius * frame_size / frame_extent, 1.0);
  float f = from_bytes (fetch (field, pixel, frame_size).xy);
  float rises = 0.0, spread = float (RING_TAPS) * MIN_SLOPE * radius;
  vec2 slope = vec2 (0.0);

  for (int i = 0; i < RING_TAPS; i++) {
    float angle = radians (360.0) * float (i) / float (RING_TAPS);
    vec2 direction = vec2 (cos (angle), sin (angle));
    vec2 tap = pixel + floor (direction * radius_in_pixels + 0.5);
    float rise = from_bytes (fetch_clamped (field, tap, frame_size).xy) - f;

    rises += rise;
    spread += abs (rise);
    slope += direction * rise;
  }
  return Ring (rises / float (RING_TAPS), rises / spread, slope / spread);
}

const float NEEDLE_WEIGHT = 0.6; /* of the thickness; fronds have the rest */
const float THINNEST_NEEDLE = 0.2; /* its thickness between fronds */
const float MEAN_THICKNESS = 0.72, GRAININESS = 0.55, PATCHINESS = 0.45;
const float STEEPNESS = 0.8, ROUGHNESS = 0.5;

vec4
shade (vec2 pixel)
{
  vec2 position = position_of (pixel / frame_size);
  Ring near = sample_ring (pixel, NEEDLE_RADIUS);
  Ring middle = sample_ring (pixel, BRANCH_RADIUS),
       far = sample_ring (pixel, FROND_RADIUS);
  vec2 grains = vec2 (
      static_noise (position, 520.0, 1.0), static_noise (position, 470.0, 2.0));
  float patches = static_noise (position, 7.0, 3.0) +
      0.5 * static_noise (position, 23.0, 4.0);
  float needle = smoothstep (-0.35, 0.95, near.ridge);
  float frond = smoothstep (-0.9, 0.7, 0.5 * (middle.ridge + far.ridge));
  float thickness =
      mix (frond * frond, needle * mix (THINNEST_NEEDLE, 1.0, frond),
          NEEDLE_WEIGHT) *
      (MEAN_THICKNESS + GRAININESS * grains.x + PATCHINESS * patches);
  vec2 slope = STEEPNESS * near.slope + ROUGHNESS * grains;

  return vec4 (
      0.5 + 0.5 * slope, thickness, pack_signed (middle.lead, LEAD_LIMIT));
}

#elif defined PASS_COMPOSITE

uniform vec4 burn_color;
uniform float burn_brightness;

/* The range over which each zone fades in. 0 is the front of the band, and 1 is
 * the edge. */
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

/* Only color is refracted, not alpha, so a logo keeps its outline. The video is
 * also darkened, so that white crystals show on white video. */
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

const float GLINT_CELLS = 19.0; /* per unit of length */
const float GLINT_SCATTER = 0.4; /* within its cell */
const float GLINT_RADIUS = 0.5 - 0.5 * GLINT_SCATTER;
const float GLINT_ENERGY = 3.0, RAY_THINNESS = 3000.0;
/* A facet flashes once while the edge moves by 1 in v. The flash lasts for this
 * fraction of that distance. */
const float FLASH_SPAN = 0.36;

/* Each cell of a grid has at most one star-shaped glint. */
float
glint (vec2 position)
{
  const mat2 ROTATION = mat2 (0.96, 0.28, -0.28, 0.96);
  vec2 grid_pos = GLINT_CELLS * (ROTATION * position);
  vec2 cell = floor (grid_pos);
  vec4 random = lattice_cell (2.0 * cell);
  vec2 offset = abs (grid_pos - cell - 0.5 - GLINT_SCATTER * (random.xy - 0.5));
  float flash = saturate (
      1.0 - abs (2.0 * fract (random.z + edge_offset) - 1.0) / FLASH_SPAN);
  float rays =
      saturate (flash * random.w - (offset.x + offset.y) / GLINT_RADIUS);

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
      burn_brightness * frost.crystals *
          glint (position_of (pixel / frame_size));
  result.strength = age;
  return result;
}

#endif
