/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The fire, at full resolution. From the untouched picture to the hole it has
 * these zones, each far narrower than the one before:
 *
 *   scorch  wide, uneven and brown; the air over it shimmers
 *   char    black, with a few cinders alive in it
 *   rim     a thin line from deep red through the burn colour to white
 *
 * and over them and the hole, from back to front: smoke, spilt light, flames
 * and embers. Lengths are in the units of noise.glsl. */

uniform float burn_size;
uniform vec3 burn_color;
uniform float burn_brightness;
uniform float burn_strength; /* 0 while the burn is not lit */

#if STYLE == STYLE_FIRE && PASS == PASS_PICTURE

/* Fades what hangs in the air at both ends of the dissolve. */
uniform float fire_air;

/* Colour as film would record it: each channel saturates on its own and none
 * clips. A faint source shows only its strongest channel, an energy of 3 gives
 * about the burn colour, and far above that all channels reach white. */
vec3
incandescence (float energy)
{
  float e = energy * burn_brightness;
  vec3 hue = burn_color * burn_color;
  float peak = max (hue.r, max (hue.g, hue.b));

  /* A pure colour has no second channel to brighten with, so it whitens sooner.
   */
  float purity =
      saturate (1.0 - 6.0 * (hue.r + hue.g + hue.b - peak) / (peak + 1e-6));

  hue *=
      mix (burn_color / sqrt (peak + 1e-6), vec3 (1.0), 1.0 - exp (-0.8 * e));
  return 1.0 - exp (-e * (hue + (0.0022 + 0.02 * purity) * e * peak));
}

struct Fire
{
  vec2 at; /* 0..1 */
  vec2 place;
  float ahead; /* v, from the middle of a soft edge */
  float gap; /* the same as a length */
  float light; /* from the edges nearby */
  float scorch; /* 0..1 */
  float mottle; /* about -1..1, fixed to the picture */
  vec2 gust; /* about -1..1, rising */
};

Fire
survey_fire (vec2 pixel, Edge edge)
{
  Fire fire;

  fire.at = pixel / frame_size;
  fire.place = place_of (fire.at);
  fire.ahead = edge.ahead - 0.5 * softness;
  fire.gap = fire.ahead / slope_at (fire.at);
  fire.light = blend (fire_plume, fire.at).r;
  fire.light *= fire.light;
  fire.gust =
      vec2 (flow (fire.place, vec2 (17.0, 11.0), vec2 (0.0, -3.5), 13.0),
          flow (fire.place, vec2 (39.0, 24.0), vec2 (0.5, -9.0), 14.0));

  /* Holes, and what lies past the widest scorch, have no need of the rest. */
  fire.scorch = fire.mottle = 0.0;
  if (edge.is_near == 0.0 ||
      (fire.light == 0.0 && fire.ahead > 3.0 * burn_size))
    return fire;

  fire.mottle = 0.6 * grain (fire.place, 70.0, 10.0) +
      0.45 * grain (fire.place, 165.0, 11.0) +
      0.3 * grain (fire.place, 340.0, 12.0);
  float uneven = 0.55 * grain (fire.place, 11.0, 15.0) +
      0.3 * grain (fire.place, 31.0, 16.0) + 0.2 * fire.mottle;
  float band = max (fire.ahead, 0.0) / (burn_size * (1.5 + uneven) + HAIR);

  /* The burning band is narrow where the map is steep, but heat carries just as
   * far there. */
  fire.scorch = burn_strength *
      (1.0 -
          saturate (band) *
              (1.0 - saturate (sqrt (fire.light) * (2.0 + 1.1 * uneven))));
  return fire;
}

vec2
shimmer (Fire fire)
{
#if SCORCH
  return 0.0016 * fire_layers.x * fire.scorch * fire.scorch * fire.gust.yx *
      frame_size / frame_extent;
#else
  return vec2 (0.0);
#endif
}

