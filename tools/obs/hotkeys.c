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
update_one (const Hotkeys *self, obs_source_t *parent, obs_hotkey_id *id,
    const gchar *direction, obs_hotkey_func func)
{
  const gchar *filter_name = obs_source_get_name (self->filter);
  g_autofree gchar *name =
      g_strdup_printf ("gst_dissolve.%s.%s", direction, filter_name);
  g_autofree gchar *label =
      g_strdup_printf ("Burn %s '%s'", direction, filter_name);

  if (parent != self->owner) {
    obs_hotkey_unregister (*id);
    *id = obs_hotkey_register_source (parent, name, label, func, self->filter);
  }
  obs_hotkey_set_name (*id, name);
  obs_hotkey_set_description (*id, label);
}

static void
update_with_lock (void *data)
{
  Hotkeys *self = data;
  obs_source_t *parent = obs_filter_get_parent (self->filter);

  update_one (self, parent, &self->in, "in", burn_in);
  update_one (self, parent, &self->out, "out", burn_out);
  self->owner = parent;
}

void
hotkeys_update (Hotkeys *hotkeys)
{
  obs_hotkey_update_atomic (update_with_lock, hotkeys);
}

static void
update_in_task (void *hotkeys)
{
  hotkeys_update (hotkeys);
}

/* That thread frees sources in order, so the filter and its parent outlive the
 * task. */
void
hotkeys_update_soon (Hotkeys *hotkeys)
{
  obs_queue_task (OBS_TASK_DESTROY, update_in_task, hotkeys, false);
}

static void
on_rename (void *hotkeys, calldata_t *unused)
{
  hotkeys_update (hotkeys);
}

void
hotkeys_init (Hotkeys *hotkeys, obs_source_t *filter)
{
  *hotkeys =
      (Hotkeys){ filter, OBS_INVALID_HOTKEY_ID, OBS_INVALID_HOTKEY_ID, NULL };
  signal_handler_connect (
      obs_source_get_signal_handler (filter), "rename", on_rename, hotkeys);
}

void
hotkeys_clear (Hotkeys *hotkeys)
{
  obs_hotkey_unregister (hotkeys->in);
  obs_hotkey_unregister (hotkeys->out);
}
