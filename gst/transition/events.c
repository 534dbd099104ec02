/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "events.h"

#include "seek.h"

static GstAggregatorClass *parent_class;

static gboolean
start_flush (GstAggregator *aggregator, GstAggregatorPad *pad, GstEvent *event)
{
  GstDissolveShow *show = gst_dissolve_show_of (aggregator);

  g_mutex_lock (&show->lock);
  GstDissolveInput *input = gst_dissolve_show_find_input (show, pad);
  const gboolean is_ours = input &&
      gst_dissolve_input_begin_flush (
          input, gst_event_get_seqnum (event), show->seek_seqnum);
  show->is_flush_ours = is_ours;
  show->n_flush_starts++;
  if (input == show->scout)
    show->scout = NULL;
  gst_dissolve_show_wake (show);
  g_mutex_unlock (&show->lock);

  GST_OBJECT_LOCK (aggregator);
  const gboolean is_alone = GST_ELEMENT (aggregator)->numsinkpads == 1;
  GST_OBJECT_UNLOCK (aggregator);

  /* The base class flushes the output when all its pads have had a flush of one
   * number. These flushes only move the inputs, and stop here. */
  if (is_ours && !is_alone) {
    event = gst_event_make_writable (event);
    gst_event_set_seqnum (event, gst_util_seqnum_next ());
  }
  const gboolean result = parent_class->sink_event (aggregator, pad, event);
  gst_gl_dissolve_queue_begin_flush (GST_GL_DISSOLVE_QUEUE (pad));

  g_mutex_lock (&show->lock);
  show->n_flush_starts--;
  g_mutex_unlock (&show->lock);
  return result;
}

static gboolean
stop_flush (GstAggregator *aggregator, GstAggregatorPad *pad, GstEvent *event)
{
  GstDissolveShow *show = gst_dissolve_show_of (aggregator);

  gst_gl_dissolve_queue_end_flush (GST_GL_DISSOLVE_QUEUE (pad));
  const gboolean result = parent_class->sink_event (aggregator, pad, event);

  g_mutex_lock (&show->lock);
  GstDissolveInput *input = gst_dissolve_show_find_input (show, pad);
  if (input) {
    input->is_flushing = FALSE;
    input->run = (GstDissolveRun){ .is_waiting = TRUE };
  }
  gst_dissolve_show_wake (show);
  g_mutex_unlock (&show->lock);
  return result;
}

/* The base class has flushed the output, as all its pads were flushed at once.
 */
static GstFlowReturn
flush (GstAggregator *aggregator)
{
  GstDissolveShow *show = gst_dissolve_show_of (aggregator);
  GstDissolvePlayhead *playhead = &show->playhead;

  GST_GL_DISSOLVE_TIMELINE_GET_CLASS (aggregator)->jump (show->element);
  g_mutex_lock (&show->lock);
  if (show->is_flush_ours) {
    gst_dissolve_playhead_resume (playhead);
  } else {
    const GstDissolvePlayhead old = *playhead;

    GST_INFO_OBJECT (
        aggregator, "all inputs were flushed, so the output begins anew");
    gst_dissolve_playhead_init (playhead, 0);
    gst_dissolve_playhead_set_rate (playhead, old.fps_n, old.fps_d);
    dissolve_schedule_seek (&show->schedule, 0);
    show->segment_seqnum = GST_SEQNUM_INVALID;
    show->seek_flags = GST_SEEK_FLAG_NONE;
  }
  gst_dissolve_show_restart (show);
  g_mutex_unlock (&show->lock);
  return GST_FLOW_OK;
}

static gboolean
is_peer_live (GstPad *pad)
{
  g_autoptr (GstQuery) latency = gst_query_new_latency ();
  gboolean is_live = FALSE;

  if (gst_pad_peer_query (pad, latency))
    gst_query_parse_latency (latency, &is_live, NULL, NULL);
  return is_live;
}

