/* SPDX-License-Identifier: LGPL-2.1-or-later */

#include "shader-file.h"

#include "video/color-space.h"

/* Someone who edits a shader on a live stream makes a program with each save.
 */
#define MAX_PROGRAMS 32

#define TARGET(textures, pass) \
  (&(textures)->of_pass[(pass) -DISSOLVE_PASS_SHADER_FROM])

enum
{
  FROM_UNIT,
  TO_UNIT,
  FIELD_UNIT,
  MAP_UNIT,
};

/* The array has the most recently used one last. */
static void
drop_old_programs (GPtrArray *programs, const DissolveGl *gl)
{
  guint n_seen = 0;

  for (guint i = programs->len; i-- > 0;)
    if (dissolve_program_get_variant (programs->pdata[i])->pass ==
            DISSOLVE_PASS_SHADER_FILE &&
        ++n_seen > MAX_PROGRAMS)
      dissolve_program_free (g_ptr_array_steal_index (programs, i), gl);
}

static DissolveProgram *
ensure_program (DissolvePassContext *ctx)
{
  const DissolveVariant variant = dissolve_variant_for_pass (
      ctx->job, &ctx->plan, DISSOLVE_PASS_SHADER_FILE);
  DissolveProgram *program = dissolve_program_find (ctx->programs, &variant);

  if (program)
    g_ptr_array_remove (ctx->programs, program);
  else
    program = dissolve_program_new_for_file (
        ctx->state.gl, &variant, ctx->job->shader_file);
  g_ptr_array_add (ctx->programs, program);
  drop_old_programs (ctx->programs, ctx->state.gl);
  return program;
}

static GLenum
choose_format (const DissolvePassContext *ctx)
{
  const DissolveFrame *output = &ctx->job->out;

  if (dissolve_color_space_is_hdr (dissolve_color_space_of (output)))
    return GL_RGBA16F;
  if (!dissolve_is_high_depth (output->format))
    return GL_RGBA8;
  if (ctx->caps->formats == DISSOLVE_NEEDS_16_BITS)
    return GL_RGBA16;
  return ctx->caps->has_half_floats ? GL_RGBA16F : GL_RGBA8;
}

void
dissolve_shader_file_bind (
    DissolveShaderTextures *textures, DissolvePassContext *ctx)
{
  const gfloat *size = ctx->bindings.uniforms.field.frame_size;

  for (guint pass = DISSOLVE_PASS_SHADER_FROM;
       pass <= DISSOLVE_PASS_SHADER_FILE; pass++)
    if (dissolve_job_runs_shader_pass (ctx->job, pass))
      dissolve_texture_ensure (TARGET (textures, pass), &ctx->state,
          (guint) size[0], (guint) size[1], choose_format (ctx), GL_LINEAR);
  ctx->bindings.textures[DISSOLVE_SAMPLER_SHADER_RESULT] =
      TARGET (textures, DISSOLVE_PASS_SHADER_FILE)->id;
}

/* It is -1 for a uniform that the program does not use, and GL ignores that.
 * prelude.glsl renames a few. */
static GLint
find_location (const DissolveGl *gl, GLuint program, const gchar *name)
{
  const GLint location = gl->GetUniformLocation (program, name);

  if (location >= 0)
    return location;

  g_autofree gchar *renamed = g_strconcat ("dissolve_user_", name, NULL);
  return gl->GetUniformLocation (program, renamed);
}

static void
upload (
    const DissolveGl *gl, GLuint program, const DissolveShaderUniform *uniform)
{
  void (DISSOLVE_GL_CALL *const upload_floats[]) (
      GLint, GLsizei, const GLfloat *) = { gl->Uniform1fv, gl->Uniform2fv,
    gl->Uniform3fv, gl->Uniform4fv };
  void (DISSOLVE_GL_CALL *const upload_ints[]) (
      GLint, GLsizei, const GLint *) = { gl->Uniform1iv, gl->Uniform2iv,
    gl->Uniform3iv, gl->Uniform4iv };
  const GLint location = find_location (gl, program, uniform->name);
  GLfloat floats[4];
  GLint ints[4];

  if (uniform->type == DISSOLVE_UNIFORM_SAMPLER) {
    gl->Uniform1i (location, MAP_UNIT);
  } else if (uniform->type == DISSOLVE_UNIFORM_FLOAT) {
    dissolve_store (floats, uniform->value, G_N_ELEMENTS (floats));
    upload_floats[uniform->length - 1](location, 1, floats);
  } else {
    for (gsize i = 0; i < G_N_ELEMENTS (ints); i++)
      ints[i] = (GLint) uniform->value[i];
    upload_ints[uniform->length - 1](location, 1, ints);
  }
}

