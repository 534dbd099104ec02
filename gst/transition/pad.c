/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* GstVideoAggregator shows the first queued frame that overlaps an output
 * frame. Between unequal frame rates that depends on which frames it has used
 * up, so a seek would give other frames than playing through. Dropping what is
 * over by the slot's instant, and shifting the rest so that only a frame that
 * has begun by then overlaps, makes the choice depend on time alone. */

#include "pad.h"

#include "formats.h"
#include "seek.h"

struct _GstGLDissolvePad
{
  GstVideoAggregatorPad parent;

  gulong peer_probe;

  GMutex lock;
  gboolean is_retired;
  gboolean is_live;
  GstVideoInfo info; /* of the buffer at the head of the queue */
  GstSegment segment; /* as upstream sent it */
  gint64 first_time; /* its stream time at running time 0, before any seek */
  GstClockTime delay, requested_delay;
  GstClockTimeDiff offset; /* from upstream's running time to the output's */
  gboolean is_seeking;

  /* These start afresh at a flush. */
  gboolean was_sought;
  GstClockTime sought_time; /* the stream time that upstream resumed from */
  gboolean has_begun;
  GstClockTimeDiff end; /* of the latest frame, in the output's running time */
  GstBuffer *base_buffer;
  GstDissolveShownFrame frame;
};

#define gst_gl_dissolve_pad_parent_class parent_class
G_DEFINE_TYPE (
    GstGLDissolvePad, gst_gl_dissolve_pad, GST_TYPE_VIDEO_AGGREGATOR_PAD);

#define HOLD_LOCK(pad) \
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = \
      g_mutex_locker_new (&(pad)->lock)

void
gst_gl_dissolve_pad_set_info (GstGLDissolvePad *pad, const GstVideoInfo *info)
{
  HOLD_LOCK (pad);

  pad->info = *info;
}

gboolean
gst_gl_dissolve_pad_get_info (GstGLDissolvePad *pad, GstVideoInfo *info)
{
  HOLD_LOCK (pad);

  *info = pad->frame.buffer ? pad->frame.info : pad->info;
  return info->width > 0;
}

void
gst_gl_dissolve_pad_set_segment (
    GstGLDissolvePad *pad, const GstSegment *segment)
{
  g_autoptr (GstQuery) latency = gst_query_new_latency ();
  gboolean is_live = FALSE;

  if (gst_pad_peer_query (GST_PAD (pad), latency))
    gst_query_parse_latency (latency, &is_live, NULL, NULL);

  HOLD_LOCK (pad);
  pad->is_live = is_live;
  pad->segment = *segment;
  if (pad->was_sought && !GST_CLOCK_TIME_IS_VALID (pad->sought_time))
    pad->sought_time = gst_dissolve_segment_origin (segment);
  if (!pad->was_sought && !pad->has_begun)
    pad->first_time = MAX (GST_CLOCK_DIFF (segment->base, segment->time), 0);
}

GstClockTime
gst_gl_dissolve_pad_request_delay (GstGLDissolvePad *pad, GstClockTime delay)
{
  HOLD_LOCK (pad);

  pad->requested_delay = pad->is_live ? 0 : delay;
  if (!pad->has_begun)
    pad->delay = pad->requested_delay;
  return pad->delay;
}

static gboolean
is_gap (GstBuffer *buffer)
{
  return GST_BUFFER_FLAG_IS_SET (buffer, GST_BUFFER_FLAG_GAP) &&
      gst_buffer_n_memory (buffer) == 0;
}

static void
set_frame (GstGLDissolvePad *pad, GstBuffer *buffer)
{
  if (buffer == pad->frame.buffer || (buffer && is_gap (buffer)))
    return;

  gst_buffer_replace (&pad->frame.buffer, buffer);
  pad->frame.info = pad->info;
  pad->frame.is_repeat = FALSE;
}

static GstClockTimeDiff
output_running_time (const GstGLDissolvePad *pad, GstClockTime position)
{
  GstClockTime time = 0;
  const gint sign = gst_segment_to_running_time_full (
      &pad->segment, GST_FORMAT_TIME, position, &time);

  return sign * (GstClockTimeDiff) time + pad->offset;
}

