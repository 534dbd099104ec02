/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "input.h"

#include "debug.h"
#include "caps/formats.h"

#define GST_CAT_DEFAULT gst_dissolve_transition_debug

/* Containers round timestamps to as much as this. */
#define TIMESTAMP_TOLERANCE ((GstClockTimeDiff) GST_MSECOND)

#define FIRST_RUN_UP (500 * GST_MSECOND)
#define RUN_UP_GROWTH 4

typedef struct
{
  GstClockTimeDiff start, end;
} Span;

void
gst_dissolve_input_reset (GstDissolveInput *input)
{
  gst_clear_buffer (&input->frame.buffer);
  *input = (GstDissolveInput){ input->pad, .landing.stop = DISSOLVE_NEVER };
  gst_video_info_init (&input->stream.video);
  gst_dissolve_footage_init (&input->footage);
}

GstDissolveInput *
gst_dissolve_input_new (GstGLDissolvePad *pad)
{
  GstDissolveInput *input = g_new0 (GstDissolveInput, 1);

  input->pad = gst_object_ref (pad);
  gst_dissolve_input_reset (input);
  return input;
}

void
gst_dissolve_input_free (GstDissolveInput *input)
{
  gst_clear_buffer (&input->frame.buffer);
  gst_object_unref (input->pad);
  g_free (input);
}

gboolean
gst_dissolve_input_is_still (const GstDissolveInput *input)
{
  return input->stream.video.fps_n == 0 && input->run.n_frames == 1 &&
      input->run.has_eos && !input->footage.is_sought;
}

/* A stream's own EOS has the number of its segment. Not every demuxer keeps to
 * that, but those state a duration, and pass no EOS on as it came. */
gboolean
gst_dissolve_input_is_eos_sent (const GstDissolveInput *input, GstEvent *eos)
{
  return input->run.n_frames > 0 &&
      gst_event_get_seqnum (eos) != input->segment_seqnum &&
      input->stream.video.fps_n > 0 && input->footage.duration < 0;
}

gboolean
gst_dissolve_input_begin_flush (
    GstDissolveInput *input, guint32 seqnum, guint32 seek_seqnum)
{
  GstDissolveLanding *landing = &input->landing;
  const gboolean is_ours = landing->is_being_sent ||
      seqnum == landing->seqnum || seqnum == seek_seqnum;

  if (is_ours) {
    /* The same seek also reaches a demuxer along its sound, in the output's
     * time and not the input's. */
    landing->is_overruled = !landing->is_being_sent && landing->has_flushed;
    landing->is_under_way = landing->has_flushed = TRUE;
    gst_dissolve_footage_resume (&input->footage);
  } else {
    if (seqnum != input->foreign_seqnum)
      input->footage_before_flush = input->footage;
    input->foreign_seqnum = seqnum;
    *landing = (GstDissolveLanding){ .stop = DISSOLVE_NEVER };
    gst_dissolve_footage_restart (&input->footage);
  }
  GST_DEBUG_OBJECT (input->pad, "flush %u is %s", seqnum,
      !is_ours                    ? "from elsewhere: the input begins anew"
          : landing->is_overruled ? "of our seek, come another way"
                                  : "of our seek");

  input->is_flushing = TRUE;
  input->flush_seqnum = seqnum;
  input->run = (GstDissolveRun){ .is_waiting = TRUE };
  /* A seek past the last frame, as in a still, brings no other. */
  if (!is_ours)
    gst_clear_buffer (&input->frame.buffer);
  return is_ours;
}

static GstBuffer *
peek (GstDissolveInput *input)
{
  return gst_aggregator_pad_peek_buffer (GST_AGGREGATOR_PAD (input->pad));
}

/* A frame with no timestamp follows the one before it. */
static Span
span_of (GstDissolveInput *input, GstBuffer *buffer)
{
  const GstClockTime duration = GST_BUFFER_DURATION_IS_VALID (buffer)
      ? GST_BUFFER_DURATION (buffer)
      : gst_dissolve_formats_frame_duration (&input->stream.video);
  const GstClockTime timestamp = GST_BUFFER_PTS (buffer);

  if (!GST_CLOCK_TIME_IS_VALID (timestamp))
    return (
        Span){ input->run.end, input->run.end + (GstClockTimeDiff) duration };

  const GstClockTimeDiff one =
      gst_dissolve_footage_place (&input->footage, timestamp);
  const GstClockTimeDiff other =
      gst_dissolve_footage_place (&input->footage, timestamp + duration);
  const Span span = { MIN (one, other), MAX (one, other) };

  /* Running time, which is a live input's own, starts again at a seek. */
  if (input->is_live && input->footage.is_sought) {
    const GstClockTimeDiff start =
        gst_dissolve_running_time (&input->footage.segment, timestamp);
    return (Span){ start, start + span.end - span.start };
  }
  return span;
}

