/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "src-pad.h"

#include "seek.h"
#include "task.h"
#include "upstream.h"

/* The inputs move first. So if one refuses, the output plays on undisturbed. */
static gboolean
handle_seek (GstDissolveStream *stream, GstEvent *seek)
{
  const GstDissolveSeekResult result = gst_dissolve_seek_begin (stream, seek);
  const GstSeekFlags flags = gst_dissolve_seek_parse_flags (seek);

  if (result != GST_DISSOLVE_SEEK_MOVED)
    return result == GST_DISSOLVE_SEEK_DUPLICATE;

  gst_dissolve_task_interrupt (
      stream, (flags & GST_SEEK_FLAG_FLUSH) != 0, gst_event_get_seqnum (seek));
  gst_dissolve_seek_commit (stream, seek);
  gst_dissolve_task_resume (stream);
  gst_dissolve_stream_unlock (stream);
  return TRUE;
}

/* An input that waits for its turn cannot be late. */
static gboolean
forward_qos (GstElement *element, GstPad *pad, gpointer event)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (element);
  const GstDissolveInput *input = gst_dissolve_input_of (pad);

  gst_dissolve_stream_lock (stream);
  const gboolean is_playing = gst_dissolve_input_is_playing (input);
  const GstClockTimeDiff offset = input->running_offset;
  gst_dissolve_stream_unlock (stream);

  if (is_playing) {
    GstEvent *shifted = gst_event_copy (event);

    gst_event_set_running_time_offset (
        shifted, gst_event_get_running_time_offset (shifted) - offset);
    gst_pad_push_event (pad, shifted);
  }
  return TRUE;
}

static gboolean
handle_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (parent);
  g_autoptr (GstEvent) owned = event;

  switch (GST_EVENT_TYPE (owned)) {
    case GST_EVENT_SEEK:
      return handle_seek (stream, owned);
    case GST_EVENT_QOS:
      gst_dissolve_stream_lock (stream);
      gst_dissolve_task_handle_qos (stream, owned);
      gst_dissolve_stream_unlock (stream);
      gst_element_foreach_sink_pad (stream->element, forward_qos, owned);
      return TRUE;
    /* The inputs' caps and coordinates are not the output's. */
    case GST_EVENT_RECONFIGURE:
      return TRUE;
    case GST_EVENT_NAVIGATION:
      return FALSE;
    default:
      return gst_pad_event_default (pad, parent, g_steal_pointer (&owned));
  }
}

static void
answer_time_query (GstDissolveStream *stream, GstQuery *query)
{
  GstDissolvePlan *plan = &stream->plan;

  if (GST_QUERY_TYPE (query) != GST_QUERY_POSITION)
    gst_dissolve_upstream_query_all (stream);

  gst_dissolve_stream_lock (stream);
  gst_dissolve_plan_update (plan);
  const GstClockTimeDiff end = dissolve_schedule_duration (&plan->schedule);
  const gint64 duration = end == DISSOLVE_NEVER ? -1 : end;

  if (GST_QUERY_TYPE (query) == GST_QUERY_POSITION)
    gst_query_set_position (
        query, GST_FORMAT_TIME, (gint64) plan->playhead.segment.position);
  else if (GST_QUERY_TYPE (query) == GST_QUERY_DURATION)
    gst_query_set_duration (query, GST_FORMAT_TIME, duration);
  else
    gst_query_set_seeking (query, GST_FORMAT_TIME,
        gst_dissolve_seek_is_possible (stream), 0, duration);
  gst_dissolve_stream_unlock (stream);
}

static gboolean
handle_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (parent);
  GstFormat format = GST_FORMAT_UNDEFINED;

  switch (GST_QUERY_TYPE (query)) {
    case GST_QUERY_POSITION:
      gst_query_parse_position (query, &format, NULL);
      break;
    case GST_QUERY_DURATION:
      gst_query_parse_duration (query, &format, NULL);
      break;
    case GST_QUERY_SEEKING:
      gst_query_parse_seeking (query, &format, NULL, NULL, NULL);
      gst_query_set_seeking (query, format, FALSE, 0, -1);
      break;
    case GST_QUERY_LATENCY:
      return gst_dissolve_upstream_answer_latency (stream, query);
    case GST_QUERY_CONTEXT:
      return gst_dissolve_gl_query_context (&stream->output.gl, query) ||
          gst_pad_query_default (pad, parent, query);
    default:
      return gst_pad_query_default (pad, parent, query);
  }

  if (format == GST_FORMAT_TIME)
    answer_time_query (stream, query);
  return format == GST_FORMAT_TIME ||
      GST_QUERY_TYPE (query) == GST_QUERY_SEEKING;
}

static gboolean
activate (GstPad *pad, GstObject *parent, GstPadMode mode, gboolean is_active)
{
  return mode == GST_PAD_MODE_PUSH &&
      gst_dissolve_task_set_active (gst_dissolve_stream_of (parent), is_active);
}

void
gst_dissolve_src_pad_init (GstPad *pad)
{
  gst_pad_set_event_function (pad, handle_event);
  gst_pad_set_query_function (pad, handle_query);
  gst_pad_set_activatemode_function (pad, activate);
}
