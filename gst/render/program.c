/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "program.h"

#include <string.h>

#include "control/properties.h"
#include "source.h"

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
  gsize offset; /* in GstDissolveUniforms or GstDissolveParams */
  gsize size;
  gfloat uploaded[4]; /* starts at zero, as GL's do */
} Uniform;

struct _GstDissolveProgram
{
  GstDissolveVariant variant;
  GstGLShader *shader;
  GArray *uniforms;
  guint n_units;
  GstDissolveSampler units[GST_DISSOLVE_N_SAMPLERS];
};

G_STATIC_ASSERT (GST_DISSOLVE_N_SAMPLERS <= GST_DISSOLVE_N_UNITS);

#define NAMED(name, member) \
  { name, G_STRUCT_OFFSET (GstDissolveUniforms, member), \
    G_SIZEOF_MEMBER (GstDissolveUniforms, member) },
#define OF_FRAME(name, length) NAMED (#name, name)
#define OF_FIELD(name, length) NAMED (#name, field.name)
#define OF_INPUTS(name, length) \
  NAMED ("input_a." #name, input_a.name) \
  NAMED ("input_b." #name, input_b.name) \
  NAMED ("input_matte." #name, input_matte.name)

/* clang-format off */
static const struct
{
  const gchar *name;
  gsize offset, size;
} derived_uniforms[] = {
  GST_DISSOLVE_FRAME_UNIFORMS (OF_FRAME)
  GST_DISSOLVE_FIELD_UNIFORMS (OF_FIELD)
  GST_DISSOLVE_INPUT_UNIFORMS (OF_INPUTS)
};

static const gchar *const sampler_names[GST_DISSOLVE_SAMPLER_OF_STYLE] = {
  "map", "field", "lattice", "composed", "shown_plane", "shown_alpha",
  "flake_layer",
  "a_plane0", "a_plane1", "a_plane2", "a_plane3",
  "b_plane0", "b_plane1", "b_plane2", "b_plane3",
  "matte_plane0", "matte_plane1", "matte_plane2", "matte_plane3",
};
/* clang-format on */

static const gchar *
version_line (GstGLContext *context, gboolean compute)
{
  if (gst_dissolve_gl_is_es (context)) {
    if (compute)
      return "#version 310 es\n";
    return gst_dissolve_gl_is_at_least (context, 3, 0) ? "#version 300 es\n"
                                                       : "#version 100\n";
  }
  if (compute)
    return "#version 430\n";
  if (gst_dissolve_gl_is_at_least (context, 3, 2))
    return "#version 150\n";
  return gst_dissolve_gl_is_at_least (context, 3, 1) ? "#version 140\n"
                                                     : "#version 110\n";
}

static gboolean
attach_stage (
    GstGLShader *shader, GLenum type, const gchar *source, GError **error)
{
  const gchar *strings[] = {
    version_line (shader->context, type == GL_COMPUTE_SHADER), source
  };
  g_autoptr (GstGLSLStage) stage =
      gst_object_ref_sink (gst_glsl_stage_new_with_strings (shader->context,
          type, GST_GLSL_VERSION_NONE, GST_GLSL_PROFILE_NONE,
          G_N_ELEMENTS (strings), strings));

  return gst_gl_shader_compile_attach_stage (shader, stage, error);
}

static gboolean
build (GstGLShader *shader, const GstDissolveVariant *variant, GError **error)
{
  g_autofree gchar *source = gst_dissolve_variant_to_source (variant);

  if (variant->compute)
    return attach_stage (shader, GL_COMPUTE_SHADER, source, error) &&
        gst_gl_shader_link (shader, error);

  g_autofree gchar *vertex = gst_dissolve_variant_to_vertex_source (variant);
  if (!attach_stage (shader, GL_VERTEX_SHADER, vertex, error) ||
      !attach_stage (shader, GL_FRAGMENT_SHADER, source, error))
    return FALSE;
  gst_gl_shader_bind_attribute_location (
      shader, GST_DISSOLVE_POSITION_ATTRIBUTE, "a_position");
  return gst_gl_shader_link (shader, error);
}

static gboolean
connect_sampler (GstDissolveProgram *program, const gchar *name, GLint location)
{
  const GstDissolveStylePass *passes =
      gst_dissolve_style_get (program->variant.style)->passes;

  for (guint i = 0; i < GST_DISSOLVE_N_SAMPLERS; i++) {
    const gchar *known = i < GST_DISSOLVE_SAMPLER_OF_STYLE
        ? sampler_names[i]
        : passes[i - GST_DISSOLVE_SAMPLER_OF_STYLE].name;

    if (g_strcmp0 (name, known) == 0) {
      program->shader->context->gl_vtable->Uniform1i (
          location, (GLint) program->n_units);
      program->units[program->n_units++] = i;
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean
connect_value (GstDissolveProgram *program, const gchar *name, GLint location)
{
  g_autofree gchar *property = g_strdelimit (g_strdup (name), "_", '-');
  gboolean is_color = FALSE;
  const gssize offset = gst_dissolve_params_find (property, &is_color);
  Uniform uniform = { .location = location };

  if (offset >= 0) {
    uniform.origin = is_color ? FROM_COLOR : FROM_NUMBER;
    uniform.offset = offset;
    uniform.size = sizeof (gfloat) * (is_color ? 4 : 1);
  }
  for (gsize i = 0; offset < 0 && i < G_N_ELEMENTS (derived_uniforms); i++) {
    if (g_str_equal (name, derived_uniforms[i].name)) {
      uniform.offset = derived_uniforms[i].offset;
      uniform.size = derived_uniforms[i].size;
    }
  }
  g_array_append_val (program->uniforms, uniform);
  return uniform.size > 0;
}

/* Finds where each of the program's uniforms gets its value. */
static gboolean
connect_uniforms (GstDissolveProgram *program, GError **error)
{
  const GstGLFuncs *gl = program->shader->context->gl_vtable;
  const GLuint handle = gst_gl_shader_get_program_handle (program->shader);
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
    if (type == GL_SAMPLER_2D ? !connect_sampler (program, name, location)
                              : !connect_value (program, name, location)) {
      g_set_error (error, GST_GLSL_ERROR, GST_GLSL_ERROR_PROGRAM,
          "Nothing gives the uniform \"%s\" a value", name);
      return FALSE;
    }
  }
  return TRUE;
}

GstDissolveProgram *
gst_dissolve_program_new (
    GstGLContext *context, const GstDissolveVariant *variant, GError **error)
{
  g_autoptr (GstDissolveProgram) program = g_new0 (GstDissolveProgram, 1);

  program->variant = *variant;
  program->shader = gst_gl_shader_new (context);
  program->uniforms = g_array_new (FALSE, FALSE, sizeof (Uniform));
  if (!build (program->shader, variant, error) ||
      !connect_uniforms (program, error))
    return NULL;
  return g_steal_pointer (&program);
}

void
gst_dissolve_program_free (GstDissolveProgram *program)
{
  gst_object_unref (program->shader);
  g_array_unref (program->uniforms);
  g_free (program);
}

const GstDissolveVariant *
gst_dissolve_program_get_variant (const GstDissolveProgram *program)
{
  return &program->variant;
}

GstDissolveProgram *
gst_dissolve_program_find (
    const GPtrArray *programs, const GstDissolveVariant *variant)
{
  for (guint i = 0; i < programs->len; i++) {
    GstDissolveProgram *program = programs->pdata[i];

    if (memcmp (&program->variant, variant, sizeof *variant) == 0)
      return program;
  }
  return NULL;
}

static void
read_value (const Uniform *uniform, const GstDissolveBindings *bindings,
    gfloat value[4])
{
  if (uniform->origin == FROM_NUMBER)
    value[0] =
        (gfloat) G_STRUCT_MEMBER (gdouble, bindings->params, uniform->offset);
  else if (uniform->origin == FROM_COLOR)
    gst_dissolve_color_to_floats (
        G_STRUCT_MEMBER (guint, bindings->params, uniform->offset), value);
  else
    memcpy (value, G_STRUCT_MEMBER_P (&bindings->uniforms, uniform->offset),
        uniform->size);
}

void
gst_dissolve_program_use (GstDissolveProgram *program, GstDissolveState *state,
    const GstDissolveBindings *bindings)
{
  const GstGLFuncs *gl = state->context->gl_vtable;
  void (GSTGLAPI *const upload[]) (GLint, GLsizei, const GLfloat *) = {
    gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv, gl->Uniform4fv
  };

  gl->UseProgram (gst_gl_shader_get_program_handle (program->shader));
  for (guint unit = 0; unit < program->n_units; unit++)
    gst_dissolve_state_bind_texture (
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
