/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* The name of the first of sink_0 and sink_1 that is not linked, or NULL. */
const gchar *gst_dissolve_find_missing_input (GstElement *element);

/* Posts an error if an input is still missing shortly after the start. An
 * application may link them as its sources come up, so it cannot be at once. */
GstClockID gst_dissolve_watchdog_start (GstElement *element);
void gst_dissolve_watchdog_stop (GstClockID watchdog);

G_END_DECLS
