/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "log.h"

#include "base/error.h"

/* Mesa writes "0:12(5): ", NVIDIA "0(12) : ", and most others "ERROR: 0:12: ".
 */
#define LOCATION "^(?:[A-Z]+: )?\\d+[:(](\\d+)\\)?(?:\\(\\d+\\))? ?: (.*)"
#define WARNING "\\bwarning( C\\d+)?:"

/* Only the first error is given, as the others often follow from it. */
GError *
dissolve_shader_file_explain_log (
    const DissolveShaderFile *file, const gchar *log, guint n_lines_before)
{
  g_autoptr (GRegex) location = g_regex_new (LOCATION, 0, 0, NULL);
  g_autofree gchar *name = g_filename_display_name (file->path);
  g_autofree gchar *valid = g_utf8_make_valid (log, -1);
  g_auto (GStrv) lines = g_strsplit (valid, "\n", -1);

  for (gchar **line = lines; *line; line++) {
    g_autoptr (GMatchInfo) match = NULL;

    if (!g_regex_match (location, g_strstrip (*line), 0, &match) ||
        g_regex_match_simple (WARNING, *line, G_REGEX_CASELESS, 0))
      continue;

    g_autofree gchar *digits = g_match_info_fetch (match, 1);
    g_autofree gchar *message = g_match_info_fetch (match, 2);
    const guint64 number = g_ascii_strtoull (digits, NULL, 10);

    /* A brace that is never closed shows up past the file's end. */
    if (number > n_lines_before)
      return g_error_new (DISSOLVE_ERROR, DISSOLVE_ERROR_SHADER_FILE,
          "%s:%u: %s", name,
          (guint) MIN (number - n_lines_before, file->declarations.n_lines),
          message);
  }
  return g_error_new (DISSOLVE_ERROR, DISSOLVE_ERROR_SHADER_FILE, "%s: %s",
      name, g_strdelimit (g_strstrip (valid), "\n", ' '));
}
