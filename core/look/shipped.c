/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The shipped looks are compiled in, so that they are found wherever a host is
 * installed, and when it runs from its build folder. */

#include "shipped.h"

#include "base/error.h"
#include "base/text.h"
#include "looks_text.h"
#include "values.h"

#define META_PREFIX "_meta/"

typedef struct
{
  GKeyFile *file;
  gchar **names;
  DissolveLook *looks; /* in the order of the names */
} Shipped;

static void
read_look (GKeyFile *file, const gchar *name, DissolveLook *look)
{
  g_auto (GStrv) keys = g_key_file_get_keys (file, name, NULL, NULL);

  dissolve_look_init (look);
  for (gchar **key = keys; *key; key++) {
    g_autofree gchar *text = g_key_file_get_value (file, name, *key, NULL);

    if (!g_str_has_prefix (*key, META_PREFIX) &&
        (!dissolve_look_set (look, *key, text, NULL) ||
            dissolve_setting_find (*key)->scope != DISSOLVE_SCOPE_LOOK))
      g_critical ("The look %s has a bad %s", name, *key);
  }
}

static gpointer
read_all (gpointer unused)
{
  static Shipped all;
  gsize n_looks = 0;

  all.file = g_key_file_new ();
  g_key_file_load_from_data (
      all.file, looks_text, sizeof looks_text - 1, G_KEY_FILE_NONE, NULL);
  all.names = g_key_file_get_groups (all.file, &n_looks);
  all.looks = g_new (DissolveLook, n_looks);
  for (gsize i = 0; i < n_looks; i++)
    read_look (all.file, all.names[i], &all.looks[i]);
  return &all;
}

static const Shipped *
shipped (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, read_all, NULL);
}

const gchar *const *
dissolve_shipped_names (void)
{
  return (const gchar *const *) shipped ()->names;
}

const DissolveLook *
dissolve_shipped_get (guint index)
{
  return &shipped ()->looks[index];
}

gint
dissolve_shipped_find (const gchar *name)
{
  for (gint i = 0; shipped ()->names[i]; i++)
    if (g_str_equal (shipped ()->names[i], name))
      return i;
  return -1;
}

gint
dissolve_shipped_match (const DissolveLook *look)
{
  for (gint i = 0; shipped ()->names[i]; i++)
    if (dissolve_look_equal (look, &shipped ()->looks[i], DISSOLVE_SCOPE_LOOK))
      return i;
  return -1;
}

gboolean
dissolve_shipped_parse (const gchar *text, gint *index, GError **error)
{
  g_autofree gchar *bare = dissolve_text_unquote (text);
  g_autofree gchar *name = g_ascii_strdown (bare, -1);
  DissolveSpelling nearest = { .typed = name };

  *index = dissolve_shipped_find (name);
  if (*index >= 0 || g_str_equal (name, "custom"))
    return TRUE;
  for (gchar **known = shipped ()->names; *known; known++)
    dissolve_spelling_offer (&nearest, *known);

  g_autofree gchar *list = g_strjoinv (", ", shipped ()->names);
  g_autofree gchar *quoted = dissolve_text_quote (bare);
  g_autofree gchar *suggestion = dissolve_spelling_suggest (&nearest);

  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
      "look takes one of %s, not %s%s", list, quoted, suggestion);
  return FALSE;
}

gchar *
dissolve_shipped_get_meta (const gchar *name, const gchar *tag)
{
  g_autofree gchar *key = g_strconcat (META_PREFIX, tag, NULL);

  return g_key_file_get_value (shipped ()->file, name, key, NULL);
}
