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
} GstDissolveStage;

/* Completes the job with its map, and draws it. */
GstFlowReturn gst_dissolve_stage_draw (GstDissolveStage *stage,
    GstElement *element, GstGLContext *context, GstDissolveJob job);

/* For a frame that passes undrawn: gets ready to draw, once for each format. */
GstFlowReturn gst_dissolve_stage_rehearse (GstDissolveStage *stage,
    GstElement *element, GstGLContext *context, GstDissolveJob job);

/* TRUE, with a warning, the first time that a format with no alpha meets a
 * background that is not opaque. The caller should then renegotiate. */
gboolean gst_dissolve_stage_lacks_alpha (GstDissolveStage *stage,
    GstElement *element, const GstDissolveParams *params,
    const GstVideoInfo *output);

void gst_dissolve_stage_clear (GstDissolveStage *stage);

G_END_DECLS
