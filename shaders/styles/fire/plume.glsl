/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Small passes that work out how far the fire reaches. They run at one size
 * whatever the frame's, and the detail is carved out of them later.
 *
 *   source: where the edge is, and whether there is anything there to burn
 *   spread: that, blurred across the wind
 *   plume:  that, carried downwind as light, smoke and embers
 *   roots:  the source, widened a little for the flames to stand on
 *   mound:  that, carried downwind as the flames' fuel */

uniform sampler2D fire_source, fire_spread, fire_plume, fire_roots, fire_mound;
uniform float fire_scale; /* of lengths: 1 at the default burn size */

/* An offset across the wind and into it, in shares of the frame. */
vec2
shares_of (float across, float upwind)
{
  return from_wind (vec2 (across, upwind)) / frame_extent;
}

/* Nothing burns outside the frame. */
vec4
look (sampler2D image, vec2 at)
{
  vec2 inside =
      saturate (0.5 * (target_size + 1.0) - abs (at - 0.5) * target_size);

  return inside.x * inside.y * blend (image, at);
}

#if defined PASS_FIRE_SOURCE

/* A fire flares up here and dies down there. */
const Flow FLARE_BROAD = Flow (vec2 (7.0), vec2 (0.5, -0.5), 8.0);
const Flow FLARE_FINE = Flow (vec2 (19.0), vec2 (-1.0), 9.0);
const float DYING = -0.75, FLARING = 0.65;
const float LEAST_VIGOUR = 0.15; /* and as much again for each of fire-flames */
/* In a slanting wind, neighbours step over the line at different points, and a
 * bell would comb their flames. So that line is flat, and then falls, at so
 * many widths. */
const vec2 PLATEAU = vec2 (1.1, 2.1);

/* Gives the line, that with its flaring, and the flames' heat. */
vec4
shade (vec2 texel)
{
  vec2 at = texel / target_size;
  vec2 place = place_of (at);
  Terrain terrain = read_terrain (texel, target_size);
  float ahead = ahead_of_edge (terrain.f) - 0.5 * softness;
  float gap = ahead / (ahead > 0.0 ? terrain.down : terrain.up) / LINE_WIDTH;

  vec2 on_frame = floor (at * frame_size) + 0.5;
  float fuel = read_a (on_frame, on_frame).a;
  float bell = exp (-gap * gap);
  float plateau = 1.0 - smoothstep (PLATEAU.x, PLATEAU.y, abs (gap));
  float vigour = smoothstep (DYING, FLARING,
      flow (place, FLARE_BROAD) + 0.6 * flow (place, FLARE_FINE));

  float flare = mix (LEAST_VIGOUR * (1.0 + fire_flames), 1.0, vigour);

  return (abs (gap) < LINE_BOUNDS ? fuel : 0.0) *
      vec4 (
          bell, bell * flare, mix (bell, plateau, wind_slant ()) * flare, 0.0);
}

#elif defined PASS_FIRE_SPREAD || defined PASS_FIRE_PLUME

const int TAPS = 32;

/* A bell over -1..1 that integrates to 1. */
float
bloom (float x)
{
  float rest = 1.0 - x * x;

  return 1.23 * rest * rest * rest * rest;
}

#ifdef PASS_FIRE_SPREAD

/* How much smoke and embers follow the flaring, and not the line alone. */
const float FLARE_SHARE = 0.6;

/* A strong wind pulls the plume's taps apart, which would leave bands in the
 * smoke. Blurring this far along it fills the gaps. */
uniform float fire_smear;
/* Steps through 0..1 evenly, and in no order. */
const float GOLDEN_SHARE = 0.618034;

/* Eight bits hold faint light better as a square root. */
vec4
shade (vec2 texel)
{
  vec2 at = texel / target_size;
  vec2 across = shares_of (LIGHT_RADIUS * fire_scale, 0.0);
  vec2 smear = shares_of (0.0, fire_smear * fire_scale);
  float light = 0.0, wide = 0.0;

  for (int i = 0; i < TAPS; i++) {
    float x = (2.0 * float (i) + 1.0) / float (TAPS) - 1.0;
    float y = 2.0 * fract (GOLDEN_SHARE * float (i)) - 1.0;
    vec4 source = look (fire_source, at + x * across + y * smear);

    light += bloom (x) * source.r;
    wide +=
        (1.0 - x * x) * (1.0 - x * x) * mix (source.r, source.g, FLARE_SHARE);
  }
  return vec4 (sqrt (vec2 (light, wide) * 2.0 / float (TAPS)), 0.0, 0.0);
}

