/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "settings.h"

#include "keyframes.h"

/* Whether the values are absolute, the interpolation mode, and the points. */
#define CURVE "(bia(td))"
#define SETTINGS "(a{ss}a{s" CURVE "})"

static gboolean
is_for_user (const GParamSpec *pspec, GstElement *dissolve)
{
  static const gchar *const withheld[] = { "amount", "auto-orient", "delay-b",
    "matte-mode", NULL };

  if (g_str_has_prefix (pspec->name, "dissolve-"))
    return g_str_equal (pspec->name, "dissolve-easing");
  return pspec->owner_type == G_OBJECT_TYPE (dissolve) &&
      !g_strv_contains (withheld, pspec->name);
}

GPtrArray *
gst_dissolve_ges_list_properties (GstElement *dissolve)
{
  GPtrArray *list = g_ptr_array_new ();
  guint n_pspecs = 0;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (dissolve), &n_pspecs);

  for (guint i = 0; i < n_pspecs; i++)
    if (is_for_user (pspecs[i], dissolve))
      g_ptr_array_add (list, pspecs[i]);
  return list;
}

/* The look is left out, as it follows from the rest. */
static GPtrArray *
list_stored_properties (GstElement *dissolve)
{
  GPtrArray *list = gst_dissolve_ges_list_properties (dissolve);

  g_ptr_array_remove (list,
      g_object_class_find_property (G_OBJECT_GET_CLASS (dissolve), "look"));
  return list;
}

/* NULL unless the property has keyframes. */
static GVariant *
curve_of (GstElement *dissolve, const gchar *name)
{
  g_autoptr (GstControlBinding) binding =
      gst_object_get_control_binding (GST_OBJECT (dissolve), name);
  GstTimedValueControlSource *source = gst_dissolve_ges_keyframes_of (binding);
  gboolean is_absolute = FALSE;
  gint mode = 0;

  if (!source)
    return NULL;
  g_object_get (binding, "absolute", &is_absolute, NULL);
  g_object_get (source, "mode", &mode, NULL);

  g_autoptr (GList) keyframes = gst_timed_value_control_source_get_all (source);
  GVariantBuilder points = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(td)"));

  for (const GList *item = keyframes; item; item = item->next) {
    const GstTimedValue *keyframe = item->data;

    g_variant_builder_add (
        &points, "(td)", keyframe->timestamp, keyframe->value);
  }
  return g_variant_new (CURVE, is_absolute, mode, &points);
}

/* NULL for the default. A path need not be UTF-8, but the text must be. */
static gchar *
value_of (GstElement *dissolve, GParamSpec *pspec)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_object_get_property (G_OBJECT (dissolve), pspec->name, &value);
  if (g_param_value_defaults (pspec, &value))
    return NULL;
  return G_VALUE_HOLDS_STRING (&value)
      ? g_uri_escape_string (g_value_get_string (&value), "/", FALSE)
      : gst_value_serialize (&value);
}

gchar *
gst_dissolve_ges_settings_write (GstElement *dissolve)
{
  g_autoptr (GPtrArray) pspecs = list_stored_properties (dissolve);
  GVariantBuilder values = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));
  GVariantBuilder curves =
      G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{s" CURVE "}"));

  for (guint i = 0; i < pspecs->len; i++) {
    GParamSpec *pspec = pspecs->pdata[i];
    GVariant *curve = curve_of (dissolve, pspec->name);
    g_autofree gchar *value = curve ? NULL : value_of (dissolve, pspec);

    if (curve)
      g_variant_builder_add (&curves, "{s@" CURVE "}", pspec->name, curve);
    else if (value)
      g_variant_builder_add (&values, "{ss}", pspec->name, value);
  }

  g_autoptr (GVariant) settings =
      g_variant_ref_sink (g_variant_new (SETTINGS, &values, &curves));
  return g_variant_print (settings, FALSE);
}

gchar *
gst_dissolve_ges_settings_of_look (const gchar *look, GError **error)
{
  g_autoptr (GstElement) model = gst_parse_launch_full (
      "gldissolvetransition", NULL, GST_PARSE_FLAG_FATAL_ERRORS, error);

  if (!model)
    return NULL;
  gst_object_ref_sink (model);
  if (!look || gst_preset_load_preset (GST_PRESET (model), look))
    return gst_dissolve_ges_settings_write (model);

  g_auto (GStrv) names = gst_preset_get_preset_names (GST_PRESET (model));
  g_autofree gchar *list = g_strjoinv (", ", names);

  g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NOT_FOUND,
      "There is no look called \"%s\". There are: %s", look, list);
  return NULL;
}

GVariant *
gst_dissolve_ges_settings_parse (const gchar *text, GError **error)
{
  GVariant *settings =
      g_variant_parse (G_VARIANT_TYPE (SETTINGS), text, NULL, NULL, error);

  if (!settings)
    g_prefix_error (error, "The settings are malformed: ");
  return settings;
}

static void
apply_value (GstElement *dissolve, GParamSpec *pspec, const gchar *text)
{
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, pspec->value_type);
  if (!text) {
    g_param_value_set_default (pspec, &value);
  } else if (G_VALUE_HOLDS_STRING (&value)) {
    g_value_take_string (&value, g_uri_unescape_string (text, NULL));
  } else if (!gst_value_deserialize (&value, text) ||
      g_param_value_validate (pspec, &value)) {
    g_warning ("A burn's %s cannot be \"%s\", so it has its default",
        pspec->name, text);
    g_param_value_set_default (pspec, &value);
  }
  g_object_set_property (G_OBJECT (dissolve), pspec->name, &value);
}

static void
apply_curve (GESTrackElement *transition, const gchar *name, GVariant *curve)
{
  g_autoptr (GstControlSource) source = gst_interpolation_control_source_new ();
  g_autoptr (GVariantIter) points = NULL;
  GstTimedValue keyframe;
  gboolean is_absolute = FALSE;
  gint mode = 0;

  g_variant_get (curve, CURVE, &is_absolute, &mode, &points);
  g_object_set (source, "mode", mode, NULL);
  ges_track_element_set_control_source (
      transition, source, name, is_absolute ? "direct-absolute" : "direct");
  while (g_variant_iter_next (
      points, "(td)", &keyframe.timestamp, &keyframe.value))
    gst_timed_value_control_source_set (GST_TIMED_VALUE_CONTROL_SOURCE (source),
        keyframe.timestamp, keyframe.value);
}

void
gst_dissolve_ges_settings_apply (
    GVariant *settings, GstElement *dissolve, GESTrackElement *transition)
{
  g_autoptr (GPtrArray) pspecs = list_stored_properties (dissolve);
  g_autoptr (GVariant) values = g_variant_get_child_value (settings, 0);
  g_autoptr (GVariant) curves = g_variant_get_child_value (settings, 1);

  gst_dissolve_ges_remove_keyframes (transition);
  for (guint i = 0; i < pspecs->len; i++) {
    GParamSpec *pspec = pspecs->pdata[i];
    g_autoptr (GVariant) curve =
        g_variant_lookup_value (curves, pspec->name, NULL);
    const gchar *text = NULL;

    g_variant_lookup (values, pspec->name, "&s", &text);
    apply_value (dissolve, pspec, text);
    if (curve && pspec->flags & GST_PARAM_CONTROLLABLE)
      apply_curve (transition, pspec->name, curve);
  }
}
