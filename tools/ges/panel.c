/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The core's table of settings, for a panel in any language. */

#include "gstdissolve-ges.h"

#include "settings.h"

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
    [DISSOLVE_TYPE_TEXT] = "text",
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

  gst_dissolve_ges_insert_string (&dict, "name", setting->name);
  gst_dissolve_ges_insert_string (&dict, "label",
      setting->short_label ? setting->short_label : setting->label);
  gst_dissolve_ges_insert_string (&dict, "type", name_type (setting));
  gst_dissolve_ges_insert_string (&dict, "group", setting->group->label);
  g_variant_dict_insert (&dict, "expanded", "b", setting->group->is_expanded);
  return g_variant_dict_end (&dict);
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
 *   (ARGB whose alpha is not used), `choice`, `points`, `path` or `text`
 * - `group`: the heading
 * - `expanded`: a boolean, true if the group starts expanded
 *
 * Returns: (transfer full): a dictionary for each setting, as `aa{sv}`.
 */
GVariant *
gst_dissolve_ges_describe_settings (gboolean is_transition)
{
  GVariantBuilder settings = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sv}"));

  DISSOLVE_FOR_EACH_SETTING (setting)
    if (dissolve_setting_is_in_panel (setting, is_transition))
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

/**
 * gst_dissolve_ges_describe_uniforms:
 * @shader: (type filename): the value of `shader-location`
 * @uniforms: (nullable): what a user typed for `shader-uniforms`
 * @error: says what is wrong with the file or with the text
 *
 * Checks a shader file and its uniforms without changing any element. It does
 * not compile the file.
 *
 * Returns: (transfer full): the values of all the file's uniforms, as
 * `shader-uniforms` would give them, or %NULL on an error.
 */
gchar *
gst_dissolve_ges_describe_uniforms (
    const gchar *shader, const gchar *uniforms, GError **error)
{
  g_return_val_if_fail (shader, NULL);

  g_autoptr (DissolveShaderFile) file =
      dissolve_shader_file_load (shader, uniforms ? uniforms : "", error);

  return file ? dissolve_shader_file_print_uniforms (file) : NULL;
}
