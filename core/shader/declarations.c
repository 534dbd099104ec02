/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "declarations.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

/* No GL has room for this many in a fragment shader. */
#define MAX_UNIFORMS 4096

typedef struct
{
  const gchar *text; /* with its comments, at the same offsets as the code */
  DissolveDeclarations *result;
  gint n_open_conditions; /* of #if */
  GString *es_code; /* up to `es_offset` of the code */
  gsize es_offset;
  guint n_initializers;
} Reader;

static gboolean
is_word_char (gchar c)
{
  return g_ascii_isalnum (c) || c == '_';
}

static gboolean
starts_with_word (const gchar *text, const gchar *word)
{
  return strncmp (text, word, strlen (word)) == 0 &&
      !is_word_char (text[strlen (word)]);
}

static gchar *
skip_spaces (gchar *c)
{
  while (g_ascii_isspace (*c))
    c++;
  return c;
}

/* Gives an empty string if no word comes next. */
static gchar *
take_word (gchar **at)
{
  gchar *start = skip_spaces (*at), *end = start;

  while (is_word_char (*end))
    end++;
  *at = skip_spaces (end);
  return g_strndup (start, end - start);
}

static gchar *
take_type (gchar **at)
{
  static const gchar *const precisions[] = { "lowp", "mediump", "highp", NULL };
  g_autofree gchar *word = take_word (at);

  return g_strv_contains (precisions, word) ? take_word (at)
                                            : g_steal_pointer (&word);
}

static void
blank (gchar *start, const gchar *end)
{
  for (gchar *c = start; c < end; c++)
    *c = *c == '\n' ? '\n' : ' ';
}

/* Some drivers refuse a comment that is not ASCII. One that is never closed is
 * left for the driver to report. */
static void
blank_comments (gchar *code)
{
  for (gchar *c = code; (c = strchr (c, '/')); c++) {
    const gchar *closing = c[1] == '*' ? strstr (c + 2, "*/") : NULL;

    if (c[1] == '/')
      blank (c, c + strcspn (c, "\n"));
    else if (closing)
      blank (c, closing + 2);
    else if (c[1] == '*')
      return;
  }
}

/* Code that is copied from a web page has no-break spaces. A driver takes any
 * other such character for the end of the file. Returns the first, or NULL. */
static gchar *
find_non_ascii (gchar *code)
{
  for (gchar *c = code; *c; c++) {
    if (g_str_has_prefix (c, DISSOLVE_NO_BREAK_SPACE))
      blank (c, c + strlen (DISSOLVE_NO_BREAK_SPACE));
    else if ((guchar) *c > G_MAXINT8)
      return c;
  }
  return NULL;
}

/* Returns its end. */
static gchar *
read_directive (Reader *self, gchar *hash)
{
  gchar *rest = hash + 1, *end = hash;
  g_autofree gchar *name = take_word (&rest);

  while (*end && (*end != '\n' || end[-1] == '\\'))
    end++;
  self->n_open_conditions +=
      g_str_has_prefix (name, "if") - g_str_equal (name, "endif");
  /* These must come first in a shader, and the renderer has written its own. */
  if (g_str_equal (name, "version") || g_str_equal (name, "extension"))
    blank (hash, end);
  return end;
}

/* Finds the first of those characters that is outside all brackets, or the end
 * of the code. It also stops before a "uniform", as macros and #if can leave
 * brackets unbalanced. */
static gchar *
find_outside_brackets (Reader *self, gchar *c, const gchar *wanted)
{
  gint depth = 0;

  while (*c) {
    depth += (*c == '(' || *c == '{') - (*c == ')' || *c == '}');
    if ((depth <= 0 && strchr (wanted, *c)) ||
        (!is_word_char (*c) && starts_with_word (c + 1, "uniform")))
      break;
    c = *c == '#' ? read_directive (self, c) : c + 1;
  }
  return c;
}

