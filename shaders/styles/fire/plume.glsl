/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Low-resolution passes that find where the fire extends. Their size does not
 * depend on the frame's resolution. Later passes add the detail with noise.
 *
 *   source: the burning line, where A is visible and so can burn
 *   spread: the source, blurred across the wind
 *   plume:  the spread, carried downwind as light, smoke and embers
 *   roots:  the source, widened a little to make the base of the flames
 *   mound:  the roots, carried downwind as the flames' fuel */

uniform sampler2D fire_source, fire_spread, fire_plume, fire_roots, fire_mound;
uniform float fire_scale; /* scales lengths; 1 at the default burn size */

/* Converts an offset from wind coordinates to uv. */
vec2
wind_to_uv (float across, float upwind)
{
  return from_wind (vec2 (across, upwind)) / frame_extent;
}

/* Samples with a border of 0, because nothing burns outside the frame. */
vec4
sample_inside (sampler2D image, vec2 uv)
{
  vec2 inside =
      saturate (0.5 * (target_size + 1.0) - abs (uv - 0.5) * target_size);

  return inside.x * inside.y * sample_bilinear (image, uv);
}

#if defined PASS_FIRE_SOURCE

/* Noise makes the fire flare up in some places and die down in others. */
const Flow FLARE_BROAD = Flow (vec2 (7.0), vec2 (0.5, -0.5), 8.0);
const Flow FLARE_FINE = Flow (vec2 (19.0), vec2 (-1.0), 9.0);
const float DYING = -0.75, FLARING = 0.65;
const float MIN_VIGOR = 0.15; /* times 1 + fire-flames */
/* In a slanting wind, neighboring texels step over the burning line at
 * different points, so a bell profile would leave streaks in the flames. The
 * flames then use a flat profile, which falls to 0 between these two distances,
 * in line widths. */
const vec2 PLATEAU = vec2 (1.1, 2.1);

/* Returns the burning line, the line with its flaring, and the flames' heat. */
vec4
shade (vec2 texel)
{
  vec2 uv = texel / target_size;
  vec2 position = position_of (uv);
  Terrain terrain = read_terrain (texel, target_size);
  float ahead = ahead_of_edge (terrain.f) - 0.5 * softness;
  float gap = ahead / (ahead > 0.0 ? terrain.down : terrain.up) / LINE_WIDTH;

  vec2 pixel = floor (uv * frame_size) + 0.5;
  float fuel = read_a (pixel, pixel).a;
  float bell = exp (-gap * gap);
  float plateau = 1.0 - smoothstep (PLATEAU.x, PLATEAU.y, abs (gap));
  float vigor = smoothstep (DYING, FLARING,
      flow_noise (position, FLARE_BROAD) +
          0.6 * flow_noise (position, FLARE_FINE));

  float flare = mix (MIN_VIGOR * (1.0 + fire_flames), 1.0, vigor);

  return (abs (gap) < LINE_CUTOFF ? fuel : 0.0) *
      vec4 (
          bell, bell * flare, mix (bell, plateau, wind_slant ()) * flare, 0.0);
}

#elif defined PASS_FIRE_SPREAD || defined PASS_FIRE_PLUME

const int TAPS = 32;

/* A bell over -1..1 that integrates to 1. */
float
bell_kernel (float x)
{
  float rest = 1.0 - x * x;

  return 1.23 * rest * rest * rest * rest;
}

#ifdef PASS_FIRE_SPREAD

/* How much smoke and embers follow the flaring, rather than the plain line. */
const float FLARE_WEIGHT = 0.6;

/* A strong wind pulls the plume's taps apart, which would leave bands in the
 * smoke. Blurring this far along the wind fills the gaps. */
uniform float fire_smear;
/* The golden ratio's fraction. Its multiples cover 0..1 evenly, in a scattered
 * order. */
const float GOLDEN_STEP = 0.618034;

/* The result is stored as a square root, so that eight bits can hold faint
 * light. */
vec4
shade (vec2 texel)
{
  vec2 uv = texel / target_size;
  vec2 across = wind_to_uv (LIGHT_RADIUS * fire_scale, 0.0);
  vec2 smear = wind_to_uv (0.0, fire_smear * fire_scale);
  float light = 0.0, wide = 0.0;

  for (int i = 0; i < TAPS; i++) {
    float x = (2.0 * float (i) + 1.0) / float (TAPS) - 1.0;
    float y = 2.0 * fract (GOLDEN_STEP * float (i)) - 1.0;
    vec4 source = sample_inside (fire_source, uv + x * across + y * smear);

    light += bell_kernel (x) * source.r;
    wide +=
        (1.0 - x * x) * (1.0 - x * x) * mix (source.r, source.g, FLARE_WEIGHT);
  }
  return vec4 (sqrt (vec2 (light, wide) * 2.0 / float (TAPS)), 0.0, 0.0);
}

