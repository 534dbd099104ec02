/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

G_BEGIN_DECLS

/* Which output frames would come too late to be worth drawing. */
typedef struct
{
  GstClockTimeDiff earliest; /* running time */
  gdouble proportion;
  guint64 n_drawn, n_dropped;
} GstDissolveQos;

void gst_dissolve_qos_reset (GstDissolveQos *qos);
void gst_dissolve_qos_update (GstDissolveQos *qos, GstEvent *event,
    GstClockTimeDiff frame_duration, gboolean is_live);

/* Counts the frame. Returns the message that reports it, if it is to be
 * dropped. */
GstMessage *gst_dissolve_qos_check (GstDissolveQos *qos, gpointer element,
    gboolean is_live, const GstSegment *segment, GstClockTime timestamp,
    GstClockTime duration);

G_END_DECLS
