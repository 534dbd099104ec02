/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "control/control.h"
#include "render/renderer.h"

G_BEGIN_DECLS

/* Joins an element's control to a renderer, and reports trouble on its bus.
 * For the streaming thread. */
typedef struct
{
  GstDissolveRenderer *renderer;
  gboolean is_rehearsed;
  gboolean has_warned_of_backend;
  gboolean has_warned_of_alpha;
} GstDissolveFrameMaker;

/* Completes the request with its map, and draws it. */
GstFlowReturn gst_dissolve_frame_maker_draw (GstDissolveFrameMaker *maker,
    GstElement *element, GstGLContext *context, GstDissolveRequest request);

/* For a frame that passes undrawn: gets ready to draw, once for each format. */
GstFlowReturn gst_dissolve_frame_maker_rehearse (GstDissolveFrameMaker *maker,
    GstElement *element, GstGLContext *context, GstDissolveRequest request);

/* TRUE, with a warning, the first time that a format with no alpha meets a
 * background that is not opaque. The caller should then renegotiate. */
gboolean gst_dissolve_frame_maker_lacks_alpha (GstDissolveFrameMaker *maker,
    GstElement *element, const GstDissolveParams *params,
    const GstVideoInfo *output);

void gst_dissolve_frame_maker_clear (GstDissolveFrameMaker *maker);

G_END_DECLS