#else

const float SMOKE_YIELD = 56.0, EMBER_YIELD = 16.0;
const float EMBER_ONSET = 0.15; /* share of the rise before they show */

vec4
shade (vec2 texel)
{
  vec2 at = texel / target_size;
  vec2 upwind = shares_of (0.0, fire_scale);
  vec2 rise = SMOKE_RISE * fire_stretch.y * upwind;
  float light = 0.0, smoke = 0.0, embers = 0.0;

  for (int i = 0; i < TAPS; i++) {
    float t = (float (i) + 0.5) / float (TAPS);
    float y = 2.0 * t - 1.0;
    float glow = look (fire_spread, at + LIGHT_RADIUS * y * upwind).r;

    light += 2.0 * bloom (y) * glow * glow;
    if (!SMOKE && !EMBERS)
      continue;

    /* The taps are closer near the edge, and weighted for their spacing. */
    float below = look (fire_spread, at + t * (0.5 + 0.5 * t) * rise).g;
    float carried = below * below * (0.5 + t);

    smoke += SMOKE_YIELD * t * (1.0 - t) * (1.0 - t) * carried;
    embers +=
        EMBER_YIELD * (1.0 - t) * smoothstep (0.0, EMBER_ONSET, t) * carried;
  }
  /* A wind spreads them thin, but it also fans the fire. */
  vec2 fanned = vec2 (smoke, embers) * sqrt (fire_stretch.y);

  return vec4 (sqrt (vec3 (light, fanned) / float (TAPS)), 0.0);
}

#endif

#elif defined PASS_FIRE_ROOTS || defined PASS_FIRE_MOUND

/* The mound falls from the heat of the edge upwind, to 0 at `height` steps from
 * it. It is the highest value that any step offers: the mound pass looks at
 * every `stride`-th, and the roots pass at those between. A step is a whole
 * texel on the axis that is nearer to the wind, or filtering along the wind
 * would leave rungs in the flames. */
const float SHOULDER = 0.8; /* the heat beside the line */
/* On a slant, the mound filters each stride differently across the wind. Lest
 * that notch the flames, the roots are then blurred across it, and overlap by a
 * step. */
const vec3 SLANT_BLUR = vec3 (0.4, 0.3, 0.3);
const int OVERLAP = 1;

vec4
shade (vec2 texel)
{
  vec2 at = texel / target_size;
  vec2 texels = abs (wind_direction) * target_size / frame_extent;
  float steps_per_unit = max (texels.x, texels.y);
  vec2 upwind = shares_of (0.0, 1.0 / steps_per_unit);
  float rise = min (
      FLAME_RISE * fire_scale * fire_flames * fire_stretch.y, TALLEST_FLAME);
  float height = max (rise * steps_per_unit, 1.0);
  float stride = ceil (height / float (FLAME_STRIDES));
  float fall = 1.0 / height;
  float fuel = 0.0;

#ifdef PASS_FIRE_ROOTS
  vec2 aside = shares_of (FLAME_SPREAD * fire_scale, 0.0);
  float slant = wind_slant ();
  float n_steps = stride + (slant > EPSILON ? float (OVERLAP) : 0.0);

  /* The flat line is wider, and its flames would hang over the edge. */
  at += slant * upwind;
  for (int i = 0; i < FLAME_STRIDES + OVERLAP; i++) {
    float steps = float (i);
    if (steps >= n_steps)
      break;

    vec2 back = at + steps * upwind;
    vec3 line = vec3 (look (fire_source, back).b,
        look (fire_source, back - aside).b, look (fire_source, back + aside).b);
    float heat = mix (max (line.x, SHOULDER * max (line.y, line.z)),
        dot (line, SLANT_BLUR), slant);

    fuel = max (fuel, heat - steps * fall);
  }
#else
  for (int i = 0; i < FLAME_STRIDES; i++) {
    float steps = float (i) * stride;

    fuel = max (fuel, look (fire_roots, at + steps * upwind).r - steps * fall);
  }
#endif
  return vec4 (fuel);
}

#endif
