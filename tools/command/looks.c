/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "looks.h"

#include <stdio.h>

#include "chain.h"
#include "dissolve.h"
#include "graphics.h"
#include "report.h"

#define DEFAULT_LOOK "paper"
#define MAP "noise-location"
#define POINTS "sweep-points"
#define BACKGROUND "background-color"

static GstElement *
model_new (void)
{
  return gst_object_ref_sink (gst_element_factory_make ("gldissolve", NULL));
}

void
looks_list (void)
{
  g_autoptr (GstElement) model = model_new ();
  g_auto (GStrv) names = gst_preset_get_preset_names (GST_PRESET (model));

  for (gchar **name = names; *name; name++) {
    g_autofree gchar *comment = NULL;

    gst_preset_get_meta (GST_PRESET (model), *name, "comment", &comment);
    printf ("%-12s %s\n", *name, comment ? comment : "Saved");
  }
}

/* What a preset holds, and what else does not disturb the command's timing. */
static GStrv
list_settable (GstElement *model)
{
  g_auto (GStrv) held = gst_preset_get_property_names (GST_PRESET (model));
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  g_strv_builder_addv (names, (const gchar **) held);
  g_strv_builder_add_many (
      names, MAP, POINTS, "dissolve-easing", "view", "backend", NULL);
  return g_strv_builder_end (names);
}

static gchar *
describe_values (GParamSpec *pspec)
{
  if (G_IS_PARAM_SPEC_DOUBLE (pspec))
    return g_strdup_printf (
        "a number from 0 to %g", G_PARAM_SPEC_DOUBLE (pspec)->maximum);
  if (G_IS_PARAM_SPEC_BOOLEAN (pspec))
    return g_strdup ("true or false");
  if (G_IS_PARAM_SPEC_UINT (pspec))
    return G_PARAM_SPEC_UINT (pspec)->maximum == G_MAXUINT32
        ? g_strdup ("a color like 0xffff6619 (ARGB) or #ff6619")
        : g_strdup_printf ("a whole number from 0 to %u",
              G_PARAM_SPEC_UINT (pspec)->maximum);

  const GEnumClass *choices = G_PARAM_SPEC_ENUM (pspec)->enum_class;
  GString *text = g_string_new ("one of");
  for (guint i = 0; i < choices->n_values; i++)
    g_string_append_printf (
        text, "%s %s", i ? "," : "", choices->values[i].value_nick);
  return g_string_free (text, FALSE);
}

static gboolean
parse_value (GParamSpec *pspec, const gchar *text, GValue *value)
{
  guint64 rgb = 0;

  g_value_init (value, pspec->value_type);
  if (G_VALUE_HOLDS_STRING (value)) {
    g_value_set_string (value, text);
  } else if (G_VALUE_HOLDS_UINT (value) &&
      strlen (text) == strlen ("#rrggbb") && *text == '#' &&
      g_ascii_string_to_unsigned (text + 1, 16, 0, 0xffffff, &rgb, NULL)) {
    g_value_set_uint (value, 0xff000000 | (guint) rgb);
  } else if (!*text || !gst_value_deserialize (value, text)) {
    return FALSE;
  }
  return !g_param_value_validate (pspec, value);
}

/* The element would only warn, and a model has no bus to do it on. */
static void
check_points (const gchar *text)
{
  DissolvePoints points;
  g_autoptr (GError) error = NULL;

  if (!dissolve_points_parse (&points, text, &error))
    fail_usage ("--set", POINTS ": %s", error->message);
}

/* Gives the property's own name. */
static const gchar *
apply_setting (GstElement *model, const gchar *setting)
{
  g_auto (GStrv) pair = g_strsplit (setting, "=", 2);
  g_auto (GStrv) settable = list_settable (model);
  g_auto (GValue) value = G_VALUE_INIT;

  if (g_strv_length (pair) != 2)
    fail_usage ("--set", "\"%s\" is not PROPERTY=VALUE", setting);

  GParamSpec *pspec =
      g_object_class_find_property (G_OBJECT_GET_CLASS (model), pair[0]);
  if (!pspec || !g_strv_contains ((const gchar *const *) settable, pspec->name))
    fail_usage ("--set", "\"%s\" is no part of a look. These are: %s", pair[0],
        g_strjoinv (", ", settable));
  if (!parse_value (pspec, pair[1], &value))
    fail_usage ("--set", "%s takes %s, not \"%s\"", pspec->name,
        describe_values (pspec), pair[1]);
  if (g_str_equal (pspec->name, POINTS))
    check_points (pair[1]);
  g_object_set_property (G_OBJECT (model), pspec->name, &value);
  return pspec->name;
}

