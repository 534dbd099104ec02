/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "panel.h"

#include "settings.h"

#define NUMBER_STEP 0.01

static bool
set_visible (obs_property_t *property, bool is_visible)
{
  const bool changes =
      property && obs_property_visible (property) != is_visible;

  obs_property_set_visible (property, is_visible);
  return changes;
}

/* OBS rebuilds the panel if this returns true, which ends a slider's drag. */
static bool
show_what_applies (
    obs_properties_t *panel, obs_property_t *unused, obs_data_t *settings)
{
  const DissolveGroup *group = NULL;
  bool changes = false, group_shows = false;
  DissolveLook look;

  settings_read_look (settings, NULL, &look);
  DISSOLVE_FOR_EACH_SETTING (setting) {
    obs_property_t *property = setting->scope <= DISSOLVE_SCOPE_BURN
        ? obs_properties_get (panel, setting->name)
        : NULL;
    const bool applies = property && dissolve_setting_applies (setting, &look);

    changes |= set_visible (property, applies);
    group_shows = applies || (group_shows && setting->group == group);
    group = setting->group;
    obs_property_set_visible (
        obs_properties_get (panel, group->label), group_shows);
  }
  return changes;
}

/* OBS also calls this when the panel opens, and that must change nothing. */
static bool
change_look (
    obs_properties_t *panel, obs_property_t *property, obs_data_t *settings)
{
  GData **seen = obs_properties_get_param (panel);
  const gchar *key = obs_property_name (property);
  const gchar *old = g_datalist_get_data (seen, key);
  g_autofree gchar *name = g_strdup (obs_data_get_string (settings, key));

  if (old && !g_str_equal (old, name)) {
    DISSOLVE_FOR_EACH_SETTING (setting)
      if (setting->scope == DISSOLVE_SCOPE_LOOK)
        obs_data_unset_user_value (settings, setting->name);
    if (g_str_equal (key, KEY_LOOK)) {
      obs_data_unset_user_value (settings, KEY_LOOK_LOCATION);
      g_datalist_set_data_full (seen, KEY_LOOK_LOCATION, g_strdup (""), g_free);
    }
  }
  g_datalist_set_data_full (seen, key, g_steal_pointer (&name), g_free);
  settings_set_defaults (settings);
  show_what_applies (panel, NULL, settings);
  return true;
}

static void
free_seen (void *seen)
{
  g_datalist_clear (seen);
  g_free (seen);
}

obs_properties_t *
panel_new (void)
{
  obs_properties_t *panel =
      obs_properties_create_param (g_new0 (GData *, 1), free_seen);
  obs_property_t *looks = obs_properties_add_list (
      panel, KEY_LOOK, "Look", OBS_COMBO_TYPE_LIST, OBS_COMBO_FORMAT_STRING);
  obs_property_t *file = obs_properties_add_path (panel, KEY_LOOK_LOCATION,
      "Look file", OBS_PATH_FILE, "Looks and shaders (*.look *.glsl)", NULL);
  g_auto (GStrv) names = dissolve_presets_list (NULL, NULL);

  for (gchar **name = names; *name; name++)
    obs_property_list_add_string (looks, *name, *name);
  obs_property_set_modified_callback (looks, change_look);
  obs_property_set_modified_callback (file, change_look);
  obs_properties_add_bool (panel, KEY_NEW_SEED, "A new variation each time");
  return panel;
}

static obs_property_t *
add_property (obs_properties_t *group, const DissolveSetting *setting)
{
  const gchar *key = setting->name;
  const gchar *label =
      setting->short_label ? setting->short_label : setting->label;
  obs_property_t *list = NULL;

  switch (setting->type) {
    case DISSOLVE_TYPE_NUMBER:
      return obs_properties_add_float_slider (
          group, key, label, 0, setting->maximum, NUMBER_STEP);
    case DISSOLVE_TYPE_INTEGER:
      return obs_properties_add_int (
          group, key, label, 0, (gint) setting->maximum, 1);
    case DISSOLVE_TYPE_BOOLEAN:
      return obs_properties_add_bool (group, key, label);
    case DISSOLVE_TYPE_COLOR:
      return setting->flags & DISSOLVE_SETTING_NO_ALPHA
          ? obs_properties_add_color (group, key, label)
          : obs_properties_add_color_alpha (group, key, label);
    case DISSOLVE_TYPE_PATH:
      return obs_properties_add_path (
          group, key, label, OBS_PATH_FILE, NULL, NULL);
    case DISSOLVE_TYPE_CHOICE:
      list = obs_properties_add_list (
          group, key, label, OBS_COMBO_TYPE_LIST, OBS_COMBO_FORMAT_STRING);
      for (const DissolveChoice *choice = setting->choices; choice->name;
           choice++)
        obs_property_list_add_string (list, choice->label, choice->name);
      return list;
    default:
      return obs_properties_add_text (group, key, label, OBS_TEXT_DEFAULT);
  }
}

void
panel_add_settings (obs_properties_t *panel, gboolean is_transition)
{
  DISSOLVE_FOR_EACH_SETTING (setting) {
    const gchar *heading = setting->group->label;

    if (setting->scope > DISSOLVE_SCOPE_BURN ||
        !dissolve_setting_is_in_panel (setting, is_transition))
      continue;
    if (!obs_properties_get (panel, heading))
      obs_properties_add_group (
          panel, heading, heading, OBS_GROUP_NORMAL, obs_properties_create ());

    obs_property_t *property = add_property (
        obs_property_group_content (obs_properties_get (panel, heading)),
        setting);

    obs_property_set_long_description (property, setting->description);
    obs_property_set_modified_callback (property, show_what_applies);
  }
}
