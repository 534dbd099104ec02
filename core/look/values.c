/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "values.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

#define VALUE(type, look, setting) \
  G_STRUCT_MEMBER (type, look, (setting)->offset)
#define ADDRESS(look, setting) G_STRUCT_MEMBER_P (look, (setting)->offset)

gdouble
dissolve_setting_get_number (
    const DissolveSetting *setting, const DissolveLook *look)
{
  return setting->type == DISSOLVE_TYPE_NUMBER ? VALUE (gdouble, look, setting)
                                               : VALUE (guint, look, setting);
}

void
dissolve_setting_set_number (
    const DissolveSetting *setting, DissolveLook *look, gdouble number)
{
  if (setting->type == DISSOLVE_TYPE_NUMBER)
    VALUE (gdouble, look, setting) = number;
  else
    VALUE (guint, look, setting) = (guint) round (number);
}

void
dissolve_look_init (DissolveLook *look)
{
  *look = (DissolveLook){ 0 };
  DISSOLVE_FOR_EACH_SETTING (setting)
    if (!dissolve_setting_is_string (setting))
      dissolve_setting_set_number (setting, look, setting->default_value);
}

/* The bytes that are in use. */
static gsize
size_of (const DissolveSetting *setting, const DissolveLook *look)
{
  switch (setting->type) {
    case DISSOLVE_TYPE_NUMBER:
      return sizeof (gdouble);
    case DISSOLVE_TYPE_POINTS:
      return sizeof (DissolvePoints);
    case DISSOLVE_TYPE_PATH:
    case DISSOLVE_TYPE_TEXT:
      return strlen (ADDRESS (look, setting)) + 1;
    default:
      return sizeof (guint);
  }
}

void
dissolve_setting_copy (const DissolveSetting *setting, DissolveLook *look,
    const DissolveLook *from)
{
  memmove (ADDRESS (look, setting), ADDRESS (from, setting),
      size_of (setting, from));
}

gboolean
dissolve_setting_equal (const DissolveSetting *setting, const DissolveLook *a,
    const DissolveLook *b)
{
  return memcmp (ADDRESS (a, setting), ADDRESS (b, setting),
             size_of (setting, a)) == 0;
}

void
dissolve_look_copy (
    DissolveLook *look, const DissolveLook *from, DissolveScope scope)
{
  DISSOLVE_FOR_EACH_SETTING (setting)
    if (setting->scope <= scope)
      dissolve_setting_copy (setting, look, from);
}

gboolean
dissolve_look_equal (
    const DissolveLook *a, const DissolveLook *b, DissolveScope scope)
{
  return dissolve_look_count_differences (a, b, scope) == 0;
}

guint
dissolve_look_count_differences (
    const DissolveLook *a, const DissolveLook *b, DissolveScope scope)
{
  guint count = 0;

  DISSOLVE_FOR_EACH_SETTING (setting)
    count += setting->scope <= scope && !dissolve_setting_equal (setting, a, b);
  return count;
}

static gboolean
parse_number (const gchar *text, gdouble maximum, gdouble *value)
{
  const gdouble number = dissolve_text_to_number (text);

  if (!(number >= 0 && number <= maximum))
    return FALSE;
  *value = fabs (number);
  return TRUE;
}

/* Decimal, or hexadecimal after "0x". A leading zero does not mean octal. */
static gboolean
parse_integer (const gchar *text, gdouble maximum, guint *value)
{
  gchar *end = NULL;
  const guint64 number =
      g_ascii_strtoull (text, &end, strpbrk (text, "xX") ? 16 : 10);

  if (end == text || *text == '-' || *end || number > (guint64) maximum)
    return FALSE;
  *value = (guint) number;
  return TRUE;
}

