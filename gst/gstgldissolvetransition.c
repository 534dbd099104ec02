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
 * and the output ends when B and the burn do. With
 * #GstGLDissolveTransition:dissolve-out any number of inputs play one after
 * another, as a reel. The #GstGLDissolveTransition::take action switches among
 * live ones.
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

#include "caps/formats.h"
#include "control/preset.h"
#include "transition/stream/eos-listener.h"
#include "transition/stream/properties.h"
#include "transition/stream/seek.h"
#include "transition/stream/sink-pad.h"
#include "transition/stream/src-pad.h"
#include "transition/stream/task.h"
#include "transition/stream/upstream.h"

#define MATTE_PAD "matte"
#define INPUT_PAD_PREFIX "sink_"

struct _GstGLDissolveTransition
{
  GstElement parent;

  GstDissolveControl *control;
  GstDissolveStream stream;
};

#define gst_gl_dissolve_transition_parent_class parent_class
G_DEFINE_TYPE_WITH_CODE (
    GstGLDissolveTransition, gst_gl_dissolve_transition, GST_TYPE_ELEMENT,
    G_IMPLEMENT_INTERFACE (GST_TYPE_PRESET, gst_dissolve_preset_init);
    G_IMPLEMENT_INTERFACE (
        GST_TYPE_CHILD_PROXY, gst_dissolve_transition_child_proxy_init));
GST_ELEMENT_REGISTER_DEFINE (gldissolvetransition, "gldissolvetransition",
    GST_RANK_NONE, GST_TYPE_GL_DISSOLVE_TRANSITION);

/* Gives -1 for the matte. Returns FALSE if the name is bad or in use. */
static gboolean
choose_pad_number (const GstDissolvePlan *plan, GstPadTemplate *template,
    const gchar *name, gint64 *number)
{
  const gchar *pattern = GST_PAD_TEMPLATE_NAME_TEMPLATE (template);

  *number = -1;
  if (g_str_equal (pattern, MATTE_PAD))
    return !plan->matte.input;
  if (!name || g_str_equal (name, pattern))
    *number = gst_dissolve_plan_find_free_number (plan);
  else if (g_str_has_prefix (name, INPUT_PAD_PREFIX))
    g_ascii_string_to_signed (
        name + strlen (INPUT_PAD_PREFIX), 10, 0, G_MAXINT, number, NULL);
  return *number >= 0 && *number <= G_MAXINT &&
      !dissolve_schedule_find (&plan->schedule, (guint) *number);
}

static GstPad *
gst_gl_dissolve_transition_request_new_pad (GstElement *element,
    GstPadTemplate *template, const gchar *name, const GstCaps *caps)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (element);
  GstPad *pad = NULL;
  gint64 number = 0;

  gst_dissolve_stream_lock (stream);
  if (choose_pad_number (&stream->plan, template, name, &number)) {
    g_autofree gchar *chosen = number < 0
        ? g_strdup (MATTE_PAD)
        : g_strdup_printf (INPUT_PAD_PREFIX "%u", (guint) number);

    GST_INFO_OBJECT (element, "adding %s", chosen);
    pad = gst_pad_new_from_template (template, chosen);
    gst_dissolve_sink_pad_init (pad);
    gst_dissolve_plan_add_input (&stream->plan, number,
        gst_dissolve_input_attach (GST_GL_DISSOLVE_PAD (pad)));
  }
  gst_dissolve_stream_unlock (stream);

  if (pad) {
    gst_element_add_pad (element, pad);
    gst_child_proxy_child_added (
        GST_CHILD_PROXY (element), G_OBJECT (pad), GST_PAD_NAME (pad));
  }
  return pad;
}

static void
gst_gl_dissolve_transition_release_pad (GstElement *element, GstPad *pad)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (element);

  GST_INFO_OBJECT (pad, "released");
  gst_child_proxy_child_removed (
      GST_CHILD_PROXY (element), G_OBJECT (pad), GST_PAD_NAME (pad));

  gst_dissolve_stream_lock (stream);
  gst_dissolve_plan_remove_input (&stream->plan, gst_dissolve_input_of (pad));
  gst_dissolve_upstream_update_latency (stream);
  gst_dissolve_stream_wake_and_unlock (stream);

  gst_pad_set_active (pad, FALSE);
  gst_element_remove_pad (element, pad);
}

/* A downstream event also comes through the inputs, so it is not passed on. */
static gboolean
gst_gl_dissolve_transition_send_event (GstElement *element, GstEvent *event)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (element);

  if (!GST_EVENT_IS_DOWNSTREAM (event))
    return gst_pad_send_event (stream->srcpad, event);

  if (GST_EVENT_TYPE (event) == GST_EVENT_EOS) {
    GST_INFO_OBJECT (element, "the application has sent an EOS");
    gst_dissolve_stream_lock (stream);
    gst_dissolve_select_handle_eos (&stream->plan);
    gst_dissolve_stream_wake_and_unlock (stream);
  }
  gst_event_unref (event);
  return TRUE;
}

