/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The base class can only resume a thread that it has stopped by flushing every
 * input with one seek. So the thread is never left to stop: at the end of a
 * segment, or after an error, it waits here for the next seek. */

#include "play.h"

#include "step.h"

static GstPad *
source_pad (GstDissolveShow *show)
{
  return GST_AGGREGATOR_SRC_PAD (show->element);
}

static void
ensure_stream_start (GstDissolveShow *show)
{
  g_autoptr (GstEvent) sent =
      gst_pad_get_sticky_event (source_pad (show), GST_EVENT_STREAM_START, 0);

  if (!sent) {
    g_autofree gchar *id = g_strdup_printf ("dissolve-%08x", g_random_int ());
    gst_pad_push_event (source_pad (show), gst_event_new_stream_start (id));
  }
}

/* Returns the number that it gave the event, which is the segment's. */
static guint32
push_event (GstDissolveShow *show, GstEvent *event)
{
  g_mutex_lock (&show->lock);
  if (show->segment_seqnum == GST_SEQNUM_INVALID)
    show->segment_seqnum = gst_event_get_seqnum (event);
  const guint32 seqnum = show->segment_seqnum;
  g_mutex_unlock (&show->lock);

  gst_event_set_seqnum (event, seqnum);
  gst_pad_push_event (source_pad (show), event);
  return seqnum;
}

/* The base class would give it the number of an input's segment, not the
 * seek's. */
static void
ensure_segment (GstDissolveShow *show, const GstSegment *segment)
{
  g_mutex_lock (&show->lock);
  const gboolean is_needed = show->needs_segment;
  show->needs_segment = FALSE;
  g_mutex_unlock (&show->lock);

  if (is_needed)
    push_event (show, gst_event_new_segment (segment));
}

/* The base class drops every tag. */
static void
ensure_orientation (GstDissolveShow *show, DissolveOrientation turn)
{
  if (turn == show->told_turn)
    return;

  const gchar *tag = gst_dissolve_orientation_to_tag (turn);
  GST_INFO_OBJECT (show->element, "the output is tagged %s", tag);
  if (gst_pad_push_event (source_pad (show),
          gst_event_new_tag (
              gst_tag_list_new (GST_TAG_IMAGE_ORIENTATION, tag, NULL))))
    show->told_turn = turn;
}

static GstFlowReturn
agree_on_caps (GstDissolveShow *show, gboolean (*negotiate) (GstAggregator *))
{
  GstAggregator *aggregator = GST_AGGREGATOR (show->element);

  /* A flush may have swallowed the one that the base class sends. */
  if (show->has_tried_caps)
    ensure_stream_start (show);
  show->has_tried_caps = TRUE;

  const gboolean is_agreed = negotiate (aggregator);
  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (source_pad (show));

  GST_OBJECT_LOCK (source_pad (show));
  show->needs_caps = GST_PAD_IS_FLUSHING (source_pad (show));
  GST_OBJECT_UNLOCK (source_pad (show));
  if (show->needs_caps)
    return GST_FLOW_FLUSHING;
  if (!is_agreed || !caps || !gst_video_info_from_caps (&show->info, caps)) {
    GST_WARNING_OBJECT (
        aggregator, "downstream takes no caps that can be drawn");
    show->needs_caps = TRUE;
    return GST_FLOW_NOT_NEGOTIATED;
  }
  GST_INFO_OBJECT (aggregator, "output caps are %" GST_PTR_FORMAT, caps);

  g_mutex_lock (&show->lock);
  gst_dissolve_playhead_set_rate (
      &show->playhead, show->info.fps_n, show->info.fps_d);
  const GstClockTime latency =
      gst_dissolve_playhead_frame_duration (&show->playhead);
  g_mutex_unlock (&show->lock);

  gst_aggregator_set_latency (aggregator, latency, latency);
  return GST_FLOW_OK;
}

static gboolean
sync_pad_values (GstElement *element, GstPad *pad, gpointer time)
{
  gst_object_sync_values (GST_OBJECT (pad), *(GstClockTime *) time);
  return TRUE;
}

