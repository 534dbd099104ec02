/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "control.h"
#include "timing.h"

G_BEGIN_DECLS

struct _GstDissolveControl
{
  GstElement *element;
  gboolean is_filter;
  GstDissolveMapLoader *map_loader;

  /* The rest is under the element's object lock. */
  GstDissolveParams params;
  GstDissolvePropertySet just_set; /* by the call that is under way */
  GThread *syncing_thread;
  gdouble bound_amount; /* NAN unless a binding drove the last frame */
  gchar *complaint; /* about a value that was set before there was a bus */
  gboolean is_animated;
  GstDissolveAnimation animation;

  /* Of the last frame. */
  GstClockTime stream_time, running_time;
  GstDissolveMoment moment;
  gboolean is_in_reel;
  gdouble reel_progress;
};

/* The amount in effect. Hold the object lock. */
gdouble gst_dissolve_control_amount (const GstDissolveControl *control);

/* Posts the complaint, if there is one and a bus to post it on. */
void gst_dissolve_control_complain (GstDissolveControl *control);

void gst_dissolve_control_install_animate (GObjectClass *klass);

void gst_dissolve_warn_of_bad_map (const GError *error, gpointer element);

G_END_DECLS
