/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "sink-pad.h"

#include "caps/formats.h"
#include "caps/query.h"
#include "draw/upload-meta.h"
#include "eos-listener.h"
#include "seek.h"
#include "task.h"
#include "upstream.h"

/* The current frame, the next, and the first if it is to be replayed. */
#define BUFFERS_HELD_PER_INPUT 3

static GstFlowReturn
chain (GstPad *pad, GstObject *parent, GstBuffer *buffer)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (parent);
  GstDissolveInput *input = gst_dissolve_input_of (pad);
  g_autoptr (GstBuffer) held = buffer;

  gst_dissolve_stream_lock (stream);
  const gboolean is_current = input->upstream.is_current;
  const gboolean is_reel = stream->plan.schedule.is_reel;
  const gboolean has_caps = input->stream.video.width > 0;
  input->upstream.is_current = TRUE;
  gst_dissolve_stream_unlock (stream);

  if (!has_caps)
    return GST_PAD_IS_FLUSHING (pad) ? GST_FLOW_FLUSHING
                                     : GST_FLOW_NOT_NEGOTIATED;
  /* A demuxer's estimate of the duration gets better as it plays. */
  if (!is_current)
    gst_dissolve_upstream_query (stream, pad);
  else if (is_reel)
    gst_dissolve_upstream_query_duration (stream, pad);

  const GstClockTime now =
      gst_element_get_current_running_time (stream->element);
  gst_dissolve_stream_lock (stream);
  const GstFlowReturn flow =
      gst_dissolve_input_push (input, gst_buffer_ref (held), &stream->lock,
          stream->latency, GST_CLOCK_TIME_IS_VALID (now) ? now : 0);
  /* Upstream chose its pool before there was an output to ask about. It is
   * asked again on its own thread, because glupload loses a frame if it is
   * asked while it takes up new caps. */
  const gint n_held = g_atomic_int_get (&stream->output.n_held_downstream);
  const gboolean must_reallocate = n_held > input->upstream.n_held_downstream;
  input->upstream.n_held_downstream = n_held;
  gst_dissolve_stream_wake_and_unlock (stream);

  if (flow == GST_DISSOLVE_FLOW_UNTIMED) {
    GST_ELEMENT_ERROR (parent, STREAM, FORMAT,
        ("The input on %s has a frame with no timestamp, and no frame rate to count by",
            GST_PAD_NAME (pad)),
        (NULL));
    return GST_FLOW_ERROR;
  }
  if (flow == GST_FLOW_OK)
    gst_gl_dissolve_pad_emit_consumed (input->pad, buffer);
  if (flow == GST_FLOW_OK && must_reallocate)
    gst_pad_push_event (pad, gst_event_new_reconfigure ());
  return flow;
}

/* If one seek from elsewhere has flushed every input, the output begins anew.
 */
static void
restart_if_all_flushed (GstDissolveStream *stream, guint32 seqnum)
{
  GstDissolvePlan *plan = &stream->plan;
  gboolean are_all_flushed = TRUE;
  GstDissolveInput *input;
  DissolveClip *clip;

  gst_dissolve_stream_lock (stream);
  GST_DISSOLVE_FOR_EACH_INPUT (input, clip, plan)
    are_all_flushed &= input->restart_seqnum == seqnum &&
        !gst_dissolve_input_is_flushing (input);
  gst_dissolve_stream_unlock (stream);
  if (!are_all_flushed)
    return;

  GST_INFO_OBJECT (stream->element, "all inputs were flushed");
  gst_dissolve_task_interrupt (stream, TRUE, seqnum);
  gst_dissolve_playhead_restart (&plan->playhead);
  dissolve_schedule_seek (&plan->schedule, 0);
  plan->has_eos = FALSE;
  gst_dissolve_task_resume (stream);
  gst_dissolve_stream_unlock (stream);
}

static gboolean
is_acceptable (GstPad *pad, GstObject *element, GstEvent *event)
{
  const GstSegment *segment = NULL;
  GstCaps *caps = NULL;
  GstVideoInfo info;

  if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS) {
    gst_event_parse_caps (event, &caps);
    return gst_video_info_from_caps (&info, caps);
  }
  if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT)
    gst_event_parse_segment (event, &segment);
  if (!segment || segment->format == GST_FORMAT_TIME)
    return TRUE;

  GST_ELEMENT_ERROR (element, STREAM, FORMAT,
      ("The input on %s is not timed video", GST_PAD_NAME (pad)),
      ("Its segment is in %s. Add a parser or imagefreeze.",
          gst_format_get_name (segment->format)));
  return FALSE;
}

static gboolean
handle_event (GstPad *pad, GstObject *parent, GstEvent *event)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (parent);
  const GstEventType type = GST_EVENT_TYPE (event);

  if (type == GST_EVENT_CUSTOM_DOWNSTREAM_OOB ||
      type == GST_EVENT_CUSTOM_BOTH_OOB)
    return gst_pad_push_event (stream->srcpad, event);

  g_autoptr (GstEvent) owned = event;
  if (!is_acceptable (pad, parent, owned))
    return FALSE;
  GST_DEBUG_OBJECT (pad, "%" GST_PTR_FORMAT, owned);
  if (type == GST_EVENT_STREAM_START)
    gst_dissolve_eos_listener_attach (stream);
  /* An input may end before its first frame, and it matters if it was live. */
  if (type == GST_EVENT_EOS)
    gst_dissolve_upstream_query (stream, pad);

  gst_dissolve_stream_lock (stream);
  if (gst_dissolve_input_is_next_iteration (gst_dissolve_input_of (pad), owned))
    gst_dissolve_seek_announce_segment (stream, owned);
  gst_dissolve_input_handle_event (gst_dissolve_input_of (pad), owned,
      gst_dissolve_seek_get_seqnum (stream));
  if (type == GST_EVENT_CUSTOM_DOWNSTREAM || type == GST_EVENT_CUSTOM_BOTH ||
      type == GST_EVENT_CUSTOM_DOWNSTREAM_STICKY ||
      type == GST_EVENT_SINK_MESSAGE)
    gst_dissolve_task_forward_event (stream, gst_event_ref (owned));
  gst_dissolve_stream_wake_and_unlock (stream);

  if (type == GST_EVENT_FLUSH_STOP)
    restart_if_all_flushed (stream, gst_event_get_seqnum (owned));
  return TRUE;
}

