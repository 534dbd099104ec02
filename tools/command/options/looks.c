/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "options.h"

#include <stdio.h>

#define DEFAULT_LOOK "paper"

static GStrv
list_names (void)
{
  g_autoptr (GError) error = NULL;
  GStrv names = dissolve_presets_list (NULL, &error);

  if (error)
    warn (NULL, "%s", error->message);
  return names;
}

void
looks_list (void)
{
  g_auto (GStrv) names = list_names ();

  for (gchar **name = names; *name; name++) {
    g_autofree gchar *comment =
        dissolve_presets_get_meta (NULL, *name, "comment");
    g_autofree gchar *path = dissolve_presets_find_file (NULL, *name);
    g_autoptr (GError) error = NULL;
    DissolveLook look;

    printf ("%-12s %s\n", *name, comment ? comment : path);
    if (!dissolve_look_load (&look, *name, &error))
      warn (NULL, "%s", error->message);
  }
}

static void
assign (Looks *looks, const gchar *assignment)
{
  g_auto (GStrv) pair = g_strsplit (assignment, "=", 2);
  g_autoptr (GError) error = NULL;

  if (g_strv_length (pair) != 2)
    fail_usage ("--set", "\"%s\" is not PROPERTY=VALUE", assignment);
  if (g_ascii_strcasecmp (g_strstrip (pair[0]), "look") == 0)
    fail_usage ("--set", "choose the look with -l");

  const DissolveSetting *setting = dissolve_look_find_setting (pair[0], &error);

  if (!setting)
    fail_usage ("--set", "%s", error->message);
  for (guint i = 0; i < looks->length; i++)
    if (!dissolve_setting_parse_typed (setting, &looks->at[i], pair[1], &error))
      fail_usage ("--set", "%s", error->message);
  g_ptr_array_add (looks->assigned, (gpointer) setting);
}

gboolean
looks_is_assigned (const Looks *looks, const gchar *setting)
{
  return g_ptr_array_find (
      looks->assigned, dissolve_setting_find (setting), NULL);
}

void
looks_let_map_lead (Looks *looks)
{
  static const gchar *const rivals[] = { "sweep", "picture-weight", "invert",
    "noise-tile-x", "noise-tile-y", "noise-offset-x", "noise-offset-y", NULL };
  DissolveLook defaults;

  dissolve_look_init (&defaults);
  for (const gchar *const *name = rivals; *name; name++)
    for (guint i = 0; i < looks->length; i++)
      if (!looks_is_assigned (looks, *name))
        dissolve_setting_copy (
            dissolve_setting_find (*name), &looks->at[i], &defaults);
}

static GStrv
split_names (const gchar *list)
{
  g_autofree gchar *file = dissolve_presets_find_file (NULL, list);

  /* A saved name or a path may have a comma of its own. */
  if (!*list || (file && g_file_test (file, G_FILE_TEST_EXISTS)))
    return g_strdupv ((gchar *[]){ (gchar *) list, NULL });

  GStrv names = g_strsplit (list, ",", -1);
  for (gchar **name = names; *name; name++)
    g_strstrip (*name);
  return names;
}

static DissolveImage *
load_map (const Looks *looks, guint index, GError **error)
{
  const DissolveLook *look = &looks->at[index];
  DissolveHistograms histograms = { 0 };
  DissolveSignal better;

  for (guint i = 0; i < index; i++)
    if (g_str_equal (looks->at[i].noise_location, look->noise_location))
      return dissolve_image_ref (looks->maps[i]);

  DissolveImage *map = dissolve_image_load (look->noise_location, error);
  if (!map)
    return NULL;
  dissolve_histograms_add_image (&histograms, map);
  if (dissolve_histograms_find_better (
          &histograms, look->noise_channel, &better))
    warn (look->noise_location,
        "it is flat in the channel that is read. Set %s",
        dissolve_signal_get_settings (better));
  return map;
}

/* Returns an error, or NULL. */
static GError *
load_files (Looks *looks, guint index)
{
  const DissolveLook *look = &looks->at[index];
  GError *error = NULL;

  looks->maps[index] =
      *look->noise_location ? load_map (looks, index, &error) : NULL;
  if (!error &&
      !dissolve_shader_file_load_if_named (look->shader_location,
          look->shader_uniforms, &looks->shaders[index], &error))
    g_clear_pointer (&looks->maps[index], dissolve_image_unref);
  return error;
}

/* One bad file in the looks folder must not hide the rest. */
static gboolean
takes_all (const Options *options)
{
  return options->is_sheet && !options->looks;
}

