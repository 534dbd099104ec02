/* SPDX-License-Identifier: LGPL-2.1-or-later */

/**
 * SECTION:element-gldissolvetransition
 * @title: gldissolvetransition
 * @see_also: gldissolve
 *
 * Burns video A, on `sink_0`, away to reveal video B, on `sink_1`. The inputs
 * may differ in size, pixel aspect, format and frame rate.
 *
 * With built-in timing B is delayed until the dissolve starts. A's last frame
 * is held if it ends early, and the output ends when B does.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 gldissolvetransition name=t \
 *     dissolve-start=1 dissolve-duration=2 ! glimagesink \
 *     videotestsrc ! glupload ! t.sink_0 \
 *     videotestsrc pattern=ball num-buffers=120 ! glupload ! t.sink_1
 * ]| The bars burn away between seconds 1 and 3, and the ball plays on.
 */

#include "gstgldissolvetransition.h"

#include "control/preset.h"
#include "formats.h"
#include "stage.h"
#include "transition/output.h"

GST_DEBUG_CATEGORY_STATIC (gst_gl_dissolve_transition_debug);
#define GST_CAT_DEFAULT gst_gl_dissolve_transition_debug

#define DEFAULT_DELAY_B TRUE

enum
{
  PROP_DELAY_B = 1,
  PROP_FIRST_SHARED
};

struct _GstGLDissolveTransition
{
  GstGLDissolveTimeline parent;

  GstDissolveControl *control;
  gint delay_b; /* atomic */

  /* For the streaming thread. */
  GstDissolveStage stage;
  GstBuffer *undrawn_input; /* goes out in place of the frame in hand */
};

#define gst_gl_dissolve_transition_parent_class parent_class
G_DEFINE_TYPE_WITH_CODE (
    GstGLDissolveTransition, gst_gl_dissolve_transition,
    GST_TYPE_GL_DISSOLVE_TIMELINE,
    G_IMPLEMENT_INTERFACE (GST_TYPE_PRESET, gst_dissolve_preset_init);
    GST_DEBUG_CATEGORY_INIT (gst_gl_dissolve_transition_debug,
        "gldissolvetransition", 0, "dissolve transition"));
GST_ELEMENT_REGISTER_DEFINE (gldissolvetransition, "gldissolvetransition",
    GST_RANK_NONE, GST_TYPE_GL_DISSOLVE_TRANSITION);

static void
gst_gl_dissolve_transition_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  if (id == PROP_DELAY_B)
    g_atomic_int_set (&GST_GL_DISSOLVE_TRANSITION (object)->delay_b,
        g_value_get_boolean (value));
  else
    gst_dissolve_control_set_property (object, id, value, pspec);
}

static void
gst_gl_dissolve_transition_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_DELAY_B)
    g_value_set_boolean (value,
        g_atomic_int_get (&GST_GL_DISSOLVE_TRANSITION (object)->delay_b));
  else
    gst_dissolve_control_get_property (object, id, value, pspec);
}

static GstDissolveSchedule
gst_gl_dissolve_transition_get_schedule (GstGLDissolveTimeline *timeline)
{
  GstGLDissolveTransition *self = GST_GL_DISSOLVE_TRANSITION (timeline);
  const GstDissolveParams params =
      gst_dissolve_control_get_params (self->control);
  const gboolean is_timed = params.dissolve_duration > 0;

  /* In reverse it is A that burns in over B, so the two change roles. */
  return (GstDissolveSchedule){
    .is_timed = is_timed,
    .incoming = is_timed && params.dissolve_reverse ? 0 : 1,
    .delay = is_timed && g_atomic_int_get (&self->delay_b)
        ? (GstClockTime) (params.dissolve_start * GST_SECOND)
        : 0,
  };
}

static GstCaps *
get_usable_caps (GstAggregator *aggregator, gboolean needs_alpha)
{
  g_autoptr (GstGLContext) context = gst_gl_dissolve_aggregator_get_context (
      GST_GL_DISSOLVE_AGGREGATOR (aggregator));

  return gst_dissolve_formats_get_caps (context, needs_alpha);
}

