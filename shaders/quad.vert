/* SPDX-License-Identifier: LGPL-2.1-or-later */

#if __VERSION__ >= 130
in vec2 a_position;
#else
attribute vec2 a_position;
varying vec2 v_uv;
#endif

void
main ()
{
#if __VERSION__ < 130
  v_uv = 0.5 * a_position + 0.5;
#endif
#ifdef COPY_UNIFORMS
  COPY_UNIFORMS /* see core/plan/flat-uniforms.h */
#endif
      gl_Position = vec4 (a_position, 0.0, 1.0);
}
