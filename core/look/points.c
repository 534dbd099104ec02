/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "points.h"

#include "base/error.h"
#include "base/text.h"

static gboolean
parse_number (gchar *text, gdouble *number, GError **error)
{
  gchar *end = NULL;

  *number = g_ascii_strtod (g_strstrip (text), &end);
  if (end != text && !*end && *number >= 0 && *number <= 1)
    return TRUE;

  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
      "has \"%s\", which is not a number from 0 to 1", text);
  return FALSE;
}

static gboolean
parse_point (const gchar *text, DissolvePoint *point, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (text, ",", 4);
  const guint n_parts = g_strv_length (parts);

  if (n_parts < 2 || n_parts > 3) {
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "is not x,y or x,y,delay (numbers have a decimal point, and \";\" goes between points)");
    return FALSE;
  }
  return parse_number (parts[0], &point->x, error) &&
      parse_number (parts[1], &point->y, error) &&
      (n_parts == 2 || parse_number (parts[2], &point->delay, error));
}

gboolean
dissolve_points_parse (
    DissolvePoints *points, const gchar *text, GError **error)
{
  g_autofree gchar *valid = g_utf8_make_valid (text ? text : "", -1);
  g_autoptr (GString) plain = g_string_new (valid);
  DissolvePoints parsed = { 0 };

  /* Text pasted from a web page may have no-break spaces. */
  g_string_replace (plain, DISSOLVE_NO_BREAK_SPACE, " ", 0);
  g_auto (GStrv) parts = g_strsplit (plain->str, ";", -1);

  for (gchar **part = parts; *part; part++) {
    if (!*g_strstrip (*part))
      continue;
    if (parsed.length == DISSOLVE_MAX_POINTS)
      g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
          "is past the limit of %d points", DISSOLVE_MAX_POINTS);
    else if (parse_point (*part, &parsed.at[parsed.length], error)) {
      parsed.length++;
      continue;
    }
    g_prefix_error (
        error, "Point %u, \"%s\", ", (guint) parsed.length + 1, *part);
    return FALSE;
  }
  *points = parsed;
  return TRUE;
}

gchar *
dissolve_number_to_string (gdouble number)
{
  gchar digits[G_ASCII_DTOSTR_BUF_SIZE];

  /* So that 0.1 is not 0.10000000000000001. */
  g_ascii_formatd (digits, sizeof digits, "%.15g", number);
  if (g_ascii_strtod (digits, NULL) != number)
    g_ascii_dtostr (digits, sizeof digits, number);
  return g_strdup (digits);
}

static void
append_number (GString *text, const gchar *separator, gdouble number)
{
  g_autofree gchar *digits = dissolve_number_to_string (number);

  g_string_append_printf (text, "%s%s", separator, digits);
}

gchar *
dissolve_points_to_string (const DissolvePoints *points)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < points->length; i++) {
    append_number (text, i > 0 ? ";" : "", points->at[i].x);
    append_number (text, ",", points->at[i].y);
    if (points->at[i].delay > 0)
      append_number (text, ",", points->at[i].delay);
  }
  return g_string_free (text, FALSE);
}
