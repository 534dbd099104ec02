/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The fire style's part of the composite pass, at full resolution. fire/ has
 * the passes whose textures it reads. From the untouched video to the hole, the
 * band has these zones, each far narrower than the one before:
 *
 *   scorch  wide, uneven and brown, with a heat shimmer
 *   char    black, with a few glowing cinders
 *   rim     a thin line from deep red through the burn color to white
 *
 * The overlay layer lies over the band and the hole. From back to front, it has
 * smoke, ash, spilled light, flames and embers. Lengths are in the units of
 * noise.glsl. */

#define HAS_OVERLAY

#ifdef PASS_COMPOSITE

uniform float burn_size;

struct Surface
{
  float gap; /* the distance from the middle of the edge */
  float scorch; /* 0..1 */
  float mottle;
  Gusts gusts;
};

/* How strongly the light of nearby edges scorches, and how unevenly. */
const float RADIANT_SCORCH = 2.0, RADIANT_UNEVEN = 1.1;
const float SHORTEST_FADE = 0.5; /* in units of burn-size */

Surface
surface_at (vec2 pixel, Edge edge)
{
  vec2 uv = pixel / frame_size;
  Fiber fiber = read_fiber (pixel);
  Gusts gusts = read_gusts (uv);
  float ahead = edge.ahead - 0.5 * softness;
  float depth = max (ahead, 0.0) / (burn_size + EPSILON);
  float band = max (depth / (SCORCH_WIDTH + fiber.uneven),
      1.0 + (depth - WIDEST_SCORCH) / SHORTEST_FADE);
  /* The band is narrow where the map is steep, but radiant heat carries just as
   * far there. */
  float radiant = (IN_OVERLAY == 1 ? read_billows (uv).radiance : 0.0) *
      (RADIANT_SCORCH + RADIANT_UNEVEN * fiber.uneven);

  return Surface (ahead / gusts.slope,
      edge.is_near * burn_strength *
          (1.0 - saturate (band) * (1.0 - saturate (radiant))),
      fiber.mottle, gusts);
}

/* How far the heat shimmer displaces A, in pixels. */
vec2
shimmer (Surface surface)
{
  return SHIMMER * fire_scorch * surface.scorch * surface.scorch *
      surface.gusts.gust.yx * frame_size / frame_extent;
}

/* The scorch's depth where it begins, relative to its depth at the edge. */
const float SCORCH_ONSET = 0.4;
const float FADING = 1.3; /* how soon the video's own colors fade */
const float FADED_BLACK = 0.25, FADED_CONTRAST = 0.6;
const vec3 LUMA = vec3 (0.3, 0.6, 0.1);
uniform vec3 fire_absorption; /* -log (fire-scorch-color) */
const float CHAR_WIDTH = 0.013, CHAR_RAGGEDNESS = 0.4;
const vec3 CHAR_COLOR = vec3 (0.035, 0.027, 0.024);

/* Applies the scorch and the char. */
vec3
blacken (Surface surface, vec3 color)
{
  float depth = fire_scorch * surface.scorch * surface.scorch *
      mix (SCORCH_ONSET, 1.0, surface.scorch);
  float width =
      CHAR_WIDTH * fire_scale * (1.0 + CHAR_RAGGEDNESS * surface.mottle);
  float charred = (1.0 - smoothstep (0.5 * width, 1.5 * width, surface.gap)) *
      saturate (2.0 * depth);

  color = mix (color, vec3 (FADED_BLACK + FADED_CONTRAST * dot (color, LUMA)),
      saturate (FADING * depth));
  color *= exp (-depth * fire_absorption);
  return mix (color, CHAR_COLOR * (1.0 + surface.mottle), charred);
}

const float RIM_WIDTH = 0.0016, RIM_SWELL = 0.3;
const float RIM_ENERGY = 16.0, CINDER_ENERGY = 1.3;
const vec2 RIM_CONTRAST = vec2 (1.1, 0.9); /* from flicker, from mottle */
/* How fast each cools, per width of the rim. */
const float RIM_COOLING = 1.3, CINDER_COOLING = 0.25;
const float CINDER_FLICKER = 0.3;
const float FULL_RIM_SCORCH = 0.8;

