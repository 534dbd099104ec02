/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "settings.h"

#include "keyframes.h"

/* Whether the values are absolute, the interpolation mode, and the points. */
#define CURVE "(bia(td))"
#define SETTINGS "(a{ss}a{s" CURVE "})"

gboolean
gst_dissolve_ges_is_stored (const DissolveSetting *setting)
{
  return setting->scope <= DISSOLVE_SCOPE_BURN &&
      !(setting->flags & DISSOLVE_SETTING_FILTER_ONLY);
}

static GParamSpec *
find_property (GstElement *dissolve, const gchar *name)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (dissolve), name);
}

GPtrArray *
gst_dissolve_ges_list_properties (GstElement *dissolve)
{
  GPtrArray *list = g_ptr_array_new ();

  /* It is not stored, as it follows from the rest. */
  g_ptr_array_add (list, find_property (dissolve, "look"));
  DISSOLVE_FOR_EACH_SETTING (setting)
    if (gst_dissolve_ges_is_stored (setting))
      g_ptr_array_add (list, find_property (dissolve, setting->name));
  return list;
}

DissolvePresets
gst_dissolve_ges_presets (void)
{
  return (DissolvePresets){ TRUE, gst_preset_get_app_dir () };
}

void
gst_dissolve_ges_read_look (GstElement *dissolve, DissolveLook *look)
{
  dissolve_look_init (look);
  DISSOLVE_FOR_EACH_SETTING (setting) {
    g_auto (GValue) value = G_VALUE_INIT;

    if (!find_property (dissolve, setting->name))
      continue;
    g_object_get_property (G_OBJECT (dissolve), setting->name, &value);

    g_autofree gchar *text = dissolve_setting_is_string (setting)
        ? g_value_dup_string (&value)
        : gst_value_serialize (&value);

    if (text)
      dissolve_setting_parse (setting, look, text, NULL);
  }
}

void
gst_dissolve_ges_insert_string (
    GVariantDict *dict, const gchar *key, const gchar *text)
{
  g_variant_dict_insert_value (dict, key,
      g_variant_new_take_string (g_utf8_make_valid (text ? text : "", -1)));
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

/* A path need not be UTF-8, but the text must be. */
static gchar *
value_of (const DissolveSetting *setting, const DissolveLook *look)
{
  g_autofree gchar *text = dissolve_setting_print (setting, look);

  return dissolve_setting_is_string (setting)
      ? g_uri_escape_string (text, "/", FALSE)
      : g_steal_pointer (&text);
}

/* The keyframes are those of `dissolve`, which may be NULL. */
static gchar *
print_settings (const DissolveLook *look, GstElement *dissolve)
{
  GVariantBuilder values = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{ss}"));
  GVariantBuilder curves =
      G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{s" CURVE "}"));
  DissolveLook defaults;

  dissolve_look_init (&defaults);
  DISSOLVE_FOR_EACH_SETTING (setting) {
    if (!gst_dissolve_ges_is_stored (setting))
      continue;

    GVariant *curve = dissolve ? curve_of (dissolve, setting->name) : NULL;
    g_autofree gchar *value = value_of (setting, look);

    if (curve)
      g_variant_builder_add (&curves, "{s@" CURVE "}", setting->name, curve);
    else if (!dissolve_setting_equal (setting, look, &defaults))
      g_variant_builder_add (&values, "{ss}", setting->name, value);
  }

  g_autoptr (GVariant) settings =
      g_variant_ref_sink (g_variant_new (SETTINGS, &values, &curves));
  return g_variant_print (settings, FALSE);
}

gchar *
gst_dissolve_ges_settings_write (GstElement *dissolve)
{
  DissolveLook look;

  gst_dissolve_ges_read_look (dissolve, &look);
  return print_settings (&look, dissolve);
}

gchar *
gst_dissolve_ges_settings_of_look (const gchar *name, GError **error)
{
  const DissolvePresets presets = gst_dissolve_ges_presets ();
  DissolvePartialLook partial;

  dissolve_partial_look_init (&partial, NULL, DISSOLVE_SCOPE_LOOK);
  if (name && !dissolve_presets_load (&presets, name, &partial, error))
    return NULL;
  return print_settings (&partial.look, NULL);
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

/* `stored` is NULL for the default. */
static void
apply_value (
    GstElement *dissolve, const DissolveSetting *setting, const gchar *stored)
{
  g_autofree gchar *plain = dissolve_setting_is_string (setting)
      ? g_uri_unescape_string (stored, NULL)
      : g_strdup (stored);
  DissolveLook look;

  dissolve_look_init (&look);
  if (plain && !dissolve_setting_parse (setting, &look, plain, NULL))
    g_warning ("A burn's %s cannot be \"%s\", so it has its default",
        setting->name, stored);

  g_autofree gchar *text = dissolve_setting_print (setting, &look);

  if (dissolve_setting_is_string (setting))
    g_object_set (dissolve, setting->name, *text ? text : NULL, NULL);
  else
    gst_util_set_object_arg (G_OBJECT (dissolve), setting->name, text);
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
  g_autoptr (GVariant) values = g_variant_get_child_value (settings, 0);
  g_autoptr (GVariant) curves = g_variant_get_child_value (settings, 1);

  gst_dissolve_ges_remove_keyframes (transition);
  DISSOLVE_FOR_EACH_SETTING (setting) {
    if (!gst_dissolve_ges_is_stored (setting))
      continue;

    g_autoptr (GVariant) curve =
        g_variant_lookup_value (curves, setting->name, NULL);
    const gchar *text = NULL;

    g_variant_lookup (values, setting->name, "&s", &text);
    apply_value (dissolve, setting, text);
    if (curve &&
        find_property (dissolve, setting->name)->flags & GST_PARAM_CONTROLLABLE)
      apply_curve (transition, setting->name, curve);
  }
}