static gboolean
note_segment (GstDissolveShow *show, GstPad *pad, GstEvent *event)
{
  const GstSegment *segment = NULL;

  gst_event_parse_segment (event, &segment);
  GST_DEBUG_OBJECT (pad, "%" GST_SEGMENT_FORMAT, segment);
  if (segment->format != GST_FORMAT_TIME) {
    GST_ELEMENT_ERROR (show->element, STREAM, FORMAT,
        ("The input on %s is not timed video", GST_PAD_NAME (pad)),
        ("Its segment is in %s. Add a parser or imagefreeze.",
            gst_format_get_name (segment->format)));
    return FALSE;
  }

  const gboolean is_live = is_peer_live (pad);
  gst_gl_dissolve_queue_set_live (GST_GL_DISSOLVE_QUEUE (pad), is_live);

  g_mutex_lock (&show->lock);
  GstDissolveInput *input = gst_dissolve_show_find_input (show, pad);
  if (input) {
    input->is_live = is_live;
    input->is_measured = FALSE;
    input->footage.segment = *segment;
    input->segment_seqnum = gst_event_get_seqnum (event);
    gst_dissolve_footage_set_pad_offset (
        &input->footage, gst_pad_get_offset (pad));
  }
  g_mutex_unlock (&show->lock);
  return TRUE;
}

static gboolean
note_event (GstDissolveShow *show, GstPad *pad, GstEvent *event)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&show->lock);
  GstDissolveInput *input = gst_dissolve_show_find_input (show, pad);
  GstCaps *caps = NULL;

  switch (input ? GST_EVENT_TYPE (event) : GST_EVENT_UNKNOWN) {
    case GST_EVENT_STREAM_START:
      if (gst_dissolve_starts_another_stream (&input->stream_id_hash, event))
        input->stream.orientation = 0;
      input->stream_seqnum = gst_event_get_seqnum (event);
      if (input->run.has_eos)
        input->footage.found_end = DISSOLVE_NEVER;
      input->run.has_eos = input->run.has_ended = FALSE;
      return TRUE;
    case GST_EVENT_TAG:
      gst_dissolve_orientation_from_tags (&input->stream.orientation, event);
      return TRUE;
    case GST_EVENT_CAPS:
      gst_event_parse_caps (event, &caps);
      GST_INFO_OBJECT (pad, "caps are %" GST_PTR_FORMAT, caps);
      return gst_dissolve_stream_info_set_caps (&input->stream, caps);
    case GST_EVENT_EOS:
      input->run.has_eos = TRUE;
      input->run.is_eos_sent = gst_dissolve_input_is_eos_sent (input, event);
      return TRUE;
    default:
      return TRUE;
  }
}

static gboolean
handle_in_order (
    GstAggregator *aggregator, GstAggregatorPad *pad, GstEvent *event)
{
  GstDissolveShow *show = gst_dissolve_show_of (aggregator);

  if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT
          ? note_segment (show, GST_PAD (pad), event)
          : note_event (show, GST_PAD (pad), event))
    return parent_class->sink_event (aggregator, pad, event);
  gst_event_unref (event);
  return FALSE;
}

static gboolean
must_not_outlive_flush (GstEvent *event)
{
  return GST_EVENT_TYPE (event) == GST_EVENT_EOS ||
      GST_EVENT_TYPE (event) == GST_EVENT_GAP;
}

static gboolean
sink_event (GstAggregator *aggregator, GstAggregatorPad *pad, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_START)
    return start_flush (aggregator, pad, event);
  if (GST_EVENT_TYPE (event) == GST_EVENT_FLUSH_STOP)
    return stop_flush (aggregator, pad, event);
  if (must_not_outlive_flush (event))
    return gst_gl_dissolve_queue_handle_event (
        GST_GL_DISSOLVE_QUEUE (pad), aggregator, event, handle_in_order);
  return handle_in_order (aggregator, pad, event);
}

static GstFlowReturn
sink_event_pre_queue (
    GstAggregator *aggregator, GstAggregatorPad *pad, GstEvent *event)
{
  GstDissolveShow *show = gst_dissolve_show_of (aggregator);

  if (must_not_outlive_flush (event))
    gst_gl_dissolve_queue_note_event (GST_GL_DISSOLVE_QUEUE (pad), event);
  const GstFlowReturn flow =
      parent_class->sink_event_pre_queue (aggregator, pad, event);

  g_mutex_lock (&show->lock);
  gst_dissolve_show_wake (show);
  g_mutex_unlock (&show->lock);
  return flow;
}

