/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "qos.h"

#include "extent.h"

#define FULL_QUALITY 1000000

void
gst_dissolve_qos_reset (GstDissolveQos *qos)
{
  *qos = (GstDissolveQos){ .earliest = -DISSOLVE_NEVER, .proportion = 1 };
}

void
gst_dissolve_qos_update (GstDissolveQos *qos, GstEvent *event,
    GstClockTimeDiff frame_duration, gboolean is_live)
{
  GstClockTimeDiff lateness = 0;
  GstClockTime time = 0;

  gst_event_parse_qos (event, NULL, &qos->proportion, &lateness, &time);
  /* A file can be read ahead of the clock to catch up; a live source cannot. */
  if (lateness > 0 && !is_live)
    lateness = 2 * lateness + frame_duration;
  qos->earliest = GST_CLOCK_TIME_IS_VALID (time)
      ? (GstClockTimeDiff) time + lateness
      : -DISSOLVE_NEVER;
}

GstMessage *
gst_dissolve_qos_check (GstDissolveQos *qos, gpointer element, gboolean is_live,
    const GstSegment *segment, GstClockTime timestamp, GstClockTime duration)
{
  const GstClockTimeDiff running_time =
      MAX (gst_dissolve_running_time (segment, timestamp), 0);

  if (running_time >= qos->earliest) {
    qos->n_drawn++;
    return NULL;
  }

  GstMessage *message = gst_message_new_qos (
      element, is_live, running_time, timestamp, timestamp, duration);
  gst_message_set_qos_values (
      message, qos->earliest - running_time, qos->proportion, FULL_QUALITY);
  gst_message_set_qos_stats (
      message, GST_FORMAT_BUFFERS, qos->n_drawn, ++qos->n_dropped);
  return message;
}