/* The text after the "=" of a comment that follows on the same line. */
static const gchar *
find_default (const Reader *self, const gchar *after)
{
  const gchar *c = self->text + (after - self->result->code);

  c += strspn (c, " \t" DISSOLVE_NO_BREAK_SPACE);
  if (c[0] != '/' || (c[1] != '/' && c[1] != '*'))
    return NULL;
  c += 2 + strspn (c + 2, " \t" DISSOLVE_NO_BREAK_SPACE);
  return c[0] == '=' && c[1] != '=' ? c + 1 : NULL;
}

/* Which branch of an #if is compiled is not known here. */
static gboolean
check_agrees (
    const GArray *uniforms, const DissolveShaderUniform *last, GError **error)
{
  for (const DissolveShaderUniform *other = (gpointer) uniforms->data;
       other < last; other++) {
    gboolean is_same =
        other->type == last->type && other->length == last->length;

    for (guint i = 0; i < last->length; i++)
      is_same &= other->value[i] == last->value[i];
    if (!is_same && g_str_equal (other->name, last->name)) {
      g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
          "the uniform \"%s\" is declared again, with another type or default",
          last->name);
      return FALSE;
    }
  }
  return TRUE;
}

/* Either text may be NULL. */
static gboolean
set_default (DissolveShaderUniform *uniform, gchar *initializer,
    const gchar *comment, GError **error)
{
  if (initializer)
    return dissolve_shader_uniform_parse (
        uniform, g_strdelimit (initializer, "\n", ' '), error);
  return !comment ||
      dissolve_shader_uniform_parse_default (uniform, comment, error);
}

/* `at` is at the name, and moves to the "," or ";" after it. `shared` is the
 * default that follows the whole declaration, or NULL. */
static gboolean
read_uniform (Reader *self, const gchar *type, const gchar *shared, gchar **at,
    GError **error)
{
  GArray *uniforms = self->result->uniforms;
  const gchar *start = skip_spaces (*at);
  g_autofree gchar *name = take_word (at);
  gchar *end = find_outside_brackets (self, *at, ",;");
  const gchar *comment = find_default (self, start + strlen (name));

  if (**at == '[' || uniforms->len == MAX_UNIFORMS) {
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "the uniform \"%s\" is %s", name,
        **at == '[' ? "an array, which cannot be given a value"
                    : "one too many");
    return FALSE;
  }
  g_array_set_size (uniforms, uniforms->len + 1);

  DissolveShaderUniform *uniform =
      &g_array_index (uniforms, DissolveShaderUniform, uniforms->len - 1);
  /* Desktop GLSL's own way to give a default, which ES lacks. */
  g_autofree gchar *initializer =
      **at == '=' && end > *at ? g_strndup (*at + 1, end - *at - 1) : NULL;

  if (initializer)
    blank (*at, end);
  if (!comment && *end)
    comment = find_default (self, end + 1);
  *at = end;
  return dissolve_shader_uniform_init (uniform, type, name, error) &&
      set_default (uniform, initializer, comment ? comment : shared, error) &&
      check_agrees (uniforms, uniform, error);
}

/* `at` is after the word "uniform" at `start`. */
static gboolean
read_uniforms (Reader *self, gchar *start, gchar **at, GError **error)
{
  g_autofree gchar *type = take_type (at);
  gchar *end = find_outside_brackets (self, *at, ";");
  const gchar *shared = *end ? find_default (self, end + 1) : NULL;

  /* Some hosts want these two declared, but ours are there already. */
  if (*end == ';' && !memchr (*at, ',', end - *at) &&
      (starts_with_word (*at, "progress") || starts_with_word (*at, "ratio"))) {
    blank (start, end + 1);
    return TRUE;
  }
  do {
    if (!read_uniform (self, type, shared, at, error))
      return FALSE;
  } while (**at && *(*at)++ == ',');
  return TRUE;
}

/* Turns "float x = ratio;" into this, on the same lines:
 *
 *     float x; void dissolve_init_0 () { x = ratio; } */
