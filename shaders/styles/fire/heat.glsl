/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The color of hot material. */

uniform float burn_brightness;
uniform vec4 burn_color;

/* How fast a rising energy reaches the burn color's full hue, and how fast it
 * whitens. */
const float HUE_ONSET = 0.8;
const float WHITENING = 0.0022, PURE_WHITENING = 0.02;
/* A color counts as pure while its weaker channels add up to less than this
 * fraction of its strongest. */
const float IMPURITY = 1.0 / 6.0;

/* Returns the color as film would record it: each channel saturates separately,
 * and none clips. A low energy shows only the strongest channel, an energy of 3
 * gives about the burn color, and far above that all channels reach white. The
 * result is premultiplied, like the rest of the overlay layer. */
vec4
incandescence (float energy)
{
  float e = energy * burn_brightness;
  vec3 hue = burn_color.rgb * burn_color.rgb;
  float peak = max (hue.r, max (hue.g, hue.b));

  /* A pure color has no second channel to brighten, so it needs more
   * whitening. */
  float purity = saturate (
      1.0 - (hue.r + hue.g + hue.b - peak) / (IMPURITY * (peak + EPSILON)));
  float whitening = (WHITENING + PURE_WHITENING * purity) * e * peak;

  hue *= mix (burn_color.rgb / sqrt (peak + EPSILON), vec3 (1.0),
      1.0 - exp (-HUE_ONSET * e));
  vec3 light = 1.0 - exp (-e * (hue + whitening));
  /* In HDR, white-hot colors go above reference white. */
  float whiteness = dot (light, vec3 (1.0 / 3.0));

  return vec4 (light * (1.0 + (WORKING_MAX - 1.0) * whiteness * whiteness),
      max (light.r, max (light.g, light.b)));
}
