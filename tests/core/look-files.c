/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reading and saving look files, and finding them by name. */

#include <unistd.h>

#include <glib/gstdio.h>

#include "suite.h"

#define LOOKS "gst-dissolve/looks"
#define SHADER "uniform float size; // = 1\nvec4 transition (vec2 uv);\n"

static DissolveLook
load (const gchar *name)
{
  g_autoptr (GError) error = NULL;
  DissolveLook look;

  dissolve_look_load (&look, name, &error);
  g_assert_no_error (error);
  return look;
}

static gchar *
read_text (const gchar *path)
{
  gchar *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

static void
assert_holds (const gchar *path, const gchar *expected)
{
  g_autofree gchar *text = read_text (path);

  g_assert_cmpstr (text, ==, expected);
}

static guint
count_files (const gchar *path)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, NULL);
  guint n = 0;

  while (g_dir_read_name (folder))
    n++;
  return n;
}

static void
set_up (void)
{
  empty_scratch_folder ();
  g_assert_cmpint (g_mkdir_with_parents (LOOKS, 0700), ==, 0);
  g_assert_cmpint (g_mkdir ("kit", 0700), ==, 0);
  write_file ("kit/map #1.png", "a map", -1);
  write_file ("kit/s.glsl", SHADER, -1);
}

static void
every_way_to_type_it_gives_one_look (void)
{
  const gchar *const texts[] = {
    "[look]\nlook=paper\nburn-color=#502020\nburn-size=0.25\nnoise-seed=10\n"
    "sweep-points=0,1;0.5,0\nnoise-location=map #1.png\n",
    "\xef\xbb\xbf[Look]\r\nLOOK = Paper\r\n\r\n\tBurn_Color = \"#502020\"\r\nburn size = 0,25\r\n"
    "noise-seed=010\r\nsweep-points = 0,1 ; 0.5,0\r\nnoise-location = 'map #1.png'",
    "; Caf\xe9\rburn-color=502020 # red\rburn-size=.25;\rnoise-seed=10 // any\r"
    "sweep-points=0,1;0.5,0 # two\rnoise-location=map #1.png ; painted\rlook=paper#last\r",
    " [ look ] # mine\nlook=\u201cpaper\u201d\nburn-color=\u00a00xFF502020\u00a0\nburn-size='2.5e-1' #wide\n"
    "noise-seed=0xa\nsweep-points=\"0,1;0.5,0\";\nnoise-location=\"./map #1.png\" # painted\n",
  };
  DissolveLook expected = load ("paper");

  set_up ();
  expected.burn_color = 0xff502020;
  expected.burn_size = 0.25;
  expected.noise_seed = 10;
  expected.sweep_points = (DissolvePoints){ 2, { { 0, 1, 0 }, { 0.5, 0, 0 } } };
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++) {
    write_file ("kit/a.look", texts[i], -1);

    const DissolveLook look = load ("kit/a.look");

    g_assert_true (dissolve_look_equal (&look, &expected, DISSOLVE_SCOPE_LOOK));
    g_assert_true (g_path_is_absolute (look.noise_location));
    assert_holds (look.noise_location, "a map");
  }
}

static void
mistake_names_its_line_and_cause (void)
{
  const gchar *cases[][2] = {
    { "burn-colour=#fff000",
        "\"burn-colour\" is no part of a look. Did you mean \"burn-color\"?" },
    { "smoke=1", "Did you mean \"fire-smoke\"?" },
    { "amount=0.5",
        "\"amount\" is no part of a look. It is set for each burn" },
    { "burn-style=hilight", "Did you mean \"highlight\"?" },
    { "look=papre", "Did you mean \"paper\"?" },
    { "burn-size=20%", "burn-size takes a number from 0 to 1, not \"20%\"" },
    { "burn-size=\xe9", "not \"\ufffd\"" },
    { "burn-size: 0.2",
        "\"burn-size: 0.2\" is not \"[look]\", \"key=value\" or a comment" },
    { "tint=0xffcc88", "Write #ffcc88 or 0x00ffcc88" },
    { "sweep-points=\"0,1\";\"1,0\"", "sweep-points: Point 1" },
    { "[acid]", "\"[acid]\" is not" },
    { "Invert=no", "invert is already set on line 2" },
    { "noise-location=gone.png", "kit/gone.png\": No such file" },
    { "shader-location=map #1.png", "does not define" },
    { "shader-uniforms=sise=2\nshader-location=s.glsl",
        "Did you mean \"size\"?" },
  };

  set_up ();
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autofree gchar *text =
        g_strconcat ("[look]\r\ninvert=yes\r\n", cases[i][0], NULL);
    g_autoptr (GError) error = NULL;
    DissolveLook look;

    write_file ("kit/a.look", text, -1);
    g_assert_false (dissolve_look_load (&look, "kit/a.look", &error));
    assert_error (error, "kit/a.look:3: ");
    assert_error (error, cases[i][1]);
  }
}

