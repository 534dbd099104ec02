/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The value of sweep-points, and its text form. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define DISSOLVE_MAX_POINTS 16

/* A point where the burn starts. All three members are from 0 to 1. */
typedef struct
{
  gdouble x, y, delay;
} DissolvePoint;

/* The struct has no padding and unused points are zeros, so memcmp() can
 * compare two. */
typedef struct
{
  guint64 length;
  DissolvePoint at[DISSOLVE_MAX_POINTS];
} DissolvePoints;

/* Reads "x,y" or "x,y,delay", joined by ";". NULL means no points. An error
 * names the bad part, and leaves `points` as it was. */
gboolean dissolve_points_parse (
    DissolvePoints *points, const gchar *text, GError **error);

gchar *dissolve_points_to_string (const DissolvePoints *points);

/* Prints a number so that it parses back exactly, in few digits if possible. */
gchar *dissolve_number_to_string (gdouble number);

G_END_DECLS
