/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "looks.h"

#include <stdio.h>

#include "report.h"

#define DEFAULT_LOOK "paper"
#define BACKGROUND "background-color"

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

/* The command sets the others itself. */
static gboolean
is_settable (const DissolveSetting *setting)
{
  return setting->scope <= DISSOLVE_SCOPE_BURN;
}

static gchar *
list_settable (void)
{
  GString *text = g_string_new (NULL);

  DISSOLVE_FOR_EACH_SETTING (setting)
    if (is_settable (setting))
      g_string_append_printf (
          text, "%s%s", text->len ? ", " : "", setting->name);
  return g_string_free (text, FALSE);
}

/* Gives the setting's own name. */
static const gchar *
assign (DissolveLook *look, const gchar *assignment)
{
  g_auto (GStrv) pair = g_strsplit (assignment, "=", 2);
  g_autoptr (GError) error = NULL;

  if (g_strv_length (pair) != 2)
    fail_usage ("--set", "\"%s\" is not PROPERTY=VALUE", assignment);

  const DissolveSetting *setting = dissolve_setting_find (pair[0]);

  if (!setting || !is_settable (setting))
    fail_usage ("--set", "\"%s\" is no part of a look. These are: %s", pair[0],
        list_settable ());
  if (!dissolve_setting_parse (setting, look, pair[1], &error))
    fail_usage ("--set", "%s", error->message);
  return setting->name;
}

static void
add_look (Looks *looks, const Options *options, const gchar *name)
{
  g_autoptr (GError) error = NULL;
  DissolveLook look;

  if (!dissolve_look_load (&look, name, &error))
    fail_usage ("--look", "%s", error->message);
  if (options->map &&
      !dissolve_look_set (&look, "noise-location", options->map, &error))
    fail_usage ("--map", "%s", error->message);
  for (gchar **text = options->settings; text && *text; text++) {
    const gchar *setting = assign (&look, *text);

    looks->has_background |= g_str_equal (setting, BACKGROUND);
    looks->has_channel |= g_str_equal (setting, "noise-channel");
  }

  /* A reel has one background: the first look's, if that was saved with one. */
  if (looks->length == 0)
    looks->background = look.background_color;
  looks->has_background |= looks->background != 0;
  looks->at = g_renew (DissolveLook, looks->at, looks->length + 1);
  looks->at[looks->length++] = look;
}

Looks
looks_load (const Options *options)
{
  const gchar *list = options->looks ? options->looks : DEFAULT_LOOK;
  g_auto (GStrv) known = dissolve_presets_list (NULL);
  Looks looks = { 0 };

  /* A saved name may have a comma of its own. */
  if (!*list || g_strv_contains ((const gchar *const *) known, list)) {
    add_look (&looks, options, list);
    return looks;
  }

  g_auto (GStrv) names = g_strsplit (list, ",", -1);
  for (gchar **name = names; *name; name++)
    add_look (&looks, options, g_strstrip (*name));
  return looks;
}

GStrv
looks_list_maps (const Looks *looks)
{
  GPtrArray *maps = g_ptr_array_new ();

  for (guint i = 0; i < looks->length; i++) {
    const gchar *map = looks->at[i].noise_location;

    if (*map &&
        !g_ptr_array_find_with_equal_func (maps, map, g_str_equal, NULL))
      g_ptr_array_add (maps, g_strdup (map));
  }
  g_ptr_array_add (maps, NULL);
  return (GStrv) g_ptr_array_free (maps, FALSE);
}

void
looks_check_maps (GStrv maps)
{
  for (gchar **map = maps; *map; map++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (DissolveImage) image = dissolve_image_load (*map, &error);

    if (!image)
      fail (NULL, "%s", error->message);
  }
}

/* An element reads its map again whenever the path is set. */
static void
set_string_if_changed (GObject *element, const gchar *name, const gchar *text)
{
  g_autofree gchar *present = NULL;

  g_object_get (element, name, &present, NULL);
  if (!g_str_equal (text, present ? present : ""))
    g_object_set (element, name, text, NULL);
}

void
looks_apply (const Looks *looks, guint turn, GstElement *element)
{
  DISSOLVE_FOR_EACH_SETTING (setting) {
    const GParamSpec *pspec = g_object_class_find_property (
        G_OBJECT_GET_CLASS (element), setting->name);

    if (!pspec || !is_settable (setting) ||
        g_str_equal (setting->name, BACKGROUND))
      continue;

    g_autofree gchar *text =
        dissolve_setting_print (setting, &looks->at[turn % looks->length]);

    if (pspec->value_type == G_TYPE_STRING)
      set_string_if_changed (G_OBJECT (element), setting->name, text);
    else
      gst_util_set_object_arg (G_OBJECT (element), setting->name, text);
  }
}
