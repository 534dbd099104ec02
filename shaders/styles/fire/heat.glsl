/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The color of hot material. */

/* core/styles/fire-colors.c computes these from the burn color and its
 * brightness. They say how fast each channel saturates at a low energy and at a
 * high one. The fourth values say how fast the second takes over, and how fast
 * the color whitens. */
uniform vec4 fire_cool_hue, fire_hot_hue;

/* Premultiplies light, like the rest of the overlay layer. In HDR, white-hot
 * colors go above reference white. */
vec4
to_emission (vec3 light)
{
  float whiteness = dot (light, vec3 (1.0 / 3.0));

  return vec4 (light * (1.0 + (WORKING_MAX - 1.0) * whiteness * whiteness),
      max (light.r, max (light.g, light.b)));
}

/* Returns the color as film would record it: each channel saturates separately,
 * and none clips. A low energy shows only the strongest channel, an energy of 3
 * gives about the burn color, and far above that all channels reach white. */
vec4
incandescence (float energy)
{
  vec3 hue = mix (
      fire_hot_hue.rgb, fire_cool_hue.rgb, exp (-fire_cool_hue.a * energy));

  return to_emission (1.0 - exp (-energy * (hue + fire_hot_hue.a * energy)));
}
