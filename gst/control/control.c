/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "control.h"

#include <math.h>

#include "debug.h"
#include "extent.h"
#include "properties.h"
#include "timing.h"

#define GST_CAT_DEFAULT gst_dissolve_control_debug

struct _GstDissolveControl
{
  GstElement *element;
  gboolean is_filter;
  GstDissolveSource *source;

  /* The rest is under the element's object lock. */
  GstDissolveParams params;
  GThread *syncing_thread;
  gdouble bound_amount; /* NAN unless a binding drove the last frame */
  gboolean is_animated;
  GstDissolveAnimation animation;

  /* Of the last frame. */
  GstClockTime stream_time, running_time;
  GstDissolveMoment moment;
  gboolean is_in_reel;
  gdouble reel_progress;
};

static GQuark
control_quark (void)
{
  return g_quark_from_static_string ("gst-dissolve-control");
}

GstDissolveControl *
gst_dissolve_control_of (gpointer element)
{
  return g_object_get_qdata (element, control_quark ());
}

/* Rounded to microseconds, because a seek can move timestamps by a nanosecond
 * and must not change the picture. */
static gdouble
to_seconds (GstClockTime time)
{
  if (!GST_CLOCK_TIME_IS_VALID (time))
    return 0;
  return (gdouble) gst_util_uint64_scale_round (time, 1, GST_USECOND) / 1e6;
}

static gdouble
amount_in_effect (const GstDissolveControl *control)
{
  const GstDissolveParams *params = &control->params;

  if (!isnan (control->bound_amount))
    return control->bound_amount;
  if (control->is_animated)
    return control->animation.value;
  if (control->is_in_reel)
    return gst_dissolve_timing_ease (
        control->reel_progress, params->dissolve_easing);
  if (control->is_filter && gst_dissolve_timing_has_envelope (params))
    return gst_dissolve_timing_envelope (params, &control->moment);
  if (params->dissolve_duration > 0)
    return gst_dissolve_timing_amount (params, &control->moment);
  return params->amount;
}

static gboolean
is_named (const GParamSpec *pspec, const gchar *name)
{
  return g_str_equal (pspec->name, name);
}

void
gst_dissolve_control_set_property (
    GObject *element, guint id, const GValue *value, GParamSpec *pspec)
{
  GstDissolveControl *control = gst_dissolve_control_of (element);

  if (is_named (pspec, "noise-location")) {
    gst_dissolve_source_set_location (
        control->source, g_value_get_string (value));
    return;
  }
  if (is_named (pspec, "noise-equalize"))
    gst_dissolve_source_expect_equalize (
        control->source, g_value_get_boolean (value));

  GST_OBJECT_LOCK (element);
  if (!is_named (pspec, "amount")) {
    gst_dissolve_params_set (&control->params, pspec, value);
  } else if (control->syncing_thread == g_thread_self ()) {
    /* The set value must survive, for frames that the binding leaves out. */
    control->bound_amount = g_value_get_double (value);
  } else {
    control->params.amount = g_value_get_double (value);
    control->bound_amount = NAN;
    control->is_animated = FALSE;
  }
  GST_OBJECT_UNLOCK (element);
}

void
gst_dissolve_control_get_property (
    GObject *element, guint id, GValue *value, GParamSpec *pspec)
{
  GstDissolveControl *control = gst_dissolve_control_of (element);

  if (is_named (pspec, "noise-location")) {
    g_value_take_string (
        value, gst_dissolve_source_dup_location (control->source));
  } else {
    const GstDissolveParams params = gst_dissolve_control_get_params (control);
    gst_dissolve_params_get (&params, pspec, value);
  }
}

GstDissolveParams
gst_dissolve_control_get_params (GstDissolveControl *control)
{
  GST_OBJECT_LOCK (control->element);
  GstDissolveParams params = control->params;
  params.amount = amount_in_effect (control);
  GST_OBJECT_UNLOCK (control->element);
  return params;
}

void
gst_dissolve_control_set_together (GstDissolveControl *control,
    GParamSpec **pspecs, const GValue *values, guint n_values)
{
  GST_OBJECT_LOCK (control->element);
  for (guint i = 0; i < n_values; i++)
    gst_dissolve_params_set (&control->params, pspecs[i], &values[i]);
  GST_OBJECT_UNLOCK (control->element);

  for (guint i = 0; i < n_values; i++)
    g_object_notify_by_pspec (G_OBJECT (control->element), pspecs[i]);
}

