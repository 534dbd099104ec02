/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* What drives the amount: a control binding, an animation, a reel or built-in
 * timing. */

#include "control-private.h"

#include <math.h>

#include "debug.h"
#include "editor.h"
#include "extent.h"

#define GST_CAT_DEFAULT gst_dissolve_control_debug

/* Rounded to microseconds, because a seek can move timestamps by a nanosecond
 * and must not change the frame. */
static gdouble
to_seconds (GstClockTime time)
{
  if (!GST_CLOCK_TIME_IS_VALID (time))
    return 0;
  return (gdouble) gst_util_uint64_scale_round (time, 1, GST_USECOND) / 1e6;
}

gdouble
gst_dissolve_control_amount (const GstDissolveControl *control)
{
  const DissolveLook *look = &control->look;

  if (!isnan (control->bound_amount))
    return control->bound_amount;
  if (control->is_animated)
    return control->animation.value;
  if (control->is_in_reel)
    return dissolve_timing_ease (control->reel_progress, look->dissolve_easing);
  return dissolve_timing_amount (look, &control->position, control->is_filter);
}

static void
start_animation (GstDissolveControl *control, gdouble target, gdouble seconds)
{
  GST_DEBUG_OBJECT (
      control->element, "animating to %f in %f s", target, seconds);
  GST_OBJECT_LOCK (control->element);
  dissolve_animation_init (&control->animation,
      gst_dissolve_control_amount (control), target, seconds);
  control->is_animated = TRUE;
  GST_OBJECT_UNLOCK (control->element);
}

static void
animate (GstElement *element, gdouble target, gdouble seconds)
{
  GstDissolveControl *control = gst_dissolve_control_of (element);

  if (isnan (target) || !isfinite (seconds)) {
    GST_WARNING_OBJECT (element, "ignoring animate (%f, %f)", target, seconds);
    return;
  }
  start_animation (control, CLAMP (target, 0, 1), MAX (seconds, 0));
  g_object_notify (G_OBJECT (control->element), "target-amount");
}

void
gst_dissolve_control_jump (GstDissolveControl *control, gdouble amount)
{
  GST_OBJECT_LOCK (control->element);
  dissolve_animation_init (&control->animation, amount, amount, 0);
  control->animation.has_finished = control->is_animated = TRUE;
  GST_OBJECT_UNLOCK (control->element);
}

gdouble
gst_dissolve_control_get_duration (GstDissolveControl *control)
{
  GST_OBJECT_LOCK (control->element);
  const gdouble seconds = control->animate_duration;
  GST_OBJECT_UNLOCK (control->element);
  return seconds;
}

void
gst_dissolve_control_set_target (GstDissolveControl *control, gdouble target)
{
  /* An editor writes back every property that it has read. */
  if (gst_dissolve_is_in_editor (control->element))
    return;

  GST_OBJECT_LOCK (control->element);
  const gboolean has_begun = control->has_begun;
  GST_OBJECT_UNLOCK (control->element);

  if (has_begun)
    start_animation (
        control, target, gst_dissolve_control_get_duration (control));
  else
    gst_dissolve_control_jump (control, target);
}

gdouble
gst_dissolve_control_get_target (GstDissolveControl *control)
{
  /* The value that an editor saves must not depend on the playhead. */
  if (gst_dissolve_is_in_editor (control->element))
    return 0;

  GST_OBJECT_LOCK (control->element);
  const gdouble target = control->is_animated && isnan (control->bound_amount)
      ? control->animation.to
      : gst_dissolve_control_amount (control);
  GST_OBJECT_UNLOCK (control->element);
  return target;
}

void
gst_dissolve_control_burn (GstDissolveControl *control, gdouble seconds)
{
  GST_OBJECT_LOCK (control->element);
  dissolve_animation_init (&control->animation, 0, 1, seconds);
  control->is_animated = TRUE;
  GST_OBJECT_UNLOCK (control->element);
}

gboolean
gst_dissolve_control_is_animating (GstDissolveControl *control)
{
  GST_OBJECT_LOCK (control->element);
  const gboolean is_animating =
      control->is_animated && !control->animation.has_finished;
  GST_OBJECT_UNLOCK (control->element);
  return is_animating;
}

gboolean
gst_dissolve_control_is_animated (GstDissolveControl *control)
{
  GST_OBJECT_LOCK (control->element);
  const gboolean is_animated = control->is_animated;
  GST_OBJECT_UNLOCK (control->element);
  return is_animated;
}

