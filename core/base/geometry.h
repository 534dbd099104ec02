/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Rectangles and margins. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* In pixels, from the top left. */
typedef struct
{
  gint x, y, w, h;
} DissolveRect;

/* How far something extends from its origin, in each direction. */
typedef struct
{
  gdouble left, right, up, down;
} DissolveMargins;

G_END_DECLS