static gboolean
is_untimed (const GstDissolveInput *input, GstBuffer *buffer, Span span)
{
  return !GST_BUFFER_PTS_IS_VALID (buffer) && span.start == span.end &&
      input->run.n_frames > 0;
}

static void
put_on_show (GstDissolveInput *input, GstBuffer *buffer, Span span)
{
  if (input->run.is_head_on_show || gst_dissolve_is_gap (buffer))
    return;

  gst_buffer_replace (&input->frame.buffer, buffer);
  input->frame.stream = input->stream;
  input->frame.serial = gst_util_seqnum_next ();
  input->frame.is_repeat = FALSE;
  input->frame_end = span.end;
  input->run.has_frame = input->run.is_head_on_show = TRUE;
  if (span.start > input->footage.found_end)
    input->footage.found_end = DISSOLVE_NEVER;
}

static void
use_up (GstDissolveInput *input, GstBuffer *buffer, Span span)
{
  if (input->run.has_frame && !input->run.is_head_on_show &&
      !input->frame.is_repeat)
    GST_LOG_OBJECT (input->pad,
        "dropping unseen the frame that ends at %" GST_STIME_FORMAT,
        GST_STIME_ARGS (input->frame_end));

  put_on_show (input, buffer, span);
  input->run.is_head_on_show = FALSE;
  input->run.n_frames += !gst_dissolve_is_gap (buffer);
  input->run.end = span.end;
  gst_gl_dissolve_queue_drop (gst_dissolve_input_queue (input));
}

void
gst_dissolve_input_find_first (GstDissolveInput *input, gboolean skips_gaps)
{
  GstDissolveFootage *footage = &input->footage;
  const gboolean is_at_beginning = !footage->is_sought ||
      (input->landing.start == 0 && footage->segment.rate > 0 &&
          !input->landing.is_overruled);

  while (!footage->has_first && is_at_beginning && !input->is_flushing) {
    g_autoptr (GstBuffer) buffer = peek (input);
    if (!buffer || (gst_dissolve_is_gap (buffer) && !skips_gaps))
      return;

    const Span span = span_of (input, buffer);
    if (gst_dissolve_is_gap (buffer)) {
      use_up (input, buffer, span);
    } else {
      gst_dissolve_footage_begin (footage, GST_BUFFER_PTS (buffer), span.start);
      input->is_measured = FALSE;
      input->has_ever_begun = TRUE;
      GST_INFO_OBJECT (input->pad,
          "first frame at %" GST_STIME_FORMAT
          ", %slive, in %" GST_SEGMENT_FORMAT,
          GST_STIME_ARGS (span.start), input->is_live ? "" : "not ",
          &footage->segment);
    }
  }
}

/* Returns FALSE if there is no further back to go. */
static gboolean
try_further_back (GstDissolveInput *input, const gchar *reason)
{
  GstDissolveLanding *landing = &input->landing;

  if (landing->start == 0 && !landing->is_overruled)
    return FALSE;

  GST_DEBUG_OBJECT (input->pad, "the seek %s", reason);
  landing->is_astray = TRUE;
  if (landing->is_overruled)
    return TRUE;
  if (landing->start <= input->footage.extent.segment_start)
    landing->run_up = DISSOLVE_NEVER;
  else
    landing->run_up = MAX (landing->run_up * RUN_UP_GROWTH, FIRST_RUN_UP);
  return TRUE;
}

/* Checks the first frame after a seek: demuxers overshoot, and decoders leave
 * out a frame that ends before the seek even when no other takes its place. */
static gboolean
has_landed (GstDissolveInput *input, GstBuffer *buffer, Span span,
    GstClockTimeDiff time, gboolean is_forward)
{
  const GstSegment *segment = &input->footage.segment;
  const gboolean is_first = input->footage.has_first &&
      span.start <= input->footage.first + TIMESTAMP_TOLERANCE;

  if (input->landing.is_overruled &&
      (!is_forward || input->landing.stop != DISSOLVE_NEVER ||
          (segment->flags & GST_SEGMENT_FLAG_SEGMENT)))
    return !try_further_back (input, "was overruled");
  if (gst_dissolve_is_gap (buffer) && span.end <= time)
    return TRUE;
  if (is_forward &&
      (gst_dissolve_is_gap (buffer) || (span.start > time && !is_first)) &&
      try_further_back (input, "gave too late a frame"))
    return FALSE;

  input->landing.is_under_way = FALSE;
  input->landing.run_up = 0;
  return TRUE;
}

