/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* Works on columns: a colour, or a place with a 1 after it. */
typedef struct
{
  gdouble rows[3][3];
} GstDissolveMatrix;

/* Scales a place, and then moves it. */
static inline GstDissolveMatrix
gst_dissolve_matrix_scale (gdouble x, gdouble y, gdouble right, gdouble down)
{
  return (
      GstDissolveMatrix){ { { x, 0, right }, { 0, y, down }, { 0, 0, 1 } } };
}

/* Does `first`, and then `second`. */
GstDissolveMatrix gst_dissolve_matrix_then (
    GstDissolveMatrix first, GstDissolveMatrix second);

/* All zeros if there is no inverse. */
GstDissolveMatrix gst_dissolve_matrix_invert (GstDissolveMatrix matrix);

void gst_dissolve_matrix_apply (
    const GstDissolveMatrix *matrix, gdouble column[3]);

G_END_DECLS
