/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Between a picture's values and the light that a screen makes of them. Light
 * is 1 at reference white: SDR's white, and 203 nits in HDR (BT.2408). */

/* Both go on past 0..1, and are mirrored below 0. */
vec3
srgb_to_light (vec3 value)
{
  vec3 size = abs (value);

  return sign (value) *
      mix (size / 12.92, pow ((size + 0.055) / 1.055, vec3 (2.4)),
          step (0.04045, size));
}

vec3
light_to_srgb (vec3 light)
{
  vec3 size = max (abs (light), 1e-12);

  return sign (light) *
      mix (12.92 * size, 1.055 * pow (size, vec3 (1.0 / 2.4)) - 0.055,
          step (0.0031308, size));
}

/* BT.2100's weights, and BT.1886's gamma. */
const vec3 HLG_LUMINANCE = vec3 (HLG_RED, HLG_GREEN, HLG_BLUE);
const float VIDEO_GAMMA = 2.4;

const float PQ_PEAK = PQ_PEAK_NITS / WHITE_NITS;
const float HLG_PEAK = HLG_PEAK_NITS / WHITE_NITS;

/* pow() is not defined at 0. */
const float DARKEST = 1e-12;

vec3
to_light (int curve, vec3 value)
{
  value = max (value, DARKEST);
  if (curve == CURVE_PQ) {
    vec3 root = pow (min (value, 1.0), vec3 (1.0 / PQ_M2));

    return PQ_PEAK *
        pow (max (root - PQ_C1, DARKEST) / (PQ_C2 - PQ_C3 * root),
            vec3 (1.0 / PQ_M1));
  }
  if (curve == CURVE_HLG) {
    vec3 scene = mix (value * value / 3.0,
        (exp ((value - HLG_C) / HLG_A) + HLG_B) / 12.0, step (0.5, value));

    return HLG_PEAK * scene *
        pow (dot (scene, HLG_LUMINANCE) + DARKEST, HLG_GAMMA - 1.0);
  }
  if (curve == CURVE_SRGB)
    return srgb_to_light (value);
  return curve == CURVE_VIDEO ? pow (value, vec3 (VIDEO_GAMMA)) : value;
}

vec3
from_light (int curve, vec3 light)
{
  light = max (light, DARKEST);
  if (curve == CURVE_PQ) {
    vec3 root = pow (light / PQ_PEAK, vec3 (PQ_M1));

    return pow ((PQ_C1 + PQ_C2 * root) / (1.0 + PQ_C3 * root), vec3 (PQ_M2));
  }
  if (curve == CURVE_HLG) {
    vec3 scene = light / HLG_PEAK *
        pow (dot (light, HLG_LUMINANCE) / HLG_PEAK, 1.0 / HLG_GAMMA - 1.0);

    return mix (sqrt (3.0 * scene),
        HLG_A * log (max (12.0 * scene - HLG_B, DARKEST)) + HLG_C,
        step (1.0 / 12.0, scene));
  }
  if (curve == CURVE_SRGB)
    return light_to_srgb (light);
  return curve == CURVE_VIDEO ? pow (light, vec3 (1.0 / VIDEO_GAMMA)) : light;
}

float
peak_of (int curve)
{
  if (curve == CURVE_PQ)
    return PQ_PEAK;
  return curve == CURVE_HLG ? HLG_PEAK : 1.0;
}

/* Light below this share of the output's peak is left as it is. */
const float SDR_KNEE = 0.5, HLG_KNEE = 0.9;

/* Bends knee..peak into knee..ceiling. With t and w counted from the knee, in
 * the room above it, t * (1 + t / w^2) / (1 + t) starts at a slope of 1 and
 * reaches 1 at w. It works on the highest channel, so hues stay. */
vec3
roll_off (vec3 light, float knee, float ceiling, float peak)
{
  float highest = max (max (light.r, light.g), max (light.b, knee));
  float room = ceiling - knee;
  float t = (highest - knee) / room, w = (peak - knee) / room;

  return light / highest *
      (knee + room * min (t * (1.0 + t / (w * w)) / (1.0 + t), 1.0));
}

/* An input's values as the output's. Colours outside its gamut are clipped. */
vec3
convert_color_space (vec3 value, int curve, mat3 gamut)
{
  vec3 light = max (to_light (curve, value) * gamut, 0.0);
  float ceiling = peak_of (OUT.curve);

  if (peak_of (curve) > ceiling)
    light = roll_off (light,
        ceiling * (OUT.curve == CURVE_HLG ? HLG_KNEE : SDR_KNEE), ceiling,
        peak_of (curve));
  else if (HDR == 0)
    light = min (light, 1.0);
  return from_light (OUT.curve, light);
}

/* Styles work on the effect's colours. In SDR those are the picture's values.
 * In HDR they are sRGB with reference white at 1, and may lie outside 0..1. */
#if HDR

/* 1000 nits, less what rounding a frame's chroma may add. */
const float BRIGHTEST = 1.94;

vec3
to_working (vec3 value)
{
  return light_to_srgb (to_light (OUT.curve, value) * OUTPUT_TO_SRGB);
}

vec3
from_working (vec3 color)
{
  return from_light (OUT.curve, srgb_to_light (color) * SRGB_TO_OUTPUT);
}

/* What became of a value. The way there and back is not exact, and loses
 * illegal values, so one that nothing changed is kept. */
vec3
update_from_working (vec3 value, vec3 color)
{
  bool is_same = all (lessThan (abs (color - to_working (value)), vec3 (1e-5)));

  return is_same ? value : from_working (color);
}

#else

const float BRIGHTEST = 1.0;

#define to_working(value) (value)
#define update_from_working(value, color) (color)

#endif

/* Unlike mix(), this is exact at both ends. */
vec3
blend_colors (vec3 bottom, vec3 top, float share)
{
  /* All SDR takes one curve, so that YUV blends as its RGB would. */
  const int CURVE = OUT.curve == CURVE_VIDEO ? CURVE_SRGB : OUT.curve;

  if (LINEAR_BLEND == 1 && share > 0.0 && share < 1.0 && top != bottom)
    return from_light (
        CURVE, mix (to_light (CURVE, bottom), to_light (CURVE, top), share));
  return share * top + (1.0 - share) * bottom;
}
