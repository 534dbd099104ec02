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

#if defined VERTEX_STAGE || defined PASS_LAUNCH

/* These have their own main(), in sprites.glsl and gather.glsl. */

#elif COMPUTE

#ifdef GL_ES
layout (rgba8, binding = 0) writeonly uniform highp image2D target;
#else
layout (binding = 0) writeonly uniform image2D target;
#endif

/* For each rectangle: left + 65536 * top, width, height, and the index of its
 * first work group. */
layout (location = BATCH_LOCATION) uniform ivec4 batch[BATCH_SIZE];

/* Returns the index of this work group's rectangle, and the group's column and
 * row in it. */
int
find_rectangle (out ivec2 group_xy)
{
  int group = int (gl_WorkGroupID.y) * GROUPS_IN_ROW + int (gl_WorkGroupID.x);
  int found = 0;

  for (int stride = BATCH_SIZE / 2; stride > 0; stride /= 2)
    if (batch[found + stride].w <= group)
      found += stride;

  int columns = (batch[found].y + GROUP_WIDTH - 1) / GROUP_WIDTH;
  int index = group - batch[found].w;
  group_xy = ivec2 (index % columns, index / columns);
  return found;
}

void
main ()
{
  ivec2 group_xy = ivec2 (gl_WorkGroupID.xy);
  ivec4 rectangle = batch[0];

  /* With only one rectangle, the dispatch has that rectangle's shape. */
  if (batch[1].y > 0)
    rectangle = batch[find_rectangle (group_xy)];

  ivec2 inside = group_xy * ivec2 (GROUP_WIDTH, GROUP_HEIGHT) +
      ivec2 (gl_LocalInvocationID.xy);
  ivec2 pixel = ivec2 (rectangle.x & 65535, rectangle.x >> 16) + inside;

#ifdef PASS_GATHER
  vec4 color = shade (vec2 (pixel) + 0.5);

  if (all (lessThan (inside, rectangle.yz)))
    imageStore (target, pixel, color);
#else
  if (all (lessThan (inside, rectangle.yz)))
    imageStore (target, pixel, shade (vec2 (pixel) + 0.5));
#endif
}

#elif __VERSION__ >= 130

out vec4 target;

void
main ()
{
  target = shade (gl_FragCoord.xy);
#if MAY_DISCARD
  /* This never happens. llvmpipe compiles a shader twice unless it may discard.
   */
  if (gl_FragCoord.x < 0.0)
    discard;
#endif
}

#elif defined PASS_POINTS

void
main ()
{
  gl_FragColor = shade (texel_in_point ());
}

#else

/* gl_FragCoord has only medium precision in ES 2.0. */
varying vec2 v_uv;

void
main ()
{
  gl_FragColor = shade (floor (v_uv * target_size) + 0.5);
}

#endif
