/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The pass that shapes smoke and flames. They are soft and need most of the
 * noise, so this pass may run at as little as half the frame's size. The
 * composite pass colors them. */

uniform sampler2D fire_overlay;

const Flow GUST_BROAD = Flow (vec2 (17.0, 11.0), vec2 (0.0, -3.5), 13.0);
const Flow GUST_FINE = Flow (vec2 (39.0, 24.0), vec2 (0.5, -9.0), 14.0);

/* Two rising gusts, each in about -1..1. `position` is in wind coordinates. */
vec2
gust_at (vec2 position)
{
  return vec2 (
      flow_noise (position, GUST_BROAD), flow_noise (position, GUST_FINE));
}

/* The energy of the thinnest flame. */
const float COOLEST_FLAME = 1.5;

struct Overlay
{
  float smoke; /* its opacity */
  float gust;
  float flame; /* its opacity */
  float energy; /* the flame's */
};

Overlay
read_overlay (vec2 uv)
{
  vec4 bytes = sample_bilinear (fire_overlay, uv);

  return Overlay (bytes.x, unpack_signed (bytes.y, NOISE_LIMIT), bytes.z,
      COOLEST_FLAME / max (1.0 - bytes.w, 0.01));
}

#ifdef PASS_FIRE_OVERLAY

const Flow CURL_ACROSS = Flow (vec2 (7.0, 5.0), vec2 (0.25, -0.75), 19.0);
const Flow CURL_DOWN = Flow (vec2 (9.0, 8.0), vec2 (-0.25, -0.75), 20.0);
const Flow BILLOW_BROAD = Flow (vec2 (13.0, 7.0), vec2 (0.0, -1.0), 21.0);
const Flow BILLOW_MEDIUM = Flow (vec2 (31.0, 15.0), vec2 (0.0, -2.5), 22.0);
const Flow BILLOW_FINE = Flow (vec2 (75.0, 38.0), vec2 (0.0, -5.5), 23.0);
const float BILLOW_CURL = 0.04, BILLOW_GUST = 0.004; /* how far billows bend */
const float SMOKELESS_BILLOW = -0.6; /* below this there is no smoke */
const float SMOKE_DENSITY = 1.6;

float
smoke (vec2 uv, vec2 position, vec2 gust)
{
  vec2 curl = clamp (vec2 (flow_noise (position, CURL_ACROSS),
                         flow_noise (position, CURL_DOWN)),
      -NOISE_LIMIT, NOISE_LIMIT);
  float plume = sample_bilinear (fire_plume,
      uv + SMOKE_CURL * fire_scale * from_wind (curl) / frame_extent)
                    .g;
  if (plume == 0.0)
    return 0.0;

  position += BILLOW_CURL * curl + BILLOW_GUST * gust;
  float billow = flow_noise (position, BILLOW_BROAD) +
      0.5 * flow_noise (position, BILLOW_MEDIUM) +
      0.2 * flow_noise (position, BILLOW_FINE);

  return 1.0 -
      exp (-SMOKE_DENSITY * fire_smoke * plume * plume *
          smoothstep (SMOKELESS_BILLOW, 1.0, billow));
}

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

/* Returns the flame's opacity and energy. fire_mound is smooth. Rising noise
 * erodes it, which leaves tongues that tear off at the tips. */
vec2
flames (vec2 uv, vec2 position, vec2 gust)
{
  const vec2 NO_FLAME = vec2 (0.0, COOLEST_FLAME);
  vec2 sway = sway_at (uv, position, gust);
  /* Sampling lower makes a flame leap. Sampling higher would hang the flame
   * under the edge, so that direction is clamped. */
  vec2 lookup =
      fire_stretch * vec2 (sway.x, max (sway.y, 0.0)) - vec2 (0.0, FLAME_SINK);
  float fuel =
      sample_bilinear (fire_mound, uv + from_wind (lookup) / frame_extent).r;
  if (fuel == 0.0)
    return NO_FLAME;

  position += sway;
  vec3 noise = vec3 (flow_noise (position, TONGUE_COARSE),
      flow_noise (position, TONGUE_MEDIUM), flow_noise (position, TONGUE_FINE));
  float body = fuel - LEAST_FUEL + dot (TONGUES, noise) * sqrt (fuel);
  if (body <= 0.0)
    return NO_FLAME;

  /* A flame is a thin sheet of gas, brightest where it is seen edge-on: along
   * its outline and in its folds. */
  float fold = 1.0 - saturate (FOLD_SHARPNESS * abs (dot (FOLDS, noise)));
  float outline = exp (-OUTLINE_SHARPNESS * body);
  float thickness = smoothstep (0.0, FLAME_FEATHER, body) *
      dot (SHEET, vec4 (1.0, outline, fold * fold, body * body));

  return vec2 ((1.0 - exp (-FLAME_DENSITY * thickness)) *
          saturate (fire_flames / FAINT_FLAMES),
      COOLEST_FLAME +
          thickness *
              dot (FLAME_HEAT,
                  vec3 (1.0, thickness, thickness * saturate (body))));
}

vec4
shade (vec2 texel)
{
  vec2 uv = texel / target_size;
  vec2 position = to_wind (position_of (uv));
  vec2 gust = gust_at (position);
  vec4 overlay = vec4 (0.0, pack_signed (gust.x, NOISE_LIMIT), 0.0, 0.0);

  if (SMOKE)
    overlay.x = overlay_fade * smoke (uv, position, gust);
  if (FLAMES) {
    vec2 flame = flames (uv, position, gust);
    overlay.zw = vec2 (overlay_fade * flame.x, 1.0 - COOLEST_FLAME / flame.y);
  }
  return overlay;
}

#endif
