/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Sets and gets the properties' values, under the element's object lock. */

#include "control-private.h"

#include <math.h>
#include <string.h>

#include "editor.h"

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

void
gst_dissolve_control_hand_over (GstDissolveControl *control, GstElement *bin)
{
  control->wrapped = control->element;
  control->element = bin;
  control->look.auto_orient = TRUE;
  gst_dissolve_control_suggest_background (control, FALSE);
  g_object_set_qdata (G_OBJECT (bin), control_quark (), control);
}

void
gst_dissolve_control_take_back (GstDissolveControl *control)
{
  control->element = g_steal_pointer (&control->wrapped);
}

void
gst_dissolve_control_suggest_background (
    GstDissolveControl *control, gboolean is_transparent)
{
  GST_OBJECT_LOCK (control->element);
  control->default_background = is_transparent ? 0 : GST_DISSOLVE_OPAQUE_BLACK;
  if (!control->has_background)
    control->look.background_color = control->default_background;
  GST_OBJECT_UNLOCK (control->element);
}

GstElement *
gst_dissolve_control_get_owner (GstDissolveControl *control)
{
  return control->element;
}

static gboolean
is_named (const GParamSpec *pspec, const gchar *name)
{
  return g_str_equal (pspec->name, name);
}

void
gst_dissolve_control_post_warning (GstDissolveControl *control)
{
  GST_OBJECT_LOCK (control->element);
  gchar *text = GST_ELEMENT_BUS (control->element)
      ? g_steal_pointer (&control->pending_warning)
      : NULL;
  GST_OBJECT_UNLOCK (control->element);

  if (text)
    gst_element_message_full (control->element, GST_MESSAGE_WARNING,
        GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_SETTINGS, text, NULL, __FILE__,
        GST_FUNCTION, __LINE__);
}

/* Hold the object lock. */
static void
mark_as_set (GstDissolveControl *control, const DissolveSetting *setting)
{
  control->just_set[setting - dissolve_settings] = TRUE;
  control->replaced.is_set[setting - dissolve_settings] = FALSE;
}

static void
set_setting (
    GstDissolveControl *control, GParamSpec *pspec, const GValue *value)
{
  const DissolveSetting *setting = gst_dissolve_property_get_setting (pspec);
  g_autoptr (GError) error = NULL;

  GST_OBJECT_LOCK (control->element);
  const gint old_look = dissolve_shipped_match (&control->look);
  if (gst_dissolve_setting_set_value (setting, &control->look, value, &error)) {
    mark_as_set (control, setting);
    control->has_background |= is_named (pspec, "background-color");
    control->shader_is_stale |= g_str_has_prefix (pspec->name, "shader-");
  } else {
    g_free (control->pending_warning);
    control->pending_warning = g_strdup_printf (
        "%s keeps its old value. %s", pspec->name, error->message);
  }
  const gint new_look = dissolve_shipped_match (&control->look);
  GST_OBJECT_UNLOCK (control->element);

  if (error)
    gst_dissolve_control_post_warning (control);
  if (new_look != old_look)
    g_object_notify (G_OBJECT (control->element), "look");
}

/* GObject holds notifications back until a g_object_new() or g_object_set() has
 * set all that it names. So the first one marks the end of the call. */
static void
on_notify (GObject *element, GParamSpec *pspec)
{
  GstDissolveControl *control = gst_dissolve_control_of (element);

  /* The base classes notify before the element has its control. */
  if (!control)
    return;
  GST_OBJECT_LOCK (control->element);
  memset (control->just_set, 0, dissolve_n_settings * sizeof (gboolean));
  GST_OBJECT_UNLOCK (control->element);
  /* Only now do the file and its uniforms belong together. */
  gst_dissolve_control_update_shader (control);
}

static void
set_map_location (
    GstDissolveControl *control, GParamSpec *pspec, const gchar *location)
{
  GST_OBJECT_LOCK (control->element);
  dissolve_map_loader_set_location (control->map_loader, location);
  mark_as_set (control, gst_dissolve_property_get_setting (pspec));
  GST_OBJECT_UNLOCK (control->element);
}