/* Scorch and char. Browning absorbs blue first and red last. */
vec3
blacken (Fire fire, vec3 color)
{
#if SCORCH
  float depth =
      fire_layers.x * fire.scorch * fire.scorch * (0.4 + 0.6 * fire.scorch);
  float char_width = 0.013 * fire_scale * (1.0 + 0.4 * fire.mottle);
  float charred =
      (1.0 - smoothstep (0.5 * char_width, 1.5 * char_width, fire.gap)) *
      saturate (2.0 * depth);

  color = mix (color, vec3 (0.25 + 0.6 * dot (color, vec3 (0.3, 0.6, 0.1))),
      saturate (1.3 * depth));
  color *= exp (-depth * vec3 (1.1, 2.2, 3.8));
  color =
      mix (color, vec3 (0.035, 0.027, 0.024) * (1.0 + fire.mottle), charred);
#endif
  return color;
}

vec3
rim (Fire fire)
{
  float flicker = flow (fire.place, vec2 (26.0), vec2 (2.0, -3.0), 17.0) +
      0.6 * flow (fire.place, vec2 (61.0), vec2 (-5.0, -2.0), 18.0);
  float heat = exp (1.1 * flicker + 0.9 * fire.mottle);
  float width = 0.0016 * fire_scale * (1.0 + 0.3 * flicker);
  /* A rim thinner than a pixel is spread over one, and dimmed to match. */
  float drawn = length (vec2 (width, 0.5 * frame_extent.y / frame_size.y));
  float inside = max (fire.gap, 0.0) / drawn;
  float core = 16.0 * heat * width / drawn * exp (-1.3 * inside);
  float cinders = 1.3 * smoothstep (0.1, 0.9, fire.mottle + 0.3 * flicker) *
      exp (-0.25 * inside);

  return incandescence ((core + cinders) * smoothstep (0.0, 0.8, fire.scorch));
}

/* The layers of the air are premultiplied. */
vec4
over (vec4 top, vec4 bottom)
{
  return top + (1.0 - top.a) * bottom;
}

vec4
screen (vec4 layer, vec4 light)
{
  return layer + light * (1.0 - layer);
}

vec4
glowing (vec3 light)
{
  return vec4 (light, max (light.r, max (light.g, light.b)));
}

vec4
smoke (Fire fire)
{
  vec2 curl =
      vec2 (flow (fire.place, vec2 (7.0, 5.0), vec2 (0.25, -0.75), 19.0),
          flow (fire.place, vec2 (9.0, 8.0), vec2 (-0.25, -0.75), 20.0));
  vec2 place = fire.place + 0.04 * curl + 0.004 * fire.gust;
  float reach =
      blend (fire_plume, fire.at + 0.025 * fire_scale * curl / frame_extent).g;
  float billow = flow (place, vec2 (13.0, 7.0), vec2 (0.0, -1.0), 21.0) +
      0.5 * flow (place, vec2 (31.0, 15.0), vec2 (0.0, -2.5), 22.0) +
      0.2 * flow (place, vec2 (75.0, 38.0), vec2 (0.0, -5.5), 23.0);
  float density = 1.0 -
      exp (-1.6 * fire_layers.w * reach * reach *
          smoothstep (-0.6, 1.0, billow));

  return density *
      screen (vec4 (0.42, 0.41, 0.4, 1.0),
          glowing (incandescence (4.0 * fire.light)));
}

/* The plume is a smooth mound over the edge. Gusts bend it, more so higher up,
 * and rising noise eats into it, which leaves tongues that tear off at the
 * tips. */
