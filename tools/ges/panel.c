/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The core's looks and table of settings, for a panel in any language. */

#include "gstdissolve-ges.h"

#include "settings.h"

#define DICTIONARIES G_VARIANT_TYPE ("aa{sv}")

/* A user's preset file may hold any bytes. */
static void
insert_string (GVariantDict *dict, const gchar *key, const gchar *text)
{
  g_variant_dict_insert_value (dict, key,
      g_variant_new_take_string (g_utf8_make_valid (text ? text : "", -1)));
}

static GVariant *
describe_look (const DissolvePresets *presets, const gchar *name)
{
  g_autofree gchar *comment =
      dissolve_presets_get_meta (presets, name, "comment");
  GVariantDict dict = G_VARIANT_DICT_INIT (NULL);

  insert_string (&dict, "name", name);
  insert_string (&dict, "description", comment);
  return g_variant_dict_end (&dict);
}

static void
add_shipped_looks (
    GVariantBuilder *looks, const DissolvePresets *presets, gboolean of_fire)
{
  const gchar *const *names = dissolve_shipped_names ();

  for (guint i = 0; names[i]; i++)
    if ((dissolve_shipped_get (i)->burn_style == DISSOLVE_STYLE_FIRE) ==
        of_fire)
      g_variant_builder_add_value (looks, describe_look (presets, names[i]));
}

/**
 * gst_dissolve_ges_describe_looks:
 *
 * Lists the looks in the order of a panel: the shipped fires, the other shipped
 * looks, and then the saved ones. Each has the strings `name` and
 * `description`, which may be empty.
 *
 * Returns: (transfer full): a dictionary for each look, as `aa{sv}`.
 */
GVariant *
gst_dissolve_ges_describe_looks (void)
{
  const DissolvePresets presets = gst_dissolve_ges_presets ();
  g_auto (GStrv) names = dissolve_presets_list (&presets);
  GVariantBuilder looks = G_VARIANT_BUILDER_INIT (DICTIONARIES);

  add_shipped_looks (&looks, &presets, TRUE);
  add_shipped_looks (&looks, &presets, FALSE);
  for (gchar **name = names; *name; name++)
    if (dissolve_shipped_find (*name) < 0)
      g_variant_builder_add_value (&looks, describe_look (&presets, *name));
  return g_variant_ref_sink (g_variant_builder_end (&looks));
}

static const gchar *
name_type (const DissolveSetting *setting)
{
  static const gchar *const names[] = {
    [DISSOLVE_TYPE_NUMBER] = "number",
    [DISSOLVE_TYPE_INTEGER] = "integer",
    [DISSOLVE_TYPE_BOOLEAN] = "boolean",
    [DISSOLVE_TYPE_COLOR] = "argb",
    [DISSOLVE_TYPE_CHOICE] = "choice",
    [DISSOLVE_TYPE_POINTS] = "points",
    [DISSOLVE_TYPE_PATH] = "path",
  };

  if (setting->flags & DISSOLVE_SETTING_SECONDS)
    return "seconds";
  if (setting->flags & DISSOLVE_SETTING_DEGREES)
    return "degrees";
  if (setting->flags & DISSOLVE_SETTING_NO_ALPHA)
    return "rgb";
  return names[setting->type];
}

static GVariant *
describe_setting (const DissolveSetting *setting)
{
  GVariantDict dict = G_VARIANT_DICT_INIT (NULL);

  insert_string (&dict, "name", setting->name);
  insert_string (&dict, "label",
      setting->short_label ? setting->short_label : setting->label);
  insert_string (&dict, "type", name_type (setting));
  insert_string (&dict, "group", setting->group->label);
  g_variant_dict_insert (&dict, "expanded", "b", setting->group->is_expanded);
  return g_variant_dict_end (&dict);
}

static gboolean
is_in_panel (const DissolveSetting *setting, gboolean is_transition)
{
  if (setting->flags & DISSOLVE_SETTING_HIDDEN)
    return FALSE;
  if (!is_transition)
    return !(setting->flags & DISSOLVE_SETTING_TRANSITION_ONLY);
  return gst_dissolve_ges_is_stored (setting) &&
      !(setting->flags & DISSOLVE_SETTING_HIDDEN_IN_TRANSITION);
}

/**
 * gst_dissolve_ges_describe_settings:
 * @is_transition: whether the panel is for a burn, or for a `gldissolve` effect
 *
 * Lists the settings that the panel shows, in order. A group's settings follow
 * one another. Each has these keys:
 *
 * - `name`: the child property, whose #GParamSpec has the description, range
 *   and choices
 * - `label`: for use under the group's heading
 * - `type`: `number`, `seconds`, `degrees`, `integer`, `boolean`, `argb`, `rgb`
 *   (ARGB whose alpha is not used), `choice`, `points` or `path`
 * - `group`: the heading
 * - `expanded`: a boolean, true if the group starts expanded
 *
 * Returns: (transfer full): a dictionary for each setting, as `aa{sv}`.
 */
GVariant *
gst_dissolve_ges_describe_settings (gboolean is_transition)
{
  GVariantBuilder settings = G_VARIANT_BUILDER_INIT (DICTIONARIES);

  DISSOLVE_FOR_EACH_SETTING (setting)
    if (is_in_panel (setting, is_transition))
      g_variant_builder_add_value (&settings, describe_setting (setting));
  return g_variant_ref_sink (g_variant_builder_end (&settings));
}

/**
 * gst_dissolve_ges_list_applicable:
 * @dissolve: the element of an effect or a burn, which has the child property
 * `look`
 *
 * Lists the settings that apply, given the element's style and other values.
 *
 * Returns: (transfer full): their names.
 */
gchar **
gst_dissolve_ges_list_applicable (GstElement *dissolve)
{
  g_return_val_if_fail (GST_IS_ELEMENT (dissolve), NULL);

  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  DissolveLook look;

  gst_dissolve_ges_read_look (dissolve, &look);
  DISSOLVE_FOR_EACH_SETTING (setting)
    if (dissolve_setting_applies (setting, &look))
      g_strv_builder_add (names, setting->name);
  return g_strv_builder_end (names);
}

/**
 * gst_dissolve_ges_normalize_points:
 * @text: what a user typed for a setting of the type `points`
 * @error: names the bad part of the text
 *
 * Checks the text without changing any element.
 *
 * Returns: (transfer full): the text as an element would give it back, which is
 * empty for no points, or %NULL on an error.
 */
gchar *
gst_dissolve_ges_normalize_points (const gchar *text, GError **error)
{
  DissolvePoints points;

  if (!dissolve_points_parse (&points, text, error))
    return NULL;
  return dissolve_points_to_string (&points);
}
