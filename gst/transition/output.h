/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "render/request.h"

G_BEGIN_DECLS

/* For inputs that have none, such as stills. */
#define GST_DISSOLVE_FALLBACK_FRAME_RATE 25

/* An input's frame on its way to the screen. */
typedef struct
{
  GstBuffer *buffer; /* a reference, or NULL */
  GstVideoInfo info;
  GstDissolveFraming framing;
  gboolean is_repeat;
} GstDissolveShownFrame;

static inline GstDissolvePicture
gst_dissolve_shown_frame_picture (const GstDissolveShownFrame *frame)
{
  return (GstDissolvePicture){ frame->buffer,
    frame->buffer ? &frame->info : NULL, frame->framing };
}

/* What the inputs would have the output be. */
typedef struct
{
  GstVideoInfo lead; /* the first input; its width is 0 until there is one */
  const GstVideoFormatInfo *format; /* the one that holds them all */
  gint fps_n, fps_d; /* the highest */
} GstDissolveWish;

/* Start from all zeros. */
void gst_dissolve_wish_add (GstDissolveWish *wish, const GstVideoInfo *input);
gboolean gst_dissolve_wish_equals (
    const GstDissolveWish *a, const GstDissolveWish *b);

/* Picks the output's caps from those allowed, as near the wish as they let. */
GstCaps *gst_dissolve_output_choose_caps (
    GstCaps *allowed, const GstDissolveWish *wish);

/* Whether drawing the frame into the output would only copy it. */
gboolean gst_dissolve_output_matches (
    const GstDissolveShownFrame *frame, const GstVideoInfo *output);

/* Gives a buffer with the timestamps and metas of `blank` and the memory of
 * `frame`. Takes `blank`. */
GstBuffer *gst_dissolve_output_borrow (GstBuffer *blank, GstBuffer *frame);

/* Copies the metas that still hold for the output. */
void gst_dissolve_output_copy_metas (GstBuffer *buffer,
    const GstVideoInfo *output, const GstDissolveShownFrame *frame);

G_END_DECLS
