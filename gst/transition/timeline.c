/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "timeline.h"

#include "formats.h"
#include "seek.h"
#include "watchdog.h"

/* How far into an output frame its inputs are sampled. It is clear of the
 * frame's start, which containers round, and of any simple fraction, on which
 * the frames of another rate would begin. */
#define SAMPLING_PHASE 0.3183

#define INPUT_POLL_INTERVAL (10 * G_TIME_SPAN_MILLISECOND)

typedef struct
{
  GstClockID
      watchdog; /* until both inputs are there; for the streaming thread */
  GstSegment asked; /* by the last seek; under the object lock */
  gint is_told_to_end; /* atomic */
} GstGLDissolveTimelinePrivate;

#define gst_gl_dissolve_timeline_parent_class parent_class
G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (GstGLDissolveTimeline,
    gst_gl_dissolve_timeline, GST_TYPE_GL_DISSOLVE_AGGREGATOR);

static const gchar *const pad_names[GST_DISSOLVE_N_INPUTS] = { "sink_0",
  "sink_1" };

static GstGLDissolveTimelinePrivate *
private_of (gpointer self)
{
  return gst_gl_dissolve_timeline_get_instance_private (self);
}

GstGLDissolvePad *
gst_gl_dissolve_timeline_get_pad (GstGLDissolveTimeline *self, guint input)
{
  return GST_GL_DISSOLVE_PAD (
      gst_element_get_static_pad (GST_ELEMENT (self), pad_names[input]));
}

/* Tells the pads, and returns the schedule with the delay that is in effect. */
static GstDissolveSchedule
apply_schedule (GstGLDissolveTimeline *self)
{
  GstDissolveSchedule schedule =
      GST_GL_DISSOLVE_TIMELINE_GET_CLASS (self)->get_schedule (self);

  for (guint i = 0; i < GST_DISSOLVE_N_INPUTS; i++) {
    g_autoptr (GstGLDissolvePad) pad =
        gst_gl_dissolve_timeline_get_pad (self, i);
    if (pad && i == schedule.incoming)
      schedule.delay = gst_gl_dissolve_pad_request_delay (pad, schedule.delay);
    else if (pad)
      gst_gl_dissolve_pad_request_delay (pad, 0);
  }
  return schedule;
}

static GstAggregatorPad *
gst_gl_dissolve_timeline_create_new_pad (GstAggregator *aggregator,
    GstPadTemplate *template, const gchar *name, const GstCaps *caps)
{
  const gboolean any_will_do =
      !name || g_str_equal (name, GST_PAD_TEMPLATE_NAME_TEMPLATE (template));

  for (guint i = 0; i < GST_DISSOLVE_N_INPUTS; i++) {
    g_autoptr (GstPad) existing =
        gst_element_get_static_pad (GST_ELEMENT (aggregator), pad_names[i]);
    if (existing || !(any_will_do || g_str_equal (name, pad_names[i])))
      continue;

    GstAggregatorPad *pad =
        GST_AGGREGATOR_CLASS (parent_class)
            ->create_new_pad (aggregator, template, pad_names[i], caps);
    if (pad)
      g_object_set (pad, "repeat-after-eos", TRUE, NULL);
    return pad;
  }
  return NULL;
}

static void
gst_gl_dissolve_timeline_release_pad (GstElement *element, GstPad *pad)
{
  gst_gl_dissolve_pad_retire (GST_GL_DISSOLVE_PAD (pad));
  GST_ELEMENT_CLASS (parent_class)->release_pad (element, pad);
}

static gboolean
gst_gl_dissolve_timeline_sink_event (
    GstAggregator *aggregator, GstAggregatorPad *pad, GstEvent *event)
{
  if (GST_EVENT_TYPE (event) == GST_EVENT_SEGMENT) {
    const GstSegment *segment = NULL;

    gst_event_parse_segment (event, &segment);
    if (segment->format != GST_FORMAT_TIME) {
      GST_ELEMENT_ERROR (aggregator, STREAM, FORMAT,
          ("The input on %s is not timed video", GST_PAD_NAME (pad)),
          ("Its segment is in %s. Add a parser or imagefreeze.",
              gst_format_get_name (segment->format)));
      gst_event_unref (event);
      return FALSE;
    }
    gst_gl_dissolve_pad_set_segment (GST_GL_DISSOLVE_PAD (pad), segment);
  } else if (GST_EVENT_TYPE (event) == GST_EVENT_CAPS) {
    GstCaps *caps = NULL;
    GstVideoInfo info;

    gst_event_parse_caps (event, &caps);
    if (gst_video_info_from_caps (&info, caps))
      gst_gl_dissolve_pad_set_info (GST_GL_DISSOLVE_PAD (pad), &info);

    /* The base class would refuse inputs that are flagged differently. */
    g_autoptr (GstCaps) unflagged = gst_caps_copy (caps);
    gst_structure_remove_fields (gst_caps_get_structure (unflagged, 0),
        "interlace-mode", "field-order", NULL);
    gst_event_take (&event, gst_event_new_caps (unflagged));
  }
  return GST_AGGREGATOR_CLASS (parent_class)
      ->sink_event (aggregator, pad, event);
}