vec4
rim (Surface surface)
{
  float flicker = surface.gusts.flicker;
  float heat = exp (dot (RIM_CONTRAST, vec2 (flicker, surface.mottle)));
  float width = RIM_WIDTH * fire_scale * (1.0 + RIM_SWELL * flicker);
  /* A rim thinner than a pixel is spread over one, and dimmed to match. */
  float drawn = length (vec2 (width, 0.5 * frame_extent.y / frame_size.y));
  float inside = max (surface.gap, 0.0) / drawn;
  float core = RIM_ENERGY * heat * width / drawn * exp (-RIM_COOLING * inside);
  float cinders = CINDER_ENERGY *
      smoothstep (0.1, 0.9, surface.mottle + CINDER_FLICKER * flicker) *
      exp (-CINDER_COOLING * inside);

  return incandescence (
      (core + cinders) * smoothstep (0.0, FULL_RIM_SCORCH, surface.scorch));
}

Burn
burn (vec2 pixel, vec2 chroma_pixel, Edge edge)
{
  Surface surface = surface_at (pixel, edge);
  bool is_scorched = surface.scorch > 0.0;
  Burn result;

  if (SCORCH) {
    vec2 shift = vec2 (0.0);
    if (is_scorched)
      shift = shimmer (surface);
    result.source_color = read_a_shifted (pixel, chroma_pixel, shift);
    /* Above 8 bits, filtering is not exact even with no shift. A tile that does
     * not burn reads A unfiltered, and this pixel must match it. */
    if (A.repr.levels > 255.0 && !is_scorched)
      result.source_color = read_a (pixel, chroma_pixel);
    /* The color under a transparent pixel is not displaced, so that it matches
     * a culled tile. */
    if ((A.repr.packing == PACKED_RGB || A.repr.packing == PACKED_WITH_ALPHA) &&
        result.source_color.a == 0.0)
      result.source_color.rgb = read_a (pixel, chroma_pixel).rgb;
    result.color = blacken (surface, to_working (result.source_color.rgb));
  } else {
    result = unburnt (pixel, chroma_pixel);
  }
  result.strength = surface.scorch;
  result.emission = vec4 (0.0);
  if (is_scorched && result.source_color.a > 0.0)
    result.emission = rim (surface);
  return result;
}

vec4
over (vec4 top, vec4 bottom)
{
  return top + (1.0 - top.a) * bottom;
}

vec4
screen (vec4 layer, vec4 light)
{
  vec4 headroom = 1.0 - layer / vec4 (vec3 (WORKING_MAX), 1.0);

  return layer + light * (HDR == 1 ? max (headroom, 0.0) : headroom);
}

uniform vec3 fire_smoke_rgb, fire_spill_rgb;
const float SMOKE_GLOW = 4.0;
/* At this wind-strength, the video has as much smoke and light over it as the
 * hole has. */
const float FULL_DRIFT = 1.75;
const float SPILL = 0.7, SPILL_NEAR_EDGE = 5.0, SPILL_FLICKER = 0.3;
const float SPILL_ON_VIDEO = 0.25; /* relative to a hole */
const float SPARK_OPACITY = 0.3, COOLEST_SPARK = 3.0, SPARK_HEAT = 2.0;

vec4
add_overlay (vec2 pixel, vec4 scene, float cover, vec4 emission)
{
  if (IN_OVERLAY == 0)
    return screen (ASH ? add_flakes (pixel, scene, 0.0) : scene, emission);

  vec2 uv = pixel / frame_size;
  Billows billows = read_billows (uv);
  /* How much the video keeps smoke and spilled light off this pixel. */
  float shelter = DRIFT ? cover *
          (1.0 - smoothstep (float (DRIFT_ONSET), FULL_DRIFT, wind_strength))
                        : cover;
  float light = billows.radiance * billows.radiance;
  float spill = light * (SPILL + SPILL_NEAR_EDGE * light) *
      (1.0 + SPILL_FLICKER * billows.gust) * mix (1.0, SPILL_ON_VIDEO, shelter);

  if (SMOKE && (1.0 - shelter) * billows.smoke > 0.0)
    scene = over ((1.0 - shelter) * billows.smoke *
            screen (
                vec4 (fire_smoke_rgb, 1.0), incandescence (SMOKE_GLOW * light)),
        scene);
  if (ASH)
    scene = add_flakes (pixel, scene, 0.0);
  if (spill > 0.0)
    scene = screen (scene,
        overlay_fade * (1.0 - exp (-spill)) * to_emission (fire_spill_rgb));
  if (FLAMES)
    scene = over (read_flames (uv), scene);
  /* The rim shines through the flames that stand on it. */
  scene = screen (scene, emission);
  if (EMBERS) {
    float sparks = read_sparks (uv);

    if (sparks > 0.0)
      scene = over ((1.0 - exp (-SPARK_OPACITY * sparks)) *
              incandescence (COOLEST_SPARK + SPARK_HEAT * sparks),
          scene);
  }
  return scene;
}

#endif
