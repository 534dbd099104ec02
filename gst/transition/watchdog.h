/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "show.h"

G_BEGIN_DECLS

/* Says on the bus why the output stands still, when it is the pipeline's shape
 * that is at fault. Only the thread that changes the state starts and stops it.
 */
GstClockID gst_dissolve_watchdog_start (GstElement *element);
void gst_dissolve_watchdog_stop (GstClockID watchdog);

G_END_DECLS