/* An input that is not on its way to the screen cannot be late. */
static gboolean
pass_qos_on (GstElement *element, GstPad *pad, gpointer event)
{
  GstDissolveShow *show = gst_dissolve_show_of (element);

  g_mutex_lock (&show->lock);
  const GstDissolveInput *input = gst_dissolve_show_find_input (show, pad);
  const gboolean is_playing = input && input->run.has_frame &&
      !input->run.is_waiting && !input->run.is_closed && input != show->scout;
  const GstClockTimeDiff lag = is_playing ? input->run.running_lag : 0;
  g_mutex_unlock (&show->lock);

  if (is_playing) {
    GstEvent *shifted = gst_event_copy (event);

    gst_event_set_running_time_offset (
        shifted, gst_event_get_running_time_offset (shifted) - lag);
    gst_pad_push_event (pad, shifted);
  }
  return TRUE;
}

static gboolean
src_event (GstAggregator *aggregator, GstEvent *event)
{
  GstDissolveShow *show = gst_dissolve_show_of (aggregator);

  if (GST_EVENT_TYPE (event) != GST_EVENT_SEEK &&
      GST_EVENT_TYPE (event) != GST_EVENT_QOS)
    return parent_class->src_event (aggregator, event);

  g_autoptr (GstEvent) owned = event;
  if (GST_EVENT_TYPE (owned) == GST_EVENT_SEEK)
    return gst_dissolve_seek (show, owned);

  g_mutex_lock (&show->lock);
  gst_dissolve_qos_update (&show->qos, owned,
      gst_dissolve_playhead_frame_duration (&show->playhead), show->is_live);
  g_mutex_unlock (&show->lock);
  gst_element_foreach_sink_pad (GST_ELEMENT (aggregator), pass_qos_on, owned);
  return TRUE;
}

static gboolean
send_event (GstElement *element, GstEvent *event)
{
  GstDissolveShow *show = gst_dissolve_show_of (element);

  /* The base class would move its own segment for a seek that is then refused.
   */
  if (!GST_EVENT_IS_DOWNSTREAM (event))
    return gst_pad_send_event (GST_AGGREGATOR_SRC_PAD (element), event);

  g_mutex_lock (&show->lock);
  show->is_told_to_end |= GST_EVENT_TYPE (event) == GST_EVENT_EOS;
  g_mutex_unlock (&show->lock);
  /* The sources bring the event itself. */
  gst_event_unref (event);
  return TRUE;
}

static void
answer_time_query (GstDissolveShow *show, GstQuery *query)
{
  if (GST_QUERY_TYPE (query) != GST_QUERY_POSITION)
    gst_dissolve_show_measure (show, TRUE);

  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&show->lock);
  if (GST_QUERY_TYPE (query) == GST_QUERY_POSITION) {
    gst_query_set_position (
        query, GST_FORMAT_TIME, (gint64) show->playhead.segment.position);
    return;
  }

  gst_dissolve_show_plan (
      show, &show->schedule, &show->playhead, !show->has_chosen_mode);
  const GstClockTimeDiff end = dissolve_schedule_duration (&show->schedule);
  const gint64 duration = end == DISSOLVE_NEVER ? -1 : end;
  if (GST_QUERY_TYPE (query) == GST_QUERY_DURATION)
    gst_query_set_duration (query, GST_FORMAT_TIME, duration);
  else
    gst_query_set_seeking (query, GST_FORMAT_TIME,
        gst_dissolve_seek_is_possible (show), 0, duration);
}

static gboolean
src_query (GstAggregator *aggregator, GstQuery *query)
{
  GstFormat format = GST_FORMAT_UNDEFINED;

  if (GST_QUERY_TYPE (query) == GST_QUERY_POSITION)
    gst_query_parse_position (query, &format, NULL);
  else if (GST_QUERY_TYPE (query) == GST_QUERY_DURATION)
    gst_query_parse_duration (query, &format, NULL);
  else if (GST_QUERY_TYPE (query) == GST_QUERY_SEEKING)
    gst_query_parse_seeking (query, &format, NULL, NULL, NULL);

  if (format == GST_FORMAT_TIME)
    answer_time_query (gst_dissolve_show_of (aggregator), query);
  else if (format == GST_FORMAT_UNDEFINED ||
      GST_QUERY_TYPE (query) == GST_QUERY_SEEKING)
    return parent_class->src_query (aggregator, query);
  return format == GST_FORMAT_TIME;
}

void
gst_dissolve_events_class_init (GstAggregatorClass *klass)
{
  parent_class = g_type_class_peek_parent (klass);

  GST_ELEMENT_CLASS (klass)->send_event = send_event;
  klass->flush = flush;
  klass->sink_event_pre_queue = sink_event_pre_queue;
  klass->sink_event = sink_event;
  klass->src_event = src_event;
  klass->src_query = src_query;
}
