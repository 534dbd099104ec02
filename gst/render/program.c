/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "program.h"

#include <string.h>

#include "gl.h"
#include "dissolve_glsl.h"
#include "quad_vert.h"

typedef struct
{
  const gchar *name;
  gsize offset;
  gsize size;
} Uniform;

#define NAMED(name, member) \
  { \
    name, G_STRUCT_OFFSET (GstDissolveUniforms, member), \
        G_SIZEOF_MEMBER (GstDissolveUniforms, member) \
  }
#define UNIFORM(member) NAMED (#member, member)
#define FIELD(member) NAMED (#member, field.member)

/* clang-format off */
static const Uniform uniform_table[] = {
  FIELD (frame_size), FIELD (frame_extent),
  FIELD (map_transform), FIELD (map_weight),
  FIELD (sweep_plane), FIELD (sweep_circle), FIELD (sweep_circle_weight),
  UNIFORM (input_a.size), UNIFORM (input_a.fit), UNIFORM (input_a.chroma),
  UNIFORM (input_a.red), UNIFORM (input_a.green), UNIFORM (input_a.blue),
  UNIFORM (input_b.size), UNIFORM (input_b.fit), UNIFORM (input_b.chroma),
  UNIFORM (input_b.red), UNIFORM (input_b.green), UNIFORM (input_b.blue),
  UNIFORM (edge_offset), UNIFORM (softness),
  UNIFORM (tint), UNIFORM (background),
  UNIFORM (burn_size), UNIFORM (burn_color),
  UNIFORM (burn_brightness), UNIFORM (burn_strength),
  UNIFORM (band_scale), UNIFORM (band_color),
  UNIFORM (fire_time), UNIFORM (fire_scale),
  UNIFORM (fire_air), UNIFORM (fire_layers),
  UNIFORM (chroma_site), UNIFORM (output_x), UNIFORM (output_y),
  UNIFORM (target_size), UNIFORM (map_size), UNIFORM (map_bytes),
};

static const gchar *const sampler_names[GST_DISSOLVE_N_UNITS] = {
  NULL, "map", "field", "lattice", "fire_source", "fire_plume",
  "a_plane0", "b_plane0", "a_plane1", "b_plane1", "a_plane2", "b_plane2",
};
/* clang-format on */

struct _GstDissolveProgram
{
  GstDissolveVariant variant;
  GstGLShader *shader;
  GLint locations[G_N_ELEMENTS (uniform_table)];
  GstDissolveUniforms uploaded; /* starts at zero, as GL's do */
};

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
attach_stage (GstGLShader *shader, GLenum type,
    const GstDissolveVariant *variant, const gchar *source, GError **error)
{
  g_autofree gchar *defines = gst_dissolve_variant_to_defines (variant);
  const gchar *strings[] = { version_line (shader->context, variant->compute),
    defines, source };
  g_autoptr (GstGLSLStage) stage =
      gst_object_ref_sink (gst_glsl_stage_new_with_strings (shader->context,
          type, GST_GLSL_VERSION_NONE, GST_GLSL_PROFILE_NONE,
          G_N_ELEMENTS (strings), strings));

  return gst_gl_shader_compile_attach_stage (shader, stage, error);
}

static gboolean
build (GstGLShader *shader, const GstDissolveVariant *variant, GError **error)
{
  if (variant->compute)
    return attach_stage (
               shader, GL_COMPUTE_SHADER, variant, dissolve_glsl, error) &&
        gst_gl_shader_link (shader, error);

  if (!attach_stage (shader, GL_VERTEX_SHADER, variant, quad_vert, error) ||
      !attach_stage (shader, GL_FRAGMENT_SHADER, variant, dissolve_glsl, error))
    return FALSE;
  gst_gl_shader_bind_attribute_location (
      shader, GST_DISSOLVE_POSITION_ATTRIBUTE, "a_position");
  return gst_gl_shader_link (shader, error);
}

GstDissolveProgram *
gst_dissolve_program_new (
    GstGLContext *context, const GstDissolveVariant *variant, GError **error)
{
  const GstGLFuncs *gl = context->gl_vtable;
  g_autoptr (GstGLShader) shader = gst_gl_shader_new (context);

  if (!build (shader, variant, error))
    return NULL;

  GstDissolveProgram *program = g_new0 (GstDissolveProgram, 1);
  const GLuint handle = gst_gl_shader_get_program_handle (shader);

  gst_gl_shader_use (shader);
  for (gint unit = GST_DISSOLVE_UNIT_MAP; unit < GST_DISSOLVE_N_UNITS; unit++)
    gl->Uniform1i (gl->GetUniformLocation (handle, sampler_names[unit]), unit);
  for (gsize i = 0; i < G_N_ELEMENTS (uniform_table); i++)
    program->locations[i] =
        gl->GetUniformLocation (handle, uniform_table[i].name);

  program->variant = *variant;
  program->shader = g_steal_pointer (&shader);
  return program;
}

void
gst_dissolve_program_free (GstDissolveProgram *program)
{
  gst_object_unref (program->shader);
  g_free (program);
}

gboolean
gst_dissolve_program_is_for (
    const GstDissolveProgram *program, const GstDissolveVariant *variant)
{
  return memcmp (&program->variant, variant, sizeof *variant) == 0;
}

void
gst_dissolve_program_use (
    GstDissolveProgram *program, const GstDissolveUniforms *uniforms)
{
  const GstGLFuncs *gl = program->shader->context->gl_vtable;
  void (GSTGLAPI *const upload[]) (GLint, GLsizei, const GLfloat *) = {
    gl->Uniform1fv, gl->Uniform2fv, gl->Uniform3fv, gl->Uniform4fv
  };

  gst_gl_shader_use (program->shader);
  for (gsize i = 0; i < G_N_ELEMENTS (uniform_table); i++) {
    const Uniform *uniform = &uniform_table[i];
    gconstpointer value = G_STRUCT_MEMBER_P (uniforms, uniform->offset);
    gconstpointer old = G_STRUCT_MEMBER_P (&program->uploaded, uniform->offset);

    if (program->locations[i] >= 0 && memcmp (value, old, uniform->size) != 0)
      upload[uniform->size / sizeof (gfloat) - 1](
          program->locations[i], 1, value);
  }
  program->uploaded = *uniforms;
}
