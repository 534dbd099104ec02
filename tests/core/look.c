/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The table of settings, and a look as a value. */

#include "suite.h"

#define EVERYTHING DISSOLVE_SCOPE_HOST

static void
set (DissolveLook *look, const gchar *name, const gchar *text)
{
  g_autoptr (GError) error = NULL;

  dissolve_look_set (look, name, text, &error);
  g_assert_no_error (error);
}

static guint
count_choices (const DissolveSetting *setting)
{
  guint n = 0;

  while (setting->choices[n].name)
    n++;
  return n;
}

/* Writes the member itself, so that parsing plays no part. */
static void
randomize (const DissolveSetting *setting, DissolveLook *look, GRand *rand)
{
  gpointer value = G_STRUCT_MEMBER_P (look, setting->offset);
  DissolvePoints *points = value;

  switch (setting->type) {
    case DISSOLVE_TYPE_NUMBER:
      *(gdouble *) value = g_rand_double_range (rand, 0, setting->maximum);
      break;
    case DISSOLVE_TYPE_INTEGER:
    case DISSOLVE_TYPE_COLOR:
      *(guint *) value = (guint) (g_rand_double (rand) * setting->maximum);
      break;
    case DISSOLVE_TYPE_BOOLEAN:
      *(gboolean *) value = g_rand_boolean (rand);
      break;
    case DISSOLVE_TYPE_CHOICE:
      *(guint *) value = g_rand_int (rand) % count_choices (setting);
      break;
    case DISSOLVE_TYPE_POINTS:
      points->length = g_rand_int_range (rand, 0, DISSOLVE_MAX_POINTS + 1);
      for (guint i = 0; i < points->length; i++)
        points->at[i] = (DissolvePoint){ g_rand_double (rand),
          g_rand_double (rand), i % 2 * g_rand_double (rand) };
      break;
    case DISSOLVE_TYPE_PATH:
    case DISSOLVE_TYPE_TEXT:
      g_snprintf (value, DISSOLVE_MAX_TEXT, " a=b, \"%u%%\";\xff.png ",
          g_rand_int (rand));
      break;
  }
}

static DissolveLook
random_look (guint32 seed)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (seed);
  DissolveLook look = { 0 };

  DISSOLVE_FOR_EACH_SETTING (setting)
    randomize (setting, &look, rand);
  return look;
}

static void
each_row_has_its_own_name_and_member (void)
{
  DISSOLVE_FOR_EACH_SETTING (setting) {
    g_assert_true (dissolve_setting_find (setting->name) == setting);
    for (const DissolveSetting *other = dissolve_settings; other < setting;
         other++) {
      g_assert_cmpuint (other->offset, !=, setting->offset);
      /* A panel would show the group twice. */
      g_assert_true (
          other->group != setting->group || other[1].group == setting->group);
    }
  }
}

static void
printed_look_parses_back_exactly (void)
{
  for (guint32 seed = 0; seed < 200; seed++) {
    const DissolveLook look = random_look (seed);
    DissolveLook parsed;

    dissolve_look_init (&parsed);
    g_assert_false (dissolve_look_equal (&parsed, &look, EVERYTHING));
    DISSOLVE_FOR_EACH_SETTING (setting) {
      g_autofree gchar *text = dissolve_setting_print (setting, &look);

      set (&parsed, setting->name, text);
    }
    g_assert_cmpmem (&parsed, sizeof parsed, &look, sizeof look);
    g_assert_true (dissolve_look_equal (&parsed, &look, EVERYTHING));
  }
}

static void
values_are_spelt_as_in_a_launch_line (void)
{
  DissolveLook look;

  dissolve_look_init (&look);
  set (&look, "burn_size", " 2.5e-1 ");
  set (&look, "burn-color", "#50Ff20");
  set (&look, "tint", "0x80102030");
  set (&look, "invert", "Yes");
  set (&look, "burn-style", "ice");
  set (&look, "sweep-shape", "1");

  assert_near (look.burn_size, 0.25, 0);
  g_assert_cmphex (look.burn_color, ==, 0xff50ff20);
  g_assert_cmphex (look.tint, ==, 0x80102030);
  g_assert_true (look.invert);
  assert_equal_ints (look.burn_style, DISSOLVE_STYLE_ICE);
  assert_equal_ints (look.sweep_shape, DISSOLVE_SWEEP_RADIAL);
}

