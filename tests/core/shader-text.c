/* SPDX-License-Identifier: LGPL-2.1-or-later */

/* Reading a shader file's uniforms, and a driver's log. No GL is needed. */

#include "shader/log.h"
#include "suite.h"

#define FUNCTION "vec4 transition (vec2 uv) { return vec4 (0); }\n"

static DissolveShaderFile *
load (const gchar *declarations, const gchar *uniforms, GError **error)
{
  g_autofree gchar *text = g_strconcat (declarations, "\n" FUNCTION, NULL);

  write_file ("s.glsl", text, -1);
  return dissolve_shader_file_load ("s.glsl", uniforms, error);
}

static void
values_come_from_comments_and_from_the_setting (void)
{
  const gchar *cases[][3] = {
    { "uniform float a; // = 0.5 ; // or more\nuniform int b;//=-3", "",
        "a=0.5; b=-3" },
    { "uniform vec3 c /* = vec3 (1, .5, 0.) */;", "", "c=1,0.5,0" },
    { "uniform highp vec2 a /* = vec2(2) */, b; // = (1, 2)", "",
        "a=2,2; b=1,2" },
    { "uniform bool a; // = 1\r\nuniform bvec2 b; /* = bvec2 (false, true) */",
        "", "a=true; b=false,true" },
    { "\xef\xbb\xbfuniform float a = 2.0f;\nuniform float b; // caf\xe9\n// = 3",
        "", "a=2; b=0" },
    { "uniform\u00a0float a;\u00a0//\u00a0=\u00a02", "", "a=2" },
    { "uniform float a, b; // = 0.5 - or so", "", "a=0.5; b=0.5" },
    { "uniform float progress;\nDECLARE (f)\nuniform int a; // = 1\nEMPTY uniform int b; // = 2",
        "", "a=1; b=2" },
    { "#if A\nvoid f () {\n#else\nvoid g () {\n#endif\n}\nuniform int a; // = 1",
        "", "a=1" },
    { "// uniform float a;\n/* uniform float b; */ uniform sampler2D map; // = none",
        "", "" },
    { "float f () { float uniformly = 1.0; }\n#define X \\\n uniform mat2 m;\nuniform int a; // = 4, or so",
        "", "a=4" },
    { "uniform float a; // = 1\nuniform vec2 b;", " a = 0,25 ; b = 1, -2;",
        "a=0.25; b=1,-2" },
    { "uniform vec4 a;\nuniform ivec2 b;\nuniform bool c;",
        "a=#ff0033;b='ivec2(3)';c=True", "a=1,0,0.2,1; b=3,3; c=true" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;
    g_autoptr (DissolveShaderFile) file =
        load (cases[i][0], cases[i][1], &error);

    g_assert_no_error (error);

    g_autofree gchar *values = dissolve_shader_file_print_uniforms (file);

    g_assert_cmpstr (values, ==, cases[i][2]);
  }
}

static void
bad_uniform_is_refused_by_name (void)
{
  const gchar *cases[][3] = {
    { "uniform float size;", "sise=1",
        "\"s.glsl\": it has no uniform \"sise\". It has size. Did you mean \"size\"?" },
    { "", "size=1", "It has none" },
    { "uniform float size;", "size", "\"size\" is not name=value" },
    { "uniform float size;", "size=nan",
        "the float \"size\" cannot be \"nan\"" },
    { "uniform float size;", "size=", "cannot be \"\"" },
    { "uniform float a, b;", "a=1,b=2", "the float \"a\" cannot be" },
    { "uniform int n;", "n=1.5", "the int \"n\" cannot be" },
    { "uniform vec3 c;", "c=1,2", "the vec3 \"c\" cannot be" },
    { "uniform vec2 c;", "c=1,2,3", "the vec2 \"c\" cannot be" },
    { "uniform sampler2D luma;", "luma=a.png", "It always reads the map" },
    { "\nuniform float a; // = 1.0 / 3.0", "",
        "s.glsl:2: the float \"a\" cannot be \"1.0 / 3.0\"" },
    { "uniform float a; // = PI", "",
        "s.glsl:1: the float \"a\" cannot be \"PI\"" },
    { "\n\nuniform mat2 m;", "",
        "s.glsl:3: the uniform \"m\" has the type \"mat2\"" },
    { "\nfloat a = \u22121.0;", "",
        "s.glsl:2: outside comments, GLSL takes only ASCII" },
    { "uniform float a; // = 0.25 * PI", "", "cannot be \"0.25 * PI\"" },
    { "uniform float a = 0.25 + k;", "", "cannot be \"0.25 + k\"" },
    { "#if A\nuniform int a; // = 1\n#else\nuniform int a;\n#endif", "",
        "s.glsl:4: the uniform \"a\" is declared again" },
    { "uniform float a[2];", "", "s.glsl:1: the uniform \"a\" is an array" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (load (cases[i][0], cases[i][1], &error));
    assert_error (error, cases[i][2]);
  }
}

static void
each_drivers_log_gives_the_files_line (void)
{
  const gchar *cases[][2] = {
    { "0:101(1): warning: unused\n0:102(17): error: no x\n0:103(1): error: more\n",
        "s.glsl:2: error: no x" },
    { "0(102) : error C1503: no x\n", "s.glsl:2: error C1503: no x" },
    { "WARNING: 0:101: unused\nERROR: 0:102: 'x' : undeclared\n",
        "s.glsl:2: 'x' : undeclared" },
    { "0:140(1): error: unexpected end\n", "s.glsl:3: error: unexpected end" },
    { "error: unresolved reference\n", "s.glsl: error: unresolved reference" },
  };
  g_autoptr (DissolveShaderFile) file = load ("\n", "", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error =
        dissolve_shader_file_explain_log (file, cases[i][0], 100);

    g_assert_cmpstr (error->message, ==, cases[i][1]);
  }
}

static guint
count_lines (const gchar *text)
{
  guint n = 0;

  for (; *text; text++)
    n += *text == '\n';
  return n;
}

/* Under the sanitizers, this also finds a read past the text's end. */
static void
any_text_keeps_its_line_numbers (void)
{
  const gchar *const pieces[] = { "uniform ", "float ", "vec2 ", "precision ",
    "const ", "a", " ", "\n", ";", ",", "=", "1", "(", ")", "{", "}", "[", "//",
    "/*", "*/", "#", "#if", "#endif", "#version", "\\", "\xe9", "// = " };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  guint n_read = 0;

  for (guint i = 0; i < 20000; i++) {
    g_autoptr (GString) soup = g_string_new (NULL);
    DissolveDeclarations result;

    for (gint n = g_rand_int_range (rand, 0, 16); n > 0; n--)
      g_string_append (soup, pieces[g_rand_int (rand) % G_N_ELEMENTS (pieces)]);

    g_autofree gchar *text = g_strdup (soup->str);

    if (dissolve_declarations_read (&result, text, "s.glsl", NULL)) {
      assert_equal_ints (count_lines (result.code), count_lines (text));
      assert_equal_ints (count_lines (result.es_code), count_lines (text) + 2);
      n_read++;
    }
    dissolve_declarations_clear (&result);
  }
  g_assert_cmpuint (n_read, >, 10000);
}

void
add_tests (void)
{
  ADD_TEST (values_come_from_comments_and_from_the_setting);
  ADD_TEST (bad_uniform_is_refused_by_name);
  ADD_TEST (each_drivers_log_gives_the_files_line);
  ADD_TEST (any_text_keeps_its_line_numbers);
}
