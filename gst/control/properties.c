/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "properties.h"

#define FLAGS \
  (G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING)

static GQuark
setting_quark (void)
{
  return g_quark_from_static_string ("gst-dissolve-setting");
}

/* Editors show a value's label, and launch lines use its name. The second
 * element finds the type that the first registered. */
static GType
get_enum_type (const gchar *type_name, const DissolveChoice *choices)
{
  static GMutex lock;

  g_mutex_lock (&lock);
  GType type = g_type_from_name (type_name);

  if (!type) {
    GArray *values = g_array_new (TRUE, TRUE, sizeof (GEnumValue));

    for (gint i = 0; choices[i].name; i++) {
      const GEnumValue value = { i, g_intern_string (choices[i].label),
        choices[i].name };

      g_array_append_val (values, value);
    }
    type = g_enum_register_static (
        type_name, (GEnumValue *) g_array_free (values, FALSE));
    gst_type_mark_as_plugin_api (type, 0);
  }
  g_mutex_unlock (&lock);
  return type;
}

/* GstGLDissolveBurnStyle for burn-style, and GstGLDissolveEasing for
 * dissolve-easing. */
static GType
get_choice_type (const DissolveSetting *setting)
{
  g_auto (GStrv) words = g_strsplit (setting->name, "-", -1);
  g_autoptr (GString) name = g_string_new ("GstGLDissolve");

  for (gchar **word = words; *word; word++)
    if (!g_str_equal (*word, "dissolve"))
      g_string_append_printf (
          name, "%c%s", g_ascii_toupper (**word), *word + 1);
  return get_enum_type (name->str, setting->choices);
}

static GType
get_look_type (void)
{
  g_autoptr (GArray) choices =
      g_array_new (TRUE, TRUE, sizeof (DissolveChoice));
  DissolveChoice choice = { "custom", "Custom" };

  g_array_append_val (choices, choice);
  for (const gchar *const *name = dissolve_shipped_names (); *name; name++) {
    g_autofree gchar *label = g_strdup (*name);

    label[0] = g_ascii_toupper (label[0]);
    choice = (DissolveChoice){ *name, g_intern_string (label) };
    g_array_append_val (choices, choice);
  }
  return get_enum_type ("GstGLDissolveLook", (DissolveChoice *) choices->data);
}

static GParamSpec *
create_pspec (const DissolveSetting *setting, gboolean is_filter)
{
  const gchar *name = setting->name, *nick = setting->label,
              *blurb = setting->description;
  const gdouble initial = setting->default_value;
  const gboolean is_on =
      !is_filter && (setting->flags & DISSOLVE_SETTING_ON_IN_TRANSITION);
  GParamFlags flags = FLAGS;

  /* Times are not controllable: a keyframed start or duration would itself
   * depend on the time. */
  if ((setting->type == DISSOLVE_TYPE_NUMBER ||
          setting->type == DISSOLVE_TYPE_COLOR) &&
      !(setting->flags & DISSOLVE_SETTING_SECONDS))
    flags |= GST_PARAM_CONTROLLABLE;

  switch (setting->type) {
    case DISSOLVE_TYPE_NUMBER:
      return g_param_spec_double (
          name, nick, blurb, 0, setting->maximum, initial, flags);
    case DISSOLVE_TYPE_BOOLEAN:
      return g_param_spec_boolean (
          name, nick, blurb, is_on || initial != 0, flags);
    case DISSOLVE_TYPE_CHOICE:
      return g_param_spec_enum (
          name, nick, blurb, get_choice_type (setting), (gint) initial, flags);
    case DISSOLVE_TYPE_POINTS:
    case DISSOLVE_TYPE_PATH:
    case DISSOLVE_TYPE_TEXT:
      return g_param_spec_string (name, nick, blurb, NULL, flags);
    default:
      return g_param_spec_uint (name, nick, blurb, 0, (guint) setting->maximum,
          (guint) initial, flags);
  }
}

