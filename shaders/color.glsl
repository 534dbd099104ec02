/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Conversions between a frame's nonlinear RGB values and linear display light.
 * Linear light is 1 at reference white, which is SDR's white, or 203 nits in
 * HDR (BT.2408). */

/* These two curves extend above 1, and are mirrored below 0. */
vec3
srgb_to_linear (vec3 value)
{
  vec3 magnitude = abs (value);

  return sign (value) *
      mix (magnitude / 12.92, pow ((magnitude + 0.055) / 1.055, vec3 (2.4)),
          step (0.04045, magnitude));
}

vec3
linear_to_srgb (vec3 linear)
{
  vec3 magnitude = max (abs (linear), 1e-12);

  return sign (linear) *
      mix (12.92 * magnitude, 1.055 * pow (magnitude, vec3 (1.0 / 2.4)) - 0.055,
          step (0.0031308, magnitude));
}

/* BT.2100's weights, and BT.1886's gamma. */
const vec3 HLG_LUMINANCE = vec3 (HLG_RED, HLG_GREEN, HLG_BLUE);
const float VIDEO_GAMMA = 2.4;

const float PQ_PEAK = PQ_PEAK_NITS / WHITE_NITS;
const float HLG_PEAK = HLG_PEAK_NITS / WHITE_NITS;

/* A lower limit for the base of pow(), which is not defined at 0. */
const float TINY = 1e-12;

vec3
to_linear (int curve, vec3 value)
{
  value = max (value, TINY);
  if (curve == CURVE_PQ) {
    vec3 root = pow (min (value, 1.0), vec3 (1.0 / PQ_M2));

    return PQ_PEAK *
        pow (max (root - PQ_C1, TINY) / (PQ_C2 - PQ_C3 * root),
            vec3 (1.0 / PQ_M1));
  }
  if (curve == CURVE_HLG) {
    vec3 scene = mix (value * value / 3.0,
        (exp ((value - HLG_C) / HLG_A) + HLG_B) / 12.0, step (0.5, value));

    return HLG_PEAK * scene *
        pow (dot (scene, HLG_LUMINANCE) + TINY, HLG_GAMMA - 1.0);
  }
  if (curve == CURVE_SRGB)
    return srgb_to_linear (value);
  return curve == CURVE_VIDEO ? pow (value, vec3 (VIDEO_GAMMA)) : value;
}

vec3
from_linear (int curve, vec3 linear)
{
  linear = max (linear, TINY);
  if (curve == CURVE_PQ) {
    vec3 root = pow (linear / PQ_PEAK, vec3 (PQ_M1));

    return pow ((PQ_C1 + PQ_C2 * root) / (1.0 + PQ_C3 * root), vec3 (PQ_M2));
  }
  if (curve == CURVE_HLG) {
    vec3 scene = linear / HLG_PEAK *
        pow (dot (linear, HLG_LUMINANCE) / HLG_PEAK, 1.0 / HLG_GAMMA - 1.0);

    return mix (sqrt (3.0 * scene),
        HLG_A * log (max (12.0 * scene - HLG_B, TINY)) + HLG_C,
        step (1.0 / 12.0, scene));
  }
  if (curve == CURVE_SRGB)
    return linear_to_srgb (linear);
  return curve == CURVE_VIDEO ? pow (linear, vec3 (1.0 / VIDEO_GAMMA)) : linear;
}

float
peak_of (int curve)
{
  if (curve == CURVE_PQ)
    return PQ_PEAK;
  return curve == CURVE_HLG ? HLG_PEAK : 1.0;
}

/* Tone mapping leaves light unchanged below this fraction of the output's
 * peak. */
const float SDR_KNEE = 0.5, HLG_KNEE = 0.9;

/* Tone mapping: compresses knee..peak into knee..ceiling, with the curve
 *
 *     t * (1 + t / w^2) / (1 + t)
 *
 * t is the value and w is the peak, both measured from the knee in units of the
 * headroom above it. The curve starts with a slope of 1, and reaches 1 at w.
 * The highest channel sets the gain for all three, which preserves hue. */
vec3
roll_off (vec3 linear, float knee, float ceiling, float peak)
{
  float highest = max (max (linear.r, linear.g), max (linear.b, knee));
  float headroom = ceiling - knee;
  float t = (highest - knee) / headroom, w = (peak - knee) / headroom;

  return linear / highest *
      (knee + headroom * min (t * (1.0 + t / (w * w)) / (1.0 + t), 1.0));
}

/* Converts an input's values to the output's color space. Colors outside the
 * output's gamut are clipped. */
vec3
convert_color_space (vec3 value, int curve, mat3 gamut)
{
  vec3 linear = max (to_linear (curve, value) * gamut, 0.0);
  float ceiling = peak_of (OUT.curve);

  if (peak_of (curve) > ceiling)
    linear = roll_off (linear,
        ceiling * (OUT.curve == CURVE_HLG ? HLG_KNEE : SDR_KNEE), ceiling,
        peak_of (curve));
  else if (HDR == 0)
    linear = min (linear, 1.0);
  return from_linear (OUT.curve, linear);
}

/* Styles use the working color space. In SDR, that is the output's own. In HDR,
 * it is sRGB with reference white at 1, and colors may lie outside 0..1.
 * WORKING_MAX is the brightest value that a style may add. */
#if HDR

const float WORKING_MAX = HDR_WORKING_MAX;

vec3
to_working (vec3 value)
{
  return linear_to_srgb (to_linear (OUT.curve, value) * OUTPUT_TO_SRGB);
}

vec3
from_working (vec3 color)
{
  return from_linear (OUT.curve, srgb_to_linear (color) * SRGB_TO_OUTPUT);
}

/* Converts `color` back to the output's color space. `value` is what it was
 * converted from. The round trip is not exact and loses illegal values, so
 * `value` is returned if the color has not changed. */
vec3
update_from_working (vec3 value, vec3 color)
{
  bool is_same = all (lessThan (abs (color - to_working (value)), vec3 (1e-5)));

  return is_same ? value : from_working (color);
}

#else

const float WORKING_MAX = 1.0;

#define to_working(value) (value)
#define from_working(color) (color)
#define update_from_working(value, color) (color)

#endif

/* Unlike mix(), this is exact at both ends. */
vec3
blend_colors (vec3 bottom, vec3 top, float weight)
{
#if LINEAR_BLEND
  /* All SDR uses the sRGB curve here, so that YUV and RGB blend alike. */
  const int CURVE = OUT.curve == CURVE_VIDEO ? CURVE_SRGB : OUT.curve;

  if (weight > 0.0 && weight < 1.0 && top != bottom)
    return from_linear (
        CURVE, mix (to_linear (CURVE, bottom), to_linear (CURVE, top), weight));
#endif
  return weight * top + (1.0 - weight) * bottom;
}
