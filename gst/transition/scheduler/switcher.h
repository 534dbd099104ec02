/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The "take" action and the active-input property. The caller holds the
 * stream's lock. */

#pragma once

#include "plan.h"

G_BEGIN_DECLS

typedef struct
{
  gboolean is_pending;
  guint input;
  gdouble seconds;
  gboolean is_initial; /* it sets the starting state, with no message */
} GstDissolveTake;

typedef struct
{
  guint a, b; /* the inputs on screen, outside a reel */
  gboolean is_burning;
  /* A take begins with a frame, so a second can come before the first has. */
  GstDissolveTake starting, waiting;
  gint64 active; /* the input that showed most in the last frame, or -1 */
} GstDissolveSwitcher;

#define GST_DISSOLVE_SWITCHER_INIT \
  ((GstDissolveSwitcher){ .a = 0, .b = 1, .active = -1 })

void gst_dissolve_switcher_take (GstDissolveSwitcher *switcher,
    GstDissolvePlan *plan, guint input, gdouble seconds);

/* Call this when the element stops. It starts again with the input that was
 * last taken. */
void gst_dissolve_switcher_reset (
    GstDissolveSwitcher *switcher, GstDissolvePlan *plan);
/* Before the first frame, this chooses the input to start with. */
void gst_dissolve_switcher_set_active (
    GstDissolveSwitcher *switcher, GstDissolvePlan *plan, guint input);
guint gst_dissolve_switcher_get_active (
    const GstDissolveSwitcher *switcher, const GstDissolvePlan *plan);

/* Begins the take that is due with this frame, if there is one. Returns what
 * the frame shows. Outside a reel, its progress is the last frame's amount. */
DissolveScene gst_dissolve_switcher_update (GstDissolveSwitcher *switcher,
    GstDissolvePlan *plan, const DissolveFrameInterval *interval);

G_END_DECLS
