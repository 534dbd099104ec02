/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "look.h"

#include "control.h"
#include "preset.h"
#include "properties.h"

struct _GstDissolveLook
{
  GstDissolveParams params;
  GstDissolveMapLoader
      *map_loader; /* only a saved preset says which map to use */
};

GstDissolveLook *
gst_dissolve_look_load (GType element_type, const gchar *name, GError **error)
{
  g_autoptr (GstObject) model =
      gst_object_ref_sink (g_object_new (element_type, NULL));
  GstPreset *presets = GST_PRESET (model);

  if (!gst_preset_load_preset (presets, name)) {
    g_auto (GStrv) names = gst_preset_get_preset_names (presets);
    g_autofree gchar *list = g_strjoinv (", ", names);

    g_set_error (error, GST_RESOURCE_ERROR, GST_RESOURCE_ERROR_NOT_FOUND,
        "There is no preset called \"%s\". There are: %s", name, list);
    return NULL;
  }

  g_autoptr (GstDissolveLook) look = g_atomic_rc_box_new0 (GstDissolveLook);
  look->params =
      gst_dissolve_control_get_params (gst_dissolve_control_of (model));
  if (gst_dissolve_preset_is_saved (presets, name)) {
    g_autofree gchar *location = NULL;

    g_object_get (model, "noise-location", &location, NULL);
    look->map_loader = gst_dissolve_map_loader_new (NULL, NULL);
    gst_dissolve_map_loader_set_location (look->map_loader, location);
    if (!gst_dissolve_map_loader_start (look->map_loader, error))
      return NULL;
  }
  return g_steal_pointer (&look);
}

GstDissolveLook *
gst_dissolve_look_ref (GstDissolveLook *look)
{
  return g_atomic_rc_box_acquire (look);
}

static void
look_clear (gpointer data)
{
  GstDissolveLook *look = data;

  g_clear_pointer (&look->map_loader, gst_dissolve_map_loader_free);
}

void
gst_dissolve_look_unref (GstDissolveLook *look)
{
  g_atomic_rc_box_release_full (look, look_clear);
}

GstDissolveMapLoader *
gst_dissolve_look_apply (const GstDissolveLook *look, GstDissolveParams *params)
{
  gst_dissolve_params_copy (
      params, &look->params, gst_dissolve_property_set_of_look ());
  if (look->map_loader) {
    params->noise_fit = look->params.noise_fit;
    params->noise_equalize = look->params.noise_equalize;
    params->noise_channel = look->params.noise_channel;
  }
  return look->map_loader;
}
