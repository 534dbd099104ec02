/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Smoke and flames. They are soft, and take most of the noise, so they are
 * shaped at no less than half the frame's size and coloured later. */

uniform sampler2D fire_overlay;

const Flow GUST_BROAD = Flow (vec2 (17.0, 11.0), vec2 (0.0, -3.5), 13.0);
const Flow GUST_FINE = Flow (vec2 (39.0, 24.0), vec2 (0.5, -9.0), 14.0);

/* Rising air, at a place in the wind: about -1..1. */
vec2
gust_at (vec2 place)
{
  return vec2 (flow (place, GUST_BROAD), flow (place, GUST_FINE));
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
read_overlay (vec2 at)
{
  vec4 bytes = blend (fire_overlay, at);

  return Overlay (bytes.x, unpack_signed (bytes.y, NOISE_LIMIT), bytes.z,
      COOLEST_FLAME / max (1.0 - bytes.w, 0.01));
}

#ifdef PASS_FIRE_OVERLAY

const Flow CURL_ACROSS = Flow (vec2 (7.0, 5.0), vec2 (0.25, -0.75), 19.0);
const Flow CURL_DOWN = Flow (vec2 (9.0, 8.0), vec2 (-0.25, -0.75), 20.0);
const Flow BILLOW_BROAD = Flow (vec2 (13.0, 7.0), vec2 (0.0, -1.0), 21.0);
const Flow BILLOW_MEDIUM = Flow (vec2 (31.0, 15.0), vec2 (0.0, -2.5), 22.0);
const Flow BILLOW_FINE = Flow (vec2 (75.0, 38.0), vec2 (0.0, -5.5), 23.0);
const float BILLOW_CURL = 0.04, BILLOW_GUST = 0.004; /* how far they bend it */
const float CLEAR_OVERLAY = -0.6; /* the billow at which there is no smoke */
const float SMOKE_DENSITY = 1.6;

float
smoke (vec2 at, vec2 place, vec2 gust)
{
  vec2 curl = clamp (vec2 (flow (place, CURL_ACROSS), flow (place, CURL_DOWN)),
      -NOISE_LIMIT, NOISE_LIMIT);
  float reach = blend (fire_plume,
      at + SMOKE_CURL * fire_scale * from_wind (curl) / frame_extent)
                    .g;
  if (reach == 0.0)
    return 0.0;

  place += BILLOW_CURL * curl + BILLOW_GUST * gust;
  float billow = flow (place, BILLOW_BROAD) +
      0.5 * flow (place, BILLOW_MEDIUM) + 0.2 * flow (place, BILLOW_FINE);

  return 1.0 -
      exp (-SMOKE_DENSITY * fire_smoke * reach * reach *
          smoothstep (CLEAR_OVERLAY, 1.0, billow));
}

const Flow EDDY_ACROSS = Flow (vec2 (33.0, 25.0), vec2 (0.0, -8.0), 29.0);
const Flow EDDY_DOWN = Flow (vec2 (24.0, 17.0), vec2 (0.5, -7.0), 30.0);
const float EDDY_DRIFT = 0.012; /* how far a gust carries an eddy */
const vec3 SWAY = vec3 (0.017, 0.008, 0.003); /* broad gust, eddy, fine gust */
const float LEAP = 0.012;
const float FOOT_STIFFNESS = 0.6;

/* Gusts bend a flame, more so higher up. */
vec2
sway_at (vec2 at, vec2 place, vec2 gust)
{
  const vec2 LIMIT = vec2 (FLAME_SWAY_LIMIT, FLAME_LEAP_LIMIT);
  vec2 eddy = vec2 (flow (place + EDDY_DRIFT * gust.xx, EDDY_ACROSS),
      flow (place, EDDY_DOWN));
  vec2 push = vec2 (dot (SWAY, vec3 (gust.x, eddy.x, gust.y)), LEAP * eddy.y);

  return fire_scale * (1.0 - FOOT_STIFFNESS * blend (fire_mound, at).r) *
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
/* How thick the gas looks: anywhere, on the outline, in a fold, in the core. */
const vec4 SHEET = vec4 (0.2, 0.6, 0.8, 0.9);
const float FLAME_DENSITY = 2.6;
/* Energy for the thickness, for its square, and for that in the core. */
const vec3 FLAME_HEAT = vec3 (2.2, 0.8, 2.0);
/* Below this fire-flames, they fade as well as shrink. */
const float FAINT_FLAMES = 0.25;

/* The mound is smooth. Rising noise eats into it, which leaves tongues that
 * tear off at the tips. Gives the opacity and the energy. */
vec2
flames (vec2 at, vec2 place, vec2 gust)
{
  const vec2 NO_FLAME = vec2 (0.0, COOLEST_FLAME);
  vec2 sway = sway_at (at, place, gust);
  /* Looking lower makes a flame leap; looking higher would hang it under the
   * edge. */
  vec2 lookup =
      fire_stretch * vec2 (sway.x, max (sway.y, 0.0)) - vec2 (0.0, FLAME_SINK);
  float fuel = blend (fire_mound, at + from_wind (lookup) / frame_extent).r;
  if (fuel == 0.0)
    return NO_FLAME;

  place += sway;
  vec3 noise = vec3 (flow (place, TONGUE_COARSE), flow (place, TONGUE_MEDIUM),
      flow (place, TONGUE_FINE));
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
  vec2 at = texel / target_size;
  vec2 place = in_wind (place_of (at));
  vec2 gust = gust_at (place);
  vec4 overlay = vec4 (0.0, pack_signed (gust.x, NOISE_LIMIT), 0.0, 0.0);

  if (SMOKE)
    overlay.x = overlay_fade * smoke (at, place, gust);
  if (FLAMES) {
    vec2 flame = flames (at, place, gust);
    overlay.zw = vec2 (overlay_fade * flame.x, 1.0 - COOLEST_FLAME / flame.y);
  }
  return overlay;
}

#endif
