/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "uniform.h"

#include <float.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

/* For each DissolveUniformType, by length. */
static const gchar *const type_names[][4] = {
  { "float", "vec2", "vec3", "vec4" },
  { "int", "ivec2", "ivec3", "ivec4" },
  { "bool", "bvec2", "bvec3", "bvec4" },
  { "sampler2D" },
};

gboolean
dissolve_shader_uniform_init (DissolveShaderUniform *uniform, const gchar *type,
    const gchar *name, GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (type_names); i++) {
    for (guint length = 1; length <= 4; length++) {
      if (g_strcmp0 (type, type_names[i][length - 1]) == 0) {
        *uniform =
            (DissolveShaderUniform){ g_strdup (name), i, .length = length };
        return TRUE;
      }
    }
  }
  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
      "the uniform \"%s\" has the type \"%s\". Use float, int, bool, a vector of those, or sampler2D",
      name, type);
  return FALSE;
}

void
dissolve_shader_uniform_clear (gpointer uniform)
{
  g_free (((DissolveShaderUniform *) uniform)->name);
}

static const gchar *
skip_spaces (const gchar *c)
{
  return c + strspn (c, " \t" DISSOLVE_NO_BREAK_SPACE);
}

/* These return the end of what they have read, or NULL. */

static const gchar *
read_component (const gchar *text, DissolveUniformType type, gdouble *value)
{
  static const gchar *const words[] = { "false", "true" };
  gchar *end = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (words); i++) {
    if (g_ascii_strncasecmp (text, words[i], strlen (words[i])) == 0) {
      *value = i;
      return text + strlen (words[i]);
    }
  }
  *value = g_ascii_strtod (text, &end);
  if (end == text ||
      !(fabs (*value) <=
          (type == DISSOLVE_UNIFORM_FLOAT ? FLT_MAX : (gdouble) G_MAXINT)) ||
      (type != DISSOLVE_UNIFORM_FLOAT && *value != round (*value)))
    return NULL;
  /* GLSL's suffix for a float. */
  return end + (*end == 'f' && !g_ascii_isalpha (end[1]));
}

static const gchar *
read_list (DissolveShaderUniform *uniform, const gchar *c)
{
  guint n = 0;

  do {
    c = read_component (
        skip_spaces (c + (n > 0)), uniform->type, &uniform->value[n]);
    if (!c)
      return NULL;
    c = skip_spaces (c);
  } while (++n < uniform->length && *c == ',');

  for (guint i = 1; n == 1 && i < uniform->length; i++)
    uniform->value[i] = uniform->value[0];
  return n == 1 || n == uniform->length ? c : NULL;
}

static const gchar *
read_color (DissolveShaderUniform *uniform, const gchar *digits)
{
  if (uniform->type != DISSOLVE_UNIFORM_FLOAT || uniform->length < 3 ||
      strspn (digits, "0123456789abcdefABCDEF") != strlen ("rrggbb"))
    return NULL;
  for (guint i = 0; i < 3; i++, digits += 2)
    uniform->value[i] = (16 * g_ascii_xdigit_value (digits[0]) +
                            g_ascii_xdigit_value (digits[1])) /
        255.0;
  uniform->value[3] = 1;
  return digits;
}

static const gchar *
read_value (DissolveShaderUniform *uniform, const gchar *text)
{
  const gchar *start = skip_spaces (text), *c = start;

  if (*start == '#')
    return read_color (uniform, start + 1);
  while (g_ascii_isalpha (*start) && g_ascii_isalnum (*c))
    c++;

  /* A constructor, as in "vec2 (1, 0)". */
  g_autofree gchar *word = g_strndup (start, c - start);

  c = skip_spaces (c);
  if (*c != '(' ||
      (*word && !strstr (word, "vec") &&
          !g_str_equal (word, type_names[uniform->type][0])))
    return read_list (uniform, start);
  c = read_list (uniform, c + 1);
  return c && *c == ')' ? c + 1 : NULL;
}

static gboolean
refuse (const DissolveShaderUniform *uniform, const gchar *text, GError **error)
{
  g_autofree gchar *line = g_strndup (text, strcspn (text, "\n"));
  g_autofree gchar *quoted = dissolve_text_quote (g_strstrip (line));

  g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
      "the %s \"%s\" cannot be %s%s",
      type_names[uniform->type][uniform->length - 1], uniform->name, quoted,
      uniform->type == DISSOLVE_UNIFORM_SAMPLER ? ". It always reads the map"
                                                : "");
  return FALSE;
}

gboolean
dissolve_shader_uniform_parse (
    DissolveShaderUniform *uniform, const gchar *text, GError **error)
{
  g_autofree gchar *value = dissolve_text_unquote (text);

  /* In a single number, a comma can only be a decimal comma. */
  if (uniform->length == 1)
    g_strdelimit (value, ",", '.');

  const gchar *end = uniform->type == DISSOLVE_UNIFORM_SAMPLER
      ? NULL
      : read_value (uniform, value);

  return (end && !*end) || refuse (uniform, text, error);
}

gboolean
dissolve_shader_uniform_parse_default (
    DissolveShaderUniform *uniform, const gchar *text, GError **error)
{
  if (uniform->type == DISSOLVE_UNIFORM_SAMPLER)
    return TRUE;

  const gchar *end = read_value (uniform, text);
  g_autofree gchar *rest = end ? g_strndup (end, strcspn (end, "\n")) : NULL;

  /* Reading only the start of "0.5 * PI" or "0,5" would give a wrong value. */
  if (end &&
      !g_regex_match_simple (
          "^([*/]\\s*[\\w.(]|[-+,]\\s*[\\d.(]|[-+]\\s*[A-Z_]{2})", rest,
          G_REGEX_RAW, 0))
    return TRUE;
  return refuse (uniform, text, error);
}

gchar *
dissolve_shader_uniform_print (const DissolveShaderUniform *uniform)
{
  GString *text = g_string_new (NULL);
  gchar digits[G_ASCII_DTOSTR_BUF_SIZE];

  for (guint i = 0; i < uniform->length; i++) {
    const gchar *truth = uniform->value[i] != 0 ? "true" : "false";

    g_string_append_printf (text, "%s%s", i ? "," : "",
        uniform->type == DISSOLVE_UNIFORM_BOOL
            ? truth
            : g_ascii_formatd (
                  digits, sizeof digits, "%.10g", uniform->value[i]));
  }
  return g_string_free (text, FALSE);
}