static GstClockTimeDiff
end_of (const GstGLDissolvePad *pad, const GstBuffer *buffer)
{
  const GstClockTime duration = GST_BUFFER_DURATION_IS_VALID (buffer)
      ? GST_BUFFER_DURATION (buffer)
      : gst_dissolve_formats_frame_duration (&pad->info);

  return output_running_time (
      pad, GST_BUFFER_PTS (buffer) + (pad->segment.rate > 0 ? duration : 0));
}

static void
place_on_timeline (GstGLDissolvePad *pad, const GstDissolveSlot *slot)
{
  GstClockTimeDiff lateness = (GstClockTimeDiff) pad->delay;

  /* After a seek, upstream resumed from near the place asked for, not at it. */
  if (GST_CLOCK_TIME_IS_VALID (pad->sought_time))
    lateness += GST_CLOCK_DIFF (
        gst_dissolve_segment_origin (&slot->segment) + pad->first_time,
        pad->sought_time);
  pad->offset = (GstClockTimeDiff) ((gdouble) lateness / slot->segment.rate);

  GstSegment shifted = pad->segment;
  if (!pad->is_live)
    gst_dissolve_segment_shift (
        &shifted, pad->offset + slot->end - slot->instant - 1);

  GST_OBJECT_LOCK (pad);
  GST_AGGREGATOR_PAD (pad)->segment = shifted;
  GST_OBJECT_UNLOCK (pad);
}

GstDissolveInputState
gst_gl_dissolve_pad_catch_up (
    GstGLDissolvePad *pad, const GstDissolveSlot *slot)
{
  GstAggregatorPad *queue = GST_AGGREGATOR_PAD (pad);
  HOLD_LOCK (pad);

  if (pad->is_retired)
    return GST_DISSOLVE_INPUT_ENDED;
  if (pad->segment.format != GST_FORMAT_TIME)
    return gst_aggregator_pad_is_eos (queue) ? GST_DISSOLVE_INPUT_EMPTY
                                             : GST_DISSOLVE_INPUT_NEEDS_DATA;
  place_on_timeline (pad, slot);

  for (;;) {
    g_autoptr (GstBuffer) buffer = gst_aggregator_pad_peek_buffer (queue);
    if (!buffer)
      break;
    if (!GST_BUFFER_PTS_IS_VALID (buffer))
      return GST_DISSOLVE_INPUT_UNTIMED;

    const GstClockTimeDiff end = end_of (pad, buffer);
    const gboolean is_over = !pad->is_live && end <= slot->instant;

    /* Until a frame is due, the first to come stands in for it. */
    if (is_over || !(pad->has_begun || pad->is_live))
      set_frame (pad, buffer);
    if (!is_over)
      return GST_DISSOLVE_INPUT_READY;

    pad->has_begun = TRUE;
    pad->end = end;
    gst_aggregator_pad_drop_buffer (queue);
  }

  if (!gst_aggregator_pad_is_eos (queue))
    return pad->is_live ? GST_DISSOLVE_INPUT_READY
                        : GST_DISSOLVE_INPUT_NEEDS_DATA;
  if (!pad->has_begun && !pad->was_sought && !pad->is_live)
    return GST_DISSOLVE_INPUT_EMPTY;
  return pad->end <= slot->instant ? GST_DISSOLVE_INPUT_ENDED
                                   : GST_DISSOLVE_INPUT_READY;
}

void
gst_gl_dissolve_pad_follow_base (GstGLDissolvePad *pad)
{
  HOLD_LOCK (pad);

  if (pad->is_retired)
    return;

  GstBuffer *buffer = gst_video_aggregator_pad_get_current_buffer (
      GST_VIDEO_AGGREGATOR_PAD (pad));
  if (!gst_buffer_replace (&pad->base_buffer, buffer))
    return;

  set_frame (pad, buffer);
  if (buffer) {
    pad->has_begun = TRUE;
    pad->end = end_of (pad, buffer);
  }
}

GstDissolveShownFrame
gst_gl_dissolve_pad_show (GstGLDissolvePad *pad)
{
  HOLD_LOCK (pad);
  const GstDissolveShownFrame frame = pad->frame;

  if (frame.buffer)
    gst_buffer_ref (frame.buffer);
  pad->frame.is_repeat = TRUE;
  return frame;
}