static GstFlowReturn
push_frame (GstDissolveShow *show, GstDissolveShot *shot)
{
  GstAggregator *aggregator = GST_AGGREGATOR (show->element);
  g_autoptr (GstBufferPool) pool = gst_aggregator_get_buffer_pool (aggregator);
  g_autoptr (GstBuffer) buffer = NULL;

  if (!pool ||
      (!gst_buffer_pool_is_active (pool) &&
          !gst_buffer_pool_set_active (pool, TRUE))) {
    GST_ELEMENT_ERROR (aggregator, RESOURCE, NO_SPACE_LEFT,
        ("The output frames cannot be allocated"), (NULL));
    return GST_FLOW_ERROR;
  }
  GstFlowReturn flow = gst_buffer_pool_acquire_buffer (pool, &buffer, NULL);
  if (flow != GST_FLOW_OK)
    return flow;
  GST_BUFFER_PTS (buffer) = shot->timestamp;
  GST_BUFFER_DURATION (buffer) = shot->duration;

  GST_OBJECT_LOCK (aggregator);
  GST_AGGREGATOR_PAD (source_pad (show))->segment = shot->segment;
  GST_OBJECT_UNLOCK (aggregator);
  gst_element_foreach_sink_pad (
      GST_ELEMENT (aggregator), sync_pad_values, &shot->timestamp);
  gst_aggregator_selected_samples (
      aggregator, shot->timestamp, GST_CLOCK_TIME_NONE, shot->duration, NULL);

  GST_LOG_OBJECT (aggregator, "%" GST_TIME_FORMAT ": sink_%u burns to sink_%u",
      GST_TIME_ARGS (shot->timestamp), shot->a_number, shot->b_number);
  flow = GST_GL_DISSOLVE_TIMELINE_GET_CLASS (aggregator)
             ->draw (show->element, shot, &buffer);
  if (flow != GST_FLOW_OK)
    return flow;
  ensure_segment (show, &shot->segment);
  ensure_orientation (show, shot->orientation);
  return gst_pad_push (source_pad (show), g_steal_pointer (&buffer));
}

/* Passes the flow on to the inputs. Returns FALSE if one has to be told again.
 */
static gboolean
close_inputs (GstDissolveShow *show)
{
  const gboolean may_loop =
      show->halted_by == GST_FLOW_EOS && !show->has_sent_eos;
  gboolean are_closed = TRUE;
  GstDissolveInput *input;

  GST_DISSOLVE_FOR_ALL_INPUTS (input, show) {
    if (!input->is_flushing && !(may_loop && input->is_live)) {
      input->run.is_closed = TRUE;
      are_closed &= gst_gl_dissolve_queue_close (
          gst_dissolve_input_queue (input), show->halted_by);
    }
  }
  return are_closed;
}

/* Returns the message that ends a segment, if that is what has happened. */
static GstMessage *
halt (GstDissolveShow *show, GstFlowReturn flow, gboolean is_at_end)
{
  g_mutex_lock (&show->lock);
  const GstSegment segment = show->playhead.segment;
  /* The flush of a seek is no reason to stop. */
  const gboolean halts = !show->is_seeking &&
      !(flow == GST_FLOW_FLUSHING && show->n_flush_starts > 0);
  const gboolean ends_segment = is_at_end &&
      (segment.flags & GST_SEGMENT_FLAG_SEGMENT) && !show->is_told_to_end;
  const gboolean sends_eos =
      !ends_segment && (flow == GST_FLOW_EOS || flow == GST_FLOW_ERROR);
  if (halts) {
    GST_INFO_OBJECT (show->element, "stopping at %" GST_TIME_FORMAT ": %s",
        GST_TIME_ARGS (segment.position), gst_flow_get_name (flow));
    show->halted_by = flow;
    show->has_sent_eos = sends_eos;
    close_inputs (show);
  }
  g_mutex_unlock (&show->lock);

  if (!halts || !(sends_eos || ends_segment))
    return NULL;
  ensure_stream_start (show);
  if (gst_pad_has_current_caps (source_pad (show)))
    ensure_segment (show, &segment);

  if (sends_eos) {
    push_event (show, gst_event_new_eos ());
    return NULL;
  }

  const gint64 position = (gint64) segment.position;
  GstMessage *message = gst_message_new_segment_done (
      GST_OBJECT (show->element), GST_FORMAT_TIME, position);
  gst_message_set_seqnum (message,
      push_event (
          show, gst_event_new_segment_done (GST_FORMAT_TIME, position)));
  return message;
}

