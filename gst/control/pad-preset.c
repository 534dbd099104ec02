/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "pad-preset.h"

#include "control.h"
#include "messages.h"

struct _GstDissolvePadPreset
{
  DissolvePartialLook settings;
  DissolveShaderFile *shader_file;
  DissolveImage *map_file;
};

static gboolean
load (GstDissolvePadPreset *preset, GstElement *element, const gchar *name,
    GError **error)
{
  const DissolvePresets presets =
      gst_dissolve_control_get_presets (gst_dissolve_control_of (element));
  const DissolveLook *look = &preset->settings.look;

  if (!dissolve_presets_load (&presets, name, &preset->settings, error) ||
      !dissolve_shader_file_load_if_named (look->shader_location,
          look->shader_uniforms, &preset->shader_file, error))
    return FALSE;
  if (!*look->noise_location)
    return TRUE;
  preset->map_file = dissolve_image_load (look->noise_location, error);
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
  dissolve_shader_file_unref (preset->shader_file);
}

void
gst_dissolve_pad_preset_unref (GstDissolvePadPreset *preset)
{
  g_atomic_rc_box_release_full (preset, clear);
}

/* The background and the timing are the element's, as they also hold between
 * burns. A preset that a program saved has every setting, chosen or not, so
 * only a look file sets the rest. */
void
gst_dissolve_pad_preset_apply (
    const GstDissolvePadPreset *preset, DissolveLook *look)
{
  const guint background = look->background_color;

  dissolve_partial_look_apply (&preset->settings, look,
      preset->settings.is_look_file ? DISSOLVE_SCOPE_PRESET
                                    : DISSOLVE_SCOPE_MAP);
  look->background_color = background;
}

gboolean
gst_dissolve_pad_preset_get_map_file (
    const GstDissolvePadPreset *preset, DissolveImage **map_file)
{
  *map_file = preset->map_file;
  return dissolve_partial_look_has (
      &preset->settings, dissolve_setting_find ("noise-location"));
}

DissolveShaderFile *
gst_dissolve_pad_preset_get_shader_file (const GstDissolvePadPreset *preset)
{
  return preset->shader_file;
}