/* Each input is converted and fitted on its own, whatever the others are. */
static void
answer_caps (GstDissolveStream *stream, GstPad *pad, GstQuery *query)
{
  g_autoptr (GstGLContext) context =
      gst_dissolve_gl_get_context (&stream->output.gl);
  g_autoptr (GstCaps) usable = gst_dissolve_formats_get_caps (context, FALSE);
  GstCaps *offered = NULL;

  if (GST_QUERY_TYPE (query) == GST_QUERY_ACCEPT_CAPS) {
    gst_query_parse_accept_caps (query, &offered);
    gst_query_set_accept_caps_result (
        query, gst_caps_can_intersect (offered, usable));
    return;
  }

  gst_query_parse_caps (query, &offered);
  if (offered)
    gst_caps_take (&usable,
        gst_caps_intersect_full (offered, usable, GST_CAPS_INTERSECT_FIRST));
  gst_query_set_caps_result (query, usable);
  gst_dissolve_caps_query_hide_last_resorts (pad, query);
  gst_dissolve_caps_query_explain_refusal (pad, query, context);
}

/* At either end of a burn, an input's frames go on downstream. */
static gboolean
propose_allocation (GstDissolveStream *stream, GstPad *pad, GstQuery *query)
{
  const gint n_held = g_atomic_int_get (&stream->output.n_held_downstream);
  const guint min = BUFFERS_HELD_PER_INPUT + n_held;
  guint size = 0;

  gst_dissolve_stream_lock (stream);
  gst_dissolve_input_of (pad)->upstream.n_held_downstream = n_held;
  gst_dissolve_stream_unlock (stream);

  gst_query_add_allocation_meta (query, GST_GL_SYNC_META_API_TYPE, NULL);
  g_autoptr (GstBufferPool) pool =
      gst_dissolve_gl_create_pool (&stream->output.gl, query, min, 0, &size);
  if (pool)
    gst_query_add_allocation_pool (query, pool, size, min, 0);
  return pool != NULL;
}

static void
collect_buffer (GstBuffer **buffer, gpointer copies)
{
  g_hash_table_insert (copies, gst_buffer_ref (*buffer), NULL);
}

static void
replace_buffer (GstBuffer **buffer, gpointer copies)
{
  GstBuffer *copy = g_hash_table_lookup (copies, *buffer);

  if (copy)
    gst_buffer_replace (buffer, copy);
}

static void
unref_buffer (gpointer buffer)
{
  gst_clear_buffer ((GstBuffer **) &buffer);
}

/* A decoder needs its buffers back. The frames may not be due for minutes, so
 * the input keeps copies of them. */
static void
drain (GstDissolveStream *stream, GstDissolveInput *input)
{
  g_autoptr (GHashTable) copies =
      g_hash_table_new_full (NULL, NULL, unref_buffer, unref_buffer);
  GHashTableIter iter;

  gst_dissolve_stream_lock (stream);
  gst_dissolve_queue_foreach_buffer (&input->queue, collect_buffer, copies);
  gst_dissolve_stream_unlock (stream);

  g_hash_table_iter_init (&iter, copies);
  for (gpointer buffer; g_hash_table_iter_next (&iter, &buffer, NULL);)
    g_hash_table_iter_replace (&iter, gst_dissolve_buffer_copy_deep (buffer));

  gst_dissolve_stream_lock (stream);
  gst_dissolve_queue_foreach_buffer (&input->queue, replace_buffer, copies);
  if (input->was_shown)
    gst_dissolve_task_drain (stream, input);
  gst_dissolve_stream_unlock (stream);
}

static gboolean
handle_query (GstPad *pad, GstObject *parent, GstQuery *query)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (parent);

  switch (GST_QUERY_TYPE (query)) {
    case GST_QUERY_CAPS:
    case GST_QUERY_ACCEPT_CAPS:
      answer_caps (stream, pad, query);
      return TRUE;
    case GST_QUERY_ALLOCATION:
      return propose_allocation (stream, pad, query);
    case GST_QUERY_DRAIN:
      drain (stream, gst_dissolve_input_of (pad));
      return TRUE;
    case GST_QUERY_CONTEXT:
      return gst_dissolve_gl_query_context (&stream->output.gl, query) ||
          gst_pad_query_default (pad, parent, query);
    default:
      return gst_pad_query_default (pad, parent, query);
  }
}

static gboolean
activate (GstPad *pad, GstObject *parent, GstPadMode mode, gboolean is_active)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (parent);

  gst_dissolve_stream_lock (stream);
  gst_dissolve_input_set_active (gst_dissolve_input_of (pad), is_active);
  gst_dissolve_stream_wake_and_unlock (stream);
  return mode == GST_PAD_MODE_PUSH;
}

void
gst_dissolve_sink_pad_init (GstPad *pad)
{
  gst_pad_set_chain_function (pad, chain);
  gst_pad_set_event_function (pad, handle_event);
  gst_pad_set_query_function (pad, handle_query);
  gst_pad_set_activatemode_function (pad, activate);
}
