/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "queue.h"

#include "caps/formats.h"
#include "debug.h"

#define GST_CAT_DEFAULT gst_dissolve_transition_debug

/* More than a live source's jitter. */
#define MAX_JUMP ((GstClockTimeDiff) GST_SECOND)
/* Bounds a live queue whose timestamps stand still. */
#define MAX_LIVE_FRAME_RATE 240

static void
frame_free (gpointer data)
{
  GstDissolveInputFrame *frame = data;

  gst_buffer_unref (frame->buffer);
  g_free (frame);
}

void
gst_dissolve_queue_drop (GstDissolveQueue *queue)
{
  g_queue_clear_full (&queue->frames, frame_free);
}

void
gst_dissolve_queue_flush (GstDissolveQueue *queue)
{
  gst_dissolve_queue_drop (queue);
  *queue =
      (GstDissolveQueue){ .current = queue->current, .first = queue->first };
}

void
gst_dissolve_queue_clear (GstDissolveQueue *queue)
{
  gst_dissolve_queue_drop (queue);
  gst_clear_buffer (&queue->current.buffer);
  gst_clear_buffer (&queue->first.buffer);
  *queue = (GstDissolveQueue){ 0 };
}

void
gst_dissolve_queue_push (GstDissolveQueue *queue, GstDissolveInputFrame *frame)
{
  frame->serial = gst_util_seqnum_next ();
  g_queue_push_tail (&queue->frames, g_memdup2 (frame, sizeof *frame));
  queue->n_pushed++;
  queue->last_start = frame->start;
  queue->last_end = frame->end;
  queue->gap_end = 0;
}

/* After a jump the frames go on from where the clock says that they should be,
 * until their own timestamps are right again. */
static void
correct_jump (
    GstDissolveQueue *queue, GstClockTimeDiff stamp, GstClockTimeDiff now)
{
  const GstClockTimeDiff start = stamp + queue->correction;
  GstClockTimeDiff expected =
      queue->last_start + now - (GstClockTimeDiff) queue->last_arrival;

  if (start < queue->last_start - MAX_JUMP)
    expected = MIN (expected, now);
  else if (start <= MAX (MAX (expected, now), queue->last_end) + MAX_JUMP)
    return;

  queue->correction = ABS (stamp - expected) <= MAX_JUMP ? 0 : expected - stamp;
  GST_WARNING ("live timestamps jump to %" GST_STIME_FORMAT
               ", and are corrected by %" GST_STIME_FORMAT,
      GST_STIME_ARGS (stamp), GST_STIME_ARGS (queue->correction));
}

void
gst_dissolve_queue_push_live (
    GstDissolveQueue *queue, GstDissolveInputFrame *frame, GstClockTime now)
{
  if (queue->last_arrival > 0 && now > 0)
    correct_jump (queue, frame->start, (GstClockTimeDiff) now);
  queue->last_arrival = now;
  frame->start += queue->correction;
  frame->end += queue->correction;

  /* A frame that was stamped too late would block those behind it. */
  for (GstDissolveInputFrame *last;
       (last = g_queue_peek_tail (&queue->frames)) &&
       last->start > frame->start;)
    frame_free (g_queue_pop_tail (&queue->frames));
  gst_dissolve_queue_push (queue, frame);
}

static GstDissolveInputFrame *
peek (const GstDissolveQueue *queue)
{
  return queue->frames.head ? queue->frames.head->data : NULL;
}

const GstDissolveInputFrame *
gst_dissolve_queue_peek_earliest (const GstDissolveQueue *queue)
{
  return queue->current.buffer ? &queue->current : peek (queue);
}

gboolean
gst_dissolve_queue_spans (const GstDissolveQueue *queue, GstClockTime latency)
{
  return queue->frames.length > 1 &&
      (queue->last_start - peek (queue)->start > (GstClockTimeDiff) latency ||
          queue->frames.length - 1 >
              gst_util_uint64_scale (latency, MAX_LIVE_FRAME_RATE, GST_SECOND));
}

/* A frame lasts until the next one starts. Its duration only saves waiting for
 * that one, and is often wrong at a variable frame rate. So a duration counts
 * only if it is close to the step before it. */
static void
pop (GstDissolveQueue *queue)
{
  g_autofree GstDissolveInputFrame *frame = g_queue_pop_head (&queue->frames);
  const GstClockTimeDiff step = queue->n_popped > 0
      ? frame->start - queue->current.start
      : (GstClockTimeDiff) gst_dissolve_formats_frame_duration (
            &frame->stream.video);
  const gboolean is_plausible =
      step <= 0 || frame->end - frame->start <= step + step / 2;

  if (queue->n_popped > 0 && !queue->current.is_repeat)
    GST_LOG ("dropping the frame at %" GST_STIME_FORMAT " unseen",
        GST_STIME_ARGS (queue->current.start));
  gst_clear_buffer (&queue->current.buffer);
  queue->current = *frame;
  queue->covered_until = is_plausible ? frame->end : frame->start;
  queue->n_popped++;
}

gboolean
gst_dissolve_queue_advance (
    GstDissolveQueue *queue, GstClockTimeDiff time, gboolean is_forward)
{
  for (;; pop (queue)) {
    const GstDissolveInputFrame *next = peek (queue);

    if (queue->n_popped > 0 &&
        (is_forward
                ? queue->covered_until > time || (next && next->start > time)
                : queue->current.start <= time))
      return TRUE;
    if (!next)
      return FALSE;
  }
}

gboolean
gst_dissolve_queue_advance_live (
    GstDissolveQueue *queue, GstClockTimeDiff from, GstClockTimeDiff to)
{
  for (;; pop (queue), queue->popped_for = to) {
    const GstDissolveInputFrame *next = peek (queue);
    const gboolean is_covered =
        queue->n_popped > 0 && queue->current.end > from;

    if (!next)
      return is_covered;
    /* One frame for each of the output's, unless the input is behind. */
    if (next->start >= to || (is_covered && queue->popped_for == to))
      return TRUE;
  }
}

void
gst_dissolve_queue_keep_first (GstDissolveQueue *queue)
{
  if (queue->first.buffer || queue->n_popped > 0 || !peek (queue))
    return;
  queue->first = *peek (queue);
  gst_buffer_ref (queue->first.buffer);
}

void
gst_dissolve_queue_foreach_buffer (GstDissolveQueue *queue,
    void (*func) (GstBuffer **buffer, gpointer data), gpointer data)
{
  for (GList *item = queue->frames.head; item; item = item->next)
    func (&((GstDissolveInputFrame *) item->data)->buffer, data);
  if (queue->current.buffer)
    func (&queue->current.buffer, data);
  if (queue->first.buffer)
    func (&queue->first.buffer, data);
}
