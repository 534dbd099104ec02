/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "footage.h"
#include "output.h"
#include "pad.h"

G_BEGIN_DECLS

/* One input as it plays: which of its frames is due, and how its last seek
 * went. The timeline's lock guards it. All its times are own times. */

typedef enum
{
  GST_DISSOLVE_INPUT_READY,
  GST_DISSOLVE_INPUT_NEEDS_DATA,
  GST_DISSOLVE_INPUT_FLUSHING,
  GST_DISSOLVE_INPUT_ASTRAY, /* it is not where it should be: seek it again */
  GST_DISSOLVE_INPUT_EMPTY, /* it ended before its first frame */
  GST_DISSOLVE_INPUT_UNTIMED, /* neither timestamps nor a frame rate */
} GstDissolveInputState;

/* What has happened since the last flush. */
typedef struct
{
  guint n_frames; /* that are over */
  GstClockTimeDiff end; /* of the latest frame or gap that is over */
  GstClockTimeDiff taken_for; /* live: the end of the span that it was for */
  gboolean has_frame; /* the one on show came in this run */
  gboolean is_head_on_show; /* and is still in the queue */
  gboolean has_eos;
  gboolean is_eos_sent; /* by the application, not by the stream's end */
  gboolean has_ended;
  gboolean is_end_checked;
  gboolean is_waiting; /* for its turn */
  gboolean is_closed;
  GstClockTimeDiff running_lag; /* the output's running time less its own */
} GstDissolveRun;

/* The last seek that the transition sent. */
typedef struct
{
  guint32 seqnum;
  gboolean is_being_sent;
  gboolean has_flushed;
  gboolean is_under_way; /* no frame has come that shows it to be right */
  gboolean is_astray;
  gboolean is_overruled; /* a seek that came by another way followed it */
  gboolean is_refused; /* it was astray, and upstream would not move */
  gint64 start; /* stream time */
  GstClockTimeDiff stop;
  GstClockTimeDiff run_up; /* how much earlier than needed to start */
} GstDissolveLanding;

typedef struct
{
  GstGLDissolvePad *pad;
  GstDissolveStreamInfo stream; /* of the buffer at the head of the queue */
  gboolean is_live, is_seekable, is_measured;
  gboolean is_flushing;
  gboolean has_ever_begun; /* so a flush with no frame after it is no fault */
  guint stream_id_hash;
  guint32 stream_seqnum, segment_seqnum, flush_seqnum;

  GstDissolveFootage footage;
  /* In case the last foreign flush turns out to be part of a pipeline's seek.
   */
  GstDissolveFootage footage_before_flush;
  guint32 foreign_seqnum;

  GstDissolveShownFrame frame;
  GstClockTimeDiff frame_end;
  GstDissolveRun run;
  GstDissolveLanding landing;

  gboolean is_announced; /* the end of its burn has been reported */
  gboolean has_warned_of_overlap;
} GstDissolveInput;

GstDissolveInput *gst_dissolve_input_new (GstGLDissolvePad *pad);
void gst_dissolve_input_reset (GstDissolveInput *input);
void gst_dissolve_input_free (GstDissolveInput *input);

static inline GstGLDissolveQueue *
gst_dissolve_input_queue (const GstDissolveInput *input)
{
  return GST_GL_DISSOLVE_QUEUE (input->pad);
}

/* A single frame with no rate, which stays right whatever is sought. */
gboolean gst_dissolve_input_is_still (const GstDissolveInput *input);

/* Whether an EOS is one that the application sent to the source. */
gboolean gst_dissolve_input_is_eos_sent (
    const GstDissolveInput *input, GstEvent *eos);

/* Returns whether the flush belongs to the transition's seek `seek_seqnum`. */
gboolean gst_dissolve_input_begin_flush (
    GstDissolveInput *input, guint32 seqnum, guint32 seek_seqnum);

/* Learns when the first frame is, if it has come. */
void gst_dissolve_input_find_first (
    GstDissolveInput *input, gboolean skips_gaps);

/* Drops the frames that are over by `time`, and finds the one that is due. */
GstDissolveInputState gst_dissolve_input_catch_up (
    GstDissolveInput *input, GstClockTimeDiff time, gboolean is_forward);
/* For a live input, whose frames jitter: takes one that overlaps the span. */
GstDissolveInputState gst_dissolve_input_keep_up (
    GstDissolveInput *input, GstClockTimeDiff from, GstClockTimeDiff to);

GstDissolveShownFrame gst_dissolve_input_show (
    GstDissolveInput *input, GstClockTimeDiff time);

G_END_DECLS