/* The base class puts what start-time-selection chose in the source pad. */
static void
find_origin (GstDissolveShow *show)
{
  GST_OBJECT_LOCK (show->element);
  const GstClockTime origin =
      GST_AGGREGATOR_PAD (source_pad (show))->segment.position;
  GST_OBJECT_UNLOCK (show->element);

  show->has_origin = TRUE;
  if (origin < DISSOLVE_NEVER)
    gst_dissolve_playhead_init (&show->playhead, (GstClockTimeDiff) origin);
}

static void
await_change (GstDissolveShow *show, guint n_changes)
{
  g_mutex_lock (&show->lock);
  /* The base class has events to handle before one of them can be closed. */
  const gboolean is_settled =
      show->halted_by == GST_FLOW_OK || show->is_seeking || close_inputs (show);
  while (is_settled && show->n_changes == n_changes && show->is_running &&
      show->n_flush_starts == 0)
    g_cond_wait (&show->changed, &show->lock);
  g_mutex_unlock (&show->lock);
}

static void
shot_clear (GstDissolveShot *shot)
{
  gst_clear_buffer (&shot->a.buffer);
  gst_clear_buffer (&shot->b.buffer);
  gst_clear_buffer (&shot->matte.buffer);
  g_clear_pointer (&shot->look, gst_dissolve_pad_preset_unref);
  g_clear_pointer (&shot->prospect.look, gst_dissolve_pad_preset_unref);
}

void
gst_dissolve_play (GstDissolveShow *show, gboolean is_late,
    gboolean (*negotiate) (GstAggregator *))
{
  const gboolean is_live = GST_CLOCK_TIME_IS_VALID (
      gst_aggregator_get_latency (GST_AGGREGATOR (show->element)));
  GstDissolveStep step = GST_DISSOLVE_STEP_MEASURE;
  GstDissolveShot shot = { 0 };
  GstFlowReturn flow = GST_FLOW_OK;
  GstMessage *segment_done = NULL;

  g_mutex_lock (&show->lock);
  const guint n_changes = show->n_changes;
  const gboolean had_inputs = show->has_inputs;
  g_mutex_unlock (&show->lock);
  const gboolean has_inputs =
      had_inputs || !gst_dissolve_show_find_missing_input (show);

  g_mutex_lock (&show->output_lock);
  while (flow == GST_FLOW_OK &&
      (step == GST_DISSOLVE_STEP_MEASURE ||
          step == GST_DISSOLVE_STEP_NEGOTIATE)) {
    if (step == GST_DISSOLVE_STEP_MEASURE)
      gst_dissolve_show_measure (show, FALSE);
    else if ((flow = agree_on_caps (show, negotiate)) != GST_FLOW_OK)
      break;

    g_mutex_lock (&show->lock);
    show->is_live = is_live;
    show->has_inputs = has_inputs;
    if (has_inputs && !show->has_origin)
      find_origin (show);
    step = gst_dissolve_step_choose (show, is_late, &shot);
    gst_dissolve_show_unlock (show);
  }

  if (step == GST_DISSOLVE_STEP_DRAW)
    flow = push_frame (show, &shot);
  else if (step == GST_DISSOLVE_STEP_END)
    flow = GST_FLOW_EOS;
  else if (step == GST_DISSOLVE_STEP_FAIL)
    flow = GST_FLOW_ERROR;
  shot_clear (&shot);
  /* A source would report it, but not one that has ended, as a still has. */
  if (flow == GST_FLOW_NOT_NEGOTIATED)
    GST_ELEMENT_ERROR (show->element, STREAM, FORMAT,
        ("What follows the transition does not take its size, rate or format"),
        ("not-negotiated"));
  if (flow != GST_FLOW_OK)
    segment_done = halt (show, flow, step == GST_DISSOLVE_STEP_END);
  g_mutex_unlock (&show->output_lock);

  if (segment_done)
    gst_element_post_message (GST_ELEMENT (show->element), segment_done);
  if (step == GST_DISSOLVE_STEP_AWAIT_CHANGE)
    await_change (show, n_changes);
}
