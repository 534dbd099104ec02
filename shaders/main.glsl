/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Runs shade() on every pixel of the target. Targets are recycled and never
 * cleared, so no pixel may be skipped. */

#if COMPUTE

layout (local_size_x = 32, local_size_y = 8) in;
#ifdef GL_ES
layout (rgba8, binding = 0) writeonly uniform highp image2D target;
#else
layout (binding = 0) writeonly uniform image2D target;
#endif

void
main ()
{
  vec2 pixel = vec2 (gl_GlobalInvocationID.xy) + 0.5;

  if (all (lessThan (pixel, target_size)))
    imageStore (target, ivec2 (gl_GlobalInvocationID.xy), shade (pixel));
}

#elif __VERSION__ >= 130

out vec4 target;

void
main ()
{
  target = shade (gl_FragCoord.xy);
}

#else

/* gl_FragCoord has only medium precision in ES 2.0. */
varying vec2 v_at;

void
main ()
{
  gl_FragColor = shade (floor (v_at * target_size) + 0.5);
}

#endif