static void
load_all_files (Looks *looks, const Options *options)
{
  guint n_good = 0;

  for (guint i = 0; i < looks->length; i++) {
    looks->at[n_good] = looks->at[i];
    looks->names[n_good] = looks->names[i];

    g_autoptr (GError) error = load_files (looks, n_good);

    if (!error)
      n_good++;
    else if (takes_all (options) && (n_good > 0 || i + 1 < looks->length))
      warn (NULL, "%s", error->message);
    else
      fail (NULL, "%s", error->message);
  }
  looks->length = n_good;
}

static Looks
load_named (const Options *options)
{
  g_auto (GStrv) names = takes_all (options)
      ? list_names ()
      : split_names (options->looks ? options->looks : DEFAULT_LOOK);
  const guint most = g_strv_length (names);
  Looks looks = { g_new (DissolveLook, most), g_new0 (const gchar *, most),
    g_new0 (DissolveImage *, most), g_new0 (DissolveShaderFile *, most),
    .assigned = g_ptr_array_new () };

  for (gchar **name = names; *name; name++) {
    g_autoptr (GError) error = NULL;

    if (dissolve_look_load (&looks.at[looks.length], *name, &error))
      looks.names[looks.length++] = g_intern_string (*name);
    else if (takes_all (options))
      warn (NULL, "%s", error->message);
    else
      fail_usage ("--look", "%s", error->message);
  }
  return looks;
}

Looks
looks_load (const Options *options)
{
  Looks looks = load_named (options);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; options->map && i < looks.length; i++)
    if (!dissolve_look_set (
            &looks.at[i], "noise-location", options->map, &error))
      fail_usage ("--map", "%s", error->message);
  for (gchar **text = options->settings; text && *text; text++)
    assign (&looks, *text);
  if (looks_is_assigned (&looks, "sweep-points") &&
      !looks_is_assigned (&looks, "sweep-shape"))
    assign (&looks, "sweep-shape=points");
  if (options->map)
    looks_let_map_lead (&looks);

  load_all_files (&looks, options);
  if (options->saved_look && looks.length > 1)
    fail_usage (
        "--save-look", "a file holds one look, but -l gives %u", looks.length);
  return looks;
}

void
looks_save (const Looks *looks, const Options *options)
{
  g_autoptr (GError) error = NULL;

  if (!dissolve_look_file_save (options->saved_look, looks->at, looks->names[0],
          options->overwrites, &error))
    fail (NULL, "%s", error->message);
}

static gboolean
is_used (DissolveLook look, const DissolveSetting *setting, const gchar *matte)
{
  static const gchar *const of_any_matte[] = { "noise-channel",
    "noise-equalize", "invert", NULL };

  if (matte && g_strv_contains (of_any_matte, setting->name))
    return TRUE;
  if (look.matte_mode == DISSOLVE_MATTE_TRACK) {
    /* It draws no edge, so it uses what a crossfade does. */
    *look.noise_location = *look.shader_location = '\0';
    look.noise_pattern = DISSOLVE_PATTERN_NONE;
    look.sweep = look.picture_weight = 0;
  } else if (matte) {
    g_strlcpy (look.noise_location, matte, sizeof look.noise_location);
  }
  return dissolve_setting_applies (setting, &look);
}

void
looks_warn_of_unused_settings (const Looks *looks, const gchar *matte)
{
  for (guint i = 0; i < looks->assigned->len; i++) {
    const DissolveSetting *setting = looks->assigned->pdata[i];
    gboolean has_effect = FALSE, has_sweep = FALSE;

    for (guint j = 0; j < looks->length; j++) {
      has_effect |= is_used (looks->at[j], setting, matte);
      has_sweep |= looks->at[j].sweep > 0;
    }
    if (!has_effect)
      warn ("--set", "%s has no effect on the chosen look%s", setting->name,
          g_str_has_prefix (setting->name, "sweep-") && !has_sweep
              ? ", as its sweep is 0"
              : "");
  }
}

DissolveLook
looks_get (const Looks *looks, guint turn, DissolveJob *job)
{
  const guint n_seeds =
      1 + (guint) dissolve_setting_find ("noise-seed")->maximum;
  DissolveLook look = looks->at[turn % looks->length];
  gboolean is_repeat = FALSE;

  for (guint i = 0; i < MIN (turn, looks->length); i++)
    is_repeat |=
        dissolve_look_equal (&looks->at[i], &look, DISSOLVE_SCOPE_PRESET);
  if (is_repeat && !looks_is_assigned (looks, "noise-seed"))
    look.noise_seed = (look.noise_seed + turn) % n_seeds;
  job->map_file = looks->maps[turn % looks->length];
  job->shader_file = looks->shaders[turn % looks->length];
  return look;
}
