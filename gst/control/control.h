/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include <gst/gst.h>

#include "noise/source.h"
#include "params.h"

G_BEGIN_DECLS

/* What the two elements, which cannot share a base class, have in common: the
 * properties, the "animate" action, the map, and what drives the amount. */
typedef struct _GstDissolveControl GstDissolveControl;

/* The settings that one frame is drawn with. */
typedef struct
{
  GstDissolveParams params; /* with the amount in effect */
  gdouble time; /* stream time, in seconds */
} GstDissolveSnapshot;

/* Installs the properties, with ids from first_id, and the action. */
void gst_dissolve_control_class_init (GObjectClass *klass, guint first_id);
void gst_dissolve_control_set_property (
    GObject *element, guint id, const GValue *value, GParamSpec *pspec);
void gst_dissolve_control_get_property (
    GObject *element, guint id, GValue *value, GParamSpec *pspec);

/* The element owns the result. */
GstDissolveControl *gst_dissolve_control_attach (GstElement *element);
GstDissolveControl *gst_dissolve_control_of (gpointer element);

/* Posts an error if the map cannot be loaded. */
gboolean gst_dissolve_control_start (GstDissolveControl *control);
void gst_dissolve_control_stop (GstDissolveControl *control);
/* Tells it that the next frame does not follow on from the last. */
void gst_dissolve_control_flush (GstDissolveControl *control);

GstDissolveParams gst_dissolve_control_get_params (GstDissolveControl *control);
/* Sets several properties so that no frame sees only some of them. */
void gst_dissolve_control_set_together (GstDissolveControl *control,
    GParamSpec **pspecs, const GValue *values, guint n_values);

/* Call once per frame, from the streaming thread, holding no lock. A frame with
 * no timestamp counts as frame_duration after the one before. */
GstDissolveSnapshot gst_dissolve_control_advance (GstDissolveControl *control,
    const GstSegment *segment, GstClockTime timestamp,
    GstClockTime frame_duration);

GstDissolveImage *gst_dissolve_control_get_map (GstDissolveControl *control,
    const GstDissolveParams *params, gdouble frame_aspect, gboolean *is_file,
    GError **error);

G_END_DECLS
