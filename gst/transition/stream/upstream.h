/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Asks upstream about the inputs, and works out the output's latency. */

#pragma once

#include "stream.h"

G_BEGIN_DECLS

/* Call these without the lock. Only the first three are for an input's thread.
 */
void gst_dissolve_upstream_query (GstDissolveStream *stream, GstPad *pad);
void gst_dissolve_upstream_query_duration (
    GstDissolveStream *stream, GstPad *pad);
void gst_dissolve_upstream_query_latency (
    GstDissolveStream *stream, GstPad *pad, GstDissolveUpstream *upstream);
void gst_dissolve_upstream_query_all (GstDissolveStream *stream);
gboolean gst_dissolve_upstream_answer_latency (
    GstDissolveStream *stream, GstQuery *query);

/* Call this with the lock, when the pads, the settings or the frame rate have
 * changed. It tells the application of a new latency. */
void gst_dissolve_upstream_update_latency (GstDissolveStream *stream);

G_END_DECLS
