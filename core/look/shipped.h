/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* The looks that ship with the project, compiled in from looks.ini. */

#pragma once

#include "look.h"

G_BEGIN_DECLS

/* The looks' names in file order, NULL-terminated. */
const gchar *const *dissolve_shipped_names (void);
const DissolveLook *dissolve_shipped_get (guint index);

/* These return an index, or -1 if no shipped look has that name or those
 * values. */
gint dissolve_shipped_find (const gchar *name);
gint dissolve_shipped_match (const DissolveLook *look);

/* Reads the value of a file's "look" key, in any letter case. "custom" gives
 * -1. */
gboolean dissolve_shipped_parse (
    const gchar *text, gint *index, GError **error);

/* The tag "comment" describes a look. Returns NULL if there is no such tag. */
gchar *dissolve_shipped_get_meta (const gchar *name, const gchar *tag);

G_END_DECLS
