/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The element's streaming thread, which waits for each frame and pushes it. */

#pragma once

#include "stream.h"

G_BEGIN_DECLS

typedef struct _GstDissolveTask GstDissolveTask;

GstDissolveTask *gst_dissolve_task_new (void);
void gst_dissolve_task_free (GstDissolveTask *task);

/* Call these without the lock. */

gboolean gst_dissolve_task_set_active (
    GstDissolveStream *stream, gboolean is_active);
/* Stops the thread between two frames, and flushes downstream if asked to. It
 * returns with the lock held, so that the caller can move the playhead. */
void gst_dissolve_task_interrupt (
    GstDissolveStream *stream, gboolean flushes, guint32 seqnum);

/* These need the lock. */

/* Goes on after an interruption, with a new segment. */
void gst_dissolve_task_resume (GstDissolveStream *stream);
/* A live output has deadlines only in the PLAYING state. */
void gst_dissolve_task_set_playing (
    GstDissolveStream *stream, gboolean is_playing);
void gst_dissolve_task_handle_qos (GstDissolveStream *stream, GstEvent *event);
/* Takes the event, and pushes it before the next frame. */
void gst_dissolve_task_forward_event (
    GstDissolveStream *stream, GstEvent *event);
/* Waits until downstream has given back the input's buffers, or until the input
 * is flushed. */
void gst_dissolve_task_drain (
    GstDissolveStream *stream, const GstDissolveInput *input);

G_END_DECLS
