/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/base/gstaggregator.h>

G_BEGIN_DECLS

/* An aggregator pad that counts its frames. The base class limits a queue by
 * time, which lets a waiting input fill all of the latency, and an input with
 * no timestamps fill the memory. */
#define GST_TYPE_GL_DISSOLVE_QUEUE (gst_gl_dissolve_queue_get_type ())
G_DECLARE_DERIVABLE_TYPE (GstGLDissolveQueue, gst_gl_dissolve_queue, GST,
    GL_DISSOLVE_QUEUE, GstAggregatorPad)

struct _GstGLDissolveQueueClass
{
  GstAggregatorPadClass parent_class;
};

#define GST_DISSOLVE_QUEUE_MOST_FRAMES 2

/* How the base class queues a gap event. */
static inline gboolean
gst_dissolve_is_gap (GstBuffer *buffer)
{
  return GST_BUFFER_FLAG_IS_SET (buffer, GST_BUFFER_FLAG_GAP) &&
      gst_buffer_n_memory (buffer) == 0;
}

/* A live input is not limited here: its frames must wait out the latency. */
void gst_gl_dissolve_queue_set_live (
    GstGLDissolveQueue *queue, gboolean is_live);
guint gst_gl_dissolve_queue_get_length (GstGLDissolveQueue *queue);
/* Of the frame that came last, even if it has not been let in. May be NULL. */
GstBufferPool *gst_gl_dissolve_queue_get_latest_pool (
    GstGLDissolveQueue *queue);

/* Upstream is asked as its next frame comes in, and on its own thread: glupload
 * loses a frame if it is asked while it takes up new caps. */
void gst_gl_dissolve_queue_ask_to_reallocate (GstGLDissolveQueue *queue);

/* These two are for the element's streaming thread. */
gboolean gst_gl_dissolve_queue_drop (GstGLDissolveQueue *queue);
/* Until the next flush, throws frames away and answers upstream with `flow`.
 * One frame stays, as the base class does nothing while a pad is empty. Call it
 * again while it returns FALSE. */
gboolean gst_gl_dissolve_queue_close (
    GstGLDissolveQueue *queue, GstFlowReturn flow);

/* Call after the base class has had a flush-start, or has released the pad. */
void gst_gl_dissolve_queue_begin_flush (GstGLDissolveQueue *queue);
/* Call before the base class has a flush-stop. */
void gst_gl_dissolve_queue_end_flush (GstGLDissolveQueue *queue);

/* The element's thread runs on through a flush, and may hold an event from
 * before it. One that was noted as it was queued is handled only if no flush
 * has ended since, and holds the next one up until it has been. */
void gst_gl_dissolve_queue_note_event (
    GstGLDissolveQueue *queue, GstEvent *event);
gboolean gst_gl_dissolve_queue_handle_event (GstGLDissolveQueue *queue,
    GstAggregator *element, GstEvent *event,
    gboolean (*handle) (GstAggregator *, GstAggregatorPad *, GstEvent *));

G_END_DECLS
