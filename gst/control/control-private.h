/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The state that the files of gst/control share. */

#pragma once

#include "control.h"

G_BEGIN_DECLS

struct _GstDissolveControl
{
  GstElement *element; /* or the bin around it, which has the same properties */
  GstElement *wrapped; /* the element, while a bin is around it */
  gboolean is_filter;
  DissolveMapLoader *map_loader;

  /* The rest is under the element's object lock. */
  DissolveLook look; /* except noise-location, which the loader holds */
  /* For each setting, whether the current g_object_set() call has set it. */
  gboolean *just_set;
  gchar *look_location;
  GError *look_error; /* from look-location, to be posted at the start */
  /* What the last look file replaced, beyond what every look sets. */
  DissolvePartialLook replaced;
  gboolean had_background;

  gboolean is_started, started_in_editor;
  DissolveShaderFile *shader_file; /* NULL while it is stopped */
  gboolean shader_is_stale; /* its settings have changed since it was loaded */
  gboolean shader_has_changed; /* since the start */

  GThread *syncing_thread;
  gdouble bound_amount; /* NAN unless a binding drove the last frame */
  /* A warning about a value that was set before the element had a bus. */
  gchar *pending_warning;
  gboolean is_animated;
  DissolveAnimation animation;
  gdouble animate_duration;
  gboolean has_background; /* the application has set it */
  guint default_background; /* for when it has not */
  gboolean has_begun; /* a frame has come since the element started */

  /* Of the last frame. */
  GstClockTime stream_time, running_time;
  DissolvePosition position;
  gboolean is_in_reel;
  gdouble reel_progress;
};

/* The amount in effect. Hold the object lock. */
gdouble gst_dissolve_control_amount (const GstDissolveControl *control);

/* Posts the pending warning, if there is one and a bus to post it on. */
void gst_dissolve_control_post_warning (GstDissolveControl *control);

/* For the target-amount property. */
void gst_dissolve_control_set_target (
    GstDissolveControl *control, gdouble target);
gdouble gst_dissolve_control_get_target (GstDissolveControl *control);

void gst_dissolve_control_install_animate (GObjectClass *klass);

void gst_dissolve_control_set_shipped_look (
    GstDissolveControl *control, guint index);
gboolean gst_dissolve_control_load_preset (
    GstDissolveControl *control, const gchar *name, GError **error);
void gst_dissolve_control_set_look_location (
    GstDissolveControl *control, const gchar *location);
gchar *gst_dissolve_control_dup_look_location (GstDissolveControl *control);

/* Loads the shader file again, if its settings have changed while the element
 * runs. */
void gst_dissolve_control_update_shader (GstDissolveControl *control);

void gst_dissolve_warn_of_bad_map (const GError *error, gpointer element);

G_END_DECLS
