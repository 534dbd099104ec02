/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The resampling filter. core/cpu/resample.c compiles this file as C, so it has
 * no vector arithmetic. */

/* Bilinear for enlarging, and Catmull-Rom for shrinking. */
SHARED float
kernel (int taps, float offset)
{
  float x = abs (offset);

  if (taps <= 2)
    return taps == 1 ? 1.0 : 1.0 - x;
  if (x < 1.0)
    return (1.5 * x - 2.5) * x * x + 1.0;
  return x < 2.0 ? ((2.5 - 0.5 * x) * x - 4.0) * x + 2.0 : 0.0;
}