static void
upload_built_in_uniforms (const DissolvePassContext *ctx, GLuint program)
{
  const DissolveGl *gl = ctx->state.gl;
  const DissolveJob *job = ctx->job;
  const GLfloat progress = (GLfloat) job->look->amount,
                time = (GLfloat) job->time;
  const GLfloat ratio =
      (GLfloat) dissolve_frame_display_aspect (&job->out, job->out.orientation);
  GLfloat color[4];

  dissolve_color_to_floats (job->look->burn_color, color);
  gl->Uniform1fv (gl->GetUniformLocation (program, "progress"), 1, &progress);
  gl->Uniform1fv (gl->GetUniformLocation (program, "ratio"), 1, &ratio);
  gl->Uniform1fv (gl->GetUniformLocation (program, "dissolveTime"), 1, &time);
  gl->Uniform3fv (gl->GetUniformLocation (program, "dissolveColor"), 1, color);
  gl->Uniform2fv (gl->GetUniformLocation (program, "dissolve_size"), 1,
      ctx->bindings.uniforms.field.frame_size);
  gl->Uniform1i (gl->GetUniformLocation (program, "dissolve_from"), FROM_UNIT);
  gl->Uniform1i (gl->GetUniformLocation (program, "dissolve_to"), TO_UNIT);
  gl->Uniform1i (
      gl->GetUniformLocation (program, "dissolve_field"), FIELD_UNIT);
}

static gboolean
run_file (const DissolveShaderTextures *textures, DissolvePassContext *ctx,
    const GArray *rectangles)
{
  static const gfloat transparent[4] = { 0 };
  const DissolveShaderFile *file = ctx->job->shader_file;
  const GArray *uniforms = file->declarations.uniforms;
  const DissolveTexture *target = TARGET (textures, DISSOLVE_PASS_SHADER_FILE);
  const GLuint program = dissolve_program_get_id (ensure_program (ctx));
  const GLuint inputs[] = {
    [FROM_UNIT] = TARGET (textures, DISSOLVE_PASS_SHADER_FROM)->id,
    [TO_UNIT] = TARGET (textures, DISSOLVE_PASS_SHADER_TO)->id,
    [FIELD_UNIT] = ctx->bindings.textures[DISSOLVE_SAMPLER_FIELD],
    [MAP_UNIT] = TARGET (textures, DISSOLVE_PASS_SHADER_MAP)->id,
  };

  if (!program)
    return TRUE;
  if (!dissolve_textures_check_memory (&ctx->state, ctx->error))
    return FALSE;
  /* Otherwise a discarded pixel would show an earlier frame. */
  if (file->discards)
    dissolve_gpu_fill (ctx->gpu, target, transparent, rectangles);

  ctx->state.gl->UseProgram (program);
  for (guint unit = 0; unit < G_N_ELEMENTS (inputs); unit++)
    dissolve_gl_state_bind_texture (&ctx->state, unit, inputs[unit]);
  upload_built_in_uniforms (ctx, program);
  for (guint i = 0; i < uniforms->len; i++)
    upload (ctx->state.gl, program,
        &g_array_index (uniforms, DissolveShaderUniform, i));
  return dissolve_gpu_draw (ctx->gpu, target, rectangles, ctx->error);
}

gboolean
dissolve_shader_file_run_pass (const DissolveShaderTextures *textures,
    DissolvePassContext *ctx, DissolvePass pass, const GArray *rectangles)
{
  return pass == DISSOLVE_PASS_SHADER_FILE
      ? run_file (textures, ctx, rectangles)
      : dissolve_pass_run (ctx, pass, TARGET (textures, pass), rectangles);
}

gboolean
dissolve_shader_file_draw (
    DissolveShaderTextures *textures, DissolvePassContext *ctx)
{
  dissolve_shader_file_bind (textures, ctx);

  const DissolveTexture *result = TARGET (textures, DISSOLVE_PASS_SHADER_FILE);
  g_autoptr (GArray) whole =
      dissolve_rectangles_new (result->width, result->height);

  for (guint pass = DISSOLVE_PASS_SHADER_FROM;
       pass <= DISSOLVE_PASS_SHADER_FILE; pass++)
    if (dissolve_job_runs_shader_pass (ctx->job, pass) &&
        !dissolve_shader_file_run_pass (textures, ctx, pass, whole))
      return FALSE;
  return TRUE;
}
