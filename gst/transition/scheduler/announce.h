/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "plan.h"

G_BEGIN_DECLS

/* Queues the messages about what begins and ends with this frame. Call it
 * before the schedule records the frame as played. */
void gst_dissolve_announce (
    GstDissolvePlan *plan, const DissolveFrameInterval *interval);

G_END_DECLS
