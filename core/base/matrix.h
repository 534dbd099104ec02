/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A 3x3 matrix that multiplies column vectors: a color, or a point (x, y,
 * 1). */
typedef struct
{
  gdouble rows[3][3];
} DissolveMatrix;

/* Scales a point, and then translates it. */
static inline DissolveMatrix
dissolve_matrix_scale (gdouble x, gdouble y, gdouble right, gdouble down)
{
  return (DissolveMatrix){ { { x, 0, right }, { 0, y, down }, { 0, 0, 1 } } };
}

/* The matrix that applies `first`, and then `second`. */
DissolveMatrix dissolve_matrix_concat (
    DissolveMatrix first, DissolveMatrix second);

/* All zeros if there is no inverse. */
DissolveMatrix dissolve_matrix_invert (DissolveMatrix matrix);

void dissolve_matrix_apply (const DissolveMatrix *matrix, gdouble column[3]);

G_END_DECLS
