/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "hotkeys.h"

void
burn_to (obs_source_t *filter, gdouble amount)
{
  obs_data_t *command = obs_data_create ();

  obs_data_set_double (command, KEY_TARGET_AMOUNT, amount);
  obs_source_update (filter, command);
  obs_data_release (command);
}

static void
burn_in (void *filter, obs_hotkey_id id, obs_hotkey_t *hotkey, bool is_pressed)
{
  if (is_pressed)
    burn_to (filter, 0);
}

static void
burn_out (void *filter, obs_hotkey_id id, obs_hotkey_t *hotkey, bool is_pressed)
{
  if (is_pressed)
    burn_to (filter, 1);
}

/* One source may have several of these filters, so each name has the filter's.
 */
static void
update (const Hotkeys *hotkeys, obs_hotkey_id *id, obs_source_t *filter,
    const gchar *direction, obs_hotkey_func func)
{
  const gchar *filter_name = obs_source_get_name (filter);
  g_autofree gchar *name =
      g_strdup_printf ("gst_dissolve.%s.%s", direction, filter_name);
  g_autofree gchar *label =
      g_strdup_printf ("Burn %s '%s'", direction, filter_name);

  if (hotkeys->filter_name) {
    obs_hotkey_set_name (*id, name);
    obs_hotkey_set_description (*id, label);
  } else {
    *id = obs_hotkey_register_source (
        obs_filter_get_parent (filter), name, label, func, filter);
  }
}

void
hotkeys_update (Hotkeys *hotkeys, obs_source_t *filter)
{
  if (g_strcmp0 (hotkeys->filter_name, obs_source_get_name (filter)) == 0)
    return;
  update (hotkeys, &hotkeys->in, filter, "in", burn_in);
  update (hotkeys, &hotkeys->out, filter, "out", burn_out);
  g_free (hotkeys->filter_name);
  hotkeys->filter_name = g_strdup (obs_source_get_name (filter));
}

void
hotkeys_clear (Hotkeys *hotkeys)
{
  if (!hotkeys->filter_name)
    return;
  obs_hotkey_unregister (hotkeys->in);
  obs_hotkey_unregister (hotkeys->out);
  g_clear_pointer (&hotkeys->filter_name, g_free);
}