static void
start_afresh (GstGLDissolvePad *pad)
{
  pad->was_sought = pad->is_seeking;
  pad->is_seeking = FALSE;
  pad->sought_time = GST_CLOCK_TIME_NONE;
  pad->has_begun = FALSE;
  pad->end = 0;
  gst_clear_buffer (&pad->base_buffer);

  /* A seek past the input's last frame, as in a still, brings no other. */
  if (!pad->was_sought)
    gst_clear_buffer (&pad->frame.buffer);
}

void
gst_gl_dissolve_pad_retire (GstGLDissolvePad *pad)
{
  HOLD_LOCK (pad);

  pad->is_retired = TRUE;
  pad->is_seeking = FALSE;
  start_afresh (pad);
}

static GstFlowReturn
gst_gl_dissolve_pad_flush (GstAggregatorPad *queue, GstAggregator *aggregator)
{
  GstGLDissolvePad *pad = GST_GL_DISSOLVE_PAD (queue);
  HOLD_LOCK (pad);

  start_afresh (pad);
  return GST_AGGREGATOR_PAD_CLASS (parent_class)->flush (queue, aggregator);
}

static GstEvent *
translate_seek (GstGLDissolvePad *pad, GstEvent *seek)
{
  gint64 duration = -1;

  gst_pad_peer_query_duration (GST_PAD (pad), GST_FORMAT_TIME, &duration);

  HOLD_LOCK (pad);
  pad->is_seeking = TRUE;
  return gst_dissolve_seek_for_input (
      seek, pad->requested_delay, pad->first_time, duration);
}

/* The base class hands events straight to the peer, so this is the only place
 * where they can be put into the input's own time. */
static GstPadProbeReturn
translate_upstream_event (
    GstPad *peer, GstPadProbeInfo *probe, gpointer user_data)
{
  GstGLDissolvePad *pad = user_data;
  GstEvent *event = probe->data;

  if (gst_dissolve_is_supported_seek (event)) {
    probe->data = translate_seek (pad, event);
    gst_event_unref (event);
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_QOS) {
    HOLD_LOCK (pad);

    /* An input that is still waiting for its turn cannot be late. */
    probe->data = event = gst_event_make_writable (event);
    gst_event_set_running_time_offset (
        event, gst_event_get_running_time_offset (event) - pad->offset);
    if (!pad->has_begun)
      return GST_PAD_PROBE_DROP;
  }
  return GST_PAD_PROBE_OK;
}

static void
gst_gl_dissolve_pad_linked (GstPad *pad, GstPad *peer)
{
  GST_GL_DISSOLVE_PAD (pad)->peer_probe =
      gst_pad_add_probe (peer, GST_PAD_PROBE_TYPE_EVENT_UPSTREAM,
          translate_upstream_event, gst_object_ref (pad), gst_object_unref);
}

static void
gst_gl_dissolve_pad_unlinked (GstPad *pad, GstPad *peer)
{
  gst_pad_remove_probe (peer, GST_GL_DISSOLVE_PAD (pad)->peer_probe);
}

static void
gst_gl_dissolve_pad_finalize (GObject *object)
{
  GstGLDissolvePad *pad = GST_GL_DISSOLVE_PAD (object);

  gst_gl_dissolve_pad_retire (pad);
  g_mutex_clear (&pad->lock);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
gst_gl_dissolve_pad_class_init (GstGLDissolvePadClass *klass)
{
  GstVideoAggregatorPadClass *video_class =
      GST_VIDEO_AGGREGATOR_PAD_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gst_gl_dissolve_pad_finalize;
  GST_PAD_CLASS (klass)->linked = gst_gl_dissolve_pad_linked;
  GST_PAD_CLASS (klass)->unlinked = gst_gl_dissolve_pad_unlinked;
  GST_AGGREGATOR_PAD_CLASS (klass)->flush = gst_gl_dissolve_pad_flush;

  /* The default would map each frame, and so download it. */
  video_class->prepare_frame = NULL;
  video_class->clean_frame = NULL;
}

static void
gst_gl_dissolve_pad_init (GstGLDissolvePad *pad)
{
  g_mutex_init (&pad->lock);
  gst_video_info_init (&pad->info);
  gst_segment_init (&pad->segment, GST_FORMAT_UNDEFINED);
  start_afresh (pad);
}
