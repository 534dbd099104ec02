/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An input's frames: the one that is due, and those that follow it. Times are
 * input times. This file has no pads or locks. */

#pragma once

#include "caps/stream-info.h"

G_BEGIN_DECLS

/* A buffer, with all that is needed to draw it. So no event has to wait in the
 * queue behind it. All zeros stand for no frame. */
typedef struct
{
  GstBuffer *buffer;
  GstDissolveStreamInfo stream;
  GstClockTimeDiff start, end;
  guint32 serial;
  DissolveFrameFit fit;
  gboolean is_repeat; /* it has been shown before */
  gboolean is_held; /* it is shown after its end */
} GstDissolveInputFrame;

/* Start from all zeros. */
typedef struct
{
  GQueue frames; /* of GstDissolveInputFrame */
  GstDissolveInputFrame current;
  GstDissolveInputFrame first; /* see gst_dissolve_queue_keep_first () */

  /* Since the last flush. */
  guint64 n_pushed, n_popped;
  GstClockTimeDiff covered_until; /* the current frame is right before this */
  GstClockTimeDiff last_start, last_end; /* of the latest frame pushed */
  GstClockTimeDiff gap_end; /* of a gap that came after it, or 0 */
  GstEventType end_event; /* EOS or SEGMENT_DONE, or 0 while more may come */

  /* For a live input. */
  GstClockTimeDiff popped_for; /* the end of that output frame */
  GstClockTime last_arrival; /* a running time, or 0 */
  GstClockTimeDiff correction; /* that is added to its timestamps */
} GstDissolveQueue;

/* Keeps the current frame, for a seek that brings no other. */
void gst_dissolve_queue_flush (GstDissolveQueue *queue);
void gst_dissolve_queue_clear (GstDissolveQueue *queue);
/* Drops the frames that follow the current one. */
void gst_dissolve_queue_drop (GstDissolveQueue *queue);

/* These take the frame's buffer. The second mends a jump in the timestamps.
 * `now` is the clock's running time, or 0. */
void gst_dissolve_queue_push (
    GstDissolveQueue *queue, GstDissolveInputFrame *frame);
void gst_dissolve_queue_push_live (
    GstDissolveQueue *queue, GstDissolveInputFrame *frame, GstClockTime now);

/* Whether a live input's frames already span the latency. */
gboolean gst_dissolve_queue_spans (
    const GstDissolveQueue *queue, GstClockTime latency);

/* These make the frame that is due the current one. They return FALSE if that
 * takes a frame that has not come. A live input's timestamps jitter, so any
 * frame that overlaps the output's will do. */
gboolean gst_dissolve_queue_advance (
    GstDissolveQueue *queue, GstClockTimeDiff time, gboolean is_forward);
gboolean gst_dissolve_queue_advance_live (
    GstDissolveQueue *queue, GstClockTimeDiff from, GstClockTimeDiff to);

/* The current frame, or else the next, or NULL. */
const GstDissolveInputFrame *gst_dissolve_queue_peek_earliest (
    const GstDissolveQueue *queue);
/* Keeps the first frame that was pushed, if the queue still starts with it. */
void gst_dissolve_queue_keep_first (GstDissolveQueue *queue);

/* Calls `func` with the address of each buffer pointer. */
void gst_dissolve_queue_foreach_buffer (GstDissolveQueue *queue,
    void (*func) (GstBuffer **buffer, gpointer data), gpointer data);

G_END_DECLS
