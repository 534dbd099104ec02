/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Three small passes that work out how far the fire reaches. They run at one
 * size whatever the frame's, and fire.glsl carves the detail out of them.
 *
 *   source: where the edge is, and whether there is anything there to burn
 *   spread: that, blurred sideways
 *   plume:  that, carried upwards as light, flame, smoke and embers */

#if STYLE == STYLE_FIRE

uniform sampler2D fire_source, fire_plume;
uniform float fire_scale; /* of lengths: 1 at the default burn size */
uniform vec4 fire_layers; /* scorch, flames, embers, smoke */

/* The field's slope, in v per unit, turns v into a distance on screen. It is
 * stored on a logarithmic scale from FLATTEST up. */
const float FLATTEST = 0.5;
const float SLOPE_OCTAVES = 8.0;

float
slope_at (vec2 at)
{
  return FLATTEST * exp2 (SLOPE_OCTAVES * blend (fire_source, at).a);
}

#if PASS == PASS_FIRE_SOURCE

float
ahead_at (vec2 at)
{
  return ahead_of_edge (blend_bytes (
             field, vec4 (BYTE_WEIGHTS, 0.0, 0.0), saturate (at), frame_size)) -
      0.5 * softness;
}

vec4
shade (vec2 pixel)
{
  const float PROBE = 0.005;
  vec2 at = pixel / target_size;
  vec2 place = place_of (at);
  vec3 probe = vec3 (PROBE / frame_extent, 0.0);
  float ahead = ahead_at (at);

  /* Only the slope towards the edge counts: a step in the map between two
   * unburnt areas is no edge. */
  vec4 drops = sign (ahead) *
      (ahead -
          vec4 (ahead_at (at - probe.xz), ahead_at (at + probe.xz),
              ahead_at (at - probe.zy), ahead_at (at + probe.zy)));
  float slope =
      length (vec3 (max (max (drops.xz, drops.yw), 0.0) / PROBE, FLATTEST));
  float gap = ahead / slope / 0.005;

  vec2 on_frame = floor (at * frame_size) + 0.5;
  float fuel = read_a (on_frame, on_frame, vec2 (0.0)).a;
  float line = fuel * exp (-gap * gap);

  /* A fire flares up here and dies down there. */
  float vigour = smoothstep (-0.75, 0.65,
      flow (place, vec2 (7.0), vec2 (0.5, -0.5), 8.0) +
          0.6 * flow (place, vec2 (19.0), vec2 (-1.0, -1.0), 9.0));

  return vec4 (line, line * mix (0.15 + 0.15 * fire_layers.y, 1.0, vigour), 0.0,
      log2 (slope / FLATTEST) / SLOPE_OCTAVES);
}

#elif PASS == PASS_FIRE_SPREAD || PASS == PASS_FIRE_PLUME

const int TAPS = 32;

float
texel_height ()
{
  return frame_extent.y / target_size.y;
}

/* Nothing burns outside the frame. */
vec4
look (sampler2D image, vec2 at, vec2 offset)
{
  vec2 there = at + offset / frame_extent;
  vec2 inside = saturate ((0.5 - abs (there - 0.5)) * target_size + 0.5);

  return inside.x * inside.y * blend (image, there);
}

/* A bell over -1..1 that integrates to 1. */
float
bloom (float x)
{
  float rest = 1.0 - x * x;

  return 1.23 * rest * rest * rest * rest;
}

/* The flame's mound falls from the heat of the edge below, to 0 at this many
 * texels above it. It is the highest value that any texel below offers: the
 * plume looks at every flame_step()-th, and the spread at those between. Both
 * keep to whole texels, or filtering would leave rungs in the flames. */
float
flame_height ()
{
  return max (0.14 * fire_scale * fire_layers.y / texel_height (), 1.0);
}

float
flame_step ()
{
  return ceil (flame_height () / float (TAPS));
}

#if PASS == PASS_FIRE_SPREAD

/* Eight bits hold faint light better as a square root. */
vec4
shade (vec2 pixel)
{
  vec2 at = pixel / target_size;
  float light = 0.0, wide = 0.0, flame = 0.0;

  for (int i = 0; i < TAPS; i++) {
    float x = (2.0 * float (i) + 1.0) / float (TAPS) - 1.0;
    vec4 source = look (fire_source, at, vec2 (0.075 * fire_scale * x, 0.0));

    light += bloom (x) * source.r;
    wide += (1.0 - x * x) * (1.0 - x * x) * mix (source.r, source.g, 0.6);
  }
#if FLAMES
  for (int i = 0; i < 7; i++) {
    float down = min (float (i), flame_step () - 1.0);

    for (int side = -1; side <= 1; side++) {
      vec2 offset =
          vec2 (0.004 * fire_scale * float (side), down * texel_height ());

      flame = max (flame,
          (side == 0 ? 1.0 : 0.8) * look (fire_source, at, offset).g -
              down / flame_height ());
    }
  }
#endif
  return vec4 (sqrt (vec2 (light, wide) * 2.0 / float (TAPS)), flame, 0.0);
}

#else

vec4
shade (vec2 pixel)
{
  vec2 at = pixel / target_size;
  float light = 0.0, flame = 0.0, smoke = 0.0, embers = 0.0;

  for (int i = 0; i < TAPS; i++) {
    float t = (float (i) + 0.5) / float (TAPS);
    float y = 2.0 * t - 1.0;
    float glow = look (fire_plume, at, vec2 (0.0, 0.075 * fire_scale * y)).r;

    light += 2.0 * bloom (y) * glow * glow;
#if FLAMES
    float down = float (i) * flame_step ();
    flame = max (flame,
        look (fire_plume, at, vec2 (0.0, down * texel_height ())).b -
            down / flame_height ());
#endif
#if SMOKE || EMBERS
    float below = look (
        fire_plume, at, vec2 (0.0, 0.26 * fire_scale * t * (0.5 + 0.5 * t)))
                      .g;
    float carried = below * below * (0.5 + t);

    smoke += 14.0 * t * (1.0 - t) * (1.0 - t) * carried;
    embers += 4.0 * (1.0 - t) * smoothstep (0.0, 0.15, t) * carried;
#endif
  }
  return vec4 (
      sqrt (vec3 (light, smoke, embers) * vec3 (1.0, 4.0, 4.0) / float (TAPS)),
      flame);
}

#endif
#endif
#endif
