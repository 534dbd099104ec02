/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Seeks the inputs, each to its own time. docs/architecture.md traces a seek.
 */

#pragma once

#include "stream.h"

G_BEGIN_DECLS

typedef struct _GstDissolveSeeker GstDissolveSeeker;

typedef enum
{
  GST_DISSOLVE_SEEK_REFUSED,
  GST_DISSOLVE_SEEK_DUPLICATE, /* each sink downstream sends the same seek */
  GST_DISSOLVE_SEEK_MOVED,
} GstDissolveSeekResult;

/* Free it with g_free (). */
GstDissolveSeeker *gst_dissolve_seeker_new (void);

GstSeekFlags gst_dissolve_seek_parse_flags (GstEvent *seek);

/* Moves every input, or none. After MOVED, the caller must interrupt the output
 * and call gst_dissolve_seek_commit (). Call this without the lock. */
GstDissolveSeekResult gst_dissolve_seek_begin (
    GstDissolveStream *stream, GstEvent *seek);

/* The rest need the lock. */

/* Posts segment-start, unless the output has had the seek of this event. A
 * pipeline's segment is done when all who have started one are, and a demuxer
 * can be done within milliseconds. So call this at the first sign of the seek.
 */
void gst_dissolve_seek_announce_segment (
    GstDissolveStream *stream, GstEvent *event);
/* Moves the playhead, and lets the next seek begin. */
void gst_dissolve_seek_commit (GstDissolveStream *stream, GstEvent *seek);
/* Has another thread seek the inputs that need it, if there are any. */
void gst_dissolve_seek_retry (GstDissolveStream *stream);
/* Refuses seeks while it is not active. Waits for one that is under way. */
void gst_dissolve_seek_set_active (
    GstDissolveStream *stream, gboolean is_active);

/* Whether the inputs may be ahead of the playhead. */
gboolean gst_dissolve_seek_is_under_way (const GstDissolveStream *stream);
/* Whether every input that a seek must move says that it can seek. */
gboolean gst_dissolve_seek_is_possible (GstDissolveStream *stream);
guint32 gst_dissolve_seek_get_seqnum (const GstDissolveStream *stream);

G_END_DECLS