/* Returns FALSE when the segment has no room for another frame. */
static gboolean
find_next_slot (GstVideoAggregator *aggregator, GstDissolveSlot *slot)
{
  GST_OBJECT_LOCK (aggregator);
  slot->segment =
      GST_AGGREGATOR_PAD (GST_AGGREGATOR_SRC_PAD (aggregator))->segment;
  const gdouble duration =
      (gdouble) gst_dissolve_formats_frame_duration (&aggregator->info) /
      ABS (slot->segment.rate);
  GST_OBJECT_UNLOCK (aggregator);

  const GstSegment *segment = &slot->segment;
  const gboolean is_forward = segment->rate > 0;
  GstClockTime position = is_forward ? segment->start : segment->stop;
  if (GST_CLOCK_TIME_IS_VALID (segment->position))
    position = CLAMP (segment->position, segment->start, segment->stop);

  const GstClockTimeDiff start =
      (GstClockTimeDiff) gst_segment_to_running_time (
          segment, GST_FORMAT_TIME, position);
  slot->instant = start +
      (GstClockTimeDiff) (duration *
          (is_forward ? SAMPLING_PHASE : 1 - SAMPLING_PHASE));
  slot->end = start + (GstClockTimeDiff) duration;

  /* Rounding can leave a nanosecond over. */
  return (is_forward ? segment->stop - position : position - segment->start) >
      GST_USECOND;
}

static gboolean
follow_base (GstElement *element, GstPad *pad, gpointer unused)
{
  gst_gl_dissolve_pad_follow_base (GST_GL_DISSOLVE_PAD (pad));
  return TRUE;
}

static GstFlowReturn
catch_up (GstGLDissolveTimeline *self, gboolean timeout)
{
  const GstDissolveSchedule schedule = apply_schedule (self);
  const gboolean is_live = GST_CLOCK_TIME_IS_VALID (
      gst_aggregator_get_latency (GST_AGGREGATOR (self)));
  const gboolean is_told_to_end =
      g_atomic_int_get (&private_of (self)->is_told_to_end);
  gboolean all_ended = TRUE, decider_ended = FALSE, needs_data = FALSE;
  GstDissolveSlot slot;

  if (!find_next_slot (GST_VIDEO_AGGREGATOR (self), &slot))
    return GST_FLOW_EOS;

  for (guint i = 0; i < GST_DISSOLVE_N_INPUTS; i++) {
    g_autoptr (GstGLDissolvePad) pad =
        gst_gl_dissolve_timeline_get_pad (self, i);
    if (!pad)
      continue;

    const GstDissolveInputState state =
        gst_gl_dissolve_pad_catch_up (pad, &slot);
    if (state == GST_DISSOLVE_INPUT_EMPTY ||
        state == GST_DISSOLVE_INPUT_UNTIMED) {
      GST_ELEMENT_ERROR (self, STREAM, FORMAT,
          ("The input on %s %s", pad_names[i],
              state == GST_DISSOLVE_INPUT_EMPTY
                  ? "ended before its first frame"
                  : "has a frame with no timestamp"),
          (NULL));
      return GST_FLOW_ERROR;
    }
    needs_data |= state == GST_DISSOLVE_INPUT_NEEDS_DATA;
    all_ended &= state == GST_DISSOLVE_INPUT_ENDED;
    decider_ended |= state == GST_DISSOLVE_INPUT_ENDED &&
        (i == schedule.incoming || is_told_to_end);
  }

  /* A live show that is switched by hand goes on while either input does.
   * Played backwards, the output runs on before the inputs' first frames. */
  const gboolean has_ended =
      all_ended || (decider_ended && (schedule.is_timed || !is_live));
  if (has_ended && slot.segment.rate > 0)
    return GST_FLOW_EOS;
  return needs_data && !timeout ? GST_AGGREGATOR_FLOW_NEED_DATA : GST_FLOW_OK;
}

