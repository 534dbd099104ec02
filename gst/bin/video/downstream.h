/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the elements after a bin take. Each function is given their answer to a
 * caps query with no filter, which has their own order of preference. */

#pragma once

#include <gst/video/video.h>

G_BEGIN_DECLS

/* Raw video of any format in system memory. */
GstCaps *gst_dissolve_caps_new_system (void);
/* The template of the bins' video outputs. */
GstCaps *gst_dissolve_caps_new_output (void);

/* A copy with no memory type, format or color: only sizes, rates and so on. */
GstCaps *gst_dissolve_caps_keep_geometry (const GstCaps *caps);

/* Whether alpha reaches the sink or the encoder, behind any converter. */
gboolean gst_dissolve_downstream_keeps_alpha (GstCaps *downstream);
/* Whether they would upload a frame that came in system memory. */
gboolean gst_dissolve_downstream_prefers_gl (const GstCaps *downstream);

/* The system memory caps for a source that has a choice, best first. They need
 * no conversion, and have no alpha that the source would only fill. */
GstCaps *gst_dissolve_downstream_suggest_input (GstCaps *downstream);

/* Answers with the part of `caps` that passes the query's filter, in the order
 * of `caps`. */
void gst_dissolve_caps_query_answer (GstQuery *query, GstCaps *caps);

G_END_DECLS
