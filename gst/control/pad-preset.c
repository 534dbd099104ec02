/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "pad-preset.h"

#include "control.h"
#include "messages.h"

struct _GstDissolvePadPreset
{
  DissolveLook look;
  DissolveScope scope; /* only a saved preset says which map to use */
  DissolveImage *map_file;
};

static gboolean
load (GstDissolvePadPreset *preset, GstElement *element, const gchar *name,
    GError **error)
{
  const DissolvePresets presets =
      gst_dissolve_control_get_presets (gst_dissolve_control_of (element));

  if (!dissolve_presets_load (
          &presets, name, &preset->look, &preset->scope, error))
    return FALSE;
  if (!*preset->look.noise_location)
    return TRUE;
  preset->map_file = dissolve_image_load (preset->look.noise_location, error);
  return preset->map_file != NULL;
}

GstDissolvePadPreset *
gst_dissolve_pad_preset_load (
    GstElement *element, const gchar *name, GError **error)
{
  g_autoptr (GstDissolvePadPreset) preset =
      g_atomic_rc_box_new0 (GstDissolvePadPreset);
  GError *cause = NULL;

  if (load (preset, element, name, &cause))
    return g_steal_pointer (&preset);
  g_propagate_error (error, gst_dissolve_error_convert (cause));
  return NULL;
}

GstDissolvePadPreset *
gst_dissolve_pad_preset_ref (GstDissolvePadPreset *preset)
{
  return g_atomic_rc_box_acquire (preset);
}

static void
clear (gpointer data)
{
  GstDissolvePadPreset *preset = data;

  g_clear_pointer (&preset->map_file, dissolve_image_unref);
}

void
gst_dissolve_pad_preset_unref (GstDissolvePadPreset *preset)
{
  g_atomic_rc_box_release_full (preset, clear);
}

gboolean
gst_dissolve_pad_preset_apply (const GstDissolvePadPreset *preset,
    DissolveLook *look, DissolveImage **map_file)
{
  dissolve_look_copy (look, &preset->look, DISSOLVE_SCOPE_LOOK);
  if (preset->scope == DISSOLVE_SCOPE_LOOK)
    return FALSE;

  look->noise_fit = preset->look.noise_fit;
  look->noise_equalize = preset->look.noise_equalize;
  look->noise_channel = preset->look.noise_channel;
  *map_file = preset->map_file;
  return TRUE;
}