static GstFlowReturn
gst_gl_dissolve_timeline_aggregate (GstAggregator *aggregator, gboolean timeout)
{
  GstGLDissolveTimelinePrivate *priv = private_of (aggregator);

  /* The base class would start with one pad, and has no way to wait for two. */
  if (priv->watchdog &&
      gst_dissolve_find_missing_input (GST_ELEMENT (aggregator))) {
    g_usleep (INPUT_POLL_INTERVAL);
    return GST_AGGREGATOR_FLOW_NEED_DATA;
  }
  g_clear_pointer (&priv->watchdog, gst_dissolve_watchdog_stop);

  GstFlowReturn flow =
      catch_up (GST_GL_DISSOLVE_TIMELINE (aggregator), timeout);
  if (flow == GST_FLOW_OK) {
    flow = GST_AGGREGATOR_CLASS (parent_class)->aggregate (aggregator, timeout);
    gst_element_foreach_sink_pad (GST_ELEMENT (aggregator), follow_base, NULL);
  }
  return flow;
}

static GstFlowReturn
gst_gl_dissolve_timeline_create_output_buffer (
    GstVideoAggregator *aggregator, GstBuffer **buffer)
{
  gst_element_foreach_sink_pad (GST_ELEMENT (aggregator), follow_base, NULL);
  return GST_VIDEO_AGGREGATOR_CLASS (parent_class)
      ->create_output_buffer (aggregator, buffer);
}

static gint64
query_duration (GstGLDissolveTimeline *self)
{
  const GstDissolveSchedule schedule = apply_schedule (self);
  g_autoptr (GstGLDissolvePad) pad =
      gst_gl_dissolve_timeline_get_pad (self, schedule.incoming);
  gint64 duration = -1;

  if (!pad ||
      !gst_pad_peer_query_duration (
          GST_PAD (pad), GST_FORMAT_TIME, &duration) ||
      duration < 0)
    return -1;
  return duration + (gint64) schedule.delay;
}

static gboolean
is_seekable (GstElement *element, GstPad *pad, gpointer unused)
{
  g_autoptr (GstQuery) query = gst_query_new_seeking (GST_FORMAT_TIME);
  gboolean seekable = FALSE;

  if (gst_pad_peer_query (pad, query))
    gst_query_parse_seeking (query, NULL, &seekable, NULL, NULL);
  return seekable;
}

static gboolean
gst_gl_dissolve_timeline_src_query (GstAggregator *aggregator, GstQuery *query)
{
  GstGLDissolveTimeline *self = GST_GL_DISSOLVE_TIMELINE (aggregator);
  GstFormat format = GST_FORMAT_UNDEFINED;

  if (GST_QUERY_TYPE (query) == GST_QUERY_DURATION) {
    gst_query_parse_duration (query, &format, NULL);
    if (format == GST_FORMAT_TIME)
      gst_query_set_duration (query, format, query_duration (self));
    return format == GST_FORMAT_TIME;
  }

  if (GST_QUERY_TYPE (query) == GST_QUERY_SEEKING)
    gst_query_parse_seeking (query, &format, NULL, NULL, NULL);
  if (format == GST_FORMAT_TIME) {
    gst_query_set_seeking (query, format,
        gst_element_foreach_sink_pad (GST_ELEMENT (self), is_seekable, NULL), 0,
        query_duration (self));
    return TRUE;
  }
  return GST_AGGREGATOR_CLASS (parent_class)->src_query (aggregator, query);
}

static gboolean
gst_gl_dissolve_timeline_src_event (GstAggregator *aggregator, GstEvent *event)
{
  GstGLDissolveTimeline *self = GST_GL_DISSOLVE_TIMELINE (aggregator);

  if (GST_EVENT_TYPE (event) != GST_EVENT_SEEK)
    return GST_AGGREGATOR_CLASS (parent_class)->src_event (aggregator, event);

  g_autoptr (GstEvent) seek = event;
  if (!gst_dissolve_is_supported_seek (seek))
    return FALSE;

  const gint64 duration = query_duration (self);
  GST_OBJECT_LOCK (self);
  GstSegment segment = private_of (self)->asked;
  const GstVideoInfo output = GST_VIDEO_AGGREGATOR (self)->info;
  const gboolean is_valid =
      gst_dissolve_seek_resolve (seek, duration, &segment);
  if (is_valid)
    private_of (self)->asked = segment;
  GST_OBJECT_UNLOCK (self);

  return is_valid &&
      GST_AGGREGATOR_CLASS (parent_class)
          ->src_event (aggregator,
              gst_dissolve_seek_for_output (seek, &segment, &output));
}

/* A pipeline hands the application's EOS to its sources. On a delayed input it
 * would wait behind the first frame while the other input was held, so this
 * element counts as a source too, and then holds nothing. */
static gboolean
gst_gl_dissolve_timeline_send_event (GstElement *element, GstEvent *event)
{
  if (!GST_EVENT_IS_DOWNSTREAM (event))
    return GST_ELEMENT_CLASS (parent_class)->send_event (element, event);

  if (GST_EVENT_TYPE (event) == GST_EVENT_EOS)
    g_atomic_int_set (&private_of (element)->is_told_to_end, TRUE);
  /* The true sources bring the event itself. */
  gst_event_unref (event);
  return TRUE;
}

