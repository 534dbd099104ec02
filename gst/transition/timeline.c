/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "timeline.h"

#include <math.h>

#include "control/properties.h"
#include "events.h"
#include "play.h"
#include "take.h"
#include "watchdog.h"

#define PAD_PREFIX "sink_"

typedef struct
{
  GstDissolveShow show;
  GstClockID watchdog; /* for the thread that changes the state */
} GstGLDissolveTimelinePrivate;

static void gst_gl_dissolve_timeline_child_proxy_init (
    GstChildProxyInterface *iface);

#define gst_gl_dissolve_timeline_parent_class parent_class
G_DEFINE_ABSTRACT_TYPE_WITH_CODE (
    GstGLDissolveTimeline, gst_gl_dissolve_timeline,
    GST_TYPE_GL_DISSOLVE_AGGREGATOR, G_ADD_PRIVATE (GstGLDissolveTimeline);
    G_IMPLEMENT_INTERFACE (
        GST_TYPE_CHILD_PROXY, gst_gl_dissolve_timeline_child_proxy_init));

static GstGLDissolveTimelinePrivate *
private_of (gpointer self)
{
  return gst_gl_dissolve_timeline_get_instance_private (self);
}

GstDissolveShow *
gst_dissolve_show_of (gpointer element)
{
  return &private_of (element)->show;
}

GstDissolveWish
gst_gl_dissolve_timeline_get_wish (GstGLDissolveTimeline *self)
{
  GstDissolveShow *show = gst_dissolve_show_of (self);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&show->lock);

  return show->wish;
}

void
gst_gl_dissolve_timeline_take (
    GstGLDissolveTimeline *self, guint input, gdouble seconds)
{
  GstDissolveShow *show = gst_dissolve_show_of (self);

  if (isnan (seconds)) {
    GST_WARNING_OBJECT (self, "ignoring take (%u, %f)", input, seconds);
    return;
  }
  g_mutex_lock (&show->lock);
  gst_dissolve_take_ask (show, input, CLAMP (seconds, 0, DISSOLVE_MAX_SECONDS));
  gst_dissolve_show_unlock (show);
}

void
gst_gl_dissolve_timeline_depart (
    GstGLDissolveTimeline *self, const GstDissolveShot *shot)
{
  GstDissolveShow *show = gst_dissolve_show_of (self);

  g_mutex_lock (&show->lock);
  show->matte.departure = (GstClockTimeDiff) shot->timestamp;
  g_mutex_unlock (&show->lock);
}

static GstAggregatorPad *
create_matte_pad (GstDissolveShow *show, GstPadTemplate *template)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&show->lock);

  if (show->matte.input)
    return NULL;

  GstGLDissolvePad *pad =
      g_object_new (GST_TYPE_GL_DISSOLVE_PAD, "name", GST_DISSOLVE_MATTE_PAD,
          "direction", GST_PAD_SINK, "template", template, NULL);
  GST_INFO_OBJECT (show->element, "adding the matte");
  gst_dissolve_matte_replace (&show->matte, gst_dissolve_input_new (pad),
      show->n_frames_made > 0
          ? (GstClockTimeDiff) show->playhead.segment.position
          : 0);
  return GST_AGGREGATOR_PAD (pad);
}

/* A reel that is playing is added to at its end. */
static guint
find_free_number (const DissolveSchedule *schedule)
{
  guint number = 0;

  if (schedule->is_reel && schedule->played.instant > 0 &&
      schedule->clips->len > 0)
    return g_array_index (
               schedule->clips, DissolveClip, schedule->clips->len - 1)
               .number +
        1;
  while (dissolve_schedule_find (schedule, number))
    number++;
  return number;
}

