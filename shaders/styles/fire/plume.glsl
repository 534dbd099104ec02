/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Small passes that work out how far the fire reaches. They run at one size
 * whatever the frame's, and the detail is carved out of them later.
 *
 *   source: where the edge is, and whether there is anything there to burn
 *   spread: that, blurred sideways
 *   plume:  that, carried upwards as light, smoke and embers
 *   roots:  the source, widened a little for the flames to stand on
 *   mound:  that, carried upwards as the flames' fuel */

uniform sampler2D fire_source, fire_spread, fire_plume, fire_roots, fire_mound;
uniform float fire_scale; /* of lengths: 1 at the default burn size */

/* Nothing burns outside the frame. */
vec4
look (sampler2D image, vec2 at, vec2 offset)
{
  vec2 there = at + offset / frame_extent;
  vec2 inside = saturate ((0.5 - abs (there - 0.5)) * target_size + 0.5);

  return inside.x * inside.y * blend (image, there);
}

#if defined PASS_FIRE_SOURCE

/* A fire flares up here and dies down there. */
const Flow FLARE_BROAD = Flow (vec2 (7.0), vec2 (0.5, -0.5), 8.0);
const Flow FLARE_FINE = Flow (vec2 (19.0), vec2 (-1.0), 9.0);
const float DYING = -0.75, FLARING = 0.65;
const float LEAST_VIGOUR = 0.15; /* and as much again for each of fire-flames */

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
  float line = abs (gap) < LINE_REACH ? fuel * exp (-gap * gap) : 0.0;
  float vigour = smoothstep (DYING, FLARING,
      flow (place, FLARE_BROAD) + 0.6 * flow (place, FLARE_FINE));

  return vec4 (line,
      line * mix (LEAST_VIGOUR * (1.0 + fire_flames), 1.0, vigour), 0.0, 0.0);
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

/* Eight bits hold faint light better as a square root. */
vec4
shade (vec2 texel)
{
  vec2 at = texel / target_size;
  float light = 0.0, wide = 0.0;

  for (int i = 0; i < TAPS; i++) {
    float x = (2.0 * float (i) + 1.0) / float (TAPS) - 1.0;
    vec4 source =
        look (fire_source, at, vec2 (LIGHT_REACH * fire_scale * x, 0.0));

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
  float light = 0.0, smoke = 0.0, embers = 0.0;

  for (int i = 0; i < TAPS; i++) {
    float t = (float (i) + 0.5) / float (TAPS);
    float y = 2.0 * t - 1.0;
    float glow =
        look (fire_spread, at, vec2 (0.0, LIGHT_REACH * fire_scale * y)).r;

    light += 2.0 * bloom (y) * glow * glow;
    if (!SMOKE && !EMBERS)
      continue;

    /* The taps are closer near the edge, and weighted for their spacing. */
    vec2 down = vec2 (0.0, SMOKE_RISE * fire_scale * t * (0.5 + 0.5 * t));
    float below = look (fire_spread, at, down).g;
    float carried = below * below * (0.5 + t);

    smoke += SMOKE_YIELD * t * (1.0 - t) * (1.0 - t) * carried;
    embers +=
        EMBER_YIELD * (1.0 - t) * smoothstep (0.0, EMBER_ONSET, t) * carried;
  }
  return vec4 (sqrt (vec3 (light, smoke, embers) / float (TAPS)), 0.0);
}

#endif

#elif defined PASS_FIRE_ROOTS || defined PASS_FIRE_MOUND

/* The mound falls from the heat of the edge below, to 0 at `height` texels
 * above it. It is the highest value that any texel below offers: the mound pass
 * looks at every `stride`-th, and the roots pass at those between. Both keep to
 * whole texels, or filtering would leave rungs in the flames. */
const float SHOULDER = 0.8; /* the heat beside the line */

vec4
shade (vec2 texel)
{
  float texel_height = frame_extent.y / target_size.y;
  float height =
      max (FLAME_RISE * fire_scale * fire_flames / texel_height, 1.0);
  float stride = ceil (height / float (FLAME_STRIDES));
  float fuel = 0.0;

  for (int i = 0; i < FLAME_STRIDES; i++) {
#ifdef PASS_FIRE_ROOTS
    float down = float (i);
    if (down >= stride)
      break;

    vec2 at = (texel + vec2 (0.0, down)) / target_size;
    vec2 aside = vec2 (FLAME_SPREAD * fire_scale, 0.0);
    float heat = max (
        fetch_clamped (fire_source, texel + vec2 (0.0, down), target_size).g,
        SHOULDER *
            max (look (fire_source, at, -aside).g,
                look (fire_source, at, aside).g));
#else
    float down = float (i) * stride;
    float heat =
        fetch_clamped (fire_roots, texel + vec2 (0.0, down), target_size).r;
#endif
    fuel = max (fuel, heat - down / height);
  }
  return vec4 (fuel);
}

#endif
