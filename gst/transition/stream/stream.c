/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "stream.h"

static GQuark
stream_quark (void)
{
  return g_quark_from_static_string ("gst-dissolve-stream");
}

void
gst_dissolve_stream_init (
    GstDissolveStream *stream, GstElement *element, GstPad *srcpad)
{
  stream->element = stream->plan.element = stream->output.gl.element = element;
  stream->srcpad = srcpad;
  stream->switcher = GST_DISSOLVE_SWITCHER_INIT;
  g_mutex_init (&stream->lock);
  g_cond_init (&stream->changed);
  g_rec_mutex_init (&stream->output.gl.lock);
  dissolve_schedule_init (&stream->plan.schedule);
  gst_dissolve_plan_reset (&stream->plan);
  gst_dissolve_output_reset (&stream->output);
  gst_dissolve_stream_share (stream, element);
}

void
gst_dissolve_stream_share (GstDissolveStream *stream, GstElement *bin)
{
  g_object_set_qdata (G_OBJECT (bin), stream_quark (), stream);
}

void
gst_dissolve_stream_clear (GstDissolveStream *stream)
{
  gst_clear_object (&stream->audio_srcpad);
  gst_dissolve_gl_close (&stream->output.gl);
  dissolve_schedule_clear (&stream->plan.schedule);
  g_rec_mutex_clear (&stream->output.gl.lock);
  g_cond_clear (&stream->changed);
  g_mutex_clear (&stream->lock);
}

GstDissolveStream *
gst_dissolve_stream_of (gpointer element)
{
  return g_object_get_qdata (element, stream_quark ());
}

GstElement *
gst_dissolve_stream_get_owner (const GstDissolveStream *stream)
{
  return gst_dissolve_control_get_owner (
      gst_dissolve_control_of (stream->element));
}

void
gst_dissolve_stream_wake (GstDissolveStream *stream)
{
  if (stream->deadline)
    gst_clock_id_unschedule (stream->deadline);
  g_cond_broadcast (&stream->changed);
}

void
gst_dissolve_stream_unlock (GstDissolveStream *stream)
{
  GQueue messages = stream->plan.messages;

  g_queue_init (&stream->plan.messages);
  g_mutex_unlock (&stream->lock);
  for (GstMessage *message; (message = g_queue_pop_head (&messages));)
    gst_element_post_message (stream->element, message);
}

void
gst_dissolve_stream_wake_and_unlock (GstDissolveStream *stream)
{
  gst_dissolve_stream_wake (stream);
  gst_dissolve_stream_unlock (stream);
}

/* Messages must not wait too. Posting them counts as a wake-up. */
static gboolean
post_messages (GstDissolveStream *stream)
{
  if (g_queue_is_empty (&stream->plan.messages))
    return FALSE;
  gst_dissolve_stream_unlock (stream);
  gst_dissolve_stream_lock (stream);
  return TRUE;
}

gboolean
gst_dissolve_stream_wait (GstDissolveStream *stream, gint64 end_time)
{
  if (!post_messages (stream))
    g_cond_wait_until (&stream->changed, &stream->lock, end_time);
  return g_get_monotonic_time () >= end_time;
}

gboolean
gst_dissolve_stream_wait_for_clock (
    GstDissolveStream *stream, GstClock *clock, GstClockTime time)
{
  if (post_messages (stream))
    return FALSE;

  GstClockID id = stream->deadline = gst_clock_new_single_shot_id (clock, time);
  g_mutex_unlock (&stream->lock);
  const GstClockReturn result = gst_clock_id_wait (id, NULL);
  g_mutex_lock (&stream->lock);
  g_clear_pointer (&stream->deadline, gst_clock_id_unref);
  return result != GST_CLOCK_UNSCHEDULED;
}