static GstAggregatorPad *
gst_gl_dissolve_timeline_create_new_pad (GstAggregator *aggregator,
    GstPadTemplate *template, const gchar *name, const GstCaps *caps)
{
  GstDissolveShow *show = gst_dissolve_show_of (aggregator);
  GstGLDissolvePad *pad = NULL;
  guint64 number = 0;

  if (g_str_equal (
          GST_PAD_TEMPLATE_NAME_TEMPLATE (template), GST_DISSOLVE_MATTE_PAD))
    return create_matte_pad (show, template);

  g_mutex_lock (&show->lock);
  if (!name || g_str_equal (name, GST_PAD_TEMPLATE_NAME_TEMPLATE (template)))
    number = find_free_number (&show->schedule);
  else if (!g_str_has_prefix (name, PAD_PREFIX) ||
      !g_ascii_string_to_unsigned (
          name + strlen (PAD_PREFIX), 10, 0, G_MAXINT, &number, NULL))
    number = G_MAXUINT64;

  if (number <= G_MAXINT && !dissolve_schedule_find (&show->schedule, number)) {
    g_autofree gchar *chosen =
        g_strdup_printf (PAD_PREFIX "%u", (guint) number);

    pad = g_object_new (GST_TYPE_GL_DISSOLVE_PAD, "name", chosen, "direction",
        GST_PAD_SINK, "template", template, NULL);
    GST_INFO_OBJECT (aggregator, "adding %s", chosen);
    if (dissolve_schedule_add (
            &show->schedule, number, gst_dissolve_input_new (pad))
            ->is_skipped)
      gst_dissolve_show_report (show, GST_MESSAGE_WARNING, GST_CORE_ERROR,
          GST_CORE_ERROR_PAD,
          "%s is skipped, as the reel is past it: give a new input a higher number",
          chosen);
  }
  gst_dissolve_show_unlock (show);
  return GST_AGGREGATOR_PAD (pad);
}

static GstPad *
gst_gl_dissolve_timeline_request_new_pad (GstElement *element,
    GstPadTemplate *template, const gchar *name, const GstCaps *caps)
{
  GstPad *pad = GST_ELEMENT_CLASS (parent_class)
                    ->request_new_pad (element, template, name, caps);

  if (pad)
    gst_child_proxy_child_added (
        GST_CHILD_PROXY (element), G_OBJECT (pad), GST_PAD_NAME (pad));
  return pad;
}

static void
gst_gl_dissolve_timeline_release_pad (GstElement *element, GstPad *pad)
{
  GstDissolveShow *show = gst_dissolve_show_of (element);
  g_autoptr (GstPad) held = gst_object_ref (pad);
  DissolveClip *clip;

  GST_INFO_OBJECT (pad, "released");
  gst_child_proxy_child_removed (
      GST_CHILD_PROXY (element), G_OBJECT (pad), GST_PAD_NAME (pad));

  g_mutex_lock (&show->lock);
  GstDissolveInput *input = gst_dissolve_show_find_input (show, pad);
  DISSOLVE_FOR_EACH_CLIP (clip, &show->schedule) {
    if (input && clip->input == input) {
      dissolve_schedule_remove (&show->schedule, clip);
      break;
    }
  }
  if (input && input == show->matte.input)
    gst_dissolve_matte_replace (&show->matte, NULL, 0);
  if (input == show->scout)
    show->scout = NULL;
  gst_dissolve_show_wake (show);
  g_mutex_unlock (&show->lock);

  GST_ELEMENT_CLASS (parent_class)->release_pad (element, held);
  gst_gl_dissolve_queue_begin_flush (GST_GL_DISSOLVE_QUEUE (held));
  g_clear_pointer (&input, gst_dissolve_input_free);
}

static GObject *
gst_gl_dissolve_timeline_get_child_by_index (GstChildProxy *proxy, guint index)
{
  GST_OBJECT_LOCK (proxy);
  GObject *pad = g_list_nth_data (GST_ELEMENT (proxy)->sinkpads, index);
  if (pad)
    gst_object_ref (pad);
  GST_OBJECT_UNLOCK (proxy);
  return pad;
}

static guint
gst_gl_dissolve_timeline_get_children_count (GstChildProxy *proxy)
{
  GST_OBJECT_LOCK (proxy);
  const guint count = GST_ELEMENT (proxy)->numsinkpads;
  GST_OBJECT_UNLOCK (proxy);
  return count;
}

static void
gst_gl_dissolve_timeline_child_proxy_init (GstChildProxyInterface *iface)
{
  iface->get_child_by_index = gst_gl_dissolve_timeline_get_child_by_index;
  iface->get_children_count = gst_gl_dissolve_timeline_get_children_count;
}

/* Put off until the frames are chosen, as their caps may have changed too. */
static gboolean
gst_gl_dissolve_timeline_negotiate (GstAggregator *aggregator)
{
  gst_dissolve_show_of (aggregator)->needs_caps = TRUE;
  return TRUE;
}

