/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Converts the core's errors to GStreamer's. */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* Posts one of the core's errors as the GStreamer error, or warning, that
 * matches it. `debug` may be NULL. */
void gst_dissolve_post_error (gpointer element, GstMessageType type,
    const GError *error, const gchar *debug);

/* Converts one of the core's errors into that GStreamer error, in place. */
GError *gst_dissolve_error_convert (GError *error);

/* The error for a background that the output cannot hold. */
void gst_dissolve_post_no_alpha (gpointer element);

G_END_DECLS
