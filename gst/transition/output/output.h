/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Negotiates the source pad's caps and pool, and draws frames. It is for the
 * element's thread, with no lock held. */

#pragma once

#include "caps/preferred.h"
#include "draw/context.h"
#include "draw/renderer.h"
#include "transition/scheduler/select.h"

G_BEGIN_DECLS

typedef struct
{
  GstDissolveGL gl;
  GstDissolvePreferredCaps preferred;
  GstVideoInfo info; /* its width is 0 until it is negotiated */
  GstBufferPool *pool;
  gint n_held_downstream; /* atomic */
  GstDissolveRenderer renderer;
} GstDissolveOutput;

/* Forgets the caps, and frees what was made for them. */
void gst_dissolve_output_reset (GstDissolveOutput *output);

/* Returns TRUE if the inputs now call for other caps. A reel keeps those that
 * it began with. Unlike the rest, this needs the lock. */
gboolean gst_dissolve_output_update_preferred_caps (
    GstDissolveOutput *output, const DissolveSchedule *schedule);
GstFlowReturn gst_dissolve_output_negotiate (
    GstDissolveOutput *output, GstPad *srcpad);

/* Gives the frame, and the settings that it was drawn with. */
GstFlowReturn gst_dissolve_output_draw (GstDissolveOutput *output,
    const GstDissolveFrameJob *job, GstBuffer **buffer,
    GstDissolveSnapshot *snapshot);

G_END_DECLS
