/* SPDX-License-Identifier: LGPL-2.1-or-later */

#pragma once

#include "look.h"

G_BEGIN_DECLS

/* The names of the looks in looks.ini, in its order, up to a NULL. */
const gchar *const *dissolve_shipped_names (void);
const DissolveLook *dissolve_shipped_get (guint index);

/* These give an index, or -1 if no shipped look has that name or those values.
 */
gint dissolve_shipped_find (const gchar *name);
gint dissolve_shipped_match (const DissolveLook *look);

/* The tag "comment" describes a look. Gives NULL if there is no such tag. */
gchar *dissolve_shipped_get_meta (const gchar *name, const gchar *tag);

G_END_DECLS