static void
move_initializer (Reader *self, const gchar *name, const gchar *equals,
    const gchar *semicolon)
{
  const gchar *code = self->result->code;

  g_string_append_len (
      self->es_code, code + self->es_offset, equals - (code + self->es_offset));
  g_string_append_printf (self->es_code, "; void dissolve_init_%u () { %s ",
      self->n_initializers++, name);
  g_string_append_len (self->es_code, equals, semicolon + 1 - equals);
  g_string_append (self->es_code, " }");
  self->es_offset = semicolon + 1 - code;
}

/* Reads a declaration or a function, and moves `at` past it. */
static gboolean
read_statement (Reader *self, gchar **at, GError **error)
{
  gchar *start = *at;
  g_autofree gchar *first = take_type (at);

  if (g_str_equal (first, "uniform"))
    return read_uniforms (self, start, at, error);
  if (starts_with_word (*at, "uniform"))
    return TRUE;

  g_autofree gchar *name = take_word (at);
  const gchar *after_name = *at;
  gchar *end = find_outside_brackets (self, *at, ",;}");

  /* Less than highp cannot tell a large frame's pixels apart. */
  if (g_str_equal (first, "precision"))
    blank (start, end + (*end != '\0'));
  else if (*name && *after_name == '=' && *end == ';' &&
      self->n_open_conditions == 0 && !g_str_equal (first, "const"))
    move_initializer (self, name, after_name, end);
  *at = end + (*end != '\0');
  return TRUE;
}

static guint
line_of (const gchar *code, const gchar *at)
{
  guint line = 1;

  for (const gchar *c = code; c < at; c++)
    line += *c == '\n';
  return line;
}

gboolean
dissolve_declarations_read (DissolveDeclarations *declarations,
    const gchar *text, const gchar *path, GError **error)
{
  g_autoptr (GString) es_code = g_string_new (NULL);
  Reader reader = { text, declarations, .es_code = es_code };
  gchar *code = g_strdup (text), *at = code;

  *declarations = (DissolveDeclarations){ code,
    .n_lines = line_of (code, code + MAX (strlen (code), 1) - 1),
    .uniforms = g_array_new (FALSE, TRUE, sizeof (DissolveShaderUniform)) };
  g_array_set_clear_func (
      declarations->uniforms, dissolve_shader_uniform_clear);
  blank_comments (code);

  const gchar *foreign = find_non_ascii (code);

  if (foreign) {
    g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
        "outside comments, GLSL takes only ASCII characters");
    dissolve_error_add_location (error, path, line_of (code, foreign));
    return FALSE;
  }

  while (*(at = skip_spaces (at))) {
    if (*at == '#') {
      at = read_directive (&reader, at);
    } else if (!read_statement (&reader, &at, error)) {
      dissolve_error_add_location (error, path, line_of (code, at));
      return FALSE;
    }
  }

  g_string_append (es_code, code + reader.es_offset);
  g_string_append (es_code, "\nvoid dissolve_init_globals () {");
  for (guint i = 0; i < reader.n_initializers; i++)
    g_string_append_printf (es_code, " dissolve_init_%u ();", i);
  declarations->es_code = g_strconcat (es_code->str, " }\n", NULL);
  return TRUE;
}

void
dissolve_declarations_clear (DissolveDeclarations *declarations)
{
  g_free (declarations->code);
  g_free (declarations->es_code);
  g_clear_pointer (&declarations->uniforms, g_array_unref);
}

gboolean
dissolve_declarations_mention (const DissolveDeclarations *declarations,
    const gchar *word, gboolean as_call)
{
  gchar *code = declarations->code;

  for (gchar *c = code; (c = strstr (c, word)); c++)
    if ((c == code || !is_word_char (c[-1])) && starts_with_word (c, word) &&
        (!as_call || *skip_spaces (c + strlen (word)) == '('))
      return TRUE;
  return FALSE;
}
