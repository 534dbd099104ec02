/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Shapes and colors the flames, at as little as half the frame's size. */

uniform sampler2D fire_tongues; /* premultiplied, and divided by WORKING_MAX */

vec4
read_flames (vec2 uv)
{
  return sample_bilinear (fire_tongues, uv) * vec4 (vec3 (WORKING_MAX), 1.0);
}

#ifdef PASS_FIRE_TONGUES

const Flow EDDY_ACROSS = Flow (vec2 (33.0, 25.0), vec2 (0.0, -8.0), 29.0);
const Flow EDDY_DOWN = Flow (vec2 (24.0, 17.0), vec2 (0.5, -7.0), 30.0);
const float EDDY_DRIFT = 0.012; /* how far a gust carries an eddy */
const vec3 SWAY = vec3 (0.017, 0.008, 0.003); /* broad gust, eddy, fine gust */
const float LEAP = 0.012;
const float FOOT_STIFFNESS = 0.6;

/* Gusts bend a flame, more so higher up. */
vec2
sway_at (vec2 uv, vec2 position, vec2 gust)
{
  const vec2 LIMIT = vec2 (FLAME_SWAY_LIMIT, FLAME_LEAP_LIMIT);
  vec2 eddy = vec2 (flow_noise (position + EDDY_DRIFT * gust.xx, EDDY_ACROSS),
      flow_noise (position, EDDY_DOWN));
  vec2 push = vec2 (dot (SWAY, vec3 (gust.x, eddy.x, gust.y)), LEAP * eddy.y);

  return fire_scale *
      (1.0 - FOOT_STIFFNESS * sample_bilinear (fire_mound, uv).r) *
      clamp (push, -LIMIT, LIMIT);
}

const Flow TONGUE_COARSE = Flow (vec2 (30.0, 10.0), vec2 (0.0, -4.5), 24.0);
const Flow TONGUE_MEDIUM = Flow (vec2 (58.0, 17.0), vec2 (0.5, -9.0), 25.0);
const Flow TONGUE_FINE = Flow (vec2 (140.0, 34.0), vec2 (-0.5, -18.0), 26.0);
/* The weights of those three. */
const vec3 TONGUES = vec3 (0.62, 0.3, 0.08), FOLDS = vec3 (0.4, 1.0, 0.3);
const float LEAST_FUEL = 0.19;
const float FOLD_SHARPNESS = 1.6, OUTLINE_SHARPNESS = 9.0;
const float FLAME_FEATHER = 0.2;
/* How thick the gas looks: everywhere, on the outline, in a fold, and in the
 * core. */
const vec4 SHEET = vec4 (0.2, 0.6, 0.8, 0.9);
const float FLAME_DENSITY = 2.6;
/* The energy's weights for the thickness, its square, and its square in the
 * core. */
const vec3 FLAME_HEAT = vec3 (2.2, 0.8, 2.0);
/* Below this fire-flames, flames fade as well as shrink. */
const float FAINT_FLAMES = 0.25;

/* The energy of the thinnest flame. */
const float COOLEST_FLAME = 1.5;

/* fire_mound is smooth. Rising noise erodes it, which leaves tongues that tear
 * off at the tips. */
vec4
shade (vec2 texel)
{
  vec2 uv = texel / target_size;
  vec2 position = to_wind (position_of (uv));
  vec2 sway = sway_at (uv, position, gust_at (position));
  /* Sampling lower makes a flame leap. Sampling higher would hang the flame
   * under the edge, so that direction is clamped. */
  vec2 lookup =
      fire_stretch * vec2 (sway.x, max (sway.y, 0.0)) - vec2 (0.0, FLAME_SINK);
  float fuel =
      sample_bilinear (fire_mound, uv + from_wind (lookup) / frame_extent).r;
  if (fuel == 0.0)
    return vec4 (0.0);

  position += sway;
  vec3 noise = vec3 (flow_noise (position, TONGUE_COARSE),
      flow_noise (position, TONGUE_MEDIUM), flow_noise (position, TONGUE_FINE));
  float body = fuel - LEAST_FUEL + dot (TONGUES, noise) * sqrt (fuel);
  if (body <= 0.0)
    return vec4 (0.0);

  /* A flame is a thin sheet of gas, brightest where it is seen edge-on: along
   * its outline and in its folds. */
  float fold = 1.0 - saturate (FOLD_SHARPNESS * abs (dot (FOLDS, noise)));
  float outline = exp (-OUTLINE_SHARPNESS * body);
  float thickness = smoothstep (0.0, FLAME_FEATHER, body) *
      dot (SHEET, vec4 (1.0, outline, fold * fold, body * body));
  float opacity = overlay_fade * (1.0 - exp (-FLAME_DENSITY * thickness)) *
      saturate (fire_flames / FAINT_FLAMES);
  float energy = COOLEST_FLAME +
      thickness *
          dot (FLAME_HEAT, vec3 (1.0, thickness, thickness * saturate (body)));

  return opacity * incandescence (energy) / vec4 (vec3 (WORKING_MAX), 1.0);
}

#endif
