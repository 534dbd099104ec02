/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Writing the elements that WebM is made of. Every size and number takes eight
 * bytes, so a header keeps its length when it is written again. */

#pragma once

#include <glib.h>

/* Returns a mark, for ebml_close() once the element's children are written. */
guint ebml_open (GByteArray *bytes, guint32 id);
void ebml_close (GByteArray *bytes, guint mark);
/* The same, for an element whose size is known. */
void ebml_head (GByteArray *bytes, guint32 id, guint64 size);

void ebml_data (GByteArray *bytes, guint32 id, gconstpointer data, gsize size);
void ebml_text (GByteArray *bytes, guint32 id, const gchar *text);
void ebml_uint (GByteArray *bytes, guint32 id, guint64 value);
void ebml_float (GByteArray *bytes, guint32 id, gdouble value);
