/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "files.h"

#include <math.h>

#include <glib/gstdio.h>

static gchar *scratch;

void
enter_scratch_folder (void)
{
  scratch = g_dir_make_tmp ("gst-dissolve-XXXXXX", NULL);
  g_assert_true (scratch && g_chdir (scratch) == 0);
  /* Saved presets go here, and the user's own stay out of the tests. */
  g_setenv ("XDG_DATA_HOME", scratch, TRUE);
}

void
empty_scratch_folder (void)
{
  const gchar *command[] = { "find", scratch, "-mindepth", "1", "-delete",
    NULL };

  g_assert_true (g_spawn_sync (NULL, (gchar **) command, NULL,
      G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, NULL, NULL));
}

void
remove_scratch_folder (void)
{
  empty_scratch_folder ();
  g_assert_true (g_chdir ("/") == 0 && g_rmdir (scratch) == 0);
  g_clear_pointer (&scratch, g_free);
}

void
write_file (const gchar *name, gconstpointer bytes, gssize size)
{
  g_assert_true (g_file_set_contents (name, bytes, size, NULL));
}

void
write_map (const gchar *name, gint width, gint height, const gdouble *values)
{
  g_autoptr (GString) file = g_string_new (NULL);

  g_string_printf (file, "P5 %d %d 65535\n", width, height);
  for (gint i = 0; i < width * height; i++) {
    const guint16 sample = GUINT16_TO_BE ((guint16) lround (values[i] * 65535));
    g_string_append_len (file, (const gchar *) &sample, 2);
  }
  write_file (name, file->str, (gssize) file->len);
}

void
write_ramp_map (const gchar *name, gint width, gint height)
{
  g_autofree gdouble *values = g_new0 (gdouble, (gsize) width * height);

  for (gint i = 0; i < width * height; i++)
    values[i] = (i % width + 0.5) / width;
  write_map (name, width, height, values);
}

gdouble *
write_random_map (const gchar *name, gint width, gint height, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  gdouble *values = g_new0 (gdouble, (gsize) width * height);

  for (gint i = 0; i < width * height; i++) {
    const gdouble value = g_rand_double_range (random, -0.05, 1.05);
    values[i] = CLAMP (value, 0, 1);
  }
  write_map (name, width, height, values);
  return values;
}
