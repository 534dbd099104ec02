/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The looks that a panel offers: listing them, telling which one an element
 * has, and saving a new one. */

#include "gstdissolve-ges.h"

#include <string.h>

#include "settings.h"

static GVariant *
describe_look (const DissolvePresets *presets, const gchar *name)
{
  g_autofree gchar *comment =
      dissolve_presets_get_meta (presets, name, "comment");
  g_autofree gchar *file = dissolve_presets_find_file (presets, name);
  g_autoptr (GError) error = NULL;
  GVariantDict dict = G_VARIANT_DICT_INIT (NULL);
  DissolvePartialLook partial;
  const gboolean is_good =
      dissolve_presets_load (presets, name, &partial, &error);

  gst_dissolve_ges_insert_string (&dict, "name", name);
  gst_dissolve_ges_insert_string (&dict, "description", comment);
  gst_dissolve_ges_insert_string (&dict, "file", file);
  gst_dissolve_ges_insert_string (
      &dict, "map", is_good ? partial.look.noise_location : NULL);
  gst_dissolve_ges_insert_string (
      &dict, "shader", is_good ? partial.look.shader_location : NULL);
  gst_dissolve_ges_insert_string (
      &dict, "problem", is_good ? NULL : error->message);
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
 * looks, and then the user's. Each has these strings, which may be empty:
 *
 * - `name` and `description`
 * - `file`: the look file, shader file or preset file that it is read from
 * - `map` and `shader`: the files that it uses
 * - `problem`: why it cannot be loaded
 *
 * Returns: (transfer full): a dictionary for each look, as `aa{sv}`.
 */
GVariant *
gst_dissolve_ges_describe_looks (void)
{
  const DissolvePresets presets = gst_dissolve_ges_presets ();
  g_auto (GStrv) names = dissolve_presets_list (&presets, NULL);
  GVariantBuilder looks = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sv}"));

  add_shipped_looks (&looks, &presets, TRUE);
  add_shipped_looks (&looks, &presets, FALSE);
  for (gchar **name = names; *name; name++)
    if (dissolve_shipped_find (*name) < 0)
      g_variant_builder_add_value (&looks, describe_look (&presets, *name));
  return g_variant_ref_sink (g_variant_builder_end (&looks));
}

/**
 * gst_dissolve_ges_check_presets:
 * @error: names each preset file that cannot be read, and the cause
 *
 * Tells whether gst_dissolve_ges_describe_looks() had to leave any out.
 *
 * Returns: %FALSE if a preset file cannot be read.
 */
gboolean
gst_dissolve_ges_check_presets (GError **error)
{
  const DissolvePresets presets = gst_dissolve_ges_presets ();
  GError *problem = NULL;

  g_strfreev (dissolve_presets_list (&presets, &problem));
  if (problem)
    g_propagate_error (error, problem);
  return !problem;
}

/* A shader changes the picture more than all the other settings do. A map that
 * the user adds is no change of the look. */
static guint
count_changes (const DissolvePartialLook *partial, const DissolveLook *look)
{
  DissolveLook picked = *look;

  dissolve_partial_look_apply (partial, &picked, DISSOLVE_SCOPE_BURN);
  return dissolve_look_count_differences (&picked, look, DISSOLVE_SCOPE_BURN) +
      (g_str_equal (picked.shader_location, look->shader_location)
              ? 0
              : dissolve_n_settings);
}

/**
 * gst_dissolve_ges_find_look:
 * @dissolve: the element of an effect or a burn
 * @hint: (nullable): the look that the user picked last
 * @is_modified: (out): whether the element differs from the look
 *
 * Finds the look from which the element differs in the fewest settings. If
 * several are as near, @hint wins. The answer depends on the settings, so it
 * is still right after an undo.
 *
 * Returns: (transfer full) (nullable): the look's name, or %NULL if the element
 * has a shader that no look has.
 */
gchar *
gst_dissolve_ges_find_look (
    GstElement *dissolve, const gchar *hint, gboolean *is_modified)
{
  g_return_val_if_fail (GST_IS_ELEMENT (dissolve) && is_modified, NULL);

  const DissolvePresets presets = gst_dissolve_ges_presets ();
  g_auto (GStrv) names = dissolve_presets_list (&presets, NULL);
  const gchar *nearest = NULL;
  guint fewest = dissolve_n_settings;
  DissolveLook look;

  gst_dissolve_ges_read_look (dissolve, &look);
  for (gchar **name = names; *name; name++) {
    DissolvePartialLook partial;
    const guint count = dissolve_presets_load (&presets, *name, &partial, NULL)
        ? count_changes (&partial, &look)
        : G_MAXUINT;
    const gboolean is_shipped = dissolve_shipped_find (*name) >= 0;
    /* A look file that matches exactly may also account for the map. */
    const gboolean wins_tie = g_strcmp0 (*name, hint) == 0 ||
        (g_strcmp0 (nearest, hint) != 0 && is_shipped == (count > 0));

    if (count < fewest || (nearest && count == fewest && wins_tie)) {
      nearest = *name;
      fewest = count;
    }
  }
  *is_modified = fewest > 0;
  return nearest ? g_utf8_make_valid (nearest, -1) : NULL;
}

