/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The classic dissolve with a glowing edge. It draws what look=burn does. */

uniform float size; // = 0.1

vec4
transition (vec2 uv)
{
  float ahead = dissolveField (uv) - progress;
  float heat = 1.0 - smoothstep (0.0, size, ahead);
  vec4 from = getFromColor (uv);

  from.rgb =
      min (from.rgb + heat * dissolveColor * from.a, max (from.rgb, from.a));
  return ahead < 0.0 ? getToColor (uv) : from;
}