static GstFlowReturn
gst_gl_dissolve_timeline_aggregate (GstAggregator *aggregator, gboolean timeout)
{
  gst_dissolve_play (gst_dissolve_show_of (aggregator), timeout,
      GST_AGGREGATOR_CLASS (parent_class)->negotiate);
  return GST_FLOW_OK;
}

static GstClockTime
gst_gl_dissolve_timeline_get_next_time (GstAggregator *aggregator)
{
  GstDissolveShow *show = gst_dissolve_show_of (aggregator);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&show->lock);
  const GstSegment *segment = &show->playhead.segment;

  if (!show->has_origin)
    return gst_aggregator_simple_get_next_time (aggregator);
  return MAX (gst_dissolve_running_time (segment, segment->position), 0);
}

static GstSample *
gst_gl_dissolve_timeline_peek_next_sample (
    GstAggregator *aggregator, GstAggregatorPad *pad)
{
  GstDissolveShow *show = gst_dissolve_show_of (aggregator);
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker =
      g_mutex_locker_new (&show->lock);
  const GstDissolveInput *input = gst_dissolve_show_find_input (show, pad);

  if (!input || !input->frame.buffer)
    return NULL;

  g_autoptr (GstCaps) caps = gst_pad_get_current_caps (GST_PAD (pad));
  return gst_sample_new (
      input->frame.buffer, caps, &input->footage.segment, NULL);
}

static gboolean
gst_gl_dissolve_timeline_src_activate (
    GstAggregator *aggregator, GstPadMode mode, gboolean active)
{
  GstDissolveShow *show = gst_dissolve_show_of (aggregator);

  g_mutex_lock (&show->lock);
  show->is_running = active;
  gst_dissolve_show_wake (show);
  g_mutex_unlock (&show->lock);
  return TRUE;
}

static GstStateChangeReturn
gst_gl_dissolve_timeline_change_state (
    GstElement *element, GstStateChange transition)
{
  GstGLDissolveTimelinePrivate *priv = private_of (element);
  GstDissolveShow *show = &priv->show;
  const GstStateChangeReturn result =
      GST_ELEMENT_CLASS (parent_class)->change_state (element, transition);

  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED &&
      result != GST_STATE_CHANGE_FAILURE && !priv->watchdog)
    priv->watchdog = gst_dissolve_watchdog_start (element);

  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY) {
    g_clear_pointer (&priv->watchdog, gst_dissolve_watchdog_stop);
    /* No seek may be on its way when the elements upstream stop. */
    g_mutex_lock (&show->seek_lock);
    g_mutex_lock (&show->lock);
    gst_dissolve_show_reset (show);
    g_mutex_unlock (&show->lock);
    g_mutex_unlock (&show->seek_lock);
  }
  return result;
}

static void
gst_gl_dissolve_timeline_finalize (GObject *object)
{
  gst_dissolve_show_clear (gst_dissolve_show_of (object));
  G_OBJECT_CLASS (parent_class)->finalize (object);
}

static void
gst_gl_dissolve_timeline_class_init (GstGLDissolveTimelineClass *klass)
{
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstAggregatorClass *aggregator_class = GST_AGGREGATOR_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gst_gl_dissolve_timeline_finalize;
  element_class->request_new_pad = gst_gl_dissolve_timeline_request_new_pad;
  element_class->release_pad = gst_gl_dissolve_timeline_release_pad;
  element_class->change_state = gst_gl_dissolve_timeline_change_state;
  aggregator_class->create_new_pad = gst_gl_dissolve_timeline_create_new_pad;
  aggregator_class->src_activate = gst_gl_dissolve_timeline_src_activate;
  aggregator_class->negotiate = gst_gl_dissolve_timeline_negotiate;
  aggregator_class->aggregate = gst_gl_dissolve_timeline_aggregate;
  aggregator_class->get_next_time = gst_gl_dissolve_timeline_get_next_time;
  aggregator_class->peek_next_sample =
      gst_gl_dissolve_timeline_peek_next_sample;
  gst_dissolve_events_class_init (aggregator_class);
}

static void
gst_gl_dissolve_timeline_init (GstGLDissolveTimeline *self)
{
  gst_dissolve_show_init (gst_dissolve_show_of (self), self);
}