static void
animate (GstElement *element, gdouble target, gdouble seconds)
{
  GstDissolveControl *control = gst_dissolve_control_of (element);

  if (isnan (target) || !isfinite (seconds)) {
    GST_WARNING_OBJECT (element, "ignoring animate (%f, %f)", target, seconds);
    return;
  }

  GST_DEBUG_OBJECT (element, "animating to %f in %f s", target, seconds);
  GST_OBJECT_LOCK (element);
  gst_dissolve_animation_init (&control->animation, amount_in_effect (control),
      CLAMP (target, 0, 1), MAX (seconds, 0));
  control->is_animated = TRUE;
  GST_OBJECT_UNLOCK (element);
}

void
gst_dissolve_control_burn (GstDissolveControl *control, gdouble seconds)
{
  GST_OBJECT_LOCK (control->element);
  gst_dissolve_animation_init (&control->animation, 0, 1, seconds);
  control->is_animated = TRUE;
  GST_OBJECT_UNLOCK (control->element);
}

gboolean
gst_dissolve_control_is_animating (GstDissolveControl *control)
{
  GST_OBJECT_LOCK (control->element);
  const gboolean is_animating =
      control->is_animated && !control->animation.has_arrived;
  GST_OBJECT_UNLOCK (control->element);
  return is_animating;
}

