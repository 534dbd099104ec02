/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What an element can learn about the GES timeline that it is in. GES wraps
 * each effect and transition in an `nleoperation`. */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* Call these without the object lock. */
gboolean gst_dissolve_is_in_editor (gpointer element);

/* The stream time at which the effect's clip ends. FALSE outside an editor. */
gboolean gst_dissolve_editor_get_end (
    gpointer element, GstClockTime frame_duration, GstClockTimeDiff *end);

G_END_DECLS
