/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The names that users' programs and projects rely on, and their
 * documentation. */

#include "suite.h"

static gchar *
read_source_file (const gchar *name)
{
  g_autofree gchar *path = g_build_filename (SOURCE_ROOT, name, NULL);
  gchar *text = NULL;

  fail_unless (g_file_get_contents (path, &text, NULL, NULL), "%s", path);
  return text;
}

static GstElement *
element_new (Subject subject)
{
  return gst_object_ref_sink (
      gst_element_factory_make (subject_name (subject), NULL));
}

static GPtrArray *
own_properties (gpointer element)
{
  guint n_pspecs = 0;
  g_autofree GParamSpec **pspecs =
      g_object_class_list_properties (G_OBJECT_GET_CLASS (element), &n_pspecs);
  GPtrArray *own = g_ptr_array_new ();

  for (guint i = 0; i < n_pspecs; i++)
    if (pspecs[i]->owner_type == G_OBJECT_TYPE (element))
      g_ptr_array_add (own, pspecs[i]);
  return own;
}

/* These behave as on GStreamer's mixers, so the manual only names them. */
static gboolean
is_of_mixers (const GParamSpec *pspec)
{
  static const gchar *const names[] = { "repeat-after-eos",
    "max-last-buffer-repeat", "emit-signals", "force-live", "latency",
    "min-upstream-latency", "start-time-selection", "start-time", NULL };

  return g_strv_contains (names, pspec->name);
}

static gboolean
is_color (const GParamSpec *pspec)
{
  return G_IS_PARAM_SPEC_UINT (pspec) &&
      G_PARAM_SPEC_UINT (pspec)->maximum == G_MAXUINT32;
}

static const gchar *
kind_of_text (const gchar *property)
{
  if (g_str_equal (property, "sweep-points") ||
      g_str_equal (property, "shader-uniforms"))
    return "list";
  return g_str_equal (property, "preset") ? "name" : "path";
}

/* Returns the first three cells of the property's row in docs/properties.md. */
static gchar *
describe (GParamSpec *pspec)
{
  const GValue *initial = g_param_spec_get_default_value (pspec);
  GString *row = g_string_new (NULL);

  g_string_printf (row, "| `%s` | ", pspec->name);
  if (G_IS_PARAM_SPEC_DOUBLE (pspec)) {
    g_string_append_printf (row, "%.10g | %.10g to %.10g",
        g_value_get_double (initial), G_PARAM_SPEC_DOUBLE (pspec)->minimum,
        G_PARAM_SPEC_DOUBLE (pspec)->maximum);
  } else if (is_color (pspec)) {
    g_string_append_printf (row, "0x%08x | ARGB", g_value_get_uint (initial));
  } else if (G_IS_PARAM_SPEC_UINT (pspec)) {
    g_string_append_printf (row, "%u | whole, %u to %u",
        g_value_get_uint (initial), G_PARAM_SPEC_UINT (pspec)->minimum,
        G_PARAM_SPEC_UINT (pspec)->maximum);
  } else if (G_IS_PARAM_SPEC_BOOLEAN (pspec)) {
    g_string_append_printf (
        row, "%s | boolean", g_value_get_boolean (initial) ? "true" : "false");
  } else if (G_IS_PARAM_SPEC_ENUM (pspec)) {
    GEnumClass *choices = G_PARAM_SPEC_ENUM (pspec)->enum_class;

    g_string_append_printf (row, "`%s` |",
        g_enum_get_value (choices, g_value_get_enum (initial))->value_nick);
    for (guint i = 0; i < choices->n_values; i++)
      g_string_append_printf (
          row, "%s `%s`", i ? "," : "", choices->values[i].value_nick);
  } else {
    fail_if (g_value_get_string (initial));
    g_string_append_printf (row, "none | %s", kind_of_text (pspec->name));
  }
  return g_string_free (g_string_append (row, " |"), FALSE);
}

GST_START_TEST (manual_matches_each_property)
{
  g_autofree gchar *reference = read_source_file ("docs/properties.md");
  g_auto (GStrv) rows = g_strsplit (reference, "\n| `", -1);
  g_autoptr (GstElement) filter = element_new (FILTER);
  g_autoptr (GstElement) transition = element_new (TRANSITION);
  g_autoptr (GstElement) bin = gst_object_ref_sink (
      gst_element_factory_make ("dissolvetransition", NULL));
  /* It has the properties of the GL element's pad, and one more. */
  g_autoptr (GstPad) pad = gst_element_request_pad_simple (bin, "sink_0");
  g_autoptr (GHashTable) starts =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const gpointer owners[] = { filter, transition, pad };

  for (gsize owner = 0; owner < G_N_ELEMENTS (owners); owner++) {
    g_autoptr (GPtrArray) pspecs = own_properties (owners[owner]);

    for (guint i = 0; i < pspecs->len; i++) {
      GParamSpec *pspec = pspecs->pdata[i];
      g_autofree gchar *row =
          is_of_mixers (pspec) ? g_strdup (pspec->name) : describe (pspec);

      fail_unless (strstr (reference, row), "no row starts with %s", row);
      if (*row == '|')
        g_hash_table_add (starts, g_steal_pointer (&row));
    }
  }
  assert_equals_int (g_strv_length (rows) - 1, g_hash_table_size (starts));
}
GST_END_TEST

GST_START_TEST (gallery_lists_each_preset)
{
  g_autofree gchar *gallery = read_source_file ("docs/presets.md");
  g_autoptr (GstElement) element = element_new (FILTER);
  g_auto (GStrv) names = gst_preset_get_preset_names (GST_PRESET (element));

  for (gchar **name = names; *name; name++) {
    g_autofree gchar *image_link = g_strdup_printf ("(gallery/%s.webp)", *name);
    fail_unless (strstr (gallery, image_link), "%s is missing", image_link);
  }
}
GST_END_TEST

