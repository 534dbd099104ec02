/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The picture sags ahead of the edge, darkens, and melts through with a
 * flickering rim. docs/shaders.md builds this from classic.glsl. */

uniform float size; // = 0.25
uniform float sag; // = 0.12

vec4
transition (vec2 uv)
{
  /* The edge starts one band early, so that the first frame shows no heat. */
  float ahead = dissolveField (uv) - mix (-size, 1.0, progress);
  float heat = 1.0 - smoothstep (0.0, size, ahead);

  /* Reading from above moves the picture down. */
  vec4 from = getFromColor (uv + vec2 (0.0, sag * heat * heat));

  float flicker = 1.0 +
      0.3 *
          sin (9.0 * dissolveTime + 40.0 * uv.x * ratio +
              6.0 * sin (23.0 * uv.y));
  float rim = flicker * exp (-14.0 * max (ahead, 0.0) / size) * heat;
  vec3 light = 1.0 - exp (-4.0 * rim * dissolveColor);

  from.rgb = mix (from.rgb * (1.0 - 0.85 * heat * heat), vec3 (from.a), light);
  return mix (getToColor (uv), from, smoothstep (0.0, 0.008, ahead));
}