void
gst_dissolve_properties_install (
    GObjectClass *klass, guint first_id, gboolean is_filter)
{
  const DissolveSettingFlags left_out = is_filter
      ? DISSOLVE_SETTING_TRANSITION_ONLY
      : DISSOLVE_SETTING_FILTER_ONLY;
  guint id = first_id;

  g_object_class_install_property (klass, id++,
      g_param_spec_enum ("look", "Look",
          "Sets the whole look, but for properties that are set along with it",
          get_look_type (), GST_DISSOLVE_LOOK_CUSTOM, FLAGS));
  g_object_class_install_property (klass, id++,
      g_param_spec_string ("look-location", "Look file",
          "Loads a look file, a shader file or a saved look's name, as \"look\" loads a shipped look",
          NULL, FLAGS));

  DISSOLVE_FOR_EACH_SETTING (setting) {
    if (setting->flags & left_out)
      continue;

    GParamSpec *pspec = create_pspec (setting, is_filter);

    g_param_spec_set_qdata (pspec, setting_quark (), (gpointer) setting);
    g_object_class_install_property (klass, id++, pspec);
  }

  g_object_class_install_property (klass, id++,
      g_param_spec_double ("target-amount", "Target amount",
          "Animates the amount to this value, over animate-duration", 0, 1, 0,
          FLAGS));
  g_object_class_install_property (klass, id++,
      g_param_spec_double ("animate-duration", "Animation duration",
          is_filter
              ? "Seconds that a change of target-amount takes"
              : "Seconds that a change of target-amount or active-input takes",
          0, DISSOLVE_MAX_SECONDS, GST_DISSOLVE_DEFAULT_ANIMATE_DURATION,
          FLAGS));
}

const DissolveSetting *
gst_dissolve_property_get_setting (GParamSpec *pspec)
{
  return g_param_spec_get_qdata (pspec, setting_quark ());
}

gboolean
gst_dissolve_setting_set_value (const DissolveSetting *setting,
    DissolveLook *look, const GValue *value, GError **error)
{
  gpointer member = G_STRUCT_MEMBER_P (look, setting->offset);

  switch (setting->type) {
    case DISSOLVE_TYPE_POINTS:
      return dissolve_points_parse (member, g_value_get_string (value), error);
    case DISSOLVE_TYPE_NUMBER:
      *(gdouble *) member = g_value_get_double (value);
      return TRUE;
    case DISSOLVE_TYPE_BOOLEAN:
      *(gboolean *) member = g_value_get_boolean (value);
      return TRUE;
    case DISSOLVE_TYPE_CHOICE:
      *(gint *) member = g_value_get_enum (value);
      return TRUE;
    case DISSOLVE_TYPE_PATH:
    case DISSOLVE_TYPE_TEXT:
      return dissolve_setting_parse (setting, look,
          g_value_get_string (value) ? g_value_get_string (value) : "", error);
    default:
      *(guint *) member = g_value_get_uint (value);
      return TRUE;
  }
}

void
gst_dissolve_setting_get_value (
    const DissolveSetting *setting, const DissolveLook *look, GValue *value)
{
  gconstpointer member = G_STRUCT_MEMBER_P (look, setting->offset);

  if (G_VALUE_HOLDS_STRING (value)) {
    g_autofree gchar *text = dissolve_setting_print (setting, look);

    g_value_set_string (value, *text ? text : NULL);
  } else if (setting->type == DISSOLVE_TYPE_NUMBER) {
    g_value_set_double (value, *(const gdouble *) member);
  } else if (setting->type == DISSOLVE_TYPE_BOOLEAN) {
    g_value_set_boolean (value, *(const gboolean *) member);
  } else if (setting->type == DISSOLVE_TYPE_CHOICE) {
    g_value_set_enum (value, *(const gint *) member);
  } else {
    g_value_set_uint (value, *(const guint *) member);
  }
}
