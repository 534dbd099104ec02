/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "params.h"

#include <math.h>

#include "report.h"

static const f0r_param_info_t fixed_params[N_FIXED_PARAMS] = {
  { "amount", F0R_PARAM_DOUBLE,
      "How much of the picture is gone, from 0 (none) to 1 (all)" },
  { "look", F0R_PARAM_STRING, "The name of a look, or its path" },
  { "settings", F0R_PARAM_STRING,
      "For ffmpeg: any settings, as in dissolve-duration=2 burn-size=0.2" },
  { "look-location", F0R_PARAM_STRING,
      "A look file or a shader file, which takes the place of the look" },
  { "swap", F0R_PARAM_BOOL,
      "In a transition, burn the second clip away instead of the first" },
};

static gboolean
has_param (const DissolveSetting *setting)
{
  return dissolve_setting_is_in_panel (setting, FALSE) &&
      setting->offset != G_STRUCT_OFFSET (DissolveLook, amount);
}

guint
params_count (void)
{
  guint count = N_FIXED_PARAMS;

  DISSOLVE_FOR_EACH_SETTING (setting)
    count += has_param (setting);
  return count;
}

const DissolveSetting *
params_get_setting (guint index)
{
  guint next = N_FIXED_PARAMS;

  DISSOLVE_FOR_EACH_SETTING (setting)
    if (has_param (setting) && next++ == index)
      return setting;
  return NULL;
}

f0r_param_info_t
params_get_info (guint index)
{
  const DissolveSetting *setting = params_get_setting (index);

  if (!setting)
    return fixed_params[MIN (index, N_FIXED_PARAMS - 1)];

  f0r_param_info_t info = { setting->name, F0R_PARAM_STRING,
    setting->description };

  /* A boolean is a string too, so that it can be unset. */
  if (setting->type == DISSOLVE_TYPE_COLOR)
    info.type = F0R_PARAM_COLOR;
  else if (setting->type <= DISSOLVE_TYPE_INTEGER)
    info.type = F0R_PARAM_DOUBLE;
  return info;
}

void
params_init (Params *params)
{
  for (guint i = 0; i < params_count (); i++) {
    Param *param = &params->values[i];

    param->text = g_strdup (i == PARAM_LOOK ? DEFAULT_LOOK : "");
    if (i >= N_FIXED_PARAMS)
      param->number = params_get_info (i).type == F0R_PARAM_COLOR
          ? UNSET_COLOR
          : UNSET_NUMBER;
  }
  params->is_stale = params->look_is_stale = TRUE;
}

void
params_clear (Params *params)
{
  for (gsize i = 0; i < G_N_ELEMENTS (params->values); i++)
    g_free (params->values[i].text);
  g_free (params->base_path);
}

static guint
to_byte (gfloat level)
{
  return (guint) lroundf (255 * CLAMP (level, 0, 1));
}

/* MLT sets every parameter on every frame. */
void
params_set (Params *params, guint index, f0r_param_t value)
{
  const gint type = params_get_info (index).type;
  const f0r_param_color_t *color = value;
  Param *param = &params->values[index];

  if (type == F0R_PARAM_STRING) {
    const gchar *text = *(f0r_param_string *) value;

    if (!text || g_str_equal (text, param->text))
      return;
    g_free (param->text);
    param->text = g_strdup (text);
  } else {
    const gdouble number = type == F0R_PARAM_COLOR ? to_byte (color->r) << 16 |
            to_byte (color->g) << 8 | to_byte (color->b)
                                                   : *(gdouble *) value;

    if (number == param->number || isnan (number))
      return;
    param->number = number;
  }
  params->is_stale |= index != PARAM_AMOUNT;
  params->look_is_stale |= index == PARAM_LOOK || index == PARAM_LOOK_LOCATION;
}

