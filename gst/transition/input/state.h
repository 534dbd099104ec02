/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* An input's state machine. Only the files that implement input.h include this.
 */

#pragma once

#include "debug.h"
#include "input.h"

G_BEGIN_DECLS

#define GST_CAT_DEFAULT gst_dissolve_transition_debug
#define NEVER DISSOLVE_NEVER

typedef enum
{
  STOPPED, /* the pad is not active */
  PLAYING,
  READING_AHEAD, /* playing, with a long queue */
  IN_GAP, /* playing, with gap events in place of frames */
  NEEDS_SEEK, /* its frames are from the wrong place */
  FLUSHING,
  DISCARDING, /* until the segment of a seek that does not flush */
  PREROLLING, /* until the first frame after a seek has been checked */
  CLOSED, /* no more frames are wanted */
} State;

#define BIT(state) (1U << (state))
#define FLOWING (BIT (PLAYING) | BIT (READING_AHEAD) | BIT (IN_GAP))
#define OPEN (FLOWING | BIT (PREROLLING))
#define ACTIVE (~BIT (STOPPED))

typedef struct
{
  GstDissolveInput shared;

  State state;
  GCond changed;
  GstFlowReturn closed_flow;
  gboolean has_begun; /* it has ever had a frame */
  gboolean expects_eos, is_suspended;

  GstDissolveFrameRequest request; /* the latest */
  gint64 starved_since; /* a monotonic time, or 0 */
  GstClockTimeDiff read_ahead_span;
  gboolean is_rewinding;

  GstDissolveSeekTracker seeks;
  GstDissolveTimeline timeline_before_restart;
} Input;

#define PRIVATE(input) ((Input *) (input))

static inline gboolean
is_in (const GstDissolveInput *input, guint mask)
{
  return (BIT (PRIVATE (input)->state) & mask) != 0;
}

void gst_dissolve_input_set_state (GstDissolveInput *input, State state);
/* The input begins anew with whatever comes next. */
void gst_dissolve_input_restart (GstDissolveInput *input);
gboolean gst_dissolve_input_has_read_too_much (const GstDissolveInput *input);
GstClockTimeDiff gst_dissolve_input_get_seek_stop (
    const GstDissolveInput *input);
void gst_dissolve_input_set_end (GstDissolveInput *input, GstClockTimeDiff end);
/* Forgets the old segment, for the seek that the tracker has as applied. */
void gst_dissolve_input_apply_seek (GstDissolveInput *input);
void gst_dissolve_input_request_seek (
    GstDissolveInput *input, const gchar *reason);

G_END_DECLS
