/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Sets a whole look at once: by the "look" and "look-location" properties, and
 * from a preset. */

#include "control-private.h"

#include "editor.h"
#include "messages.h"

/* One look file's map or background must not stay for the next look. So this
 * adds what that file replaced to `next`, and notes what `next` replaces. Hold
 * the object lock. */
static void
swap_replaced (GstDissolveControl *control, DissolvePartialLook *next)
{
  DissolvePartialLook *replaced = &control->replaced;
  g_autofree gchar *map =
      dissolve_map_loader_dup_location (control->map_loader);
  DissolveLook before = control->look;

  g_strlcpy (
      before.noise_location, map ? map : "", sizeof before.noise_location);
  dissolve_partial_look_apply (replaced, &before, DISSOLVE_SCOPE_BURN);
  replaced->look = before;

  DISSOLVE_FOR_EACH_SETTING (setting) {
    const gsize i = setting - dissolve_settings;
    const gboolean is_named = next->is_set[i];

    if (replaced->is_set[i] && !is_named) {
      dissolve_setting_copy (setting, &next->look, &before);
      next->is_set[i] = TRUE;
    }
    replaced->is_set[i] =
        is_named && next->is_look_file && setting->scope > DISSOLVE_SCOPE_LOOK;
  }
}

/* No frame sees only some of the settings. With `yields`, the properties that
 * the same g_object_set() has set keep their values. */
static void
apply (
    GstDissolveControl *control, DissolvePartialLook *partial, gboolean yields)
{
  const DissolveSetting *map = dissolve_setting_find ("noise-location"),
                        *background =
                            dissolve_setting_find ("background-color");
  const gchar *map_path = partial->look.noise_location;
  /* An editor's undo sets "look" too, and that must change nothing else. */
  const gboolean is_in_editor = gst_dissolve_is_in_editor (control->element);

  GST_OBJECT_LOCK (control->element);
  for (guint i = 0; yields && i < dissolve_n_settings; i++)
    partial->is_set[i] &= !control->just_set[i];
  if (!dissolve_partial_look_has (&control->replaced, background))
    control->had_background = control->has_background;
  /* A saved preset has a transparent background whether or not anyone chose
   * it. */
  control->has_background = dissolve_partial_look_has (partial, background)
      ? partial->is_look_file || partial->look.background_color != 0
      : control->had_background;
  if (is_in_editor)
    control->replaced = (DissolvePartialLook){ 0 };
  else
    swap_replaced (control, partial);
  if (dissolve_partial_look_has (partial, map))
    dissolve_map_loader_set_location (
        control->map_loader, *map_path ? map_path : NULL);

  dissolve_partial_look_apply (partial, &control->look, DISSOLVE_SCOPE_BURN);
  control->look.noise_location[0] = '\0';
  control->shader_is_stale = TRUE;
  if (!control->has_background)
    control->look.background_color = control->default_background;
  g_clear_pointer (&control->look_location, g_free);
  GST_OBJECT_UNLOCK (control->element);

  DISSOLVE_FOR_EACH_SETTING (setting)
    if (dissolve_partial_look_has (partial, setting))
      g_object_notify (G_OBJECT (control->element), setting->name);
  g_object_notify (G_OBJECT (control->element), "look");
}

void
gst_dissolve_control_set_shipped_look (GstDissolveControl *control, guint index)
{
  DissolvePartialLook partial;

  dissolve_partial_look_init (
      &partial, dissolve_shipped_get (index), DISSOLVE_SCOPE_LOOK);
  apply (control, &partial, TRUE);
}

static gboolean
load (GstDissolveControl *control, const gchar *name, gboolean yields,
    GError **error)
{
  const DissolvePresets presets = gst_dissolve_control_get_presets (control);
  DissolvePartialLook partial;

  if (!dissolve_presets_load (&presets, name, &partial, error))
    return FALSE;
  apply (control, &partial, yields);
  return TRUE;
}

gboolean
gst_dissolve_control_load_preset (
    GstDissolveControl *control, const gchar *name, GError **error)
{
  return load (control, name, FALSE, error);
}

void
gst_dissolve_control_set_look_location (
    GstDissolveControl *control, const gchar *location)
{
  g_autoptr (GError) error = NULL;

  if (location && *location)
    load (control, location, TRUE, &error);

  GST_OBJECT_LOCK (control->element);
  if (!error || !control->is_started) {
    g_free (control->look_location);
    control->look_location = g_strdup (location);
    g_clear_error (&control->look_error);
    control->look_error = g_steal_pointer (&error);
  }
  GST_OBJECT_UNLOCK (control->element);

  if (error)
    gst_dissolve_post_error (control->element, GST_MESSAGE_WARNING, error,
        "The previous look stays in use.");
}

/* An editor saves what it reads. A project must hold the look's values, and not
 * a file that may change or go. */
gchar *
gst_dissolve_control_dup_look_location (GstDissolveControl *control)
{
  if (gst_dissolve_is_in_editor (control->element))
    return NULL;

  GST_OBJECT_LOCK (control->element);
  gchar *location = g_strdup (control->look_location);
  GST_OBJECT_UNLOCK (control->element);
  return location;
}