void
params_get (const Params *params, guint index, f0r_param_t value)
{
  const gint type = params_get_info (index).type;
  const Param *param = &params->values[index];

  if (type == F0R_PARAM_STRING) {
    *(f0r_param_string *) value = param->text;
  } else if (type == F0R_PARAM_COLOR) {
    const guint rgb = (guint) param->number;

    *(f0r_param_color_t *) value =
        (f0r_param_color_t){ (gfloat) (rgb >> 16) / 255,
          (gfloat) (rgb >> 8 & 0xff) / 255, (gfloat) (rgb & 0xff) / 255 };
  } else {
    *(gdouble *) value = param->number;
  }
}

/* MLT reads any text that has a "=" as keyframes. A file: URI can escape it. */
static gchar *
dup_text (const Param *param)
{
  gchar *path = g_filename_from_uri (param->text, NULL, NULL);

  return path ? path : g_strdup (param->text);
}

static gboolean
load_base (Params *params, const Param *param)
{
  g_autofree gchar *name = dup_text (param);
  g_autoptr (GError) error = NULL;

  if (!*name)
    return FALSE;
  if (!params->base_path) {
    params->base_path = dissolve_presets_find_file (NULL, name);
    params->base_mtime = dissolve_file_get_mtime (params->base_path);
  }
  if (!dissolve_look_load (&params->base, name, &error))
    report (error->message, "another look is used");
  return !error;
}

static void
apply_param (
    DissolveLook *look, const DissolveSetting *setting, const Param *param)
{
  g_autofree gchar *text = dup_text (param);
  g_autoptr (GError) error = NULL;

  if (setting->type == DISSOLVE_TYPE_COLOR) {
    if (param->number != UNSET_COLOR)
      dissolve_setting_set_number (setting, look, 0xff000000 + param->number);
  } else if (param->number >= 0) {
    /* Smooth keyframes overshoot. */
    dissolve_setting_set_number (
        setting, look, MIN (param->number, setting->maximum));
  } else if (*text && !g_str_equal (text, UNSET_CHOICE) &&
      !dissolve_setting_parse (setting, look, text, &error)) {
    report (error->message, "it is ignored");
  }
}

static gboolean
apply_assignment (DissolveLook *look, const gchar *text, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, "=", 2);

  if (g_strv_length (parts) == 2)
    return dissolve_look_set (look, parts[0], parts[1], error);
  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
      "settings takes NAME=VALUE, not \"%s\"", text);
  return FALSE;
}

/* ffmpeg gives parameters by position, so this is its way to name one. */
static void
apply_settings (DissolveLook *look, const gchar *text)
{
  g_auto (GStrv) words = NULL;
  g_autoptr (GError) error = NULL;

  if (*text && !g_shell_parse_argv (text, NULL, &words, &error))
    report (error->message, "the settings are ignored");
  for (gchar **word = words; word && *word; word++) {
    if (!apply_assignment (look, *word, &error))
      report (error->message, "it is ignored");
    g_clear_error (&error);
  }
}

const DissolveLook *
params_get_look (Params *params)
{
  const Param *values = params->values;

  if (params->look_is_stale ||
      dissolve_file_get_mtime (params->base_path) != params->base_mtime) {
    g_clear_pointer (&params->base_path, g_free);
    params->base_mtime = 0;
    if (!load_base (params, &values[PARAM_LOOK_LOCATION]) &&
        !load_base (params, &values[PARAM_LOOK]))
      params->base =
          *dissolve_shipped_get (dissolve_shipped_find (DEFAULT_LOOK));
    params->is_stale = TRUE;
  }

  if (params->is_stale) {
    params->look = params->base;
    for (guint i = N_FIXED_PARAMS; i < params_count (); i++)
      apply_param (&params->look, params_get_setting (i), &values[i]);
    apply_settings (&params->look, values[PARAM_SETTINGS].text);
    if (dissolve_timing_needs_end (&params->look)) {
      params->look.dissolve_out = 0;
      report (
          "dissolve-out needs dissolve-hold, as frei0r does not say where a clip ends",
          "it is ignored");
    }
  }
  params->is_stale = params->look_is_stale = FALSE;
  return &params->look;
}
