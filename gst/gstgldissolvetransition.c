/* SPDX-License-Identifier: LGPL-2.1-or-later */

/**
 * SECTION:element-gldissolvetransition
 * @title: gldissolvetransition
 * @see_also: gldissolve
 *
 * Burns one video away to reveal another. The inputs may differ in size, pixel
 * aspect, format and frame rate.
 *
 * As a pair, A is on `sink_0` and B on `sink_1`. With built-in timing B is
 * delayed until the dissolve starts, A's last frame is held if it ends early,
 * and the output ends when B does. With #GstGLDissolveTransition:dissolve-out
 * any number of inputs play one after another, as a reel. The
 * #GstGLDissolveTransition::take action switches among live ones.
 *
 * A video on the `matte` pad takes the map's place, and plays from the start of
 * each burn. #GstGLDissolveTransition:matte-mode says how it is read.
 *
 * ## Example launch line
 * |[
 * gst-launch-1.0 gldissolvetransition name=t \
 *     dissolve-start=1 dissolve-duration=2 ! glimagesink \
 *     videotestsrc ! glupload ! t.sink_0 \
 *     videotestsrc pattern=ball num-buffers=120 ! glupload ! t.sink_1
 * ]| The bars burn away between seconds 1 and 3, and the ball plays on.
 * |[
 * gst-launch-1.0 gldissolvetransition name=t dissolve-out=1 \
 *     sink_0::duration=2 sink_1::duration=3 sink_2::duration=2 \
 *     sink_1::preset=paper ! glimagesink \
 *     videotestsrc ! glupload ! t.sink_0 \
 *     videotestsrc pattern=ball ! glupload ! t.sink_1 \
 *     videotestsrc pattern=pinwheel ! glupload ! t.sink_2
 * ]| A reel of five seconds, with two burns.
 * |[
 * gst-launch-1.0 gldissolvetransition name=t matte-mode=track \
 *     dissolve-start=1 dissolve-duration=2 ! glimagesink \
 *     videotestsrc ! glupload ! t.sink_0 \
 *     videotestsrc pattern=pinwheel num-buffers=120 ! glupload ! t.sink_1 \
 *     videotestsrc pattern=ball ! glupload ! t.matte
 * ]| For two seconds the pinwheel shows through a moving ball.
 */

#include "gstgldissolvetransition.h"

#include <math.h>

#include "control/preset.h"
#include "debug.h"
#include "extent.h"
#include "caps/formats.h"
#include "draw/renderer.h"
#include "caps/query.h"

#define GST_CAT_DEFAULT gst_dissolve_transition_debug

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

  GstDissolveRenderer renderer; /* for the streaming thread */
};

#define gst_gl_dissolve_transition_parent_class parent_class
G_DEFINE_TYPE_WITH_CODE (GstGLDissolveTransition, gst_gl_dissolve_transition,
    GST_TYPE_GL_DISSOLVE_TIMELINE,
    G_IMPLEMENT_INTERFACE (GST_TYPE_PRESET, gst_dissolve_preset_init));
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

static GstDissolveOrders
gst_gl_dissolve_transition_get_orders (GstGLDissolveTimeline *timeline)
{
  GstGLDissolveTransition *self = GST_GL_DISSOLVE_TRANSITION (timeline);
  const DissolveLook look = gst_dissolve_control_get_look (self->control);
  const gboolean is_timed = look.dissolve_duration > 0;
  const GstClockTimeDiff start = llround (look.dissolve_start * GST_SECOND);

  /* In reverse it is A that burns in over B, so the two change roles. */
  return (GstDissolveOrders){
    .overlap = llround (look.dissolve_out * GST_SECOND),
    .counts_from_first_frame =
        look.dissolve_origin == DISSOLVE_ORIGIN_FIRST_FRAME,
    .turns_inputs = look.auto_orient,
    .is_timed = is_timed,
    .burn_start = start,
    .burn_end = start + llround (look.dissolve_duration * GST_SECOND),
    .incoming = is_timed && look.dissolve_reverse ? 0 : 1,
    .delay = is_timed && g_atomic_int_get (&self->delay_b) ? start : 0,
    .amount = look.amount,
    .is_animating = gst_dissolve_control_is_animating (self->control),
    .is_animated = gst_dissolve_control_is_animated (self->control),
  };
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

  g_autoptr (GstGLContext) context = gst_gl_dissolve_aggregator_get_context (
      GST_GL_DISSOLVE_AGGREGATOR (aggregator));
  g_autoptr (GstCaps) usable = gst_dissolve_formats_get_caps (context, FALSE);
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
    gst_dissolve_caps_query_hide_last_resorts (GST_PAD (pad), query);
    gst_dissolve_caps_query_explain_refusal (
        GST_PAD (pad), query, context, FALSE);
  }
  return TRUE;
}

