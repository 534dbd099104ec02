/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "picture.h"

G_BEGIN_DECLS

/* A request's buffers, as textures. Start from all zeros, and unmap them even
 * after a failure. */
typedef struct
{
  GstVideoFrame a, b, matte, out;
  GstDissolveTexture planes[GST_VIDEO_MAX_PLANES]; /* the output's */
} GstDissolveFrames;

/* Whether the context can use them. For any thread. */
gboolean gst_dissolve_frames_check (const GstDissolveRequest *request,
    GstGLContext *context, guint max_side, GError **error);

/* Lets the canvas read the inputs that the field is drawn from. */
gboolean gst_dissolve_frames_map_for_field (GstDissolveFrames *frames,
    GstDissolveCanvas *canvas, GstDissolveScratch *scratch);
/* Lets the canvas read the inputs that these kinds of tile need, or their
 * stand-ins, and maps the output. An input that is not needed is not even
 * uploaded. */
gboolean gst_dissolve_frames_map (GstDissolveFrames *frames,
    GstDissolveCanvas *canvas, GstDissolveScratch *scratch, guint16 tiles);
/* Also sets the output's sync point. */
void gst_dissolve_frames_unmap (
    GstDissolveFrames *frames, const GstDissolveCanvas *canvas);

G_END_DECLS
