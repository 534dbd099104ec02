/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "settings.h"

#define DEFAULT_LOOK "paper"

/* OBS's colors are ABGR. */
static guint
swap_red_and_blue (guint color)
{
  return (color & 0xff00ff00) | (color >> 16 & 0xff) | (color & 0xff) << 16;
}

static gboolean
load_named (obs_data_t *settings, const gchar *key, const obs_source_t *source,
    DissolveLook *look)
{
  const gchar *name = obs_data_get_string (settings, key);
  g_autoptr (GError) error = NULL;

  if (*name && !dissolve_look_load (look, name, &error) && source)
    log_problem (source, error, "another look is used");
  return *name && !error;
}

static void
load_base (obs_data_t *settings, const obs_source_t *source, DissolveLook *look)
{
  if (!load_named (settings, KEY_LOOK_LOCATION, source, look) &&
      !load_named (settings, KEY_LOOK, source, look))
    *look = *dissolve_shipped_get (dissolve_shipped_find (DEFAULT_LOOK));
}

/* obs-websocket may give a value of any type. */
static gchar *
to_text (obs_data_t *settings, const DissolveSetting *setting)
{
  obs_data_item_t *item = obs_data_item_byname (settings, setting->name);
  const enum obs_data_type type = obs_data_item_gettype (item);

  obs_data_item_release (&item);
  if (type == OBS_DATA_BOOLEAN)
    return g_strdup (obs_data_get_bool (settings, setting->name) ? "1" : "0");
  if (type != OBS_DATA_NUMBER)
    return g_strdup (obs_data_get_string (settings, setting->name));
  if (setting->type == DISSOLVE_TYPE_COLOR)
    return g_strdup_printf (
        "%u", swap_red_and_blue (obs_data_get_int (settings, setting->name)));
  return dissolve_number_to_string (
      obs_data_get_double (settings, setting->name));
}

void
settings_read_look (
    obs_data_t *settings, const obs_source_t *source, DissolveLook *look)
{
  load_base (settings, source, look);
  DISSOLVE_FOR_EACH_SETTING (setting) {
    if (setting->scope > DISSOLVE_SCOPE_BURN ||
        !obs_data_has_user_value (settings, setting->name))
      continue;

    g_autofree gchar *text = to_text (settings, setting);
    g_autoptr (GError) error = NULL;

    if (!dissolve_setting_parse (setting, look, text, &error) && source)
      log_problem (source, error, "it is ignored");
  }
}

static void
set_default (obs_data_t *settings, const DissolveSetting *setting,
    const DissolveLook *look)
{
  const gchar *key = setting->name;

  if (setting->type >= DISSOLVE_TYPE_CHOICE) {
    g_autofree gchar *text = dissolve_setting_print (setting, look);

    obs_data_set_default_string (settings, key, text);
    return;
  }

  const gdouble number = dissolve_setting_get_number (setting, look);

  if (setting->type == DISSOLVE_TYPE_BOOLEAN)
    obs_data_set_default_bool (settings, key, number != 0);
  else if (setting->type == DISSOLVE_TYPE_COLOR)
    obs_data_set_default_int (
        settings, key, swap_red_and_blue ((guint) number));
  else if (setting->type == DISSOLVE_TYPE_INTEGER)
    obs_data_set_default_int (settings, key, (gint) number);
  else
    obs_data_set_default_double (settings, key, number);
}

/* A color button reads only a number. */
static void
store_color_as_number (obs_data_t *settings, const DissolveSetting *setting)
{
  const gchar *text = obs_data_get_string (settings, setting->name);
  DissolveLook look;

  if (!*text || !dissolve_setting_parse (setting, &look, text, NULL))
    return;
  obs_data_erase (settings, setting->name);
  obs_data_set_int (settings, setting->name,
      swap_red_and_blue ((guint) dissolve_setting_get_number (setting, &look)));
}

void
settings_set_defaults (obs_data_t *settings)
{
  DissolveLook look;

  obs_data_set_default_string (settings, KEY_LOOK, DEFAULT_LOOK);
  load_base (settings, NULL, &look);
  DISSOLVE_FOR_EACH_SETTING (setting) {
    if (setting->type == DISSOLVE_TYPE_COLOR)
      store_color_as_number (settings, setting);
    if (setting->scope <= DISSOLVE_SCOPE_BURN)
      set_default (settings, setting, &look);
  }
}
