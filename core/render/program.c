/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "program.h"

#include <string.h>

#include "base/error.h"
#include "base/log.h"
#include "gl/shader.h"
#include "look/settings.h"
#include "plan/flat-uniforms.h"
#include "plan/source.h"
#include "shader/log.h"

typedef enum
{
  FROM_UNIFORMS,
  FROM_NUMBER,
  FROM_COLOR,
} Origin;

typedef struct
{
  GLint location;
  Origin origin;
  gsize offset; /* in DissolveUniforms or DissolveLook */
  gsize size;
  gfloat uploaded[4]; /* starts at zero, as GL's do */
} Uniform;

struct _DissolveProgram
{
  DissolveVariant variant;
  DissolveCompilation compilation;
  GLuint id;
  GError *error;
  GArray *uniforms;
  guint n_units;
  DissolveSampler units[DISSOLVE_N_UNITS];
};

#define NAMED(name, member) \
  { name, G_STRUCT_OFFSET (DissolveUniforms, member), \
    G_SIZEOF_MEMBER (DissolveUniforms, member) },
#define OF_FRAME(name, length) NAMED (#name, name)
#define OF_FIELD(name, length) NAMED (#name, field.name)
#define OF_INPUTS(name, length) \
  NAMED ("a_" #name, input_a.name) \
  NAMED ("b_" #name, input_b.name) \
  NAMED ("matte_" #name, input_matte.name)

/* clang-format off */
static const struct
{
  const gchar *name;
  gsize offset, size;
} derived_uniforms[] = {
  DISSOLVE_FRAME_UNIFORMS (OF_FRAME)
  DISSOLVE_FIELD_UNIFORMS (OF_FIELD)
  DISSOLVE_INPUT_UNIFORMS (OF_INPUTS)
};

static const gchar *const sampler_names[DISSOLVE_SAMPLER_OF_STYLE] = {
  "map", "map_ranks", "field", "field_with_peak", "lattice", "composite",
  "source_plane", "source_alpha", "flake_layer", "shader_result",
  "a_plane0", "a_plane1", "a_plane2", "a_plane3",
  "b_plane0", "b_plane1", "b_plane2", "b_plane3",
  "matte_plane0", "matte_plane1", "matte_plane2", "matte_plane3",
};
/* clang-format on */

static DissolveCompilation
compile (const DissolveGl *gl, const DissolveGlCaps *caps,
    const DissolveVariant *variant)
{
  g_autofree gchar *source = dissolve_variant_to_source (variant);

  if (variant->compute)
    return dissolve_shader_start_compute (gl, source);

  g_autofree gchar *vertex = dissolve_variant_to_vertex_source (variant);

  if (caps->wants_flat_uniforms && variant->pass != DISSOLVE_PASS_POINTS)
    dissolve_flatten_uniforms (&vertex, &source);
  return dissolve_shader_start (gl, vertex, source);
}

static gboolean
connect_sampler (DissolveProgram *program, const DissolveGl *gl,
    const gchar *name, GLint location)
{
  const DissolveStylePass *passes =
      dissolve_style_get (program->variant.style)->passes;

  for (guint i = 0; i < DISSOLVE_N_SAMPLERS; i++) {
    const gchar *known = i < DISSOLVE_SAMPLER_OF_STYLE
        ? sampler_names[i]
        : passes[i - DISSOLVE_SAMPLER_OF_STYLE].name;

    if (g_strcmp0 (name, known) == 0 && program->n_units < DISSOLVE_N_UNITS) {
      gl->Uniform1i (location, (GLint) program->n_units);
      program->units[program->n_units++] = i;
      return TRUE;
    }
  }
  return FALSE;
}

static gsize
size_of (GLenum type)
{
  return sizeof (gfloat) * (type == GL_FLOAT ? 1 : 2 + type - GL_FLOAT_VEC2);
}

/* Finds where a uniform's value is stored. Its size stays 0 if the name is
 * unknown. */
static void
find_value (Uniform *uniform, const DissolveStyleInfo *style, const gchar *name,
    GLenum type)
{
  const DissolveSetting *setting = dissolve_setting_find (name);

  if (setting &&
      (setting->type == DISSOLVE_TYPE_NUMBER ||
          setting->type == DISSOLVE_TYPE_COLOR)) {
    uniform->origin =
        setting->type == DISSOLVE_TYPE_COLOR ? FROM_COLOR : FROM_NUMBER;
    uniform->offset = setting->offset;
    uniform->size = size_of (type);
    return;
  }
  for (gsize i = 0; i < G_N_ELEMENTS (derived_uniforms); i++) {
    if (g_str_equal (name, derived_uniforms[i].name)) {
      uniform->offset = derived_uniforms[i].offset;
      uniform->size = derived_uniforms[i].size;
    }
  }
  for (gsize i = 0; i < DISSOLVE_MAX_STYLE_UNIFORMS; i++) {
    const gboolean is_of_field =
        g_strcmp0 (name, style->field_uniforms[i]) == 0;

    if (is_of_field || g_strcmp0 (name, style->uniforms[i]) == 0) {
      uniform->offset = i * sizeof (gfloat[4]) +
          (is_of_field ? offsetof (DissolveUniforms, field.style_values)
                       : offsetof (DissolveUniforms, style_values));
      uniform->size = size_of (type);
    }
  }
}

static gboolean
connect_value (
    DissolveProgram *program, const gchar *name, GLenum type, GLint location)
{
  Uniform uniform = { .location = location };

  if (g_str_has_prefix (name, DISSOLVE_FLAT_PREFIX))
    name += strlen (DISSOLVE_FLAT_PREFIX);
  find_value (
      &uniform, dissolve_style_get (program->variant.style), name, type);
  g_array_append_val (program->uniforms, uniform);
  return uniform.size > 0;
}

/* Finds where each of the program's uniforms gets its value. */
static gboolean
connect_uniforms (
    DissolveProgram *program, const DissolveGl *gl, GError **error)
{
  const GLuint handle = program->id;
  GLint n_uniforms = 0;

  gl->UseProgram (handle);
  gl->GetProgramiv (handle, GL_ACTIVE_UNIFORMS, &n_uniforms);
  for (gint i = 0; i < n_uniforms; i++) {
    gchar name[64] = "";
    GLint length = 0;
    GLenum type = 0;

    gl->GetActiveUniform (handle, i, sizeof name, NULL, &length, &type, name);
    const GLint location = gl->GetUniformLocation (handle, name);
    /* A dispatch sets its own target and batch. */
    if (location < 0 || type == GL_IMAGE_2D || type == GL_INT_VEC4)
      continue;

    /* An array is named by its first element. */
    name[strcspn (name, "[")] = '\0';
    if (type == GL_SAMPLER_2D
            ? !connect_sampler (program, gl, name, location)
            : !connect_value (program, name, type, location)) {
      g_set_error (error, DISSOLVE_ERROR, DISSOLVE_ERROR_SETTINGS,
          "Nothing gives the uniform \"%s\" a value", name);
      return FALSE;
    }
  }
  return TRUE;
}

void
dissolve_program_free (DissolveProgram *program, const DissolveGl *gl)
{
  if (program->id)
    gl->DeleteProgram (program->id);
  g_clear_pointer (&program->uniforms, g_array_unref);
  g_clear_error (&program->error);
  g_free (program);
}

DissolveProgram *
dissolve_program_start (const DissolveGl *gl, const DissolveGlCaps *caps,
    const DissolveVariant *variant)
{
  DissolveProgram *program = g_new0 (DissolveProgram, 1);

  DISSOLVE_LOG (
      DEBUG, "compiling pass %u of style %u", variant->pass, variant->style);
  program->variant = *variant;
  program->compilation = compile (gl, caps, variant);
  program->id = program->compilation.program;
  return program;
}

gboolean
dissolve_program_finish (
    DissolveProgram *program, const DissolveGl *gl, GError **error)
{
  program->id = dissolve_shader_finish (gl, program->compilation, error);
  program->uniforms = g_array_new (FALSE, FALSE, sizeof (Uniform));
  if (!program->id)
    g_prefix_error (error, "A shader does not compile: ");
  else if (connect_uniforms (program, gl, error))
    return TRUE;
  dissolve_program_free (program, gl);
  return FALSE;
}

DissolveProgram *
dissolve_program_new_for_file (const DissolveGl *gl,
    const DissolveVariant *variant, const DissolveShaderFile *file)
{
  DissolveProgram *program = g_new0 (DissolveProgram, 1);
  g_autofree gchar *vertex = dissolve_variant_to_vertex_source (variant);
  g_autofree gchar *prelude = dissolve_variant_to_prelude (variant, file);
  g_autofree gchar *source = g_strconcat (prelude,
      gl->is_es ? file->declarations.es_code : file->declarations.code, "\n",
      NULL);
  g_autoptr (GError) log = NULL;
  guint n_lines = 1; /* for #version */

  DISSOLVE_LOG (DEBUG, "compiling %s", file->path);
  program->variant = *variant;
  program->id = dissolve_shader_finish (
      gl, dissolve_shader_start_webgl (gl, vertex, source), &log);
  for (const gchar *c = prelude; log && *c; c++)
    n_lines += *c == '\n';
  if (log)
    program->error =
        dissolve_shader_file_explain_log (file, log->message, n_lines);
  return program;
}

GLuint
dissolve_program_get_id (const DissolveProgram *program)
{
  return program->id;
}

const GError *
dissolve_program_get_error (const DissolveProgram *program)
{
  return program->error;
}

void
dissolve_programs_free (GPtrArray *programs, const DissolveGl *gl)
{
  for (guint i = 0; i < programs->len; i++)
    dissolve_program_free (programs->pdata[i], gl);
  g_ptr_array_unref (programs);
}

const DissolveVariant *
dissolve_program_get_variant (const DissolveProgram *program)
{
  return &program->variant;
}

DissolveProgram *
dissolve_program_find (
    const GPtrArray *programs, const DissolveVariant *variant)
{
  for (guint i = 0; i < programs->len; i++) {
    DissolveProgram *program = programs->pdata[i];

    if (memcmp (&program->variant, variant, sizeof *variant) == 0)
      return program;
  }
  return NULL;
}

static void
read_value (
    const Uniform *uniform, const DissolveBindings *bindings, gfloat value[4])
{
  if (uniform->origin == FROM_NUMBER)
    value[0] =
        (gfloat) G_STRUCT_MEMBER (gdouble, bindings->look, uniform->offset);
  else if (uniform->origin == FROM_COLOR)
    dissolve_color_to_floats (
        G_STRUCT_MEMBER (guint, bindings->look, uniform->offset), value);
  else
    memcpy (value, G_STRUCT_MEMBER_P (&bindings->uniforms, uniform->offset),
        uniform->size);
}

void
dissolve_program_use (DissolveProgram *program, DissolveGlState *state,
    const DissolveBindings *bindings)
{
  const DissolveGl *gl = state->gl;
  void (DISSOLVE_GL_CALL *const upload[]) (GLint, GLsizei, const GLfloat *) = {
    gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv, gl->Uniform4fv
  };

  gl->UseProgram (program->id);
  for (guint unit = 0; unit < program->n_units; unit++)
    dissolve_gl_state_bind_texture (
        state, unit, bindings->textures[program->units[unit]]);

  for (guint i = 0; i < program->uniforms->len; i++) {
    Uniform *uniform = &g_array_index (program->uniforms, Uniform, i);
    gfloat value[4];

    if (uniform->size > sizeof value) {
      gl->Uniform4fv (uniform->location,
          (GLsizei) (uniform->size / sizeof value),
          G_STRUCT_MEMBER_P (&bindings->uniforms, uniform->offset));
      continue;
    }
    read_value (uniform, bindings, value);
    if (memcmp (value, uniform->uploaded, uniform->size) != 0) {
      memcpy (uniform->uploaded, value, uniform->size);
      upload[uniform->size / sizeof (gfloat) - 1](uniform->location, 1, value);
    }
  }
}
