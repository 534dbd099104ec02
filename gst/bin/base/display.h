/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* Gives the bin the process's headless GL display, unless there is a window
 * system, or the user, the application or a neighbor has chosen a display. */
void gst_dissolve_ensure_display (GstElement *bin, gboolean asks_neighbors);

G_END_DECLS