static void
file_that_is_no_text_is_refused (void)
{
  g_autofree gchar *large = g_strnfill ((1 << 20) + 1, '\n');
  const gchar *cases[][2] = { { "wide.look", "UTF-16" },
    { "large.look", "larger than 1 MiB" },
    { "large.glsl", "larger than 1 MiB" }, { "empty.look", "empty" },
    { "gone.look", "No such file" }, { "kit/", "directory" } };

  set_up ();
  write_file ("wide.look", LITERAL ("\xff\xfe[\0l\0"));
  write_file ("large.look", large, -1);
  write_file ("large.glsl", large, -1);
  write_file ("empty.look", "", 0);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    DissolveLook look;

    g_assert_false (dissolve_look_load (&look, cases[i][0], &error));
    assert_error (error, cases[i][0]);
    assert_error (error, cases[i][1]);
  }
}

static void
files_in_the_looks_folder_have_names (void)
{
  set_up ();
  write_file (LOOKS "/both.look", "burn-size=0.3", -1);
  write_file (LOOKS "/both.glsl", SHADER, -1);
  write_file (LOOKS "/cube.glsl", SHADER, -1);
  write_file (LOOKS "/burn.glsl", SHADER, -1);
  write_file (LOOKS "/paper.look", "look=paper\nburn-size=0.4", -1);
  write_file (LOOKS "/._cube.look", "", 0);
  write_file ("kit/real.look", "noise-location=map #1.png", -1);
  g_assert_cmpint (
      symlink ("../../kit/real.look", LOOKS "/linked.look"), ==, 0);

  g_auto (GStrv) names = dissolve_presets_list (NULL, NULL);
  const DissolveLook cube = load ("cube"), linked = load ("linked");

  assert_equal_ints (g_strv_length (names),
      g_strv_length ((GStrv) dissolve_shipped_names ()) + 4);
  g_assert_cmpint (load ("burn").shader_location[0], ==, 0);
  g_assert_cmpint (load ("burn.glsl").shader_location[0], ==, '/');
  assert_near (load ("both").burn_size, 0.3, 0);
  assert_near (load ("paper").burn_size, 0.4, 0);
  assert_holds (cube.shader_location, SHADER);
  assert_holds (linked.noise_location, "a map");
}

static void
look_file_leaves_the_map_and_the_background_unless_it_names_them (void)
{
  DissolvePartialLook partial;
  DissolveLook look = load ("ice");

  set_up ();
  write_file ("a.look", "sweep-fit=content", -1);
  look.background_color = 0xff102030;
  g_strlcpy (look.noise_location, "old.png", sizeof look.noise_location);
  g_assert_true (dissolve_presets_load (NULL, "a.look", &partial, NULL));
  dissolve_partial_look_apply (&partial, &look, DISSOLVE_SCOPE_BURN);
  g_assert_cmphex (look.background_color, ==, 0xff102030);
  assert_equal_ints (look.sweep_fit, DISSOLVE_SWEEP_FIT_CONTENT);
  assert_equal_ints (look.burn_style, DISSOLVE_STYLE_GLOW);
  g_assert_cmpstr (look.noise_location, ==, "old.png");
}

static DissolveLook
look_with_files (void)
{
  DissolveLook look = load ("paper");

  look.burn_color = 0xff50ff20;
  g_assert_true (
      dissolve_look_set (&look, "noise-location", "kit/map #1.png", NULL));
  g_assert_true (
      dissolve_look_set (&look, "shader-location", "kit/s.glsl", NULL));
  g_assert_true (
      dissolve_look_set (&look, "shader-uniforms", "size = 2 ; ", NULL));
  return look;
}

static void
saved_file_has_only_the_differences_and_copies_of_its_files (void)
{
  set_up ();

  const DissolveLook look = look_with_files ();

  /* The second time, the copies are there already. */
  for (guint i = 0; i < 2; i++)
    g_assert_true (
        dissolve_look_file_save (LOOKS "/acid.look", &look, NULL, i, NULL));
  assert_holds (LOOKS "/acid.look",
      "[look]\nlook=paper\nburn-color=#50ff20\nshader-location=s.glsl\n"
      "shader-uniforms=\"size = 2 ; \"\nnoise-location=\"map #1.png\"\n");
  assert_holds (LOOKS "/map #1.png", "a map");
  assert_holds (LOOKS "/s.glsl", SHADER);
  assert_equal_ints (count_files (LOOKS), 3);
}

