/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The video formats that the elements accept, as caps. */

#pragma once

#include <gst/gl/gl.h>

G_BEGIN_DECLS

#define GST_DISSOLVE_GL_APIS \
  (GST_GL_API_OPENGL | GST_GL_API_OPENGL3 | GST_GL_API_GLES2)

/* Selects formats by whether they have full alpha. */
typedef enum
{
  GST_DISSOLVE_FORMATS_WITH_ALPHA = 1 << 0,
  GST_DISSOLVE_FORMATS_WITHOUT_ALPHA = 1 << 1,
  GST_DISSOLVE_FORMATS_ALL =
      GST_DISSOLVE_FORMATS_WITH_ALPHA | GST_DISSOLVE_FORMATS_WITHOUT_ALPHA,
} GstDissolveFormats;

/* Whether the format is accepted only if upstream already has it. Converting to
 * such a format damages the alpha. */
gboolean gst_dissolve_formats_is_last_resort (const gchar *name);

/* The GL memory caps that the renderer handles, best first. A context narrows
 * them to what it can draw; with NULL they are the pad templates' caps. */
GstCaps *gst_dissolve_formats_get_caps (
    GstGLContext *context, gboolean needs_alpha);

/* The same for a selection of formats, with any other caps features. */
GstCaps *gst_dissolve_formats_get_caps_with_metas (
    GstGLContext *context, GstDissolveFormats formats);

/* Whether the first structure has GL memory. */
gboolean gst_dissolve_caps_is_gl (const GstCaps *caps);

/* Whether the buffer has the default strides and offsets, so that it can go
 * downstream undrawn. An element that does not know GstVideoMeta misreads
 * padded rows. */
gboolean gst_dissolve_formats_has_default_layout (
    GstBuffer *buffer, const GstVideoInfo *info);

GstClockTime gst_dissolve_formats_frame_duration (const GstVideoInfo *info);

G_END_DECLS
