/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/video/gstvideoaggregator.h>

G_BEGIN_DECLS

/* One input of the transition. It places the input on the output's timeline,
 * delayed if need be, and knows which of its frames is on show. */
#define GST_TYPE_GL_DISSOLVE_PAD (gst_gl_dissolve_pad_get_type ())
G_DECLARE_FINAL_TYPE (GstGLDissolvePad, gst_gl_dissolve_pad, GST,
    GL_DISSOLVE_PAD, GstVideoAggregatorPad)

/* The output frame that is about to be made. */
typedef struct
{
  GstSegment segment;
  /* Running times. The input frame that spans `instant` is the one to show. */
  GstClockTimeDiff instant;
  GstClockTimeDiff end;
} GstDissolveSlot;

typedef struct
{
  GstBuffer *buffer; /* a reference, or NULL */
  GstVideoInfo info;
  gboolean is_repeat;
} GstDissolveShownFrame;

typedef enum
{
  GST_DISSOLVE_INPUT_READY,
  GST_DISSOLVE_INPUT_NEEDS_DATA,
  GST_DISSOLVE_INPUT_ENDED,
  GST_DISSOLVE_INPUT_EMPTY, /* it ended before its first frame */
  GST_DISSOLVE_INPUT_UNTIMED, /* a buffer has no timestamp */
} GstDissolveInputState;

void gst_gl_dissolve_pad_set_info (
    GstGLDissolvePad *pad, const GstVideoInfo *info);
gboolean gst_gl_dissolve_pad_get_info (
    GstGLDissolvePad *pad, GstVideoInfo *info);
void gst_gl_dissolve_pad_set_segment (
    GstGLDissolvePad *pad, const GstSegment *segment);

/* Once the input has begun to play, a new delay waits for the next seek. A live
 * input is never delayed. Returns the delay in effect. */
GstClockTime gst_gl_dissolve_pad_request_delay (
    GstGLDissolvePad *pad, GstClockTime delay);

/* Drops the frames that are over by the slot, and lines the rest up so that the
 * base class takes the right one. */
GstDissolveInputState gst_gl_dissolve_pad_catch_up (
    GstGLDissolvePad *pad, const GstDissolveSlot *slot);

/* Call whenever the base class may have taken a frame. */
void gst_gl_dissolve_pad_follow_base (GstGLDissolvePad *pad);
GstDissolveShownFrame gst_gl_dissolve_pad_show (GstGLDissolvePad *pad);

/* Call before the base class releases the pad. */
void gst_gl_dissolve_pad_retire (GstGLDissolvePad *pad);

G_END_DECLS