static void
bad_value_names_its_cause_and_changes_nothing (void)
{
  g_autofree gchar *long_path = g_strnfill (DISSOLVE_MAX_TEXT, 'a');
  const gchar *cases[][3] = {
    { "burn-size", "1.5", "burn-size takes a number from 0 to 1, not \"1.5\"" },
    { "burn-size", "-0.1", "a number" },
    { "burn-size", "nan", "a number" },
    { "burn-size", "0.1x", "a number" },
    { "burn-size", "", "a number" },
    { "noise-seed", "-1", "a whole number from 0 to 5000" },
    { "noise-seed", "5001", "a whole number" },
    { "burn-color", "#fff", "a color" },
    { "burn-color", "0x1ffffffff", "a color" },
    { "invert", "maybe", "true or false" },
    { "burn-style", "lava", "one of none, glow" },
    { "sweep-shape", "3", "one of linear, radial, points" },
    { "sweep-points", "0.1,0.2;7,0", "sweep-points: " },
    { "noise-location", long_path, "a path of under" },
    { "burn-sise", "0.1", "no setting called \"burn-sise\"" },
  };
  const DissolveLook before = random_look (1);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    DissolveLook look = before;

    g_assert_false (
        dissolve_look_set (&look, cases[i][0], cases[i][1], &error));
    assert_error (error, cases[i][2]);
    g_assert_true (dissolve_look_equal (&look, &before, EVERYTHING));
  }
}

static void
copy_keeps_to_its_scope (guint scope)
{
  const DissolveLook old = random_look (1), from = random_look (2);
  DissolveLook look = old;

  dissolve_look_copy (&look, &from, scope);
  DISSOLVE_FOR_EACH_SETTING (setting)
    g_assert_true (dissolve_setting_equal (
        setting, &look, setting->scope <= scope ? &from : &old));
  assert_equal_ints (
      dissolve_look_equal (&look, &from, EVERYTHING), scope == EVERYTHING);
}

static gboolean
applies (const gchar *look_name, const gchar *setting)
{
  DissolveLook look;

  g_assert_true (dissolve_look_load (&look, look_name, NULL));
  return dissolve_setting_applies (dissolve_setting_find (setting), &look);
}

static void
settings_apply_only_where_they_show (void)
{
  g_assert_true (applies ("paper", "fire-smoke"));
  g_assert_false (applies ("burn", "fire-smoke"));
  g_assert_true (applies ("paper", "sweep-angle"));
  g_assert_false (applies ("burn", "sweep-angle"));
  g_assert_false (applies ("crossfade", "burn-size"));
}

static void
shipped_look_is_known_by_its_values (void)
{
  const gchar *const *names = dissolve_shipped_names ();
  g_autoptr (GError) error = NULL;
  DissolveLook look;

  for (gint i = 0; names[i]; i++) {
    g_assert_true (dissolve_look_load (&look, names[i], NULL));
    set (&look, "background-color", "#000000");
    assert_equal_ints (dissolve_shipped_match (&look), i);
    set (&look, "burn-size", "0.123");
    assert_equal_ints (dissolve_shipped_match (&look), -1);
  }
  g_assert_false (dissolve_look_load (&look, "lava", &error));
  assert_error (error, "no look called \"lava\". There are: ash, burn");
}

#define PRESET_FOLDER "gstreamer-1.0/presets"
#define PRESET_FILE PRESET_FOLDER "/GstGLDissolve.prs"

static void
write_presets (const gchar *text)
{
  g_assert_cmpint (g_mkdir_with_parents (PRESET_FOLDER, 0700), ==, 0);
  write_file (PRESET_FILE, text, -1);
}

static void
saved_preset_loads_exactly (void)
{
  empty_scratch_folder ();
  for (guint32 seed = 0; seed < 20; seed++) {
    const DissolveLook look = random_look (seed);
    DissolveLook loaded;

    g_assert_true (dissolve_presets_save (NULL, "my look", &look, NULL));
    g_assert_true (dissolve_look_load (&loaded, "my look", NULL));
    g_assert_true (dissolve_look_equal (&loaded, &look, DISSOLVE_SCOPE_PRESET));
    assert_near (loaded.amount, 0, 0);
  }
}

static void
preset_gives_defaults_for_what_it_lacks (void)
{
  DissolveLook look = random_look (1), expected;
  DissolvePartialLook partial;

  write_presets ("[old]\nburn-size=0.3\nburn-color=196863\n");
  dissolve_look_init (&expected);
  expected.burn_size = 0.3;
  expected.burn_color = 0x000300ff;
  g_assert_true (dissolve_presets_load (NULL, "old", &partial, NULL));
  dissolve_partial_look_apply (&partial, &look, EVERYTHING);
  g_assert_true (dissolve_look_equal (&look, &expected, DISSOLVE_SCOPE_PRESET));
}

