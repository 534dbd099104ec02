/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* One input of the transition. Its pad's thread feeds it, and the element's
 * thread asks it for the frame at a given input time. The caller holds the
 * stream's lock. Nothing here sends an event or a query. */

#pragma once

#include "pad.h"
#include "queue.h"
#include "seek-tracker.h"
#include "track.h"

G_BEGIN_DECLS

#define GST_DISSOLVE_FLOW_UNTIMED GST_FLOW_CUSTOM_ERROR

/* What the bin adds to an input. All zeros outside the bin. The functions are
 * called with the lock held. */
typedef struct
{
  gdouble (*get_volume) (gpointer data, GstClockTime time);
  /* Stops the input's decoder until the next seek. NULL if it cannot. */
  void (*suspend) (gpointer data);
  gpointer data;
  GstClockTimeDiff still_length;
} GstDissolveInputHooks;

/* Other files may read the members. The input's state is private, in state.h.
 */
typedef struct
{
  GstGLDissolvePad *pad; /* which owns the input */
  GstDissolveInputHooks hooks;
  GstDissolveTrack *track; /* its audio, or NULL */
  GstDissolveStreamInfo stream; /* of the next buffer */
  GstDissolveUpstream upstream;
  GstDissolveTimeline timeline;
  GstDissolveQueue queue;
  guint32 stream_seqnum; /* the same on all branches of a tee */
  guint group_id; /* the same on all of a demuxer's streams */
  guint32 restart_seqnum; /* of the last flush that was not the transition's */
  guint n_flushes;
  GstClockTimeDiff replay_offset; /* it could not go back before this */
  GstClockTimeDiff running_offset; /* the output's running time less its own */
  gboolean was_shown; /* so downstream may hold its buffers */
  gboolean was_still; /* so it is one again after it has been suspended */
  gboolean has_warned; /* for the scheduler */
} GstDissolveInput;

GstDissolveInput *gst_dissolve_input_attach (GstGLDissolvePad *pad);
GstDissolveInput *gst_dissolve_input_of (gpointer pad);
/* `track` may be NULL. The old one is closed. */
void gst_dissolve_input_set_track (
    GstDissolveInput *input, GstDissolveTrack *track);
gboolean gst_dissolve_input_shares_source_with_audio (
    const GstDissolveInput *input);

/* For the pad's thread. */

void gst_dissolve_input_set_active (
    GstDissolveInput *input, gboolean is_active);
/* Waits for room, with `lock` released, and takes the buffer. `latency` and the
 * running time `now` matter only if the input is live. Returns
 * GST_DISSOLVE_FLOW_UNTIMED if there is neither a timestamp nor a frame rate.
 */
GstFlowReturn gst_dissolve_input_push (GstDissolveInput *input,
    GstBuffer *buffer, GMutex *lock, GstClockTime latency, GstClockTime now);
/* Whether the event begins a loop's next iteration before the transition has
 * seen the seek. That happens if an audio branch delivers the seek first. */
gboolean gst_dissolve_input_is_next_iteration (
    const GstDissolveInput *input, GstEvent *event);
/* `seek_seqnum` is that of the output's last seek. */
void gst_dissolve_input_handle_event (
    GstDissolveInput *input, GstEvent *event, guint32 seek_seqnum);

/* For the element's thread. */

typedef struct
{
  GstClockTimeDiff time, until; /* later requests go up to the second */
  gboolean is_forward;
  gboolean is_check; /* of its length, so the frame is not shown */
  gboolean may_replay; /* `time` may start again from the beginning */
  gboolean is_output_live;
  /* The output frame's. */
  GstClockTimeDiff running_start, running_instant, running_end;
} GstDissolveFrameRequest;

/* These return FALSE while they wait for upstream. */

/* Whether a frame has come, or none is to be expected. */
gboolean gst_dissolve_input_is_prerolled (GstDissolveInput *input);
/* Makes the requested frame the current one. */
gboolean gst_dissolve_input_advance (
    GstDissolveInput *input, const GstDissolveFrameRequest *request);

/* Queues that much after the requested time, until the end is not doubtful. */
void gst_dissolve_input_read_ahead (
    GstDissolveInput *input, GstClockTimeDiff span);
/* If reading ahead gets no further, or with `is_late`, this distrusts the end
 * and returns TRUE. */
gboolean gst_dissolve_input_give_up_reading (
    GstDissolveInput *input, gboolean is_late);

/* The current frame with a new reference, unless the pad hides it by now. */
GstDissolveInputFrame gst_dissolve_input_get_frame (GstDissolveInput *input);

/* Drops all further frames, and answers upstream with `flow`. */
void gst_dissolve_input_close (GstDissolveInput *input, GstFlowReturn flow);
/* Closes it, and frees its frames and its decoder. It does nothing until the
 * input's format and length are known. */
void gst_dissolve_input_suspend (GstDissolveInput *input);
/* The application has sent an EOS, so the next one is not the video's end. */
void gst_dissolve_input_expect_eos (GstDissolveInput *input);

/* Whether it has reached its first frame, and is not closed or seeking. */
gboolean gst_dissolve_input_is_playing (const GstDissolveInput *input);
/* Whether what it has, or gets next, may be from the wrong place. */
gboolean gst_dissolve_input_is_seeking (const GstDissolveInput *input);
gboolean gst_dissolve_input_is_flushing (const GstDissolveInput *input);
/* Whether it has no frame for the last requested time, or for any later one. */
gboolean gst_dissolve_input_has_run_out (const GstDissolveInput *input);
/* Whether it ended before its first frame. */
gboolean gst_dissolve_input_is_empty (const GstDissolveInput *input);
/* Whether it is one frame with no rate, which no seek changes. */
gboolean gst_dissolve_input_is_still (const GstDissolveInput *input);

/* For the thread that seeks. */

gboolean gst_dissolve_input_needs_seek (const GstDissolveInput *input);
/* Works out the range and the final flags. Returns the event, or NULL if this
 * seek has already reached upstream through another branch. */
GstEvent *gst_dissolve_input_prepare_seek (
    GstDissolveInput *input, GstDissolveInputSeek *seek);
/* Call these before and after the event is sent. */
void gst_dissolve_input_begin_seek (
    GstDissolveInput *input, const GstDissolveInputSeek *seek);
void gst_dissolve_input_end_seek (
    GstDissolveInput *input, gboolean is_accepted);
/* Whether a flush with this number comes from such a seek. */
gboolean gst_dissolve_input_has_sent (
    const GstDissolveInput *input, guint32 seqnum);
/* The output's seek has this number. Its flush may have come first, through an
 * audio branch, and have been taken for an in-point. */
void gst_dissolve_input_claim_flush (GstDissolveInput *input, guint32 seqnum);
/* The output's seek has failed, so the input must go back. */
void gst_dissolve_input_undo_seek (GstDissolveInput *input);

G_END_DECLS
