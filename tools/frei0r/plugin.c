/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* frei0r's entry points. This is built twice: as the filter, and with
 * IS_TRANSITION=1. */

#include "instance.h"

/* Kdenlive's projects store it. Raise it if a parameter's meaning changes. */
#define FORMAT_VERSION 1

int
f0r_init (void)
{
  return TRUE;
}

void
f0r_deinit (void)
{
}

void
f0r_get_plugin_info (f0r_plugin_info_t *info)
{
  *info = (f0r_plugin_info_t){
    .name = IS_TRANSITION ? "gstdissolve_transition" : "gstdissolve",
    .author = "The gst-dissolve authors",
    .plugin_type =
        IS_TRANSITION ? F0R_PLUGIN_TYPE_MIXER2 : F0R_PLUGIN_TYPE_FILTER,
    .color_model = F0R_COLOR_MODEL_RGBA8888,
    .frei0r_version = FREI0R_MAJOR_VERSION,
    .major_version = FORMAT_VERSION,
    .num_params = (gint) dissolve_frei0r_count_params (),
    .explanation = IS_TRANSITION ? "Burns one clip away to reveal the next"
                                 : "Burns a clip away, or in",
  };
}

void
f0r_get_param_info (f0r_param_info_t *info, int param_index)
{
  *info = dissolve_frei0r_get_param_info (param_index);
}

f0r_instance_t
f0r_construct (unsigned int width, unsigned int height)
{
  return dissolve_frei0r_new (
      (gint) width, (gint) height, __builtin_return_address (0));
}

void
f0r_destruct (f0r_instance_t instance)
{
  dissolve_frei0r_free (instance);
}

void
f0r_set_param_value (
    f0r_instance_t instance, f0r_param_t param, int param_index)
{
  dissolve_frei0r_set (instance, param_index, param);
}

void
f0r_get_param_value (
    f0r_instance_t instance, f0r_param_t param, int param_index)
{
  dissolve_frei0r_get (instance, param_index, param);
}

#if IS_TRANSITION
void
f0r_update2 (f0r_instance_t instance, double time, const uint32_t *inframe1,
    const uint32_t *inframe2, const uint32_t *inframe3, uint32_t *outframe)
{
  dissolve_frei0r_draw (instance, time, inframe1, inframe2, outframe);
}
#else
void
f0r_update (f0r_instance_t instance, double time, const uint32_t *inframe,
    uint32_t *outframe)
{
  dissolve_frei0r_draw (instance, time, inframe, NULL, outframe);
}
#endif