static void
later_folder_of_the_preset_path_wins (void)
{
  DissolveLook look;

  g_assert_cmpint (g_mkdir_with_parents ("later", 0700), ==, 0);
  write_file ("GstGLDissolve.prs", "[twice]\nburn-size=0.3\n", -1);
  write_file ("later/GstGLDissolve.prs", "[twice]\nburn-size=0.4\n", -1);
  g_setenv ("GST_PRESET_PATH", "." G_SEARCHPATH_SEPARATOR_S "later", TRUE);
  g_assert_true (dissolve_look_load (&look, "twice", NULL));
  g_unsetenv ("GST_PRESET_PATH");
  assert_near (look.burn_size, 0.4, 0);
}

static void
hand_written_preset_is_read_as_a_look_file_is (void)
{
  DissolveLook look;

  write_presets (
      "[acid]\nLook='Paper'\nBurn_Color=#50ff20\nsweep-shape=Radial\n"
      "noise-location=my map.png\n");
  g_assert_true (dissolve_look_load (&look, "acid", NULL));
  assert_equal_ints (look.burn_style, DISSOLVE_STYLE_FIRE);
  g_assert_cmphex (look.burn_color, ==, 0xff50ff20);
  assert_equal_ints (look.sweep_shape, DISSOLVE_SWEEP_RADIAL);
  g_assert_cmpstr (look.noise_location, ==, "my map.png");
}

static void
bad_preset_names_its_file_line_and_cause (void)
{
  const gchar *cases[][2] = {
    { "burn-size=wide", PRESET_FILE ":5: burn-size takes a number" },
    { "burn-sise = 0.1",
        PRESET_FILE
        ":5: \"burn-sise\" is no part of a look. Did you mean \"burn-size\"?" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree gchar *text =
        g_strconcat ("[good]\nburn-size=0.3\n\n[bad]\n", cases[i][0], NULL);
    g_autoptr (GError) error = NULL;
    DissolveLook look;

    write_presets (text);
    g_assert_true (dissolve_look_load (&look, "good", NULL));
    g_assert_false (dissolve_look_load (&look, "bad", &error));
    assert_error (error, cases[i][1]);
  }
}

static void
unreadable_preset_file_is_reported (void)
{
  g_autoptr (GError) of_list = NULL, of_load = NULL;
  DissolveLook look;

  write_presets ("[mine]\nstray words\n");

  g_auto (GStrv) names = dissolve_presets_list (NULL, &of_list);

  g_assert_true (g_strv_contains ((const gchar *const *) names, "paper"));
  assert_error (of_list, PRESET_FILE "\" cannot be read");
  g_assert_false (dissolve_look_load (&look, "mine", &of_load));
  assert_error (of_load, "stray words");
}

static void
unreadable_preset_file_is_never_overwritten (void)
{
  const gchar *damaged = "[mine]\nburn-size=0.3\nstray words\n";
  const DissolveLook look = random_look (1);
  g_autoptr (GError) error = NULL;
  g_autofree gchar *after = NULL;

  write_presets (damaged);
  g_assert_false (dissolve_presets_save (NULL, "new", &look, &error));
  assert_error (error, "stray words");
  g_assert_true (g_file_get_contents (PRESET_FILE, &after, NULL, NULL));
  g_assert_cmpstr (after, ==, damaged);
}

void
add_tests (void)
{
  ADD_TEST (each_row_has_its_own_name_and_member);
  ADD_TEST (printed_look_parses_back_exactly);
  ADD_TEST (values_are_spelt_as_in_a_launch_line);
  ADD_TEST (bad_value_names_its_cause_and_changes_nothing);
  ADD_CASES (copy_keeps_to_its_scope, EVERYTHING + 1);
  ADD_TEST (settings_apply_only_where_they_show);
  ADD_TEST (shipped_look_is_known_by_its_values);
  ADD_TEST (saved_preset_loads_exactly);
  ADD_TEST (preset_gives_defaults_for_what_it_lacks);
  ADD_TEST (later_folder_of_the_preset_path_wins);
  ADD_TEST (hand_written_preset_is_read_as_a_look_file_is);
  ADD_TEST (bad_preset_names_its_file_line_and_cause);
  ADD_TEST (unreadable_preset_file_is_reported);
  ADD_TEST (unreadable_preset_file_is_never_overwritten);
}
