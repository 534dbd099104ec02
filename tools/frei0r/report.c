/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "report.h"

#include <glib.h>

void
report (const char *cause, const char *remedy)
{
  G_LOCK_DEFINE_STATIC (reported);
  static GHashTable *reported;

  G_LOCK (reported);
  if (!reported)
    reported = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  if (g_hash_table_add (reported, g_strdup (cause)))
    g_printerr ("gst-dissolve: %s (%s)\n", cause, remedy);
  G_UNLOCK (reported);
}
