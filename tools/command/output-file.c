/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "output-file.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include <gio/gio.h>
#include <glib/gstdio.h>

#include "report.h"

static gchar *partial_path, *final_path;

static void
remove_partial (void)
{
  unlink (partial_path);
}

/* The signal then ends the program as it would have, so a shell's loop stops.
 */
static void
remove_partial_and_end (gint number)
{
  remove_partial ();
  (void) raise (number);
}

static void
remove_partial_at_any_end (void)
{
  const gint endings[] = { SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGABRT,
    SIGSEGV, SIGBUS, SIGTRAP };
  const struct sigaction action = { .sa_handler = remove_partial_and_end,
    .sa_flags = SA_RESETHAND };

  (void) at_quick_exit (remove_partial);
  /* Xlib calls exit() when its screen goes. */
  (void) atexit (remove_partial);
  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++) {
    struct sigaction old;

    /* As under nohup. */
    sigaction (endings[i], NULL, &old);
    if (endings[i] != SIGHUP || old.sa_handler != SIG_IGN)
      sigaction (endings[i], &action, NULL);
  }
  /* These become errors of the write. */
  (void) signal (SIGXFSZ, SIG_IGN);
  (void) signal (SIGPIPE, SIG_IGN);
}

static gboolean
is_among (const GStatBuf *file, GStrv paths)
{
  GStatBuf other;

  for (gchar **path = paths; *path; path++)
    if (g_stat (*path, &other) == 0 && other.st_dev == file->st_dev &&
        other.st_ino == file->st_ino)
      return TRUE;
  return FALSE;
}

static void
check_replacing (const Options *options, GStrv maps, const GStatBuf *old)
{
  if (is_among (old, options->inputs) || is_among (old, maps) ||
      is_among (old, (gchar *[]){ options->matte, NULL }))
    fail (
        options->output, "it is an input; choose another name for the output");
  if (!S_ISREG (old->st_mode))
    fail (options->output, "it exists, and is not a regular file");
  if (!options->overwrites)
    fail (options->output, "it exists; add -y to replace it");
}

gint
output_file_begin (const Options *options, GStrv maps)
{
  GStatBuf old;
  const gboolean exists = g_lstat (options->output, &old) == 0;

  if (!exists && errno != ENOENT)
    fail (options->output, "%s", g_strerror (errno));

  /* A link stays, and what it points to is replaced. */
  final_path =
      exists ? realpath (options->output, NULL) : g_strdup (options->output);
  if (exists && (!final_path || g_stat (final_path, &old) != 0))
    fail (options->output, "it is a link that leads nowhere");
  if (exists)
    check_replacing (options, maps, &old);

  g_autofree gchar *folder = g_path_get_dirname (final_path);
  partial_path = g_build_filename (folder, ".gst-dissolve-XXXXXX", NULL);
  remove_partial_at_any_end ();

  const gint file = g_mkstemp_full (partial_path, O_WRONLY | O_CLOEXEC,
      exists ? (gint) old.st_mode & 0777 : 0666);
  if (file < 0)
    fail (options->output, "%s", g_strerror (errno));
  return file;
}

void
output_file_finish (const Options *options, gint file)
{
  g_autoptr (GFile) partial = g_file_new_for_path (partial_path);
  g_autoptr (GFile) final = g_file_new_for_path (final_path);
  g_autoptr (GError) error = NULL;

  /* A full disk may show only now. */
  if (fsync (file) != 0 || close (file) != 0)
    fail (options->output, "%s", g_strerror (errno));
  if (!g_file_move (partial, final,
          options->overwrites ? G_FILE_COPY_OVERWRITE : G_FILE_COPY_NONE, NULL,
          NULL, NULL, &error))
    fail (options->output, "%s", error->message);
}