static GstDissolveInputState
reach_eos (GstDissolveInput *input, GstClockTimeDiff time, gboolean is_forward)
{
  GstDissolveRun *run = &input->run;
  GstDissolveFootage *footage = &input->footage;

  if (run->has_ended)
    return GST_DISSOLVE_INPUT_READY;
  if (input->landing.is_under_way && !run->is_eos_sent &&
      try_further_back (input, "gave no frame"))
    return GST_DISSOLVE_INPUT_ASTRAY;
  if (!is_forward)
    return GST_DISSOLVE_INPUT_READY;
  if (run->n_frames == 0 && run->end == 0 && !footage->is_sought &&
      !input->has_ever_begun && !input->is_live && !run->is_eos_sent)
    return GST_DISSOLVE_INPUT_EMPTY;
  input->landing.is_under_way = FALSE;

  /* A stop that was asked for says nothing of where the input ends. */
  if (input->landing.stop != DISSOLVE_NEVER && !run->is_eos_sent) {
    input->landing.is_astray = time >= input->landing.stop;
    return input->landing.is_astray ? GST_DISSOLVE_INPUT_ASTRAY
                                    : GST_DISSOLVE_INPUT_READY;
  }

  GST_INFO_OBJECT (input->pad,
      "ended at %" GST_STIME_FORMAT "; its last frame is held",
      GST_STIME_ARGS (run->end));
  run->has_ended = TRUE;
  if (run->n_frames > 0 && !run->is_eos_sent)
    footage->found_end = run->end;
  return GST_DISSOLVE_INPUT_READY;
}

GstDissolveInputState
gst_dissolve_input_catch_up (
    GstDissolveInput *input, GstClockTimeDiff time, gboolean is_forward)
{
  if (input->is_flushing)
    return GST_DISSOLVE_INPUT_FLUSHING;
  if (input->landing.is_astray)
    return GST_DISSOLVE_INPUT_ASTRAY;

  /* Until its turn comes, its first frame stands in. */
  input->run.is_waiting = time < input->footage.first;
  time = MAX (time, input->footage.first);

  for (;;) {
    g_autoptr (GstBuffer) buffer = peek (input);
    if (!buffer)
      return input->run.has_eos ? reach_eos (input, time, is_forward)
                                : GST_DISSOLVE_INPUT_NEEDS_DATA;

    const Span span = span_of (input, buffer);
    if (is_untimed (input, buffer, span))
      return GST_DISSOLVE_INPUT_UNTIMED;
    if (input->landing.is_under_way &&
        !has_landed (input, buffer, span, time, is_forward))
      return GST_DISSOLVE_INPUT_ASTRAY;

    if (is_forward ? span.end > time : span.start <= time) {
      if (span.start <= time || !input->run.has_frame)
        put_on_show (input, buffer, span);
      return GST_DISSOLVE_INPUT_READY;
    }
    use_up (input, buffer, span);
  }
}

GstDissolveInputState
gst_dissolve_input_keep_up (
    GstDissolveInput *input, GstClockTimeDiff from, GstClockTimeDiff to)
{
  if (input->is_flushing)
    return GST_DISSOLVE_INPUT_FLUSHING;
  input->run.is_waiting = input->landing.is_under_way =
      input->landing.is_astray = FALSE;

  for (;;) {
    g_autoptr (GstBuffer) buffer = peek (input);
    const gboolean is_covered = input->run.end > from;

    if (!buffer && input->run.has_eos)
      return reach_eos (input, from, TRUE);
    if (!buffer)
      return is_covered ? GST_DISSOLVE_INPUT_READY
                        : GST_DISSOLVE_INPUT_NEEDS_DATA;

    const Span span = span_of (input, buffer);
    if (is_untimed (input, buffer, span))
      return GST_DISSOLVE_INPUT_UNTIMED;
    /* One frame for each of the output's, unless there are more to choose from.
     */
    if (span.start >= to || (is_covered && input->run.taken_for == to))
      return GST_DISSOLVE_INPUT_READY;
    use_up (input, buffer, span);
    input->run.taken_for = to;
  }
}

GstDissolveShownFrame
gst_dissolve_input_show (GstDissolveInput *input, GstClockTimeDiff time)
{
  const GstDissolvePadSettings settings =
      gst_gl_dissolve_pad_get_settings (input->pad);
  const GstClockTimeDiff age = time - input->frame_end;
  GstDissolveShownFrame frame = input->frame;

  if (!frame.buffer)
    return (GstDissolveShownFrame){ 0 };
  if (age >= 0) {
    const gboolean is_held = input->run.has_eos
        ? settings.repeats_after_eos
        : (GstClockTime) age <= settings.longest_repeat;

    GST_LOG_OBJECT (input->pad,
        "%s a frame that ended %" GST_STIME_FORMAT " ago",
        is_held ? "holding" : "hiding", GST_STIME_ARGS (age));
    if (!is_held)
      return (GstDissolveShownFrame){ 0 };
  }

  input->frame.is_repeat = TRUE;
  frame.fit = settings.fit;
  frame.is_held = age >= 0 && !input->is_live;
  gst_buffer_ref (frame.buffer);
  return frame;
}
