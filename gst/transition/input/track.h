/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One input's audio. Its pad's thread queues buffers, and the element's thread
 * reads samples at the input's time, as it does frames. The caller holds the
 * stream's lock. Nothing here sends an event or a query.
 *
 * A position is an input time, or the running time if the audio is live. It is
 * negated in reverse playback, so that it always grows. */

#pragma once

#include <gst/audio/audio.h>

#include "timeline.h"

G_BEGIN_DECLS

/* What is known of upstream from queries. */
typedef struct
{
  gboolean is_current; /* it was asked since the last segment */
  gboolean is_seekable, is_live;
  GstClockTime min_latency, max_latency; /* the first is NONE with no answer */
  gint n_held_downstream; /* that its pool was told to allow for */
} GstDissolveUpstream;

/* Other files may read the members down to `n_flushes`. */
typedef struct
{
  GstPad *pad; /* which owns the track */
  gpointer input; /* the GstDissolveInput, or NULL */
  GstDissolveUpstream upstream;
  GstAudioInfo info; /* of the next buffer; its rate is 0 until it has caps */
  guint group_id; /* the same on all of a demuxer's streams */
  gboolean has_stream, has_ended, is_flushing, is_closed;
  guint n_flushes;

  GCond changed;
  GstFlowReturn closed_flow;
  GstDissolveTimeline timeline;
  gboolean has_origin;
  gint64 starved_since; /* a monotonic time, or 0 */

  /* Buffers as they came. */
  GQueue chunks;
  GstAudioStreamAlign *align;
  GstClockTimeDiff queued; /* the sum of their durations */
  GstClockTimeDiff last_end, covered_until; /* the second includes gaps */
  GstClockTimeDiff requested_until;

  /* Samples in the output's format. */
  GstAudioConverter *converter;
  GstAudioInfo converted_from;
  GArray *samples;
  gint64 first_sample;
  gboolean is_contiguous; /* the next chunk follows on from them */
  gboolean has_run_dry; /* since the last chunk came */

  gdouble volume; /* of the last frame, or NAN; for the mix */
} GstDissolveTrack;

GstDissolveTrack *gst_dissolve_track_attach (GstPad *pad);
GstDissolveTrack *gst_dissolve_track_of (GstPad *pad);

/* For the pad's thread. */

void gst_dissolve_track_set_active (
    GstDissolveTrack *track, gboolean is_active);
/* Waits for room, with `lock` released, and takes the buffer. */
GstFlowReturn gst_dissolve_track_push (
    GstDissolveTrack *track, GstBuffer *buffer, GMutex *lock);
/* `seeked` is the timeline of the input's video if the event belongs to one of
 * the transition's seeks, and else NULL. */
void gst_dissolve_track_handle_event (GstDissolveTrack *track, GstEvent *event,
    const GstDissolveTimeline *seeked);

/* For the element's thread. */

/* While it is closed, it drops buffers and answers upstream with `flow`. */
void gst_dissolve_track_set_closed (
    GstDissolveTrack *track, gboolean is_closed, GstFlowReturn flow);
/* Returns whether the audio between two positions has come, and makes room for
 * it if not. */
gboolean gst_dissolve_track_request (
    GstDissolveTrack *track, GstClockTimeDiff from, GstClockTimeDiff to);
/* Call this each time that audio is missing. It returns the microseconds since
 * it first was. */
gint64 gst_dissolve_track_starve (GstDissolveTrack *track);

/* Fills `samples` with interleaved floats in the format `info`, from the sample
 * `first` on. What has not come is silence. All earlier audio is dropped. */
void gst_dissolve_track_read (GstDissolveTrack *track, const GstAudioInfo *info,
    gint64 first, gfloat *samples, gsize n_samples);
/* Drops the audio before that position. */
void gst_dissolve_track_skip (
    GstDissolveTrack *track, GstClockTimeDiff position);

/* The seek for a source of audio alone, whose stream time is its own. `from`
 * and `to` are input times. */
GstEvent *gst_dissolve_track_make_seek (const GstDissolveTrack *track,
    GstEvent *video_seek, GstClockTimeDiff from, GstClockTimeDiff to);

/* The nearest sample to a time, which may be negative. */
gint64 gst_dissolve_time_to_samples (GstClockTimeDiff time, gint rate);

G_END_DECLS
