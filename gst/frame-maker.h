/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "channel-check.h"
#include "control/control.h"
#include "render/preparer.h"

G_BEGIN_DECLS

/* Joins an element's control to a renderer, and reports trouble on its bus.
 * For the streaming thread. */
typedef struct
{
  GstDissolveRenderer *renderer;
  GstDissolvePreparer *preparer; /* for a live stream */
  gboolean is_rehearsed;
  gboolean has_warned_of_backend;
  gboolean has_warned_of_alpha;
  GstDissolveChannelCheck channel_check;
} GstDissolveFrameMaker;

/* What an element knows of a frame. */
typedef struct
{
  GstElement *element;
  GstGLContext *context;
  gboolean is_live;
  GstDissolveMapLoader *map_loader; /* NULL for the element's own */
  GstDissolveRequest request; /* but for its map */
} GstDissolveFrameOrder;

/* A frame with no output buffer passes undrawn. It only keeps the renderer
 * ready, so that the first frame of a burn is not late. */
GstFlowReturn gst_dissolve_frame_maker_make (
    GstDissolveFrameMaker *maker, const GstDissolveFrameOrder *order);

/* For a live stream: gets ready for a frame that may come. */
void gst_dissolve_frame_maker_foresee (
    GstDissolveFrameMaker *maker, const GstDissolveFrameOrder *order);

/* Whether a frame with an alpha channel is known to be opaque all the same. */
gboolean gst_dissolve_frame_maker_finds_opaque (
    const GstDissolveFrameMaker *maker, const GstDissolvePicture *picture);

/* TRUE, with a warning, the first time that a format with no alpha meets a
 * background that is not opaque. The caller should then renegotiate. */
gboolean gst_dissolve_frame_maker_lacks_alpha (GstDissolveFrameMaker *maker,
    GstElement *element, const GstDissolveParams *params,
    const GstVideoInfo *output);

void gst_dissolve_frame_maker_clear (GstDissolveFrameMaker *maker);

G_END_DECLS
