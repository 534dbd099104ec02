/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define DISSOLVE_MAX_POINTS 16

/* A place that catches fire. All three are from 0 to 1. */
typedef struct
{
  gdouble x, y, delay;
} DissolvePoint;

/* It has no padding and the rest are zeros, so memcmp() compares two. */
typedef struct
{
  guint64 length;
  DissolvePoint at[DISSOLVE_MAX_POINTS];
} DissolvePoints;

/* Reads "x,y" or "x,y,delay", joined by ";". NULL is no points. An error names
 * the bad part, and leaves `points` as it was. */
gboolean dissolve_points_parse (
    DissolvePoints *points, const gchar *text, GError **error);

gchar *dissolve_points_to_string (const DissolvePoints *points);

/* Short where it can be, and always exact. */
gchar *dissolve_number_to_string (gdouble number);

G_END_DECLS
