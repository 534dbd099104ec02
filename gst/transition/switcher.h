/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct
{
  gboolean is_asked;
  guint input;
  gdouble seconds;
} GstDissolveTake;

/* The takes that are asked for, and the two inputs that side-by-side play
 * shows. It has no locks. */
typedef struct
{
  guint a, b;
  gboolean has_switched;
  gboolean is_burning; /* the caller keeps this up to date */
  /* A take begins with a frame, so a second can come before the first has. */
  GstDissolveTake starting, waiting;
} GstDissolveSwitcher;

void gst_dissolve_switcher_init (GstDissolveSwitcher *switcher);
gboolean gst_dissolve_switcher_is_idle (const GstDissolveSwitcher *switcher);
void gst_dissolve_switcher_ask (
    GstDissolveSwitcher *switcher, guint input, gdouble seconds);
/* Gives the take that is to begin now, if any. */
gboolean gst_dissolve_switcher_pop (
    GstDissolveSwitcher *switcher, GstDissolveTake *take);

G_END_DECLS
