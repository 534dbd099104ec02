/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The properties' values, and who may see them when. */

#include "control-private.h"

#include <math.h>

#include "properties.h"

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
    gst_dissolve_map_loader_set_location (
        control->map_loader, g_value_get_string (value));
    return;
  }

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
        value, gst_dissolve_map_loader_dup_location (control->map_loader));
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
  params.amount = gst_dissolve_control_amount (control);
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

void
gst_dissolve_control_class_init (
    GObjectClass *klass, guint first_id, gboolean is_filter)
{
  gst_dissolve_properties_install (klass, first_id, is_filter);
  gst_dissolve_control_install_animate (klass);
}

static void
control_free (gpointer data)
{
  GstDissolveControl *control = data;

  gst_dissolve_map_loader_free (control->map_loader);
  g_free (control);
}

GstDissolveControl *
gst_dissolve_control_attach (GstElement *element, gboolean is_filter)
{
  GstDissolveControl *control = g_new0 (GstDissolveControl, 1);

  control->element = element;
  control->is_filter = is_filter;
  control->map_loader =
      gst_dissolve_map_loader_new (gst_dissolve_warn_of_bad_map, element);
  control->bound_amount = NAN;
  gst_dissolve_control_flush (control);
  gst_dissolve_params_init (&control->params);
  g_object_set_qdata_full (
      G_OBJECT (element), control_quark (), control, control_free);
  return control;
}
