/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The GstPreset interface. The core reads and writes the preset files, so that
 * hosts with no GStreamer can load the same presets. */

#include "preset.h"

#include "control-private.h"
#include "messages.h"

static DissolvePresets
presets_of (GstPreset *element)
{
  return gst_dissolve_control_get_presets (gst_dissolve_control_of (element));
}

/* GstPreset returns only a boolean, so the cause is posted on the bus, unless
 * it is just an unknown name. Frees the error. */
static gboolean
report (GstPreset *element, GError *error)
{
  if (!error)
    return TRUE;
  if (!g_error_matches (error, DISSOLVE_ERROR, DISSOLVE_ERROR_UNKNOWN_LOOK))
    gst_dissolve_post_error (element, GST_MESSAGE_WARNING, error, NULL);
  g_error_free (error);
  return FALSE;
}

static gchar **
get_preset_names (GstPreset *element)
{
  const DissolvePresets presets = presets_of (element);
  GError *error = NULL;
  GStrv names = dissolve_presets_list (&presets, &error);

  report (element, error);
  return names;
}

static gchar **
get_property_names (GstPreset *element)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  DISSOLVE_FOR_EACH_SETTING (setting)
    if (setting->scope <= DISSOLVE_SCOPE_PRESET)
      g_strv_builder_add (names, setting->name);
  return g_strv_builder_end (names);
}

static gboolean
load_preset (GstPreset *element, const gchar *name)
{
  GError *error = NULL;

  gst_dissolve_control_load_preset (
      gst_dissolve_control_of (element), name, &error);
  return report (element, error);
}

static gboolean
save_preset (GstPreset *element, const gchar *name)
{
  const DissolvePresets presets = presets_of (element);
  GstDissolveControl *control = gst_dissolve_control_of (element);
  DissolveLook look = gst_dissolve_control_get_look (control);
  g_autofree gchar *location = NULL;
  GError *error = NULL;

  /* A bin's own choice of background is not the user's. */
  GST_OBJECT_LOCK (control->element);
  if (!control->has_background)
    look.background_color = 0;
  GST_OBJECT_UNLOCK (control->element);

  g_object_get (element, "noise-location", &location, NULL);
  if (dissolve_look_set (
          &look, "noise-location", location ? location : "", &error))
    dissolve_presets_save (&presets, name, &look, &error);
  return report (element, error);
}

static gboolean
rename_preset (GstPreset *element, const gchar *old_name, const gchar *new_name)
{
  const DissolvePresets presets = presets_of (element);
  GError *error = NULL;

  dissolve_presets_rename (&presets, old_name, new_name, &error);
  return report (element, error);
}

static gboolean
delete_preset (GstPreset *element, const gchar *name)
{
  const DissolvePresets presets = presets_of (element);
  GError *error = NULL;

  dissolve_presets_delete (&presets, name, &error);
  return report (element, error);
}

static gboolean
get_meta (
    GstPreset *element, const gchar *name, const gchar *tag, gchar **value)
{
  const DissolvePresets presets = presets_of (element);

  *value = dissolve_presets_get_meta (&presets, name, tag);
  return *value != NULL;
}

static gboolean
set_meta (
    GstPreset *element, const gchar *name, const gchar *tag, const gchar *value)
{
  const DissolvePresets presets = presets_of (element);
  GError *error = NULL;

  dissolve_presets_set_meta (&presets, name, tag, value, &error);
  return report (element, error);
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
