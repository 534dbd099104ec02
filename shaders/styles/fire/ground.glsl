/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the fire burns on. None of it moves, so it is drawn with the field.
 *
 *   terrain: f and its slopes, small
 *   fibre:   the sheet's texture, for each pixel */

#define FRAYS_FIELD

uniform sampler2D fire_terrain, fire_fiber;
uniform float fire_scorch, fire_flames, fire_embers, fire_smoke;

/* The lookup moves by up to about these lengths, and blotches get this share.
 */
const float FRAY_COARSE = 0.007, FRAY_MEDIUM = 0.003, FRAY_FINE = 0.001;
const float BLOTCH_SHARE = 0.06;

/* Nothing burns along a ruled line. Moving the lookup frays even a map's hard
 * edges; mixing noise in breaks up its flat areas and its 8-bit steps. Neither
 * takes f out of 0..1, so the ends stay exact. */
float
frayed_field_at (vec2 at)
{
  vec2 place = place_of (at);
  float coarse = grain (place, 19.0, 1.0);
  float medium = grain (place, 47.0, 2.0);
  float fine = grain (place, 170.0, 3.0);
  vec2 shift = FRAY_COARSE * vec2 (coarse, grain (place, 23.0, 4.0)) +
      FRAY_MEDIUM * vec2 (grain (place, 67.0, 5.0), medium) +
      FRAY_FINE * vec2 (fine, grain (place, 210.0, 6.0));
  float blotch = 0.5 + 0.35 * grain (place, 8.0, 7.0) + 0.2 * coarse +
      0.1 * medium + 0.03 * fine;

  return mix (field_at (clamp (at + shift / frame_extent, 0.0001, 0.9999)),
      saturate (blotch), BLOTCH_SHARE);
}

/* A slope, in v per unit, turns v into a distance on screen. It is stored on a
 * logarithmic scale from FLATTEST up. */
const float FLATTEST = 0.5;
const float SLOPE_OCTAVES = 8.0;

float
unpack_slope (float stored)
{
  return FLATTEST * exp2 (SLOPE_OCTAVES * stored);
}

struct Terrain
{
  float f;
  float down, up; /* the slopes to lower and to higher f */
};

Terrain
read_terrain (vec2 texel, vec2 size)
{
  vec4 bytes = fetch (fire_terrain, texel, size);

  return Terrain (
      from_bytes (bytes.xy), unpack_slope (bytes.z), unpack_slope (bytes.w));
}

/* The burning line is a bell of this width, cut off at so many widths, where it
 * is too faint for eight bits. */
const float LINE_WIDTH = 0.005;
const float LINE_BOUNDS = 2.5;

vec2
source_range (vec2 texel, vec2 size)
{
  const float REACH = LINE_BOUNDS * LINE_WIDTH / FIELD_GAIN;
  Terrain terrain = read_terrain (texel, size);

  return terrain.f + REACH * vec2 (-terrain.down, terrain.up);
}

const float MOTTLE_LIMIT = 1.4;

struct Fibre
{
  float mottle; /* fine, about -1..1 */
  float uneven; /* broad: where the scorch runs ahead */
  float slope; /* down to the edge */
};

Fibre
read_fibre (vec2 pixel)
{
  vec4 bytes = fetch (fire_fiber, pixel, frame_size);

  return Fibre (unpack_signed (bytes.x, MOTTLE_LIMIT),
      unpack_signed (bytes.y, UNEVEN_LIMIT), unpack_slope (bytes.z));
}

#if defined PASS_FIRE_TERRAIN

/* How far apart the slope is measured. */
const float PROBE = 0.005;

float
smooth_field_at (vec2 at)
{
  return blend_bytes (
      field, vec4 (BYTE_WEIGHTS, 0.0, 0.0), saturate (at), frame_size);
}

float
pack_slope (vec4 drops)
{
  vec2 steepest = FIELD_GAIN * max (max (drops.xz, drops.yw), 0.0) / PROBE;

  return log2 (length (vec3 (steepest, FLATTEST)) / FLATTEST) / SLOPE_OCTAVES;
}

/* Only the slope towards the edge counts, as a step in the map between two
 * unburnt areas is no edge. So there is one for each side of it. */
vec4
shade (vec2 texel)
{
  vec2 at = texel / target_size;
  vec3 probe = vec3 (PROBE / frame_extent, 0.0);
  float f = smooth_field_at (at);
  vec4 drops = f -
      vec4 (smooth_field_at (at - probe.xz), smooth_field_at (at + probe.xz),
          smooth_field_at (at - probe.zy), smooth_field_at (at + probe.zy));

  return vec4 (to_bytes (f), pack_slope (drops), pack_slope (-drops));
}

#elif defined PASS_FIRE_FIBER

vec4
shade (vec2 pixel)
{
  vec2 at = pixel / frame_size;
  vec2 place = place_of (at);
  float mottle = 0.6 * grain (place, 70.0, 10.0) +
      0.45 * grain (place, 165.0, 11.0) + 0.3 * grain (place, 340.0, 12.0);
  float uneven = 0.55 * grain (place, 11.0, 15.0) +
      0.3 * grain (place, 31.0, 16.0) + 0.2 * mottle;

  return vec4 (pack_signed (mottle, MOTTLE_LIMIT),
      pack_signed (uneven, UNEVEN_LIMIT), blend (fire_terrain, at).z, 0.0);
}

#endif
