/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "suite.h"

static const gchar *
flavor (void)
{
  const gchar *name = g_getenv ("DISSOLVE_TEST_GL");

  return name ? name : "";
}

gboolean
flavor_has_planes (void)
{
  return !strstr (flavor (), " 2.");
}

gboolean
flavor_has_16_bits (void)
{
  return flavor_has_planes () && !g_str_has_prefix (flavor (), "gles");
}

#include "leaks.h"

int
main (int argc, char **argv)
{
  g_autofree gchar *name = g_path_get_basename (argv[0]);

  enter_scratch_folder ();
  gst_check_init (&argc, &argv);
  start_watching_for_leaks ();

  Suite *suite = suite_create (name);
  TCase *tests = tcase_create ("general");
  suite_add_tcase (suite, tests);
  tcase_set_timeout (tests, 300);
  tcase_add_checked_fixture (tests, NULL, release_shared_gl);
  add_tests (tests);

  const gint n_failed = gst_check_run_suite (suite, name, name);
  remove_scratch_folder ();
  return n_failed > 0;
}