vec4
flames (Fire fire)
{
  float lift = fire_scale * (1.0 - 0.6 * blend (fire_plume, fire.at).a);
  vec2 eddy = vec2 (flow (fire.place + 0.012 * fire.gust.xx, vec2 (33.0, 25.0),
                        vec2 (0.0, -8.0), 29.0),
      flow (fire.place, vec2 (24.0, 17.0), vec2 (0.5, -7.0), 30.0));
  vec2 sway = lift *
      vec2 (0.017 * fire.gust.x + 0.008 * eddy.x + 0.003 * fire.gust.y,
          0.012 * eddy.y);
  vec2 place = fire.place + sway;
  /* Looking lower makes a flame leap; looking higher would hang it under the
   * edge. */
  float fuel = blend (fire_plume,
      fire.at + vec2 (sway.x, max (sway.y, 0.0) - 0.001) / frame_extent)
                   .a;
  if (fuel == 0.0)
    return vec4 (0.0);

  float coarse = flow (place, vec2 (30.0, 10.0), vec2 (0.0, -4.5), 24.0);
  float medium = flow (place, vec2 (58.0, 17.0), vec2 (0.5, -9.0), 25.0);
  float fine = flow (place, vec2 (140.0, 34.0), vec2 (-0.5, -18.0), 26.0);
  float body =
      fuel - 0.19 + (0.62 * coarse + 0.3 * medium + 0.08 * fine) * sqrt (fuel);

  if (body <= 0.0)
    return vec4 (0.0);

  /* A flame is a thin sheet of gas, brightest where it is seen edge-on: along
   * its outline and in its folds. */
  float fold = 1.0 - saturate (1.6 * abs (medium + 0.3 * fine + 0.4 * coarse));
  float outline = exp (-9.0 * body);
  float thickness = smoothstep (0.0, 0.2, body) *
      (0.2 + 0.6 * outline + 0.8 * fold * fold + 0.9 * body * body);
  float opacity = (1.0 - exp (-2.6 * thickness)) * fire_air *
      saturate (4.0 * fire_layers.y);

  return opacity *
      glowing (incandescence (
          1.5 + thickness * (2.2 + thickness * (0.8 + 2.0 * saturate (body)))));
}

/* One spark at most in each cell of a grid that rises and bends in the wind. */
float
spark (Fire fire, float wind, float cells, float rise, float layer)
{
  vec2 bend = vec2 (0.035 * wind, 0.0);

  vec2 position = (fire.place + bend) * cells + travelled (vec2 (0.0, rise));
  vec4 random = lattice_cell (2.0 * floor (position) + 3.0 * layer);
  float reach = blend (fire_plume, fire.at).b;
  float alive =
      smoothstep (0.0, 0.25, 0.55 * fire_layers.z * reach - random.w) *
      smoothstep (0.0, 0.1, reach);
  if (alive == 0.0)
    return 0.0;

  vec2 offset =
      (fract (position) - 0.5 - vec2 (0.6, 0.3) * (random.xy - 0.5)) / cells;
  vec2 radius = 0.0007 * (0.6 + random.z) * vec2 (1.0, 2.6);
  vec2 drawn = sqrt (
      radius * radius + pow (0.6 * frame_extent / frame_size, vec2 (2.0)));
  float spread = dot (offset / drawn, offset / drawn);
  float twinkle = 0.6 +
      0.4 *
          sin (6.2832 *
              (fract (travelled (vec2 (1.0 + 4.0 * random.x)).x) + random.y));
  vec2 margin = smoothstep (0.0, 0.15, 0.5 - abs (fract (position) - 0.5));

  return 16.0 * alive * twinkle * margin.x * margin.y * radius.x * radius.y /
      (drawn.x * drawn.y) * (exp (-spread) + 0.015 * exp (-0.12 * spread));
}

vec4
add_air (Fire fire, vec4 scene, float cover, float fuel)
{
  float spill = fire.light * (0.7 + 5.0 * fire.light) *
      (1.0 + 0.3 * fire.gust.x) * (1.0 - 0.75 * cover);

#if SMOKE
  if (cover < 1.0)
    scene = over (fire_air * (1.0 - cover) * smoke (fire), scene);
#endif
  scene = screen (
      scene, fire_air * (1.0 - exp (-spill)) * glowing (incandescence (2.4)));
#if FLAMES
  scene = over (flames (fire), scene);
#endif
  /* The rim shines through the flames that stand on it. */
  if (cover * fire.scorch > 0.0)
    scene = screen (scene, cover * fuel * glowing (rim (fire)));
#if EMBERS
  float wind = flow (fire.place, vec2 (4.0, 6.0), vec2 (0.25, 0.0), 27.0);
  float sparks = fire_air *
      (spark (fire, wind, 24.0, 5.0, 27.0) +
          0.6 * spark (fire, 1.4 * wind, 37.0, 5.5, 28.0));
  if (sparks > 0.0)
    scene = over ((1.0 - exp (-0.3 * sparks)) *
            glowing (incandescence (3.0 + 2.0 * sparks)),
        scene);
#endif
  return scene;
}

#endif
