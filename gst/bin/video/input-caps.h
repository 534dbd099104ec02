/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The caps that a bin's input is drawn with. This file has no pads or locks. */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* The caps of the same frames, turned on their side. */
GstCaps *gst_dissolve_caps_transpose (const GstCaps *caps);
/* Leaves out what GStreamer 1.22 would download with the wrong stride. */
GstCaps *gst_dissolve_caps_keep_downloadable (GstCaps *drawable, gint width);
/* The fixed caps `input` in GL memory, and in the nearest drawable format. */
GstCaps *gst_dissolve_caps_make_drawable (
    const GstCaps *input, GstCaps *drawable);

G_END_DECLS
