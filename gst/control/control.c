/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The properties' values, and who may see them when. */

#include "control-private.h"

#include <math.h>

#include "editor.h"
#include "shipped.h"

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
gst_dissolve_control_complain (GstDissolveControl *control)
{
  GST_OBJECT_LOCK (control->element);
  gchar *text = GST_ELEMENT_BUS (control->element)
      ? g_steal_pointer (&control->complaint)
      : NULL;
  GST_OBJECT_UNLOCK (control->element);

  if (text)
    gst_element_message_full (control->element, GST_MESSAGE_WARNING,
        GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS, text, NULL, __FILE__,
        GST_FUNCTION, __LINE__);
}

static void
set_param (GstDissolveControl *control, GParamSpec *pspec, const GValue *value)
{
  g_autoptr (GError) error = NULL;

  GST_OBJECT_LOCK (control->element);
  const gint old_look = gst_dissolve_shipped_match (&control->params);
  if (gst_dissolve_params_set (&control->params, pspec, value, &error)) {
    control->just_set |= gst_dissolve_property_set_of (pspec);
  } else {
    g_free (control->complaint);
    control->complaint = g_strdup_printf (
        "%s keeps its old value. %s", pspec->name, error->message);
  }
  const gint new_look = gst_dissolve_shipped_match (&control->params);
  GST_OBJECT_UNLOCK (control->element);

  if (error)
    gst_dissolve_control_complain (control);
  if (new_look != old_look)
    g_object_notify (G_OBJECT (control->element), "look");
}

/* GObject holds notifications back until a g_object_new() or g_object_set() has
 * set all that it names. So the first one marks the end of the call. */
static void
end_call (GObject *element, GParamSpec *pspec)
{
  GstDissolveControl *control = gst_dissolve_control_of (element);

  /* The base classes notify before the element has its control. */
  if (!control)
    return;
  GST_OBJECT_LOCK (element);
  control->just_set = 0;
  GST_OBJECT_UNLOCK (element);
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

  if (is_named (pspec, "look")) {
    GST_OBJECT_LOCK (element);
    const GstDissolvePropertySet kept = control->just_set;
    GST_OBJECT_UNLOCK (element);
    gst_dissolve_control_set_look (control, g_value_get_enum (value), kept);
    return;
  }

  if (!is_named (pspec, "amount")) {
    set_param (control, pspec, value);
    return;
  }

  GST_OBJECT_LOCK (element);
  if (control->syncing_thread == g_thread_self ()) {
    /* The set value must survive, for frames that the binding leaves out. */
    control->bound_amount = g_value_get_double (value);
  } else {
    control->params.amount = g_value_get_double (value);
    control->bound_amount = NAN;
    control->is_animated = FALSE;
  }
  GST_OBJECT_UNLOCK (element);
}

/* An editor saves and copies what it reads, and sets it again. The amount that
 * timing gave at the playhead would come back as a set value. */
static gdouble
amount_for_editor (GstDissolveControl *control)
{
  g_autoptr (GstControlBinding) binding =
      gst_object_get_control_binding (GST_OBJECT (control->element), "amount");

  GST_OBJECT_LOCK (control->element);
  const gdouble amount = binding && !isnan (control->bound_amount)
      ? control->bound_amount
      : control->params.amount;
  GST_OBJECT_UNLOCK (control->element);
  return amount;
}

void
gst_dissolve_control_get_property (
    GObject *element, guint id, GValue *value, GParamSpec *pspec)
{
  GstDissolveControl *control = gst_dissolve_control_of (element);

  if (is_named (pspec, "noise-location")) {
    g_value_take_string (
        value, gst_dissolve_map_loader_dup_location (control->map_loader));
    return;
  }

  if (is_named (pspec, "amount") && gst_dissolve_is_in_editor (element)) {
    g_value_set_double (value, amount_for_editor (control));
    return;
  }

  /* A look that was varied reads as custom. So an editor may store every
   * property and set them again in any order. */
  const GstDissolveParams params = gst_dissolve_control_get_params (control);
  if (is_named (pspec, "look"))
    g_value_set_enum (value, gst_dissolve_shipped_match (&params));
  else
    gst_dissolve_params_get (&params, pspec, value);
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
    const GstDissolveParams *values, GstDissolvePropertySet which)
{
  GObject *element = G_OBJECT (control->element);
  guint n_pspecs = 0;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (element), &n_pspecs);

  GST_OBJECT_LOCK (element);
  gst_dissolve_params_copy (&control->params, values, which);
  GST_OBJECT_UNLOCK (element);

  for (guint i = 0; i < n_pspecs; i++)
    if (which & gst_dissolve_property_set_of (pspecs[i]) ||
        is_named (pspecs[i], "look"))
      g_object_notify_by_pspec (element, pspecs[i]);
}

void
gst_dissolve_control_set_look (
    GstDissolveControl *control, gint look, GstDissolvePropertySet kept)
{
  if (look != GST_DISSOLVE_LOOK_CUSTOM)
    gst_dissolve_control_set_together (control,
        gst_dissolve_shipped_params (look),
        gst_dissolve_property_set_of_look () & ~kept);
}

void
gst_dissolve_control_class_init (
    GObjectClass *klass, guint first_id, gboolean is_filter)
{
  klass->notify = end_call;
  g_object_class_install_property (klass, first_id,
      g_param_spec_enum ("look", "Look",
          "Sets the whole look, but for properties that are set along with it",
          gst_dissolve_shipped_get_type (), GST_DISSOLVE_LOOK_CUSTOM,
          G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS |
              GST_PARAM_MUTABLE_PLAYING));
  gst_type_mark_as_plugin_api (gst_dissolve_shipped_get_type (), 0);
  gst_dissolve_properties_install (klass, first_id + 1, is_filter);
  gst_dissolve_control_install_animate (klass);
}

static void
control_free (gpointer data)
{
  GstDissolveControl *control = data;

  gst_dissolve_map_loader_free (control->map_loader);
  g_free (control->complaint);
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
