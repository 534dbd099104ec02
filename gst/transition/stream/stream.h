/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What the transition's threads share, and the one lock that guards it. No
 * event, query, message or buffer leaves the element while the lock is held. */

#pragma once

#include "debug.h"
#include "transition/output/output.h"
#include "transition/scheduler/mix.h"

G_BEGIN_DECLS

#define GST_CAT_DEFAULT gst_dissolve_transition_debug

/* The properties that GStreamer's mixers have too. */
typedef struct
{
  gboolean force_live;
  GstClockTime latency, min_upstream_latency;
  gint start_time_selection; /* a GstAggregatorStartTimeSelection */
  GstClockTime start_time;
} GstDissolveMixerSettings;

typedef struct
{
  GstElement *element;
  GstPad *srcpad;
  GstPad *audio_srcpad; /* NULL outside the bin */
  GstDissolveOutput output; /* not under the lock */

  GMutex lock;
  GCond changed;
  GstClockID deadline; /* that the element's thread waits for, or NULL */
  GstDissolveMixerSettings settings;
  GstDissolvePlan plan;
  GstDissolveSwitcher switcher;
  GstDissolveMix mix;
  gboolean has_audio; /* the bin's audio output is linked */
  GstClockTime latency; /* of the output, if it is live */

  GstElement *eos_listener; /* private to eos-listener.c */
  struct _GstDissolveSeeker *seeker; /* private to seek.c */
  struct _GstDissolveTask *task; /* private to task.c */
} GstDissolveStream;

void gst_dissolve_stream_init (
    GstDissolveStream *stream, GstElement *element, GstPad *srcpad);
void gst_dissolve_stream_clear (GstDissolveStream *stream);
/* Lets gst_dissolve_stream_of () find the stream from the bin too. */
void gst_dissolve_stream_share (GstDissolveStream *stream, GstElement *bin);
GstDissolveStream *gst_dissolve_stream_of (gpointer element);
/* The bin, or else the element itself. */
GstElement *gst_dissolve_stream_get_owner (const GstDissolveStream *stream);

static inline void
gst_dissolve_stream_lock (GstDissolveStream *stream)
{
  g_mutex_lock (&stream->lock);
}

/* Makes the element's thread look again. The lock must be held. */
void gst_dissolve_stream_wake (GstDissolveStream *stream);
/* Unlocks, and then posts the plan's messages. */
void gst_dissolve_stream_unlock (GstDissolveStream *stream);
void gst_dissolve_stream_wake_and_unlock (GstDissolveStream *stream);

/* These wait for a wake-up with the lock released. They return TRUE if the time
 * has come instead. The first takes a monotonic time. */
gboolean gst_dissolve_stream_wait (GstDissolveStream *stream, gint64 end_time);
gboolean gst_dissolve_stream_wait_for_clock (
    GstDissolveStream *stream, GstClock *clock, GstClockTime time);

G_END_DECLS
