/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "caps/frame.h"

G_BEGIN_DECLS

/* What an input's caps and tags say. */
typedef struct
{
  GstVideoInfo video; /* its width is 0 until there are caps */
  DissolveOrientation orientation;
  /* All zeros if they are not stated. */
  GstVideoMasteringDisplayInfo mastering_display;
  GstVideoContentLightLevel light_level;
} GstDissolveStreamInfo;

gboolean gst_dissolve_stream_info_set_caps (
    GstDissolveStreamInfo *stream, const GstCaps *caps);

/* An input's frame on its way to the screen. */
typedef struct
{
  GstBuffer *buffer; /* a reference, or NULL */
  GstDissolveStreamInfo stream; /* with no width if there is no frame */
  DissolveFrameFit fit;
  gboolean is_repeat;
  gboolean is_held; /* it is shown after its time */
  guint32 serial;
} GstDissolveShownFrame;

GstDissolveFrame gst_dissolve_shown_frame_describe (
    const GstDissolveShownFrame *frame);

/* Flags the buffer with the fields that its frame is to have, and gives them.
 * `lead` is the input that decides. */
DissolveFieldOrder gst_dissolve_output_choose_field_order (GstBuffer *buffer,
    const GstVideoInfo *output, const DissolveFrame *lead,
    const DissolveFrame *other);

/* Whether drawing the input into the output would only copy it. */
gboolean gst_dissolve_output_matches (
    const GstDissolveFrame *input, const GstDissolveFrame *output);

/* Gives a buffer with the timestamps, field flags and metas of `blank` and the
 * memory of `frame`. Takes `blank`. */
GstBuffer *gst_dissolve_output_borrow (GstBuffer *blank, GstBuffer *frame);

/* Copies the metas that still hold for the output. */
void gst_dissolve_output_copy_metas (
    GstBuffer *buffer, const GstDissolveShownFrame *frame, gboolean is_moved);

G_END_DECLS