static gboolean
parse_color (const gchar *text, guint *value)
{
  guint64 rgb = 0;

  /* Java and JavaScript print an opaque ARGB color as a negative number. */
  if (*text == '-' && parse_integer (text + 1, -(gdouble) G_MININT32, value)) {
    *value = -*value;
    return TRUE;
  }
  if (*text != '#')
    return parse_integer (text, G_MAXUINT32, value);
  if (strlen (text) != strlen ("#rrggbb") ||
      !g_ascii_string_to_unsigned (text + 1, 16, 0, 0xffffff, &rgb, NULL))
    return FALSE;
  *value = 0xff000000 | (guint) rgb;
  return TRUE;
}

static gboolean
parse_boolean (const gchar *text, guint *value)
{
  static const gchar *const words[] = { "false", "true", "no", "yes", "f", "t",
    "0", "1" };

  for (guint i = 0; i < G_N_ELEMENTS (words); i++) {
    if (g_ascii_strcasecmp (text, words[i]) == 0) {
      *value = i % 2;
      return TRUE;
    }
  }
  return FALSE;
}

/* By its name, its label or its number, as GStreamer reads an enum. */
static gboolean
parse_choice (const gchar *text, const DissolveChoice *choices, guint *value)
{
  guint i = 0;

  for (; choices[i].name; i++) {
    if (g_ascii_strcasecmp (text, choices[i].name) == 0 ||
        g_ascii_strcasecmp (text, choices[i].label) == 0) {
      *value = i;
      return TRUE;
    }
  }
  return parse_integer (text, i - 1, value);
}

static gboolean
parse_scalar (const DissolveSetting *setting, const gchar *text, gpointer value)
{
  switch (setting->type) {
    case DISSOLVE_TYPE_NUMBER:
      return parse_number (text, setting->maximum, value);
    case DISSOLVE_TYPE_INTEGER:
      return parse_integer (text, setting->maximum, value);
    case DISSOLVE_TYPE_BOOLEAN:
      return parse_boolean (text, value);
    case DISSOLVE_TYPE_COLOR:
      return parse_color (text, value);
    default:
      return parse_choice (text, setting->choices, value);
  }
}

static gchar *
describe_values (const DissolveSetting *setting)
{
  switch (setting->type) {
    case DISSOLVE_TYPE_NUMBER:
      return g_strdup_printf ("a number from 0 to %.0f", setting->maximum);
    case DISSOLVE_TYPE_INTEGER:
      return g_strdup_printf (
          "a whole number from 0 to %.0f", setting->maximum);
    case DISSOLVE_TYPE_BOOLEAN:
      return g_strdup ("true or false");
    case DISSOLVE_TYPE_COLOR:
      return g_strdup ("a color like 0xffff6619 (ARGB) or #ff6619");
    default:
      break;
  }

  GString *text = g_string_new ("one of");

  for (guint i = 0; setting->choices[i].name; i++)
    g_string_append_printf (
        text, "%s %s", i ? "," : "", setting->choices[i].name);
  return g_string_free (text, FALSE);
}

static gchar *
suggest_choice (const DissolveSetting *setting, const gchar *text)
{
  DissolveSpelling nearest = { .typed = text };

  for (guint i = 0; setting->choices && setting->choices[i].name; i++)
    dissolve_spelling_offer (&nearest, setting->choices[i].name);
  return dissolve_spelling_suggest (&nearest);
}

gboolean
dissolve_setting_parse (const DissolveSetting *setting, DissolveLook *look,
    const gchar *text, GError **error)
{
  gpointer value = ADDRESS (look, setting);

  if (setting->type == DISSOLVE_TYPE_POINTS) {
    if (dissolve_points_parse (value, text, error))
      return TRUE;
    g_prefix_error (error, "%s: ", setting->name);
    return FALSE;
  }
  if (dissolve_setting_is_string (setting)) {
    if (strlen (text) >= DISSOLVE_MAX_TEXT) {
      g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
          "%s takes %s of under %d bytes", setting->name,
          setting->type == DISSOLVE_TYPE_PATH ? "a path" : "text",
          DISSOLVE_MAX_TEXT);
      return FALSE;
    }
    g_strlcpy (value, text, DISSOLVE_MAX_TEXT);
    return TRUE;
  }

  g_autofree gchar *word = g_strstrip (g_strdup (text));

  if (parse_scalar (setting, word, value))
    return TRUE;

  g_autofree gchar *values = describe_values (setting);
  g_autofree gchar *quoted = dissolve_text_quote (text);
  g_autofree gchar *suggestion = suggest_choice (setting, word);

  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
      "%s takes %s, not %s%s", setting->name, values, quoted, suggestion);
  return FALSE;
}

