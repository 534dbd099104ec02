/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "show.h"

G_BEGIN_DECLS

/* These need the lock. */

void gst_dissolve_take_ask (
    GstDissolveShow *show, guint input, gdouble seconds);

/* In a reel: call before the inputs catch up with the slot. */
void gst_dissolve_take_skip_ahead (
    GstDissolveShow *show, const DissolveFrameInterval *slot);
/* Side by side: call as the shot is made. */
void gst_dissolve_take_switch (GstDissolveShow *show, GstDissolveShot *shot);

G_END_DECLS
