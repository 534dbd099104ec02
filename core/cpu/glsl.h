/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Enough of GLSL to compile shaders/shared/sprite.glsl as C. Include this last,
 * because it takes GLSL's names. */

#pragma once

#include <glib.h>
#include <math.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* A value for each of four texels in a row. */
#define N_LANES 4
typedef float Lanes __attribute__ ((vector_size (4 * N_LANES)));
typedef gint32 IntLanes __attribute__ ((vector_size (4 * N_LANES)));

typedef struct
{
  Lanes x, y, z, w;
} Lanes4;

typedef struct
{
  float x, y, z, w;
} vec4;

#define SHARED static inline __attribute__ ((always_inline))
#define Lanes(x) ((Lanes){ 0 } + (x))
#define Lanes4(...) ((Lanes4){ __VA_ARGS__ })
#define float(x) ((float) (x))
#define abs abs_lanes
#define sqrt sqrt_lanes

SHARED Lanes
abs (Lanes x)
{
  return (Lanes) ((IntLanes) x & G_MAXINT32);
}

/* For an `x` that fits in an int. */
SHARED Lanes
fract (Lanes x)
{
  const IntLanes whole = __builtin_convertvector(x, IntLanes);
  const IntLanes is_above =
      __builtin_convertvector(whole, Lanes) > x; /* -1 if so */

  return x - __builtin_convertvector(whole + is_above, Lanes);
}

/* GCC does not find SSE's instructions for these two loops. */

SHARED Lanes
saturate (Lanes x)
{
#ifdef __SSE2__
  x = _mm_min_ps (_mm_max_ps (x, _mm_setzero_ps ()), _mm_set1_ps (1));
#else
  for (gint i = 0; i < N_LANES; i++)
    x[i] = fminf (fmaxf (x[i], 0), 1);
#endif
  return x;
}

SHARED Lanes
sqrt (Lanes x)
{
#ifdef __SSE2__
  x = _mm_sqrt_ps (x);
#else
  for (gint i = 0; i < N_LANES; i++)
    x[i] = sqrtf (x[i]);
#endif
  return x;
}