/* Each input is converted and fitted on its own, whatever the other is. */
static gboolean
gst_gl_dissolve_transition_sink_query (
    GstAggregator *aggregator, GstAggregatorPad *pad, GstQuery *query)
{
  if (GST_QUERY_TYPE (query) != GST_QUERY_CAPS &&
      GST_QUERY_TYPE (query) != GST_QUERY_ACCEPT_CAPS)
    return GST_AGGREGATOR_CLASS (parent_class)
        ->sink_query (aggregator, pad, query);

  g_autoptr (GstCaps) usable = get_usable_caps (aggregator, FALSE);
  GstCaps *offered = NULL;

  if (GST_QUERY_TYPE (query) == GST_QUERY_ACCEPT_CAPS) {
    gst_query_parse_accept_caps (query, &offered);
    gst_query_set_accept_caps_result (
        query, gst_caps_can_intersect (offered, usable));
  } else {
    gst_query_parse_caps (query, &offered);
    if (offered)
      gst_caps_take (&usable,
          gst_caps_intersect_full (offered, usable, GST_CAPS_INTERSECT_FIRST));
    gst_query_set_caps_result (query, usable);
  }
  return TRUE;
}

static gboolean
get_input_info (GstGLDissolveTransition *self, guint input, GstVideoInfo *info)
{
  g_autoptr (GstGLDissolvePad) pad =
      gst_gl_dissolve_timeline_get_pad (GST_GL_DISSOLVE_TIMELINE (self), input);

  return pad && gst_gl_dissolve_pad_get_info (pad, info);
}

static GstFlowReturn
gst_gl_dissolve_transition_update_src_caps (
    GstAggregator *aggregator, GstCaps *downstream, GstCaps **result)
{
  GstGLDissolveTransition *self = GST_GL_DISSOLVE_TRANSITION (aggregator);
  const GstDissolveParams params =
      gst_dissolve_control_get_params (self->control);
  GstVideoInfo a, b;
  const gboolean has_a = get_input_info (self, 0, &a),
                 has_b = get_input_info (self, 1, &b);

  if (!has_a && !has_b)
    return GST_AGGREGATOR_FLOW_NEED_DATA;

  g_autoptr (GstCaps) usable =
      get_usable_caps (aggregator, !gst_dissolve_params_is_opaque (&params));
  g_autoptr (GstCaps) allowed =
      gst_caps_intersect_full (downstream, usable, GST_CAPS_INTERSECT_FIRST);

  /* A running stream is not stopped for a new background: it gets a warning. */
  if (gst_caps_is_empty (allowed) &&
      gst_pad_has_current_caps (aggregator->srcpad))
    gst_caps_replace (&allowed, downstream);
  if (gst_caps_is_empty (allowed))
    return GST_FLOW_NOT_NEGOTIATED;

  *result = gst_dissolve_output_choose_caps (
      allowed, has_a ? &a : &b, has_b ? &b : &a);
  self->stage.is_rehearsed = FALSE;
  return GST_FLOW_OK;
}

static GstDissolveShownFrame
show_input (GstGLDissolveTransition *self, guint input)
{
  g_autoptr (GstGLDissolvePad) pad =
      gst_gl_dissolve_timeline_get_pad (GST_GL_DISSOLVE_TIMELINE (self), input);

  return pad ? gst_gl_dissolve_pad_show (pad) : (GstDissolveShownFrame){ 0 };
}

static GstFlowReturn
gst_gl_dissolve_transition_aggregate_frames (
    GstVideoAggregator *aggregator, GstBuffer *output)
{
  GstGLDissolveTransition *self = GST_GL_DISSOLVE_TRANSITION (aggregator);
  GstElement *element = GST_ELEMENT (self);
  const GstVideoInfo *info = &aggregator->info;
  g_autoptr (GstGLContext) context = gst_gl_dissolve_aggregator_get_context (
      GST_GL_DISSOLVE_AGGREGATOR (self));

  GST_OBJECT_LOCK (self);
  const GstSegment segment =
      GST_AGGREGATOR_PAD (GST_AGGREGATOR_SRC_PAD (self))->segment;
  GST_OBJECT_UNLOCK (self);

  const GstDissolveSnapshot snapshot = gst_dissolve_control_advance (
      self->control, &segment, GST_BUFFER_PTS (output), 0);
  GstDissolveShownFrame a = show_input (self, 0), b = show_input (self, 1);
  const GstDissolveShownFrame *lead = snapshot.params.amount < 1 ? &a : &b;
  const GstDissolveJob job = {
    .params = &snapshot.params,
    .time = snapshot.time,
    .is_transition = TRUE,
    .a = { a.buffer, &a.info },
    .b = { b.buffer, &b.info },
    .out = { output, info },
  };

  if (gst_dissolve_stage_lacks_alpha (
          &self->stage, element, &snapshot.params, info))
    gst_pad_mark_reconfigure (GST_AGGREGATOR_SRC_PAD (self));
  gst_dissolve_output_copy_metas (output, info, lead);

  const gboolean is_undrawn =
      (lead == &b || gst_dissolve_params_is_untouched (&snapshot.params)) &&
      gst_dissolve_output_matches (lead, info);
  gst_buffer_replace (&self->undrawn_input, is_undrawn ? lead->buffer : NULL);
  const GstFlowReturn flow = is_undrawn
      ? gst_dissolve_stage_rehearse (&self->stage, element, context, job)
      : gst_dissolve_stage_draw (&self->stage, element, context, job);

  gst_clear_buffer (&a.buffer);
  gst_clear_buffer (&b.buffer);
  return flow;
}

