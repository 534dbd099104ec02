/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "suite.h"

#include "leaks.h"

typedef struct
{
  void (*test) (guint index);
  guint index;
} Case;

static void
run_case (gconstpointer data)
{
  const Case *self = data;

  self->test (self->index);
}

void
add_cases (const gchar *name, void (*test) (guint index), guint n)
{
  for (guint i = 0; i < n; i++) {
    g_autofree gchar *path = g_strdup_printf ("/%s/%u", name, i);

    g_test_add_data_func_full (
        path, g_memdup2 (&(Case){ test, i }, sizeof (Case)), run_case, g_free);
  }
}

void
assert_error (const GError *error, const gchar *text)
{
  if (!error || error->domain != DISSOLVE_ERROR ||
      !strstr (error->message, text))
    g_error ("Expected an error with \"%s\", but got: %s", text,
        error ? error->message : "none");
}

int
main (int argc, char **argv)
{
  enter_scratch_folder ();
  g_test_init (&argc, &argv, NULL);
  start_watching_for_leaks ();
  add_tests ();

  const gint status = g_test_run ();

  remove_scratch_folder ();
  return status;
}