static void
add_look (Looks *looks, const Options *options, const gchar *name)
{
  GstElement *model = model_new ();

  if (!gst_preset_load_preset (GST_PRESET (model), name))
    fail_usage ("--look", "there is none called \"%s\". There are: %s", name,
        g_strjoinv (", ", gst_preset_get_preset_names (GST_PRESET (model))));
  if (options->map)
    g_object_set (model, MAP, options->map, NULL);
  for (gchar **setting = options->settings; setting && *setting; setting++) {
    const gchar *property = apply_setting (model, *setting);

    looks->has_background |= g_str_equal (property, BACKGROUND);
    looks->has_channel |= g_str_equal (property, "noise-channel");
  }

  /* A reel has one background: the first look's, if that was saved with one. */
  if (looks->models->len == 0)
    g_object_get (model, BACKGROUND, &looks->background, NULL);
  looks->has_background |= looks->background != 0;
  g_ptr_array_add (looks->models, model);
}

Looks
looks_load (const Options *options)
{
  const gchar *list = options->looks ? options->looks : DEFAULT_LOOK;
  Looks looks = { .models = g_ptr_array_new_with_free_func (gst_object_unref) };
  g_autoptr (GstElement) model = model_new ();

  /* A saved name may have a comma of its own. */
  if (!*list || gst_preset_load_preset (GST_PRESET (model), list)) {
    add_look (&looks, options, list);
    return looks;
  }

  g_auto (GStrv) names = g_strsplit (list, ",", -1);
  for (gchar **name = names; *name; name++)
    add_look (&looks, options, g_strstrip (*name));
  return looks;
}

void
looks_set (const Looks *looks, const gchar *property, gint value)
{
  for (guint i = 0; i < looks->models->len; i++)
    g_object_set (looks->models->pdata[i], property, value, NULL);
}

GStrv
looks_list_maps (const Looks *looks)
{
  GPtrArray *maps = g_ptr_array_new ();

  for (guint i = 0; i < looks->models->len; i++) {
    g_autofree gchar *map = NULL;

    g_object_get (looks->models->pdata[i], MAP, &map, NULL);
    if (map && !g_ptr_array_find_with_equal_func (maps, map, g_str_equal, NULL))
      g_ptr_array_add (maps, g_steal_pointer (&map));
  }
  g_ptr_array_add (maps, NULL);
  return (GStrv) g_ptr_array_free (maps, FALSE);
}

void
looks_check_maps (GStrv maps)
{
  GstElement *pipeline = graphics_new_pipeline ();

  report_errors_of (pipeline, FALSE);
  for (gchar **map = maps; *map; map++)
    chain_add (pipeline, NULL, "gldissolve", MAP, *map, NULL);
  gst_element_set_state (pipeline, GST_STATE_PAUSED);
  chain_close (pipeline);
}

void
looks_apply (const Looks *looks, guint turn, GstElement *element)
{
  GstElement *model = looks->models->pdata[turn % looks->models->len];
  g_auto (GStrv) names = list_settable (model);

  for (gchar **name = names; *name; name++) {
    g_auto (GValue) wanted = G_VALUE_INIT, present = G_VALUE_INIT;

    g_object_get_property (G_OBJECT (model), *name, &wanted);
    g_object_get_property (G_OBJECT (element), *name, &present);
    /* A map is read again whenever it is set. */
    if (!g_str_equal (*name, BACKGROUND) &&
        gst_value_compare (&wanted, &present) != GST_VALUE_EQUAL)
      g_object_set_property (G_OBJECT (element), *name, &wanted);
  }
}
