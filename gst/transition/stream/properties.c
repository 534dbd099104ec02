/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "properties.h"

#include <math.h>

#include <gst/base/gstaggregator.h>

#include "editor.h"
#include "upstream.h"

enum
{
  PROP_DELAY_B = 1,
  PROP_FORCE_LIVE,
  PROP_LATENCY,
  PROP_MIN_UPSTREAM_LATENCY,
  PROP_START_TIME_SELECTION,
  PROP_START_TIME,
  PROP_ACTIVE_INPUT,
  PROP_FIRST_SHARED
};

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (object);
  GstDissolveMixerSettings *settings = &stream->settings;

  if (id >= PROP_FIRST_SHARED) {
    gst_dissolve_control_set_property (object, id, value, pspec);
    return;
  }
  /* An editor writes back every property that it has read. */
  if (id == PROP_ACTIVE_INPUT && gst_dissolve_is_in_editor (object))
    return;

  gst_dissolve_stream_lock (stream);
  if (id == PROP_ACTIVE_INPUT)
    gst_dissolve_switcher_set_active (
        &stream->switcher, &stream->plan, g_value_get_uint (value));
  else if (id == PROP_DELAY_B)
    stream->plan.delay_b = g_value_get_boolean (value);
  else if (id == PROP_FORCE_LIVE)
    settings->force_live = g_value_get_boolean (value);
  else if (id == PROP_LATENCY)
    settings->latency = g_value_get_uint64 (value);
  else if (id == PROP_MIN_UPSTREAM_LATENCY)
    settings->min_upstream_latency = g_value_get_uint64 (value);
  else if (id == PROP_START_TIME_SELECTION)
    settings->start_time_selection = g_value_get_enum (value);
  else
    settings->start_time = g_value_get_uint64 (value);
  gst_dissolve_upstream_update_latency (stream);
  gst_dissolve_stream_unlock (stream);
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (object);
  const GstDissolveMixerSettings *settings = &stream->settings;

  if (id >= PROP_FIRST_SHARED) {
    gst_dissolve_control_get_property (object, id, value, pspec);
    return;
  }

  gst_dissolve_stream_lock (stream);
  if (id == PROP_ACTIVE_INPUT)
    g_value_set_uint (value,
        gst_dissolve_switcher_get_active (&stream->switcher, &stream->plan));
  else if (id == PROP_DELAY_B)
    g_value_set_boolean (value, stream->plan.delay_b);
  else if (id == PROP_FORCE_LIVE)
    g_value_set_boolean (value, settings->force_live);
  else if (id == PROP_LATENCY)
    g_value_set_uint64 (value, settings->latency);
  else if (id == PROP_MIN_UPSTREAM_LATENCY)
    g_value_set_uint64 (value, settings->min_upstream_latency);
  else if (id == PROP_START_TIME_SELECTION)
    g_value_set_enum (value, settings->start_time_selection);
  else
    g_value_set_uint64 (value, settings->start_time);
  gst_dissolve_stream_unlock (stream);
}

static void
take (GstElement *element, guint input, gdouble seconds)
{
  GstDissolveStream *stream = gst_dissolve_stream_of (element);

  if (isnan (seconds)) {
    GST_WARNING_OBJECT (element, "ignoring take (%u, %f)", input, seconds);
    return;
  }
  gst_dissolve_stream_lock (stream);
  gst_dissolve_switcher_take (&stream->switcher, &stream->plan, input,
      CLAMP (seconds, 0, DISSOLVE_MAX_SECONDS));
  gst_dissolve_stream_unlock (stream);
}

void
gst_dissolve_transition_install_properties (GObjectClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  klass->set_property = set_property;
  klass->get_property = get_property;
  gst_dissolve_control_class_init (klass, PROP_FIRST_SHARED, FALSE);
  g_object_class_install_property (klass, PROP_DELAY_B,
      g_param_spec_boolean ("delay-b", "Delay the incoming video",
          "Hold the incoming video back until the timed dissolve starts, unless it is live",
          GST_DISSOLVE_DEFAULT_DELAY_B, flags | GST_PARAM_MUTABLE_PLAYING));
  g_object_class_install_property (klass, PROP_FORCE_LIVE,
      g_param_spec_boolean ("force-live", "Force live",
          "Keep to the clock, and wait for no input, even if none is live",
          FALSE, flags | G_PARAM_CONSTRUCT_ONLY));
  g_object_class_install_property (klass, PROP_LATENCY,
      g_param_spec_uint64 ("latency", "Latency",
          "Extra nanoseconds that a live output waits for its inputs", 0,
          DISSOLVE_NEVER, 0, flags));
  g_object_class_install_property (klass, PROP_MIN_UPSTREAM_LATENCY,
      g_param_spec_uint64 ("min-upstream-latency", "Minimum upstream latency",
          "Nanoseconds of latency to allow for a slow input that is added later",
          0, DISSOLVE_NEVER, 0, flags));
  g_object_class_install_property (klass, PROP_START_TIME_SELECTION,
      g_param_spec_enum ("start-time-selection", "Start time selection",
          "The running time at which the output begins",
          gst_aggregator_start_time_selection_get_type (),
          GST_AGGREGATOR_START_TIME_SELECTION_ZERO, flags));
  g_object_class_install_property (klass, PROP_START_TIME,
      g_param_spec_uint64 ("start-time", "Start time",
          "That time, with start-time-selection=set", 0, G_MAXUINT64,
          GST_CLOCK_TIME_NONE, flags));
  g_object_class_install_property (klass, PROP_ACTIVE_INPUT,
      g_param_spec_uint ("active-input", "Active input",
          "Number of the sink pad that shows most; setting it takes that input, over animate-duration",
          0, G_MAXINT, 0, flags | GST_PARAM_MUTABLE_PLAYING));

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
      G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION, G_CALLBACK (take), NULL, NULL, NULL,
      G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_DOUBLE);
}

static GObject *
get_child_by_index (GstChildProxy *proxy, guint index)
{
  GST_OBJECT_LOCK (proxy);
  GObject *pad = g_list_nth_data (GST_ELEMENT (proxy)->sinkpads, index);
  if (pad)
    gst_object_ref (pad);
  GST_OBJECT_UNLOCK (proxy);
  return pad;
}

static guint
get_children_count (GstChildProxy *proxy)
{
  GST_OBJECT_LOCK (proxy);
  const guint count = GST_ELEMENT (proxy)->numsinkpads;
  GST_OBJECT_UNLOCK (proxy);
  return count;
}

void
gst_dissolve_transition_child_proxy_init (GstChildProxyInterface *iface)
{
  iface->get_child_by_index = get_child_by_index;
  iface->get_children_count = get_children_count;
}