gboolean
dissolve_look_set (
    DissolveLook *look, const gchar *name, const gchar *text, GError **error)
{
  const DissolveSetting *setting = dissolve_setting_find (name);

  if (setting)
    return dissolve_setting_parse (setting, look, text, error);
  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_NOT_FOUND,
      "There is no setting called \"%s\"", name);
  return FALSE;
}

const DissolveSetting *
dissolve_look_find_setting (const gchar *name, GError **error)
{
  const DissolveSetting *found = dissolve_setting_find (name);
  DissolveSpelling nearest = { .typed = name };

  if (found && found->scope <= DISSOLVE_SCOPE_BURN)
    return found;
  dissolve_spelling_offer (&nearest, "look");
  DISSOLVE_FOR_EACH_SETTING (setting)
    if (setting->scope <= DISSOLVE_SCOPE_BURN)
      dissolve_spelling_offer (&nearest, setting->name);

  g_autofree gchar *quoted = dissolve_text_quote (name);
  g_autofree gchar *suggestion = dissolve_spelling_suggest (&nearest);

  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
      "%s is no part of a look%s", quoted,
      found ? ". It is set for each burn" : suggestion);
  return NULL;
}

gboolean
dissolve_setting_parse_typed (const DissolveSetting *setting,
    DissolveLook *look, const gchar *text, GError **error)
{
  g_autofree gchar *bare = dissolve_text_unquote (text);
  /* Paint programs show a color without its "#". */
  const gboolean lacks_hash = setting->type == DISSOLVE_TYPE_COLOR &&
      strlen (bare) == strlen ("rrggbb") &&
      strspn (bare, "0123456789abcdefABCDEF") == strlen (bare);
  g_autofree gchar *value = g_strconcat (lacks_hash ? "#" : "", bare, NULL);

  if (setting->type == DISSOLVE_TYPE_COLOR &&
      !(setting->flags & DISSOLVE_SETTING_NO_ALPHA) &&
      g_regex_match_simple (
          "^0x(?!0+$)[0-9a-f]{6}$", bare, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "%s=%s has no alpha, so it would be transparent. Write #%s or 0x00%s",
        setting->name, bare, bare + 2, bare + 2);
    return FALSE;
  }
  return dissolve_setting_parse (setting, look, value, error);
}

gchar *
dissolve_setting_print (
    const DissolveSetting *setting, const DissolveLook *look)
{
  switch (setting->type) {
    case DISSOLVE_TYPE_NUMBER:
      return dissolve_number_to_string (VALUE (gdouble, look, setting));
    case DISSOLVE_TYPE_INTEGER:
      return g_strdup_printf ("%u", VALUE (guint, look, setting));
    case DISSOLVE_TYPE_BOOLEAN:
      return g_strdup (VALUE (gboolean, look, setting) ? "true" : "false");
    case DISSOLVE_TYPE_COLOR:
      return g_strdup_printf ("0x%08x", VALUE (guint, look, setting));
    case DISSOLVE_TYPE_CHOICE:
      return g_strdup (setting->choices[VALUE (guint, look, setting)].name);
    case DISSOLVE_TYPE_POINTS:
      return dissolve_points_to_string (ADDRESS (look, setting));
    default:
      return g_strdup (ADDRESS (look, setting));
  }
}