static void
any_look_loads_as_it_was_saved (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  set_up ();
  for (guint i = 0; i < 60; i++) {
    DissolveLook look = *dissolve_shipped_get (i % 20);

    DISSOLVE_FOR_EACH_SETTING (setting) {
      gpointer value = G_STRUCT_MEMBER_P (&look, setting->offset);

      if (setting->scope > DISSOLVE_SCOPE_BURN ||
          dissolve_setting_is_string (setting) || g_rand_double (rand) > 0.3)
        continue;
      if (setting->type == DISSOLVE_TYPE_NUMBER)
        *(gdouble *) value = g_rand_double_range (rand, 0, setting->maximum);
      else
        *(guint *) value =
            (guint) (g_rand_double (rand) * MAX (setting->maximum, 2));
    }
    g_assert_true (dissolve_look_file_save (
        "a.look", &look, i % 2 ? "ice" : NULL, TRUE, NULL));

    const DissolveLook loaded = load ("a.look");

    g_assert_true (dissolve_look_equal (&loaded, &look, DISSOLVE_SCOPE_HOST));
  }
}

static void
saving_loses_nothing (void)
{
  g_autoptr (GError) exists = NULL, of_video = NULL, of_copy = NULL;
  GStatBuf status;

  set_up ();

  const DissolveLook look = look_with_files ();

  write_file (LOOKS "/old.look", "invert=yes", -1);
  write_file (LOOKS "/map #1.png", "another map", -1);
  write_file ("a.mp4", LITERAL ("\0\0\0 ftyp"));
  g_assert_false (
      dissolve_look_file_save (LOOKS "/old.look", &look, NULL, FALSE, &exists));
  g_assert_error (exists, DISSOLVE_ERROR, DISSOLVE_ERROR_EXISTS);
  g_assert_false (
      dissolve_look_file_save ("a.mp4", &look, NULL, TRUE, &of_video));
  assert_error (of_video, "not a look file");

  /* The shader is copied before the map is missed. */
  g_assert_cmpint (g_rename ("kit/map #1.png", "kit/away"), ==, 0);
  g_assert_false (
      dissolve_look_file_save (LOOKS "/old.look", &look, NULL, TRUE, &of_copy));
  g_assert_false (
      dissolve_look_file_save (LOOKS "/new.look", &look, NULL, FALSE, NULL));
  assert_error (of_copy, "cannot copy \"kit/map #1.png\"");
  assert_holds (LOOKS "/old.look", "invert=yes");
  assert_equal_ints (count_files (LOOKS), 2);

  g_assert_cmpint (g_rename ("kit/away", "kit/map #1.png"), ==, 0);
  g_assert_cmpint (g_chmod (LOOKS "/old.look", 0600), ==, 0);
  g_assert_true (
      dissolve_look_file_save (LOOKS "/old.look", &look, NULL, TRUE, NULL));

  const DissolveLook loaded = load ("old");

  assert_holds (loaded.noise_location, "a map");
  assert_holds (LOOKS "/map #1.png", "another map");
  g_assert_cmpint (g_stat (LOOKS "/old.look", &status), ==, 0);
  g_assert_cmphex (status.st_mode & 0777, ==, 0600);
}

static void
released_file_still_loads (void)
{
  const DissolveLook look = load (SOURCE_ROOT "/tests/released/acid.look");
  DissolveLook expected = load ("paper");

  expected.dissolve_easing = DISSOLVE_EASING_IN;
  expected.burn_color = 0xff50ff20;
  expected.burn_size = 0.25;
  expected.fire_scorch_color = 0xff14500a;
  expected.sweep_shape = DISSOLVE_SWEEP_POINTS;
  expected.sweep_points =
      (DissolvePoints){ 2, { { 0.1, 0.2, 0 }, { 0.5, 0.5, 0.25 } } };
  expected.tint = 0x80ffffff;
  g_assert_true (dissolve_look_equal (&look, &expected, DISSOLVE_SCOPE_HOST));
}

void
add_tests (void)
{
  ADD_TEST (released_file_still_loads);
  ADD_TEST (every_way_to_type_it_gives_one_look);
  ADD_TEST (mistake_names_its_line_and_cause);
  ADD_TEST (file_that_is_no_text_is_refused);
  ADD_TEST (files_in_the_looks_folder_have_names);
  ADD_TEST (look_file_leaves_the_map_and_the_background_unless_it_names_them);
  ADD_TEST (saved_file_has_only_the_differences_and_copies_of_its_files);
  ADD_TEST (any_look_loads_as_it_was_saved);
  ADD_TEST (saving_loses_nothing);
}
