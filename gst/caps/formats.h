/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gl/gl.h>

G_BEGIN_DECLS

#define GST_DISSOLVE_GL_APIS \
  (GST_GL_API_OPENGL | GST_GL_API_OPENGL3 | GST_GL_API_GLES2)

/* Whether nothing should be converted to that format on our account. */
gboolean gst_dissolve_formats_is_last_resort (const gchar *name);

/* The GL memory caps that the renderer handles, best first. A context narrows
 * them to what it can draw; with NULL they are the pad templates' caps. */
GstCaps *gst_dissolve_formats_get_caps (
    GstGLContext *context, gboolean needs_alpha);

/* The same, whatever other caps features they come with. */
GstCaps *gst_dissolve_formats_get_caps_with_metas (
    GstGLContext *context, gboolean needs_alpha);

/* Whether a buffer may go downstream in place of a drawn one: padded rows are
 * misread by an element that does not know GstVideoMeta. */
gboolean gst_dissolve_formats_is_plainly_laid_out (
    GstBuffer *buffer, const GstVideoInfo *info);

GstClockTime gst_dissolve_formats_frame_duration (const GstVideoInfo *info);

G_END_DECLS
