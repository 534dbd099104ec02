/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The colour of what is hot. */

uniform float burn_brightness;
uniform vec4 burn_color;

/* How soon a source has the burn colour's full hue, and how soon it whitens. */
const float HUE_ONSET = 0.8;
const float WHITENING = 0.0022, PURE_WHITENING = 0.02;
/* A colour is pure while its other channels add up to less than this share. */
const float IMPURITY = 1.0 / 6.0;

/* Colour as film would record it: each channel saturates on its own and none
 * clips. A faint source shows only its strongest channel, an energy of 3 gives
 * about the burn colour, and far above that all channels reach white. Like the
 * rest of the air, it is premultiplied. */
vec4
incandescence (float energy)
{
  float e = energy * burn_brightness;
  vec3 hue = burn_color.rgb * burn_color.rgb;
  float peak = max (hue.r, max (hue.g, hue.b));

  /* A pure colour has no second channel to brighten with. */
  float purity = saturate (
      1.0 - (hue.r + hue.g + hue.b - peak) / (IMPURITY * (peak + EPSILON)));
  float whitening = (WHITENING + PURE_WHITENING * purity) * e * peak;

  hue *= mix (burn_color.rgb / sqrt (peak + EPSILON), vec3 (1.0),
      1.0 - exp (-HUE_ONSET * e));
  vec3 light = 1.0 - exp (-e * (hue + whitening));
  /* In HDR, what would be white-hot goes on past white. */
  float whiteness = dot (light, vec3 (1.0 / 3.0));

  return vec4 (light * (1.0 + (BRIGHTEST - 1.0) * whiteness * whiteness),
      max (light.r, max (light.g, light.b)));
}
