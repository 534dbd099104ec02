/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gl/gl.h>

G_BEGIN_DECLS

/* What a sink pad tells upstream, once a caps query has its plain answer. */

/* A converter picks the nearest format, whatever their order. So this takes the
 * last resorts out of the answer, unless upstream has one as it is, or there is
 * nothing else. Hold no lock. */
void gst_dissolve_caps_query_hide_last_resorts (GstPad *pad, GstQuery *query);

/* glupload claims that it can make RGBA of anything, so a format that is
 * refused fails there, with no cause given. This gives it: as information at
 * once, and as an error if the stream then ends with no caps. Call it for each
 * caps query. */
void gst_dissolve_caps_query_explain_refusal (
    GstPad *pad, GstQuery *query, GstGLContext *context, gboolean needs_alpha);

G_END_DECLS
