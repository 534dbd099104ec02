/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gl/gl.h>

G_BEGIN_DECLS

/* Refinements to a sink pad's answer to a caps query. Call them once the query
 * has its result. */

/* Makes an upstream element that has a choice pick a format with full alpha.
 * The other formats stay in the result if upstream has only those. */
void gst_dissolve_caps_query_prefer_alpha (GstQuery *query);

/* A converter picks the nearest format, whatever the order of the caps. So this
 * removes the last-resort formats (see formats.h) from the result, unless
 * upstream already has one or nothing else is left. Hold no lock. */
void gst_dissolve_caps_query_hide_last_resorts (GstPad *pad, GstQuery *query);

/* glupload claims that it can convert anything to RGBA, so a format that the
 * element refuses fails there, with no cause given. This posts the cause: as an
 * info message at once, and as an error if the stream then ends with no caps.
 * Call it for each caps query. */
void gst_dissolve_caps_query_explain_refusal (
    GstPad *pad, GstQuery *query, GstGLContext *context);

G_END_DECLS