void
gst_dissolve_control_set_property (
    GObject *element, guint id, const GValue *value, GParamSpec *pspec)
{
  GstDissolveControl *control = gst_dissolve_control_of (element);

  if (is_named (pspec, "noise-location")) {
    set_map_location (control, pspec, g_value_get_string (value));
    return;
  }

  if (is_named (pspec, "look-location")) {
    gst_dissolve_control_set_look_location (
        control, g_value_get_string (value));
    return;
  }

  if (is_named (pspec, "look")) {
    const gint number = g_value_get_enum (value);

    if (number != GST_DISSOLVE_LOOK_CUSTOM)
      gst_dissolve_control_set_shipped_look (control, number - 1);
    return;
  }

  if (is_named (pspec, "target-amount")) {
    gst_dissolve_control_set_target (control, g_value_get_double (value));
    return;
  }

  if (!is_named (pspec, "amount") && !is_named (pspec, "animate-duration")) {
    set_setting (control, pspec, value);
    return;
  }

  GST_OBJECT_LOCK (control->element);
  if (is_named (pspec, "animate-duration")) {
    control->animate_duration = g_value_get_double (value);
  } else if (control->syncing_thread == g_thread_self ()) {
    /* Keep the application's value, for frames where the binding has none. */
    control->bound_amount = g_value_get_double (value);
  } else {
    control->look.amount = g_value_get_double (value);
    control->bound_amount = NAN;
    control->is_animated = FALSE;
  }
  GST_OBJECT_UNLOCK (control->element);
}

/* An editor saves and copies the values that it reads, and sets them again. So
 * it must not read the amount that built-in timing gives, which would come back
 * as a fixed value. */
static gdouble
amount_for_editor (GstDissolveControl *control)
{
  g_autoptr (GstControlBinding) binding =
      gst_object_get_control_binding (GST_OBJECT (control->element), "amount");

  GST_OBJECT_LOCK (control->element);
  const gdouble amount = binding && !isnan (control->bound_amount)
      ? control->bound_amount
      : control->look.amount;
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
        value, dissolve_map_loader_dup_location (control->map_loader));
    return;
  }

  if (is_named (pspec, "look-location")) {
    g_value_take_string (
        value, gst_dissolve_control_dup_look_location (control));
    return;
  }

  if (is_named (pspec, "amount") && gst_dissolve_is_in_editor (element)) {
    g_value_set_double (value, amount_for_editor (control));
    return;
  }

  if (is_named (pspec, "target-amount")) {
    g_value_set_double (value, gst_dissolve_control_get_target (control));
    return;
  }

  if (is_named (pspec, "animate-duration")) {
    g_value_set_double (value, gst_dissolve_control_get_duration (control));
    return;
  }

  /* A shipped look with any setting changed reads as custom. So an editor may
   * store every property and set them again in any order. */
  const DissolveLook look = gst_dissolve_control_get_look (control);
  if (is_named (pspec, "look"))
    g_value_set_enum (value, dissolve_shipped_match (&look) + 1);
  else
    gst_dissolve_setting_get_value (
        gst_dissolve_property_get_setting (pspec), &look, value);
}

DissolveLook
gst_dissolve_control_get_look (GstDissolveControl *control)
{
  GST_OBJECT_LOCK (control->element);
  DissolveLook look = control->look;
  look.amount = gst_dissolve_control_amount (control);
  GST_OBJECT_UNLOCK (control->element);
  return look;
}

DissolvePresets
gst_dissolve_control_get_presets (GstDissolveControl *control)
{
  return (DissolvePresets){ !control->is_filter, gst_preset_get_app_dir () };
}

void
gst_dissolve_control_class_init (
    GObjectClass *klass, guint first_id, gboolean is_filter)
{
  klass->notify = on_notify;
  gst_dissolve_properties_install (klass, first_id, is_filter);
  gst_dissolve_control_install_animate (klass);
}

static void
control_free (gpointer data)
{
  GstDissolveControl *control = data;

  dissolve_map_loader_free (control->map_loader);
  dissolve_shader_file_unref (control->shader_file);
  g_free (control->look_location);
  g_clear_error (&control->look_error);
  g_free (control->just_set);
  g_free (control->pending_warning);
  g_free (control);
}

GstDissolveControl *
gst_dissolve_control_attach (GstElement *element, gboolean is_filter)
{
  GstDissolveControl *control = g_new0 (GstDissolveControl, 1);

  control->element = element;
  control->is_filter = is_filter;
  control->map_loader =
      dissolve_map_loader_new (gst_dissolve_warn_of_bad_map, element);
  control->just_set = g_new0 (gboolean, dissolve_n_settings);
  control->bound_amount = NAN;
  control->animate_duration = GST_DISSOLVE_DEFAULT_ANIMATE_DURATION;
  gst_dissolve_control_flush (control);
  dissolve_look_init (&control->look);
  DISSOLVE_FOR_EACH_SETTING (setting)
    if (!is_filter && (setting->flags & DISSOLVE_SETTING_ON_IN_TRANSITION))
      G_STRUCT_MEMBER (gboolean, &control->look, setting->offset) = TRUE;
  g_object_set_qdata_full (
      G_OBJECT (element), control_quark (), control, control_free);
  return control;
}
