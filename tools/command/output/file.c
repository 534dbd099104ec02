/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

#include <gio/gio.h>
#include <glib/gstdio.h>

static gchar *partial_path, *final_path;
static gint descriptor;
static mode_t final_mode;

static void
remove_partial (void)
{
  unlink (partial_path);
}

/* The signal then ends the program as it would have, so a shell's loop
 * stops. */
static void
remove_partial_and_end (gint number)
{
  remove_partial ();
  (void) signal (number, SIG_DFL);
  (void) raise (number);
}

static gboolean
ends_program (gint number)
{
  static const gint harmless[] = { SIGCHLD, SIGCONT, SIGTSTP, SIGTTIN, SIGTTOU,
    SIGURG, SIGWINCH };
  struct sigaction old;

  for (gsize i = 0; i < G_N_ELEMENTS (harmless); i++)
    if (number == harmless[i])
      return FALSE;
  /* An ignored signal stays so, as under nohup. But a script's background jobs
   * inherit an ignored SIGINT, and must still obey `kill -INT`. */
  return number == SIGINT ||
      (sigaction (number, NULL, &old) == 0 && old.sa_handler == SIG_DFL);
}

static void
remove_partial_at_any_end (void)
{
  (void) at_quick_exit (remove_partial);
  /* A driver may call exit(). */
  (void) atexit (remove_partial);
  /* This becomes an error of the write. */
  (void) signal (SIGXFSZ, SIG_IGN);
  for (gint number = 1; number < NSIG; number++)
    if (ends_program (number))
      (void) signal (number, remove_partial_and_end);
}

static void
refuse_if_same (const gchar *path, const GStatBuf *old, const gchar *input)
{
  GStatBuf other;

  if (input && g_stat (input, &other) == 0 && other.st_dev == old->st_dev &&
      other.st_ino == old->st_ino)
    fail (path, "it is an input; choose another name for the output");
}

void
output_file_check (const Project *project, const gchar *path)
{
  const Options *options = &project->options;
  const Looks *looks = &project->looks;
  GStatBuf old;

  if (g_stat (path, &old) != 0)
    return;
  for (gchar **input = options->inputs; input && *input; input++)
    refuse_if_same (path, &old, *input);
  for (guint i = 0; i < looks->length; i++) {
    refuse_if_same (path, &old, looks->at[i].noise_location);
    refuse_if_same (path, &old, looks->at[i].shader_location);
  }
  refuse_if_same (path, &old, options->matte);
  if (!S_ISREG (old.st_mode))
    fail (path, "it exists, and is not a regular file");
  if (!options->overwrites)
    fail (path, "it exists; add -y to replace it");
}

/* The group comes first, as the mode gives that group its rights. */
static void
inherit_access (const GStatBuf *old)
{
  final_mode = old->st_mode & 0777;
  if (fchown (descriptor, old->st_uid, old->st_gid) != 0 &&
      fchown (descriptor, -1, old->st_gid) != 0)
    final_mode &= ~S_IRWXG | (final_mode & S_IRWXO) << 3;
}

const gchar *
output_file_begin (const Project *project)
{
  const Options *options = &project->options;
  GStatBuf old;
  const gboolean exists = g_lstat (options->output, &old) == 0;

  if (!exists && errno != ENOENT)
    fail (options->output, "%s", g_strerror (errno));

  /* A link stays, and what it points to is replaced. */
  final_path =
      exists ? realpath (options->output, NULL) : g_strdup (options->output);
  if (exists && (!final_path || g_stat (final_path, &old) != 0))
    fail (options->output, "it is a link that leads nowhere");
  output_file_check (project, options->output);

  g_autofree gchar *folder = g_path_get_dirname (final_path);
  partial_path = g_build_filename (folder, ".gst-dissolve-XXXXXX", NULL);
  remove_partial_at_any_end ();
  descriptor =
      g_mkstemp_full (partial_path, O_WRONLY | O_CLOEXEC, exists ? 0600 : 0666);
  if (descriptor < 0)
    fail (options->output, "%s", g_strerror (errno));
  if (exists)
    inherit_access (&old);
  return partial_path;
}

void
output_file_finish (const Options *options)
{
  g_autoptr (GFile) partial = g_file_new_for_path (partial_path);
  g_autoptr (GFile) final = g_file_new_for_path (final_path);
  g_autoptr (GError) error = NULL;

  /* It fails only on a file system that has no modes. */
  if (final_mode)
    (void) fchmod (descriptor, final_mode);
  /* A full disk may show only now. */
  if (g_fsync (descriptor) != 0 || !g_close (descriptor, NULL))
    fail (options->output, "%s", g_strerror (errno));
  if (!g_file_move (partial, final,
          options->overwrites ? G_FILE_COPY_OVERWRITE : G_FILE_COPY_NONE, NULL,
          NULL, NULL, &error))
    fail (options->output, "%s", error->message);
}
