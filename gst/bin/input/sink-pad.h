/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* A video input of the transition bin. It has the properties of the GL
 * element's pad, and owns the elements in between: one that uploads, and a
 * decoder if what comes is not raw video. */

#pragma once

#include "bin/base/bin.h"

G_BEGIN_DECLS

#define GST_TYPE_DISSOLVE_SINK_PAD (gst_dissolve_sink_pad_get_type ())
G_DECLARE_FINAL_TYPE (GstDissolveSinkPad, gst_dissolve_sink_pad, GST,
    DISSOLVE_SINK_PAD, GstGhostPad)

/* Takes a reference to `inner`, a pad of the bin's GL element. */
GstPad *gst_dissolve_sink_pad_new (GstDissolveBin *bin,
    GstPadTemplate *template, GstPad *inner, GThreadPool *decoder_pool);
/* Releases the inner pad, and removes the elements. */
void gst_dissolve_sink_pad_release (GstDissolveSinkPad *self);

/* Call this before the bin's children go back to READY. It waits for a switch
 * to pull mode that has begun, and prevents any other. */
void gst_dissolve_sink_pad_stop (GstDissolveSinkPad *self);
/* Call this once the bin's children are back in READY. */
void gst_dissolve_sink_pad_reset (GstDissolveSinkPad *self);

G_END_DECLS