GST_START_TEST (tutorial_shows_the_shaders_that_ship)
{
  g_autofree gchar *tutorial = read_source_file ("docs/shaders.md");
  g_autofree gchar *shader =
      read_source_file (__i__ ? "examples/melt.glsl" : "examples/classic.glsl");

  fail_unless (strstr (tutorial, strstr (shader, "uniform")));
}
GST_END_TEST

/* Times and commands make no sense as keyframes. */
static gboolean
can_keyframe (const GParamSpec *pspec)
{
  return !g_str_has_prefix (pspec->name, "dissolve-") &&
      !g_str_equal (pspec->name, "animate-duration") &&
      !g_str_equal (pspec->name, "target-amount");
}

GST_START_TEST (properties_have_the_labels_ranges_and_flags_that_editors_need)
{
  g_autoptr (GstElement) element = element_new (SUBJECT);
  g_autoptr (GPtrArray) pspecs = own_properties (element);

  for (guint i = 0; i < pspecs->len; i++) {
    GParamSpec *pspec = pspecs->pdata[i];

    fail_unless (g_ascii_isupper (*g_param_spec_get_nick (pspec)));
    fail_unless (g_ascii_isupper (*g_param_spec_get_blurb (pspec)));
    fail_unless (
        (pspec->flags & GST_PARAM_MUTABLE_PLAYING) || is_of_mixers (pspec));
    if (G_IS_PARAM_SPEC_DOUBLE (pspec) &&
        !g_str_equal (pspec->name, "dissolve-start"))
      fail_unless (G_PARAM_SPEC_DOUBLE (pspec)->minimum == 0 &&
          G_PARAM_SPEC_DOUBLE (pspec)->maximum <= 5000);
    if ((G_IS_PARAM_SPEC_DOUBLE (pspec) || is_color (pspec)) &&
        can_keyframe (pspec))
      fail_unless (pspec->flags & GST_PARAM_CONTROLLABLE, "%s", pspec->name);
  }
}
GST_END_TEST

/* Lists one fact per line. A release may add lines, but must not drop any. */
static void
list_api (GstElement *element, const gchar *prefix, GString *list)
{
  g_autoptr (GPtrArray) pspecs = own_properties (element);
  g_auto (GStrv) presets = gst_preset_get_preset_names (GST_PRESET (element));
  GSignalQuery animate;

  g_string_append_printf (list, "%s: type %s\n",
      GST_OBJECT_NAME (gst_element_get_factory (element)),
      G_OBJECT_TYPE_NAME (element));
  g_signal_query (
      g_signal_lookup ("animate", G_OBJECT_TYPE (element)), &animate);
  g_string_append_printf (list, "%s: signal %s %s %s\n", prefix,
      animate.signal_name, g_type_name (animate.param_types[0]),
      g_type_name (animate.param_types[1]));
  for (gchar **preset = presets; *preset; preset++)
    g_string_append_printf (list, "%s: preset %s\n", prefix, *preset);

  for (guint i = 0; i < pspecs->len; i++) {
    GParamSpec *pspec = pspecs->pdata[i];
    g_autofree gchar *initial =
        gst_value_serialize (g_param_spec_get_default_value (pspec));
    const GEnumValue *choice = G_IS_PARAM_SPEC_ENUM (pspec)
        ? G_PARAM_SPEC_ENUM (pspec)->enum_class->values
        : NULL;

    g_string_append_printf (list, "%s: property %s %s %s\n", prefix,
        pspec->name, g_type_name (pspec->value_type), initial);
    for (; choice && choice->value_nick; choice++)
      g_string_append_printf (list, "%s: choice %s %d %s\n", prefix,
          pspec->name, choice->value, choice->value_nick);
  }
}

/* inherited.c checks the lines with any other prefix. */
GST_START_TEST (released_names_and_defaults_still_hold)
{
  g_autofree gchar *released = read_source_file ("tests/released/api.txt");
  g_auto (GStrv) lines = g_strsplit (released, "\n", -1);
  g_autoptr (GstElement) element = element_new (SUBJECT);
  g_autoptr (GString) list = g_string_new (NULL);
  guint n_checked = 0;

  list_api (element, "both", list);
  list_api (element, subject_name (SUBJECT), list);
  g_auto (GStrv) present = g_strsplit (list->str, "\n", -1);
  g_autofree gchar *own = g_strconcat (subject_name (SUBJECT), ":", NULL);

  for (gchar **line = lines; *line; line++) {
    if (!g_str_has_prefix (*line, "both:") && !g_str_has_prefix (*line, own))
      continue;
    /* The changelog has the upgrade step for this default. */
    const gchar *fact = SUBJECT == TRANSITION && strstr (*line, " auto-orient ")
        ? "both: property auto-orient gboolean true"
        : *line;
    fail_unless (g_strv_contains ((const gchar *const *) present, fact),
        "lost: %s", fact);
    n_checked++;
  }
  fail_unless (n_checked > 70);
}
GST_END_TEST

void
add_tests (TCase *tests)
{
  tcase_add_test (tests, manual_matches_each_property);
  tcase_add_test (tests, gallery_lists_each_preset);
  tcase_add_loop_test (tests, tutorial_shows_the_shaders_that_ship, 0, 2);
  add_test_of_both (
      tests, properties_have_the_labels_ranges_and_flags_that_editors_need);
  add_test_of_both (tests, released_names_and_defaults_still_hold);
}
