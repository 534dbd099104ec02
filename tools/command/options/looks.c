/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "options.h"

#include <stdio.h>

#define DEFAULT_LOOK "paper"

void
looks_list (void)
{
  g_auto (GStrv) names = dissolve_presets_list (NULL);

  for (gchar **name = names; *name; name++) {
    g_autofree gchar *comment =
        dissolve_presets_get_meta (NULL, *name, "comment");

    printf ("%-12s %s\n", *name, comment ? comment : "Saved");
  }
}

/* The command sets those of other scopes itself. */
static gchar *
list_settable (void)
{
  GString *text = g_string_new (NULL);

  DISSOLVE_FOR_EACH_SETTING (setting)
    if (setting->scope <= DISSOLVE_SCOPE_BURN)
      g_string_append_printf (
          text, "%s%s", text->len ? ", " : "", setting->name);
  return g_string_free (text, FALSE);
}

static void
assign (Looks *looks, const gchar *assignment)
{
  g_auto (GStrv) pair = g_strsplit (assignment, "=", 2);
  g_autoptr (GError) error = NULL;

  if (g_strv_length (pair) != 2)
    fail_usage ("--set", "\"%s\" is not PROPERTY=VALUE", assignment);

  const DissolveSetting *setting = dissolve_setting_find (pair[0]);

  if (!setting || setting->scope > DISSOLVE_SCOPE_BURN)
    fail_usage ("--set", "\"%s\" is no part of a look. These are: %s", pair[0],
        list_settable ());
  for (guint i = 0; i < looks->length; i++)
    if (!dissolve_setting_parse (setting, &looks->at[i], pair[1], &error))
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
  g_auto (GStrv) known = dissolve_presets_list (NULL);

  /* A saved name may have a comma of its own. */
  if (!*list || g_strv_contains ((const gchar *const *) known, list))
    return g_strdupv ((gchar *[]){ (gchar *) list, NULL });

  GStrv names = g_strsplit (list, ",", -1);
  for (gchar **name = names; *name; name++)
    g_strstrip (*name);
  return names;
}

static DissolveImage *
load_map (const Looks *looks, guint index)
{
  const DissolveLook *look = &looks->at[index];
  g_autoptr (GError) error = NULL;
  DissolveHistograms histograms = { 0 };
  DissolveSignal better;

  for (guint i = 0; i < index; i++)
    if (g_str_equal (looks->at[i].noise_location, look->noise_location))
      return dissolve_image_ref (looks->maps[i]);

  DissolveImage *map = dissolve_image_load (look->noise_location, &error);
  if (!map)
    fail (NULL, "%s", error->message);
  dissolve_histograms_add_image (&histograms, map);
  if (dissolve_histograms_find_better (
          &histograms, look->noise_channel, &better))
    warn (look->noise_location,
        "it is flat in the channel that is read. Set %s",
        dissolve_signal_get_settings (better));
  return map;
}

Looks
looks_load (const Options *options)
{
  g_auto (GStrv) names =
      split_names (options->looks ? options->looks : DEFAULT_LOOK);
  const guint length = g_strv_length (names);
  Looks looks = { g_new (DissolveLook, length),
    g_new0 (DissolveImage *, length), length, g_ptr_array_new () };
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < length; i++) {
    if (!dissolve_look_load (&looks.at[i], names[i], &error))
      fail_usage ("--look", "%s", error->message);
    if (options->map &&
        !dissolve_look_set (
            &looks.at[i], "noise-location", options->map, &error))
      fail_usage ("--map", "%s", error->message);
  }
  for (gchar **text = options->settings; text && *text; text++)
    assign (&looks, *text);
  if (looks_is_assigned (&looks, "sweep-points") &&
      !looks_is_assigned (&looks, "sweep-shape"))
    assign (&looks, "sweep-shape=points");
  if (options->map)
    looks_let_map_lead (&looks);

  for (guint i = 0; i < length; i++)
    if (*looks.at[i].noise_location)
      looks.maps[i] = load_map (&looks, i);
  return looks;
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
    *look.noise_location = '\0';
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
looks_get (const Looks *looks, guint turn, DissolveImage **map)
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
  *map = looks->maps[turn % looks->length];
  return look;
}