/* Gives a default to what that look has set beyond what every look sets, such
 * as its map. */
static void
undo_extras (GstElement *dissolve, const gchar *name)
{
  const DissolvePresets presets = gst_dissolve_ges_presets ();
  DissolvePartialLook partial;
  DissolveLook look;

  if (!dissolve_presets_load (&presets, name, &partial, NULL) ||
      !partial.is_look_file)
    return;
  gst_dissolve_ges_read_look (dissolve, &look);
  DISSOLVE_FOR_EACH_SETTING (setting)
    if (setting->scope > DISSOLVE_SCOPE_LOOK &&
        dissolve_partial_look_has (&partial, setting) &&
        dissolve_setting_equal (setting, &look, &partial.look))
      g_object_set_property (G_OBJECT (dissolve), setting->name,
          g_param_spec_get_default_value (g_object_class_find_property (
              G_OBJECT_GET_CLASS (dissolve), setting->name)));
}

/**
 * gst_dissolve_ges_pick_look:
 * @dissolve: the element of an effect or a burn
 * @name: a look's name, or the path of a look file or a shader file
 * @hint: (nullable): as for gst_dissolve_ges_find_look()
 *
 * Loads the look. A map or a background that came with the element's last look
 * file goes. Those that the user chose stay.
 *
 * Returns: %FALSE if the look cannot be loaded.
 */
gboolean
gst_dissolve_ges_pick_look (
    GstElement *dissolve, const gchar *name, const gchar *hint)
{
  g_return_val_if_fail (GST_IS_PRESET (dissolve) && name, FALSE);

  const DissolvePresets presets = gst_dissolve_ges_presets ();
  gboolean is_modified = FALSE;
  g_autofree gchar *last =
      gst_dissolve_ges_find_look (dissolve, hint, &is_modified);
  DissolvePartialLook next;

  if (last && dissolve_presets_load (&presets, name, &next, NULL))
    undo_extras (dissolve, last);
  return gst_preset_load_preset (GST_PRESET (dissolve), name);
}

/**
 * gst_dissolve_ges_save_look:
 * @dissolve: the element of an effect or a burn
 * @name: the new look's name
 * @replace: whether it may replace the user's look file of that name
 * @error: names the cause. It is %G_FILE_ERROR_EXIST if @replace is needed.
 *
 * Saves the element's look in the user's looks folder, with copies of its map
 * and its shader. It leaves out what belongs to the clip, such as the easing
 * and `sweep-fit`. A keyframed setting is saved with its present value.
 *
 * Returns: %FALSE if nothing was saved.
 */
gboolean
gst_dissolve_ges_save_look (
    GstElement *dissolve, const gchar *name, gboolean replace, GError **error)
{
  g_return_val_if_fail (GST_IS_ELEMENT (dissolve) && name, FALSE);

  const DissolvePresets presets = gst_dissolve_ges_presets ();
  g_autofree gchar *folder = dissolve_looks_folder_get_path ();
  g_autofree gchar *path =
      g_strconcat (folder, G_DIR_SEPARATOR_S, name, DISSOLVE_LOOK_SUFFIX, NULL);
  g_autofree gchar *present = dissolve_presets_find_file (&presets, name);
  g_autoptr (GError) cause = NULL;
  DissolvePartialLook saved;
  DissolveLook look;

  if (!*name || *name == '.' || strchr (name, '/')) {
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
        "A look's name cannot be empty, start with a dot or hold a slash");
    return FALSE;
  }
  if (dissolve_shipped_find (name) >= 0 ||
      (present && g_str_has_suffix (present, ".prs"))) {
    g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_INVAL,
        "A shipped look or a saved preset is already called \"%s\"", name);
    return FALSE;
  }

  gst_dissolve_ges_read_look (dissolve, &look);
  dissolve_partial_look_init (&saved, &look, DISSOLVE_SCOPE_MAP);
  if (dissolve_look_file_save (path, &saved.look, NULL, replace, &cause))
    return TRUE;
  g_set_error_literal (error, G_FILE_ERROR,
      g_error_matches (cause, DISSOLVE_ERROR, DISSOLVE_ERROR_EXISTS)
          ? G_FILE_ERROR_EXIST
          : G_FILE_ERROR_FAILED,
      cause->message);
  return FALSE;
}