static GstFlowReturn
gst_gl_dissolve_transition_update_src_caps (
    GstAggregator *aggregator, GstCaps *downstream, GstCaps **result)
{
  GstGLDissolveTransition *self = GST_GL_DISSOLVE_TRANSITION (aggregator);
  const DissolveLook look = gst_dissolve_control_get_look (self->control);
  const GstDissolveWish wish =
      gst_gl_dissolve_timeline_get_wish (GST_GL_DISSOLVE_TIMELINE (self));
  g_autoptr (GstGLContext) context = gst_gl_dissolve_aggregator_get_context (
      GST_GL_DISSOLVE_AGGREGATOR (self));
  g_autoptr (GstCaps) usable =
      gst_dissolve_formats_get_caps (context, !dissolve_look_is_opaque (&look));
  g_autoptr (GstCaps) allowed =
      gst_caps_intersect_full (downstream, usable, GST_CAPS_INTERSECT_FIRST);

  /* A running stream is not stopped for a new background: it gets a warning. */
  if (gst_caps_is_empty (allowed) &&
      gst_pad_has_current_caps (aggregator->srcpad))
    gst_caps_replace (&allowed, downstream);
  if (gst_caps_is_empty (allowed))
    return GST_FLOW_NOT_NEGOTIATED;

  *result = gst_dissolve_wish_choose_caps (&wish, allowed);
  self->renderer.is_warm = FALSE;
  return GST_FLOW_OK;
}

static GstDissolveSnapshot
advance (GstGLDissolveTransition *self, const GstDissolveShot *shot)
{
  const GstDissolveFrameTiming timing = {
    .segment = &shot->segment,
    .timestamp = shot->timestamp,
    .first = shot->origin,
    .end = DISSOLVE_NEVER,
    .is_in_reel = shot->is_in_reel,
    .reel_progress = shot->reel_progress,
  };

  if (shot->begins_take)
    gst_dissolve_control_burn (self->control, shot->take_seconds);

  const GstDissolveSnapshot snapshot =
      gst_dissolve_control_advance (self->control, &timing);
  const gdouble amount = snapshot.look.amount;
  if (snapshot.has_started)
    gst_gl_dissolve_timeline_depart (GST_GL_DISSOLVE_TIMELINE (self), shot);
  if (snapshot.has_finished)
    gst_element_post_message (GST_ELEMENT (self),
        gst_dissolve_done_message_new (
            self, amount, amount < 0.5 ? shot->a_number : shot->b_number));
  return snapshot;
}

/* A reel keeps the orientation tag that it began with, so a later clip is
 * rotated to match. */
static GstDissolveFrame
frame_of (const GstDissolveShownFrame *shown, const GstDissolveShot *shot,
    const DissolveLook *look)
{
  GstDissolveFrame frame = gst_dissolve_shown_frame_describe (shown);

  if (look->auto_orient || shot->orientation)
    frame.desc.orientation = dissolve_orientation_subtract (
        shown->stream.orientation, shot->orientation);
  return frame;
}

/* Prefetches one input's look, so that a take to any input finds it ready. */
static void
prefetch (GstGLDissolveTransition *self, GstDissolveJob job, DissolveLook look,
    const GstDissolveFrame *lead, const GstDissolveShot *shot)
{
  const GstDissolveProspect *prospect = &shot->prospect;

  job.has_own_map = prospect->look &&
      gst_dissolve_pad_preset_apply (prospect->look, &look, &job.own_map);
  job.look = &look;
  job.a = *lead;
  job.b = frame_of (&prospect->frame, shot, &look);
  gst_dissolve_renderer_prefetch (&self->renderer, &job);
}

static GstFlowReturn
gst_gl_dissolve_transition_draw (GstGLDissolveTimeline *timeline,
    const GstDissolveShot *shot, GstBuffer **buffer)
{
  GstGLDissolveTransition *self = GST_GL_DISSOLVE_TRANSITION (timeline);
  g_autoptr (GstGLContext) context = gst_gl_dissolve_aggregator_get_context (
      GST_GL_DISSOLVE_AGGREGATOR (self));
  const GstDissolveSnapshot snapshot = advance (self, shot);
  DissolveLook look = snapshot.look;
  const gboolean a_leads = look.amount < 1;
  GstDissolveJob job = {
    .element = GST_ELEMENT (self),
    .context = context,
    .look = &look,
    .time = snapshot.time,
    .is_transition = TRUE,
    .is_live = shot->is_live,
    .a = frame_of (&shot->a, shot, &look),
    .b = frame_of (&shot->b, shot, &look),
    .matte = frame_of (&shot->matte, shot, &look),
    .out = { gst_dissolve_describe_video (&shot->info), NULL, &shot->info },
  };
  const GstDissolveFrame *lead = a_leads ? &job.a : &job.b;
  DissolveFrame *out = &job.out.desc;

  job.has_own_map = shot->look &&
      gst_dissolve_pad_preset_apply (shot->look, &look, &job.own_map);
  out->orientation = look.auto_orient ? shot->orientation : 0;
  out->field_order = gst_dissolve_output_choose_field_order (
      *buffer, &shot->info, &lead->desc, a_leads ? &job.b.desc : &job.a.desc);

  /* Between its burns a reel shows each clip as it is. */
  if (shot->is_in_reel && dissolve_look_is_idle (&look))
    look.tint = G_MAXUINT32;
  if (gst_dissolve_renderer_lacks_alpha (
          &self->renderer, job.element, &look, out->format))
    gst_pad_mark_reconfigure (GST_AGGREGATOR_SRC_PAD (self));

  gst_dissolve_output_copy_metas (*buffer, a_leads ? &shot->a : &shot->b,
      dissolve_place (&lead->desc, out).is_transformed);
  if ((a_leads && !dissolve_look_is_passthrough (&look)) ||
      !gst_dissolve_output_matches (lead, &job.out))
    job.out.buffer = *buffer;

  const GstFlowReturn flow = gst_dissolve_renderer_draw (&self->renderer, &job);

  if (!job.out.buffer) {
    GST_LOG_OBJECT (self, "the frame passes undrawn");
    *buffer = gst_dissolve_output_borrow (*buffer, lead->buffer);
  }
  if (shot->prospect.frame.stream.video.width > 0)
    prefetch (self, job, snapshot.look, lead, shot);
  return flow;
}