static GstFlowReturn
gst_gl_dissolve_timeline_flush (GstAggregator *aggregator)
{
  g_atomic_int_set (&private_of (aggregator)->is_told_to_end, FALSE);
  return GST_AGGREGATOR_CLASS (parent_class)->flush (aggregator);
}

/* A seek is widened to a whole frame. Downstream gets the range that was asked
 * for, or the picture would lag the sound. */
static GstPadProbeReturn
narrow_segment (GstPad *pad, GstPadProbeInfo *probe, gpointer self)
{
  GstEvent *event = probe->data;
  GstSegment segment;

  if (GST_EVENT_TYPE (event) != GST_EVENT_SEGMENT)
    return GST_PAD_PROBE_OK;

  gst_event_copy_segment (event, &segment);
  GST_OBJECT_LOCK (self);
  const GstSegment asked = private_of (self)->asked;
  GST_OBJECT_UNLOCK (self);

  if (asked.start > segment.start && asked.start <= segment.stop)
    segment.start = segment.time = segment.position = asked.start;
  else if (asked.stop < segment.stop && asked.stop >= segment.start)
    segment.stop = segment.position = asked.stop;
  else
    return GST_PAD_PROBE_OK;

  probe->data = gst_event_new_segment (&segment);
  gst_event_set_seqnum (probe->data, gst_event_get_seqnum (event));
  gst_event_unref (event);
  return GST_PAD_PROBE_OK;
}

static gboolean
gst_gl_dissolve_timeline_start (GstAggregator *aggregator)
{
  GstGLDissolveTimelinePrivate *priv = private_of (aggregator);

  GST_OBJECT_LOCK (aggregator);
  gst_segment_init (&priv->asked, GST_FORMAT_TIME);
  /* Not in init(): a wrapping bin would inherit it, push the EOS into its own
   * pads, and block the application on the delayed one. */
  GST_OBJECT_FLAG_SET (aggregator, GST_ELEMENT_FLAG_SOURCE);
  GST_OBJECT_UNLOCK (aggregator);
  g_atomic_int_set (&priv->is_told_to_end, FALSE);

  if (gst_dissolve_find_missing_input (GST_ELEMENT (aggregator)))
    priv->watchdog = gst_dissolve_watchdog_start (GST_ELEMENT (aggregator));
  return GST_AGGREGATOR_CLASS (parent_class)->start (aggregator);
}

static gboolean
gst_gl_dissolve_timeline_stop (GstAggregator *aggregator)
{
  GST_OBJECT_LOCK (aggregator);
  GST_OBJECT_FLAG_UNSET (aggregator, GST_ELEMENT_FLAG_SOURCE);
  GST_OBJECT_UNLOCK (aggregator);

  g_clear_pointer (
      &private_of (aggregator)->watchdog, gst_dissolve_watchdog_stop);
  return GST_AGGREGATOR_CLASS (parent_class)->stop (aggregator);
}

static void
gst_gl_dissolve_timeline_constructed (GObject *object)
{
  G_OBJECT_CLASS (parent_class)->constructed (object);
  gst_pad_add_probe (GST_AGGREGATOR_SRC_PAD (object),
      GST_PAD_PROBE_TYPE_EVENT_DOWNSTREAM, narrow_segment, object, NULL);
}

static void
gst_gl_dissolve_timeline_class_init (GstGLDissolveTimelineClass *klass)
{
  GstAggregatorClass *aggregator_class = GST_AGGREGATOR_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = gst_gl_dissolve_timeline_constructed;
  GST_ELEMENT_CLASS (klass)->release_pad = gst_gl_dissolve_timeline_release_pad;
  GST_ELEMENT_CLASS (klass)->send_event = gst_gl_dissolve_timeline_send_event;
  aggregator_class->create_new_pad = gst_gl_dissolve_timeline_create_new_pad;
  aggregator_class->start = gst_gl_dissolve_timeline_start;
  aggregator_class->stop = gst_gl_dissolve_timeline_stop;
  aggregator_class->flush = gst_gl_dissolve_timeline_flush;
  aggregator_class->sink_event = gst_gl_dissolve_timeline_sink_event;
  aggregator_class->src_event = gst_gl_dissolve_timeline_src_event;
  aggregator_class->src_query = gst_gl_dissolve_timeline_src_query;
  aggregator_class->aggregate = gst_gl_dissolve_timeline_aggregate;
  GST_VIDEO_AGGREGATOR_CLASS (klass)->create_output_buffer =
      gst_gl_dissolve_timeline_create_output_buffer;
}

static void
gst_gl_dissolve_timeline_init (GstGLDissolveTimeline *self)
{
  gst_segment_init (&private_of (self)->asked, GST_FORMAT_TIME);
}
