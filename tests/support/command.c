/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "command.h"

#include "suite.h"

GSubprocess *
start_program (const gchar *program, const gchar *arguments)
{
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE |
          G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_autofree gchar *path = g_build_filename (BUILD_FOLDER, "..", program, NULL);
  g_autofree gchar *quoted = g_shell_quote (path);
  g_autofree gchar *line = g_strjoin (" ", quoted, arguments, NULL);
  g_auto (GStrv) argv = NULL;

  if (g_str_equal (program, COMMAND)) {
    const gchar *names[] = { "GST_PLUGIN_PATH", "GST_GL_WINDOW", "DISPLAY",
      "WAYLAND_DISPLAY" };

    for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
      g_subprocess_launcher_unsetenv (launcher, names[i]);
  }

  fail_unless (g_shell_parse_argv (line, NULL, &argv, NULL), "%s", line);
  GSubprocess *process = g_subprocess_launcher_spawnv (
      launcher, (const gchar *const *) argv, NULL);
  fail_unless (process != NULL, "%s is not built", path);
  return process;
}

void
finish_program (GSubprocess *program, gint status, const gchar *says)
{
  g_autoptr (GBytes) no_input = g_bytes_new_static ("", 0), bytes = NULL;

  fail_unless (
      g_subprocess_communicate (program, no_input, NULL, &bytes, NULL, NULL));
  g_autofree gchar *text = g_bytes_get_size (bytes) > 0
      ? g_strndup (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes))
      : g_strdup ("");
  fail_unless (g_subprocess_get_if_exited (program) &&
          g_subprocess_get_exit_status (program) == status &&
          (*says ? strstr (text, says) != NULL : !*text),
      "it ended with %#x, and where \"%s\" was due it said: %.1500s",
      g_subprocess_get_status (program), says, text);
  g_object_unref (program);
}

void
run_command (gint status, const gchar *says, const gchar *arguments, ...)
{
  va_list args;

  va_start (args, arguments);
  g_autofree gchar *line = g_strdup_vprintf (arguments, args);
  va_end (args);
  finish_program (start_program (COMMAND, line), status, says);
}