static void
gst_gl_dissolve_transition_set_context (
    GstElement *element, GstContext *context)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (element);

  if (gst_dissolve_gl_set_context (&stream->output.gl, context))
    gst_pad_mark_reconfigure (stream->srcpad);
  GST_ELEMENT_CLASS (parent_class)->set_context (element, context);
}

static GstStateChangeReturn
gst_gl_dissolve_transition_change_state (
    GstElement *element, GstStateChange transition)
{
  GstGLDissolveTransition *self = GST_GL_DISSOLVE_TRANSITION (element);
  GstDissolveStream *stream = &self->stream;
  const GstState next = GST_STATE_TRANSITION_NEXT (transition);

  if ((transition == GST_STATE_CHANGE_NULL_TO_READY &&
          !gst_dissolve_gl_open (&stream->output.gl)) ||
      (transition == GST_STATE_CHANGE_READY_TO_PAUSED &&
          !gst_dissolve_control_start (self->control)))
    return GST_STATE_CHANGE_FAILURE;

  /* An EOS that came while it was stopped does not count. */
  gst_dissolve_stream_lock (stream);
  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED)
    gst_dissolve_plan_reset (&stream->plan);
  gst_dissolve_stream_unlock (stream);

  const GstStateChangeReturn result =
      GST_ELEMENT_CLASS (parent_class)->change_state (element, transition);
  if (result == GST_STATE_CHANGE_FAILURE)
    return result;

  gst_dissolve_stream_lock (stream);
  gst_dissolve_task_set_playing (stream, next == GST_STATE_PLAYING);
  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED)
    gst_dissolve_seek_set_active (stream, TRUE);
  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY) {
    /* No seek may be on its way when the elements upstream stop. */
    gst_dissolve_seek_set_active (stream, FALSE);
    gst_dissolve_switcher_reset (&stream->switcher, &stream->plan);
    gst_dissolve_plan_reset (&stream->plan);
  }
  gst_dissolve_stream_wake_and_unlock (stream);

  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY) {
    gst_dissolve_eos_listener_detach (stream);
    gst_dissolve_output_reset (&stream->output);
    gst_dissolve_control_stop (self->control);
  }
  if (transition == GST_STATE_CHANGE_READY_TO_NULL)
    gst_dissolve_gl_close (&stream->output.gl);
  return stream->settings.force_live && next == GST_STATE_PAUSED
      ? GST_STATE_CHANGE_NO_PREROLL
      : result;
}

static void
gst_gl_dissolve_transition_finalize (GObject *object)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (object);

  g_free (stream->seeker);
  gst_dissolve_task_free (stream->task);
  gst_dissolve_stream_clear (stream);
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
gst_gl_dissolve_transition_class_init (GstGLDissolveTransitionClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  g_autoptr (GstCaps) caps = gst_dissolve_formats_get_caps (NULL, FALSE);

  object_class->finalize = gst_gl_dissolve_transition_finalize;
  gst_dissolve_transition_install_properties (object_class);

  gst_element_class_set_static_metadata (element_class,
      "Dissolve and burn transition", "Filter/Editor/Video/Compositor",
      "Burns or dissolves one video away to reveal another",
      "The gst-dissolve authors");
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new_with_gtype (INPUT_PAD_PREFIX "%u", GST_PAD_SINK,
          GST_PAD_REQUEST, caps, GST_TYPE_GL_DISSOLVE_PAD));
  /* Second, as a link that names no pad takes the first template that fits. */
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new_with_gtype (MATTE_PAD, GST_PAD_SINK, GST_PAD_REQUEST,
          caps, GST_TYPE_GL_DISSOLVE_PAD));
  gst_element_class_add_pad_template (element_class,
      gst_pad_template_new ("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));
  gst_type_mark_as_plugin_api (GST_TYPE_GL_DISSOLVE_PAD, 0);

  element_class->request_new_pad = gst_gl_dissolve_transition_request_new_pad;
  element_class->release_pad = gst_gl_dissolve_transition_release_pad;
  element_class->send_event = gst_gl_dissolve_transition_send_event;
  element_class->set_context = gst_gl_dissolve_transition_set_context;
  element_class->change_state = gst_gl_dissolve_transition_change_state;
}

static void
gst_gl_dissolve_transition_init (GstGLDissolveTransition *self)
{
  GstElement *element = GST_ELEMENT (self);
  GstDissolveStream *stream = &self->stream;
  GstPad *srcpad = gst_pad_new_from_template (
      gst_element_get_pad_template (element, "src"), "src");

  self->control = gst_dissolve_control_attach (element, FALSE);
  gst_dissolve_stream_init (stream, element, srcpad);
  stream->seeker = gst_dissolve_seeker_new ();
  stream->task = gst_dissolve_task_new ();
  stream->plan.delay_b = GST_DISSOLVE_DEFAULT_DELAY_B;
  stream->settings.start_time = GST_CLOCK_TIME_NONE;
  gst_dissolve_src_pad_init (srcpad);
  gst_element_add_pad (element, srcpad);
}