static void
gst_gl_dissolve_transition_jump (GstGLDissolveTimeline *timeline)
{
  gst_dissolve_control_flush (GST_GL_DISSOLVE_TRANSITION (timeline)->control);
}

static gboolean
gst_gl_dissolve_transition_start (GstAggregator *aggregator)
{
  return gst_dissolve_control_start (
      GST_GL_DISSOLVE_TRANSITION (aggregator)->control);
}

/* Cleans up here, because the base class may call stop() while its thread is
 * still running. */
static GstStateChangeReturn
gst_gl_dissolve_transition_change_state (
    GstElement *element, GstStateChange transition)
{
  GstGLDissolveTransition *self = GST_GL_DISSOLVE_TRANSITION (element);
  const GstStateChangeReturn result =
      GST_ELEMENT_CLASS (parent_class)->change_state (element, transition);

  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY) {
    gst_dissolve_renderer_clear (&self->renderer);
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
  GstGLDissolveTimelineClass *timeline_class =
      GST_GL_DISSOLVE_TIMELINE_CLASS (klass);
  g_autoptr (GstCaps) caps = gst_dissolve_formats_get_caps (NULL, FALSE);

  object_class->set_property = gst_gl_dissolve_transition_set_property;
  object_class->get_property = gst_gl_dissolve_transition_get_property;
  gst_dissolve_control_class_init (object_class, PROP_FIRST_SHARED, FALSE);
  g_object_class_install_property (object_class, PROP_DELAY_B,
      g_param_spec_boolean ("delay-b", "Delay the incoming video",
          "Hold the incoming video back until the timed dissolve starts, unless it is live",
          DEFAULT_DELAY_B,
          G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS |
              GST_PARAM_MUTABLE_PLAYING));

  /**
   * GstGLDissolveTransition::take:
   * @element: the element
   * @input: the number of a sink pad
   * @seconds: how long the burn takes
   *
   * Burns what is on screen away into that input, and posts a `dissolve-done`
   * element message at the end. A take during another starts when that one
   * ends, and only the latest waits. Callable from any thread.
   */
  g_signal_new_class_handler ("take", G_TYPE_FROM_CLASS (klass),
      G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION,
      G_CALLBACK (gst_gl_dissolve_timeline_take), NULL, NULL, NULL, G_TYPE_NONE,
      2, G_TYPE_UINT, G_TYPE_DOUBLE);

  gst_element_class_set_static_metadata (element_class,
      "Dissolve and burn transition", "Filter/Editor/Video/Compositor",
      "Burns or dissolves one video away to reveal another",
      "The gst-dissolve authors");
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new_with_gtype ("sink_%u", GST_PAD_SINK, GST_PAD_REQUEST,
          caps, GST_TYPE_GL_DISSOLVE_PAD));
  /* Second, as a link that names no pad takes the first template that fits. */
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new_with_gtype (GST_DISSOLVE_MATTE_PAD, GST_PAD_SINK,
          GST_PAD_REQUEST, caps, GST_TYPE_GL_DISSOLVE_PAD));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new_with_gtype (
          "src", GST_PAD_SRC, GST_PAD_ALWAYS, caps, GST_TYPE_AGGREGATOR_PAD));
  gst_type_mark_as_plugin_api (GST_TYPE_GL_DISSOLVE_PAD, 0);

  element_class->change_state = gst_gl_dissolve_transition_change_state;
  aggregator_class->start = gst_gl_dissolve_transition_start;
  aggregator_class->sink_query = gst_gl_dissolve_transition_sink_query;
  aggregator_class->update_src_caps =
      gst_gl_dissolve_transition_update_src_caps;
  timeline_class->get_orders = gst_gl_dissolve_transition_get_orders;
  timeline_class->draw = gst_gl_dissolve_transition_draw;
  timeline_class->jump = gst_gl_dissolve_transition_jump;
}

static void
gst_gl_dissolve_transition_init (GstGLDissolveTransition *self)
{
  self->control = gst_dissolve_control_attach (GST_ELEMENT (self), FALSE);
  self->delay_b = DEFAULT_DELAY_B;
}