void
gst_dissolve_control_install_animate (GObjectClass *klass)
{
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

void
gst_dissolve_control_flush (GstDissolveControl *control)
{
  GST_OBJECT_LOCK (control->element);
  control->stream_time = control->running_time = GST_CLOCK_TIME_NONE;
  control->position = (DissolvePosition){ .end = INFINITY };
  control->is_in_reel = FALSE;
  GST_OBJECT_UNLOCK (control->element);
}

/* Reads the control binding directly. A binding sets the property only when its
 * own value changes, so a value set by the application in between would
 * otherwise override it. */
static gdouble
read_amount_binding (
    const GstDissolveControl *control, GstClockTime stream_time)
{
  g_autoptr (GstControlBinding) binding =
      gst_object_get_control_binding (GST_OBJECT (control->element), "amount");

  /* GES binds to either. */
  if (!binding && control->wrapped)
    binding = gst_object_get_control_binding (
        GST_OBJECT (control->wrapped), "amount");

  if (!binding || gst_control_binding_is_disabled (binding))
    return NAN;

  g_autofree GValue *value =
      gst_control_binding_get_value (binding, stream_time);
  return value ? CLAMP (g_value_get_double (value), 0, 1) : NAN;
}

static GstClockTime
next_frame_time (GstClockTime time, GstClockTime frame_duration)
{
  return GST_CLOCK_TIME_IS_VALID (time) ? time + frame_duration : 0;
}

typedef struct
{
  GstClockTime stream, running;
} FrameTimes;

/* Hold the object lock for these two. */
static FrameTimes
times_of (
    const GstDissolveControl *control, const GstDissolveFrameTiming *timing)
{
  if (timing->segment->format != GST_FORMAT_TIME ||
      !GST_CLOCK_TIME_IS_VALID (timing->timestamp))
    return (FrameTimes){
      next_frame_time (control->stream_time, timing->frame_duration),
      next_frame_time (control->running_time, timing->frame_duration),
    };
  return (FrameTimes){
    MAX (gst_dissolve_stream_time (timing->segment, timing->timestamp), 0),
    MAX (gst_dissolve_running_time (timing->segment, timing->timestamp), 0),
  };
}

/* Returns TRUE if an animation ends there. */
static gboolean
move_to (GstDissolveControl *control, const GstDissolveFrameTiming *timing)
{
  const FrameTimes times = times_of (control, timing);
  const gdouble step = times.running > control->running_time
      ? (gdouble) (times.running - control->running_time) / GST_SECOND
      : 0;

  control->stream_time = times.stream;
  control->running_time = times.running;
  control->position = (DissolvePosition){
    .time = to_seconds (times.stream),
    .frame_duration = (gdouble) timing->frame_duration / GST_SECOND,
    .first = to_seconds (MAX (timing->first, 0)),
    .end = timing->end < DISSOLVE_NEVER ? to_seconds (MAX (timing->end, 0))
                                        : INFINITY,
  };
  control->is_in_reel = timing->is_in_reel;
  control->reel_progress = timing->reel_progress;
  return control->is_animated &&
      dissolve_animation_advance (
          &control->animation, step, control->look.dissolve_easing);
}

gdouble
gst_dissolve_control_predict_amount (GstDissolveControl *control,
    const GstDissolveFrameTiming *frame, GstClockTime timestamp)
{
  GstDissolveFrameTiming later = *frame;

  GST_OBJECT_LOCK (control->element);
  GstDissolveControl copy = *control;
  GST_OBJECT_UNLOCK (control->element);

  later.timestamp = timestamp;
  move_to (&copy, frame);
  move_to (&copy, &later);
  copy.bound_amount = read_amount_binding (control, copy.stream_time);
  return gst_dissolve_control_amount (&copy);
}

GstDissolveSnapshot
gst_dissolve_control_advance (
    GstDissolveControl *control, const GstDissolveFrameTiming *timing)
{
  GstObject *element = GST_OBJECT (control->element);

  GST_OBJECT_LOCK (element);
  const GstClockTime stream_time = times_of (control, timing).stream;
  control->syncing_thread = g_thread_self ();
  GST_OBJECT_UNLOCK (element);

  gst_object_sync_values (element, stream_time);
  if (control->wrapped)
    gst_object_sync_values (GST_OBJECT (control->wrapped), stream_time);
  const gdouble bound_amount = read_amount_binding (control, stream_time);

  GST_OBJECT_LOCK (element);
  const gboolean has_started = control->is_animated &&
      dissolve_animation_is_starting (&control->animation);
  const gboolean has_finished = move_to (control, timing);
  control->syncing_thread = NULL;
  control->has_begun = TRUE;
  control->bound_amount = bound_amount;

  GstDissolveSnapshot snapshot = { control->look, control->position.time,
    has_finished, has_started };
  snapshot.look.amount = gst_dissolve_control_amount (control);
  GST_OBJECT_UNLOCK (element);

  GST_LOG_OBJECT (element, "amount %f at stream time %" GST_TIME_FORMAT,
      snapshot.look.amount, GST_TIME_ARGS (stream_time));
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