#else

const float SMOKE_YIELD = 56.0, EMBER_YIELD = 16.0;
const float EMBER_ONSET = 0.15; /* the part of the rise before they show */

vec4
shade (vec2 texel)
{
  vec2 uv = texel / target_size;
  vec2 upwind = wind_to_uv (0.0, fire_scale);
  vec2 rise = SMOKE_RISE * fire_stretch.y * upwind;
  float light = 0.0, smoke = 0.0, embers = 0.0;

  for (int i = 0; i < TAPS; i++) {
    float t = (float (i) + 0.5) / float (TAPS);
    float y = 2.0 * t - 1.0;
    float glow = sample_inside (fire_spread, uv + LIGHT_RADIUS * y * upwind).r;

    light += 2.0 * bell_kernel (y) * glow * glow;
    if (!SMOKE && !EMBERS)
      continue;

    /* The taps are closer near the edge, and weighted for their spacing. */
    float below =
        sample_inside (fire_spread, uv + t * (0.5 + 0.5 * t) * rise).g;
    float carried = below * below * (0.5 + t);

    smoke += SMOKE_YIELD * t * (1.0 - t) * (1.0 - t) * carried;
    embers +=
        EMBER_YIELD * (1.0 - t) * smoothstep (0.0, EMBER_ONSET, t) * carried;
  }
  /* Wind thins the smoke and embers, but it also fans the fire. */
  vec2 fanned = vec2 (smoke, embers) * sqrt (fire_stretch.y);

  return vec4 (sqrt (vec3 (light, fanned) / float (TAPS)), 0.0);
}

#endif

#elif defined PASS_FIRE_ROOTS || defined PASS_FIRE_MOUND

/* The mound starts at the heat of the edge upwind, and falls to 0 at `height`
 * steps from that edge. Each texel takes the maximum over all steps. The mound
 * pass samples every `stride` steps, and the roots pass samples the steps in
 * between. A step is one whole texel on the axis nearer to the wind. Otherwise,
 * filtering along the wind would leave stripes across the flames. */
const float SHOULDER = 0.8; /* the heat beside the line */
/* In a slanting wind, the mound pass filters each stride differently across the
 * wind, which would notch the flames. So the roots are then blurred across the
 * wind, and overlap by one step. */
const vec3 SLANT_BLUR = vec3 (0.4, 0.3, 0.3);
const int OVERLAP = 1;

vec4
shade (vec2 texel)
{
  vec2 uv = texel / target_size;
  vec2 texels = abs (wind_direction) * target_size / frame_extent;
  float steps_per_unit = max (texels.x, texels.y);
  vec2 upwind = wind_to_uv (0.0, 1.0 / steps_per_unit);
  float rise = min (
      FLAME_RISE * fire_scale * fire_flames * fire_stretch.y, TALLEST_FLAME);
  float height = max (rise * steps_per_unit, 1.0);
  float stride = ceil (height / float (FLAME_STRIDES));
  float fall = 1.0 / height;
  float fuel = 0.0;

#ifdef PASS_FIRE_ROOTS
  vec2 aside = wind_to_uv (FLAME_SPREAD * fire_scale, 0.0);
  float slant = wind_slant ();
  float n_steps = stride + (slant > EPSILON ? float (OVERLAP) : 0.0);

  /* The flat profile is wider, so shift it to keep its flames from hanging over
   * the edge. */
  uv += slant * upwind;
  for (int i = 0; i < FLAME_STRIDES + OVERLAP; i++) {
    float steps = float (i);
    if (steps >= n_steps)
      break;

    vec2 back = uv + steps * upwind;
    vec3 line = vec3 (sample_inside (fire_source, back).b,
        sample_inside (fire_source, back - aside).b,
        sample_inside (fire_source, back + aside).b);
    float heat = mix (max (line.x, SHOULDER * max (line.y, line.z)),
        dot (line, SLANT_BLUR), slant);

    fuel = max (fuel, heat - steps * fall);
  }
#else
  for (int i = 0; i < FLAME_STRIDES; i++) {
    float steps = float (i) * stride;

    fuel = max (
        fuel, sample_inside (fire_roots, uv + steps * upwind).r - steps * fall);
  }
#endif
  return vec4 (fuel);
}

#endif