void
gst_dissolve_control_class_init (
    GObjectClass *klass, guint first_id, gboolean is_filter)
{
  gst_dissolve_properties_install (klass, first_id, is_filter);

  /**
   * GstGLDissolve::animate:
   * @element: the element
   * @target: the amount to arrive at, clamped to 0..1
   * @seconds: how long to take, in running time
   *
   * Moves the amount from its present value, starting at the next buffer, and
   * posts a `dissolve-done` element message on arrival. Callable from any
   * thread.
   */
  g_signal_new_class_handler ("animate", G_TYPE_FROM_CLASS (klass),
      G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION, G_CALLBACK (animate), NULL, NULL,
      NULL, G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
}

static void
warn_of_bad_map (const GError *error, gpointer element)
{
  gst_element_message_full (element, GST_MESSAGE_WARNING, error->domain,
      error->code, g_strdup (error->message),
      g_strdup ("The previous map stays in use."), __FILE__, GST_FUNCTION,
      __LINE__);
}

static void
control_free (gpointer data)
{
  GstDissolveControl *control = data;

  gst_dissolve_source_free (control->source);
  g_free (control);
}

GstDissolveControl *
gst_dissolve_control_attach (GstElement *element, gboolean is_filter)
{
  GstDissolveControl *control = g_new0 (GstDissolveControl, 1);

  control->element = element;
  control->is_filter = is_filter;
  control->source = gst_dissolve_source_new (warn_of_bad_map, element);
  control->bound_amount = NAN;
  gst_dissolve_control_flush (control);
  gst_dissolve_params_init (&control->params);
  g_object_set_qdata_full (
      G_OBJECT (element), control_quark (), control, control_free);
  return control;
}

gboolean
gst_dissolve_control_start (GstDissolveControl *control)
{
  g_autoptr (GError) error = NULL;

  gst_dissolve_control_flush (control);
  if (gst_dissolve_source_start (control->source, &error))
    return TRUE;

  gst_element_message_full (control->element, GST_MESSAGE_ERROR, error->domain,
      error->code, g_strdup (error->message), NULL, __FILE__, GST_FUNCTION,
      __LINE__);
  return FALSE;
}

void
gst_dissolve_control_stop (GstDissolveControl *control)
{
  gst_dissolve_source_stop (control->source);
}

void
gst_dissolve_control_flush (GstDissolveControl *control)
{
  GST_OBJECT_LOCK (control->element);
  control->stream_time = control->running_time = GST_CLOCK_TIME_NONE;
  control->moment = (GstDissolveMoment){ .end = INFINITY };
  control->is_in_reel = FALSE;
  GST_OBJECT_UNLOCK (control->element);
}

/* A binding only sets a property when its own value changes, so it is asked
 * outright: otherwise a value set in between would beat it. */
static gdouble
read_amount_binding (GstObject *element, GstClockTime stream_time)
{
  g_autoptr (GstControlBinding) binding =
      gst_object_get_control_binding (element, "amount");

  if (!binding || gst_control_binding_is_disabled (binding))
    return NAN;

  g_autofree GValue *value =
      gst_control_binding_get_value (binding, stream_time);
  return value ? CLAMP (g_value_get_double (value), 0, 1) : NAN;
}

static GstClockTime
following (GstClockTime time, GstClockTime frame_duration)
{
  return GST_CLOCK_TIME_IS_VALID (time) ? time + frame_duration : 0;
}

GstDissolveSnapshot
gst_dissolve_control_advance (
    GstDissolveControl *control, const GstDissolveCue *cue)
{
  GstObject *element = GST_OBJECT (control->element);

  GST_OBJECT_LOCK (element);
  GstClockTime stream_time =
      following (control->stream_time, cue->frame_duration);
  GstClockTime running_time =
      following (control->running_time, cue->frame_duration);
  control->syncing_thread = g_thread_self ();
  GST_OBJECT_UNLOCK (element);

  if (cue->segment->format == GST_FORMAT_TIME &&
      GST_CLOCK_TIME_IS_VALID (cue->timestamp)) {
    stream_time =
        MAX (gst_dissolve_stream_time (cue->segment, cue->timestamp), 0);
    running_time =
        MAX (gst_dissolve_running_time (cue->segment, cue->timestamp), 0);
  }

  gst_object_sync_values (element, stream_time);
  const gdouble bound_amount = read_amount_binding (element, stream_time);

  GST_OBJECT_LOCK (element);
  const gdouble step = running_time > control->running_time
      ? (gdouble) (running_time - control->running_time) / GST_SECOND
      : 0;
  const gboolean has_arrived = control->is_animated &&
      gst_dissolve_animation_advance (
          &control->animation, step, control->params.dissolve_easing);
  control->syncing_thread = NULL;
  control->bound_amount = bound_amount;
  control->stream_time = stream_time;
  control->running_time = running_time;
  control->moment = (GstDissolveMoment){
    .time = to_seconds (stream_time),
    .frame_duration = (gdouble) cue->frame_duration / GST_SECOND,
    .first = to_seconds (MAX (cue->first, 0)),
    .end = cue->end < GST_DISSOLVE_NEVER ? to_seconds (MAX (cue->end, 0))
                                         : INFINITY,
  };
  control->is_in_reel = cue->is_in_reel;
  control->reel_progress = cue->reel_progress;

  GstDissolveSnapshot snapshot = { control->params, control->moment.time,
    has_arrived };
  snapshot.params.amount = amount_in_effect (control);
  GST_OBJECT_UNLOCK (element);

  GST_LOG_OBJECT (element, "amount %f at stream time %" GST_TIME_FORMAT,
      snapshot.params.amount, GST_TIME_ARGS (stream_time));
  return snapshot;
}

GstMessage *
gst_dissolve_done_message_new (gpointer element, gdouble amount, gint64 input)
{
  GstStructure *fields = gst_structure_new (
      "dissolve-done", "amount", G_TYPE_DOUBLE, amount, NULL);

  if (input >= 0)
    gst_structure_set (fields, "input", G_TYPE_UINT, (guint) input, NULL);
  GST_DEBUG_OBJECT (element, "%" GST_PTR_FORMAT, fields);
  return gst_message_new_element (element, fields);
}

GstDissolveImage *
gst_dissolve_control_get_map (GstDissolveControl *control,
    GstDissolveSource *source, const GstDissolveParams *params,
    gdouble frame_aspect, gboolean *is_file, GError **error)
{
  const GstDissolveRecipe recipe = { params->noise_pattern, params->noise_seed,
    params->noise_scale, frame_aspect };

  GST_OBJECT_LOCK (control->element);
  const gboolean is_playing = GST_STATE (control->element) == GST_STATE_PLAYING;
  GST_OBJECT_UNLOCK (control->element);

  /* A paused editor draws one frame after a change: it must have the new map.
   */
  if (!is_playing)
    gst_dissolve_source_wait (control->source);

  return gst_dissolve_source_get (source ? source : control->source, &recipe,
      params->noise_equalize, is_file, error);
}
