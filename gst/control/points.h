/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

#include "constants.h"

G_BEGIN_DECLS

/* A place that catches fire. All three are from 0 to 1. */
typedef struct
{
  gdouble x, y, delay;
} GstDissolvePoint;

/* It has no padding and the rest are zeros, so memcmp() compares two. */
typedef struct
{
  guint64 length;
  GstDissolvePoint at[MOST_SWEEP_POINTS];
} GstDissolvePoints;

/* Reads "x,y" or "x,y,delay", joined by ";". NULL is no points. An error names
 * the bad part, and leaves `points` as it was. */
gboolean gst_dissolve_points_parse (
    GstDissolvePoints *points, const gchar *text, GError **error);

/* NULL for no points. */
gchar *gst_dissolve_points_to_string (const GstDissolvePoints *points);

G_END_DECLS