static GstFlowReturn
gst_gl_dissolve_transition_finish_buffer (
    GstAggregator *aggregator, GstBuffer *buffer)
{
  GstGLDissolveTransition *self = GST_GL_DISSOLVE_TRANSITION (aggregator);

  if (self->undrawn_input) {
    buffer = gst_dissolve_output_borrow (buffer, self->undrawn_input);
    gst_clear_buffer (&self->undrawn_input);
  }
  return GST_AGGREGATOR_CLASS (parent_class)
      ->finish_buffer (aggregator, buffer);
}

static GstFlowReturn
gst_gl_dissolve_transition_flush (GstAggregator *aggregator)
{
  gst_dissolve_control_flush (GST_GL_DISSOLVE_TRANSITION (aggregator)->control);
  return GST_AGGREGATOR_CLASS (parent_class)->flush (aggregator);
}

static gboolean
gst_gl_dissolve_transition_start (GstAggregator *aggregator)
{
  return gst_dissolve_control_start (
             GST_GL_DISSOLVE_TRANSITION (aggregator)->control) &&
      GST_AGGREGATOR_CLASS (parent_class)->start (aggregator);
}

/* Not in stop(), which the base class may call with its thread still running.
 */
static GstStateChangeReturn
gst_gl_dissolve_transition_change_state (
    GstElement *element, GstStateChange transition)
{
  GstGLDissolveTransition *self = GST_GL_DISSOLVE_TRANSITION (element);
  const GstStateChangeReturn result =
      GST_ELEMENT_CLASS (parent_class)->change_state (element, transition);

  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY) {
    gst_clear_buffer (&self->undrawn_input);
    gst_dissolve_stage_clear (&self->stage);
    gst_dissolve_control_stop (self->control);
  }
  return result;
}

static void
gst_gl_dissolve_transition_class_init (GstGLDissolveTransitionClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstAggregatorClass *aggregator_class = GST_AGGREGATOR_CLASS (klass);
  g_autoptr (GstCaps) caps = gst_dissolve_formats_get_caps (NULL, FALSE);

  object_class->set_property = gst_gl_dissolve_transition_set_property;
  object_class->get_property = gst_gl_dissolve_transition_get_property;
  gst_dissolve_control_class_init (object_class, PROP_FIRST_SHARED);
  g_object_class_install_property (object_class, PROP_DELAY_B,
      g_param_spec_boolean ("delay-b", "Delay the incoming video",
          "Hold the incoming video back until the timed dissolve starts, unless it is live",
          DEFAULT_DELAY_B,
          G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS |
              GST_PARAM_MUTABLE_PLAYING));

  gst_element_class_set_static_metadata (element_class,
      "Dissolve and burn transition", "Filter/Editor/Video/Compositor",
      "Burns or dissolves one video away to reveal another",
      "The gst-dissolve authors");
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new_with_gtype ("sink_%u", GST_PAD_SINK, GST_PAD_REQUEST,
          caps, GST_TYPE_GL_DISSOLVE_PAD));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new_with_gtype (
          "src", GST_PAD_SRC, GST_PAD_ALWAYS, caps, GST_TYPE_AGGREGATOR_PAD));
  gst_type_mark_as_plugin_api (GST_TYPE_GL_DISSOLVE_PAD, 0);

  element_class->change_state = gst_gl_dissolve_transition_change_state;
  aggregator_class->start = gst_gl_dissolve_transition_start;
  aggregator_class->flush = gst_gl_dissolve_transition_flush;
  aggregator_class->sink_query = gst_gl_dissolve_transition_sink_query;
  aggregator_class->update_src_caps =
      gst_gl_dissolve_transition_update_src_caps;
  aggregator_class->finish_buffer = gst_gl_dissolve_transition_finish_buffer;
  GST_VIDEO_AGGREGATOR_CLASS (klass)->aggregate_frames =
      gst_gl_dissolve_transition_aggregate_frames;
  GST_GL_DISSOLVE_TIMELINE_CLASS (klass)->get_schedule =
      gst_gl_dissolve_transition_get_schedule;
}

static void
gst_gl_dissolve_transition_init (GstGLDissolveTransition *self)
{
  self->control = gst_dissolve_control_attach (GST_ELEMENT (self));
  self->delay_b = DEFAULT_DELAY_B;
}
