/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The shipped presets are compiled in. GStreamer only looks for preset files
 * under its own prefix, so a file would be lost to a plugin that is installed
 * elsewhere, linked statically or run from its build folder. Presets that users
 * save go through GStreamer's files as usual, and win over a shipped name. */

#include "preset.h"

#include <string.h>

#include "control.h"
#include "presets_text.h"
#include "properties.h"

/* GStreamer escapes a string twice when it saves and once when it loads, which
 * garbles a path with a space in it. So the path goes in a tag of this name,
 * percent-encoded. */
#define LOCATION "noise-location"

static const GstPresetInterface *
stock (void)
{
  return g_type_default_interface_peek (GST_TYPE_PRESET);
}

/* All elements of a type share the saved presets, and GStreamer does not guard
 * them. Recursive, as a method that holds it asks whether a name is saved. */
static GRecMutex saved_lock;

/* Notifications wait, so that no handler of the application's runs locked. */
static void
lock_saved (GstPreset *preset)
{
  g_object_freeze_notify (G_OBJECT (preset));
  g_rec_mutex_lock (&saved_lock);
}

static void
unlock_saved (GstPreset *preset)
{
  g_rec_mutex_unlock (&saved_lock);
  g_object_thaw_notify (G_OBJECT (preset));
}

static gchar **
get_saved_names (GstPreset *preset)
{
  lock_saved (preset);
  gchar **names = stock ()->get_preset_names (preset);
  unlock_saved (preset);
  return names;
}

static GKeyFile *
open_shipped (void)
{
  GKeyFile *presets = g_key_file_new ();

  g_key_file_load_from_data (
      presets, presets_text, sizeof presets_text - 1, G_KEY_FILE_NONE, NULL);
  return presets;
}

gboolean
gst_dissolve_preset_is_saved (GstPreset *preset, const gchar *name)
{
  g_auto (GStrv) saved = get_saved_names (preset);

  return saved && g_strv_contains ((const gchar *const *) saved, name);
}

static gint
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const gchar *const *) a, *(const gchar *const *) b);
}

static gchar **
get_preset_names (GstPreset *preset)
{
  g_autoptr (GKeyFile) presets = open_shipped ();
  g_auto (GStrv) shipped = g_key_file_get_groups (presets, NULL);
  g_auto (GStrv) saved = get_saved_names (preset);
  GPtrArray *names = g_ptr_array_new ();

  for (gchar **name = shipped; *name; name++)
    g_ptr_array_add (names, g_strdup (*name));
  for (gchar **name = saved; name && *name; name++)
    if (!g_key_file_has_group (presets, *name))
      g_ptr_array_add (names, g_strdup (*name));

  g_ptr_array_sort (names, compare_names);
  g_ptr_array_add (names, NULL);
  return (gchar **) g_ptr_array_free (names, FALSE);
}

static gchar **
get_property_names (GstPreset *preset)
{
  guint n_pspecs = 0;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (preset), &n_pspecs);
  gchar **names = g_new0 (gchar *, n_pspecs + 1);

  for (guint i = 0, n_names = 0; i < n_pspecs; i++)
    if (gst_dissolve_property_role (pspecs[i]) != GST_DISSOLVE_ROLE_OPERATION &&
        !g_str_equal (pspecs[i]->name, LOCATION))
      names[n_names++] = g_strdup (pspecs[i]->name);
  return names;
}

static gboolean
save_preset (GstPreset *preset, const gchar *name)
{
  g_autofree gchar *path = NULL;

  g_object_get (preset, LOCATION, &path, NULL);
  g_autofree gchar *tag = path ? g_uri_escape_string (path, "/", TRUE) : NULL;
  lock_saved (preset);
  const gboolean done = stock ()->save_preset (preset, name) &&
      stock ()->set_meta (preset, name, LOCATION, tag);
  unlock_saved (preset);
  return done;
}

static gboolean
rename_preset (GstPreset *preset, const gchar *old_name, const gchar *new_name)
{
  lock_saved (preset);
  const gboolean done = stock ()->rename_preset (preset, old_name, new_name);
  unlock_saved (preset);
  return done;
}

static gboolean
delete_preset (GstPreset *preset, const gchar *name)
{
  lock_saved (preset);
  const gboolean done = stock ()->delete_preset (preset, name);
  unlock_saved (preset);
  return done;
}

static gboolean
load_saved (GstPreset *preset, const gchar *name)
{
  g_autofree gchar *tag = NULL;

  stock ()->get_meta (preset, name, LOCATION, &tag);
  g_autofree gchar *path = g_uri_unescape_string (tag, NULL);
  g_object_set (preset, LOCATION, path ? path : tag, NULL);
  return stock ()->load_preset (preset, name);
}

static gboolean
load_shipped (GstPreset *preset, const gchar *name)
{
  g_autoptr (GKeyFile) presets = open_shipped ();
  if (!g_key_file_has_group (presets, name))
    return FALSE;

  guint n_pspecs = 0, n_values = 0;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (preset), &n_pspecs);
  g_autofree GValue *values = g_new0 (GValue, n_pspecs);

  for (guint i = 0; i < n_pspecs; i++) {
    if (gst_dissolve_property_role (pspecs[i]) != GST_DISSOLVE_ROLE_LOOK)
      continue;

    g_autofree gchar *text =
        g_key_file_get_value (presets, name, pspecs[i]->name, NULL);
    GValue *value = g_value_init (&values[n_values], pspecs[i]->value_type);
    if (!text)
      g_param_value_set_default (pspecs[i], value);
    else if (!gst_value_deserialize (value, text) ||
        g_param_value_validate (pspecs[i], value))
      g_return_val_if_reached (FALSE);
    pspecs[n_values++] = pspecs[i];
  }

  gst_dissolve_control_set_together (
      gst_dissolve_control_of (preset), pspecs, values, n_values);
  return TRUE;
}

static gboolean
load_preset (GstPreset *preset, const gchar *name)
{
  lock_saved (preset);
  const gboolean done = gst_dissolve_preset_is_saved (preset, name)
      ? load_saved (preset, name)
      : load_shipped (preset, name);
  unlock_saved (preset);
  return done;
}

static gboolean
get_shipped_meta (const gchar *name, const gchar *tag, gchar **value)
{
  g_autoptr (GKeyFile) presets = open_shipped ();
  g_autofree gchar *key = g_strconcat ("_meta/", tag, NULL);
  *value = g_key_file_get_value (presets, name, key, NULL);
  return *value != NULL;
}

static gboolean
get_meta (GstPreset *preset, const gchar *name, const gchar *tag, gchar **value)
{
  lock_saved (preset);
  const gboolean found = gst_dissolve_preset_is_saved (preset, name)
      ? stock ()->get_meta (preset, name, tag, value)
      : get_shipped_meta (name, tag, value);
  unlock_saved (preset);
  return found;
}

static gboolean
set_meta (
    GstPreset *preset, const gchar *name, const gchar *tag, const gchar *value)
{
  lock_saved (preset);
  const gboolean done = stock ()->set_meta (preset, name, tag, value);
  unlock_saved (preset);
  return done;
}

void
gst_dissolve_preset_init (GstPresetInterface *iface)
{
  iface->get_preset_names = get_preset_names;
  iface->get_property_names = get_property_names;
  iface->load_preset = load_preset;
  iface->save_preset = save_preset;
  iface->rename_preset = rename_preset;
  iface->delete_preset = delete_preset;
  iface->get_meta = get_meta;
  iface->set_meta = set_meta;
}
