/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "text.h"

#include <math.h>
#include <string.h>

#define LONGEST_WORD 64
#define LONGEST_QUOTATION 200

static const gchar *const quotes[][2] = { { "\"", "\"" }, { "'", "'" },
  { "\u201c", "\u201d" }, { "\u2018", "\u2019" }, { "\u201e", "\u201c" } };

gchar *
dissolve_text_strip (gchar *text)
{
  const gsize size = strlen (DISSOLVE_NO_BREAK_SPACE);
  const gchar *start = text;
  gchar *end = text + strlen (text);

  while (g_ascii_isspace (*start) ||
      g_str_has_prefix (start, DISSOLVE_NO_BREAK_SPACE))
    start += g_ascii_isspace (*start) ? 1 : size;
  while (end > start) {
    if (g_ascii_isspace (end[-1]))
      end--;
    else if (end >= start + size &&
        g_str_has_prefix (end - size, DISSOLVE_NO_BREAK_SPACE))
      end -= size;
    else
      break;
  }
  *end = '\0';
  return memmove (text, start, end - start + 1);
}

/* `quote_size` is the size of each of the two quotes. */
static gsize
measure_quoted (const gchar *text, gsize *quote_size)
{
  for (gsize i = 0; i < G_N_ELEMENTS (quotes); i++) {
    *quote_size = strlen (quotes[i][0]);

    const gchar *end = g_str_has_prefix (text, quotes[i][0])
        ? strstr (text + *quote_size, quotes[i][1])
        : NULL;

    if (end)
      return end - text + *quote_size;
  }
  return 0;
}

gsize
dissolve_text_measure_quoted (const gchar *text)
{
  gsize quote_size = 0;

  return measure_quoted (text, &quote_size);
}

gchar *
dissolve_text_unquote (const gchar *text)
{
  g_autofree gchar *bare = dissolve_text_strip (g_strdup (text));
  gsize quote_size = 0;
  const gsize size = measure_quoted (bare, &quote_size);

  if (size == 0 || bare[size])
    return g_steal_pointer (&bare);
  return g_strndup (bare + quote_size, size - 2 * quote_size);
}

gdouble
dissolve_text_to_number (const gchar *text)
{
  g_autofree gchar *pointed = g_strdelimit (g_strdup (text), ",", '.');
  gchar *rest = NULL;
  const gdouble number = g_ascii_strtod (pointed, &rest);

  return *pointed && !*rest ? number : NAN;
}

gchar *
dissolve_text_quote (const gchar *text)
{
  const gsize size = MIN (strlen (text), LONGEST_QUOTATION);
  g_autofree gchar *valid = g_utf8_make_valid (text, (gssize) size);

  return g_strdup_printf ("\"%s%s\"", valid, text[size] ? "..." : "");
}

/* The Levenshtein distance, ignoring letter case. */
static guint
measure_distance (const gchar *typed, const gchar *word)
{
  const guint length = MIN (strlen (word), LONGEST_WORD);
  guint row[LONGEST_WORD + 1];

  for (guint j = 0; j <= length; j++)
    row[j] = j;
  for (guint i = 0; typed[i] && i < LONGEST_WORD; i++) {
    guint diagonal = row[0]++;

    for (guint j = 1; j <= length; j++) {
      const guint replaced = diagonal +
          (g_ascii_tolower (typed[i]) != g_ascii_tolower (word[j - 1]));

      diagonal = row[j];
      row[j] = MIN (replaced, 1 + MIN (row[j], row[j - 1]));
    }
  }
  return row[length];
}

void
dissolve_spelling_offer (DissolveSpelling *spelling, const gchar *word)
{
  guint distance = measure_distance (spelling->typed, word);

  /* People leave a part out, as in "smoke" for "fire-smoke". */
  if (strlen (spelling->typed) > 3 && strstr (word, spelling->typed))
    distance = MIN (distance, 2);
  if (2 * (gsize) distance <= strlen (word) &&
      (!spelling->nearest || distance < spelling->distance)) {
    spelling->nearest = word;
    spelling->distance = distance;
  }
}

gchar *
dissolve_spelling_suggest (const DissolveSpelling *spelling)
{
  g_autofree gchar *word =
      spelling->nearest ? dissolve_text_quote (spelling->nearest) : NULL;

  return word ? g_strdup_printf (". Did you mean %s?", word) : g_strdup ("");
}
