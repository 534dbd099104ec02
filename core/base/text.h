/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Text that users type, which may hold any bytes. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define DISSOLVE_NO_BREAK_SPACE "\xc2\xa0"

/* Removes spaces from both ends, no-break spaces too. Returns `text`. */
gchar *dissolve_text_strip (gchar *text);

/* The length of the quoted string that the text starts with, or 0. The quotes
 * may be single or double, and straight or curly. */
gsize dissolve_text_measure_quoted (const gchar *text);
/* Strips the text, and removes the quotes if all of it is quoted. */
gchar *dissolve_text_unquote (const gchar *text);

/* A decimal comma will do as well as a point. NAN if the text is no number. */
gdouble dissolve_text_to_number (const gchar *text);

/* The text in quotes, for a message. It is valid UTF-8, and not too long. */
gchar *dissolve_text_quote (const gchar *text);

/* Finds the word that is nearest to a misspelt one. Set `typed`, and offer each
 * right spelling. */
typedef struct
{
  const gchar *typed;
  const gchar *nearest;
  guint distance;
} DissolveSpelling;

void dissolve_spelling_offer (DissolveSpelling *spelling, const gchar *word);
/* Gives `. Did you mean "WORD"?`, or an empty string if no word is near. */
gchar *dissolve_spelling_suggest (const DissolveSpelling *spelling);

G_END_DECLS
