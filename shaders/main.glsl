/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Runs shade() on every pixel of some rectangles of the target. */

#ifdef PASS_FILL

uniform vec4 fill_color;

vec4
shade (vec2 pixel)
{
  return fill_color;
}

#endif

#if COMPUTE

layout (local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;
#ifdef GL_ES
layout (rgba8, binding = 0) writeonly uniform highp image2D target;
#else
layout (binding = 0) writeonly uniform image2D target;
#endif

/* Left, top, width and height: one for each layer of work groups. */
layout (std430, binding = 0) readonly buffer Rectangles
{
  ivec4 rectangles[];
};

void
main ()
{
  ivec4 rectangle = rectangles[gl_WorkGroupID.z];
  ivec2 inside = ivec2 (gl_GlobalInvocationID.xy);
  ivec2 pixel = rectangle.xy + inside;

  if (all (lessThan (inside, rectangle.zw)))
    imageStore (target, pixel, shade (vec2 (pixel) + 0.5));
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
