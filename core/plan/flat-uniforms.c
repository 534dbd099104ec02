/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "flat-uniforms.h"

#include <string.h>

#define DECLARATION "^uniform (float|vec[234]) ([\\w, ]+);"

typedef struct
{
  GString *declarations, *assignments;
} VertexShader;

static gboolean
move_uniforms (const GMatchInfo *match, GString *fragment, gpointer data)
{
  const VertexShader *vertex = data;
  g_autofree gchar *type = g_match_info_fetch (match, 1);
  g_autofree gchar *list = g_match_info_fetch (match, 2);
  g_auto (GStrv) names = g_strsplit (list, ", ", -1);

  g_string_append_printf (fragment, "flat in %s %s;", type, list);
  for (gchar **name = names; *name; name++) {
    g_autofree gchar *assignment =
        g_strdup_printf (" %s = " DISSOLVE_FLAT_PREFIX "%s;", *name, *name);

    /* Two passes may each declare it. */
    if (strstr (vertex->assignments->str, assignment))
      continue;
    g_string_append (vertex->assignments, assignment);
    g_string_append_printf (vertex->declarations,
        "uniform %s " DISSOLVE_FLAT_PREFIX "%s;\nflat out %s %s;\n", type,
        *name, type, *name);
  }
  return FALSE;
}

void
dissolve_flatten_uniforms (gchar **vertex, gchar **fragment)
{
  g_autoptr (GRegex) regex =
      g_regex_new (DECLARATION, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr (GString) declarations = g_string_new (NULL);
  g_autoptr (GString) assignments = g_string_new (NULL);
  g_autofree gchar *old_vertex = *vertex, *old_fragment = *fragment;
  VertexShader shader = { declarations, assignments };

  *fragment = g_regex_replace_eval (
      regex, old_fragment, -1, 0, 0, move_uniforms, &shader, NULL);
  *vertex = g_strconcat (declarations->str, "#define COPY_UNIFORMS",
      assignments->str, "\n", old_vertex, NULL);
}
